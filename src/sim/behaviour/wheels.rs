//! Vehicles with a turning circle: they steer where that will do, and otherwise ask for a manoeuvre and drive its legs.

use glam::Vec2;

use super::Mind;
use crate::geometry::direction_of;
use crate::map::Spot;
use crate::nav::{NavGrid, flag as ground};
use crate::search::{Chassis, Gear, Leg, Pose};
use crate::sim::kinds::Kind;
use crate::sim::pathing::last_facing;
use crate::sim::routes::{PART_OF_IT, Route, along_ground, sets_off};
use crate::sim::tuning::{HELD_TIME, LINK_REACH, NEAR, PARKING};
use crate::sim::units::{Activity, Manoeuvre, Phase, Placing, RowMut, Wish, flag, need};

/// The cosine of the largest turn that steering makes on open ground, and that of one that it makes anywhere.
const STEERED_TURN: f32 = 0.5;
const SLIGHT_TURN: f32 = 0.97;
/// The cosine of a corner that it lines up for.
const SHARP_CORNER: f32 = 0.9;
/// The cosine of the error that is let be in the heading that it ends with, and of one that is none.
const FACES: f32 = 0.995;
const ALIGNED: f32 = 0.9999;
/// On its legs it steers for the point so many steps ahead, but at least the next share of its turning radius.
const PURSUIT_STEPS: f32 = 2.0;
const LEAST_PURSUIT: f32 = 0.08;
/// It has left its leg if it is so many cells beside it, or the cosine of the error in its heading is below the next.
const OFF_LEG: f32 = 0.6;
const OFF_HEADING: f32 = 0.9;
/// It has come to the end of a leg within so many cells.
const LEG_END: f32 = 0.015;
/// A manoeuvre holds while its goal moves by less than this share of the distance, beyond [`PARKING`].
const GOAL_DRIFT: f32 = 0.3;
/// No manoeuvre passes more points of a route than this.
const MOST_POINTS: usize = 16;
/// Others keep it from rolling if it has been slow for so long, and makes fewer cells a second than the next.
const BLOCKED_TIME: f32 = 0.15;
const BLOCKED_SPEED: f32 = 0.4;
/// It then backs and fills if the cosine of the error in its heading is below this.
const ASKEW: f32 = 0.75;
/// It swings out before a gap by this many cells for each that it is beside the axis, up to the next in turning radii.
const SWING_SLOPE: f32 = 1.3;
const SWING_RADII: f32 = 1.5;

/// The degrees that it tries to turn in one stroke.
const STROKES: [f32; 3] = [30.0, 15.0, 6.0];
/// The seconds on its progress clock for each manoeuvre that comes to nothing.
const SETBACK: f32 = 0.1;
/// After so many of those it parks as it stands.
const PARKING_TRIES: f32 = 2.5;

/// Changes the wish of a vehicle to what its wheels can do. Says whether that has to be renewed in the next step.
pub(super) fn adapt(mind: &Mind, unit: &mut RowMut, wish: &mut Wish) -> bool {
    let (terrain, class) = (mind.terrain, unit.class.index());
    let has_a_way = unit.route.exists && (unit.activity.is_under_way() || *unit.activity == Activity::MakingWay);
    let goes =
        wish.flags & (flag::GOES | flag::SHOVED) == flag::GOES && (has_a_way || *unit.activity == Activity::Driven);
    unit.set_need(need::MANOEUVRE, false);
    let Some(chassis) = Chassis::of(&terrain.map.classes[class].1).filter(|_| goes) else {
        end_manoeuvre(unit);
        if wish.flags & flag::GOES == 0 && terrain.kinds[class].has_turning_circle() {
            wish.facing = Vec2::ZERO;
        }
        return false;
    };
    let (view, spot, heading) =
        (terrain.view(class).for_team(Some(*unit.team)), unit.spot(), Vec2::from(*unit.heading));
    let mut driver = Driver { mind, view, kind: &terrain.kinds[class], chassis, spot, heading, unit, wish };
    driver.swing_out();
    driver.fill_if_blocked();
    driver.go_on() || driver.steer()
}

