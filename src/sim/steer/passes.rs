//! Runs the passes of one step over all awake units, in parallel.

use super::batch::{Pass, Scratch, Workbench};
use super::body::{Body, Stance};
use super::frame::{Frame, Notes, Wish};
use super::picked::Picked;
use crate::growth::resize_closely;
use crate::plan::Pool;
use crate::profile::zone;
use crate::sim::state::State;
use crate::sim::stats::{Stage, Stopwatch};
use crate::sim::units::Run;
use crate::sim::world::World;

/// The units that make one job.
const RUN: usize = 256;

/// The memory of the passes. A sleeper's body is kept from step to step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Steering {
    bodies: Vec<Body>,
    scratch: Pool<Scratch>,
    pub notes: Vec<Notes>,
}

impl Steering {
    /// Takes the awake units through step `number` of the tick, and leaves [`notes`](Self::notes).
    pub fn step(&mut self, world: &mut World, number: u32, watch: &mut Stopwatch) {
        let World { planner, kinds, state, index, stats, .. } = world;
        let State { roster, orders, arena, clock, ticks, .. } = state;
        let classes = std::array::from_fn(|class| class.min(kinds.len() - 1));
        let frame = Frame {
            views: classes.map(|class| planner.view(class)),
            kinds: classes.map(|class| kinds[class]),
            least_height: kinds.iter().map(|kind| kind.body_height).fold(f32::MAX, f32::min),
            map: &planner.map,
            orders,
            corners: arena.corners(),
            clock: *clock,
            tick: *ticks,
            step: (*ticks as u32).wrapping_mul(clock.steps).wrapping_add(number),
        };
        let sleepers_changed = std::mem::take(&mut roster.sleepers_changed);
        let (units, awake) = roster.split();
        let count = units.len();
        resize_closely(&mut self.bodies, count);

        self.notes.resize_with(count.div_ceil(RUN), Notes::default);

        let jobs = (0..).step_by(RUN).zip(units.runs(RUN)).zip(self.bodies.chunks_mut(RUN));
        planner.workers.unless(count <= 4 * RUN).run(jobs, |((first, run), bodies)| {
            zone!("desire");
            make_bodies(&frame, run, bodies, |index| awake[first + index], sleepers_changed);
        });
        let bodies = &self.bodies[..];
        {
            zone!("sort by place");
            let is_present = |&row: &usize| bodies.get(row).is_some_and(|body| body.stance != Stance::Absent);
            let entry = |row: u32| bodies[row as usize].entry();
            index.sort_awake(awake.ones().filter(is_present), entry);
            if sleepers_changed {
                index.sort_sleepers(awake.zeroes().filter(is_present), entry);
            }
        }
        watch.lap(Stage::Neighbours, stats);

        let pass = Pass::new(&frame, bodies, index);
        let jobs = (0..).step_by(RUN).zip(units.runs(RUN)).zip(&mut self.notes);
        let tools = || (Workbench::default(), self.scratch.borrow());
        planner.workers.run_with(jobs, tools, |(bench, scratch), ((first, run), notes)| {
            zone!("steer run");
            pass.steer_run(first, run, bench, scratch, notes);
        });
        watch.lap(Stage::Steering, stats);
    }
}

/// Makes the bodies of a run's awake units, and if they have changed those of its sleepers.
#[inline(never)]
fn make_bodies(
    frame: &Frame,
    mut run: Run,
    bodies: &mut [Body],
    is_awake: impl Fn(usize) -> bool,
    with_sleepers: bool,
) {
    let (mut run, mut awake, mut asleep) = (run.levelled(), Picked::<RUN>::NONE, Picked::<RUN>::NONE);
    let (bodies, mut paces) = (&mut bodies[..run.len()], [0.0; RUN]);
    for index in 0..run.len() {
        awake.add_if(index, is_awake(index));
    }
    // A loop that does nothing else lets the reads of the map overlap.
    for index in awake.iter() {
        paces[index] = frame.pace(&run.row(index));
    }
    for index in awake.iter() {
        let mut unit = run.row(index);
        frame.pass_corners(&mut unit, paces[index]);
        if frame.walks_its_route(&unit) {
            bodies[index] = frame.body(&unit, &frame.walk_route(&unit, paces[index]), false);
        } else {
            frame.set_any_body(&run.row(index), &mut bodies[index]);
        }
    }
    if with_sleepers && awake.len() < run.len() {
        (0..run.len()).for_each(|index| asleep.add_if(index, !is_awake(index)));
        asleep.iter().for_each(|index| bodies[index] = frame.body(&run.row(index), &Wish::default(), true));
    }
}
