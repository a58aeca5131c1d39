//! One unit's tick: follow, avoid, separate and move, from last tick's positions.

use std::ops::Range;

use glam::Vec2;

use super::body::{Body, HANDOVERS, own_rank};
use super::clock::Clock;
use super::cramp::Cramp;
use super::crowd::{Outlook, Response, Scene};
use super::follow::{Wish, way_out, wish};
use super::mind::Mode;
use super::mover::{Guard, advance};
use super::neighbours::{Neighbours, ROOM};
use super::progress::Verdict;
use super::units::{RowMut, Run};
use crate::geometry::{at_least, at_most};
use crate::limits::MAX_CLASSES;
use crate::map::Spot;
use crate::nav::{View, flag};

/// The longest step, pushes included, as a share of the unit's own.
pub(crate) const HURRY: f32 = 1.2;
/// A standing unit drops steps below this share of its radius, so that rest is complete.
const TINY: f32 = 0.002;
/// Radians a second, about.
const TURN_RATE: f32 = 9.0;

/// What all units share during a tick.
pub(crate) struct Frame<'a> {
    /// By class, with its speed.
    pub views: [(View<'a>, f32); MAX_CLASSES],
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
    /// Scratch memory: the sleepers that a batch disturbs, and the walls round a unit.
    sleepers: Vec<u32>,
    walls: Vec<Guard>,
}

/// The units that go through each pass together.
const BATCH: usize = 16;

/// What one pass hands to the next.
#[derive(Clone, Default)]
struct Turn {
    /// Its place in the run.
    index: usize,
    /// The unit's speed on its terrain.
    pace: f32,
    outlook: Outlook,
    /// Its parts of the batch's lists.
    near: Range<usize>,
    guards: Range<usize>,
    sleepers: Range<usize>,
    response: Response,
    end: Spot,
}

/// A thread's scratch memory.
pub(crate) struct Workbench {
    near: [u32; BATCH * ROOM],
    /// One for each neighbour, and one for a leash.
    guards: [Guard; BATCH * (ROOM + 1)],
    turns: [Turn; BATCH],
}

impl Default for Workbench {
    fn default() -> Self {
        Self { near: [0; _], guards: [Guard::default(); _], turns: Default::default() }
    }
}

impl Frame<'_> {
    /// Steers the awake units of a run that begins at row `first`. One unit's tick is a long chain
    /// of loads, roots and divisions, so short passes let the processor work on several at once.
    pub fn steer_run(&self, first: usize, mut run: Run, bench: &mut Workbench, notes: &mut Notes) {
        let mut run = run.levelled();
        let bodies = &self.bodies[first..][..run.len()];
        let view = |turn: &Turn| self.views[usize::from(bodies[turn.index].class) % MAX_CLASSES].0;
        let mut awake = (0..bodies.len()).filter(|&index| !bodies[index].asleep).peekable();
        while awake.peek().is_some() {
            let count = bench.turns.iter_mut().zip(&mut awake).map(|(turn, index)| turn.index = index).count();
            let turns = &mut bench.turns[..count];
            for turn in turns.iter_mut() {
                self.look_ahead(view(turn), (first + turn.index) as u32, &mut run.row(turn.index), turn);
            }
            let mut listed = 0;
            for Turn { index, outlook, near, .. } in turns.iter_mut() {
                let me = &bodies[*index];
                let reach = me.radius + at_least(outlook.stride, outlook.look * 0.7);
                *near = listed
                    ..listed
                        + self.neighbours.near(outlook.row, me.at, reach, &mut bench.near[listed..], outlook.sieve(me));
                listed = near.end;
            }
            notes.sleepers.clear();
            listed = 0;
            for turn in turns.iter_mut() {
                let (sleepers, guards) = (notes.sleepers.len(), &mut bench.guards[listed..]);
                let near = bench.near[turn.near.clone()].iter().map(|&entry| self.neighbours.row(entry));
                let scene = Scene { me: &bodies[turn.index], outlook: &turn.outlook, clock: &self.clock };
                let (response, count) = scene.respond(self.bodies, near, guards, &mut notes.sleepers);
                (turn.guards, turn.sleepers) = (listed..listed + count + 1, sleepers..notes.sleepers.len());
                (turn.response, listed) = (response, turn.guards.end);
                notes.swaps.extend(response.partner.map(|partner| (turn.outlook.row, partner)));
            }
            for turn in turns.iter_mut() {
                let guards = &mut bench.guards[turn.guards.clone()];
                self.step(view(turn), &mut run.row(turn.index), turn, guards, notes);
            }
            for turn in turns.iter() {
                let mut unit = run.row(turn.index);
                let step = turn.end.at - unit.spot().at;
                self.put(view(turn), &mut unit, turn.end, step, &turn.outlook.wish);
                notes.moving += u32::from(step != Vec2::ZERO);
            }
            for turn in turns.iter() {
                let mut unit = run.row(turn.index);
                let beat = self.beat(&unit);
                let verdict = self.judge(view(turn), &mut unit, &turn.outlook.wish, &turn.response, beat);
                notes.verdicts.extend(verdict.map(|verdict| (turn.outlook.row, verdict)));
            }
        }
    }

    /// Units take turns at the dearer checks.
    #[inline]
    fn beat(&self, unit: &RowMut) -> u32 {
        (self.tick as u32).wrapping_add(unit.id.index)
    }

    #[inline(always)]
    fn look_ahead(&self, view: View, row: u32, unit: &mut RowMut, turn: &mut Turn) {
        let (me, clock, beat) = (&self.bodies[row as usize], &self.clock, self.beat(unit));
        turn.pace = self.views[usize::from(me.class) % MAX_CLASSES].1 / at_least(view.weight(*unit.node), 1.0);
        let wish = wish(view, unit, turn.pace, clock.dt, beat.is_multiple_of(2));
        let (stride, eager) = (turn.pace * clock.dt * HURRY, me.stuck | wish.goal.is_some());
        turn.outlook = Outlook {
            row,
            own_rank: own_rank(unit.mind, unit.id.index),
            wish,
            stride,
            look: at_least(at_most(me.radius * 1.5, 1.0), at_most(stride, 4.0)),
            may_shove: matches!(unit.mind.mode, Mode::Holding(left) if left > 5),
            cramp: Cramp::of(unit.mind, clock),
            in_the_open: view.has(*unit.node, flag::OPEN),
            seeks_partner: unit.mind.task().is_some() & (beat.is_multiple_of(16) | eager & beat.is_multiple_of(2)),
        };
    }

    /// Finds where the unit ends up. The last of its `guards` is spare.
    #[inline(always)]
    fn step(&self, view: View, unit: &mut RowMut, turn: &mut Turn, guards: &mut [Guard], notes: &mut Notes) {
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
        let swerve = response.swerve.clamp(-1.5, 1.5) * at_most(wish.distance * 2.0, 1.0);
        let velocity = wish.direction * response.speed + wish.direction.perp() * (swerve * wish.speed);
        capped(before.lerp(capped(velocity, wish.speed), clock.agility), wish.speed)
    }

    /// It grows with time, so that even a crowd with too little room comes to rest.
    fn least_step(&self, view: View, unit: &RowMut, response: &Response) -> f32 {
        let late = (unit.mind.restless.unwrap_or(0) as f32 * self.clock.dt - 8.0).max(0.0) * 0.25;
        view.grid.traits.radius * TINY * (if response.squeezed { 0.05 } else { 1.0 } + late * late * late * 0.02)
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
