//! Turns what a unit wants, and what its neighbours do to it, into a step and a heading.

use glam::Vec2;

use super::body::{Body, Stance};
use super::frame::{Frame, Response, Wish};
use super::heading::{calm_turn, turned};
use super::mover::{HalfPlane, advance};
use super::rules::rest::{least_step, wriggle};
use super::rules::right_of_way::{handed_rank, is_passing_through, way_out};
use super::vehicle::{Driver, rotated};
use crate::geometry::at_most;
use crate::map::Spot;
use crate::nav::NavGrid;
use crate::search::Mark;
use crate::sim::kinds::Vehicle;
use crate::sim::tuning::*;
use crate::sim::units::{Activity, Gait, RowMut, Tether, Yielding};

/// How far a vehicle reckons to go when it makes way.
const YIELD_DISTANCE: f32 = 1.0;
/// A vehicle that makes this share of its step has met nothing.
const UNHINDERED: f32 = 0.998;
/// How far inside its range a follower is kept, so that rounding leaves it there.
const RANGE_SLACK: f32 = 0.004;

/// A unit in the middle of its step.
pub(super) struct Mover<'a, 'b> {
    pub frame: &'a Frame<'a>,
    pub view: NavGrid<'a>,
    pub unit: &'a mut RowMut<'b>,
    pub me: &'a Body,
    pub wish: &'a mut Wish,
    pub response: &'a Response,
    /// Those of its neighbours, and a spare one.
    pub guards: &'a mut [HalfPlane],
    pub walls: &'a mut Vec<HalfPlane>,
}

/// A disc that a unit does not leave.
#[derive(Clone, Copy)]
struct Leash {
    centre: Vec2,
    radius: f32,
}

impl Mover<'_, '_> {
    /// The usual case: a walker on its route that makes way for nobody.
    #[inline(always)]
    pub fn march(&mut self) {
        let (clock, wish) = (&self.frame.clock, *self.wish);
        self.unit.precedence.borrowed = self.response.borrowed;
        self.slide_within(self.steered_velocity() * clock.step + self.response.push, None, 0.0);
        let gait = &mut *self.unit.gait;
        gait.set(Gait::DRIFTING, false);
        count_slowness(gait, gait.velocity.dot(wish.direction) < wish.speed * SLOW_SHARE, clock.step);
        self.face_the_way();
    }

    /// Moves any unit. Says whether it is a vehicle that is freely turning round.
    #[inline(never)]
    pub fn step(&mut self, bodies: &[Body]) -> bool {
        self.unit.precedence.borrowed = self.response.borrowed;
        if self.response.make_way.is_some() || self.me.yielding {
            self.make_way(bodies);
        }
        if self.unit.shove.steps_left > 0 {
            self.unit.shove.steps_left -= 1;
            self.unit.gait.rolling = 0.0;
            self.slide(self.unit.shove.step, false);
            return true;
        }
        match &self.frame.kind(self.me.class.into()).vehicle {
            Some(limits) => self.drive(limits),
            None => {
                self.walk();
                false
            }
        }
    }

    /// Replaces the wish by stepping aside, or by staying clear for a moment.
    fn make_way(&mut self, bodies: &[Body]) {
        let (spot, is_ordered) = (self.unit.spot(), self.me.stance == Stance::Moving);
        let other = self.response.make_way.filter(|_| !matches!(self.unit.activity, Activity::Driven(_)));
        let (yielding, wish) = (&mut self.unit.precedence.yielding, &mut *self.wish);
        if let Some(other) = other.map(|row| &bodies[row as usize])
            && let Some(direction) = way_out(self.view, spot, other, !is_ordered && !self.me.yielding)
        {
            let seconds_left = if is_ordered { YIELD_TIME } else { self.frame.clock.step };
            *yielding = Yielding { rank: handed_rank(other), direction, seconds_left };
            *wish = Wish { direction, speed: wish.pace, distance: YIELD_DISTANCE, ..*wish };
        } else if self.response.borrowed < yielding.rank || !yielding.is_on() {
            *yielding = Yielding::NONE;
        } else {
            let seconds_left = yielding.seconds_left - self.frame.clock.step;
            *yielding = if seconds_left > 0.0 {
                Yielding { direction: Vec2::ZERO, seconds_left, ..*yielding }
            } else {
                Yielding::NONE
            };
            (wish.direction, wish.speed) = (Vec2::ZERO, 0.0);
        }
    }

