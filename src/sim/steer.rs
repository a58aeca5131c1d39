//! The passes that take units through a tick, from last tick's positions.

use std::ops::Range;

use glam::Vec2;

use super::body::{Body, own_rank};
use super::clock::Clock;
use super::cramp::Cramp;
use super::crowd::{Outlook, Response, Scene};
use super::follow::wish;
use super::mind::Mode;
use super::mover::Guard;
use super::neighbours::{Neighbours, ROOM};
use super::progress::Verdict;
use super::units::{RowMut, Run};
use crate::geometry::{at_least, at_most};
use crate::limits::MAX_CLASSES;
use crate::map::Spot;
use crate::nav::{NavGrid, flag};

/// The longest step, pushes included, as a share of the unit's own.
pub(crate) const HURRY: f32 = 1.2;

/// What all units share during a tick.
pub(crate) struct Frame<'a> {
    /// By class, with its speed.
    pub views: [(NavGrid<'a>, f32); MAX_CLASSES],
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
    pub sleepers: Vec<u32>,
    pub walls: Vec<Guard>,
}

/// The units that go through each pass together.
const BATCH: usize = 16;

/// What one pass hands to the next.
#[derive(Clone, Default)]
pub(super) struct Turn {
    /// Its place in the run.
    index: usize,
    /// The unit's speed on its terrain.
    pub pace: f32,
    pub outlook: Outlook,
    /// Its parts of the batch's lists.
    near: Range<usize>,
    guards: Range<usize>,
    pub sleepers: Range<usize>,
    pub response: Response,
    pub end: Spot,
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
                let found =
                    self.neighbours.near(outlook.row, me.at, reach, &mut bench.near[listed..], outlook.sieve(me));
                *near = listed..listed + found;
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
    fn look_ahead(&self, view: NavGrid, row: u32, unit: &mut RowMut, turn: &mut Turn) {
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
}
