//! Turns what a unit wants, and what its neighbours do to it, into a step and a heading.

mod driving;
mod slide;
mod velocity;

use glam::Vec2;

use super::body::{Body, Stance};
use super::frame::{Frame, Response, Wish};
use super::heading::Facing;
use super::mover::HalfPlane;
use super::rules::rest::wriggle;
use super::rules::right_of_way::{can_be_gone_round, handed_rank, way_out};
use crate::geometry::at_most;
use crate::nav::NavGrid;
use crate::sim::tuning::*;
use crate::sim::units::{Activity, Gait, RowMut, Tether, Yielding};
pub(super) use velocity::steered_velocities;

/// How far a vehicle reckons to go when it makes way.
const YIELD_DISTANCE: f32 = 1.0;
/// A unit on an order is driven along a wall for no more than this, if there is room to pass it.
const MOST_DRIVEN: f32 = 1.0;
/// Most velocities are at their limit but for rounding. This factor on its square keeps the branch predictable.
const CAP_SLACK: f32 = 1.0001;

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
    /// Where it says how a walker is to turn.
    pub facing: &'a mut Facing,
}

impl Mover<'_, '_> {
    /// The usual case: a walker on its route that makes way for nobody.
    #[inline(always)]
    pub fn march(&mut self, steered: Vec2) {
        let (clock, wish) = (&self.frame.clock, *self.wish);
        self.unit.precedence.borrowed = self.response.borrowed;
        self.slide_within(steered * clock.step + self.response.push, None, 0.0);
        let gait = &mut *self.unit.gait;
        gait.set(Gait::DRIFTING, false);
        count_slowness(gait, gait.velocity.dot(wish.direction) < wish.speed * SLOW_SHARE, clock.step);
        self.face_the_way();
    }

    /// Moves any unit. `steered` is its velocity if it walks. Says whether it is a vehicle that is freely turning round.
    #[inline(never)]
    pub fn step(&mut self, steered: Vec2) -> bool {
        self.unit.precedence.borrowed = self.response.borrowed;
        if self.unit.gait.shoved > 0 {
            self.unit.gait.shoved -= 1;
            self.unit.gait.rolling = 0.0;
            self.slide(*self.unit.shove, false);
            return true;
        }
        match &self.frame.kind(self.me.class.into()).vehicle {
            Some(limits) => self.drive(limits),
            None => {
                self.walk(steered);
                false
            }
        }
    }

    /// Replaces the wish by stepping aside, or by staying clear for a moment.
    #[inline(never)]
    pub fn make_way(&mut self, bodies: &[Body]) {
        let (spot, is_ordered) = (self.unit.spot(), self.me.stance == Stance::Moving);
        let other = self.response.make_way.filter(|_| !matches!(self.unit.activity, Activity::Driven(_)));
        // In a jam or among arrivals, all must make what room they can.
        let has_given_enough = self.unit.duty.task().is_some_and(|task| task.setbacks.count == 0)
            && self.me.remaining > ARRIVING
            && matches!(*self.unit.activity, Activity::Travelling(travel) if travel.recent - travel.best > MOST_DRIVEN);
        let other =
            other.filter(|&row| !has_given_enough || !can_be_gone_round(self.view, spot, &bodies[row as usize]));
        let keeps_a_range = self.unit.duty.home().is_some_and(|home| home.tether == Tether::InRange);
        let (yielding, wish) = (&mut self.unit.precedence.yielding, &mut *self.wish);
        if let Some(other) = other.map(|row| &bodies[row as usize])
            && let Some(direction) = way_out(self.view, spot, other, !is_ordered && !self.me.is_yielding())
        {
            let seconds_left = if is_ordered { YIELD_TIME } else { self.frame.clock.step };
            *yielding = Yielding { rank: handed_rank(other, keeps_a_range), direction, seconds_left };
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
    fn walk(&mut self, steered: Vec2) {
        let (clock, wish) = (&self.frame.clock, *self.wish);
        let velocity = self.wriggle().unwrap_or_else(|| if wish.speed > 0.0 { steered } else { self.drift() });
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
            *self.facing = Facing { direction: self.facing(), is_calm: false };
        }
    }

    #[inline(always)]
    fn face_the_way(&mut self) {
        let direction = self.unit.gait.velocity + self.wish.direction * (self.wish.speed * HEADING_LEAN);
        *self.facing = Facing { direction, is_calm: true };
    }

    /// The velocity of a unit that wants to stand.
    fn drift(&self) -> Vec2 {
        let (response, gait) = (self.response, &*self.unit.gait);
        let carries_on = gait.has(Gait::DRIFTING) && response.push != Vec2::ZERO && !response.mover_near;
        // A unit that holds has only a second in which to part.
        let is_urgent = response.squeezed && matches!(self.unit.activity, Activity::Holding(_));
        let haste = if is_urgent { response.push / self.frame.clock.step } else { Vec2::ZERO };
        haste + if carries_on && self.me.stance != Stance::Engaged { gait.velocity * MOMENTUM } else { Vec2::ZERO }
    }

    #[inline(always)]
    fn wriggle(&self) -> Option<Vec2> {
        let wedged = wedged_for(self.unit);
        // Where the direction of a bout is barred, it tries others.
        let toss =
            || self.unit.id.index ^ if self.unit.gait.velocity == Vec2::ZERO { self.frame.step << 16 } else { 0 };
        (wedged > 0.0).then(|| wriggle(wedged, toss())).flatten().map(|way| way * self.wish.pace)
    }

    /// The direction that it faces while it stands, or zero.
    fn facing(&self) -> Vec2 {
        match (&*self.unit.activity, self.unit.duty.task()) {
            (Activity::Resting(_), _) => self.unit.duty.home().map_or(Vec2::ZERO, |home| home.facing),
            (Activity::InRange | Activity::AwaitingRoom, Some(task)) => {
                let quarry = self.frame.orders[task.order].quarry;
                quarry.map_or(Vec2::ZERO, |quarry| (quarry.point.at - self.unit.spot().at).normalize_or_zero())
            }
            _ => Vec2::ZERO,
        }
    }
}

/// For how long a unit has been unable to part from others, or to make way.
#[inline(always)]
pub(super) fn wedged_for(unit: &RowMut) -> f32 {
    match *unit.activity {
        Activity::Travelling(_) if unit.precedence.yielding.is_on() && unit.duty.task().is_some() => {
            unit.gait.slow % WEDGED_TIME
        }
        Activity::Resting(_) if unit.precedence.yielding.is_on() => unit.gait.slow % WEDGED_TIME,
        Activity::Resting(ref rest) => rest.wedged,
        _ => 0.0,
    }
}

#[inline(always)]
fn count_slowness(gait: &mut Gait, is_slow: bool, step: f32) {
    let faded = at_most(gait.slow, 2.0 * STUCK_TIME) - 3.0 * step;
    gait.slow = if is_slow { gait.slow + step } else { crate::geometry::at_least(faded, 0.0) };
}

#[inline]
fn capped(velocity: Vec2, speed: f32) -> Vec2 {
    let square = velocity.length_squared();
    if square > speed * speed * CAP_SLACK { velocity * (speed / square.sqrt()) } else { velocity }
}
