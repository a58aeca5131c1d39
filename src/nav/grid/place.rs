//! Where a patch lies: one layer of one frame.

use glam::IVec2;

use super::view::{NavGrid, flag};
use crate::geometry::{Area, bits};
use crate::map::{FRAME_SHIFT, Map, Node};

/// Cells along a frame's side.
pub(in crate::nav) const SIDE: usize = 1 << FRAME_SHIFT;

/// For each cell of a frame, one bit for each direction.
pub(in crate::nav) type FrameMoves = [u8; SIDE * SIDE];

/// The index of a cell within its frame.
#[inline]
pub(in crate::nav) fn local(cell: IVec2) -> usize {
    cell.y as usize % SIDE * SIDE + cell.x as usize % SIDE
}

/// Fills a row of a patch from the start of another. A whole row's length is known, which spares a call.
#[inline(always)]
pub(in crate::nav) fn copy_row<T: Copy>(row: &mut [T], from: &[T]) {
    match (<&mut [T; SIDE]>::try_from(&mut *row), from.first_chunk()) {
        (Ok(whole), Some(from)) => *whole = *from,
        _ => row.copy_from_slice(&from[..row.len()]),
    }
}

/// The cells of the frame that holds a box.
pub(in crate::nav) fn frame_round(part: Area) -> Area {
    Area::of_block(part.min >> FRAME_SHIFT, FRAME_SHIFT)
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub layer: usize,
    pub area: Area,
}

impl Place {
    /// The ground in some cells of a frame, and then every bridge in that frame, fallen or not.
    pub(in crate::nav) fn all_in(map: &Map, cells: Area) -> impl Iterator<Item = Self> {
        map.layers_in(cells.min >> FRAME_SHIFT)
            .map(move |layer| Self { layer, area: cells.clipped(map.layer_area(layer).unwrap_or_default()) })
    }

    /// The number of its patch.
    pub(in crate::nav) fn patch(&self, map: &Map) -> usize {
        map.patch_on(self.layer, self.area.min >> FRAME_SHIFT)
    }

    /// Each row's y, and its nodes.
    #[inline]
    pub(in crate::nav) fn rows(self, map: &Map) -> impl Iterator<Item = (i32, std::ops::Range<usize>)> {
        (self.area.min.y..self.area.max.y).map(move |y| {
            let first = map.node_on(self.layer, IVec2::new(self.area.min.x, y)) as usize;
            (y, first..first + self.area.size().x as usize)
        })
    }

    /// The moves from a node of this patch that stay within it.
    #[inline]
    pub fn inner_moves(&self, view: NavGrid, node: Node, cell: IVec2) -> u8 {
        let moves = view.moves(node) & self.staying(cell);
        if view.has(node, flag::LAYERED) { self.on_layer(view, node, moves) } else { moves }
    }

    /// The directions in which a cell has a neighbour in the area.
    #[inline]
    pub(in crate::nav) fn staying(&self, cell: IVec2) -> u8 {
        let unless = |at_edge: bool, leaving: u8| if at_edge { !leaving } else { 0xFF };
        unless(cell.x + 1 == self.area.max.x, 0b1000_0011)
            & unless(cell.x == self.area.min.x, 0b0011_1000)
            & unless(cell.y + 1 == self.area.max.y, 0b0000_1110)
            & unless(cell.y == self.area.min.y, 0b1110_0000)
    }

    /// Those of a node's `moves` that end on this layer.
    pub(in crate::nav) fn on_layer(&self, view: NavGrid, node: Node, moves: u8) -> u8 {
        let nodes = view.map.layer_nodes(self.layer);
        bits(moves).fold(0, |kept, direction| kept | u8::from(nodes.contains(&view.step(node, direction))) << direction)
    }
}
