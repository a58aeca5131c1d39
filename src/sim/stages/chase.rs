//! Leads units into a range: straight after a target that moves, and to a stand round one that does not.

use crate::map::Spot;
use crate::search::Hindrance;
use crate::sim::routes::{Route, sees};
use crate::sim::stages::stands::Ring;
use crate::sim::standing::Standing;
use crate::sim::tuning::*;
use crate::sim::units::{Activity, Duty, Placing, Task, Travel};
use crate::sim::world::World;

/// A target counts as moving from this share of its follower's speed.
const MOVING_SHARE: f32 = 0.3;

impl World {
    /// Looks after the members of an order that find their own place in a zone.
    pub(super) fn seek_ranges(&mut self, slot: u32, standing: &mut Standing) {
        for number in 0..self.state.orders[slot].members.len() {
            let Some(row) = self.state.member_row(slot, number) else { continue };
            let (units, clock) = (&self.state.roster.columns, &self.state.clock);
            let Some(task) = units.task(row).filter(Task::seeks_stand) else { continue };
            let is_due = |seconds: f32| clock.is_due(self.state.ticks, seconds, units.ids[row].index);
            let is_due = match units.activities[row] {
                Activity::Travelling(_) if task.placing == Placing::NoRoom => is_due(ROOM_RETRY_TIME),
                Activity::Travelling(_) => units.waits[row] > 0 || is_due(BEAT),
                Activity::AwaitingRoom => is_due(ROOM_RETRY_TIME),
                _ => false,
            };
            if is_due && self.stats.work < self.budget() / 2 {
                standing.list(self);
                self.seek_range(row, task, standing);
            }
        }
    }

    fn seek_range(&mut self, row: usize, task: Task, standing: &mut Standing) {
        let (units, record, kind) = (&self.state.roster.columns, &self.state.orders[task.order], self.kind_of(row));
        let Some(zone) = record.zone(&task, &self.planner.map, kind.radius) else { return };
        let (view, spot, depth) = (self.view_of(row), units.spot(row), record.depth(&task, &self.planner.map));
        let keeps_off = record.follows() && record.order.beyond > 0.0;
        let is_in_range = |spot: Spot| zone.holds(view, spot) && !(keeps_off && -zone.excess(spot.at) > depth);
        let is_jammed =
            matches!(units.activities[row], Activity::Travelling(travel) if travel.without_progress > JAM_TIME);
        if task.placing == Placing::Stand && is_in_range(task.goal) && !(is_jammed && record.follows()) {
            return;
        }
        if task.placing == Placing::Target && is_in_range(spot) && record.live == 1 {
            return;
        }

        let excess = zone.excess(spot.at);
        let is_moving = record.quarry.is_some_and(|quarry| quarry.velocity.length() > self.pace_of(row) * MOVING_SHARE);
        let reach = STAND_DISTANCE + kind.diameter() * (record.live as f32).sqrt();
        let route = &units.routes[row];
        let is_near = |length: f32| length < reach || depth == f32::MAX && length < ARRIVING + reach * 2.0;
        let margin = (depth * STAND_MARGIN_SHARE).min(MOST_STAND_MARGIN);
        let ring = Ring { zone, depth, margin, backs_off: excess < -depth };
        let straight_in = || {
            let at = ring.onto(spot.at, 0.0);
            view.passage(spot, at).map(|slide| Spot { at, node: slide.node }).filter(|&entry| zone.holds(view, entry))
        };
        let by_route = || (route.exists && units.waits[row] == 0 && is_near(units.remaining(row))).then_some(route.end);
        let entry = match is_near(excess) && (!is_moving || ring.backs_off) {
            true => straight_in().or_else(|| by_route().filter(|&end| zone.excess(end.at) < reach && task.reachable)),
            false => None,
        };
        let follows = record.follows();
        self.stats.work += SIGHT_WORK;
        match entry {
            Some(entry) => self.take_stand(row, &ring, entry, standing),
            None => {
                let had_stand = task.placing != Placing::Target;
                self.state.roster.columns.duties[row] = Duty::Task(Task { placing: Placing::Target, ..task });
                if follows {
                    self.chase(row, &ring, had_stand, standing);
                } else if had_stand {
                    self.state.roster.columns.row(row).ask_for_path();
                }
            }
        }
    }

