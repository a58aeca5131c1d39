//! Units of one order trade places, so that nobody has to fight through those who stand.

use glam::Vec2;

use crate::geometry::segment_gap_squared;
use crate::nav::flag;
use crate::search::Hindrance;
use crate::sim::routes::{Route, sees, sets_off};
use crate::sim::tuning::{MOST_ASKED, TRADING_SIGHT};
use crate::sim::units::{Activity, Duty, Placing, Task};
use crate::sim::world::World;

/// Only units with less than this many cells left are asked to trade with one that arrives.
const CATCHMENT: f32 = 80.0;
/// A trade must gain this many radii, and as many for each cell of the longer route, in squared length.
const TRADE_MARGIN: f32 = 0.1;

impl World {
    /// A unit's task, if it is on a plain way to a place that it could trade.
    fn tradable(&self, row: usize) -> Option<Task> {
        let (units, route) = (&self.state.roster.columns, &self.state.roster.columns.routes[row]);
        let is_plain = route.exists && route.hindrance <= Hindrance::Avoided && units.waits[row] == 0;
        let is_walking = matches!(units.activities[row], Activity::Travelling(_));
        let task = units
            .task(row)
            .filter(|task| is_plain && is_walking && task.placing.has_goal() && task.placing != Placing::Station)?;
        self.state.orders[task.order].formation.is_none().then_some(task)
    }

    fn may_trade(&self, a: usize, b: usize) -> bool {
        let units = &self.state.roster.columns;
        let is_alike = (units.classes[a], units.teams[a]) == (units.classes[b], units.teams[b]);
        is_alike && self.tradable(a).zip(self.tradable(b)).is_some_and(|(a, b)| a.order == b.order)
    }

    /// Swaps two units' goals, and gives each a route to its new one.
    fn swap_goals(&mut self, rows: [usize; 2], routes: [Route; 2]) {
        let units = &mut self.state.roster.columns;
        let [Some(first), Some(second)] = rows.map(|row| units.task(row)) else { return };
        for ((row, route), (own, other)) in rows.into_iter().zip(routes).zip([(first, second), (second, first)]) {
            units.duties[row] =
                Duty::Task(Task { number: own.number, has_next: own.has_next, setbacks: own.setbacks, ..other });
            units.row(row).set_route(route);
        }
    }

    /// Two neighbours trade routes if that evens out what they have left. The unit in front then
    /// takes the farther place.
    pub(super) fn trade_routes(&mut self, a: usize, b: usize) {
        let (units, view) = (&self.state.roster.columns, self.view_of(a));
        let (spots, routes) = ([units.spot(a), units.spot(b)], [&units.routes[a], &units.routes[b]]);
        let lengths = |a: usize| Vec2::new(routes[0].remaining(spots[a].at), routes[1].remaining(spots[1 - a].at));
        let (now, traded) = (lengths(0), lengths(1));
        let margin = self.kind_of(a).radius * TRADE_MARGIN * (1.0 + now.max_element());
        let sees_other = |unit: usize| sets_off(view, spots[unit], routes[1 - unit].aim, TRADING_SIGHT);
        if traded.length_squared() < now.length_squared() - margin
            && self.may_trade(a, b)
            && sees_other(0)
            && sees_other(1)
        {
            self.swap_goals([a, b], [*routes[1], *routes[0]]);
        }
    }

    /// Sends a unit that has reached its place, and would plug the way there, on to the farthest one
    /// beyond it. That place's owner gets its own. Says whether there was one.
    pub(super) fn move_on(&mut self, row: usize) -> bool {
        let (units, view, corners) = (&self.state.roster.columns, self.view_of(row), self.state.arena.corners());
        let may_plug = |task: &Task| !task.has_next && (task.ranged || !view.has(units.nodes[row], flag::OPEN));
        let Some(task) = self.tradable(row).filter(may_plug) else { return false };
        let (here, reach) = (units.spot(row), self.kind_of(row).radius * 1.1);
        let is_asked = |&other: &usize| other != row && units.remaining(other) < CATCHMENT;
        let mut best: Option<(f32, usize, u32, Route)> = None;
        for other in self.state.member_rows(task.order).filter(is_asked).take(MOST_ASKED) {
            let (mut onward, mut from) = (units.routes[other], units.spot(other));
            onward.aim = onward.target;
            for passed in 0.. {
                let to = onward.target;
                let is_ahead = passed > 0 || (here.at - from.at).dot(to.at - from.at) > 0.0;
                if is_ahead && segment_gap_squared(here.at, from.at, to.at) < reach * reach {
                    onward.measure(corners);
                    let beyond = onward.remaining(here.at);
                    let is_open =
                        || sees(view, here, to, TRADING_SIGHT).and(sees(view, from, here, TRADING_SIGHT)).is_some();
                    if beyond > best.map_or(reach * 1.5, |best| best.0) && self.may_trade(row, other) && is_open() {
                        best = Some((beyond, other, passed, Route { from: here, ..onward }));
                    }
                }
                if onward.left == 0 || onward.link.is_some() {
                    break;
                }
                onward.pass_target(corners);
                from = to;
            }
        }
        let Some((_, other, passed, onward)) = best else { return false };
        let mut shortened = Route { left: passed, link: None, ..units.routes[other] };
        shortened.move_end(corners, units.spot(other), here);
        self.state.roster.columns.duties[row] = Duty::Task(Task { goal: here, ..task });
        self.swap_goals([row, other], [onward, shortened]);
        true
    }
}
