//! Changes to a map, before or during play.

use glam::IVec2;

use super::{Avoidance, AvoidanceId, BridgeId, Link, LinkId, Map, ObstacleId, SOLID, Shape, Terrain};
use crate::error::{Error, ErrorKind, Result, check_count, check_range};
use crate::geometry::Area;
use crate::limits::{MAX_COORDINATE, MAX_GATE_TEAMS};

/// The direction in which a ramp runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Between west and east.
    X,
    /// Between north and south.
    Y,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Edit<'a> {
    Bridge { id: BridgeId, intact: bool },
    Place(Shape),
    PlaceGate(Shape, &'a [u32]),
    SetGate(ObstacleId, &'a [u32]),
    Remove(ObstacleId),
    Terrain([u32; 4], Terrain),
    Height([u32; 4], f32),
    Solid([u32; 4], bool),
    Ramp([u32; 4], Axis),
    AddLink(&'a Link),
    SetLink { id: LinkId, open: bool },
    RemoveLink(LinkId),
    AddAvoidance(Avoidance),
    RemoveAvoidance(AvoidanceId),
}

pub(crate) fn check_height(height: f32) -> Result<()> {
    check_range("a height", height, -MAX_COORDINATE, MAX_COORDINATE)
}

fn check_teams(teams: &[u32]) -> Result<()> {
    check_count("teams that pass a gate", teams.len(), MAX_GATE_TEAMS)
}

impl Map {
    /// The cells that an edit would change, or why it is refused.
    pub(crate) fn reach_of(&self, edit: Edit) -> Result<Area> {
        match edit {
            Edit::Bridge { id, .. } => Ok(self.bridge(id)?.area),
            Edit::Place(shape) => self.obstacles.check(&shape),
            Edit::PlaceGate(shape, teams) => check_teams(teams).and(self.obstacles.check(&shape)),
            Edit::SetGate(id, teams) => check_teams(teams).and(self.reach_of(Edit::Remove(id))),
            Edit::Remove(id) => Ok(self.obstacles.area_of(self.obstacles.get(id)?)),
            Edit::Height(rect, height) => check_height(height).and(self.checked_area(rect)),
            Edit::Terrain(rect, _) | Edit::Solid(rect, _) | Edit::Ramp(rect, _) => self.checked_area(rect),
            Edit::AddLink(link) => self.next_link_id(link).map(|_| Area::default()),
            Edit::SetLink { id, .. } | Edit::RemoveLink(id) => self.link(id).map(|_| Area::default()),
            Edit::AddAvoidance(area) => self.next_avoidance_id(&area).map(|_| Area::default()),
            Edit::RemoveAvoidance(id) => self.avoidances.get(id.index, id.check).map(|_| Area::default()),
        }
    }

    /// Makes an edit, and gives the id of the obstacle if it placed one.
    pub(crate) fn apply(&mut self, edit: Edit) -> Result<Option<ObstacleId>> {
        let area = self.reach_of(edit)?;
        match edit {
            Edit::Bridge { id, intact } => self.bridges[id.index()].intact = intact,
            Edit::Place(shape) => return self.obstacles.place(shape).map(Some),
            Edit::PlaceGate(shape, teams) => {
                let id = self.obstacles.place(shape)?;
                self.obstacles.set_teams(id.index, teams);
                return Ok(Some(id));
            }
            Edit::SetGate(id, teams) => self.obstacles.set_teams(id.index, teams),
            Edit::Remove(id) => self.obstacles.remove(id)?,
            Edit::Terrain(_, terrain) => self.change_cells(area, |_, cell, _| *cell = *cell & SOLID | terrain.0),
            Edit::Height(_, value) => self.change_cells(area, |_, _, height| *height = value + 0.0),
            Edit::Solid(_, true) => self.change_cells(area, |_, cell, _| *cell |= SOLID),
            Edit::Solid(_, false) => self.change_cells(area, |_, cell, _| *cell &= !SOLID),
            Edit::Ramp(_, axis) => self.lay_ramp(area, axis),
            Edit::AddLink(link) => self.links.insert(link.clone())?,
            Edit::SetLink { id, open } => self.links.value_mut(id.index).into_iter().for_each(|link| link.open = open),
            Edit::RemoveLink(id) => self.links.remove(id.index),
            Edit::AddAvoidance(area) => self.avoidances.insert(area)?,
            Edit::RemoveAvoidance(id) => self.avoidances.remove(id.index),
        }
        Ok(None)
    }

    pub(crate) fn checked_area(&self, rect: [u32; 4]) -> Result<Area> {
        let ([x, y, width, height], [map_width, map_height]) = (rect, self.size());
        if width == 0 || height == 0 {
            return Err(Error::invalid(format!("the rectangle {rect:?} is empty")));
        }
        if x.saturating_add(width) > map_width || y.saturating_add(height) > map_height {
            let message = format!("the rectangle {rect:?} reaches past the map of {map_width} x {map_height} cells");
            return Err(Error::new(ErrorKind::OffMap, message));
        }
        let min = IVec2::new(x as i32, y as i32);
        Ok(Area { min, max: min + IVec2::new(width as i32, height as i32) })
    }

    pub(crate) fn change_cells(&mut self, area: Area, mut change: impl FnMut(IVec2, &mut u8, &mut f32)) {
        self.cells_checksum.take();
        for cell in area.cells() {
            let node = self.ground_node(cell) as usize;
            change(cell, &mut self.cells[node], &mut self.heights[node]);
        }
    }

    fn lay_ramp(&mut self, area: Area, axis: Axis) {
        self.cells_checksum.take();
        let (axis, along) = if axis == Axis::X { (0, IVec2::X) } else { (1, IVec2::Y) };
        let length = area.size()[axis];
        for cell in area.cells() {
            let rung = cell[axis] - area.min[axis] + 1;
            let end = |steps: i32| f64::from(self.node_height(self.ground_node(cell + along * steps)));
            let (before, after) = (end(-rung), end(length + 1 - rung));
            let node = self.ground_node(cell) as usize;
            self.heights[node] = (before + (after - before) * (f64::from(rung) / f64::from(length + 1))) as f32 + 0.0;
        }
    }
}

/// The editing calls, which the builder, the planner and the simulation all offer. Each type
/// supplies `fn map(&self) -> &Map` and `fn apply(&mut self, Edit) -> Result<Option<ObstacleId>>`.
macro_rules! edit_methods {
    () => {
        /// Removes a bridge's deck. Does nothing if it has fallen already.
        ///
        /// # Errors
        /// If the id belongs to another map.
        pub fn destroy_bridge(&mut self, bridge: $crate::BridgeId) -> $crate::Result<()> {
            self.apply($crate::map::Edit::Bridge { id: bridge, intact: false }).map(drop)
        }

        /// Puts a bridge's deck back. Does nothing if it stands.
        ///
        /// # Errors
        /// If the id belongs to another map.
        pub fn repair_bridge(&mut self, bridge: $crate::BridgeId) -> $crate::Result<()> {
            self.apply($crate::map::Edit::Bridge { id: bridge, intact: true }).map(drop)
        }

        /// Places an obstacle on the ground layer. It may overlap others and the map's edge.
        ///
        /// # Errors
        /// If the shape is not finite or has no size, or a limit is passed.
        pub fn place_obstacle(&mut self, shape: $crate::Shape) -> $crate::Result<$crate::ObstacleId> {
            self.apply($crate::map::Edit::Place(shape))?.ok_or_else(|| $crate::Error::unknown("obstacle"))
        }

        /// Places a gate: an obstacle that does not exist for the teams in `open_to`.
        ///
        /// # Errors
        /// If the shape is not finite or has no size, or a limit is passed.
        pub fn place_gate(&mut self, shape: $crate::Shape, open_to: &[u32]) -> $crate::Result<$crate::ObstacleId> {
            self.apply($crate::map::Edit::PlaceGate(shape, open_to))?.ok_or_else(|| $crate::Error::unknown("obstacle"))
        }

        /// Opens a gate to the teams in `open_to`, and shuts it to all others. That rebuilds
        /// nothing. A plain obstacle becomes a gate, at the cost of placing one.
        ///
        /// # Errors
        /// If the id is stale or belongs to another map, or there are too many teams.
        pub fn set_gate(&mut self, gate: $crate::ObstacleId, open_to: &[u32]) -> $crate::Result<()> {
            self.apply($crate::map::Edit::SetGate(gate, open_to)).map(drop)
        }

        /// Removes an obstacle or a gate.
        ///
        /// # Errors
        /// If the id is stale or belongs to another map.
        pub fn remove_obstacle(&mut self, obstacle: $crate::ObstacleId) -> $crate::Result<()> {
            self.apply($crate::map::Edit::Remove(obstacle)).map(drop)
        }

        /// Sets the terrain of the cells in `[x, y, width, height]`.
        ///
        /// # Errors
        /// If the rectangle is empty or reaches off the map.
        pub fn set_terrain(&mut self, rect: [u32; 4], terrain: $crate::Terrain) -> $crate::Result<()> {
            self.apply($crate::map::Edit::Terrain(rect, terrain)).map(drop)
        }

        /// Sets the height of the ground in `[x, y, width, height]`.
        ///
        /// # Errors
        /// If the rectangle is empty or reaches off the map, or the height is not finite.
        pub fn set_height(&mut self, rect: [u32; 4], height: f32) -> $crate::Result<()> {
            self.apply($crate::map::Edit::Height(rect, height)).map(drop)
        }

        /// Removes or restores the ground in `[x, y, width, height]`. Cells keep their terrain
        /// and height while they are solid.
        ///
        /// # Errors
        /// If the rectangle is empty or reaches off the map.
        pub fn set_solid(&mut self, rect: [u32; 4], solid: bool) -> $crate::Result<()> {
            self.apply($crate::map::Edit::Solid(rect, solid)).map(drop)
        }

        /// Slopes the ground in `[x, y, width, height]` evenly between the cells just before and
        /// just after it on `axis`. Off the map, those count as height 0.
        ///
        /// # Errors
        /// If the rectangle is empty or reaches off the map.
        pub fn add_ramp(&mut self, rect: [u32; 4], axis: $crate::Axis) -> $crate::Result<()> {
            self.apply($crate::map::Edit::Ramp(rect, axis)).map(drop)
        }

        /// Adds a ladder, drop or teleporter. Paths take it where it saves time.
        ///
        /// # Errors
        /// If an end is off the map, a number is out of range, a class belongs to another map, or
        /// there are too many links.
        pub fn add_link(&mut self, link: $crate::Link) -> $crate::Result<$crate::LinkId> {
            let id = self.map().next_link_id(&link)?;
            self.apply($crate::map::Edit::AddLink(&link)).map(|_| id)
        }

        /// Closes a link. Units that are on it finish crossing. Does nothing if it is closed.
        ///
        /// # Errors
        /// If the id is stale or belongs to another map.
        pub fn close_link(&mut self, link: $crate::LinkId) -> $crate::Result<()> {
            self.apply($crate::map::Edit::SetLink { id: link, open: false }).map(drop)
        }

        /// Opens a link again. Does nothing if it is open.
        ///
        /// # Errors
        /// If the id is stale or belongs to another map.
        pub fn open_link(&mut self, link: $crate::LinkId) -> $crate::Result<()> {
            self.apply($crate::map::Edit::SetLink { id: link, open: true }).map(drop)
        }

        /// Removes a link. Units that are on it finish crossing.
        ///
        /// # Errors
        /// If the id is stale or belongs to another map.
        pub fn remove_link(&mut self, link: $crate::LinkId) -> $crate::Result<()> {
            self.apply($crate::map::Edit::RemoveLink(link)).map(drop)
        }

        /// Has a team's paths avoid an area, on every layer and in the air. To spare a unit's centre
        /// one cell inside it, they go up to `extra_cost` cells farther, counted on the class's
        /// fastest terrain. Speeds and reported times stay as they are.
        ///
        /// # Errors
        /// If the shape is not finite or has no size, the cost is out of range, or there are too
        /// many areas.
        pub fn add_avoidance(
            &mut self,
            team: u32,
            shape: $crate::Shape,
            extra_cost: f32,
        ) -> $crate::Result<$crate::AvoidanceId> {
            let area = $crate::Avoidance { team, shape, extra_cost };
            let id = self.map().next_avoidance_id(&area)?;
            self.apply($crate::map::Edit::AddAvoidance(area)).map(|_| id)
        }

        /// Removes an area to avoid.
        ///
        /// # Errors
        /// If the id is stale or belongs to another map.
        pub fn remove_avoidance(&mut self, area: $crate::AvoidanceId) -> $crate::Result<()> {
            self.apply($crate::map::Edit::RemoveAvoidance(area)).map(drop)
        }
    };
}
pub(crate) use edit_methods;
