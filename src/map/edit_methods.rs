//! The editing calls, which the builder, the planner and the simulation all offer.

/// Each type supplies `fn map(&self) -> &Map` and `fn apply(&mut self, Edit) -> Result<Option<ObstacleId>>`.
macro_rules! edit_methods {
    () => {
        /// Adds a level deck at `height` over `[x, y, width, height]`. Units step on and off wherever
        /// their highest step allows.
        ///
        /// # Errors
        /// If the rectangle is empty or off the map, the height is not finite, or a limit is passed.
        pub fn add_bridge(&mut self, rect: [u32; 4], height: f32) -> $crate::Result<$crate::BridgeId> {
            let (id, _) = self.map().next_bridge(rect, height)?;
            self.apply($crate::map::Edit::AddBridge(rect, height)).map(|_| id)
        }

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

        /// Places an [`Obstacle`](crate::Obstacle), or a plain one of some [`Shape`](crate::Shape).
        /// It may overlap others and the map's edge.
        ///
        /// # Errors
        /// If the shape is not finite or has no size, it does not touch the bridge that it is to
        /// stand on, or a limit is passed.
        pub fn place_obstacle(&mut self, obstacle: impl Into<$crate::Obstacle>) -> $crate::Result<$crate::ObstacleId> {
            self.apply($crate::map::Edit::Place(&obstacle.into()))?.ok_or_else(|| $crate::Error::unknown("obstacle"))
        }

        /// Places a gate: an obstacle that does not exist for the teams in `open_to`.
        ///
        /// # Errors
        /// If the shape is not finite or has no size, or a limit is passed.
        pub fn place_gate(&mut self, shape: $crate::Shape, open_to: &[u32]) -> $crate::Result<$crate::ObstacleId> {
            self.place_obstacle($crate::Obstacle::new(shape).with_open_to(open_to))
        }

        /// Opens a gate to the teams in `open_to`, and shuts it to all others. That rebuilds
        /// nothing. A plain obstacle becomes a gate, at the cost of placing one.
        ///
        /// # Errors
        /// If the id is stale or belongs to another map, or there are too many teams.
        pub fn set_gate(&mut self, gate: $crate::ObstacleId, open_to: &[u32]) -> $crate::Result<()> {
            self.apply($crate::map::Edit::SetGate(gate, open_to)).map(drop)
        }

        /// Sets the seconds that an obstacle takes to break, or with `None` makes it unbreakable. A
        /// change of the seconds rebuilds nothing, so it can follow every hit.
        ///
        /// # Errors
        /// If the id is stale or belongs to another map, or the seconds are out of range.
        pub fn set_breach(&mut self, obstacle: $crate::ObstacleId, seconds: Option<f32>) -> $crate::Result<()> {
            self.apply($crate::map::Edit::SetBreach(obstacle, seconds)).map(drop)
        }

        /// Hides an obstacle from a team, whose paths then ignore it. It stays solid. Hiding a plain
        /// obstacle for the first time costs as much as placing one, and after that rebuilds nothing.
        ///
        /// # Errors
        /// If the id is stale or belongs to another map, or it is hidden from too many teams.
        pub fn hide_obstacle(&mut self, obstacle: $crate::ObstacleId, team: u32) -> $crate::Result<()> {
            self.apply($crate::map::Edit::SetHidden { id: obstacle, team, hidden: true }).map(drop)
        }

        /// Shows an obstacle to a team. That rebuilds nothing, and does nothing if it is not hidden.
        ///
        /// # Errors
        /// If the id is stale or belongs to another map.
        pub fn reveal_obstacle(&mut self, obstacle: $crate::ObstacleId, team: u32) -> $crate::Result<()> {
            self.apply($crate::map::Edit::SetHidden { id: obstacle, team, hidden: false }).map(drop)
        }

        /// Sets whether shots pass over an obstacle.
        ///
        /// # Errors
        /// If the id is stale or belongs to another map.
        pub fn set_obstacle_low(&mut self, obstacle: $crate::ObstacleId, low: bool) -> $crate::Result<()> {
            self.apply($crate::map::Edit::SetObstacleLow(obstacle, low)).map(drop)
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

        /// Sets whether shots pass over the solid cells in `[x, y, width, height]`, as over a chasm.
        /// Cells keep the mark while they are not solid.
        ///
        /// # Errors
        /// If the rectangle is empty or reaches off the map.
        pub fn set_low(&mut self, rect: [u32; 4], low: bool) -> $crate::Result<()> {
            self.apply($crate::map::Edit::Low(rect, low)).map(drop)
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
