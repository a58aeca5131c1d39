//! Bridges: the sparse layers above the ground.

use super::cells::check_height;
use super::{BridgeId, Map};
use crate::error::{Result, check_count};
use crate::geometry::Area;
use crate::limits::{MAX_BRIDGES, MAX_DECK_CELLS};

/// A level deck over a rectangle of cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Bridge {
    pub(crate) area: Area,
    pub(crate) height: f32,
    pub(crate) intact: bool,
    /// Its nodes follow this one, row by row.
    pub(crate) first_node: u32,
    /// It has one patch in each frame that it touches, from this one on.
    pub(crate) first_patch: u32,
}

impl Bridge {
    /// Its cells, as `[x, y, width, height]`.
    pub fn rect(&self) -> [u32; 4] {
        self.area.to_rect()
    }

    /// The height of its deck.
    pub fn height(&self) -> f32 {
        self.height
    }

    /// Whether it stands.
    pub fn is_intact(&self) -> bool {
        self.intact
    }
}

impl Map {
    /// The bridge that would be added next, and its id, or why it is refused.
    pub(crate) fn next_bridge(&self, rect: [u32; 4], height: f32) -> Result<(BridgeId, Bridge)> {
        let area = self.checked_area(rect)?;
        check_height(height)?;
        check_count("bridges", self.bridges.len() + 1, MAX_BRIDGES)?;
        check_count("deck cells", self.node_count() - self.cells.len() + area.count(), MAX_DECK_CELLS)?;
        let (first_node, first_patch) = (self.node_count() as u32, self.patch_count() as u32);
        let bridge = Bridge { area, height, intact: true, first_node, first_patch };
        Ok((self.bridge_id(self.bridges.len(), &bridge), bridge))
    }
}