/// Whether a vehicle has more to do before it may count as arrived.
#[inline]
pub(super) fn is_manoeuvring(unit: &RowMut) -> bool {
    unit.needs(need::MANOEUVRE) || unit.manoeuvre().is_some_and(|manoeuvre| manoeuvre.phase != Phase::Parked)
}

#[inline]
fn end_manoeuvre(unit: &mut RowMut) {
    if unit.manoeuvre().is_some() {
        unit.change_extras(|extras| extras.manoeuvre = None);
    }
}

struct Driver<'a, 'b> {
    mind: &'a Mind<'a>,
    view: NavGrid<'a>,
    kind: &'a Kind,
    chassis: Chassis,
    spot: Spot,
    heading: Vec2,
    unit: &'a mut RowMut<'b>,
    wish: &'a mut Wish,
}

impl Driver<'_, '_> {
    /// Goes on with its manoeuvre, and says whether it still has one.
    fn go_on(&mut self) -> bool {
        let Some((phase, goal)) = self.unit.manoeuvre().map(|manoeuvre| (manoeuvre.phase, manoeuvre.goal)) else {
            return false;
        };
        let goes_on = (phase == Phase::Filling || self.leads_to(goal))
            && match phase {
                Phase::Braking => self.brake(),
                Phase::Filling => self.fill(goal),
                Phase::Joining | Phase::Parking => self.drive_legs(phase, goal),
                Phase::Pivoting => self.pivot(),
                Phase::Parked => {
                    self.spot.at.distance(goal) < PARKING && goal == self.unit.route.end.at && self.stand()
                }
            };
        if !goes_on {
            end_manoeuvre(self.unit);
        }
        goes_on
    }

    fn leads_to(&self, goal: Vec2) -> bool {
        if *self.unit.activity == Activity::Driven {
            return (self.wish.aim - self.spot.at).normalize_or_zero().dot(goal) > SHARP_CORNER;
        }
        let drift = PARKING + GOAL_DRIFT * goal.distance(self.spot.at);
        self.unit.route.points(self.mind.corners).take(MOST_POINTS).any(|point| point.spot.at.distance(goal) <= drift)
    }

    fn stand(&mut self) -> bool {
        (self.wish.limit, self.wish.facing) = (0.0, Vec2::ZERO);
        true
    }

    fn brake(&mut self) -> bool {
        let rolling = self.unit.gait.rolling;
        self.wish.aim = self.spot.at + self.heading * self.chassis.run_up().copysign(rolling);
        self.wish.flags |= flag::ON_AN_ARC | (flag::REVERSES * u32::from(rolling < 0.0));
        rolling != 0.0 && self.stand()
    }

    /// Whether it is one of many on their way, where there is no room for a manoeuvre.
    fn is_in_a_throng(&self) -> bool {
        self.unit.gait.has(flag::CROWDED) && (self.is_in_file() || !self.unit.route.on_last_leg())
    }

    fn is_in_file(&self) -> bool {
        self.wish.flags & flag::IN_FILE != 0
    }

    /// One that comes from the side makes for the gap's axis, far enough out to turn onto it.
    fn swing_out(&mut self) {
        if !self.is_in_file() || self.unit.manoeuvre().is_some_and(|manoeuvre| manoeuvre.phase != Phase::Filling) {
            return;
        }
        let (aim, radius) = (self.wish.aim, self.kind.limits.turn_radius);
        let mut legs = self.unit.route.legs(self.mind.corners, self.spot).skip(1).take(MOST_POINTS);
        let Some((mouth, beyond)) = legs.find(|(_, to)| to.at.distance(aim) > self.kind.diameter()) else { return };
        let (mouth, axis) = (mouth.spot.at, (beyond.at - mouth.spot.at).normalize_or_zero());
        let (before, aside) = ((mouth - self.spot.at).dot(axis), (mouth - self.spot.at).perp_dot(axis).abs());
        let out = (SWING_SLOPE * (aside - PARKING)).min(SWING_RADII * radius);
        if before < SWING_SLOPE * aside && out > 0.0 && self.view.leeway(self.spot, mouth - axis * out).is_some() {
            (self.wish.aim, self.wish.beyond) = (mouth - axis * out, self.wish.beyond + out);
        }
    }

