//! One bit a cell, read a row span at a time.

use std::ops::Range;

use glam::Vec2Swizzles;

use crate::geometry::Area;
use crate::map::{FRAME_SHIFT, Paged, clone_by_fields};

/// Cells along the side of a frame, which is written whole.
const SIDE: usize = 1 << FRAME_SHIFT;
/// Cells of margin on every side: more than the widest disc can reach past the map.
const PAD: i32 = 16;
/// The bits that one unaligned load is sure to hold.
pub(in crate::nav) const SPAN: i32 = 56;

/// In 32.32 fixed point, for values below 2¹⁹. A cast would pay for saturating.
#[inline(always)]
pub(in crate::nav) fn fixed(value: f32) -> i64 {
    /// A sum of this size has 32 bits after the point.
    const BIAS: f64 = (3 << 19) as f64;
    (f64::from(value) + BIAS).to_bits() as i64 - BIAS.to_bits() as i64
}

/// A slanting strip of cells, from one row on. Its measures along a row are [`fixed`].
#[derive(Clone, Copy)]
pub(in crate::nav) struct Band {
    pub row: i32,
    pub left: i64,
    pub width: i64,
    /// How far it moves from one row to the next.
    pub advance: i64,
}

impl Band {
    #[inline(always)]
    pub fn descend(&mut self, rows: i32) {
        self.row += rows;
        self.left += self.advance * i64::from(rows);
    }

    /// Those of its first row.
    #[inline(always)]
    pub fn cells(&self) -> Range<i32> {
        (self.left >> 32) as i32..((self.left + self.width) >> 32) as i32 + 1
    }
}

#[derive(Debug)]
pub(in crate::nav) struct BitGrid {
    /// The lowest bit comes first. Each row of a frame is whole bytes.
    bytes: Paged<u8>,
    row_bits: usize,
}

clone_by_fields!(BitGrid { bytes, row_bits });

impl BitGrid {
    /// All set, margin included.
    pub fn full(width: i32, height: i32) -> Self {
        let row_bits = (width as usize).next_multiple_of(SIDE) + 2 * PAD as usize;
        Self { bytes: Paged::new(!0, row_bits / 8 * (height + 2 * PAD) as usize + size_of::<u64>()), row_bits }
    }

    /// Replaces the rows of a frame, of which `area` is on the map.
    pub fn set_frame(&mut self, area: Area, rows: &[u32; SIDE]) {
        let (first, stride, height) =
            (self.index(area.min.x, area.min.y) / 8, self.row_bits / 8, area.size().y as usize);
        let mut editor = self.bytes.edit();
        let bytes = editor.run(first..first + (height - 1) * stride + SIDE / 8);
        for (y, row) in rows[..height].iter().enumerate() {
            bytes[y * stride..][..SIDE / 8].copy_from_slice(&row.to_le_bytes());
        }
    }

    /// The same with x and y swapped.
    pub fn set_frame_transposed(&mut self, area: Area, mut rows: [u32; SIDE]) {
        // Swaps two quarters of the square, then of each quarter, and so on.
        for (half, low) in [(16, 0x0000_FFFF), (8, 0x00FF_00FF), (4, 0x0F0F_0F0F), (2, 0x3333_3333), (1, 0x5555_5555)] {
            for (upper, lower) in rows.chunks_exact_mut(2 * half).map(|square| square.split_at_mut(half)) {
                for (upper, lower) in upper.iter_mut().zip(lower) {
                    let swapped = (*upper >> half ^ *lower) & low;
                    (*upper, *lower) = (*upper ^ swapped << half, *lower ^ swapped);
                }
            }
        }
        self.set_frame(Area { min: area.min.yx(), max: area.max.yx() }, &rows);
    }

    /// At least [`SPAN`] bits of row `y`, from `x` on.
    #[inline(always)]
    pub fn span(&self, x: i32, y: i32) -> u64 {
        let first = self.index(x, y);
        match self.bytes.get(first / 8..first / 8 + 8).and_then(|bytes| bytes.try_into().ok()) {
            Some(bytes) => u64::from_le_bytes(bytes) >> (first % 8),
            None => !0,
        }
    }

    /// A number of rows that a band passes, before `end_row`, without meeting a set bit. The next may
    /// be clear too.
    #[inline(always)]
    pub fn clear_rows(&self, band: Band, end_row: i32) -> i32 {
        if band.width >> 32 >= i64::from(SPAN) - 1 {
            return 0;
        }
        // It covers the band wherever in its first cell that begins, and so sometimes one cell too many.
        let mask = !(!0_u64 << ((band.width >> 32) + 2));
        let stride = ((self.row_bits as i64) << 32) + band.advance;
        let mut left = (((self.index(0, band.row) as i64) << 32) + band.left) as u64;
        let (bytes, mut rows_left): (&[u8], _) = (&self.bytes, end_row - band.row);
        let Some(last) = bytes.len().checked_sub(8) else { return 0 };
        while rows_left > 0 && (left >> 35) as usize <= last {
            let Some(word) = bytes[(left >> 35) as usize..].first_chunk() else { break };
            let cells = u64::from_le_bytes(*word) >> ((left >> 32) % 8);
            if cells & mask != 0
                && u64::from(cells.trailing_zeros()) << 32 <= (left & u64::from(u32::MAX)) + band.width as u64
            {
                break;
            }
            (left, rows_left) = (left.wrapping_add_signed(stride), rows_left - 1);
        }
        end_row - band.row - rows_left
    }

    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        (y + PAD) as u32 as usize * self.row_bits + (x + PAD) as u32 as usize
    }
}
