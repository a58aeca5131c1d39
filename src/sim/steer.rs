//! One unit's tick: follow, avoid, separate and move, from last tick's positions.

use glam::Vec2;

use super::body::{Body, HANDOVERS, own_rank};
use super::clock::Clock;
use super::cramp::Cramp;
use super::crowd::{Outlook, Response};
use super::follow::{Wish, way_out, wish};
use super::mind::Mode;
use super::mover::{Guard, advance};
use super::neighbours::{Found, MOST, Neighbours};
use super::progress::Verdict;
use super::units::RowMut;
use crate::map::Spot;
use crate::nav::View;
use crate::plan::Planner;

/// The longest step, pushes included, as a share of the unit's own.
pub(crate) const HURRY: f32 = 1.2;
/// A standing unit drops steps below this share of its radius, so that rest is complete.
const TINY: f32 = 0.002;
/// Radians a second, about.
const TURN_RATE: f32 = 9.0;

/// What all units share during a tick.
pub(crate) struct Frame<'a> {
    pub planner: &'a Planner,
    pub bodies: &'a [Body],
    pub neighbours: &'a Neighbours,
    pub clock: Clock,
    pub tick: u64,
}

/// What a job leaves for the calling thread, which may touch any unit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    pub verdicts: Vec<(u32, Verdict)>,
    pub swaps: Vec<(u32, u32)>,
    pub wake: Vec<u32>,
    pub moving: u32,
    guards: Vec<Guard>,
}

/// A thread's list of neighbours.
pub(crate) fn blank_found() -> Found {
    [0; 2 * MOST]
}

impl Frame<'_> {
    #[inline]
    pub fn steer(&self, row: u32, unit: &mut RowMut, found: &mut Found, notes: &mut Notes) {
        let (me, clock) = (&self.bodies[row as usize], &self.clock);
        let (view, spot) = (self.planner.view(me.class.into()), unit.spot());
        let pace = self.planner.movers[usize::from(me.class)].speed / view.weight(spot.node).max(1.0);
        // Units take turns at the dearer checks.
        let beat = (self.tick as u32).wrapping_add(unit.id.index);
        let mut wish = wish(view, unit, pace, clock.dt, beat.is_multiple_of(2));

        let stride = pace * clock.dt * HURRY;
        let look = (me.radius * 1.5).min(1.0).max(stride.min(4.0));
        let eager = me.stuck || wish.goal.is_some();
        let cramp = Cramp::of(unit.mind, clock);
        let outlook = Outlook {
            me,
            row,
            own_rank: own_rank(unit.mind, unit.id.index),
            wish: &wish,
            clock,
            stride,
            look,
            may_shove: matches!(unit.mind.mode, Mode::Holding(left) if left > 5),
            is_cramped: cramp.is_some(),
            seeks_partner: unit.mind.task().is_some() && (beat.is_multiple_of(16) || eager && beat.is_multiple_of(2)),
        };
        let near = self.neighbours.near(me.at, me.radius + stride.max(look * 0.7), found);
        let near = outlook.sift(self.bodies, near);
        let woken = notes.wake.len();
        notes.guards.clear();
        let response = outlook.respond(self.bodies, near, &mut notes.guards, &mut notes.wake);
        notes.swaps.extend(response.partner.map(|partner| (row, partner)));

        let velocity = self.choose_velocity(view, unit, &mut wish, &response, pace);
        let velocity =
            cramp.and_then(|cramp| cramp.wriggle(unit.id.index, self.tick, clock)).map_or(velocity, |way| way * pace);
        let wanted = (velocity * clock.dt + response.push).clamp_length_max(stride);
        notes.guards.extend(leash(unit, &response));
        let mut end = advance(view, spot, wanted, &mut notes.guards);
        if wish.speed == 0.0 && end.at.distance(spot.at) < self.least_step(me, unit, &response).min(stride * 0.5) {
            end = spot;
            if unit.mind.restless != Some(0) {
                notes.wake.truncate(woken);
            }
        }
        let step = end.at - spot.at;
        self.put(view, unit, end, step, &wish);
        let is_pressed = response.push != Vec2::ZERO || !notes.guards.is_empty();
        let gives_way = response.swerve != 0.0 || response.speed < wish.speed || unit.mind.yielding.is_some();
        unit.mind.progress.jostled |= is_pressed || gives_way;
        notes.moving += u32::from(step != Vec2::ZERO);
        let verdict = self.judge(view, unit, &wish, &response, beat);
        notes.verdicts.extend(verdict.map(|verdict| (row, verdict)));
    }

    /// Also turns the wish into what the unit really wants, if it makes way.
    #[inline]
    fn choose_velocity(&self, view: View, unit: &mut RowMut, wish: &mut Wish, response: &Response, pace: f32) -> Vec2 {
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
            return if carries_on { before * 0.92 } else { Vec2::ZERO };
        }
        if is_driven {
            return before.lerp(wish.direction * wish.speed, clock.agility);
        }
        if wish.distance <= response.speed * clock.dt {
            return wish.direction * (wish.distance * clock.hz);
        }
        // A unit that has to slow down may still step aside.
        let swerve = response.swerve.clamp(-1.5, 1.5) * (wish.distance * 2.0).min(1.0);
        let velocity = wish.direction * response.speed + wish.direction.perp() * (swerve * wish.speed);
        before.lerp(velocity.clamp_length_max(wish.speed), clock.agility).clamp_length_max(wish.speed)
    }

    /// It grows with time, so that even a crowd with too little room comes to rest.
    fn least_step(&self, me: &Body, unit: &RowMut, response: &Response) -> f32 {
        let late = (unit.mind.restless.unwrap_or(0) as f32 * self.clock.dt - 8.0).max(0.0) * 0.25;
        me.radius * TINY * (if response.squeezed { 0.05 } else { 1.0 } + late * late * late * 0.02)
    }

    #[inline]
    fn put(&self, view: View, unit: &mut RowMut, end: Spot, step: Vec2, wish: &Wish) {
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
