//! Runs the passes of one step over all awake units, in parallel.

use super::batch::{Pass, Scratch, Workbench};
use super::body::{Body, Stance};
use super::frame::{Frame, Notes, Wish};
use crate::growth::resize_closely;
use crate::plan::Pool;
use crate::profile::zone;
use crate::sim::state::State;
use crate::sim::stats::{Stage, Stopwatch};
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
        planner.workers.unless(count <= 4 * RUN).run(jobs, |((first, mut run), bodies)| {
            zone!("desire");
            let mut run = run.levelled();
            // A loop that does nothing else lets the reads of the map overlap.
            let mut paces = [0.0; RUN];
            for (index, pace) in paces.iter_mut().enumerate().take(run.len()) {
                *pace = frame.pace(&run.row(index));
            }
            for (index, (body, pace)) in bodies.iter_mut().zip(paces).enumerate().take(run.len()) {
                if awake[first + index] {
                    let mut unit = run.row(index);
                    frame.pass_corners(&mut unit, pace);
                    if frame.walks_its_route(&unit) {
                        *body = frame.body(&unit, &frame.walk_route(&unit, pace), false);
                    } else {
                        frame.set_any_body(&run.row(index), body);
                    }
                } else if sleepers_changed {
                    *body = frame.body(&run.row(index), &Wish::default(), true);
                }
            }
        });
        let bodies = &self.bodies[..];
        {
            zone!("sort by place");
            let entry = |row: usize| {
                let body = bodies.get(row).filter(|body| body.stance != Stance::Absent)?;
                Some(body.entry(row))
            };
            index.sort_awake(|| awake.ones().filter_map(entry));
            if sleepers_changed {
                index.sort_sleepers(|| awake.zeroes().filter_map(entry));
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
