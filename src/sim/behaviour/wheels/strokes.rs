//! What wheels do with no planned legs: they back and fill among others, and pivot where nothing else is left.

use glam::Vec2;

use super::legs::progress;
use super::{Driver, approach_speed, end_manoeuvre};
use crate::geometry::direction_of;
use crate::map::Spot;
use crate::search::{Gear, Hindrance, Leg, Pose};
use crate::sim::pathing::last_facing;
use crate::sim::tuning::{
    ALIKE, CRAWL, DEADLOCKED, DESPERATE, EXACT, FORBEARANCE, ON_POINT, REACTION_TIME, SETBACK, SHORTENINGS, STRAIGHT,
    TOUCH,
};
use crate::sim::units::{Activity, Manoeuvre, Phase, flag};

/// The degrees that it tries to turn in one stroke.
const STROKE: f32 = 30.0;

impl Driver<'_, '_> {
    fn is_blocked(&self) -> bool {
        self.unit.gait.slow > REACTION_TIME
            && self.unit.gait.velocity.length() < self.kind.speed * CRAWL
            && self.wish.limit > 0.0
    }

    /// Wheels that others keep from rolling cannot turn, so they take a stroke the other way.
    pub(super) fn fill_if_blocked(&mut self) {
        let way = (self.wish.aim - self.spot.at).normalize_or_zero();
        let is_filling =
            self.unit.manoeuvre().is_some_and(|manoeuvre| matches!(manoeuvre.phase, Phase::Filling | Phase::Pivoting));
        let has_room = |side: Vec2| self.view.leeway(self.spot, self.spot.at + side * self.kind.radius).is_some();
        if self.is_blocked()
            && !is_filling
            && way.dot(self.heading) < ALIKE
            && (*self.unit.activity == Activity::MakingWay
                || *self.unit.activity == Activity::Travelling && !self.is_at_end(self.chassis.run_up()))
            && (has_room(way.perp()) || has_room(-way.perp()))
        {
            self.begin_stroke(!self.unit.gait.has(flag::REVERSES), way);
            self.unit.delay.lost += SETBACK * f32::from(!self.unit.gait.has(flag::CROWDED));
        }
    }

    /// By a wall, or once no others are about, a planned manoeuvre does better than a further stroke.
    pub(super) fn fill(&mut self, goal: Vec2) -> bool {
        let way = (self.wish.aim - self.spot.at).normalize_or_zero();
        let Some(leg) = self.unit.manoeuvre().and_then(|manoeuvre| manoeuvre.legs.last().copied()) else {
            return false;
        };
        let is_walled = leg.length < STROKE.to_radians() * self.kind.limits.turn_radius;
        let may_go_on = self.unit.gait.has(flag::CROWDED) && !is_walled;
        let is_over = self.is_blocked() || progress(&leg, self.spot.at) >= leg.length - ON_POINT;
        self.wish.limit = self.wish.limit.min(self.kind.limits.reverse_speed);
        way.dot(self.heading) < STRAIGHT
            && (!is_over || may_go_on && self.begin_stroke(leg.gear == Gear::Forward, way))
            && self.drive_legs(Phase::Filling, goal)
    }

    /// Begins an arc that turns it towards a direction, if the walls leave room for one.
    fn begin_stroke(&mut self, reverses: bool, way: Vec2) -> bool {
        let (gear, radius) = (if reverses { Gear::Reverse } else { Gear::Forward }, self.kind.limits.turn_radius);
        let (side, from) =
            (1.0_f32.copysign(self.heading.perp_dot(way) + 0.0), Pose { spot: self.spot, heading: self.heading });
        let stroke = |degrees: f32| {
            let (heading, curvature) = (self.heading.rotate(direction_of(degrees * side)), side * gear.sign() / radius);
            let at = self.spot.at + (self.heading - heading).perp() / curvature;
            let to = Pose { spot: Spot { at, node: self.view.leeway(self.spot, at)?.node }, heading };
            Some(Leg { from, to, gear, length: degrees.to_radians() * radius, curvature })
        };
        let Some(leg) = SHORTENINGS
            .into_iter()
            .find_map(|share| stroke(STROKE * share))
            .filter(|_| self.kind.limits.reverse_speed > 0.0)
        else {
            return false;
        };
        let manoeuvre = Manoeuvre { phase: Phase::Filling, goal: self.wish.aim, legs: vec![leg] };
        self.unit.change_extras(|extras| extras.manoeuvre = Some(manoeuvre));
        self.unit.gait.slow = 0.0;
        true
    }

