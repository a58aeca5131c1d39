//! The step that each unit wants, and what the one that it has made does to its heading and its gait.

use super::answer::Answers;
use super::bodies::Terrain;
use super::driving::{Controls, Drivers};
use super::ground::Ends;
use super::group::Group;
use super::walking::{LEAST_SPEED, Pace};
use crate::sim::spatial::seen;
use crate::sim::tuning::{FORBEARANCE, HELD_TIME, INSTANT, SLOW_SHARE};
use crate::sim::units::{Run, flag};
use crate::simd::{Floats, Mask, Simd, Vectors};

pub(super) struct Choice<S: Simd> {
    /// Pushes included.
    pub step: Vectors<S>,
    /// The lanes that are driven, and how if there are any.
    drives: Mask<S>,
    driving: Option<(Drivers<S>, Controls<S>)>,
}

/// Chooses each unit's step, as a walker or within a vehicle's limits.
#[inline(always)]
pub(super) fn choose<S: Simd>(
    (terrain, run): (&Terrain, &Run),
    pace: &Pace,
    group: &mut Group<S>,
    answers: &Answers<S>,
) -> Choice<S> {
    let Group { seats, units, gaits, heading, facing, .. } = group;
    let (me, push) = (&units.me, answers.push());
    let drives = me.has(seen::VEHICLE) & !me.has(flag::SHOVED);
    let (mut wanted, mut driving) = (pace.walk(units, answers, push), None);
    if drives.any() {
        let limits = |lane: usize| &terrain.kinds[run.classes[seats.indices[lane]].index()].limits;
        let drivers = Drivers::of(push.x.simd(), pace.step, limits);
        let controls = drivers.drive(units, gaits, answers, [*heading, *facing]);
        let rolls = drives & (me.has(flag::GOES) | !gaits.rolling.equals(0.0));
        wanted = rolls.pick_vectors(drivers.step_of(&controls) + push, wanted);
        driving = Some((drivers, controls));
    }
    Choice { step: pace.calm(units, gaits, answers, wanted + gaits.carry), drives, driving }
}

/// Turns the units that have come to `ends`, and notes in their gaits how they have fared.
#[inline(always)]
pub(super) fn follow_through<S: Simd>(
    pace: &Pace,
    group: &mut Group<S>,
    answers: &Answers<S>,
    &Choice { step: wanted, drives, ref driving }: &Choice<S>,
    ends: &Ends<S>,
) {
    let Group { units, gaits, heading, facing, .. } = group;
    let (me, goes, simd) = (&units.me, units.me.has(flag::GOES), wanted.x.simd());
    let is_free = (ends.at - (me.at + wanted)).is_zero();
    let step = (is_free & goes).pick_vectors(wanted, ends.at - me.at);
    (gaits.carry, gaits.velocity) = (step - (ends.at - me.at), step * (1.0 / pace.step));
    pace.note_trend(units, gaits, step);

    let mut turned = pace.turn(units, gaits.velocity, *heading, facing.only(!me.has(flag::SHOVED)));
    let mut is_turning = Mask::none(simd);
    gaits.rolling = Floats::splat(simd, 0.0);
    if let Some((drivers, controls)) = driving {
        let (rolling, steered) = drivers.after(controls, step, *heading, answers);
        gaits.flags = gaits.flags.with(flag::CROWDED, drives & answers.mover_near);
        gaits.rolling = rolling.only(drives);
        turned = (drives & controls.steers).pick_vectors(steered, turned);
        is_turning = drives & controls.is_turning & is_free;
    }
    let is_nudged =
        !is_free | !answers.push().is_zero() | !answers.swerve().equals(0.0) | answers.speed.below(units.speed);
    gaits.flags = gaits.flags.with(flag::JOSTLED, me.has(flag::JOSTLED) | is_nudged | drives);
    gaits.flags = gaits.flags.with(flag::DRIFTING, !goes).with(flag::LEANS, ends.leaning);
    *heading = turned;
    count_progress(group, answers, is_turning, pace.step);
}

/// Counts a step of so many seconds towards each unit's `slow` and `stalled`.
#[inline(always)]
fn count_progress<S: Simd>(
    Group { units, gaits, .. }: &mut Group<S>,
    answers: &Answers<S>,
    is_turning: Mask<S>,
    step: f32,
) {
    let (me, goes) = (&units.me, units.me.has(flag::GOES));
    let crawls = gaits.velocity.dot(me.intent).not_above(units.speed * SLOW_SHARE) & !is_turning;
    let least = me.radius * LEAST_SPEED;
    let is_wedged = answers.squeezed & gaits.velocity.length_squared().below(least * least);
    let faded = (gaits.slow.at_most(HELD_TIME) - 3.0 * step).at_least(0.0);
    gaits.slow = (goes & crawls | !goes & is_wedged).pick(gaits.slow + step, faded);

    let gains =
        goes & me.remaining.below(gaits.best - (units.speed * INSTANT).at_most(me.radius)) & units.speed.above(0.0);
    gaits.best = gains.pick(me.remaining, gaits.best);
    let stalled = gaits.stalled + is_turning.pick(step * FORBEARANCE, step);
    gaits.stalled = stalled.only(!(gains | !goes & answers.mover_near));
}
