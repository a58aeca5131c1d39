//! The stages of a tick, in order.

use super::body::Body;
use super::neighbours::Size;
use super::progress::Verdict;
use super::stats::Stopwatch;
use super::steer::{Frame, HURRY, Notes, Workbench};
use super::{Event, EventKind, Sim, TickStats};
use crate::limits::MAX_CLASSES;
use crate::profile::{frame_mark, plot, zone};

/// The units that make one job.
const RUN: usize = 256;

impl Sim {
    /// Advances the simulation by one tick.
    ///
    /// Gives the events since the last tick, in the order of the units' indices and then of their
    /// happening. They include those that calls between the two ticks caused.
    pub fn tick(&mut self) -> &[Event] {
        let mut watch = Stopwatch::start(self.timings);
        (self.stats, self.scratch.standing_listed) = (TickStats::default(), false);
        let stages: [fn(&mut Self); 6] = [
            |sim| {
                zone!("orders and edits");
                sim.apply_inbox();
                sim.review_routes();
            },
            Self::place_groups,
            Self::plan_waiting,
            Self::list_bodies,
            Self::steer_all,
            Self::settle,
        ];
        for stage in stages {
            stage(self);
            watch.lap(&mut self.stats);
        }
        self.state.ticks = self.state.ticks.wrapping_add(1);

        plot!("queries", self.stats.searches);
        plot!("expansions", self.stats.work);
        plot!("re-plans", self.stats.replans);
        plot!("moving units", self.stats.moving);
        frame_mark();
        &self.scratch.events
    }

    fn list_bodies(&mut self) {
        zone!("neighbours");
        let (units, planner, scratch) = (&self.state.roster.columns, &self.planner, &mut self.scratch);
        scratch.all_asleep = units.minds.iter().all(|mind| mind.restless.is_none());
        if scratch.all_asleep {
            return;
        }
        scratch.bodies.resize(units.len(), Body::default());
        let (clock, neighbours) = (self.state.clock, &mut scratch.neighbours);
        // The sort is one job, and the other threads list bodies meanwhile.
        let runs = scratch.bodies.chunks_mut(4 * RUN).zip((0..).step_by(4 * RUN)).map(Ok);
        let alone = units.len() <= 4 * RUN;
        planner.workers.unless(alone).run(std::iter::once(Err(neighbours)).chain(runs), |job| match job {
            Ok((bodies, first)) => {
                zone!("list bodies");
                (first..).zip(bodies).for_each(|(row, body)| *body = Body::of(units, row, &planner.map, clock.moment));
            }
            Err(neighbours) => {
                zone!("sort by place");
                let mut sizes = [Size::default(); MAX_CLASSES];
                for (size, ((_, class), mover)) in sizes.iter_mut().zip(planner.map.classes.iter().zip(&planner.movers))
                {
                    (size.radius, size.extent) = (class.radius, class.radius + mover.speed * clock.dt * HURRY);
                }
                units.classes.iter().for_each(|class| sizes[class.index() % MAX_CLASSES].count += 1);
                neighbours.rebuild(units, &sizes);
            }
        });
    }

    fn steer_all(&mut self) {
        zone!("steer");
        let (units, scratch) = (&mut self.state.roster.columns, &mut self.scratch);
        if scratch.all_asleep {
            return;
        }
        let (bodies, neighbours) = (&scratch.bodies[..], &scratch.neighbours);
        let movers = &self.planner.movers;
        let views = std::array::from_fn(|class| class.min(movers.len() - 1))
            .map(|class| (self.planner.view(class), movers[class].speed));
        let frame = Frame { views, bodies, neighbours, clock: self.state.clock, tick: self.state.ticks };
        scratch.notes.resize_with(units.len().div_ceil(RUN), Notes::default);
        let jobs = (0..).step_by(RUN).zip(units.runs(RUN)).zip(&mut scratch.notes);
        self.planner.workers.run_with(jobs, Workbench::default, |bench, ((first, run), notes)| {
            zone!("steer run");
            frame.steer_run(first, run, bench, notes);
        });
    }

    /// Does what steering could not do in parallel, and hands out the events.
    fn settle(&mut self) {
        zone!("events");
        let mut all_notes = std::mem::take(&mut self.scratch.notes);
        let (mut arriving, mut followers) =
            (std::mem::take(&mut self.scratch.arriving), std::mem::take(&mut self.scratch.followers));
        let verdicts = all_notes.iter().flat_map(|notes| &notes.verdicts);
        arriving.clear();
        arriving.extend(
            verdicts
                .filter(|(_, verdict)| *verdict == Verdict::AtGoal)
                .filter_map(|&(row, _)| self.may_plug(row as usize)),
        );
        arriving.sort_unstable();
        self.list_followers(&arriving, &mut followers);
        for (row, verdict) in all_notes.iter_mut().flat_map(|notes| notes.verdicts.drain(..)) {
            let Some(&task) = self.state.roster.columns.minds[row as usize].task() else { continue };
            match verdict {
                Verdict::AtGoal
                    if self
                        .may_plug(row as usize)
                        .is_some_and(|order| self.move_on(row as usize, order, &followers)) => {}
                Verdict::AtGoal | Verdict::Done if task.reachable => {
                    self.finish_order(row as usize, &task, EventKind::Arrived)
                }
                Verdict::AtGoal | Verdict::Done | Verdict::GaveUp => {
                    self.finish_order(row as usize, &task, EventKind::Nearest)
                }
                Verdict::Regroup => self.state.regroup.push(task.order),
                Verdict::Replan => self.stats.replans += 1,
            }
        }
        for notes in &mut all_notes {
            notes.swaps.drain(..).for_each(|(a, b)| self.trade_routes(a as usize, b as usize));
            notes.wake.drain(..).for_each(|row| self.state.roster.columns.minds[row as usize].wake());
            self.stats.moving += std::mem::take(&mut notes.moving) as usize;
        }
        (self.scratch.notes, self.scratch.arriving, self.scratch.followers) = (all_notes, arriving, followers);

        let (events, order) = (&mut self.state.events, &mut self.scratch.rows);
        order.clear();
        order.extend(0..events.len());
        order.sort_unstable_by_key(|&event| (events[event].unit.index, event));
        self.scratch.events.clear();
        self.scratch.events.extend(order.iter().map(|&event| events[event]));
        events.clear();
    }
}
