//! A smooth surface over the ground and the decks, which flyers follow.

use glam::{IVec2, Vec2};

use crate::geometry::Area;
use crate::map::Map;

/// The surface bends every `1 << BLOCK_SHIFT` cells.
const BLOCK_SHIFT: i32 = 3;
/// The cells from a change of height within which it can change.
pub(crate) const ALTITUDE_REACH: i32 = 2 << BLOCK_SHIFT;

#[derive(Clone, Debug)]
pub(in crate::nav) struct Altitudes {
    corners: Area,
    /// For each corner of a block, the highest node of the four blocks round it. No blend of a
    /// block's corners can then lie below one of its nodes.
    heights: Vec<f32>,
}

impl Altitudes {
    pub fn blank(map: &Map) -> Self {
        let corners = corners_of(map.bounds);
        Self { corners, heights: vec![0.0; corners.count()] }
    }

    /// Follows a change of the heights in some areas. Fallen decks count, so that no flyer jumps when
    /// a bridge falls.
    pub fn update(&mut self, map: &Map, areas: &[Area]) {
        for corner in areas.iter().flat_map(|&area| corners_of(area).cells()) {
            let area = Area { min: (corner - 1) << BLOCK_SHIFT, max: (corner + 1) << BLOCK_SHIFT }.clipped(map.bounds);
            let ground = area.cells().map(|cell| map.node_height(map.ground_node(cell)));
            let decks = map.bridges_in(area).map(|bridge| bridge.height);
            self.heights[self.corners.index(corner)] = ground.chain(decks).fold(f32::MIN, crate::geometry::at_least);
        }
    }

    pub fn at(&self, point: Vec2) -> f32 {
        let point = point / (1 << BLOCK_SHIFT) as f32;
        let block = point.as_ivec2().clamp(IVec2::ZERO, self.corners.max - 2);
        let share = point - block.as_vec2();
        let blend = |from: f32, to: f32, share: f32| from + (to - from) * share;
        let along_row = |y: i32| {
            let west = self.corners.index(IVec2::new(block.x, y));
            blend(self.heights[west], self.heights[west + 1], share.x)
        };
        blend(along_row(block.y), along_row(block.y + 1), share.y)
    }
}

/// The corners of the blocks that an area touches.
fn corners_of(area: Area) -> Area {
    let blocks = area.blocks(BLOCK_SHIFT);
    Area { min: blocks.min, max: blocks.max + 1 }
}
