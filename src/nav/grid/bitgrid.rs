//! One bit a cell, read a row span at a time.

use std::ops::Range;

use fixedbitset::FixedBitSet;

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

#[derive(Clone, Debug)]
pub(in crate::nav) struct BitGrid {
    bits: FixedBitSet,
    row_bits: usize,
}

impl BitGrid {
    /// All set, margin included.
    pub fn full(width: i32, height: i32) -> Self {
        let row_bits = (width + 2 * PAD) as usize;
        let mut bits = FixedBitSet::with_capacity(row_bits * (height + 2 * PAD) as usize + u64::BITS as usize);
        bits.insert_range(..);
        Self { bits, row_bits }
    }

    #[inline]
    pub fn set(&mut self, x: i32, y: i32, on: bool) {
        self.bits.set(self.index(x, y), on);
    }

    /// At least [`SPAN`] bits of row `y`, from `x` on.
    #[inline(always)]
    pub fn span(&self, x: i32, y: i32) -> u64 {
        let first = self.index(x, y);
        if cfg!(target_endian = "big") {
            return (0..SPAN as usize).fold(0, |span, bit| span | u64::from(self.bits[first + bit]) << bit);
        }
        let bytes: &[u8] = bytemuck::cast_slice(self.bits.as_slice());
        match bytes.get(first / 8..first / 8 + 8).and_then(|bytes| bytes.try_into().ok()) {
            Some(bytes) => u64::from_le_bytes(bytes) >> (first % 8),
            None => !0,
        }
    }

    /// A number of rows that a band passes, before `end_row`, without meeting a set bit. The next may
    /// be clear too.
    #[inline(always)]
    pub fn clear_rows(&self, band: Band, end_row: i32) -> i32 {
        if band.width >> 32 >= i64::from(SPAN) - 1 || cfg!(target_endian = "big") {
            return 0;
        }
        let bytes: &[u8] = bytemuck::cast_slice(self.bits.as_slice());
        let stride = ((self.row_bits as i64) << 32) + band.advance;
        let mut left = (((self.index(0, band.row) as i64) << 32) + band.left) as u64;
        for row in band.row..end_row {
            let byte = (left >> 35) as usize;
            let Some(word) = bytes.get(byte..byte + 8).and_then(|bytes| bytes.try_into().ok()) else {
                return row - band.row;
            };
            let first_set = (u64::from_le_bytes(word) >> ((left >> 32) % 8) | 1 << 63).trailing_zeros();
            if u64::from(first_set) << 32 <= (left & u64::from(u32::MAX)) + band.width as u64 {
                return row - band.row;
            }
            left = left.wrapping_add_signed(stride);
        }
        end_row - band.row
    }

    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        (y + PAD) as u32 as usize * self.row_bits + (x + PAD) as u32 as usize
    }
}
