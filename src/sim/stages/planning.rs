//! Plans the waiting units in parallel waves, until the tick's budget is spent.
//!
//! The budget is looked at between waves, and each query has a limit that is set before its wave,
//! so threads cannot change the result.

use std::cmp::Reverse;
use std::ops::Range;

use super::queries::{Plan, SHARING_WORK, Solver, Tray};
use crate::profile::zone;
use crate::search::Hindrance;
use crate::sim::lifecycle::is_ranged;
use crate::sim::orders::{Goal, Record, Wants};
use crate::sim::routes::{Lane, Route, enter_lane};
use crate::sim::standing::Standing;
use crate::sim::tuning::*;
use crate::sim::units::{Activity, Placing, Task, Travel};
use crate::sim::world::World;

/// A wave has at most this many times the batches of all before it.
const WAVE_GROWTH: usize = 4;
/// A batch may take this many times the work of the mean one so far, or of its last try.
const HEADROOM: u64 = 3;
/// The waiting units that are put in order, in sixteenths of the budget. That is twice as many as it can serve.
const MOST_LISTED: u64 = 2 * 16 / SHARING_WORK;
/// The batches that make one job, in a wave that has plenty.
const MOST_IN_A_JOB: usize = 8;
/// The first path of an order of up to this many units goes before those that have waited less than the next, in ticks.
const SMALL_ORDER: u32 = 48;
const HEAD_START: u32 = 8;
/// The room for waiting units, and for jobs, that is kept between ticks.
const KEPT_WAITING: usize = 256;
const KEPT_TRAYS: usize = 8;

/// Units that are equal in this may share a route: order, class, team, passage, target, and block of the map.
type Company = (u32, u8, u32, Option<u8>, Option<u16>, [u16; 2]);

/// The memory of the stage.
#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Planning {
    waiting: Vec<(Reverse<u32>, Option<Company>, u32)>,
    rows: Vec<u32>,
    batches: Vec<Range<usize>>,
    trays: Vec<Tray>,
}

impl Planning {
    pub fn run(&mut self, world: &mut World, standing: &mut Standing) {
        zone!("plan");
        self.list_waiting(world);
        self.plan_waves(world, standing);
        for wait in world.state.roster.columns.waits.iter_mut().filter(|wait| **wait > 0) {
            *wait = wait.saturating_add(1);
            world.stats.waiting += 1;
        }
        world.state.searches = world.state.searches.saturating_add(world.stats.searches as u64);
        world.collect_corners();
        // What a large order needed is not kept for ever.
        if world.stats.waiting == 0 {
            self.waiting.clear();
            self.rows.clear();
            self.batches.clear();
            self.waiting.shrink_to(KEPT_WAITING);
            self.rows.shrink_to(KEPT_WAITING);
            self.batches.shrink_to(KEPT_WAITING);
            self.trays.truncate(KEPT_TRAYS);
            self.trays.shrink_to(KEPT_TRAYS);
            self.trays.iter_mut().for_each(|tray| tray.shrink_to(KEPT_WAITING / 2));
        }
    }

