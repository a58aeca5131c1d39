//! Hands places to units, and holds them against those of other groups.

use glam::Vec2;

use crate::map::Spot;
use crate::search::Hindrance;
use crate::sim::lifecycle::same_click;
use crate::sim::orders::Goal;
use crate::sim::standing::Standing;
use crate::sim::tuning::{SAME_JOURNEY, SQUEEZED};
use crate::sim::units::{Activity, Placing, Task, Travel};
use crate::sim::world::World;

impl World {
    pub(super) fn are_places_free(&self, slot: u32, standing: &Standing) -> bool {
        let (record, units) = (&self.state.orders[slot], &self.state.roster.columns);
        let is_free = |row: usize| {
            let (view, kind) = (self.view_of(row), self.kind_of(row));
            let is_taken = |task: Task| {
                let discs = [standing.seen_by(units.teams[row]), &standing.claims];
                discs.iter().any(|discs| discs.overlap(view, task.goal, kind.radius * SQUEEZED, kind.body_height))
            };
            !units.task(row).is_some_and(|task| !task.has_next && is_taken(task))
        };
        let has_not_moved = |at: Vec2| at.distance(record.anchor.at) <= same_click(record.anchor.party);
        matches!(record.order.goal, Goal::Point(point) if has_not_moved(point.at))
            && self.state.member_rows(slot).all(is_free)
    }

    pub(super) fn confirm_places(&mut self, slot: u32, standing: &mut Standing) {
        for number in 0..self.state.orders[slot].members.len() {
            let Some(row) = self.state.member_row(slot, number) else { continue };
            let Some(task) = self.state.roster.columns.duties[row].task_mut().filter(|task| task.placing.has_goal())
            else {
                continue;
            };
            task.placing = Placing::Place;
            if let Task { has_next: false, goal, .. } = *task {
                standing.claims.add(self.disc_of(row, goal, None));
            }
        }
        self.stats.work += self.state.orders[slot].members.len() as u64;
    }

    /// Gives a unit its place. One that has moved a little needs only a new last leg, which takes one of the `looks`.
    pub(in crate::sim::stages) fn send_to_place(
        &mut self,
        slot: u32,
        row: usize,
        (goal, placing, reachable): (Spot, Placing, bool),
        looks: &mut u64,
        standing: &mut Standing,
    ) {
        let Some(task) = self.state.task_in(slot, row) else { return };
        (task.placing, task.goal, task.reachable) = (placing, goal, reachable);
        if placing.is_claim() && !task.has_next {
            standing.claims.add(self.disc_of(row, goal, None));
        }
        let (units, corners) = (&self.state.roster.columns, self.state.arena.corners());
        if units.task(row).is_none_or(|task| task.order != slot) {
            return;
        }
        let (spot, mut route) = (units.spot(row), units.routes[row]);
        let is_near = route.end.at.distance(goal.at) < SAME_JOURNEY + self.state.orders[slot].front.spread;
        let is_plain = route.exists
            && route.hindrance == Hindrance::None
            && matches!(units.activities[row], Activity::Travelling(_));
        let bystanders = self.bystanders_of(row, standing.seen_by(units.teams[row]));
        let sees_it = |from: Spot| bystanders.passage(from, goal.at).is_some_and(|slide| slide.node == goal.node);
        let may_bend = placing.has_goal() && is_plain && is_near && units.waits[row] == 0 && *looks > 0;
        *looks -= u64::from(may_bend);
        let bends = may_bend && route.last_corner(corners, spot).is_some_and(sees_it);
        let mut unit = self.state.roster.columns.row(row);
        if bends {
            route.move_end(corners, spot, goal);
            unit.set_route(route);
        } else {
            unit.ask_for_path();
        }
        if let Activity::Travelling(Travel { without_progress, .. }) = unit.activity {
            *without_progress = 0.0;
        }
    }
}