    #[inline(always)]
    fn walk(&mut self) {
        let (clock, wish) = (&self.frame.clock, *self.wish);
        let velocity =
            self.wriggle().unwrap_or_else(|| if wish.speed > 0.0 { self.steered_velocity() } else { self.drift() });
        self.slide(velocity * clock.step + self.response.push, wish.speed == 0.0);
        let gait = &mut *self.unit.gait;
        gait.set(Gait::DRIFTING, wish.speed == 0.0);
        let is_slow = (wish.speed > 0.0) & (gait.velocity.dot(wish.direction) < wish.speed * SLOW_SHARE);
        count_slowness(gait, is_slow, clock.step);
        self.turn_walker();
    }

    fn turn_walker(&mut self) {
        if self.wish.speed > 0.0 && *self.unit.activity != Activity::InRange {
            self.face_the_way();
        } else {
            *self.unit.heading =
                turned((*self.unit.heading).into(), self.facing(), self.frame.clock.brisk_turn).0.into();
        }
    }

    #[inline(always)]
    fn face_the_way(&mut self) {
        let facing = self.unit.gait.velocity + self.wish.direction * (self.wish.speed * HEADING_LEAN);
        *self.unit.heading = calm_turn((*self.unit.heading).into(), facing, self.unit.gait, &self.frame.clock).into();
    }

    #[inline(always)]
    fn steered_velocity(&self) -> Vec2 {
        let (clock, wish, response, before) = (&self.frame.clock, &*self.wish, self.response, self.unit.gait.velocity);
        if self.unit.precedence.yielding.is_on() || matches!(self.unit.activity, Activity::Driven(_)) {
            return before.lerp(wish.direction * wish.speed, clock.agility);
        }
        if wish.distance <= response.speed * clock.step {
            return wish.direction * (wish.distance / clock.step);
        }
        let waits = self.me.stuck & (response.speed < wish.speed * SET_OFF_SPEED);
        // A unit that has to slow down may still step aside.
        let swerve = response.swerve.clamp(-MOST_SWERVE, MOST_SWERVE) * at_most(wish.distance * 2.0, 1.0);
        let velocity =
            wish.direction * if waits { 0.0 } else { response.speed } + wish.direction.perp() * (swerve * wish.speed);
        capped(before.lerp(capped(velocity, wish.speed), clock.agility), wish.speed)
    }

    /// The velocity of a unit that wants to stand.
    fn drift(&self) -> Vec2 {
        let (response, gait) = (self.response, &*self.unit.gait);
        let carries_on = gait.has(Gait::DRIFTING) && response.push != Vec2::ZERO && !response.mover_near;
        // A unit that holds has only a second in which to part.
        let is_urgent = response.squeezed && matches!(self.unit.activity, Activity::Holding(_));
        let haste = if is_urgent { response.push * (0.5 / self.frame.clock.step) } else { Vec2::ZERO };
        haste + if carries_on && self.me.stance != Stance::Engaged { gait.velocity * MOMENTUM } else { Vec2::ZERO }
    }

    #[inline(always)]
    fn wriggle(&self) -> Option<Vec2> {
        let wedged = wedged_for(self.unit);
        (wedged > 0.0).then(|| wriggle(wedged, self.unit.id.index)).flatten().map(|way| way * self.wish.pace)
    }

    /// The direction that it faces while it stands, or zero.
    fn facing(&self) -> Vec2 {
        match (&*self.unit.activity, &*self.unit.task) {
            (Activity::Resting(_), _) => self.unit.home.map_or(Vec2::ZERO, |home| home.facing),
            (Activity::InRange | Activity::AwaitingRoom, Some(task)) => {
                let quarry = self.frame.orders[task.order].quarry;
                quarry.map_or(Vec2::ZERO, |quarry| (quarry.point.at - self.unit.spot().at).normalize_or_zero())
            }
            _ => Vec2::ZERO,
        }
    }

