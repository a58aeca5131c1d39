//! Units of one order trade places, so that nobody has to fight through those who stand.

use glam::Vec2;

use super::follow::{sets_off, sight};
use super::mind::{Goal, Mind, Task};
use super::route::Waypoint;
use super::{OrderId, Sim};
use crate::geometry::segment_gap_squared;
use crate::nav::flag;
use crate::search::Hindrance;

/// Only units with less than this many cells left are asked to trade with one that arrives.
const CATCHMENT: f32 = 80.0;
const MOST_ASKED: usize = 256;

impl Mind {
    /// Its order, if it is on a plain way to a place that it could trade.
    fn tradable(&self) -> Option<OrderId> {
        let task = self.task().filter(|task| matches!(task.goal, Goal::Place(_)))?;
        (self.route.hindrance <= Hindrance::Avoided && self.route.next > 0).then_some(task.order)
    }
}

impl Sim {
    /// Two neighbours trade routes if that evens out what they have left. The unit in front then
    /// takes the farther place.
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
        let may_trade = is_ready && is_better && first.tradable().is_some() && first.tradable() == second.tradable();
        let sees = |unit: usize, point: Waypoint| sets_off(view, spots[unit], point.spot, 0.7);
        if may_trade && sees(0, theirs) && sees(1, ours) {
            std::mem::swap(&mut first.mode, &mut second.mode);
            std::mem::swap(&mut first.route, &mut second.route);
            first.progress.shift(traded.y - now.x);
            second.progress.shift(traded.x - now.y);
        }
    }

    /// Whether a unit that has reached its place may plug the way for the rest of its order.
    pub(super) fn may_plug(&self, row: usize) -> Option<OrderId> {
        let units = &self.state.roster.columns;
        let is_narrow = !self.planner.view(units.classes[row].index()).has(units.nodes[row], flag::OPEN);
        units.minds[row].tradable().filter(|_| is_narrow && units.queues[row].is_empty())
    }

    /// Lists the units of some orders that are still on their way, by order.
    pub(super) fn list_followers(&self, orders: &[OrderId], followers: &mut Vec<(OrderId, usize)>) {
        let units = &self.state.roster.columns;
        followers.clear();
        for (row, mind) in units.minds.iter().enumerate().take_while(|_| !orders.is_empty()) {
            let order = mind.tradable().filter(|order| orders.binary_search(order).is_ok() && units.waits[row] == 0);
            followers.extend(
                order.filter(|_| mind.route.remaining(units.spot(row).at) < CATCHMENT).map(|order| (order, row)),
            );
        }
        followers.sort_unstable();
    }

    /// Sends a unit that has reached its place on to the farthest one beyond it, and gives its own
    /// to that place's owner. Says whether there was one.
    pub(super) fn move_on(&mut self, row: usize, order: OrderId, followers: &[(OrderId, usize)]) -> bool {
        let units = &mut self.state.roster.columns;
        let (view, here) = (self.planner.view(units.classes[row].index()), units.spot(row));
        let reach = view.grid.traits.radius * 1.1;
        let mut best: Option<(f32, usize, usize)> = None;
        let ours = followers[followers.partition_point(|follower| follower.0 < order)..].iter();
        for &(_, other) in ours.take_while(|follower| follower.0 == order).take(MOST_ASKED) {
            let route = &units.minds[other].route;
            if other == row
                || units.classes[other] != units.classes[row]
                || units.minds[other].tradable() != Some(order)
            {
                continue;
            }
            for leg in route.next..route.points.len() {
                let (from, to) =
                    (if leg == route.next { units.spot(other) } else { route.points[leg - 1].spot }, route.points[leg]);
                let beyond = here.at.distance(to.spot.at) + to.tail;
                let is_ahead = (here.at - from.at).dot(to.spot.at - from.at) > 0.0 || leg > route.next;
                let passes = is_ahead && segment_gap_squared(here.at, from.at, to.spot.at) < reach * reach;
                let is_farthest = beyond > best.map_or(reach * 1.5, |best| best.0);
                if passes && is_farthest && sight(view, here, to.spot, 0.7).and(sight(view, from, here, 0.7)).is_some()
                {
                    best = Some((beyond, other, leg));
                }
            }
        }
        let Some((beyond, other, leg)) = best else { return false };
        let there = units.spot(other).at;
        let Ok([first, second]) = units.minds.get_disjoint_mut([row, other]) else { return false };
        let had_left = second.route.remaining(there);
        let onward = second.route.points.drain(leg..).map(|point| point.spot);
        first.route.set(std::iter::once(here).chain(onward), second.route.hindrance);
        second.route.points.push(Waypoint { spot: here, tail: 0.0 });
        second.route.measure();
        std::mem::swap(&mut first.mode, &mut second.mode);
        second.task_mut().into_iter().for_each(|task: &mut Task| task.goal = Goal::Place(here));
        second.progress.shift(second.route.remaining(there) - had_left);
        first.progress.shift(beyond);
        true
    }
}
