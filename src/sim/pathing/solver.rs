//! Finds the route of one unit.

use std::ops::Range;

use crate::map::Spot;
use crate::point::Point;
use crate::search::{
    Bystanders, Cap, Destination, Firmness, Hindrance, Mark, Network, Outcome, Request, SHORT_DETOUR, Searcher,
};
use crate::sim::orders::{Goal, Record};
use crate::sim::routes::Waypoint;
use crate::sim::tuning::{DEADLOCKED, DESPERATE, LARGE_ORDER, LEAST_SHARE, ON_POINT, QUERY_WORK, SQUAD};
use crate::sim::units::{Activity, Placing, need};
use crate::sim::world::World;

/// The most work for a way round standing units in a brawl. Few that need more are found, and those are soon shut.
const BRAWL_DETOUR: u32 = 80;

/// A unit's new route.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub row: u32,
    /// Its part of the tray's corners.
    pub corners: Range<u32>,
    pub end: Spot,
    pub outcome: Outcome,
    pub insists: bool,
    /// It is a neighbour's way, to be walked until the unit has had its own search.
    pub is_borrowed: bool,
}

/// What one job gives.
#[derive(Clone, Debug, Default)]
pub(super) struct Tray {
    pub corners: Vec<Waypoint>,
    pub plans: Vec<Plan>,
    pub work: u64,
    pub searches: usize,
    /// What is left of each batch whose search on the bare map has run out of work.
    pub cut_short: Vec<Vec<u32>>,
    pub has_run_out: bool,
    /// Scratch memory: the rows that have no route yet, and an order's targets with their places in its list.
    pub left: Vec<u32>,
    marks: Vec<Mark>,
    numbers: Vec<usize>,
}

impl Tray {
    pub fn shrink_to(&mut self, room: usize) {
        self.corners.shrink_to(room);
        self.plans.shrink_to(room);
    }
}

pub(super) struct Solver<'a> {
    pub world: &'a World,
    /// The most work of one batch.
    pub work_limit: u32,
    /// No later tick could give a search more work, so what it finds must do.
    pub is_last_try: bool,
    /// Whether searches on the bare map keep to the limit too.
    pub is_strict: bool,
}

