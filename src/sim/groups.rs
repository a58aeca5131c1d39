//! Gives the units of an order their places, and lets neighbours trade them.

use glam::Vec2;

use super::follow::sight;
use super::mind::{Goal, Task};
use super::route::Waypoint;
use super::units::Columns;
use super::{OrderId, Sim};
use crate::plan::Member;
use crate::point::Point;
use crate::profile::zone;
use crate::search::Hindrance;

/// The widest that a group fans out round a corner, as a radius in cells.
const WIDEST: f32 = 5.0;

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
        for (row, (mind, queue)) in units.minds.iter().zip(&units.queues).enumerate() {
            let tasks = mind.task().into_iter().chain(queue).enumerate();
            let asked = tasks.filter(|(_, task)| orders.binary_search(&task.order).is_ok());
            shares.extend(asked.map(|(depth, task)| Share { order: task.order, row, depth }));
        }
        orders.clear();
        shares.sort_unstable();
        self.list_standing();
        shares.chunk_by(|a, b| a.order == b.order).for_each(|group| self.place_group(group));
        shares.clear();
        self.scratch.shares = shares;
    }

    fn place_group(&mut self, group: &[Share]) {
        let (units, planner, members) = (&mut self.state.roster.columns, &self.planner, &mut self.scratch.members);
        let Some(&mut Task { target, within, .. }) = units.task_of(group[0]) else { return };
        members.clear();
        for (number, share) in (0..).zip(group) {
            let class = units.classes[share.row].index();
            let start = planner.atlas(class).start_at(Point::of(&planner.map, units.spot(share.row)));
            members.extend(start.map(|start| Member::new(number, class, start)));
        }
        let count = members.len() as f32;
        let middle = members.iter().fold(Vec2::ZERO, |sum, member| sum + member.start.spot.at) / count;
        let square = members.iter().fold(0.0, |sum, member| sum + member.start.spot.at.distance_squared(middle));
        let spread = (2.0 * square / count).sqrt().max(1e-3);

        let team = Some(units.teams[group[0].row]);
        self.stats.work += u64::from(planner.assign_goals(members, target, within, team, &self.scratch.standing));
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
                let end = route.points.len() - 1;
                (route.points[end - 1].spot, route.points[end].spot) = (from, last);
                route.measure();
                mind.progress.record = route.remaining(spot.at);
            } else {
                unit.ask_for_path();
            }
        }
    }

    /// Two neighbours of one order trade routes if that evens out what they have left. The unit in
    /// front then takes the farther place, and nobody fights through those who stand.
    pub(super) fn trade_routes(&mut self, a: usize, b: usize) {
        let units = &mut self.state.roster.columns;
        let (view, spots) = (self.planner.view(units.classes[a].index()), [units.spot(a), units.spot(b)]);
        let is_ready = units.waits[a] == 0 && units.waits[b] == 0;
        let Ok([first, second]) = units.minds.get_disjoint_mut([a, b]) else { return };
        let (Some(ours), Some(theirs)) = (first.route.heading_for(), second.route.heading_for()) else { return };
        let lengths = |a: usize| [first.route.remaining(spots[a].at), second.route.remaining(spots[1 - a].at)];
        let (now, traded) = (Vec2::from(lengths(0)), Vec2::from(lengths(1)));
        let margin = view.grid.traits.radius * (0.1 + 0.1 * now.max_element());
        let is_better = traded.length_squared() < now.length_squared() - margin;
        let is_plain = |hindrance| !matches!(hindrance, Hindrance::Blocked | Hindrance::Occupied);
        let may_trade = is_ready && is_better && is_plain(first.route.hindrance) && is_plain(second.route.hindrance);
        let sees = |unit: usize, point: Waypoint| sight(view, spots[unit], point.spot, 0.7).is_some();
        if !(may_trade && sees(0, theirs) && sees(1, ours)) {
            return;
        }
        let (Some(one), Some(other)) = (first.task_mut(), second.task_mut()) else { return };
        if one.order == other.order {
            std::mem::swap(one, other);
            std::mem::swap(&mut first.route, &mut second.route);
            // A trade is no gain of ground.
            first.progress.record += traded.y - now.x;
            second.progress.record += traded.x - now.y;
        }
    }
}
