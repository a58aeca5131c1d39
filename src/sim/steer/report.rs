//! Lists the units that have to think after a step. The others run no code of `behaviour` in it.

use super::answer::Answers;
use super::group::Group;
use crate::geometry::bits;
use crate::sim::clock::{Clock, Moment};
use crate::sim::tuning::{HELD_TIME, HORIZON, SLACK};
use crate::sim::units::flag;
use crate::simd::{Mask, Simd, Words};

/// A unit that lies right on top of this many is in a pile.
pub(super) const PILE: u32 = 24;

/// The bits of [`Felt::flags`].
pub(crate) mod felt {
    /// It overlaps another more than it may at rest.
    pub const SQUEEZED: u32 = 1;
    pub const MOVER_NEAR: u32 = 1 << 1;
    pub const TOUCHES_STANDING: u32 = 1 << 2;
    pub const PILED: u32 = 1 << 3;
}

/// What a unit that has to think has met in its step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Felt {
    /// Its place in the run.
    pub index: usize,
    /// The row of the unit that is most in its way.
    pub blocker: Option<u32>,
    pub flags: u32,
    pub moment: Moment,
}

impl Felt {
    #[inline]
    pub fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }
}

/// `step` is counted over all ticks. `has_too_many` are the lanes whose neighbours were not listed.
#[inline(always)]
pub(super) fn report<S: Simd>(
    (clock, step): (&Clock, u32),
    Group { seats, units, gaits, .. }: &Group<S>,
    (answers, has_too_many): (&Answers<S>, Mask<S>),
    felt: &mut Vec<Felt>,
) {
    let (me, goes) = (&units.me, units.me.has(flag::GOES));
    let is_in_a_pile = has_too_many | answers.piled.above(PILE - 1);
    let turning_room = me.stride * 2.0 + (me.radius + SLACK).only(gaits.flags.has(flag::JOSTLED));
    let in_any_step = me.has(flag::EAGER) | goes & units.distance.below(turning_room) | !goes & is_in_a_pile;
    let is_troubled = gaits.stalled.above(HELD_TIME) | units.distance.below(me.radius + HORIZON);
    let in_a_beat = in_any_step | me.has(flag::WATCHFUL) | !goes | is_troubled;
    let [is_beat, is_glance] = clock.moments(step, units.rows);
    let due = (seats.used() & (in_any_step | in_a_beat & is_beat | is_glance)).to_bits();
    if due == 0 {
        return;
    }
    let flags = Words::splat(units.rows.simd(), 0).with(felt::SQUEEZED, answers.squeezed);
    let flags = flags.with(felt::PILED, is_in_a_pile).with(felt::MOVER_NEAR, answers.mover_near);
    let flags = flags.with(felt::TOUCHES_STANDING, answers.touches_standing).to_line();
    let (blockers, beats, glances) = (answers.blocker.to_line(), is_beat.to_bits(), is_glance.to_bits());
    felt.extend(bits(due).map(|lane| Felt {
        index: seats.indices[lane],
        blocker: Some(blockers[lane]).filter(|&row| row != u32::MAX),
        flags: flags[lane],
        moment: [Moment::Step, Moment::Beat, Moment::Glance][((beats >> lane & 1) + (glances >> lane & 1)) as usize],
    }));
}
