//! Keeps a fine search inside some sectors, so that it can go on once more are added.

use fixedbitset::FixedBitSet;

use crate::map::Node;

/// The sectors that a fine search must stay in.
#[derive(Debug, Default)]
pub(crate) struct Corridor {
    pub sectors: FixedBitSet,
    /// Each node at which the search was turned back, and the sector that lay ahead.
    pub refused: Vec<(Node, u32)>,
}

impl Corridor {
    /// Whether a move from a node may enter a sector.
    pub fn admits(&mut self, node: Node, sector: u32) -> bool {
        let is_inside = self.sectors[sector as usize];
        if !is_inside && self.refused.last() != Some(&(node, sector)) {
            self.refused.push((node, sector));
        }
        is_inside
    }
}