impl Solver<'_> {
    /// Adds the whole path to the tray's corners. `None` if it needs more work than it may take now.
    pub(super) fn solve(
        &self,
        row: usize,
        work_limit: u32,
        must_do: bool,
        searcher: &mut Searcher,
        tray: &mut Tray,
    ) -> Option<Plan> {
        let (world, units, task) = (self.world, self.world.units(), self.world.units().task(row));
        let record = task.map(|task| &world.state.orders[task.record]);
        // In a brawl the way is seldom worth a long search, until the unit has tried the short one.
        let has_stalled = units.delays[row].lost > DEADLOCKED || units.activities[row] == Activity::Barred;
        let has_place = task.is_some_and(|task| task.placing == Placing::Place);
        let is_brawl = record.is_some_and(|record| record.is_a_brawl() || record.is_a_throng() && !has_place);
        let is_one_of_few = record.is_some_and(|record| record.members.len() < SQUAD);
        let picks_stand = task.is_some_and(|task| task.ranged && (!has_place || is_one_of_few))
            && !record.is_some_and(Record::follows);
        let is_hasty = is_brawl || picks_stand && !has_stalled;
        let cap = if self.is_strict { Cap { work: work_limit, must_find_a_way: must_do } } else { Cap::NONE };
        let short = if is_brawl { BRAWL_DETOUR } else { SHORT_DETOUR };
        let (work_limit, must_do) = if is_hasty && work_limit >= short { (short, true) } else { (work_limit, must_do) };
        let (mut marks, first) = (std::mem::take(&mut tray.marks), tray.corners.len());
        let to = self.destination(row, &mut marks, &mut tray.numbers);
        let mut trip = Trip {
            solver: self,
            row,
            network: world.network_of(row).rough(record.is_some_and(|record| record.members.len() >= LARGE_ORDER)),
            minds_others: !is_brawl || units.needs(row, need::HELP),
            first,
            work_before: tray.work,
            work_limit,
            cap,
            searcher,
            tray,
        };
        let (outcome, insists) = trip.find(to, must_do && !is_hasty);
        tray.marks = marks;
        if tray.has_run_out || outcome.hindrance == Hindrance::Unfinished && !must_do {
            return None;
        }

        let spot = units.spot(row);
        if tray.corners.len() == first {
            tray.corners.push(Waypoint::at(spot));
        }
        let (path, last) = (&mut tray.corners[first..], tray.numbers.get(outcome.mark).copied());
        Waypoint::measure(path);
        let end = path[path.len() - 1].spot;
        let begins_here = path[0].link.is_none() && path.len() > 1 && path[0].spot.at.distance(spot.at) < ON_POINT;
        let corners = (first + usize::from(begins_here)) as u32..(tray.corners.len() - 1) as u32;
        let outcome = Outcome { mark: last.unwrap_or(0), ..outcome };
        Some(Plan { row: row as u32, corners, end, outcome, insists, is_borrowed: false })
    }

    fn destination<'a>(&self, row: usize, marks: &'a mut Vec<Mark>, numbers: &mut Vec<usize>) -> Destination<'a> {
        let (units, map) = (self.world.units(), &self.world.planner.map);
        let exactly = |spot: Spot| Destination::Point(Point::of(map, spot), 0.0);
        marks.clear();
        numbers.clear();
        let Some(task) = units.task(row) else {
            return exactly(units.duties[row].home().map_or(units.spot(row), |home| home.spot));
        };
        let record = &self.world.state.orders[task.record];
        match record.order.goal {
            _ if task.placing == Placing::Station && units.routes[row].exists => return exactly(units.routes[row].end),
            _ if task.placing.has_goal() => return exactly(task.goal),
            Goal::Point(point) if !record.order.clear_shot => return Destination::Point(point, record.order.within),
            Goal::Away(from) => return Destination::Away(from, record.order.beyond),
            Goal::Nearest => {
                let has_room = record.open_targets(map).next().is_some();
                for (number, mark) in record.marks(map).filter(|&(number, _)| !has_room || !record.is_full(number)) {
                    marks.push(mark);
                    numbers.push(number);
                }
            }
            _ => marks.extend(record.mark(&task, map)),
        }
        let is_leaving =
            record.quarry.is_some_and(|quarry| quarry.velocity != glam::Vec2::ZERO) && record.order.beyond == 0.0;
        if let (Some(sight), Some(mark)) = (record.sight(self.world.kind_of(row)), marks.first()) {
            return Destination::InSight(marks, record.range(mark), sight);
        }
        match marks[..] {
            [] => exactly(units.spot(row)),
            [Mark::Point(point)] => Destination::Point(point, record.order.within),
            // The edge of the range will have moved on by the time that it gets there.
            [Mark::Unit(..)] if is_leaving => Destination::Quickest(marks, record.order.within.min(ON_POINT)),
            [mark] => Destination::Quickest(marks, record.range(&mark)),
            _ => Destination::Quickest(marks, record.order.within),
        }
    }

    /// Drops the corner in the middle of a passage, if the way is open without it.
    fn straighten(&self, row: usize, corners: &mut Vec<Waypoint>, first: usize, joint: usize) {
        if let [before, middle, after, ..] = corners[joint.saturating_sub(1).max(first)..]
            && joint > first
            && (before.link, middle.link) == (None, None)
            && self
                .world
                .bystanders_of(row)
                .passage(before.spot, after.spot.at)
                .is_some_and(|slide| slide.node == after.spot.node)
        {
            corners.remove(joint);
        }
    }
}

/// The searches for one unit's route.
struct Trip<'a> {
    solver: &'a Solver<'a>,
    row: usize,
    network: Network<'a>,
    minds_others: bool,
    /// Where its path begins among the tray's corners, and the tray's work before it.
    first: usize,
    work_before: u64,
    /// The most work for going round standing units, and in all.
    work_limit: u32,
    cap: Cap,
    searcher: &'a mut Searcher,
    tray: &'a mut Tray,
}

fn is_good(outcome: &Outcome) -> bool {
    outcome.reachable && outcome.hindrance <= Hindrance::Avoided
}

