//! Takes the awake units of a run through their step, a batch at a time.
//!
//! Each pass goes over the whole batch. The arithmetic runs in SIMD lanes, four units at a time. What reads the map or
//! is rare runs unit by unit, in short loops that let the processor work on several at once.

mod moving;
mod neighbours;

use super::body::{Body, Stance};
use super::contacts::{Contacts, Outlook};
use super::frame::{Frame, Notes, Turn};
use super::mover::HalfPlane;
use crate::sim::spatial::{Index, List, Runs, SEEKERS, STEP, Seekers};
use crate::sim::units::Run;

/// The units that go through each pass together.
const BATCH: usize = SEEKERS;
/// The most entries that a unit looks at to find its neighbours.
const MOST_LISTED: usize = 160;
/// A unit that is this many times the usual size may be surrounded by a swarm.
const GIANT: f32 = 2.0;

/// A thread's scratch memory of fixed size.
pub(super) struct Workbench {
    turns: [Turn; BATCH],
    seekers: Seekers,
    runs: Runs,
    lists: [List<{ MOST_LISTED + STEP }>; BATCH],
    outlooks: [Outlook; BATCH],
}

impl Default for Workbench {
    fn default() -> Self {
        let (seekers, runs) = Default::default();
        Self { turns: [Turn::default(); _], seekers, runs, lists: [List::EMPTY; _], outlooks: [Outlook::default(); _] }
    }
}

/// That which grows with the crowd.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    contacts: Contacts,
    walls: Vec<HalfPlane>,
}

#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    frame: &'a Frame<'a>,
    bodies: &'a [Body],
    index: &'a Index,
    /// The extent from which a unit may have very many neighbours.
    giant: f32,
}

/// Up to [`BATCH`] units of a run.
struct Batch<'a, 'b> {
    pass: &'a Pass<'a>,
    /// The row at which the run begins, and its bodies.
    first: usize,
    own: &'a [Body],
    run: Run<'b>,
    bench: &'a mut Workbench,
    scratch: &'a mut Scratch,
    count: usize,
}

impl<'a> Pass<'a> {
    pub fn new(frame: &'a Frame<'a>, bodies: &'a [Body], index: &'a Index) -> Self {
        Self { frame, bodies, index, giant: index.usual_extent() * GIANT }
    }

    /// Steers the awake units of a run that begins at row `first`.
    pub fn steer_run(&self, first: usize, run: Run, bench: &mut Workbench, scratch: &mut Scratch, notes: &mut Notes) {
        let own = &self.bodies[first..][..run.len()];
        let mut batch = Batch { pass: self, first, own, run, bench, scratch, count: 0 };
        let mut index = 0;
        while index < own.len() {
            batch.count = 0;
            while index < own.len() && batch.count < BATCH {
                batch.bench.turns[batch.count].index = index;
                batch.count += usize::from(!own[index].has(Body::ASLEEP) & (own[index].stance != Stance::Absent));
                index += 1;
            }
            batch.recall_wishes();
            self.index.near(&batch.bench.seekers, &mut batch.bench.lists[..batch.count], &mut batch.bench.runs);
            let accompanied = batch.sift_neighbours();
            batch.answer_neighbours(&accompanied);
            batch.make_way();
            batch.steer();
            batch.step();
            batch.turn();
            batch.wake_sleepers(notes);
            batch.judge(notes);
        }
    }
}
