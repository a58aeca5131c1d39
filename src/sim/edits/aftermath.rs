//! Applies an edit, and deals with what it leaves behind.

use super::witnesses::Witness;
use crate::error::Result;
use crate::geometry::Area;
use crate::map::{Edit, Link, ObstacleId};
use crate::sim::event::EventKind;
use crate::sim::openings::Cause;
use crate::sim::units::{Activity, UnitId};
use crate::sim::world::World;

/// More edits than this in one tick are looked at as one.
const MOST_AREAS: usize = 64;

impl World {
    pub(in crate::sim) fn apply(&mut self, edit: Edit) -> Result<Option<ObstacleId>> {
        crate::profile::zone!("edit");
        let area = self.planner.map.reach_of(edit)?;
        let (ends, cause) = self.bearing_on_routes(edit, area);
        let may_displace = !matches!(
            edit,
            Edit::Remove(_)
                | Edit::AddLink(_)
                | Edit::SetLink { .. }
                | Edit::RemoveLink(_)
                | Edit::AddAvoidance(_)
                | Edit::RemoveAvoidance(_)
        );
        let (witnesses, regions) = if may_displace { self.witnesses(area) } else { Default::default() };
        let placed = self.planner.apply(edit)?;

        if let Some(ends) = Some(ends.map(|end| end.clipped(self.planner.map.bounds)))
            .filter(|ends| ends.iter().all(|end| end.count() > 0))
        {
            let edited = &mut self.state.edited;
            edited.push(ends[0]);
            if edited.len() > MOST_AREAS {
                *edited = edited.iter().copied().reduce(Area::union).into_iter().collect();
            }
            cause.into_iter().for_each(|cause| self.state.openings.add(cause, ends));
        }
        let displaced: Vec<Witness> = witnesses.into_iter().filter(|witness| self.is_displaced(witness.id)).collect();
        if !displaced.is_empty() {
            self.rehouse(&displaced, regions, area);
        }
        Ok(placed)
    }

    /// Where an edit touches routes, and how it may give them a better way.
    fn bearing_on_routes(&self, edit: Edit, area: Area) -> ([Area; 2], Option<Cause>) {
        let map = &self.planner.map;
        let last = (map.bounds.max - 1).as_vec2();
        let ends_of = |link: &Link| link.ends.map(|end| Area::cell(end.at.clamp(glam::Vec2::ZERO, last).as_ivec2()));
        let avoided =
            |id| map.avoidances().find(|(known, _)| *known == id).map_or(area, |(_, avoided)| avoided.shape.bounds());
        match edit {
            Edit::AddLink(link) => (ends_of(link), Some(Cause::Cleared)),
            Edit::SetLink { id, open } => (map.link(id).map_or([area; 2], ends_of), open.then_some(Cause::Cleared)),
            Edit::RemoveLink(id) => (map.link(id).map_or([area; 2], ends_of), None),
            Edit::AddAvoidance(avoidance) => ([avoidance.shape.bounds(); 2], Some(Cause::Repriced)),
            Edit::RemoveAvoidance(id) => ([avoided(id); 2], Some(Cause::Cleared)),
            Edit::SetGate(id, _) => ([map.obstacle(id).map_or(area, |shape| shape.bounds()); 2], Some(Cause::Cleared)),
            Edit::Terrain(..) => ([area; 2], Some(Cause::Repriced)),
            Edit::Place(_) | Edit::Solid(_, true) => ([area; 2], None),
            _ => ([area; 2], Some(Cause::Cleared)),
        }
    }

    /// Drops a unit whose deck has gone, and says whether it now needs another place.
    fn is_displaced(&mut self, id: UnitId) -> bool {
        let Some(row) = self.state.roster.find(id) else { return false };
        let (map, view, mut spot) = (&self.planner.map, self.view_of(row), self.state.roster.columns.spot(row));
        if !map.is_ground(spot.node) && !map.node_exists(spot.node) {
            let below =
                view.usable_at(spot.at.as_ivec2()).filter(|&node| map.node_height(node) <= map.node_height(spot.node));
            let landing = below.max_by(|&a, &b| map.node_height(a).total_cmp(&map.node_height(b)));
            let had_order = self.state.roster.columns.task(row).is_some();
            self.end_orders(row, EventKind::LostGround);
            let Some(node) = landing else {
                self.remove_unit(row);
                return false;
            };
            if had_order {
                self.leave_off(row, Activity::IDLE, None);
            }
            spot.node = node;
            self.set_down(row, spot);
        }
        let view = self.view_of(row);
        let (height, is_in_a_wall) = (view.height_at(spot), view.leeway(spot, spot.at).is_none());
        // A new height can bring it level with others.
        if std::mem::replace(&mut self.state.roster.columns.heights[row], height) != height {
            self.disturb(row);
        }
        is_in_a_wall
    }
}
