//! An order of cells in which neighbours mostly follow each other.

use glam::IVec2;

/// The bits of x and y in turn.
#[inline]
pub(crate) fn z_order(cell: IVec2) -> u32 {
    let spread = |value: i32| {
        let steps = [(8, 0x00FF_00FF), (4, 0x0F0F_0F0F), (2, 0x3333_3333), (1, 0x5555_5555)];
        steps.into_iter().fold(value as u32, |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    spread(cell.x) | spread(cell.y) << 1
}