    /// It keeps to this until it is past the corner that it could not plan for.
    pub(super) fn pivot(&mut self) -> bool {
        let (offset, is_at_end) = (self.wish.aim - self.spot.at, self.is_at_end(TOUCH));
        let way = if is_at_end { last_facing(self.mind.orders, self.unit.duty) } else { offset.normalize_or_zero() };
        // It backs up to a near point behind it.
        let is_near = offset.length() < self.chassis.run_up();
        let reverses = !is_at_end && is_near && way.dot(self.heading) < 0.0 && self.kind.limits.reverse_speed > 0.0;
        let alignment = way.dot(self.heading) * if reverses { -1.0 } else { 1.0 };
        // It may have been pushed out into the open since, or the search have run out of work.
        if self.has_room_for_a_circle() {
            if is_at_end {
                return self.park(self.spot);
            }
            if alignment < STRAIGHT && !self.begin_stroke(true, way) && self.is_inside_its_circle(offset) {
                self.wish.aim = self.spot.at + self.heading * self.chassis.run_up();
            }
            return alignment < EXACT || is_near;
        }
        self.wish.flags |= flag::PIVOTS | (flag::REVERSES * u32::from(reverses));
        if way == Vec2::ZERO || alignment > EXACT {
            // It has no room to roll through the corner either.
            let to_stop = approach_speed(self.kind, offset.length(), 0.0, self.mind.terrain.clock.step);
            self.wish.limit = self.wish.limit.min(to_stop.max(self.kind.speed * CRAWL));
            return if is_at_end { self.park(self.spot) } else { is_near || way == Vec2::ZERO };
        }
        self.wish.aim = if is_at_end { self.spot.at + way } else { self.wish.aim };
        // It would never face its way if it turned to swerve.
        self.wish.flags |= flag::STRAIGHT;
        self.unit.gait.stalled = (self.unit.gait.stalled - self.mind.terrain.clock.step * (1.0 - FORBEARANCE)).max(0.0);
        self.stand()
    }

    /// Rule C: no order fails for a turning circle. Time that it has lost elsewhere is no reason while it gets on.
    pub(super) fn has_shunted_in_vain(&self) -> bool {
        let wants_to_roll = self.wish.limit > 0.0 && self.unit.route.hindrance != Hindrance::Blocked;
        let is_held = wants_to_roll && self.unit.delay.waited > DEADLOCKED;
        is_held && self.unit.delay.lost > DESPERATE && self.unit.route.exists && !self.has_room_for_a_circle()
    }

    pub(super) fn turn_as_tracks_do(&mut self) -> bool {
        end_manoeuvre(self.unit);
        self.wish.flags |= flag::PIVOTS;
        true
    }

    /// Whether it would circle a point for ever, unless it drove on straight first.
    fn is_inside_its_circle(&self, offset: Vec2) -> bool {
        offset.length_squared() < 2.0 * self.kind.limits.turn_radius * self.heading.perp_dot(offset).abs()
    }

    fn has_room_for_a_circle(&self) -> bool {
        let across = self.heading * (2.0 * self.kind.limits.turn_radius - TOUCH).max(0.0);
        let is_free = |offset: Vec2| self.view.leeway(self.spot, self.spot.at + offset).is_some();
        [across, -across, across.perp(), -across.perp()].into_iter().all(is_free)
    }
}
