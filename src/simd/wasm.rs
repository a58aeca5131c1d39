//! The four lanes of WebAssembly, where some of the instructions that `fearless_simd` picks are slow.

use core::arch::wasm32::{f32x4_pmax, f32x4_pmin, v128};

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, i32x4, mask32x4};

pub(super) type FloatLanes<S> = f32x4<S>;
pub(super) type WordLanes<S> = i32x4<S>;
pub(super) type MaskLanes<S> = mask32x4<S>;

/// The usual maximum minds NaN and the sign of a zero, for which an x86 processor needs eight instructions.
#[inline(always)]
pub(super) fn max<S: Simd>(a: FloatLanes<S>, b: FloatLanes<S>) -> FloatLanes<S> {
    by_registers(a, b, |a, b| f32x4_pmax(a, b))
}

#[inline(always)]
pub(super) fn min<S: Simd>(a: FloatLanes<S>, b: FloatLanes<S>) -> FloatLanes<S> {
    by_registers(a, b, |a, b| f32x4_pmin(a, b))
}

#[inline(always)]
fn by_registers<S: Simd>(a: FloatLanes<S>, b: FloatLanes<S>, work: impl Fn(v128, v128) -> v128) -> FloatLanes<S> {
    f32x4::load_array(a.token(), bytemuck::cast(work(bytemuck::cast(a.to_array()), bytemuck::cast(b.to_array()))))
}

/// Writes the lanes of a mask to the start of a slice that is as long as all. No instruction does.
#[inline(always)]
pub(super) fn pack<S: Simd>(words: WordLanes<S>, mask: MaskLanes<S>, into: &mut [i32]) {
    let (kept, mut count) = (mask.to_bitmask() as usize, 0);
    for (lane, word) in words.to_array().into_iter().enumerate() {
        into[count] = word;
        count += kept >> lane & 1;
    }
}