    fn is_blocked(&self) -> bool {
        self.unit.gait.slow > BLOCKED_TIME && self.unit.gait.velocity.length() < BLOCKED_SPEED && self.wish.limit > 0.0
    }

    /// Wheels that others keep from rolling cannot turn, so they take a stroke the other way.
    fn fill_if_blocked(&mut self) {
        let way = (self.wish.aim - self.spot.at).normalize_or_zero();
        let is_filling =
            self.unit.manoeuvre().is_some_and(|manoeuvre| matches!(manoeuvre.phase, Phase::Filling | Phase::Pivoting));
        let has_room = |side: Vec2| self.view.leeway(self.spot, self.spot.at + side * self.kind.radius).is_some();
        if self.is_blocked()
            && !is_filling
            && way.dot(self.heading) < ASKEW
            && (*self.unit.activity == Activity::MakingWay
                || *self.unit.activity == Activity::Travelling && !self.is_at_end(self.chassis.run_up()))
            && (has_room(way.perp()) || has_room(-way.perp()))
        {
            self.begin_stroke(!self.unit.gait.has(flag::REVERSES), way);
            self.unit.delay.lost += SETBACK * f32::from(!self.unit.gait.has(flag::CROWDED));
        }
    }

    /// Once no others are about, a planned manoeuvre does better than a further stroke.
    fn fill(&mut self, goal: Vec2) -> bool {
        let way = (self.wish.aim - self.spot.at).normalize_or_zero();
        let Some(leg) = self.unit.manoeuvre().and_then(|manoeuvre| manoeuvre.legs.last().copied()) else {
            return false;
        };
        let is_over = self.is_blocked() || progress(&leg, self.spot.at) >= leg.length - LEG_END;
        self.wish.limit = self.wish.limit.min(self.kind.limits.reverse_speed);
        way.dot(self.heading) < SLIGHT_TURN
            && (!is_over || self.unit.gait.has(flag::CROWDED) && self.begin_stroke(leg.gear == Gear::Forward, way))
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
        let Some(leg) = STROKES.into_iter().find_map(stroke).filter(|_| self.kind.limits.reverse_speed > 0.0) else {
            return false;
        };
        let manoeuvre = Manoeuvre { phase: Phase::Filling, goal: self.wish.aim, legs: vec![leg] };
        self.unit.change_extras(|extras| extras.manoeuvre = Some(manoeuvre));
        self.unit.gait.slow = 0.0;
        true
    }

    /// It keeps to this until it is past the corner that it could not plan for.
    fn pivot(&mut self) -> bool {
        let (offset, is_at_end) = (self.wish.aim - self.spot.at, self.is_at_end(PARKING));
        let way = if is_at_end { last_facing(self.mind.orders, self.unit.duty) } else { offset.normalize_or_zero() };
        // It backs up to a near point behind it.
        let is_near = offset.length() < self.chassis.run_up();
        let reverses = !is_at_end && is_near && way.dot(self.heading) < 0.0 && self.kind.limits.reverse_speed > 0.0;
        let alignment = way.dot(self.heading) * if reverses { -1.0 } else { 1.0 };
        // It may have been pushed out into the open since, or the search have run out of work.
        if !is_at_end
            && self.has_room_for_a_circle()
            && (alignment >= SLIGHT_TURN || self.begin_stroke(true, way) || !is_near)
        {
            return alignment < ALIGNED || is_near;
        }
        self.wish.flags |= flag::PIVOTS | (flag::REVERSES * u32::from(reverses));
        if way == Vec2::ZERO || alignment > FACES {
            return if is_at_end { self.park(self.spot) } else { alignment < ALIGNED || is_near };
        }
        self.wish.aim = if is_at_end { self.spot.at + way } else { self.wish.aim };
        // It would never face its way if it turned to swerve.
        self.wish.flags |= flag::STRAIGHT;
        self.unit.gait.stalled = (self.unit.gait.stalled - self.mind.terrain.clock.step).max(0.0);
        self.stand()
    }

