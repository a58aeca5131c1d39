//! Turns what a unit wants, and what its neighbours do to it, into a velocity, a step and a heading.

use glam::Vec2;

use super::body::HANDOVERS;
use super::crowd::{Outlook, Response};
use super::follow::{Wish, way_out};
use super::mind::Mode;
use super::mover::{Guard, advance};
use super::steer::{Frame, Notes, Turn};
use super::units::RowMut;
use crate::geometry::at_most;
use crate::map::Spot;
use crate::nav::NavGrid;

/// A standing unit drops steps below this share of its radius, so that rest is complete.
const TINY: f32 = 0.002;
/// Radians a second, about.
const TURN_RATE: f32 = 9.0;

impl Frame<'_> {
    /// Finds where the unit ends up. The last of its `guards` is spare.
    #[inline(always)]
    pub(super) fn step(
        &self,
        view: NavGrid,
        unit: &mut RowMut,
        turn: &mut Turn,
        guards: &mut [Guard],
        notes: &mut Notes,
    ) {
        let (clock, spot, response) = (&self.clock, unit.spot(), &turn.response);
        let Outlook { ref mut wish, stride, cramp, .. } = turn.outlook;
        let velocity = self.choose_velocity(view, unit, wish, response, turn.pace);
        let wriggle = cramp.and_then(|cramp| cramp.wriggle(unit.id.index, self.tick, clock));
        let wanted = capped(wriggle.map_or(velocity, |way| way * turn.pace) * clock.dt + response.push, stride);
        let mut count = guards.len() - 1;
        if let Some(leash) = leash(unit, response) {
            (guards[count], count) = (leash, count + 1);
        }
        notes.walls.clear();
        turn.end = advance(view, spot, wanted, &guards[..count], &mut notes.walls);
        let is_still = wish.speed == 0.0
            && turn.end.at.distance(spot.at) < self.least_step(view, unit, response).min(stride * 0.5);
        if is_still {
            turn.end = spot;
        }
        if !turn.sleepers.is_empty() && (!is_still || unit.mind.restless == Some(0)) {
            notes.wake.extend(&notes.sleepers[turn.sleepers.clone()]);
        }
        let is_pressed = (response.push != Vec2::ZERO) | (count > 0) | !notes.walls.is_empty();
        let gives_way = (response.swerve != 0.0) | (response.speed < wish.speed) | unit.mind.yielding.is_some();
        unit.mind.progress.jostled |= is_pressed | gives_way;
    }

    /// Also turns the wish into what the unit really wants, if it makes way.
    #[inline]
    fn choose_velocity(
        &self,
        view: NavGrid,
        unit: &mut RowMut,
        wish: &mut Wish,
        response: &Response,
        pace: f32,
    ) -> Vec2 {
        let (clock, spot, mind) = (&self.clock, unit.spot(), &mut *unit.mind);
        let before = Vec2::from(*unit.velocity);
        let is_driven = matches!(mind.mode, Mode::Driven(_));
        if let Some(other) = response.make_way.filter(|_| !is_driven).map(|row| &self.bodies[row as usize])
            && let Some(direction) = way_out(view, spot, other, mind.task().is_none())
        {
            mind.yielding = Some((other.handed_rank(), if mind.task().is_some() { clock.moment } else { 1 }));
            *wish = Wish { direction, speed: pace, distance: f32::MAX, ..*wish };
            return before.lerp(direction * pace, clock.agility);
        }
        if let Some((rank, left)) = mind.yielding {
            mind.yielding = (left > 1).then(|| (rank, left - 1));
            *wish = Wish { goal: wish.goal, ..Wish::default() };
        }
        if wish.speed == 0.0 {
            // Momentum lets a tight pile unfold in seconds. It must come from pushes, not from a march.
            let was_pushed = mind.restless != Some(0) && mind.intent == Vec2::ZERO;
            let carries_on = was_pushed && response.push != Vec2::ZERO && !response.mover_near;
            // A unit that holds has only a second in which to part.
            let is_urgent = response.squeezed && matches!(mind.mode, Mode::Holding(_));
            let haste = if is_urgent { response.push * (0.5 * clock.hz) } else { Vec2::ZERO };
            return haste + if carries_on { before * 0.92 } else { Vec2::ZERO };
        }
        if is_driven {
            return before.lerp(wish.direction * wish.speed, clock.agility);
        }
        if wish.distance <= response.speed * clock.dt {
            return wish.direction * (wish.distance * clock.hz);
        }
        // A unit that has to slow down may still step aside.
        let swerve = response.swerve.clamp(-1.5, 1.5) * at_most(wish.distance * 2.0, 1.0);
        let velocity = wish.direction * response.speed + wish.direction.perp() * (swerve * wish.speed);
        capped(before.lerp(capped(velocity, wish.speed), clock.agility), wish.speed)
    }

    /// It grows with time, so that even a crowd with too little room comes to rest.
    fn least_step(&self, view: NavGrid, unit: &RowMut, response: &Response) -> f32 {
        let late = (unit.mind.restless.unwrap_or(0) as f32 * self.clock.dt - 8.0).max(0.0) * 0.25;
        view.grid.traits.radius * TINY * (if response.squeezed { 0.05 } else { 1.0 } + late * late * late * 0.02)
    }

    #[inline]
    pub(super) fn put(&self, view: NavGrid, unit: &mut RowMut, end: Spot, step: Vec2, wish: &Wish) {
        (*unit.position, *unit.node, *unit.height) = (end.at.into(), end.node, view.height_at(end));
        *unit.velocity = (step * self.clock.hz).into();
        unit.mind.intent = wish.direction;
        if wish.speed > 0.0 {
            // Leaning on the wish keeps a unit in a queue from spinning with every nudge.
            let facing = step * self.clock.hz + wish.direction * (wish.speed * 0.5);
            let heading = Vec2::from(*unit.heading);
            let (ahead, aside) = (heading.dot(facing), heading.perp_dot(facing));
            if aside.abs() < ahead * 1e-3 {
                return;
            }
            let most = (TURN_RATE * self.clock.dt).min(8.0);
            let turn = match aside.abs() < ahead * most {
                true => aside / ahead,
                false if aside < 0.0 => -most,
                false => most,
            };
            *unit.heading = (heading + heading.perp() * turn).normalize_or(Vec2::X).into();
        }
    }
}

/// Most velocities are at the limit but for rounding. The slack keeps the branch predictable.
#[inline]
fn capped(velocity: Vec2, speed: f32) -> Vec2 {
    let square = velocity.length_squared();
    if square > speed * speed * 1.0001 { velocity * (speed / square.sqrt()) } else { velocity }
}

/// Keeps an idle unit near its home, unless it makes way for one that is passing through.
#[inline]
fn leash(unit: &RowMut, response: &Response) -> Option<Guard> {
    let (home, at) = (unit.mind.home?, unit.spot().at);
    let is_released = match unit.mind.yielding {
        Some((rank, _)) => rank % HANDOVERS < HANDOVERS / 2,
        None => matches!(unit.mind.mode, Mode::Returning) || response.squeezed && !response.mover_near,
    };
    let guard = Guard { normal: (at - home.centre).normalize_or(Vec2::X), room: (-home.excess(at)).max(0.0) };
    (!is_released).then_some(guard)
}
