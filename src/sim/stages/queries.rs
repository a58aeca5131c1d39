//! Solves one batch of waiting units. Neighbours on one order share the corners of a route.

use std::ops::Range;

use crate::map::Spot;
use crate::point::Point;
use crate::search::{Bystanders, Cap, Destination, Hindrance, Mark, Outcome, Request, SHORT_DETOUR, Searcher};
use crate::sim::orders::Goal;
use crate::sim::routes::Waypoint;
use crate::sim::standing::{INSISTING_MASS, Standing};
use crate::sim::tuning::*;
use crate::sim::units::{Activity, Placing};
use crate::sim::world::World;

/// The first corners of a shared route that a unit tries to join it at.
const JOINS: usize = 3;
/// Two units flee the same way if the cosine between their bearings from the threat is at least this.
const SAME_FLIGHT: f32 = 0.9;
/// The work of trying to join one.
pub(super) const SHARING_WORK: u64 = 2 * SIGHT_WORK;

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
    has_run_out: bool,
    /// Scratch memory: the rows that have no route yet, and an order's targets with their places in its list.
    left: Vec<u32>,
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
    pub standing: &'a Standing,
    /// The most work of one batch.
    pub work_limit: u32,
    /// No later tick could give a search more work, so what it finds must do.
    pub is_last_try: bool,
    /// Whether searches on the bare map keep to the limit too.
    pub is_strict: bool,
}

