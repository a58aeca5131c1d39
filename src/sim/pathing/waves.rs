//! Plans the waiting units in parallel waves, until the tick's budget is spent.
//!
//! The budget is looked at between waves, and each query has a limit that is set before its wave,
//! so threads cannot change the result.

use std::cmp::Reverse;
use std::ops::Range;

use super::sharing::{SHARING_WORK, may_borrow_route, may_share_routes};
use super::solver::{Solver, Tray};
use super::taking::take_plan;
use crate::profile::zone;
use crate::sim::tuning::{ARMY, ARRIVING, CANDIDATES, JOB, LEAST_SHARE, LONG_SEARCH};
use crate::sim::units::{Activity, Placing, need};
use crate::sim::world::World;

/// A batch may take this many times the work of the mean one so far, or of its last try. A wave has at most as many
/// times the batches of all before it.
const HEADROOM: u64 = 3;
/// The batches that make one job, in a wave that has plenty.
const MOST_IN_A_JOB: usize = 8;
/// The first path of an order that is no army goes before those that have waited fewer ticks than this.
const HEAD_START: u16 = 8;

/// Units that are equal in this may share a route: record, class, team, passage, target, and block of the map.
type Company = (u32, u8, u32, Option<u8>, Option<u16>, [u16; 2]);

#[derive(Debug, Default)]
pub(in crate::sim) struct Scratch {
    asking: Vec<u32>,
    waiting: Vec<(Reverse<u16>, Option<Company>, u32)>,
    rows: Vec<u32>,
    batches: Vec<Range<usize>>,
    trays: Vec<Tray>,
}

pub(in crate::sim) fn plan(world: &mut World, scratch: &mut Scratch) {
    zone!("plan");
    scratch.list_waiting(world);
    scratch.plan_waves(world);
    let units = &mut world.state.roster.columns;
    for row in scratch.asking.iter().map(|&row| row as usize) {
        if units.needs(row, need::PATH) {
            units.waits[row] = units.waits[row].saturating_add(1);
            world.stats.waiting += 1;
        }
    }
    world.state.searches = world.state.searches.saturating_add(world.stats.searches as u64);
    collect_corners(world);
    if world.stats.waiting == 0 {
        scratch.shrink();
    }
}

impl Scratch {
    /// What a large order needed is not kept for ever.
    fn shrink(&mut self) {
        fn shrink<T>(list: &mut Vec<T>) {
            list.clear();
            list.shrink_to(JOB);
        }
        shrink(&mut self.asking);
        shrink(&mut self.waiting);
        shrink(&mut self.rows);
        shrink(&mut self.batches);
        self.trays.truncate(CANDIDATES);
        self.trays.shrink_to(CANDIDATES);
        self.trays.iter_mut().for_each(|tray| tray.shrink_to(JOB / 2));
    }

    fn plan_waves(&mut self, world: &mut World) {
        let (budget, before, mut done) = (world.budget(), world.stats.work, 0);
        // A smaller budget is too little for some single searches, so it is only a guide.
        let is_strict = budget >= LONG_SEARCH.into();
        // The batches before this one have been cut short, and get at least so much work.
        let (mut retries_end, mut retry_work) = (0, 1);
        while done < self.batches.len() && (done == 0 || world.stats.work < budget) {
            world.list_standing();
            let (left, spent) = (budget.saturating_sub(world.stats.work), (world.stats.work - before).max(1));
            let affordable = left * done as u64 / spent / if is_strict { HEADROOM } else { 2 };
            let affordable = affordable.min(if done < retries_end { left / retry_work } else { u64::MAX }) as usize;
            let wave =
                &self.batches[done..][..affordable.min(done * HEADROOM as usize).clamp(1, self.batches.len() - done)];
            let (size, limit) = match (is_strict, done) {
                (true, 0) => share_out(wave, left.max(world.sixteenths(LEAST_SHARE))),
                (true, _) => share_out(wave, left),
                (false, 0) => (1, LONG_SEARCH.into()),
                (false, _) => (wave.len(), left / wave.len() as u64),
            };
            let is_last_try = done == 0 && (!is_strict || left >= budget / 3);
            let solver = Solver { world, work_limit: limit.min(u32::MAX.into()) as u32, is_last_try, is_strict };
            let trays = self.solve_wave(&solver, done..done + size);
            done += size;
            let cut_short = self.take_plans(world, trays, done);
            if cut_short > 0 {
                if size == 1 {
                    break;
                }
                (retries_end, retry_work) = (retries_end.max(done) + cut_short, HEADROOM * limit.max(1));
            }
        }
    }

