//! Bridges: the sparse layers above the ground.

use crate::geometry::Area;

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
