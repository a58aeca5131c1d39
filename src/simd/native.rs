//! The lanes of one register, with the instructions that `fearless_simd` picks.

use fearless_simd::prelude::*;

pub(super) type FloatLanes<S> = <S as Simd>::f32s;
pub(super) type WordLanes<S> = <S as Simd>::i32s;
pub(super) type MaskLanes<S> = <S as Simd>::mask32s;

#[inline(always)]
pub(super) fn max<S: Simd>(a: FloatLanes<S>, b: FloatLanes<S>) -> FloatLanes<S> {
    a.max(b)
}

#[inline(always)]
pub(super) fn min<S: Simd>(a: FloatLanes<S>, b: FloatLanes<S>) -> FloatLanes<S> {
    a.min(b)
}

/// Writes the lanes of a mask to the start of a slice that is as long as all.
#[inline(always)]
pub(super) fn pack<S: Simd>(words: WordLanes<S>, mask: MaskLanes<S>, into: &mut [i32]) {
    words.compress(mask).store_slice(into);
}
