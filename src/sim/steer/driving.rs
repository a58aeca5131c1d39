//! Drives the classes that have limits: they brake in time, and pivot, swing wide or back up.
//!
//! Turns are given as the tangent of half their angle, which needs no trigonometry.

use super::answer::{Answers, Lookers};
use super::lanes::Gaits;
use crate::sim::kinds::Limits;
use crate::sim::tuning::{ALIGNED, CRAWL, HURRY, ROUNDING, SHARP_TURN};
use crate::sim::units::{Wish, flag};
use crate::simd::{Floats, Line, MOST_LANES, Mask, Simd, TINY, Vectors, lanes};

/// The share of a walker's swerve that wheels steer while they line up for a gap.
const FILING_SWERVE: f32 = 0.35;

/// The [`Limits`] of each lane's class.
pub(super) struct Drivers<S: Simd> {
    acceleration: Floats<S>,
    turn_rate: Floats<S>,
    turn_radius: Floats<S>,
    reverse_speed: Floats<S>,
    step: f32,
}

/// What the drivers do in one step.
pub(super) struct Controls<S: Simd> {
    /// Negative in reverse.
    pub speed: Floats<S>,
    turn: Floats<S>,
    /// It turns whether it rolls or not.
    pivots: Mask<S>,
    /// The direction in which it rolls forwards.
    way: Vectors<S>,
    /// The lanes that move along their heading.
    pub steers: Mask<S>,
    /// Those that gain no ground only because they have to turn or to brake.
    pub is_turning: Mask<S>,
}

