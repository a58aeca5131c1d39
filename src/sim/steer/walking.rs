//! The velocity and the heading of units that have no limits, and of all that stand.

use glam::Vec2;

use super::answer::{Answers, Lookers};
use super::lanes::Gaits;
use crate::geometry::direction_of;
use crate::sim::clock::Clock;
use crate::sim::spatial::seen;
use crate::sim::tuning::{ALIKE, CRAWL, INSTANT, MARKEDLY, PATIENCE, REACTION_TIME, ROUNDING, SLACK};
use crate::sim::units::flag;
use crate::simd::{Mask, Simd, TINY, Vectors};

/// The share of its velocity that a pushed unit keeps in a step, which lets a tight crowd unfold in seconds.
const MOMENTUM: f32 = 0.85;
/// A jostled unit goes against its last step only once it has reacted. Until then it edges at this share of its longest
/// step, which does not show.
const EDGING: f32 = 0.033;
/// A unit that stands drops steps slower than this many radii a second, so that rest is complete. One that is squeezed
/// and no faster is wedged.
pub(super) const LEAST_SPEED: f32 = 0.1;
/// A squeezed unit drops only steps this much smaller, so that it does get free.
const SQUEEZED_SPEED: f32 = 0.05;
/// Degrees a second at which a walker turns to a new direction.
const BRISK_TURN: f32 = 480.0;
/// The same while it is jostled, and faces about its way. A crowd's nudges then do not show.
const GENTLE_TURN: f32 = 38.0;

/// The numbers above, for the length of a step.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub step: f32,
    agility: f32,
    brisk_turn: Vec2,
    gentle_turn: Vec2,
}

impl Pace {
    pub fn new(clock: &Clock) -> Self {
        Self {
            step: clock.step,
            agility: (clock.step / INSTANT).min(1.0),
            brisk_turn: direction_of(BRISK_TURN * clock.step),
            gentle_turn: direction_of(GENTLE_TURN * clock.step),
        }
    }

    /// The step that each walker wants, pushes included.
    #[inline(always)]
    pub fn walk<S: Simd>(&self, units: &Lookers<S>, answers: &Answers<S>, push: Vectors<S>) -> Vectors<S> {
        let Lookers { me, speed, distance, .. } = *units;
        let is_straight = me.has(flag::STRAIGHT);
        let waits = me.has(seen::STUCK) & answers.speed.below(speed * CRAWL);
        let allowed = is_straight.pick(speed, answers.speed.only(!waits));
        // A unit that has to slow down may still step aside.
        let swerve = answers.swerve().only(!is_straight) * (distance * 2.0).at_most(1.0);
        let wanted = me.intent * allowed + me.intent.perp() * (swerve * speed);
        let agility = me.has(flag::SHOVED).pick(1.0, self.agility);
        let velocity = (me.velocity + (wanted.capped(speed) - me.velocity) * agility).capped(speed);
        let arrives = distance.not_above(allowed * self.step);
        let going = arrives.pick_vectors(me.intent * distance, velocity * self.step);

        let carries_on = me.has(flag::DRIFTING) & !push.is_zero() & !answers.mover_near & !me.has(flag::ENGAGED);
        // A unit that begins to hold has only a second in which to part.
        let haste = push.only(me.has(flag::FIRM) & answers.squeezed);
        let drifting = (me.velocity * (MOMENTUM * self.step)).only(carries_on) + haste;
        me.has(flag::GOES).pick_vectors(going, drifting) + push
    }

    /// Holds back a step that would reverse the last one on a nudge that may not last, or is too small to count.
    #[inline(always)]
    pub fn calm<S: Simd>(
        &self,
        units: &Lookers<S>,
        gaits: &mut Gaits<S>,
        answers: &Answers<S>,
        step: Vectors<S>,
    ) -> Vectors<S> {
        let (me, length) = (&units.me, step.length().at_least(TINY));
        let is_nudged = me.has(flag::JOSTLED) & me.has(flag::GOES | flag::ENGAGED) & gaits.rolling.equals(0.0);
        let is_against = is_nudged & !me.has(flag::SHOVED | flag::FIRST) & step.dot(gaits.trend).below(0.0);
        if is_against.any() {
            let left = (1.0 - (self.step / REACTION_TIME) / gaits.trend.length().at_least(TINY)).at_least(0.0);
            gaits.trend = gaits.trend * is_against.pick(left, 1.0);
        }
        // The least step grows with the time since a mover was near, so any crowd comes to rest.
        let age = gaits.stalled * (1.0 / PATIENCE);
        let least =
            (age * age + 1.0) * answers.squeezed.pick(SQUEEZED_SPEED, 1.0) * me.radius * (LEAST_SPEED * self.step);
        let is_dropped = !me.has(flag::GOES) & gaits.rolling.equals(0.0) & length.below(least.at_most(me.stride * 0.5));
        let most = (me.stride * is_against.pick(EDGING, 1.0)).only(!is_dropped);
        step * (most / length).at_most(1.0)
    }

    /// Notes the direction of a step that shows.
    #[inline(always)]
    pub fn note_trend<S: Simd>(&self, units: &Lookers<S>, gaits: &mut Gaits<S>, step: Vectors<S>) {
        let length = step.length().at_least(TINY);
        let shows = length.above(units.me.stride * (EDGING * MARKEDLY));
        gaits.trend = shows.pick_vectors(step * (1.0 / length), gaits.trend);
    }

    /// Turns walkers towards the way that they go, or else to their `facing`.
    #[inline(always)]
    pub fn turn<S: Simd>(
        &self,
        units: &Lookers<S>,
        velocity: Vectors<S>,
        heading: Vectors<S>,
        facing: Vectors<S>,
    ) -> Vectors<S> {
        let me = &units.me;
        let (walks, is_jostled) = (me.has(flag::GOES) & !me.has(flag::ENGAGED | flag::SHOVED), me.has(flag::JOSTLED));
        let wanted = walks.pick_vectors(velocity + me.intent * units.speed, facing);
        // Right by its aim, a nudge swings a unit's intent round, and a step back is not worth turning for.
        let is_calm =
            walks & is_jostled & (heading.dot(me.intent).above(ALIKE) | units.distance.below(me.radius + SLACK));
        let most = is_calm.pick_vectors(self.gentle_turn, self.brisk_turn);
        turned(heading, wanted, most)
    }
}

/// Headings turned towards `wanted` by at most the rotation `most`, unless only rounding parts them.
#[inline(always)]
fn turned<S: Simd>(heading: Vectors<S>, wanted: Vectors<S>, most: Vectors<S>) -> Vectors<S> {
    let (ahead, aside) = (heading.dot(wanted), heading.perp_dot(wanted));
    let is_right: Mask<S> = aside.abs().not_above(ahead * ROUNDING) | wanted.length_squared().below(TINY);
    let is_within = ahead.above(0.0) & (aside.abs() * most.x).not_above(ahead * most.y);
    let rotated = heading * most.x + heading.perp() * most.y.negated_if(aside.below(0.0));
    is_right.pick_vectors(heading, is_within.pick_vectors(wanted, rotated).direction())
}
