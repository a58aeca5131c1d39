//! Whether a building can go somewhere, and what it would do to the ways round it.

use super::Planner;
use super::questions::checked_ends;
use crate::error::{Result, check_range};
use crate::limits::MAX_COORDINATE;
use crate::map::{ClassId, Map, ObstacleId, Shape, Terrain};
use crate::point::Point;

/// How deep, in cells, a building may reach into what it stands beside. Buildings that are placed
/// edge to edge then fit, whatever the rounding.
const OVERLAP: f32 = 0.002;

/// How far from a unit's disc, in cells, a building can bear on where the unit enters a link.
const LINK_MARGIN: f32 = 3.0;

/// Whether a building fits, or the first of these reasons why it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Site {
    /// It stands on level, open ground.
    Fits,
    /// It reaches past the edge of the map.
    OffMap,
    /// This cell under it is solid or a hole.
    Solid([u32; 2]),
    /// This cell under it is water.
    Water([u32; 2]),
    /// The ground under it is not level enough. These are its lowest cell and its highest.
    Uneven([[u32; 2]; 2]),
    /// It overlaps this obstacle on the ground, which may be a gate or walkable: of several, the one with the lowest index.
    Obstacle(ObstacleId),
}

impl Map {
    /// Whether a building of this shape would stand on level, open ground. The heights of the cells
    /// under it may differ by `max_rise`. It may touch what it stands beside, and decks pass over it.
    ///
    /// # Errors
    /// If the shape is not finite or has no size, or `max_rise` is negative or not finite.
    pub fn check_site(&self, shape: Shape, max_rise: f32) -> Result<Site> {
        shape.check()?;
        check_range("`max_rise`", max_rise, 0.0, MAX_COORDINATE)?;
        let core = shape.shrunk(OVERLAP);
        let (low, high) = core.extent();
        if low.min_element() < 0.0 || high.cmpgt(self.bounds.max.as_vec2()).any() {
            return Ok(Site::OffMap);
        }
        let area = self.obstacles.area_of(&core);
        let covered = || {
            let cells = area.cells().filter(|&cell| core.overlaps(&Shape::of_cell(cell)));
            cells.map(|cell| (cell.as_uvec2().to_array(), self.ground_node(cell)))
        };
        if let Some((cell, _)) = covered().find(|&(_, node)| !self.node_exists(node)) {
            return Ok(Site::Solid(cell));
        }
        if let Some((cell, _)) = covered().find(|&(_, node)| self.node_terrain(node) == Terrain::WATER.index()) {
            return Ok(Site::Water(cell));
        }
        let heights = || covered().map(|(cell, node)| (cell, self.node_height(node)));
        if let Some(lowest) = heights().min_by(|a, b| a.1.total_cmp(&b.1))
            && let Some(highest) = heights().max_by(|a, b| a.1.total_cmp(&b.1))
            && highest.1 - lowest.1 > max_rise
        {
            return Ok(Site::Uneven([lowest.0, highest.0]));
        }
        let on_ground = self.obstacles.all_near(area).filter(|(_, other)| other.bridge.is_none());
        let overlapped = on_ground.filter(|(_, other)| core.overlaps(&other.shape));
        let first = overlapped.min_by_key(|&(slot, _)| slot);
        Ok(first.map_or(Site::Fits, |(slot, other)| Site::Obstacle(self.obstacles.id(slot, &other.shape))))
    }
}

impl Planner {
    /// Whether an obstacle of this shape would leave a class no way from one point to another, where
    /// it has one now. One that leaves the class no room at either point does too. Nothing is placed.
    ///
    /// # Errors
    /// If the class belongs to another map, a number is not finite, or the shape has no size.
    pub fn would_cut_off(
        &self,
        shape: Shape,
        class: ClassId,
        team: Option<u32>,
        from: impl Into<Point>,
        to: impl Into<Point>,
    ) -> Result<bool> {
        shape.check()?;
        let (network, (from, to)) = (self.checked_network(class, team)?, checked_ends(from, to)?);
        let flies = self.map.class(class)?.is_flying();
        if flies || !self.searchers.borrow().would_cut_off(network, &shape, from, to) {
            return Ok(false);
        }
        // The forecast cannot tell where a unit would be pushed to at a link's end. A copy of the map can.
        let reach = 2.0 * network.view.grid.traits.radius.max(network.view.grid.traits.footprint()) + LINK_MARGIN;
        if !self.map.links().any(|(_, link)| link.ends.iter().any(|end| shape.covers(end.at, reach))) {
            return Ok(true);
        }
        let mut built = self.clone();
        built.place_obstacle(shape)?;
        Ok(!(built.reachable_for(class, team, from, from)? && built.reachable_for(class, team, from, to)?))
    }
}
