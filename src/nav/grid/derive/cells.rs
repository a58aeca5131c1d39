//! A patch's cells while their moves are worked out. A row of bits is applied to eight cells at once.

use glam::IVec2;
use wide::u16x8;

use crate::nav::grid::gates::STAND;
use crate::nav::grid::place::SIDE;

/// Bits of a cell beside those of its moves and [`STAND`]: a disc somewhere in it could touch a
/// barrier, or an obstacle.
pub(super) const WALLED: u16 = STAND << 1;
pub(super) const BUILT: u16 = STAND << 2;

const LANES: usize = 8;

/// From the patch's north-west corner on.
pub(super) struct Cells([[u16x8; SIDE / LANES]; SIDE]);

/// `value` in each lane whose bit is set in one byte of a row.
#[inline(always)]
fn spread(row: u32, byte: usize, value: u16) -> u16x8 {
    const BITS: u16x8 = u16x8::from_array([1, 2, 4, 8, 16, 32, 64, 128]);
    (u16x8::splat((row >> (byte * LANES)) as u16) & BITS).simd_eq(BITS) & u16x8::splat(value)
}

impl Cells {
    /// With no room to stand anywhere.
    pub fn blank() -> Self {
        Self([[u16x8::ZERO; SIDE / LANES]; SIDE])
    }

    #[inline]
    pub fn at(&mut self, offset: IVec2) -> &mut u16 {
        &mut bytemuck::cast_mut::<_, [u16; SIDE]>(&mut self.0[offset.y as usize])[offset.x as usize]
    }

    #[inline]
    pub fn row(&self, y: usize) -> &[u16; SIDE] {
        bytemuck::cast_ref(&self.0[y])
    }

    /// Gives some cells of a row the bits of `mark`.
    #[inline]
    pub fn mark(&mut self, y: usize, cells: u32, mark: u16) {
        self.0[y].iter_mut().enumerate().for_each(|(byte, lanes)| *lanes |= spread(cells, byte, mark));
    }

    /// Takes all from the cells of a row that are in `stand`, and each move from those that are in its row.
    #[inline]
    pub fn bar(&mut self, y: usize, stand: u32, moves: [u32; 8]) {
        let hindered = moves.iter().fold(stand, |any, row| any | row).to_le_bytes();
        for (byte, lanes) in self.0[y].iter_mut().enumerate().filter(|&(byte, _)| hindered[byte] != 0) {
            let lost = (0..8).map(|direction| spread(moves[direction], byte, 1 << direction));
            *lanes &= !lost.fold(spread(stand, byte, STAND | 0xFF), |all, lost| all | lost);
        }
    }
}
