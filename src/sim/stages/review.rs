//! Asks for new paths where the map has broken them, or a better way may have opened.

use crate::geometry::{Area, capsule_hits_box};
use crate::map::Spot;
use crate::point::Point;
use crate::search::{Hindrance, Mark};
use crate::sim::openings::{Cause, Opening};
use crate::sim::orders::Wants;
use crate::sim::routes::Waypoint;
use crate::sim::tuning::{NEAR, SECOND_THOUGHTS, WORTH_A_SEARCH, WORTH_A_SEARCH_GAIN};
use crate::sim::units::{Activity, Placing, Task};
use crate::sim::world::World;

/// An edit changes the ground this far beyond its cells.
const EDIT_MARGIN: f32 = 1.5;
/// A way over cheaper ground may be this many times as long.
const LONGEST_CHEAPER_WAY: f32 = 2.0;

impl World {
    pub(in crate::sim) fn review_routes(&mut self) {
        if !self.state.edited.is_empty() {
            crate::profile::zone!("review routes");
            self.planner.prepare();
            for row in 0..self.state.roster.columns.len() {
                self.review_after_edits(row);
            }
            self.state.edited.clear();
        }
        if !self.state.openings.0.is_empty() && self.state.clock.is_due(self.state.ticks, SECOND_THOUGHTS, 0) {
            crate::profile::zone!("second thoughts");
            let mut openings = std::mem::take(&mut self.state.openings);
            let is_all_vacated = openings.0.iter().all(|opening| opening.cause == Cause::Vacated);
            for row in 0..self.state.roster.columns.len() {
                if !is_all_vacated || self.state.roster.columns.routes[row].hindrance != Hindrance::None {
                    self.think_again(row, &openings.0);
                }
            }
            self.reclaim_places(&openings.0);
            openings.0.clear();
            self.state.openings = openings;
        }
    }

    fn review_after_edits(&mut self, row: usize) {
        let units = &self.state.roster.columns;
        let has_come_in_reach = |task: &Task| !task.reachable && units.waits[row] == 0 && self.may_reach(row, task);
        match units.task(row).filter(has_come_in_reach) {
            Some(task) if task.placing.has_goal() => {
                let record = &mut self.state.orders[task.order];
                (record.wants, record.placed_at) = (record.wants.max(Wants::NewPlaces), 0);
            }
            Some(_) => self.state.roster.columns.row(row).ask_for_path(),
            None if units.routes[row].exists && self.is_broken(row) => {
                self.state.roster.columns.row(row).ask_for_path()
            }
            None => {}
        }
    }

    fn is_broken(&self, row: usize) -> bool {
        let (units, route) = (&self.state.roster.columns, &self.state.roster.columns.routes[row]);
        let radius = self.kind_of(row).radius;
        let is_touched = |from: Spot, to: Spot| {
            self.state.edited.iter().any(|area: &Area| {
                let (middle, half) = ((area.min + area.max).as_vec2() * 0.5, area.size().as_vec2() * 0.5);
                capsule_hits_box(from.at - middle, to.at - middle, radius + EDIT_MARGIN, half)
            })
        };
        let is_open =
            |from: Spot, to: Spot| self.view_of(row).leeway(from, to.at).is_some_and(|slide| slide.node == to.node);
        let is_cut = |(leg, (from, to)): (usize, (Waypoint, Spot))| match from.link {
            Some(_) => self.network_of(row).link_between(from.spot, Point::of(&self.planner.map, to)).is_none(),
            // A unit beside its line may see less than the line does.
            None => is_touched(from.spot, to) && !is_open(from.spot, to) && (leg > 0 || !is_open(route.from, to)),
        };
        route.legs(self.state.arena.corners(), units.footing(row)).enumerate().any(is_cut)
    }

    /// Whether the bare map may now have a way to a target that it had none to.
    fn may_reach(&self, row: usize, task: &Task) -> bool {
        let record = &self.state.orders[task.order];
        let Some(Mark::Point(target)) =
            record.mark(task, &self.planner.map).filter(|_| !task.ranged && task.target.is_none())
        else {
            return true;
        };
        let (network, from) = (self.network_of(row), self.state.roster.columns.footing(row));
        let start = network.start_at(Point::of(&self.planner.map, from));
        start.is_some_and(|mut start| self.planner.searchers.borrow().reach.join(network, &mut start, target).is_some())
    }

    fn think_again(&mut self, row: usize, openings: &[Opening]) {
        let (units, route) = (&self.state.roster.columns, &self.state.roster.columns.routes[row]);
        let is_on_its_way = matches!(units.activities[row], Activity::Travelling(_) | Activity::Barred(_));
        if !route.exists || !is_on_its_way || units.task(row).is_none_or(|task| task.placing == Placing::Station) {
            return;
        }
        let (at, remaining) = (units.spot(row).at, units.remaining(row));
        let links = route.points(self.state.arena.corners()).any(|corner| corner.link.is_some());
        let may_gain = |opening: &Opening| {
            let shortest = opening.shortest_way(at, route.end.at);
            match opening.cause {
                _ if route.hindrance >= Hindrance::Occupied => {
                    opening.distance_to(route.end.at) < NEAR + self.kind_of(row).diameter()
                        || opening.cause != Cause::Vacated
                }
                Cause::Vacated if route.hindrance == Hindrance::None => false,
                Cause::Cleared if links => true,
                Cause::Repriced => shortest < remaining * LONGEST_CHEAPER_WAY,
                _ => shortest < remaining * WORTH_A_SEARCH - WORTH_A_SEARCH_GAIN,
            }
        };
        if openings.iter().any(may_gain) {
            self.state.roster.columns.row(row).ask_for_path();
        }
    }

    /// Groups whose places had to keep off standing units get new ones when some of those leave.
    fn reclaim_places(&mut self, openings: &[Opening]) {
        let diameter = self.kinds.iter().map(|kind| kind.diameter()).fold(0.0, f32::max);
        for slot in 0..self.state.orders.records.len() as u32 {
            let record = &self.state.orders[slot];
            let size = || record.order.within + diameter * (record.members.len() as f32).sqrt();
            if record.live > 0
                && record.crowded
                && openings.iter().any(|opening| opening.distance_to(record.anchor.at) < size())
            {
                self.state.orders[slot].wants = record.wants.max(Wants::NewPlaces);
            }
        }
    }
}