    fn plan_waves(&mut self, world: &mut World, standing: &mut Standing) {
        let (budget, before, mut done) = (world.budget(), world.stats.work, 0);
        // A smaller budget is too little for some single searches, so it is only a guide.
        let is_strict = budget >= LEAST_DETOUR_WORK.into();
        // The batches before this one have been cut short, and get at least so much work.
        let (mut retries_end, mut retry_work) = (0, 1);
        while done < self.batches.len() && (done == 0 || world.stats.work < budget) {
            standing.list(world);
            let (left, spent) = (budget.saturating_sub(world.stats.work), (world.stats.work - before).max(1));
            let affordable = left * done as u64 / spent / if is_strict { HEADROOM } else { 2 };
            let affordable = affordable.min(if done < retries_end { left / retry_work } else { u64::MAX }) as usize;
            let wave = &self.batches[done..][..affordable.min(done * WAVE_GROWTH).clamp(1, self.batches.len() - done)];
            let (size, limit) = match (is_strict, done) {
                (true, 0) => share_out(wave, left.max(world.sixteenths(1))),
                (true, _) => share_out(wave, left),
                (false, 0) => (1, LEAST_DETOUR_WORK.into()),
                (false, _) => (wave.len(), left / wave.len() as u64),
            };
            let is_last_try = done == 0 && (!is_strict || left >= budget / 3);
            let solver =
                Solver { world, standing, work_limit: limit.min(u32::MAX.into()) as u32, is_last_try, is_strict };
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

    fn list_waiting(&mut self, world: &World) {
        let (units, orders) = (&world.state.roster.columns, &world.state.orders);
        self.waiting.clear();
        for (row, &wait) in units.waits.iter().enumerate().filter(|(_, wait)| **wait > 0) {
            let (task, record) = (units.task(row), units.task(row).map(|task| &orders[task.order]));
            if !units.activities[row].is_on_map() || task.is_some_and(|task| task.placing == Placing::Unplaced) {
                continue;
            }
            let is_urgent = !units.routes[row].exists && record.is_some_and(|record| record.live <= SMALL_ORDER);
            let may_borrow = world.may_borrow_route(row);
            let shares = task.zip(record).filter(|(task, record)| may_borrow || may_share_routes(task, record));
            let block = (units.spot(row).at / SHARING_DISTANCE).as_u16vec2().to_array();
            let company = shares.map(|(task, _)| {
                (task.order, world.class_of(row) as u8, units.teams[row], task.way, task.target, block)
            });
            // One that has yet to borrow a route goes before those that have.
            let head_start = if is_urgent { HEAD_START } else { may_borrow.into() };
            self.waiting.push((Reverse(wait.saturating_add(head_start)), company, row as u32));
        }
        let most = world.sixteenths(MOST_LISTED) as usize;
        if self.waiting.len() > most {
            self.waiting.select_nth_unstable(most);
            self.waiting.truncate(most);
        }
        self.waiting.sort_unstable();
        self.rows.clear();
        self.batches.clear();
        for company in self.waiting.chunk_by(|a, b| a.1.is_some() && a.1 == b.1) {
            for batch in company.chunks(MOST_SHARERS) {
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
            tray.plans.drain(..).for_each(|plan| world.take_plan(&plan, first));
            tray.corners.clear();
            world.stats.work += std::mem::take(&mut tray.work);
            world.stats.searches += std::mem::take(&mut tray.searches);
        }
        let cut_short = self.batches.len() - listed;
        self.batches[next..].rotate_right(cut_short);
        cut_short
    }
}

/// Whether a unit may go by the route of a neighbour on its order.
fn may_share_routes(task: &Task, record: &Record) -> bool {
    let fewest = match record.order.goal {
        _ if matches!(task.placing, Placing::Provisional | Placing::Place) => SHARING_ORDER,
        _ if task.placing.has_goal() => return false,
        Goal::Unit(_) => SHARING_ORDER,
        Goal::Obstacle(_) | Goal::Away(_) | Goal::Patrol => SHARING_ENDS_ORDER,
        Goal::Point(_) | Goal::Nearest => return false,
    };
    record.live as usize >= fewest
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

impl World {
    /// Whether a unit of a large order may set off along a neighbour's route that need not suit it to the end.
    pub(super) fn may_borrow_route(&self, row: usize) -> bool {
        let units = &self.state.roster.columns;
        let is_one_of_many =
            |task: Task| !task.placing.has_goal() && self.state.orders[task.order].live as usize >= SHARING_ENDS_ORDER;
        !units.routes[row].exists
            && matches!(units.activities[row], Activity::Travelling(_))
            && units.task(row).is_some_and(is_one_of_many)
    }

    /// `first` is where the corners of the plan's tray lie in the arena.
    fn take_plan(&mut self, plan: &Plan, first: u32) {
        let (row, corners) = (plan.row as usize, self.state.arena.corners());
        let (spot, outcome) = (self.state.roster.columns.spot(row), plan.outcome);
        let mut route = Route::along(corners, spot, first + plan.corners.start, plan.corners.len() as u32, plan.end);
        (route.hindrance, route.insists) = (outcome.hindrance, plan.insists);
        if route.hindrance == Hindrance::None {
            route.lane = self.lane_of(row, &route);
            // One that is held up at a corner would only go back out to its lane.
            if !self.state.roster.columns.routes[row].exists || spot.at.distance(route.target.at) > route.lane.width {
                enter_lane(self.view_of(row), corners, &mut route, spot);
            }
        }

        let mut unit = self.state.roster.columns.row(row);
        if plan.is_borrowed {
            return unit.set_route(route);
        }
        *unit.wait = 0;
        match *unit.activity {
            Activity::Travelling(_) => {}
            // It may get nearer by another way, and then waits anew.
            Activity::Barred(_)
                if outcome.hindrance == Hindrance::Blocked && route.remaining(spot.at) < ARRIVING * 0.5 => {}
            Activity::Barred(_)
                if outcome.hindrance == Hindrance::Blocked && unit.route.end.at.distance(plan.end.at) < NEAR => {}
            Activity::AwaitingRoom
                if outcome.hindrance >= Hindrance::Occupied
                    && (route.remaining(spot.at) < ARRIVING || outcome.hindrance == Hindrance::Unfinished) =>
            {
                return unit.duty.task_mut().into_iter().for_each(|task| task.placing = Placing::Target);
            }
            Activity::Barred(_) | Activity::AwaitingRoom => unit.begin(Activity::Travelling(Travel::FRESH)),
            _ => return,
        }
        let before = *unit.activity;
        unit.set_route(route);
        // For wheels, a path that is a little longer is the same way again after a wide swing.
        if let (Activity::Travelling(before), Activity::Travelling(now)) = (before, &mut *unit.activity)
            && self.kinds[unit.class.index()].has_turning_circle()
            && now.best < before.best + ARRIVING
        {
            now.best = now.best.min(before.best);
        }
        let Some(task) = unit.duty.task_mut() else { return };
        let record = &mut self.state.orders[task.order];
        task.way = None;
        match task.placing {
            Placing::Station => {}
            Placing::Stand if !outcome.reachable => task.placing = Placing::Target,
            Placing::Provisional | Placing::Place if !outcome.reachable => {
                // An edit has covered its place or cut it off.
                task.reachable = false;
                if record.formation.is_none() {
                    (record.wants, record.placed_at) = (record.wants.max(Wants::NewPlaces), 0);
                }
            }
            placing if placing.has_goal() => {}
            _ => {
                task.reachable = outcome.reachable;
                if let Some(target) = record.targets.get(outcome.mark).filter(|_| record.order.goal == Goal::Nearest) {
                    (task.target, task.ranged) = (Some(outcome.mark as u16), is_ranged(&record.order, target));
                }
            }
        }
    }

    /// A unit keeps the place across its group's front that it had when the group set off.
    fn lane_of(&self, row: usize, route: &Route) -> Lane {
        let units = &self.state.roster.columns;
        let Some(task) = units.task(row).filter(|task| task.placing != Placing::Station) else {
            return Lane::default();
        };
        let (front, at) = (self.state.orders[task.order].front, units.spot(row).at);
        if units.routes[row].lane.width > 0.0
            || front.width == 0.0
            || at.distance(front.centre) > 2.0 * front.spread + NEAR
        {
            return units.routes[row].lane;
        }
        let forward = (route.target.at - front.centre).normalize_or_zero();
        let aside = (forward.perp_dot(at - front.centre) / front.spread).clamp(-1.0, 1.0);
        // The last of a group have the way to themselves, and no time for a wide one.
        let ahead = (forward.dot(at - front.centre) / front.spread).clamp(-1.0, 0.0);
        Lane { share: 0.5 + 0.5 * aside, width: front.width * (1.0 + ahead * REAR_NARROWING) }
    }

    fn collect_corners(&mut self) {
        let (arena, routes) = (&mut self.state.arena, &mut self.state.roster.columns.routes);
        if arena.wants_collecting(routes.len()) {
            arena.collect(routes.iter().filter(|route| route.left > 1).map(|route| (route.next, route.left - 1)));
            routes.iter_mut().filter(|route| route.left > 1).for_each(|route| route.next = arena.new_place(route.next));
        }
    }
}
