//! The height at which a unit stands: continuous across every join, and level up to a cliff's edge.

use super::view::{NavGrid, flag};
use crate::geometry::{EAST, NORTH, SOUTH, WEST, cell_of};
use crate::map::{Node, Spot};

impl NavGrid<'_> {
    #[inline(always)]
    pub fn height_at(self, spot: Spot) -> f32 {
        if self.has(spot.node, flag::SLOPED) { self.blended_height(spot) } else { self.map.node_height(spot.node) }
    }

    /// As callers get it: x, y and height.
    #[inline]
    pub fn position(self, spot: Spot) -> [f32; 3] {
        [spot.at.x, spot.at.y, self.height_at(spot)]
    }

    /// Whether two nodes differ by no more than a part of a step.
    pub fn is_level(self, a: Node, b: Node) -> bool {
        (self.map.node_height(a) - self.map.node_height(b)).abs() <= self.grid.traits.max_step * 0.6
    }

    /// Whether a unit on a node can be at a height.
    pub fn is_near_height(self, node: Node, height: Option<f32>) -> bool {
        height.is_none_or(|height| (self.map.node_height(node) - height).abs() <= self.grid.traits.max_step + 1e-3)
    }

    /// The two neighbours of a node towards one of its corners, and then the three nodes that share that corner.
    #[inline(always)]
    fn round_corner(self, node: Node, is_west: bool, is_north: bool) -> [Option<Node>; 5] {
        if self.has(node, flag::OPEN) {
            let (x, y) = (if is_west { -1 } else { 1 }, self.map.stride() * if is_north { -1 } else { 1 });
            return [x, y, x, y, x + y].map(|step| Some(node.wrapping_add_signed(step)));
        }
        let (side_x, side_y) = (if is_west { WEST } else { EAST }, if is_north { NORTH } else { SOUTH });
        let follow = |node: Option<Node>, side| self.across(node?, side);
        let neighbours = self.neighbours(node);
        let beside = |side: usize| self.has(node, flag::joined(side)).then(|| neighbours[side / 2]);
        let (across, down) = (beside(side_x), beside(side_y));
        let diagonal = follow(across, side_y).or_else(|| follow(down, side_x));
        // A cell behind a barrier still shares the corner if joins lead round to it.
        [
            across,
            down,
            across.or_else(|| follow(diagonal, side_y ^ 4)),
            down.or_else(|| follow(diagonal, side_x ^ 4)),
            diagonal,
        ]
    }

    /// Blends over the quarter of the cell that holds the spot. Linked cells agree on the heights
    /// of the side and the corner that they share.
    fn blended_height(self, spot: Spot) -> f32 {
        if let Some(altitudes) = &self.grid.altitudes {
            return altitudes.at(spot.at) + self.grid.traits.headroom;
        }
        let own = self.map.node_height(spot.node);
        let offset = spot.at - cell_of(spot.at).as_vec2() - 0.5;
        let rise = |node: Option<Node>| node.map_or(0.0, |node| self.map.node_height(node) - own);
        let [across, down, at_the_corner @ ..] = self.round_corner(spot.node, offset.x < 0.0, offset.y < 0.0);
        let corner =
            at_the_corner.into_iter().map(rise).sum::<f32>() / (1 + at_the_corner.iter().flatten().count()) as f32;
        let (u, v) = (offset.x.abs() * 2.0, offset.y.abs() * 2.0);
        let blended = 0.5 * (rise(across) * u * (1.0 - v) + rise(down) * v * (1.0 - u)) + corner * u * v;
        own + blended.clamp(-self.grid.traits.max_step, self.grid.traits.max_step)
    }
}