    fn has_room_for_a_circle(&self) -> bool {
        let across = self.heading * (2.0 * self.kind.limits.turn_radius);
        let is_free = |offset: Vec2| self.view.leeway(self.spot, self.spot.at + offset).is_some();
        [across, -across, across.perp(), -across.perp()].into_iter().all(is_free)
    }

    fn is_at_end(&self, within: f32) -> bool {
        self.unit.route.exists && self.unit.route.on_last_leg() && self.unit.remaining() < within
    }

    /// Has its route end on a spot.
    fn park(&mut self, spot: Spot) -> bool {
        self.unit.route.move_end(self.mind.corners, self.spot, spot);
        self.unit.change_extras(|extras| {
            extras
                .manoeuvre
                .iter_mut()
                .for_each(|manoeuvre| (manoeuvre.phase, manoeuvre.goal) = (Phase::Parked, spot.at));
        });
        self.wish.flags |= flag::EAGER;
        self.stand()
    }

    fn drive_legs(&mut self, phase: Phase, goal: Vec2) -> bool {
        let Some(manoeuvre) = self.unit.extras.as_mut().and_then(|extras| extras.manoeuvre.as_mut()) else {
            return false;
        };
        let (leg, done) = loop {
            let Some(&leg) = manoeuvre.legs.last() else { return self.finish(phase, goal) };
            match progress(&leg, self.spot.at) {
                done if done < leg.length - LEG_END => break (leg, done),
                _ => manoeuvre.legs.pop(),
            };
        };
        let (limits, step) = (&self.kind.limits, self.mind.terrain.clock.step);
        let run = || manoeuvre.legs.iter().rev().take_while(|next| next.gear == leg.gear);
        let pursuit = (PURSUIT_STEPS * self.unit.gait.rolling.abs() * step).max(LEAST_PURSUIT * limits.turn_radius);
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
        if on_leg.distance(self.spot.at) > OFF_LEG || heading.dot(self.heading) < OFF_HEADING || is_walled {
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
        if route.exists && route.points(corners).take(MOST_POINTS).any(|point| point.spot.at == goal) {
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
        let is_neat = self.is_at_end(PARKING) && (facing == Vec2::ZERO || facing.dot(self.heading) > FACES);
        self.unit.delay.lost += SETBACK;
        let will_do =
            self.is_at_end(OFF_LEG) && (self.is_one_of_many() || self.unit.delay.lost > PARKING_TRIES * SETBACK);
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
    fn settle(&mut self) -> bool {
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

    /// Drives straight for its aim, and asks for a manoeuvre if that will not do.
    fn steer(&mut self) -> bool {
        if self.wish.limit == 0.0 {
            return false;
        }
        let (way, distance) = (self.wish.aim - self.spot.at).normalize_and_length();
        let is_there = distance < self.slack();
        let misses = !is_there && !self.can_steer(way, distance);
        if misses && self.unit.gait.rolling != 0.0 && self.settle() {
            return true;
        }
        let onward = self.onward();
        let coming = if is_there { self.heading } else { way };
        let is_last = self.unit.route.on_last_leg();
        let must_line_up = onward != Vec2::ZERO && coming.dot(onward) < if is_last { FACES } else { SHARP_CORNER };
        let (limits, clock) = (&self.kind.limits, &self.mind.terrain.clock);
        if must_line_up {
            let before = (distance - self.chassis.run_up()).max(0.0);
            let speed = approach_speed(
                self.kind,
                before + limits.turn_radius,
                limits.turn_rate * limits.turn_radius,
                clock.step,
            );
            *self.wish = Wish {
                limit: self.wish.limit.min(speed),
                ..self.wish.with(flag::WATCHFUL, before < self.kind.speed * clock.glance())
            };
        }
        // In a throng it scrapes along the wall, which is better than backing into those behind.
        if self.is_in_a_throng() && way.dot(self.heading) > 0.0 {
            return true;
        }
        // A station moves on, so there is no need to hit it.
        let has_station = self.unit.duty.task().is_some_and(|task| task.placing == Placing::Station);
        if has_station && way.dot(self.heading) > 0.0 && self.unit.gait.stalled < HELD_TIME {
            return false;
        }
        let asks = misses || must_line_up && distance < self.chassis.run_up();
        self.unit.set_need(need::MANOEUVRE, asks);
        if misses && self.unit.gait.rolling == 0.0 && way.dot(self.heading) < SLIGHT_TURN {
            self.stand();
        }
        asks || is_last && distance < self.chassis.run_up()
    }

    /// How near to its aim is near enough.
    fn slack(&self) -> f32 {
        match self.unit.route.link {
            Some(_) => LINK_REACH,
            None if self.unit.route.on_last_leg() && self.wish.flags & flag::ROLLS_ON == 0 => PARKING,
            None => self.kind.radius.max(PARKING),
        }
    }

    /// The direction that it is to have at its aim, or zero.
    fn onward(&self) -> Vec2 {
        match self.unit.route.link {
            _ if *self.unit.activity == Activity::Driven => Vec2::ZERO,
            Some(_) => Vec2::ZERO,
            None if self.unit.route.on_last_leg() && *self.unit.activity == Activity::Travelling => {
                last_facing(self.mind.orders, self.unit.duty)
            }
            None if self.unit.route.on_last_leg() => Vec2::ZERO,
            None => self.wish.facing,
        }
    }

    /// Whether one turn forwards brings it onto an open line to its aim.
    fn can_steer(&self, way: Vec2, distance: f32) -> bool {
        let (radius, ahead, aside) = (self.kind.limits.turn_radius, self.heading.dot(way), self.heading.perp_dot(way));
        let from_centre = Vec2::new(ahead * distance, aside.abs() * distance - radius).length();
        if ahead < STEERED_TURN || from_centre < radius - 0.7 * self.slack() {
            return false;
        }
        let is_held = self.unit.gait.slow > 0.0 && !self.view.has(self.spot.node, ground::OPEN);
        if ahead > SLIGHT_TURN && !is_held {
            return true;
        }
        let turned = self.spot.at + (self.heading - way).perp() * radius.copysign(aside);
        let line_is_open = |(from, _): (Spot, f32)| {
            *self.unit.activity == Activity::Driven || sets_off(self.view, from, self.unit.route.aim, PART_OF_IT)
        };
        self.view.leeway(self.spot, turned).is_some()
            && (ahead > SLIGHT_TURN || along_ground(self.view, self.spot, turned).is_some_and(line_is_open))
    }
}

/// The speed from which a class can slow to `last` within a distance.
fn approach_speed(kind: &Kind, distance: f32, last: f32, step: f32) -> f32 {
    let (lag, square) =
        (0.5 * kind.limits.acceleration * step, last * last + 2.0 * kind.limits.acceleration * distance);
    (square / ((lag * lag + square).sqrt() + lag)).max(last)
}

/// The cells along a leg that a point is abreast of.
fn progress(leg: &Leg, at: Vec2) -> f32 {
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