impl<S: Simd> Drivers<S> {
    #[inline(always)]
    pub fn of<'a>(simd: S, step: f32, limits_in: impl Fn(usize) -> &'a Limits) -> Self {
        let mut lines: [Line; 4] = [[0.0; MOST_LANES]; 4];
        for lane in 0..lanes::<S>() {
            let limits: [f32; 4] = bytemuck::cast(*limits_in(lane));
            lines.iter_mut().zip(limits).for_each(|(line, limit)| line[lane] = limit);
        }
        let load = |limit: usize| Floats::load(simd, &lines[limit]);
        Self { acceleration: load(0), turn_rate: load(1), turn_radius: load(2), reverse_speed: load(3), step }
    }

    /// The speed from which it can slow to `last` within a distance.
    #[inline(always)]
    fn approach_speed(&self, distance: Floats<S>, last: Floats<S>) -> Floats<S> {
        let (lag, square) = (self.acceleration * (0.5 * self.step), last * last + self.acceleration * distance * 2.0);
        square / ((lag * lag + square).sqrt() + lag)
    }

    /// The speed from which it can still take the corner at its aim, and stop at its end.
    #[inline(always)]
    fn safe_speed(&self, units: &Lookers<S>, facing: Vectors<S>) -> Floats<S> {
        let Lookers { me, speed, distance, .. } = *units;
        let on_wheels = (self.turn_rate * self.turn_radius).at_most(speed * 0.6);
        let corner = (speed * alignment(me.intent.dot(facing)).at_least(CRAWL)).at_least(on_wheels);
        let corner = (facing.is_zero() | me.has(flag::ENGAGED)).pick(speed, corner);
        let to_end = self.approach_speed(me.remaining, speed.only(me.has(flag::ROLLS_ON)));
        self.approach_speed(distance, corner).at_least(corner).at_most(to_end)
    }

    /// Drives as near to each wish as the limits allow.
    #[inline(always)]
    pub fn drive(
        &self,
        units: &Lookers<S>,
        gaits: &Gaits<S>,
        answers: &Answers<S>,
        [heading, facing]: [Vectors<S>; 2],
    ) -> Controls<S> {
        let (&Lookers { me, distance, .. }, steers) = (units, self.turn_rate.above(0.0));
        let (goes, is_straight) = (me.has(flag::GOES), me.has(flag::STRAIGHT));
        let swerve = answers.swerve().only(!me.has(flag::STRAIGHT | flag::ON_AN_ARC)) * (distance * 0.5).at_most(1.0);
        let direction =
            (me.intent + me.intent.perp() * (swerve * me.has(flag::IN_FILE).pick(FILING_SWERVE, 1.0))).direction();
        let allowed = is_straight.pick(units.speed, answers.speed.at_most(self.safe_speed(units, facing)));
        let allowed = allowed.at_most(distance * (1.0 / self.step));

        let pivots = self.turn_radius.equals(0.0) | me.has(flag::PIVOTS);
        let reverses = goes
            & (me.has(flag::REVERSES) | !me.has(flag::ON_AN_ARC | flag::PIVOTS) & self.should_reverse(units, heading));
        let (nose, wanted) = (heading * reverses.pick(-1.0, 1.0), goes.pick_vectors(direction, facing));
        let (ahead, aside) = (nose.dot(wanted), nose.perp_dot(wanted));
        let turn = ahead.above(-0.999).pick(aside / (ahead + 1.0).at_least(TINY), aside.below(0.0).pick(-1e3, 1e3));
        let turn = turn.only(goes | turn.abs().above(ROUNDING));
        // Any faster, and it would circle the point.
        let circling = self.turn_rate * distance / (aside.abs() * 2.0).at_least(TINY);
        let on_tracks = (allowed * alignment(ahead)).at_most(circling);
        let on_wheels =
            allowed.at_most(ahead.above(ALIGNED).pick(circling, 0.0).at_least(self.turn_rate * self.turn_radius));
        let speed = pivots.pick(on_tracks, on_wheels);
        let speed = reverses.pick(-speed.at_most(self.reverse_speed), speed);

        let change = self.acceleration * self.step;
        let rolling = (gaits.rolling + (speed - gaits.rolling).limited(change)).limited(me.stride * (1.0 / self.step));
        let along_arc = aside.abs() * rolling.abs() * self.step / distance.at_least(TINY);
        let most = me.has(flag::ON_AN_ARC).pick(along_arc, 1e3).at_most(self.turn_rate * (0.5 * self.step));
        let turn = turn.limited(most.at_most(self.most_turn(rolling * self.step, pivots)));

        // A class whose only limit is its acceleration moves in any direction.
        let before = me.velocity.capped(gaits.rolling.abs());
        let gliding = before + (direction * allowed - before).capped(change);
        Controls {
            speed: steers.pick(rolling, gliding.length()),
            way: steers.pick_vectors(rotated(heading, turn * 0.5), gliding.direction()),
            is_turning: goes
                & allowed.above(0.0)
                & (pivots | answers.push().is_zero())
                & (steers & ahead.below(ALIGNED) | (speed - rolling).abs().above(0.0)),
            turn,
            pivots,
            steers,
        }
    }

    /// Whether backing up all the way is quicker than turning round.
    #[inline(always)]
    fn should_reverse(&self, units: &Lookers<S>, heading: Vectors<S>) -> Mask<S> {
        let (me, pace) = (&units.me, (units.me.stride * (1.0 / (HURRY * self.step))).at_least(TINY));
        let turning = (1.0 / self.turn_rate.at_least(TINY)).at_least(self.turn_radius / pace) * std::f32::consts::PI;
        heading.dot(me.intent).below(-SHARP_TURN)
            & me.remaining.below((turning + me.remaining / pace) * self.reverse_speed)
    }

    /// The most that it turns over a distance.
    #[inline(always)]
    fn most_turn(&self, distance: Floats<S>, pivots: Mask<S>) -> Floats<S> {
        pivots.pick(Wish::BOUNDLESS, distance.abs() / (self.turn_radius * 2.0).at_least(TINY))
    }

    #[inline(always)]
    pub fn step_of(&self, controls: &Controls<S>) -> Vectors<S> {
        controls.way * (controls.speed * self.step)
    }

    /// The speeds and the headings after a step. Pushes do not speed a vehicle up, and rounding does not slow it down.
    #[inline(always)]
    pub fn after(
        &self,
        controls: &Controls<S>,
        step: Vectors<S>,
        heading: Vectors<S>,
        answers: &Answers<S>,
    ) -> (Floats<S>, Vectors<S>) {
        let (moved, meant) = (step.dot(controls.way), controls.speed * self.step);
        let share = moved * meant / (meant * meant).at_least(TINY);
        let turn = controls.turn.limited(self.most_turn(step.length().at_most(meant.abs()), controls.pivots));
        // In a throng it keeps its speed whatever it rubs against, or each would start from a halt again and again.
        let keeps_its_speed = share.above(1.0 - ROUNDING) | answers.mover_near & !answers.push().is_zero();
        (controls.speed * keeps_its_speed.pick(1.0, share.at_least(0.0)), rotated(heading, turn))
    }
}

/// From 0 where tracks pivot to 1 where they drive at full speed.
#[inline(always)]
fn alignment<S: Simd>(cosine: Floats<S>) -> Floats<S> {
    ((cosine - SHARP_TURN) * (1.0 / (ALIGNED - SHARP_TURN))).at_least(0.0).at_most(1.0)
}

#[inline(always)]
fn rotated<S: Simd>(heading: Vectors<S>, turn: Floats<S>) -> Vectors<S> {
    let turned = (heading * (1.0 - turn * turn) + heading.perp() * (turn * 2.0)).direction();
    turn.equals(0.0).pick_vectors(heading, turned)
}
