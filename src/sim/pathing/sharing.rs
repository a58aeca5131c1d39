//! Solves one batch of waiting units. Neighbours with one destination share the corners of a route.

use std::ops::Range;

use super::solver::{Plan, Solver, Tray};
use crate::map::Spot;
use crate::search::{Bystanders, Firmness, Hindrance, Outcome, Searcher};
use crate::sim::orders::{Goal, Record};
use crate::sim::routes::Waypoint;
use crate::sim::tuning::{ALIGNED, ARMY, ARRIVING, CANDIDATES, MARKEDLY, NEAR, SIGHT_WORK, SQUAD};
use crate::sim::units::{Activity, Placing, Task};
use crate::sim::world::World;

/// The work of trying to join one, and of finding a lane on it.
pub(super) const SHARING_WORK: u64 = 3 * SIGHT_WORK;

/// Whether a unit may go by the route of a neighbour in its record. On the way to a range each finds its own nearest
/// end, unless they are an army.
pub(super) fn may_share_routes(task: &Task, record: &Record) -> bool {
    let fewest = match record.order.goal {
        Goal::Point(_) | Goal::Nearest if task.placing == Placing::Place => SQUAD,
        _ if task.placing.has_goal() => return false,
        Goal::Unit(_) => SQUAD,
        Goal::Nearest => return false,
        _ => ARMY,
    };
    record.members.len() >= fewest
}

/// Whether a unit of a large order may set off along a neighbour's route that need not suit it to the end.
pub(super) fn may_borrow_route(world: &World, row: usize) -> bool {
    let is_one_of_many = |task: Task| !task.placing.has_goal() && world.state.orders[task.record].members.len() >= ARMY;
    let units = world.units();
    !units.routes[row].exists
        && units.activities[row] == Activity::Travelling
        && units.task(row).is_some_and(is_one_of_many)
}

impl Solver<'_> {
    /// Units that get no plan go on waiting.
    pub fn solve_batch(&self, rows: &[u32], searcher: &mut Searcher, tray: &mut Tray) {
        let (units, mut left, before) = (self.world.units(), std::mem::take(&mut tray.left), tray.work);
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
                if is_borrowed && !may_borrow_route(self.world, row as usize) {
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
        self.world.units().task(row).map(|task| self.world.state.orders[task.record].order.goal)
    }

    /// A unit's way onto a neighbour's `path` and off it, if it sees both. The path begins at the tray's corner `first`.
    fn share(&self, row: usize, leader: &Plan, first: usize, path: &[Waypoint]) -> Option<Plan> {
        let (units, view) = (self.world.units(), self.world.view_of(row));
        let (spot, task, last) = (units.spot(row), units.task(row)?, path.len() - 1);
        let bystanders = self.world.bystanders_of(row);
        let bystanders = Bystanders {
            passes: if leader.insists { Some(Firmness::InRange) } else { bystanders.passes },
            ..bystanders
        };
        // A leg must be about as quick as the part of the path that it stands for.
        let is_open = |from: Spot, to: Spot, along: &[Waypoint]| {
            let slowest =
                along.iter().map(|corner| view.weight(corner.spot.node)).fold(view.weight(from.node), f32::max);
            let is_quick = |cost: f32| cost <= from.at.distance(to.at) * slowest * MARKEDLY + NEAR;
            view.sight(from, to).is_some_and(is_quick) && bystanders.brushed(from, to.at).is_some()
        };
        let plan = |corners: Range<usize>, end: Spot| {
            let corners = (first + corners.start) as u32..(first + corners.end) as u32;
            Some(Plan { row: row as u32, corners, end, ..leader.clone() })
        };

        if let Some(Goal::Away(threat)) = self.goal_of(row)
            && (spot.at - threat).normalize_or_zero().dot((path[0].spot.at - threat).normalize_or_zero()) < ALIGNED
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
        let joins = (usize::from(path[0].link.is_none())..CANDIDATES.min(last)).rev();
        let join =
            joins.into_iter().find(|&join| no_link(&path[..join]) && is_open(spot, path[join].spot, &path[..=join]))?;
        let is_beside = leader.end.at.distance(goal.at) < ARRIVING;
        let mut leaves = (last.saturating_sub(2).max(join)..last).chain(is_beside.then_some(last));
        let leave = leaves.find(|&leave| no_link(&path[leave..]) && is_open(path[leave].spot, goal, &path[leave..]))?;
        plan(join..leave + 1, goal)
    }
}
