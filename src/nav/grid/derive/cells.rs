//! A patch's cells while their moves are worked out. A row of bits is applied to a row of cells at once.

use fearless_simd::prelude::*;
use fearless_simd::{mask16x32, u16x32};
use glam::IVec2;

use crate::nav::grid::gates::STAND;
use crate::nav::grid::place::SIDE;

/// Bits of a cell beside those of its moves and [`STAND`]: a disc somewhere in it could touch a
/// barrier, or an obstacle.
pub(super) const WALLED: u16 = STAND << 1;
pub(super) const BUILT: u16 = STAND << 2;

/// From the patch's north-west corner on.
pub(super) struct Cells(pub [[u16; SIDE]; SIDE]);

/// `value` in each lane whose bit is set.
#[inline(always)]
pub(super) fn spread<S: Simd>(simd: S, row: u32, value: u16) -> u16x32<S> {
    mask16x32::from_bitmask(simd, row.into()).select(u16x32::splat(simd, value), u16x32::splat(simd, 0))
}

impl Cells {
    #[inline]
    pub fn at(&mut self, offset: IVec2) -> &mut u16 {
        &mut self.0[offset.y as usize][offset.x as usize]
    }

    /// Gives some cells of a row the bits of `mark`.
    #[inline(always)]
    pub fn mark<S: Simd>(&mut self, simd: S, y: usize, cells: u32, mark: u16) {
        self.0[y] = (u16x32::load_array(simd, self.0[y]) | spread(simd, cells, mark)).into();
    }

    /// Takes all from the cells of a row that are in `stand`, and each move from those that are in its row. Only those
    /// `among` are touched.
    #[inline(always)]
    pub fn bar<S: Simd>(&mut self, simd: S, y: usize, among: u32, stand: u32, moves: &[[u32; SIDE]; 8]) {
        let mut lost = spread(simd, stand & among, STAND | 0xFF);
        for (direction, rows) in moves.iter().enumerate() {
            lost |= spread(simd, rows[y] & among, 1 << direction);
        }
        self.0[y] = (u16x32::load_array(simd, self.0[y]) & !lost).into();
    }
}