impl Trip<'_> {
    /// Also says whether friends that would not step aside have to.
    fn find(&mut self, to: Destination, is_thorough: bool) -> (Outcome, bool) {
        let (world, row) = (self.solver.world, self.row);
        let (spot, task) = (world.units().spot(row), world.units().task(row));
        let follows = task.is_some_and(|task| world.state.orders[task.record].follows());
        let lost = if follows { 0.0 } else { world.units().delays[row].lost };
        let outcome = self.by_passage(to).or_else(|| (lost > DEADLOCKED).then(|| self.round_friends(to))?);
        let outcome = outcome.unwrap_or_else(|| self.search_anew(to, Some(Firmness::Idle)));

        let is_stopped =
            outcome.hindrance == Hindrance::Blocked || outcome.hindrance == Hindrance::Unfinished && is_thorough;
        let has_followers = || !follows && world.state.orders.slots().any(|slot| world.state.orders[slot].follows());
        // A way round may exist on the grid, and still not for its disc.
        if is_stopped && has_followers() || (is_stopped || lost > DESPERATE) && world.has_a_class_that_outweighs(row) {
            self.tray.corners.truncate(self.first);
            return (self.search(spot, to, Some(if follows { Firmness::Waiting } else { Firmness::InRange })), true);
        }
        (outcome, false)
    }

    /// By the passage that the unit has been dealt to.
    fn by_passage(&mut self, to: Destination) -> Option<Outcome> {
        let (world, task) = (self.solver.world, self.solver.world.units().task(self.row)?);
        let via = *world.state.orders[task.record].ways.get(usize::from(task.way?))?;
        let there = Destination::Point(Point::of(&world.planner.map, via), 0.0);
        let approach = Some(self.search_anew(there, Some(Firmness::Idle))).filter(is_good)?;
        let (joint, from) = (self.tray.corners.len() - 1, self.tray.corners.pop()?.spot);
        let onward = Some(self.search(from, to, Some(Firmness::Idle))).filter(is_good)?;
        self.solver.straighten(self.row, &mut self.tray.corners, self.first, joint);
        Some(Outcome { hindrance: approach.hindrance.max(onward.hindrance), ..onward })
    }

    /// Idle friends that have not made way by now may have no room to. Those round its goal still do.
    fn round_friends(&mut self, to: Destination) -> Option<Outcome> {
        let (outcome, task) = (self.search_anew(to, None), self.solver.world.units().task(self.row));
        let goal = task
            .filter(|task| task.placing.has_goal() && outcome.hindrance == Hindrance::Occupied)
            .map(|task| task.goal);
        let goal = goal.filter(|&goal| {
            self.tray.corners.last().is_some_and(|end| self.network.view.sight(end.spot, goal).is_some())
        });
        self.tray.corners.extend(goal.map(Waypoint::at));
        Some(Outcome { hindrance: goal.map_or(outcome.hindrance, |_| Hindrance::Avoided), ..outcome }).filter(is_good)
    }

    fn search_anew(&mut self, to: Destination, passes: Option<Firmness>) -> Outcome {
        self.tray.corners.truncate(self.first);
        self.search(self.solver.world.units().spot(self.row), to, passes)
    }

    /// Adds a path to the tray's corners.
    fn search(&mut self, from: Spot, to: Destination, passes: Option<Firmness>) -> Outcome {
        let (world, tray, searcher) = (self.solver.world, &mut *self.tray, &mut *self.searcher);
        let least = (self.work_limit / 4).min(world.sixteenths(LEAST_SHARE) as u32 / 2);
        let left = |limit: u32| limit.saturating_sub((tray.work - self.work_before) as u32);
        let bystanders =
            Bystanders { work_limit: left(self.work_limit).max(least), passes, ..world.bystanders_of(self.row) };
        let cap = Cap { work: left(self.cap.work).max(if self.cap.must_find_a_way { least } else { 0 }), ..self.cap };
        let request = Request {
            from: Point::of(&world.planner.map, from),
            to,
            exact: false,
            bystanders: self.minds_others.then_some(bystanders),
        };
        let found = searcher.solve_within(self.network, request, cap);
        // One that is cut short has left out its smoothing.
        let work = if found.is_ok() { searcher.work() } else { searcher.work().min(cap.work) };
        (tray.work, tray.searches) = (tray.work + u64::from(work) + QUERY_WORK, tray.searches + 1);
        tray.has_run_out |= found.is_err();
        let outcome = found.ok().flatten();
        for (index, corner) in searcher.path.iter().enumerate().filter(|_| outcome.is_some()) {
            if let Some(last) = tray.corners.last_mut().filter(|_| index > 0) {
                last.link = corner.link().map(|slot| slot as u16);
            }
            tray.corners.push(Waypoint::at(corner.spot()));
        }
        outcome.unwrap_or_default()
    }
}