impl Solver<'_> {
    /// Units that get no plan go on waiting.
    pub fn solve_batch(&self, rows: &[u32], searcher: &mut Searcher, tray: &mut Tray) {
        let (units, mut left, before) = (&self.world.state.roster.columns, std::mem::take(&mut tray.left), tray.work);
        left.extend(rows);
        while !left.is_empty() && (tray.work == before || tray.work - before < self.work_limit.into()) {
            let place = |row: u32| units.spot(row as usize).at;
            let centre = left.iter().map(|&row| place(row)).sum::<glam::Vec2>() / left.len() as f32;
            let middle = (0..left.len()).min_by_key(|&index| place(left[index]).distance_squared(centre).to_bits());
            let (leader, first) = (left.swap_remove(middle.unwrap_or(0)), tray.corners.len());
            let limit = self.work_limit.saturating_sub((tray.work - before) as u32);
            let Some(plan) =
                self.solve(leader as usize, limit, self.is_last_try && tray.work == before, searcher, tray)
            else {
                tray.corners.truncate(first);
                if std::mem::take(&mut tray.has_run_out) {
                    tray.cut_short.push(left.iter().copied().chain([leader]).collect());
                }
                break;
            };
            // Which target is quickest, or which place is nearest to one out of reach, is each unit's own question.
            let is_borrowed = !plan.outcome.reachable || self.goal_of(leader as usize) == Some(Goal::Nearest);
            left.retain(|&row| {
                if is_borrowed && !self.world.may_borrow_route(row as usize) {
                    return true;
                }
                tray.work += SHARING_WORK;
                let shared = self.share(row as usize, &plan, first, &tray.corners[first..]);
                shared.map(|shared| tray.plans.push(Plan { is_borrowed, ..shared })).is_none()
            });
            tray.plans.push(plan);
        }
        left.clear();
        tray.left = left;
    }

    fn goal_of(&self, row: usize) -> Option<Goal> {
        self.world.state.roster.columns.task(row).map(|task| self.world.state.orders[task.order].order.goal)
    }

    fn bystanders(&self, row: usize) -> Bystanders<'_> {
        self.world.bystanders_of(row, self.standing.seen_by(self.world.state.roster.columns.teams[row]))
    }

    /// Adds the whole path to the tray's corners. `None` if it needs more work than it may take now.
    fn solve(
        &self,
        row: usize,
        work_limit: u32,
        must_do: bool,
        searcher: &mut Searcher,
        tray: &mut Tray,
    ) -> Option<Plan> {
        let (world, units, map) = (self.world, &self.world.state.roster.columns, &self.world.planner.map);
        let (spot, first, task) = (units.spot(row), tray.corners.len(), units.task(row));
        let record = task.map(|task| &world.state.orders[task.order]);
        let follows = record.is_some_and(|record| record.follows());
        // In a brawl the way is seldom worth a long search, until the unit has tried the short one.
        let has_stalled = matches!(units.activities[row], Activity::Travelling(travel) if travel.retries > 1)
            || matches!(units.activities[row], Activity::Barred(_));
        let is_brawl = record.is_some_and(|record| record.quarry.is_some_and(|quarry| !quarry.is_settled));
        let is_hasty = is_brawl || task.is_some_and(|task| task.seeks_stand()) && !follows && !has_stalled;
        let cap = if self.is_strict { Cap { work: work_limit, must_find_a_way: must_do } } else { Cap::NONE };
        let (work_limit, must_do) =
            if is_hasty && work_limit >= SHORT_DETOUR { (SHORT_DETOUR, true) } else { (work_limit, must_do) };
        let (mut marks, before) = (std::mem::take(&mut tray.marks), tray.work);
        let network = world.network_of(row).rough(record.is_some_and(|record| record.live as usize >= SURVEYED_ORDER));
        let to = self.destination(row, &mut marks, &mut tray.numbers);
        let least_limit = (work_limit / 4).min(world.sixteenths(1) as u32 / 2);
        let mut search = |from: Spot, to: Destination, mass: Option<f32>, tray: &mut Tray| {
            let left = |limit: u32| limit.saturating_sub((tray.work - before) as u32);
            let (own, work_limit) = (self.bystanders(row), left(work_limit).max(least_limit));
            let bystanders = Some(Bystanders { work_limit, mass: mass.unwrap_or(own.mass), ..own });
            let cap = Cap { work: left(cap.work).max(if cap.must_find_a_way { least_limit } else { 0 }), ..cap };
            let request = Request { from: Point::of(map, from), to, exact: false, bystanders };
            let found = searcher.solve_within(network, request, cap);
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
        };

        let is_good = |outcome: &Outcome| outcome.reachable && outcome.hindrance <= Hindrance::Avoided;
        let via = task.zip(record).and_then(|(task, record)| record.ways.get(usize::from(task.way?)).copied());
        let by_passage = via.and_then(|via| {
            let approach =
                Some(search(spot, Destination::Point(Point::of(map, via), 0.0), None, tray)).filter(is_good)?;
            let (joint, from) = (tray.corners.len() - 1, tray.corners.pop()?.spot);
            let onward = Some(search(from, to, None, tray)).filter(is_good)?;
            self.straighten(row, &mut tray.corners, first, joint);
            Some(Outcome { hindrance: approach.hindrance.max(onward.hindrance), ..onward })
        });
        // Idle friends that have not made way by now may have no room to.
        let is_deadlocked = !follows && units.duties[row].is_deadlocked(spot.at);
        let round_friends = || {
            tray.corners.truncate(first);
            let outcome = is_deadlocked.then(|| search(spot, to, Some(0.0), tray))?;
            // The friends round its goal do make way.
            let goal = task
                .filter(|task| task.placing.has_goal() && outcome.hindrance == Hindrance::Occupied)
                .map(|task| task.goal);
            let goal = goal
                .filter(|&goal| tray.corners.last().is_some_and(|end| network.view.sight(end.spot, goal).is_some()));
            tray.corners.extend(goal.map(Waypoint::at));
            Some(Outcome { hindrance: goal.map_or(outcome.hindrance, |_| Hindrance::Avoided), ..outcome })
                .filter(is_good)
        };
        let mut outcome = by_passage.or_else(round_friends).unwrap_or_else(|| {
            tray.corners.truncate(first);
            search(spot, to, None, tray)
        });
        let is_stopped = |outcome: &Outcome| {
            outcome.hindrance == Hindrance::Blocked
                || outcome.hindrance == Hindrance::Unfinished && must_do && !is_hasty
        };
        let has_heavy_friends = self.standing.heaviest >= world.kind_of(row).mass * (HEAVY - 1e-3);
        // A way round may exist on the grid, and still not for its disc.
        let has_tried_in_vain = is_deadlocked && task.is_some_and(|task| task.setbacks.count >= LETTING_OUT_SETBACKS);
        let insists = (is_stopped(&outcome) || has_tried_in_vain && has_heavy_friends)
            && (has_heavy_friends || self.standing.has_followers && !follows);
        if insists {
            tray.corners.truncate(first);
            outcome = search(spot, to, Some(if follows { INSISTING_MASS } else { f32::INFINITY }), tray);
        }
        tray.marks = marks;
        if tray.has_run_out || outcome.hindrance == Hindrance::Unfinished && !must_do {
            return None;
        }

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
        let (units, map) = (&self.world.state.roster.columns, &self.world.planner.map);
        let exactly = |spot: Spot| Destination::Point(Point::of(map, spot), 0.0);
        marks.clear();
        numbers.clear();
        let Some(task) = units.task(row) else {
            return exactly(units.duties[row].home().map_or(units.spot(row), |home| home.spot));
        };
        let record = &self.world.state.orders[task.order];
        match record.order.goal {
            _ if task.placing == Placing::Station && units.routes[row].exists => return exactly(units.routes[row].end),
            _ if task.placing.has_goal() => return exactly(task.goal),
            Goal::Point(point) => return Destination::Point(point, record.order.within),
            Goal::Away(from) => return Destination::Away(from, record.order.beyond),
            Goal::Nearest => {
                for (number, mark) in record
                    .targets
                    .iter()
                    .enumerate()
                    .filter_map(|(number, target)| Some((number, target.mark(map).ok()?)))
                {
                    marks.push(mark);
                    numbers.push(number);
                }
            }
            _ => marks.extend(record.mark(&task, map)),
        }
        match marks[..] {
            [] => exactly(units.spot(row)),
            [Mark::Point(point)] => Destination::Point(point, record.order.within),
            // The edge of the range will have moved on by the time that it gets there.
            [Mark::Unit(..)]
                if record.quarry.is_some_and(|quarry| quarry.velocity != glam::Vec2::ZERO)
                    && record.order.beyond == 0.0 =>
            {
                Destination::Quickest(marks, record.order.within.min(ON_POINT))
            }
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
                .bystanders(row)
                .passage(before.spot, after.spot.at)
                .is_some_and(|slide| slide.node == after.spot.node)
        {
            corners.remove(joint);
        }
    }

    /// A unit's way onto a neighbour's `path` and off it, if it sees both. The path begins at the tray's corner `first`.
    fn share(&self, row: usize, leader: &Plan, first: usize, path: &[Waypoint]) -> Option<Plan> {
        let (units, view) = (&self.world.state.roster.columns, self.world.view_of(row));
        let (spot, task, last) = (units.spot(row), units.task(row)?, path.len() - 1);
        let bystanders = self.bystanders(row);
        let bystanders =
            Bystanders { mass: if leader.insists { f32::INFINITY } else { bystanders.mass }, ..bystanders };
        // A leg must be about as quick as the part of the path that it stands for.
        let is_open = |from: Spot, to: Spot, along: &[Waypoint]| {
            let slowest =
                along.iter().map(|corner| view.weight(corner.spot.node)).fold(view.weight(from.node), f32::max);
            let is_quick = |cost: f32| cost <= from.at.distance(to.at) * slowest * LANE_SLOWDOWN + NEAR;
            view.sight(from, to).is_some_and(is_quick) && bystanders.brushed(from, to.at).is_some()
        };
        let plan = |corners: Range<usize>, end: Spot| {
            let corners = (first + corners.start) as u32..(first + corners.end) as u32;
            Some(Plan { row: row as u32, corners, end, ..leader.clone() })
        };

        if let Some(Goal::Away(threat)) = self.goal_of(row)
            && (spot.at - threat).normalize_or_zero().dot((path[0].spot.at - threat).normalize_or_zero()) < SAME_FLIGHT
        {
            return None;
        }
        let its_goal = units.task(leader.row as usize)?.goal;
        let goal = match leader.outcome.hindrance {
            _ if !task.placing.has_goal() => leader.end,
            Hindrance::None | Hindrance::Avoided | Hindrance::Unfinished => task.goal,
            Hindrance::Blocked if bystanders.passage(its_goal, task.goal.at).is_some() => leader.end,
            _ => return None,
        };
        if last <= 1 {
            return (path[0].link.is_none() && is_open(spot, goal, path)).then(|| plan(0..0, goal))?;
        }
        // What stood in the neighbour's way may not be in its own.
        if leader.outcome.hindrance == Hindrance::Avoided
            && path.iter().all(|corner| corner.link.is_none())
            && task.way.is_none()
            && is_open(spot, goal, path)
        {
            return plan(0..0, goal)
                .map(|plan| Plan { outcome: Outcome { hindrance: Hindrance::None, ..plan.outcome }, ..plan });
        }
        let no_link = |corners: &[Waypoint]| corners.iter().all(|corner| corner.link.is_none());
        let joins = (usize::from(path[0].link.is_none())..JOINS.min(last)).rev();
        let join =
            joins.into_iter().find(|&join| no_link(&path[..join]) && is_open(spot, path[join].spot, &path[..=join]))?;
        let is_beside = leader.end.at.distance(goal.at) < SHARING_DISTANCE;
        let mut leaves = (last.saturating_sub(2).max(join)..last).chain(is_beside.then_some(last));
        let leave = leaves.find(|&leave| no_link(&path[leave..]) && is_open(path[leave].spot, goal, &path[leave..]))?;
        plan(join..leave + 1, goal)
    }
}
