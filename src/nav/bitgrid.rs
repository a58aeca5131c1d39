//! One bit a cell, read a row span at a time.

/// Cells of margin on every side: more than the widest disc can reach past the map.
const PAD: i32 = 16;
/// The bits that one unaligned load is sure to hold.
pub(super) const SPAN: i32 = 56;

#[derive(Clone, Debug)]
pub(super) struct BitGrid {
    bytes: Vec<u8>,
    row_bytes: usize,
}

impl BitGrid {
    /// All set, margin included.
    pub fn full(width: i32, height: i32) -> Self {
        let row_bytes = ((width + 2 * PAD) as usize).div_ceil(8);
        Self { bytes: vec![0xFF; row_bytes * (height + 2 * PAD) as usize + 8], row_bytes }
    }

    #[inline]
    pub fn set(&mut self, x: i32, y: i32, on: bool) {
        let (byte, bit) = self.place(x, y);
        self.bytes[byte] = self.bytes[byte] & !(1 << bit) | u8::from(on) << bit;
    }

    /// At least [`SPAN`] bits of row `y`, from `x` on.
    #[inline(always)]
    pub fn span(&self, x: i32, y: i32) -> u64 {
        let (byte, bit) = self.place(x, y);
        match self.bytes.get(byte..byte.wrapping_add(8)).and_then(|bytes| bytes.try_into().ok()) {
            Some(bytes) => u64::from_le_bytes(bytes) >> bit,
            None => !0,
        }
    }

    #[inline(always)]
    fn place(&self, x: i32, y: i32) -> (usize, u32) {
        let x = (x + PAD) as u32;
        ((y + PAD) as u32 as usize * self.row_bytes + (x / 8) as usize, x % 8)
    }
}
