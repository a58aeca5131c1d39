//! One bit a cell, read a row span at a time.

use fixedbitset::FixedBitSet;

/// Cells of margin on every side: more than the widest disc can reach past the map.
const PAD: i32 = 16;
/// The bits that one unaligned load is sure to hold.
pub(super) const SPAN: i32 = 56;

#[derive(Clone, Debug)]
pub(super) struct BitGrid {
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

    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        (y + PAD) as u32 as usize * self.row_bits + (x + PAD) as u32 as usize
    }
}