    fn list_waiting(&mut self, world: &mut World) {
        world.state.roster.list_in_need(need::PATH, &mut self.asking);
        self.waiting.clear();
        for row in self.asking.iter().map(|&row| row as usize) {
            let (units, task) = (world.units(), world.units().task(row));
            match units.activities[row] {
                _ if task.is_some_and(|task| task.placing == Placing::Wanted) => continue,
                Activity::Crossing | Activity::Stowed(_) => continue,
                Activity::Travelling | Activity::AwaitingTurn | Activity::Barred | Activity::Waiting => {}
                _ => {
                    world.unit(row).stop_asking();
                    continue;
                }
            }
            let record = task.map(|task| &world.state.orders[task.record]);
            let is_urgent = !units.routes[row].exists && record.is_some_and(|record| record.members.len() < ARMY);
            let may_borrow = may_borrow_route(world, row);
            let shares = task.zip(record).filter(|(task, record)| may_borrow || may_share_routes(task, record));
            let block = (units.at(row) / ARRIVING).as_u16vec2().to_array();
            let company = shares.map(|(task, _)| {
                (task.record, world.class_of(row) as u8, units.teams[row], task.way, task.target, block)
            });
            // One that has yet to borrow a route goes before those that have.
            let head_start = if is_urgent { HEAD_START } else { may_borrow.into() };
            self.waiting.push((Reverse(units.waits[row].saturating_add(head_start)), company, row as u32));
        }
        // That is about twice as many as the budget can serve.
        let most = (2 * world.sixteenths(16) / SHARING_WORK) as usize;
        if self.waiting.len() > most {
            self.waiting.select_nth_unstable(most);
            self.waiting.truncate(most);
        }
        self.waiting.sort_unstable();
        self.rows.clear();
        self.batches.clear();
        for company in self.waiting.chunk_by(|a, b| a.1.is_some() && a.1 == b.1) {
            for batch in company.chunks(ARMY) {
                self.batches.push(self.rows.len()..self.rows.len() + batch.len());
                self.rows.extend(batch.iter().map(|unit| unit.2));
            }
        }
    }

    /// Gives the number of trays that it has filled.
    fn solve_wave(&mut self, solver: &Solver, wave: Range<usize>) -> usize {
        let world = solver.world;
        let jobs = self.batches[wave.clone()].chunks((wave.len() / MOST_IN_A_JOB).clamp(1, MOST_IN_A_JOB));
        let (count, rows) = (jobs.len(), &self.rows);
        if self.trays.len() < count {
            self.trays.resize_with(count, Tray::default);
        }
        let searchers = &world.planner.searchers;
        world.planner.workers.unless(count == 1).run_with(
            jobs.zip(&mut self.trays),
            || searchers.borrow(),
            |searcher, (batches, tray)| {
                zone!("plan job");
                batches.iter().for_each(|batch| solver.solve_batch(&rows[batch.clone()], searcher, tray));
            },
        );
        count
    }

    /// Empties the first trays. The batches that were cut short come again from place `next` on, and are counted.
    fn take_plans(&mut self, world: &mut World, trays: usize, next: usize) -> usize {
        let listed = self.batches.len();
        for tray in &mut self.trays[..trays] {
            for rows in tray.cut_short.drain(..) {
                self.batches.push(self.rows.len()..self.rows.len() + rows.len());
                self.rows.extend(rows);
            }
            let first = world.state.arena.add(&tray.corners);
            tray.plans.drain(..).for_each(|plan| take_plan(world, &plan, first));
            tray.corners.clear();
            world.stats.work += std::mem::take(&mut tray.work);
            world.stats.searches += std::mem::take(&mut tray.searches);
        }
        let cut_short = self.batches.len() - listed;
        self.batches[next..].rotate_right(cut_short);
        cut_short
    }
}

/// How many of some batches make a wave with so much work, and the limit of each. Sharing a route comes on top of that.
fn share_out(batches: &[Range<usize>], work: u64) -> (usize, u64) {
    let (mut size, mut sharing) = (0, 0);
    for batch in batches {
        let more = SHARING_WORK * batch.len() as u64;
        if size > 0 && sharing + more > work / 4 {
            break;
        }
        (size, sharing) = (size + 1, sharing + more);
    }
    (size, work.saturating_sub(sharing) / size.max(1) as u64)
}

fn collect_corners(world: &mut World) {
    let (arena, routes) = (&mut world.state.arena, &mut world.state.roster.columns.routes);
    if arena.wants_collecting(routes.len()) {
        arena.collect(routes.iter().filter(|route| route.left > 1).map(|route| (route.next, route.left - 1)));
        routes.iter_mut().filter(|route| route.left > 1).for_each(|route| route.next = arena.new_place(route.next));
    }
}
