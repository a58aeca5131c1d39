//! Takes the awake units of a run through the passes of their step, as many at a time as there are lanes.

use super::answer::Guards;
use super::bodies::Terrain;
use super::ground::{Planes, make_steps};
use super::group::Group;
use super::motion::{choose, follow_through};
use super::neighbours::{answer_neighbours, list_neighbours};
use super::report::{Felt, report};
use super::seats::Seats;
use super::walking::Pace;
use crate::sim::spatial::{Index, Lists};
use crate::sim::stats::{Pass, PassWatch};
use crate::sim::units::Run;
use crate::simd::{Level, Simd, dispatch, lanes};

/// What comes of the steps of a run.
#[derive(Debug, Default)]
pub(crate) struct Outcome {
    /// The rows of the sleepers that were pressed on, in no fixed order.
    pub woken: Vec<u32>,
    /// The number of units that are not where the tick found them.
    pub moving: usize,
    pub watch: PassWatch,
}

/// A thread's working memory.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    lists: Lists,
    guards: Vec<Guards>,
    planes: Planes,
    felt: Vec<Felt>,
}

/// Steers some rows of a run, which must be on the map, and gives those that have to think. `step` is counted over
/// all ticks.
pub(crate) fn steer<'a>(
    world: (&Terrain, &Index),
    (level, step): (Level, u32),
    run: &mut Run,
    awake: &[u16],
    scratch: &'a mut Scratch,
    outcome: &mut Outcome,
) -> &'a [Felt] {
    scratch.felt.clear();
    outcome.moving = 0;
    dispatch!(level, simd => steer_in_lanes((simd, step), world, run, awake, scratch, outcome));
    &scratch.felt
}

#[inline(always)]
fn steer_in_lanes<S: Simd>(
    (simd, step): (S, u32),
    (terrain, index): (&Terrain, &Index),
    run: &mut Run,
    awake: &[u16],
    Scratch { lists, guards, planes, felt }: &mut Scratch,
    Outcome { woken, moving, watch }: &mut Outcome,
) {
    let pace = Pace::new(&terrain.clock);
    watch.start();
    for places in awake.chunks(lanes::<S>()) {
        let mut group = Group::load(Seats::new(simd, places), terrain, run, &index.bodies);
        watch.lap(Pass::Load);
        let has_too_many = list_neighbours(&group, index, terrain.least_radius, lists);
        watch.lap(Pass::List);
        let answers = answer_neighbours(&group, (lists, &index.bodies), guards, woken);
        watch.lap(Pass::Answer);
        let choice = choose((terrain, run), &pace, &mut group, &answers);
        watch.lap(Pass::Choose);
        let ends = make_steps((terrain, run), &group, choice.step, (&answers, guards), planes);
        watch.lap(Pass::Step);
        follow_through(&pace, &mut group, &answers, &choice, &ends);
        watch.lap(Pass::Turn);
        *moving += group.store(run, ends.at, terrain.clock.hz);
        watch.lap(Pass::Store);
        report((&terrain.clock, step), &group, (&answers, has_too_many), felt);
        watch.lap(Pass::Report);
        watch.lap(Pass::Clock);
    }
}
