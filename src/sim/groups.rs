//! Gives the units of an order their places.

use glam::Vec2;

use super::mind::{Goal, Task};
use super::units::Columns;
use super::{OrderId, Sim};
use crate::plan::Member;
use crate::point::Point;
use crate::profile::zone;
use crate::search::{Disc, Hindrance};

/// The widest that a group fans out round a corner, as a radius in cells.
const WIDEST: f32 = 5.0;
/// A unit this near to its place has it reserved.
const RESERVING: f32 = 12.0;

/// A unit's task: its current one at depth 0, and its queued ones from 1 on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Share {
    order: OrderId,
    row: usize,
    depth: usize,
}

impl Columns {
    fn task_of(&mut self, share: Share) -> Option<&mut Task> {
        match share.depth.checked_sub(1) {
            None => self.minds[share.row].task_mut(),
            Some(place) => self.queues[share.row].get_mut(place),
        }
    }
}

impl Sim {
    /// Gives places to every order that has asked for them.
    pub(super) fn place_groups(&mut self) {
        let (orders, units) = (&mut self.state.regroup, &self.state.roster.columns);
        if orders.is_empty() {
            return;
        }
        zone!("place groups");
        orders.sort_unstable();
        orders.dedup();
        let mut shares = std::mem::take(&mut self.scratch.shares);
        let mut arriving = std::mem::take(&mut self.scratch.rows);
        arriving.clear();
        for (row, (mind, queue)) in units.minds.iter().zip(&units.queues).enumerate() {
            let before = shares.len();
            let tasks = mind.task().into_iter().chain(queue).enumerate();
            let asked = tasks.filter(|(_, task)| orders.binary_search(&task.order).is_ok());
            shares.extend(asked.map(|(depth, task)| Share { order: task.order, row, depth }));
            let is_arriving = || mind.route.on_last_leg() && mind.route.remaining(units.spot(row).at) < RESERVING;
            if shares.len() == before && queue.is_empty() && mind.task().is_some() && is_arriving() {
                arriving.push(row);
            }
        }
        orders.clear();
        shares.sort_unstable();
        self.list_standing();
        let standing = self.scratch.standing.len();
        arriving.iter().for_each(|&row| self.reserve_goal(row));
        for group in shares.chunk_by(|a, b| a.order == b.order) {
            self.place_group(group);
            group.iter().filter(|share| share.depth == 0).for_each(|share| self.reserve_goal(share.row));
        }
        self.scratch.standing.truncate(standing);
        self.scratch.rows = arriving;
        shares.clear();
        self.scratch.shares = shares;
    }

    /// Keeps later groups off a unit's place, as if it stood there already.
    fn reserve_goal(&mut self, row: usize) {
        let units = &self.state.roster.columns;
        if let Some(&Task { goal: Goal::Place(place), .. }) =
            units.minds[row].task().filter(|_| units.queues[row].is_empty())
        {
            let (class, team) = (units.classes[row].index(), Some(units.teams[row]));
            self.scratch.standing.add(Disc::new(
                self.planner.view(class),
                place,
                self.map().classes[class].1.height,
                team,
            ));
        }
    }

    fn place_group(&mut self, group: &[Share]) {
        let (units, planner, members) = (&mut self.state.roster.columns, &self.planner, &mut self.scratch.members);
        let Some(&mut Task { target, within, .. }) = units.task_of(group[0]) else { return };
        members.clear();
        for (number, share) in (0..).zip(group) {
            let class = units.classes[share.row].index();
            let start = planner.hierarchy(class).start_at(Point::of(&planner.map, units.spot(share.row)));
            members.extend(start.map(|start| Member::new(number, class, start)));
        }
        let count = members.len() as f32;
        let middle = members.iter().fold(Vec2::ZERO, |sum, member| sum + member.start.spot.at) / count;
        let square = members.iter().fold(0.0, |sum, member| sum + member.start.spot.at.distance_squared(middle));
        let spread = (2.0 * square / count).sqrt().max(1e-3);

        let team = Some(units.teams[group[0].row]);
        let mut taken = crate::search::Discs::default();
        taken.reset(&planner.map);
        self.stats.work +=
            u64::from(planner.assign_goals(members, target, within, team, &self.scratch.standing, &mut taken));
        for member in members {
            let (share, view) = (group[member.number as usize], planner.view(member.class));
            let Some(task) = units.task_of(share) else { continue };
            let is_first = std::mem::replace(&mut task.goal, Goal::Place(member.goal)) == Goal::Unplaced;
            task.reachable = member.reachable;
            if share.depth > 0 {
                continue;
            }
            let mut unit = units.row(share.row);
            let (spot, mind) = (unit.spot(), &mut *unit.mind);
            if is_first {
                let radius = spread.min(count.sqrt() * view.grid.traits.radius * 1.4).min(WIDEST);
                mind.lane = (((spot.at - middle) / spread).clamp_length_max(1.0) * radius, radius);
            }
            // A place that has moved a little needs only a new last leg.
            let (route, last) = (&mut mind.route, member.goal);
            let from = if route.on_last_leg() { spot } else { route.points[route.points.len() - 2].spot };
            let is_near = route.end().is_some_and(|end| end.at.distance(last.at) < 4.0 + spread);
            if *unit.wait == 0 && route.hindrance == Hindrance::None && is_near && view.sight(from, last).is_some() {
                let (end, had_left) = (route.points.len() - 1, route.remaining(spot.at));
                (route.points[end - 1].spot, route.points[end].spot) = (from, last);
                route.measure();
                mind.progress.shift(route.remaining(spot.at) - had_left);
            } else {
                unit.ask_for_path();
            }
        }
    }
}
