//! Vehicles with a turning circle: they steer where that will do, and otherwise ask for a manoeuvre and drive its legs.

mod legs;
mod strokes;

use glam::Vec2;

use super::Mind;
use crate::map::Spot;
use crate::nav::{NavGrid, flag as ground};
use crate::search::Chassis;
use crate::sim::kinds::Kind;
use crate::sim::pathing::last_facing;
use crate::sim::routes::{PART_OF_IT, along_ground, sets_off};
use crate::sim::tuning::{
    ALIGNED, DEADLOCKED, DRIFT, EXACT, HELD_TIME, LINING_UP, LINK_REACH, MOST_TRIES, SHARP_TURN, STRAIGHT, TOUCH,
};
use crate::sim::units::{Activity, Phase, Placing, RowMut, UnitId, Wish, flag, need};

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
    if driver.has_shunted_in_vain() {
        return driver.turn_as_tracks_do();
    }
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
                Phase::Parked => self.spot.at.distance(goal) < TOUCH && goal == self.unit.route.end.at && self.stand(),
            };
        if !goes_on {
            end_manoeuvre(self.unit);
        }
        goes_on
    }

    fn leads_to(&self, goal: Vec2) -> bool {
        if *self.unit.activity == Activity::Driven {
            return (self.wish.aim - self.spot.at).normalize_or_zero().dot(goal) > ALIGNED;
        }
        let drift = TOUCH + DRIFT * goal.distance(self.spot.at);
        self.unit.route.points(self.mind.corners).take(MOST_TRIES).any(|point| point.spot.at.distance(goal) <= drift)
    }

    fn stand(&mut self) -> bool {
        (self.wish.limit, self.wish.facing) = (0.0, Vec2::ZERO);
        true
    }

    fn brake(&mut self) -> bool {
        let rolling = self.unit.gait.rolling;
        self.wish.aim = self.spot.at + self.heading * self.chassis.run_up().copysign(rolling + 0.0);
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
        let mut legs = self.unit.route.legs(self.mind.corners, self.spot).skip(1).take(MOST_TRIES);
        let Some((mouth, beyond)) = legs.find(|(_, to)| to.at.distance(aim) > self.kind.diameter()) else { return };
        let (mouth, axis) = (mouth.spot.at, (beyond.at - mouth.spot.at).normalize_or_zero());
        let (before, aside) = ((mouth - self.spot.at).dot(axis), (mouth - self.spot.at).perp_dot(axis).abs());
        let out = (aside - TOUCH).min(LINING_UP * radius);
        if before < aside && out > 0.0 && self.view.leeway(self.spot, mouth - axis * out).is_some() {
            (self.wish.aim, self.wish.beyond) = (mouth - axis * out, self.wish.beyond + out);
        }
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
        let must_line_up = onward != Vec2::ZERO && coming.dot(onward) < if is_last { EXACT } else { ALIGNED };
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
        // In a throng it scrapes along the wall, which is better than backing into those behind unless that stops it.
        let is_aground = self.unit.delay.waited > DEADLOCKED && self.unit.delay.blocker == UnitId::NOBODY;
        if self.is_in_a_throng() && way.dot(self.heading) > 0.0 && !is_aground {
            return true;
        }
        // A station moves on, so there is no need to hit it.
        let has_station = self.unit.duty.task().is_some_and(|task| task.placing == Placing::Station);
        if has_station && way.dot(self.heading) > 0.0 && self.unit.gait.stalled < HELD_TIME {
            return false;
        }
        let asks = misses || must_line_up && distance < self.chassis.run_up();
        self.unit.set_need(need::MANOEUVRE, asks);
        if misses && self.unit.gait.rolling == 0.0 && way.dot(self.heading) < STRAIGHT {
            self.stand();
        }
        asks || is_last && distance < self.chassis.run_up()
    }

    /// How near to its aim is near enough.
    fn slack(&self) -> f32 {
        match self.unit.route.link {
            Some(_) => LINK_REACH,
            None if self.unit.route.on_last_leg() && self.wish.flags & flag::ROLLS_ON == 0 => TOUCH,
            None => self.kind.radius.max(TOUCH),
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
        if ahead < SHARP_TURN || from_centre < radius - self.slack() / 2.0 {
            return false;
        }
        let is_held = self.unit.gait.slow > 0.0 && !self.view.has(self.spot.node, ground::OPEN);
        if ahead > STRAIGHT && !is_held {
            return true;
        }
        let turned = self.spot.at + (self.heading - way).perp() * radius.copysign(aside + 0.0);
        let line_is_open = |(from, _): (Spot, f32)| {
            *self.unit.activity == Activity::Driven || sets_off(self.view, from, self.unit.route.aim, PART_OF_IT)
        };
        self.view.leeway(self.spot, turned).is_some()
            && (ahead > STRAIGHT || along_ground(self.view, self.spot, turned).is_some_and(line_is_open))
    }
}

/// The speed from which a class can slow to `last` within a distance.
fn approach_speed(kind: &Kind, distance: f32, last: f32, step: f32) -> f32 {
    let (lag, square) =
        (0.5 * kind.limits.acceleration * step, last * last + 2.0 * kind.limits.acceleration * distance);
    (square / ((lag * lag + square).sqrt() + lag)).max(last)
}
