//! Moves the classes that have limits.

use super::{Mover, count_slowness};
use glam::Vec2;

use crate::geometry::at_most;
use crate::sim::kinds::Vehicle;
use crate::sim::steer::frame::Wish;
use crate::sim::steer::vehicle::{Driver, rotated};
use crate::sim::tuning::*;
use crate::sim::units::{Activity, Gait};

/// A vehicle that makes this share of its step has met nothing.
const UNHINDERED: f32 = 0.998;
/// The share of a walker's wriggle by which a wedged vehicle is jolted.
const BUCKLING: f32 = 0.25;

impl Mover<'_, '_> {
    #[inline(never)]
    pub(super) fn drive(&mut self, limits: &Vehicle) -> bool {
        let (step, response, mut wish) = (self.frame.clock.step, self.response, *self.wish);
        let is_own_way = !self.unit.precedence.yielding.is_on() && !matches!(self.unit.activity, Activity::Driven(_));
        let is_held_up = is_own_way && response.speed < wish.speed * SLOW_SHARE;
        if is_own_way && wish.speed > 0.0 {
            let swerve = response.swerve.clamp(-MOST_SWERVE, MOST_SWERVE) * at_most(wish.distance * 0.5, 1.0);
            wish.direction =
                (wish.direction + wish.direction.perp() * (swerve * VEHICLE_SWERVE)).normalize_or(wish.direction);
            wish.speed = wish.speed.min(response.speed).min(wish.distance / step);
        }
        if !limits.steers {
            return self.glide(limits, &wish, is_held_up);
        }
        let heading = Vec2::from(*self.unit.heading);
        let driver = Driver { limits, view: self.view, spot: self.unit.spot(), heading, step };
        let has_tried_long = matches!(self.unit.activity, Activity::Travelling(travel) if travel.without_progress > MANOEUVRE_TIME)
            || self.unit.duty.is_urgent_return();
        let controls = match self.wish.speed > 0.0 {
            true => driver.drive(&wish, self.unit.gait, has_tried_long),
            false if wish.pace == 0.0 => driver.stand(Vec2::ZERO, 0.0, self.unit.gait, 0.0),
            // Wheels that have not come round by now never will, so they pivot.
            false if matches!(*self.unit.activity, Activity::Resting(rest) if rest.quiet > 1.5 * SETTLING_TIME) => {
                driver.stand(self.facing(), 0.0, self.unit.gait, 0.0)
            }
            false => driver.stand(self.facing(), wish.pace, self.unit.gait, f32::from(self.frame.step as u16) * step),
        };
        let way = rotated(heading, controls.turn * 0.5);
        let moved = self.slide(way * (controls.speed * step) + self.push_on_hull(), controls.speed == 0.0).dot(way);
        let gait = &mut *self.unit.gait;
        // Pushes do not speed it up, and rounding does not slow it down.
        let share = if controls.speed == 0.0 { 1.0 } else { moved / (controls.speed * step) };
        gait.rolling = controls.speed * if share > UNHINDERED { 1.0 } else { share.max(0.0) };
        let most = if controls.pivots { f32::MAX } else { driver.turn_over(moved.abs()) };
        let turn = controls.turn.clamp(-most, most);
        *self.unit.heading = rotated(heading, turn).into();
        // Wheels that had to pivot go on pivoting until they face the right way.
        let is_boxed_in = gait.slow >= BOXED_IN_TIME && controls.speed == 0.0 && turn != 0.0;
        count_slowness(gait, share < SLOW_SHARE || is_held_up || is_boxed_in, step);
        gait.set(Gait::JOSTLED, gait.has(Gait::JOSTLED) || turn.abs() > 1e-3);
        share >= SLOW_SHARE && !is_held_up && !has_tried_long && self.wish.speed > 0.0
    }

    /// A row of vehicles that is pressed end to end buckles, as one of walkers does when they wriggle.
    #[inline]
    fn push_on_hull(&self) -> Vec2 {
        let push = self.response.push;
        if !self.response.squeezed || self.wish.speed > 0.0 {
            return push;
        }
        self.wriggle().map_or(push, |velocity| push + velocity * (self.frame.clock.step * BUCKLING))
    }

    /// A class whose only limit is its acceleration moves in any direction.
    fn glide(&mut self, limits: &Vehicle, wish: &Wish, is_held_up: bool) -> bool {
        let (step, gait) = (self.frame.clock.step, &*self.unit.gait);
        let before = gait.velocity.clamp_length_max(gait.rolling.abs());
        let velocity = before.move_towards(wish.direction * wish.speed, limits.acceleration * step);
        let (speed, moved) =
            (velocity.length(), self.slide(velocity * step + self.push_on_hull(), velocity == Vec2::ZERO));
        let is_free = moved.dot(velocity) >= speed * speed * step * SLOW_SHARE;
        self.unit.gait.rolling = speed;
        self.unit.gait.set(Gait::JOSTLED, true);
        count_slowness(self.unit.gait, !is_free || is_held_up, step);
        self.turn_walker();
        is_free && !is_held_up && velocity != wish.direction * wish.speed
    }
}
