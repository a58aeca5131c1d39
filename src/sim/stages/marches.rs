//! Marches a formation: a frame moves along one route, and each member makes for its slot in it.

use glam::Vec2;

use super::formations::point_along;
use crate::map::Spot;
use crate::point::Point;
use crate::search::Hindrance;
use crate::sim::orders::{Layout, March};
use crate::sim::routes::Route;
use crate::sim::standing::Standing;
use crate::sim::tuning::*;
use crate::sim::units::{Activity, Placing, Task};
use crate::sim::world::World;

/// The shares of its distance from the route that a member tries, where walls are in the way.
const NARROWINGS: [f32; 4] = [1.0, 0.6, 0.3, 0.0];
/// A member with this much to walk to its station goes to its place on its own.
const LOST_STATION: f32 = 40.0;

impl World {
    /// Moves the frame on by a beat.
    pub(super) fn march_on(&mut self, slot: u32, standing: &mut Standing) {
        let Some(mut march) = self.state.orders[slot].march.take() else { return };
        standing.list(self);
        let (units, clock) = (&self.state.roster.columns, &self.state.clock);
        let is_marching = |&row: &usize| units.task(row).is_some_and(|task| task.placing == Placing::Station);
        let (mut count, mut total, mut most) = (0, 0.0, 0.0_f32);
        let (pace, beat) = (
            self.slowest_pace(slot).min(crate::limits::MAX_SPEED) * MARCH_PACE,
            clock.ticks_in(BEAT) as f32 / clock.hz,
        );
        let lead_time = STATION_LEAD.max(2.0 * beat);
        for row in self.state.member_rows(slot).filter(is_marching) {
            let lag = (units.remaining(row) - pace * (lead_time - beat)).clamp(0.0, MOST_LAG);
            (count, total, most) = (count + 1, total + lag, most.max(lag));
        }
        let lag = 0.5 * (total / count.max(1) as f32 + most);
        march.progress += pace * beat * (1.0 - (lag - LAG) / (MOST_LAG - LAG)).clamp(LEAST_MARCH_PACE, 1.0);
        let ahead = march.progress + pace * (lead_time - beat);
        let record = &self.state.orders[slot];
        let keeps_shape = record.formation.as_ref().is_none_or(|formation| formation.layout == Layout::Keep);
        if count == 0 || march.route.last().is_none_or(|end| ahead >= end.along) {
            return self.end_march(slot, keeps_shape, standing);
        }

        let half_width = march.slots.iter().map(|slot| slot.y.abs()).fold(1.0, f32::max);
        let way_at = |march: &March, length: f32| {
            (point_along(&march.route, length + half_width) - point_along(&march.route, length - half_width))
                .normalize_or(Vec2::X)
        };
        if let Some(formation) = record.formation.as_deref().filter(|_| count != march.strength && !keeps_shape) {
            let rows: Vec<usize> = self.state.member_rows(slot).filter(is_marching).collect();
            let dealt = self.slots_for(&rows, way_at(&march, ahead), formation);
            self.note_slots(&mut march, &rows, &dealt);
        }
        for number in 0..march.slots.len() {
            let Some(row) = self.state.member_row(slot, number) else { continue };
            let (length, offset) = match march.slots[number] {
                offset if keeps_shape => (ahead, offset),
                offset => (ahead + offset.x, way_at(&march, ahead + offset.x).perp() * offset.y),
            };
            self.keep_station(row, point_along(&march.route, length), offset, lead_time, standing);
        }
        self.stats.work += SIGHT_WORK * u64::from(count);
        self.state.orders[slot].march = Some(march);
    }

    fn end_march(&mut self, slot: u32, keeps_places: bool, standing: &mut Standing) {
        if !keeps_places {
            return self.form_up(slot, false, standing);
        }
        standing.list_with_claims(self);
        for number in 0..self.state.orders[slot].members.len() {
            self.state.member_row(slot, number).into_iter().for_each(|row| self.leave_march(row, standing));
        }
    }

    fn leave_march(&mut self, row: usize, standing: &mut Standing) {
        if let Some(Task { order, goal, reachable, placing: Placing::Station, .. }) =
            self.state.roster.columns.task(row)
        {
            standing.list_with_claims(self);
            self.state.roster.columns.gaits[row].group_pace = f32::MAX;
            self.send_to_place(order, row, (goal, Placing::Place, reachable), &mut 1, standing);
        }
    }

    /// Sends a member to the point `offset` from `base`, which is on the route, or as far out as it can see.
    fn keep_station(&mut self, row: usize, base: Vec2, offset: Vec2, lead_time: f32, standing: &mut Standing) {
        let (units, view) = (&self.state.roster.columns, self.view_of(row));
        if units.task(row).is_none_or(|task| task.placing != Placing::Station) || !units.activities[row].is_on_map() {
            return;
        }
        let (spot, route, bystanders) =
            (units.spot(row), units.routes[row], self.bystanders_of(row, standing.seen_by(units.teams[row])));
        let is_stalled =
            !matches!(units.activities[row], Activity::Travelling(travel) if travel.without_flow < PATIENCE);
        if is_stalled
            || units.remaining(row) > LOST_STATION + spot.at.distance(base)
            || route.hindrance >= Hindrance::Blocked
        {
            return self.leave_march(row, standing);
        }
        let stations = NARROWINGS.map(|share| base + offset * share);
        let seen =
            stations.into_iter().find_map(|at| bystanders.passage(spot, at).map(|slide| Spot { at, node: slide.node }));
        let is_on_a_detour = route.left > 0 || units.waits[row] > 0 && route.exists;
        let height = Some(units.heights[row]);
        let hidden =
            (seen.is_none() && !is_on_a_detour).then(|| view.closest_clear(Point { at: base, height })).flatten();
        let mut unit = self.state.roster.columns.row(row);
        unit.gait.group_pace = seen.map_or(f32::MAX, |station| station.at.distance(spot.at) / lead_time);
        if let Some(station) = seen.or(hidden) {
            unit.set_route(Route::straight(spot, station));
            *unit.wait = u32::from(seen.is_none());
        }
    }
}