    #[inline(never)]
    fn drive(&mut self, limits: &Vehicle) -> bool {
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
        let has_tried_long =
            matches!(self.unit.activity, Activity::Travelling(travel) if travel.without_progress > MANOEUVRE_TIME);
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
        let moved = self.slide(way * (controls.speed * step) + response.push, controls.speed == 0.0).dot(way);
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

    /// A class whose only limit is its acceleration moves in any direction.
    fn glide(&mut self, limits: &Vehicle, wish: &Wish, is_held_up: bool) -> bool {
        let (step, gait) = (self.frame.clock.step, &*self.unit.gait);
        let before = gait.velocity.clamp_length_max(gait.rolling.abs());
        let velocity = before.move_towards(wish.direction * wish.speed, limits.acceleration * step);
        let (speed, moved) =
            (velocity.length(), self.slide(velocity * step + self.response.push, velocity == Vec2::ZERO));
        let is_free = moved.dot(velocity) >= speed * speed * step * SLOW_SHARE;
        self.unit.gait.rolling = speed;
        self.unit.gait.set(Gait::JOSTLED, true);
        count_slowness(self.unit.gait, !is_free || is_held_up, step);
        self.turn_walker();
        is_free && !is_held_up && velocity != wish.direction * wish.speed
    }

    /// Makes as much of a step as walls, neighbours and its leash allow, and gives that.
    fn slide(&mut self, wanted: Vec2, wants_to_stand: bool) -> Vec2 {
        let leash = if self.me.stands() { self.leash() } else { None };
        self.slide_within(wanted, leash, if wants_to_stand { self.least_step().max(f32::MIN_POSITIVE) } else { 0.0 })
    }

    /// `least_step` is 0 for a unit that wants to move.
    #[inline(always)]
    fn slide_within(&mut self, wanted: Vec2, leash: Option<Leash>, least_step: f32) -> Vec2 {
        let wants_to_stand = least_step > 0.0;
        let (view, spot, response, clock) = (self.view, self.unit.spot(), self.response, &self.frame.clock);
        let wanted = capped(wanted + self.unit.gait.carry, self.me.stride);
        let mut count = self.guards.len() - 1;
        if let Some(Leash { centre, radius }) = leash {
            let (normal, distance) = (spot.at - centre).normalize_and_length();
            (self.guards[count], count) = (HalfPlane { normal, room: (radius - distance).max(0.0) }, count + 1);
        }
        self.walls.clear();
        let mut end = advance(view, spot, wanted, &self.guards[..count], self.walls);
        if let Some(leash) = leash {
            end = self.kept_in(leash, end, count);
        }
        let edging = self.wish.pace * clock.step * EDGING;
        if self.is_reluctant(end.at - spot.at, edging) {
            self.walls.clear();
            end = advance(view, spot, capped(end.at - spot.at, edging), &self.guards[..count], self.walls);
            if let Some(leash) = leash {
                end = self.kept_in(leash, end, count);
            }
        }
        // The line from one row of a trace to the next must be open too.
        let start = Spot { at: (*self.unit.previous_position).into(), node: *self.unit.previous_node };
        let cuts_a_corner =
            clock.steps > 1 && start != spot && view.leeway(start, end.at).is_none_or(|slide| slide.node != end.node);
        if cuts_a_corner || wants_to_stand && end.at.distance(spot.at) < least_step {
            end = spot;
        }

        let (step, gait) = (end.at - spot.at, &mut *self.unit.gait);
        let is_free = !wants_to_stand & (end.at == spot.at + wanted);
        gait.carry = if is_free { wanted - step } else { Vec2::ZERO };
        gait.velocity = if is_free { wanted } else { step } * (1.0 / clock.step);
        let is_pressed = (response.push != Vec2::ZERO) | !is_free;
        let gives_way = (response.swerve != 0.0) | (response.speed < self.wish.speed) | self.me.yielding;
        gait.flags |= Gait::JOSTLED * u32::from(is_pressed | gives_way);
        (*self.unit.position, *self.unit.node, *self.unit.height) = (end.at.into(), end.node, view.height_at(end));
        *self.unit.velocity = ((end.at - start.at) * clock.hz).into();
        if is_free { wanted } else { step }
    }

    /// Whether a step would reverse the last one on a nudge that may not last. Notes the step if not.
    #[inline(always)]
    fn is_reluctant(&mut self, step: Vec2, edging: f32) -> bool {
        let (gait, square) = (&mut *self.unit.gait, step.length_squared());
        if square <= edging * edging {
            gait.against = gait.against.saturating_sub(1);
            return false;
        }
        let is_against = step.dot(Vec2::new(gait.trend[0].into(), gait.trend[1].into())) < 0.0;
        gait.against = if is_against { gait.against.saturating_add(1) } else { 0 };
        let is_nudged = || match self.unit.activity {
            Activity::Travelling(_) => {
                gait.has(Gait::JOSTLED) && gait.rolling == 0.0 && !self.unit.precedence.yielding.is_on()
            }
            Activity::InRange | Activity::AwaitingRoom | Activity::Barred(_) => true,
            _ => false,
        };
        if is_against && gait.against < self.frame.clock.reluctance && is_nudged() && self.unit.shove.steps_left == 0 {
            return true;
        }
        let trend = step * (127.0 / square.sqrt());
        (gait.trend, gait.against) = ([trend.x as i8, trend.y as i8], 0);
        false
    }

    fn least_step(&self) -> f32 {
        let quiet = if let Activity::Resting(rest) = *self.unit.activity { rest.quiet } else { 0.0 };
        (self.me.radius * least_step(quiet, self.response.squeezed) * (self.frame.clock.step * STEP_RATE))
            .min(self.me.stride * 0.5)
    }

    /// Keeps an idle unit near its home, unless it makes way for one that is passing through, and a
    /// follower in range.
    fn leash(&self) -> Option<Leash> {
        if self.unit.gait.rolling != 0.0 || self.unit.shove.steps_left > 0 {
            return None;
        }
        match (&*self.unit.activity, &*self.unit.task) {
            (Activity::Resting(_), _) => {
                let (home, yielding) = (self.unit.home.as_ref()?, &self.unit.precedence.yielding);
                let is_squeezed_out =
                    home.tether != Tether::InRange && self.response.squeezed && !self.response.mover_near;
                let is_released = if yielding.is_on() { is_passing_through(yielding.rank) } else { is_squeezed_out };
                (!is_released).then_some(Leash { centre: home.centre, radius: home.radius })
            }
            (Activity::InRange, Some(task)) => {
                let record = &self.frame.orders[task.order];
                let mark @ Mark::Unit(point, radius) = record.mark(task, self.frame.map)? else { return None };
                Some(Leash { centre: point.at, radius: record.range(&mark) + radius + self.me.radius - RANGE_SLACK })
            }
            _ => None,
        }
    }

    /// A step along the rim of a disc leaves it, so it is bent back in.
    fn kept_in(&mut self, Leash { centre, radius }: Leash, end: Spot, guards: usize) -> Spot {
        let spot = self.unit.spot();
        let most = radius.max(spot.at.distance(centre));
        if end.at.distance(centre) <= most {
            return end;
        }
        let inside = centre + (end.at - centre).clamp_length_max((most - RANGE_SLACK * 0.25).max(0.0));
        self.walls.clear();
        let end = advance(self.view, spot, inside - spot.at, &self.guards[..guards], self.walls);
        if end.at.distance(centre) <= most { end } else { spot }
    }
}

/// For how long a unit has been unable to part from others, or to make way.
#[inline(always)]
pub(super) fn wedged_for(unit: &RowMut) -> f32 {
    match *unit.activity {
        Activity::Travelling(_) if unit.precedence.yielding.is_on() && unit.task.is_some() => {
            unit.gait.slow % WEDGED_TIME
        }
        Activity::Resting(ref rest) => rest.wedged,
        _ => 0.0,
    }
}

#[inline(always)]
fn count_slowness(gait: &mut Gait, is_slow: bool, step: f32) {
    let faded = at_most(gait.slow, 2.0 * STUCK_TIME) - 3.0 * step;
    gait.slow = if is_slow { gait.slow + step } else { crate::geometry::at_least(faded, 0.0) };
}

/// Most velocities are at the limit but for rounding. The slack keeps the branch predictable.
#[inline]
fn capped(velocity: Vec2, speed: f32) -> Vec2 {
    let square = velocity.length_squared();
    if square > speed * speed * 1.0001 { velocity * (speed / square.sqrt()) } else { velocity }
}
