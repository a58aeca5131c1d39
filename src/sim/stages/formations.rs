//! Lays a formation out on the ground, and plans the route that it marches along.

use glam::Vec2;

use super::slotless::{Ground, Slotless};
use super::slots::deal;
use crate::geometry::Area;
use crate::map::Spot;
use crate::point::Point;
use crate::search::{Destination, Discs, Request};
use crate::sim::orders::{Formation, Goal, Layout, March};
use crate::sim::routes::{Lane, Route, Waypoint, enter_lane};
use crate::sim::standing::Standing;
use crate::sim::tuning::{FORMATION_SPACING, QUERY_WORK, SHORTEST_MARCH, SIGHT_WORK, SQUEEZED};
use crate::sim::units::Placing;
use crate::sim::world::World;

/// The way that a formation came is that of this many last cells.
const APPROACH: f32 = 6.0;

/// A formation at its target.
pub(in crate::sim) struct Parade {
    /// For each unit, its place and whether that is at the target.
    pub places: Vec<(Spot, bool)>,
    pub front: Vec2,
    /// The way of its centre there.
    route: Vec<Waypoint>,
    work: u64,
}

impl World {
    /// `front` is zero for the way that it comes. `rows` is not empty.
    pub(in crate::sim) fn parade(&self, rows: &[usize], target: Point, front: Vec2, formation: &Formation) -> Parade {
        let (units, map) = (&self.state.roster.columns, &self.planner.map);
        let (leader, start) = self.leader_of(rows);
        let mut searcher = self.planner.searchers.borrow();
        let request = Request {
            from: Point::of(map, start),
            to: Destination::Point(target, 0.0),
            exact: false,
            bystanders: None,
        };
        let is_reached = searcher.solve(self.network_of(leader), request).is_some_and(|outcome| outcome.reachable);
        let mut route: Vec<Waypoint> = searcher.path.iter().map(|corner| Waypoint::at(corner.spot())).collect();
        let has_links = searcher.path.iter().any(|corner| corner.link().is_some());
        route.extend(route.is_empty().then_some(Waypoint::at(start)));
        Waypoint::measure(&mut route);
        let (centre, length) = (route[route.len() - 1].spot, route[route.len() - 1].along);
        let came = (centre.at - point_along(&route, (length - APPROACH).max(0.0))).try_normalize();
        let front = front.try_normalize().or(came).unwrap_or(units.headings[leader].into());
        let work = u64::from(searcher.work()) + QUERY_WORK + 4 * SIGHT_WORK * rows.len() as u64;

        let turn = if formation.layout == Layout::Keep { Vec2::X } else { front };
        let wanted: Vec<Vec2> =
            self.slots_for(rows, turn, formation).iter().map(|&slot| centre.at + turn.rotate(slot)).collect();
        let area = wanted
            .iter()
            .fold(Area::cell(centre.at.as_ivec2()), |area, &at| area.union(Area::around(at, at, APPROACH)));
        let (mut members, mut taken) = (rows.to_vec(), Discs::default());
        members.sort_unstable();
        let is_in_the_way = |row: usize| {
            let is_seen = !self.state.unseen.contains(&(units.ids[row].index, units.teams[leader]));
            units.activities[row].stands() && is_seen && members.binary_search(&row).is_err()
        };
        self.list_units_in(area, is_in_the_way, &mut taken);

        let height = Some(self.view_of(leader).height_at(centre));
        let starts: Vec<_> =
            rows.iter().map(|&row| self.network_of(row).start_at(Point::of(map, units.footing(row)))).collect();
        let mut on_slot = |(index, &row): (usize, &usize)| {
            let (view, kind, point) = (self.view_of(row), self.kind_of(row), Point { at: wanted[index], height });
            let spot = searcher.reach.join(self.network_of(row), &mut starts[index]?, point)?.spot;
            let is_with_the_rest = view.is_level(spot.node, centre.node) || view.leeway(spot, centre.at).is_some();
            (is_with_the_rest && !taken.overlap(view, spot, kind.radius * SQUEEZED, kind.body_height)).then_some(spot)
        };
        let slots: Vec<Option<Spot>> = rows.iter().enumerate().map(&mut on_slot).collect();
        for (&row, spot) in rows.iter().zip(&slots) {
            spot.iter().for_each(|&spot| taken.add(self.disc_of(row, spot, None)));
        }
        drop(searcher);
        let mut places: Vec<_> = (rows.iter().zip(&slots))
            .map(|(&row, slot)| slot.map_or((units.footing(row), false), |spot| (spot, is_reached)))
            .collect();
        let mut slotless: Vec<_> = (0..rows.len())
            .filter(|&index| slots[index].is_none())
            .filter_map(|index| Some(Slotless { index, row: rows[index], start: starts[index]?, slot: wanted[index] }))
            .collect();
        let give = |index: usize, place, is_joined| places[index] = (place, is_reached && is_joined);
        let work = work + self.place_slotless(&mut slotless, Ground { leader, centre, taken: &mut taken }, give);
        Parade { places, front, route: if has_links { Vec::new() } else { route }, work }
    }

    /// The widest unit that is nearest to the middle, and that middle if it can see it.
    fn leader_of(&self, rows: &[usize]) -> (usize, Spot) {
        let (units, middle) = (&self.state.roster.columns, self.middle_of(rows));
        let key =
            |&row: &usize| (!self.kind_of(row).radius.to_bits(), units.footing(row).at.distance(middle).to_bits());
        let leader = rows.iter().copied().min_by_key(key).unwrap_or_default();
        let (view, spot) = (self.view_of(leader), units.footing(leader));
        (leader, view.passage(spot, middle).map_or(spot, |slide| Spot { at: middle, node: slide.node }))
    }

