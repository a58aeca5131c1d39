//! What a unit that has others near it looks out for in this step.

use glam::Vec2;

use crate::geometry::{at_least, at_most};
use crate::sim::steer::body::Body;
use crate::sim::steer::frame::{Frame, Wish};
use crate::sim::steer::motion::wedged_for;
use crate::sim::steer::rules::rest::{is_cramped, rest_share};
use crate::sim::steer::rules::right_of_way::{Ranks, own_rank};
use crate::sim::tuning::*;
use crate::sim::units::{Activity, Placing, RowMut};
use crate::simd::{Floats, LANES, Mask, Vectors, Words, each, floats, has, vectors, words};

/// A unit looks for a partner to trade with in one of this many steps, and one that is held up in the next.
const TRADE_STEPS: u32 = 16;
const EAGER_TRADE_STEPS: u32 = 2;

#[derive(Clone, Copy, Default)]
pub(in crate::sim::steer) struct Outlook {
    pub row: u32,
    pub flags: u32,
    /// Its rank when it makes way for nobody.
    own_rank: u64,
    /// Those of its wish.
    direction: Vec2,
    speed: f32,
    distance: f32,
    goal: Vec2,
    /// The share of contact below which friends push it away.
    rest: f32,
    /// How far beyond touching it looks.
    look: f32,
    /// How far to the right of its line, as a share of contact, one ahead must be for it to pass on the left.
    passing_side: f32,
}

impl Outlook {
    pub const SEEKS_PARTNER: u32 = 1;
    pub const IN_THE_OPEN: u32 = 1 << 1;
    /// The end of its route is near.
    pub const NEAR: u32 = 1 << 2;
    /// It holds, with enough time left to undo new overlaps.
    pub const MAY_SHOVE: u32 = 1 << 3;
    /// It is wedged, and may nudge an idle enemy.
    pub const CRAMPED: u32 = 1 << 4;
    /// It has been so for long, and may slip out between units that hold.
    pub const TRAPPED: u32 = 1 << 5;

    #[inline(always)]
    pub fn new(frame: &Frame, row: usize, me: &Body, unit: &RowMut, wish: &Wish, in_the_open: bool) -> Self {
        let may_shove = matches!(*unit.activity, Activity::Holding(left) if left > SHOVING_GRACE * frame.clock.steps);
        let is_cramped = is_cramped(wedged_for(unit));
        let is_trapped = is_cramped && matches!(*unit.activity, Activity::Resting(rest) if rest.quiet > SETTLING_TIME);
        let flag = |flag: u32, is_on: bool| flag * u32::from(is_on);
        Self {
            row: row as u32,
            flags: flag(Self::SEEKS_PARTNER, Self::seeks_partner(frame, me, unit, wish))
                | flag(Self::IN_THE_OPEN, in_the_open)
                | flag(Self::NEAR, wish.is_near)
                | flag(Self::MAY_SHOVE, may_shove)
                | flag(Self::CRAMPED, is_cramped)
                | flag(Self::TRAPPED, is_trapped),
            own_rank: own_rank(unit, frame.kind(me.class.into())),
            direction: wish.direction,
            speed: wish.speed,
            distance: wish.distance,
            goal: unit.route.end.at,
            rest: rest_share(unit.activity, unit.gait),
            look: Self::look(me),
            passing_side: -f32::from(unit.route.bend) * KEEP_OUTSIDE,
        }
    }

    #[inline(always)]
    pub fn look(me: &Body) -> f32 {
        at_least(at_most(me.radius * LOOK_RADII, MOST_LOOK), at_most(me.stride, MOST_LOOK_AT_SPEED))
    }

    #[inline(always)]
    pub fn seeks_partner(frame: &Frame, me: &Body, unit: &RowMut, wish: &Wish) -> bool {
        let phase = frame.step.wrapping_add(unit.id.index);
        let is_due = phase.is_multiple_of(TRADE_STEPS)
            | (me.is_stuck() | wish.is_near) & phase.is_multiple_of(EAGER_TRADE_STEPS);
        let may_trade = |placing: Placing| placing.has_goal() & (placing != Placing::Station);
        is_due & unit.duty.task().is_some_and(|task| may_trade(task.placing))
    }
}

/// Four of them, in lanes.
pub(super) struct Outlooks {
    pub flags: Words,
    pub own_rank: Ranks,
    pub direction: Vectors,
    pub speed: Floats,
    pub distance: Floats,
    pub goal: Vectors,
    pub rest: Floats,
    pub look: Floats,
    pub passing_side: Floats,
}

impl Outlooks {
    #[inline(always)]
    pub fn of(outlooks: [&Outlook; LANES]) -> Self {
        Self {
            flags: words(outlooks, |outlook| outlook.flags),
            own_rank: Ranks::of(each(outlooks, |outlook| outlook.own_rank)),
            direction: vectors(outlooks, |outlook| outlook.direction),
            speed: floats(outlooks, |outlook| outlook.speed),
            distance: floats(outlooks, |outlook| outlook.distance),
            goal: vectors(outlooks, |outlook| outlook.goal),
            rest: floats(outlooks, |outlook| outlook.rest),
            look: floats(outlooks, |outlook| outlook.look),
            passing_side: floats(outlooks, |outlook| outlook.passing_side),
        }
    }

    #[inline(always)]
    pub fn in_the_open(&self) -> Mask {
        has(self.flags, Outlook::IN_THE_OPEN)
    }
}
