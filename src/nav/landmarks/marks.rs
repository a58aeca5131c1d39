//! A set of portals that a sweep works through while it adds to it.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::geometry::bits;

const BLOCK: usize = 64;

/// A byte for each portal. Were they bits, each mark would wait for the last, since neighbours share a word.
#[derive(Clone)]
pub(super) struct Marks(Vec<[u8; BLOCK]>);

/// Goes to and fro. Portals are numbered by place, so it carries a distance a long way, and those of many landmarks
/// together.
pub(super) struct Sweep {
    block: usize,
    /// The marks of that block that it is working through. Were it to look again after each, every portal would wait for
    /// the one before it.
    batch: u64,
    is_rising: bool,
}

impl Sweep {
    pub const NEW: Self = Self { block: 0, batch: 0, is_rising: true };
}

impl Marks {
    pub fn none(portals: usize) -> Self {
        Self(vec![[0; BLOCK]; portals.div_ceil(BLOCK)])
    }

    #[inline(always)]
    pub fn mark_if(&mut self, portal: usize, condition: bool) {
        self.0.as_flattened_mut()[portal] |= u8::from(condition);
    }

    #[inline(always)]
    pub fn list<S: Simd>(&self, simd: S) -> Vec<usize> {
        let mut portals = Vec::new();
        for (number, block) in self.0.iter().enumerate() {
            portals.extend(bits(marked_in(simd, block)).map(|bit| number * BLOCK + bit));
        }
        portals
    }

    #[inline(always)]
    pub fn take_next<S: Simd>(&mut self, simd: S, sweep: &mut Sweep) -> Option<usize> {
        if sweep.batch == 0 {
            sweep.batch = self.next_batch(simd, sweep)?;
        }
        let bit = if sweep.is_rising { sweep.batch.trailing_zeros() } else { sweep.batch.ilog2() } as usize;
        sweep.batch &= !(1 << bit);
        self.0[sweep.block][bit % BLOCK] = 0;
        Some(sweep.block * BLOCK + bit)
    }

    /// Moves a sweep on to a block that has marks, and gives those.
    #[inline(always)]
    fn next_batch<S: Simd>(&self, simd: S, sweep: &mut Sweep) -> Option<u64> {
        for _ in 0..2 {
            while let Some(block) = self.0.get(sweep.block) {
                if let marked @ 1.. = marked_in(simd, block) {
                    return Some(marked);
                }
                sweep.block = sweep.block.wrapping_add_signed(if sweep.is_rising { 1 } else { -1 });
            }
            sweep.block = if sweep.is_rising { self.0.len().wrapping_sub(1) } else { 0 };
            sweep.is_rising = !sweep.is_rising;
        }
        None
    }
}

#[inline(always)]
fn marked_in<S: Simd>(simd: S, block: &[u8; BLOCK]) -> u64 {
    !u8x64::load_array_ref(simd, block).simd_eq(0).to_bitmask()
}