    fn middle_of(&self, rows: &[usize]) -> Vec2 {
        rows.iter().map(|&row| self.state.roster.columns.footing(row).at).sum::<Vec2>() / rows.len() as f32
    }

    /// Each unit's slot in a formation with this front, as forward and to the right.
    pub(super) fn slots_for(&self, rows: &[usize], front: Vec2, formation: &Formation) -> Vec<Vec2> {
        let (units, middle) = (&self.state.roster.columns, self.middle_of(rows));
        let offset = |row: usize| units.footing(row).at - middle;
        if formation.layout == Layout::Keep {
            return rows.iter().map(|&row| offset(row)).collect();
        }
        let widest = rows.iter().map(|&row| self.kind_of(row).radius).fold(0.0, f32::max);
        let spacing = formation.spacing.unwrap_or(widest * FORMATION_SPACING).max(2.0 * widest);
        let standing = |&row: &usize| {
            (formation.tier(units.classes[row]), Vec2::new(front.dot(offset(row)), front.perp_dot(offset(row))))
        };
        deal(&rows.iter().map(standing).collect::<Vec<_>>(), &formation.slots(rows.len(), spacing))
    }

    /// Gives the members of a formation order their places, and if it `may_march` sets them marching there.
    pub(super) fn form_up(&mut self, slot: u32, may_march: bool, standing: &mut Standing) {
        standing.list_with_claims(self);
        let members = self.state.orders[slot].members.clone();
        let rows: Vec<usize> = members.iter().filter_map(|&unit| self.state.roster.find(unit)).collect();
        let rows: Vec<usize> = rows.into_iter().filter(|&row| self.state.task_in(slot, row).is_some()).collect();
        let record = &self.state.orders[slot];
        let (Goal::Point(target), Some(formation), false) =
            (record.order.goal, record.formation.as_deref(), rows.is_empty())
        else {
            return;
        };
        let is_all_on_it = self.state.member_rows(slot).count() == rows.len();
        let parade = self.parade(&rows, target, record.facing, formation);
        let march = (may_march && is_all_on_it).then(|| self.march_along(slot, &rows, &parade, formation)).flatten();
        let keeps_shape = formation.layout == Layout::Keep;
        self.stats.work += parade.work;
        self.stats.searches += 1;

        let placing = if march.is_some() { Placing::Station } else { Placing::Place };
        let record = &mut self.state.orders[slot];
        record.march = march.map(Box::new);
        if !keeps_shape {
            record.facing = parade.front;
        }
        for (&row, &(place, reachable)) in rows.iter().zip(&parade.places) {
            self.send_to_place(
                slot,
                row,
                (place, if reachable == parade.places[0].1 { placing } else { Placing::Place }, reachable),
                &mut 1,
                standing,
            );
            self.state.roster.columns.gaits[row].group_pace = f32::MAX;
        }
        if placing == Placing::Station {
            self.march_on(slot, standing);
        }
    }

    /// `None` if the way is too short to march in shape.
    fn march_along(&self, slot: u32, rows: &[usize], parade: &Parade, formation: &Formation) -> Option<March> {
        let (path, end) = (&parade.route, parade.route.last()?);
        let first_way = (point_along(path, APPROACH) - path[0].spot.at).normalize_or(parade.front);
        let dealt = self.slots_for(rows, first_way, formation);
        let half_width = dealt.iter().map(|slot| slot.y.abs()).fold(0.0, f32::max);
        if end.along < SHORTEST_MARCH + half_width || rows.len() < 2 {
            return None;
        }
        // The centre keeps half the formation's width from each corner, where there is room.
        let mut cursor = Route::along(path, path[0].spot, 1, path.len() as u32 - 2, end.spot);
        cursor.lane = Lane { share: 0.5, width: 2.0 * half_width };
        let (view, mut route) = (self.view_of(self.leader_of(rows).0), vec![path[0]]);
        while cursor.left > 0 {
            enter_lane(view, path, &mut cursor, route[route.len() - 1].spot);
            route.push(Waypoint::at(cursor.target));
            cursor.pass_target(path);
        }
        route.push(*end);
        Waypoint::measure(&mut route);
        let mut march =
            March { route, progress: 0.0, slots: vec![Vec2::ZERO; self.state.orders[slot].members.len()], strength: 0 };
        self.note_slots(&mut march, rows, &dealt);
        Some(march)
    }

    pub(super) fn note_slots(&self, march: &mut March, rows: &[usize], dealt: &[Vec2]) {
        march.strength = rows.len() as u32;
        for (task, &slot) in rows.iter().filter_map(|&row| self.state.roster.columns.task(row)).zip(dealt) {
            march.slots[task.number as usize] = slot;
        }
    }
}

/// The point so far along a route, which goes straight on beyond its ends.
pub(super) fn point_along(route: &[Waypoint], length: f32) -> Vec2 {
    let leg = route.partition_point(|corner| corner.along <= length).clamp(1, route.len().max(2) - 1);
    let (from, to) = (route[leg - 1], route.get(leg).unwrap_or(&route[0]));
    from.spot.at + (to.spot.at - from.spot.at).normalize_or_zero() * (length - from.along)
}