    /// Keeps a follower's route ending at its target, with a search only where it cannot see that.
    fn chase(&mut self, row: usize, ring: &Ring, had_stand: bool, standing: &Standing) {
        let (units, view, corners) = (&self.state.roster.columns, self.view_of(row), self.state.arena.corners());
        let (Some(task), spot, mut route) = (units.task(row), units.spot(row), units.routes[row]) else { return };
        let Some(quarry) = self.state.orders[task.order].quarry else { return };
        let bystanders = self.bystanders_of(row, standing.seen_by(units.teams[row]));
        let is_waiting = units.activities[row] == Activity::AwaitingRoom;
        let end_from = |from: Spot| {
            let lead = quarry.velocity * LEAD_TIME;
            let is_parting = lead.dot(quarry.point.at - from.at) > 0.0;
            let at = ring.onto(from.at, 0.0);
            // Near a brawl it walks up to the crowd, and waits there.
            let minds_others = quarry.is_settled || is_waiting || ring.zone.excess(from.at) > ARRIVING;
            let open = |at| {
                if minds_others { bystanders.passage(from, at) } else { view.passage(from, at) }
                    .map(|slide| (Spot { at, node: slide.node }, slide.cost))
            };
            let (end, cost) = open(at).filter(|&(end, _)| ring.zone.holds(view, end))?;
            let slowest = view.weight(from.node).min(view.weight(end.node));
            let is_quick = cost <= from.at.distance(at) * slowest * SLOWER_GROUND + NEAR;
            is_quick.then(|| if is_parting { open(at + lead).map_or(end, |(end, _)| end) } else { end })
        };
        let is_searching = units.waits[row] > 0;
        let drift = ring.zone.excess(route.end.at).max(0.0);
        let may_bend = !is_searching && route.left > 0 && drift < SAME_JOURNEY && route.hindrance <= Hindrance::Avoided;
        let last_corner = route.last_corner(corners, spot).filter(|_| may_bend);
        let new_route = if let Some(end) = (ring.zone.excess(spot.at) < CHASE_SIGHT).then(|| end_from(spot)).flatten() {
            Some(Route::straight(spot, end))
        } else if let Some(end) = last_corner.filter(|_| drift > 0.0).and_then(end_from) {
            route.move_end(corners, spot, end);
            Some(route)
        } else {
            None
        };
        let remaining = units.remaining(row);
        let is_outdated = had_stand || !route.exists || drift > SAME_JOURNEY_SHARE * remaining + ON_POINT;
        let is_hopeless =
            !task.reachable && quarry.velocity == glam::Vec2::ZERO && (route.exists || !self.is_second_thought(row));
        let is_lost = route.exists
            && !is_hopeless
            && remaining < ON_POINT
            && sees(view, spot, route.end, BEARING_SIGHT).is_some();
        let may_search = self.is_second_thought(row);
        self.stats.work += SIGHT_WORK;

        let mut unit = self.state.roster.columns.row(row);
        if new_route.is_none() && (is_hopeless || !is_outdated && !is_lost) {
            return;
        }
        if *unit.activity == Activity::AwaitingRoom && new_route.is_some() {
            unit.begin(Activity::Travelling(Travel::FRESH));
        }
        match (new_route, &mut *unit.activity) {
            (Some(route), _) => {
                unit.set_route(route);
                (*unit.wait, *unit.duty) = (0, Duty::Task(Task { reachable: true, ..task }));
            }
            (None, Activity::Travelling(travel)) if travel.retry_in == 0.0 => {
                travel.retry_in = RETRY_TIME;
                unit.ask_for_path();
            }
            (None, Activity::AwaitingRoom) if may_search => unit.ask_for_path(),
            _ => {}
        }
    }

    /// A follower that has no way to its target asks again in one of every few of its looks.
    pub(super) fn is_second_thought(&self, row: usize) -> bool {
        let (clock, index) = (&self.state.clock, self.state.roster.columns.ids[row].index);
        ((self.state.ticks as u32).wrapping_add(index) / clock.ticks_in(ROOM_RETRY_TIME)).is_multiple_of(3)
    }
}
