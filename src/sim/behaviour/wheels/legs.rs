//! Drives the legs of a manoeuvre, and parks at their end.

use glam::Vec2;

use super::{Driver, approach_speed, end_manoeuvre};
use crate::map::Spot;
use crate::search::Leg;
use crate::sim::pathing::last_facing;
use crate::sim::routes::Route;
use crate::sim::tuning::{ALIGNED, DOUBT, EXACT, HELD_TIME, MOST_TRIES, NEAR, ON_POINT, SETBACK, SLACK, TOUCH};
use crate::sim::units::{Activity, Phase, Placing, Wish, flag, need};

/// On its legs it steers for where its next step but one will end, but at least this share of its turning radius ahead.
const LEAST_PURSUIT: f32 = 0.08;

impl Driver<'_, '_> {
    pub(super) fn drive_legs(&mut self, phase: Phase, goal: Vec2) -> bool {
        let Some(manoeuvre) = self.unit.extras.as_mut().and_then(|extras| extras.manoeuvre.as_mut()) else {
            return false;
        };
        let (leg, done) = loop {
            let Some(&leg) = manoeuvre.legs.last() else { return self.finish(phase, goal) };
            match progress(&leg, self.spot.at) {
                done if done < leg.length - ON_POINT => break (leg, done),
                _ => manoeuvre.legs.pop(),
            };
        };
        let (limits, step) = (&self.kind.limits, self.mind.terrain.clock.step);
        let run = || manoeuvre.legs.iter().rev().take_while(|next| next.gear == leg.gear);
        let pursuit = (2.0 * self.unit.gait.rolling.abs() * step).max(LEAST_PURSUIT * limits.turn_radius);
        let aim = point_on(run(), done + pursuit);
        let (mut left, mut limit) = (-done, self.wish.limit);
        for next in run() {
            if next.curvature != 0.0 {
                limit =
                    limit.min(approach_speed(self.kind, left.max(0.0), limits.turn_rate * limits.turn_radius, step));
            }
            left += next.length;
        }
        let rolls_on = phase == Phase::Joining && run().count() == manoeuvre.legs.len() && leg.gear.sign() > 0.0
            || phase == Phase::Parking
                && run().count() == manoeuvre.legs.len()
                && self.wish.flags & flag::ROLLS_ON != 0;
        if !rolls_on {
            limit = limit.min(approach_speed(self.kind, left, 0.0, step)).min(left / step);
        } else if self.wish.flags & flag::ROLLS_ON == 0 {
            limit = limit.min(approach_speed(self.kind, self.unit.route.remaining(self.spot.at).max(left), 0.0, step));
        }

        let (on_leg, heading) = leg.after(done.max(0.0));
        let is_walled =
            self.unit.gait.slow > 0.5 * HELD_TIME && self.view.leeway(self.spot, on_leg.lerp(aim, 0.5)).is_none();
        if on_leg.distance(self.spot.at) > SLACK || heading.dot(self.heading) < ALIGNED || is_walled {
            self.unit.delay.lost += SETBACK;
            return self.settle();
        }
        let flags =
            flag::ON_AN_ARC | flag::ROLLS_ON | flag::WATCHFUL | (flag::REVERSES * u32::from(leg.gear.sign() < 0.0));
        let beyond = self.wish.beyond + self.wish.aim.distance(self.spot.at);
        *self.wish = Wish { aim, beyond, limit, facing: Vec2::ZERO, flags: self.wish.flags | flags };
        true
    }

    /// It has driven all its legs.
    fn finish(&mut self, phase: Phase, goal: Vec2) -> bool {
        let (route, corners) = (&mut *self.unit.route, self.mind.corners);
        if route.exists && route.points(corners).take(MOST_TRIES).any(|point| point.spot.at == goal) {
            route.head_for(corners, route.target);
            while route.target.at != goal && route.left > 0 && route.link.is_none() {
                route.pass_target(corners);
            }
            route.from = self.spot;
            (self.wish.aim, self.wish.beyond) = (route.aim.at, route.beyond);
        }
        if phase != Phase::Parking || self.unit.duty.task().is_some_and(|task| task.ranged) {
            return false;
        }
        let facing = last_facing(self.mind.orders, self.unit.duty);
        let is_neat = self.is_at_end(TOUCH) && (facing == Vec2::ZERO || facing.dot(self.heading) > EXACT);
        self.unit.delay.lost += SETBACK;
        let will_do = self.is_at_end(SLACK) && (self.is_one_of_many() || self.unit.delay.lost >= DOUBT);
        (is_neat || will_do) && self.park(self.spot)
    }

    /// Whether its place is only one in a crowd, or a bay, so that a spot beside it is as good.
    fn is_one_of_many(&self) -> bool {
        let is_loose = |task: crate::sim::units::Task| {
            task.placing == Placing::Place && !task.ranged && self.mind.orders[task.record].formation.is_none()
        };
        *self.unit.activity == Activity::Travelling && self.unit.duty.task().is_none_or(is_loose)
    }

    /// One of many that has missed its place stops where it can, and does not shunt among the others. Says whether it does.
    pub(super) fn settle(&mut self) -> bool {
        if !self.is_one_of_many() || !self.is_at_end(NEAR + self.kind.diameter()) || self.unit.needs(need::PATH) {
            return false;
        }
        let rolling = self.unit.gait.rolling;
        let rest = self.spot.at + self.heading * (rolling * rolling.abs() / (2.0 * self.kind.limits.acceleration));
        let end = self.view.leeway(self.spot, rest).map_or(self.spot, |slide| Spot { at: rest, node: slide.node });
        end_manoeuvre(self.unit);
        self.unit.set_route(Route { hindrance: self.unit.route.hindrance, ..Route::straight(self.spot, end) });
        (self.wish.aim, self.wish.beyond) = (end.at, 0.0);
        self.wish.flags |= flag::EAGER | flag::ON_AN_ARC | (flag::REVERSES * u32::from(rolling < 0.0));
        true
    }
}

/// The cells along a leg that a point is abreast of.
pub(super) fn progress(leg: &Leg, at: Vec2) -> f32 {
    let (from, to) = (leg.from.spot.at, leg.to.spot.at);
    let direction = ((leg.from.heading + leg.to.heading) * leg.gear.sign()).normalize_or_zero();
    // The first terms of the arc sine, which unrolls a chord.
    let unrolled = |cells: f32| cells * (1.0 + (cells * leg.curvature) * (cells * leg.curvature) / 5.0);
    leg.length - unrolled((to - from.midpoint(to)).dot(direction)) + unrolled((at - from.midpoint(to)).dot(direction))
}

/// The point so far along some legs. The last one goes on beyond its end.
fn point_on<'a>(legs: impl Iterator<Item = &'a Leg>, mut cells: f32) -> Vec2 {
    let mut beyond = Vec2::ZERO;
    for leg in legs {
        if cells <= leg.length {
            return leg.after(cells.max(0.0)).0;
        }
        cells -= leg.length;
        beyond = leg.to.spot.at
            + leg.to.heading.rotate(Vec2::new(cells * leg.gear.sign(), 0.5 * cells * cells * leg.curvature));
    }
    beyond
}
