//! Tells a lane that is full up to a unit's goal from one that its friends have merely parked in.
//!
//! Those in a lane can make way only along it. Each newcomer would push the whole file on, and farther
//! from where its orders ended.

use std::collections::BTreeSet;

use crate::map::Spot;
use crate::nav::flag;
use crate::sim::tuning::{HOME_RADIUS, TOUCH};
use crate::sim::units::{Activity, Home, Task};
use crate::sim::world::World;

impl World {
    /// Whether a unit that has come up against standing friends in a lane ends its order there.
    pub(super) fn must_stop_in_lane(&self, row: usize, task: &Task) -> bool {
        let (units, view) = (&self.state.roster.columns, self.view_of(row));
        let stays_in_lane = || {
            let route = &units.routes[row];
            route.on_last_leg()
                && view.trace(units.spot(row), route.end.at, |node, _, _, _| !view.has(node, flag::ROOMY)).is_some()
        };
        match (task.reachable, task.ranged) {
            (true, true) => self.is_stranding_a_friend(row),
            (true, false) => self.is_lane_full(row),
            (false, _) => self.is_lane_full(row) || self.is_stranding_a_friend(row) && stays_in_lane(),
        }
    }

    /// Whether friends who have ended their orders stand rim to rim, between walls, from a unit to the end of its route.
    fn is_lane_full(&self, row: usize) -> bool {
        let (units, radius) = (&self.state.roster.columns, self.kind_of(row).radius);
        let is_at_hand = |friend: usize| {
            units.spot(friend).at.distance(units.spot(row).at) < self.kind_of(friend).radius + radius + TOUCH
        };
        self.any_in_file(row, units.routes[row].end, is_at_hand)
    }

    /// Whether a unit is pushing a friend out of its home.
    fn is_stranding_a_friend(&self, row: usize) -> bool {
        let units = &self.state.roster.columns;
        self.any_in_file(row, units.spot(row), |friend| {
            let is_far = |home: Home| home.widened().centre.distance(units.spot(friend).at) > HOME_RADIUS;
            units.precedences[friend].yielding.is_on() && units.duties[friend].home().is_some_and(is_far)
        })
    }

    /// Asks about a unit's settled friends who stand in one file with a spot. A gap that is too small for the unit is none.
    fn any_in_file(&self, row: usize, from: Spot, holds: impl Fn(usize) -> bool) -> bool {
        let (units, radius, mut file) = (&self.state.roster.columns, self.kind_of(row).radius, Vec::new());
        self.for_each_settled_friend(row, from, radius, |friend| file.push(friend));
        let mut seen = BTreeSet::from_iter(file.iter().copied());
        while let Some(friend) = file.pop() {
            if holds(friend) {
                return true;
            }
            let (spot, reach) = (units.spot(friend), self.kind_of(friend).radius + radius);
            self.for_each_settled_friend(row, spot, reach, |next| file.extend(seen.insert(next).then_some(next)));
        }
        false
    }

    /// Offers a unit's friends whose rims are within `reach` of a spot, and who rest near a wall where an order ended.
    fn for_each_settled_friend(&self, row: usize, spot: Spot, reach: f32, mut visit: impl FnMut(usize)) {
        let (units, view) = (&self.state.roster.columns, self.view_of(row));
        self.for_each_within(spot.at, reach, None, |other, _| {
            let is_settled = matches!(units.activities[other], Activity::Resting(_) | Activity::Travelling(_))
                && units.duties[other].home().is_some();
            if is_settled
                && units.teams[other] == units.teams[row]
                && !view.has(units.nodes[other], flag::OPEN)
                && self.disc_of(other, units.spot(other), None).shares_layer(
                    view,
                    spot.node,
                    self.kind_of(row).body_height,
                )
            {
                visit(other);
            }
        });
    }
}
