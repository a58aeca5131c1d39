//! Numbers in as many SIMD lanes as the processor has.
//!
//! Every lane gets the bits that the same steps give on single numbers, on any target: nothing here is fused or
//! estimated. Only the sign of a zero may differ, which no result depends on.

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
mod native;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;

use std::ops::{Add, AddAssign, BitAnd, BitOr, BitOrAssign, Div, Mul, Neg, Not, Sub};

use fearless_simd::prelude::*;
pub(crate) use fearless_simd::{Level, Simd, dispatch};
use glam::Vec2;

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
use native::{FloatLanes, MaskLanes, WordLanes, max, min, pack};
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use wasm::{FloatLanes, MaskLanes, WordLanes, max, min, pack};

/// The most lanes on any target, and the words of a [`Line`].
pub(crate) const MOST_LANES: usize = 16;

/// A struct of one cache line, as words.
pub(crate) type Line = [f32; MOST_LANES];

pub(crate) const fn lanes<S: Simd>() -> usize {
    <FloatLanes<S> as SimdBase<S>>::LEN
}

/// A value for each lane that there is.
#[inline(always)]
pub(crate) fn for_lanes<S: Simd, T: Copy + Default>(value_of: impl Fn(usize) -> T) -> [T; MOST_LANES] {
    let mut values = [T::default(); MOST_LANES];
    for (lane, value) in values[..lanes::<S>()].iter_mut().enumerate() {
        *value = value_of(lane);
    }
    values
}

#[derive(Clone, Copy)]
pub(crate) struct Floats<S: Simd>(FloatLanes<S>);

#[derive(Clone, Copy)]
pub(crate) struct Words<S: Simd>(WordLanes<S>);

#[derive(Clone, Copy)]
pub(crate) struct Mask<S: Simd>(MaskLanes<S>);

/// Vectors on the ground plane.
#[derive(Clone, Copy)]
pub(crate) struct Vectors<S: Simd> {
    pub x: Floats<S>,
    pub y: Floats<S>,
}

/// What can stand on the right of an operation: a value for each lane, or one for all.
pub(crate) trait Spread<S: Simd, Lanes>: Copy {
    fn spread(self, simd: S) -> Lanes;
}

macro_rules! spreads {
    ($($from:ty => $lanes:ident, |$value:ident, $simd:pat_param| $body:expr;)*) => {$(
        impl<S: Simd> Spread<S, $lanes<S>> for $from {
            #[inline(always)]
            fn spread(self, $simd: S) -> $lanes<S> {
                let $value = self;
                $body
            }
        }
    )*};
}

spreads! {
    f32 => Floats, |value, simd| Floats(FloatLanes::<S>::splat(simd, value));
    u32 => Words, |value, simd| Words(WordLanes::<S>::splat(simd, value.cast_signed()));
    Vec2 => Vectors, |value, simd| Vectors { x: value.x.spread(simd), y: value.y.spread(simd) };
    Floats<S> => Floats, |value, _| value;
    Words<S> => Words, |value, _| value;
    Vectors<S> => Vectors, |value, _| value;
}

macro_rules! operators {
    ($lanes:ident: $($operator:ident $method:ident),*) => {$(
        impl<S: Simd, Right: Spread<S, Self>> $operator<Right> for $lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, right: Right) -> Self {
                Self(self.0.$method(right.spread(self.simd()).0))
            }
        }
    )*};
}

operators!(Floats: Add add, Sub sub, Mul mul, Div div);
operators!(Words: Add add, Sub sub, Mul mul, BitAnd bitand, BitOr bitor);

macro_rules! comparisons {
    ($($name:ident $method:ident),*) => {$(
        #[inline(always)]
        pub fn $name(self, other: impl Spread<S, Self>) -> Mask<S> {
            Mask(self.0.$method(other.spread(self.simd()).0))
        }
    )*};
}

impl<S: Simd> Floats<S> {
    comparisons!(below simd_lt, above simd_gt, not_above simd_le, not_below simd_ge, equals simd_eq);

    #[inline(always)]
    pub fn splat(simd: S, value: f32) -> Self {
        value.spread(simd)
    }

    /// From the first values of a slice.
    #[inline(always)]
    pub fn load(simd: S, values: &[f32]) -> Self {
        Self(FloatLanes::<S>::from_slice(simd, &values[..lanes::<S>()]))
    }

    #[inline(always)]
    pub fn to_line(self) -> Line {
        let mut line = [0.0; MOST_LANES];
        self.0.store_slice(&mut line[..lanes::<S>()]);
        line
    }

    #[inline(always)]
    pub fn simd(self) -> S {
        self.0.token()
    }

    /// Neither may be NaN in a lane whose result is used.
    #[inline(always)]
    pub fn at_least(self, least: impl Spread<S, Self>) -> Self {
        Self(max::<S>(self.0, least.spread(self.simd()).0))
    }

    #[inline(always)]
    pub fn at_most(self, most: impl Spread<S, Self>) -> Self {
        Self(min::<S>(self.0, most.spread(self.simd()).0))
    }

    /// Kept between `-most` and `most`.
    #[inline(always)]
    pub fn limited(self, most: impl Spread<S, Self>) -> Self {
        let most = most.spread(self.simd());
        self.at_least(-most).at_most(most)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    pub fn floor(self) -> Self {
        Self(self.0.floor())
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    pub fn negated_if(self, mask: Mask<S>) -> Self {
        mask.pick(-self, self)
    }

    /// Zero in the other lanes.
    #[inline(always)]
    pub fn only(self, mask: Mask<S>) -> Self {
        mask.pick(self, 0.0)
    }

    /// Rounded towards zero. The values must fit.
    #[inline(always)]
    pub fn whole(self) -> Words<S> {
        Words(self.0.to_int())
    }

    #[inline(always)]
    pub fn bits(self) -> Words<S> {
        Words(self.0.bitcast())
    }

    #[inline(always)]
    pub fn greatest(self) -> f32 {
        self.0.reduce_max()
    }

    #[inline(always)]
    pub fn least(self) -> f32 {
        self.0.reduce_min()
    }

    /// Its rounding depends on the lanes, so it must reach no result.
    #[inline(always)]
    pub fn mean(self) -> f32 {
        self.0.reduce_sum() / lanes::<S>() as f32
    }
}

impl<S: Simd> Neg for Floats<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

macro_rules! from_the_left {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator<Floats<S>> for f32 {
            type Output = Floats<S>;

            #[inline(always)]
            fn $method(self, right: Floats<S>) -> Floats<S> {
                Floats::splat(right.simd(), self).$method(right)
            }
        }
    )*};
}

from_the_left!(Sub sub, Div div);

impl<S: Simd> Words<S> {
    comparisons!(below simd_lt, above simd_gt, equals simd_eq);

    #[inline(always)]
    pub fn splat(simd: S, value: u32) -> Self {
        value.spread(simd)
    }

    #[inline(always)]
    pub fn load(simd: S, values: &[u32]) -> Self {
        Self(WordLanes::<S>::from_slice(simd, bytemuck::cast_slice(&values[..lanes::<S>()])))
    }

    #[inline(always)]
    pub fn to_line(self) -> [u32; MOST_LANES] {
        bytemuck::cast(self.as_bits().to_line())
    }

    #[inline(always)]
    pub fn simd(self) -> S {
        self.0.token()
    }

    /// The lanes in which any of some bits is set.
    #[inline(always)]
    pub fn has(self, bits: impl Spread<S, Self>) -> Mask<S> {
        !(self & bits).equals(0)
    }

    /// With some bits set in the lanes of a mask, and cleared in the others.
    #[inline(always)]
    pub fn with(self, bits: u32, mask: Mask<S>) -> Self {
        mask.pick_words(self | bits, self & !bits)
    }

    /// So many times, and rounded down. The top bit must be clear.
    #[inline(always)]
    pub fn halved(self, times: u32) -> Self {
        Self(self.0 >> times)
    }

    #[inline(always)]
    pub fn differences(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    #[inline(always)]
    pub fn to_floats(self) -> Floats<S> {
        Floats(self.0.to_float())
    }

    /// The reverse of [`Floats::bits`].
    #[inline(always)]
    pub fn as_bits(self) -> Floats<S> {
        Floats(self.0.bitcast())
    }

    /// Writes the lanes of a mask to the start of a slice that has room for all, and counts them.
    #[inline(always)]
    pub fn pack(self, mask: Mask<S>, into: &mut [u32]) -> usize {
        pack::<S>(self.0, mask.0, bytemuck::cast_slice_mut(&mut into[..lanes::<S>()]));
        mask.to_bits().count_ones() as usize
    }
}

impl<S: Simd> AddAssign for Words<S> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl<S: Simd> Mask<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self(MaskLanes::<S>::splat(simd, false))
    }

    #[inline(always)]
    pub fn from_bits(simd: S, bits: u32) -> Self {
        Self(MaskLanes::<S>::from_bitmask(simd, bits.into()))
    }

    /// The first `count` lanes.
    #[inline(always)]
    pub fn first(simd: S, count: usize) -> Self {
        const NUMBERS: [u32; MOST_LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        Words::load(simd, &NUMBERS).below(count as u32)
    }

    #[inline(always)]
    pub fn to_bits(self) -> u32 {
        self.0.to_bitmask() as u32
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.any_true()
    }

    #[inline(always)]
    pub fn pick(self, then: impl Spread<S, Floats<S>>, otherwise: impl Spread<S, Floats<S>>) -> Floats<S> {
        let simd = self.0.token();
        Floats(self.0.select(then.spread(simd).0, otherwise.spread(simd).0))
    }

    #[inline(always)]
    pub fn pick_words(self, then: impl Spread<S, Words<S>>, otherwise: impl Spread<S, Words<S>>) -> Words<S> {
        let simd = self.0.token();
        Words(self.0.select(then.spread(simd).0, otherwise.spread(simd).0))
    }

    #[inline(always)]
    pub fn pick_vectors(self, then: impl Spread<S, Vectors<S>>, otherwise: impl Spread<S, Vectors<S>>) -> Vectors<S> {
        let (then, otherwise) = (then.spread(self.0.token()), otherwise.spread(self.0.token()));
        Vectors { x: self.pick(then.x, otherwise.x), y: self.pick(then.y, otherwise.y) }
    }
}

macro_rules! logic {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Mask<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, right: Self) -> Self {
                Self(self.0.$method(right.0))
            }
        }
    )*};
}

logic!(BitAnd bitand, BitOr bitor);

impl<S: Simd> BitOrAssign for Mask<S> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl<S: Simd> Not for Mask<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Shorter than any length that matters, and safe to divide by.
pub(crate) const TINY: f32 = 1e-12;

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn load(simd: S, [xs, ys]: &[Line; 2]) -> Self {
        Self { x: Floats::load(simd, xs), y: Floats::load(simd, ys) }
    }

    /// From the first of some pairs of x and y.
    #[inline(always)]
    pub fn load_pairs(simd: S, pairs: &[[f32; 2]]) -> Self {
        let values = pairs[..lanes::<S>()].as_flattened();
        let (x, y) = Floats::load(simd, values).0.deinterleave(Floats::load(simd, &values[lanes::<S>()..]).0);
        Self { x: Floats(x), y: Floats(y) }
    }

    #[inline(always)]
    pub fn store_pairs(self, pairs: &mut [[f32; 2]]) {
        let (first, second) = pairs[..lanes::<S>()].as_flattened_mut().split_at_mut(lanes::<S>());
        let halves = self.x.0.interleave(self.y.0);
        halves.0.store_slice(first);
        halves.1.store_slice(second);
    }

    #[inline(always)]
    pub fn to_lines(self) -> [Line; 2] {
        [self.x.to_line(), self.y.to_line()]
    }

    #[inline(always)]
    pub fn only(self, mask: Mask<S>) -> Self {
        mask.pick_vectors(self, Vec2::ZERO)
    }

    #[inline(always)]
    pub fn is_zero(self) -> Mask<S> {
        self.x.equals(0.0) & self.y.equals(0.0)
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Floats<S> {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn perp_dot(self, other: Self) -> Floats<S> {
        self.x * other.y - self.y * other.x
    }

    /// Turned to the right.
    #[inline(always)]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline(always)]
    pub fn length_squared(self) -> Floats<S> {
        self.dot(self)
    }

    #[inline(always)]
    pub fn length(self) -> Floats<S> {
        self.length_squared().sqrt()
    }

    /// Of length 1, or zero.
    #[inline(always)]
    pub fn direction(self) -> Self {
        self * (1.0 / self.length().at_least(TINY))
    }

    /// No longer than `most`.
    #[inline(always)]
    pub fn capped(self, most: Floats<S>) -> Self {
        self * (most / self.length().at_least(TINY)).at_most(1.0)
    }
}

macro_rules! by_parts {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Vectors<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { x: self.x.$method(other.x), y: self.y.$method(other.y) }
            }
        }
    )*};
}

by_parts!(Add add, Sub sub);

impl<S: Simd, Factor: Spread<S, Floats<S>>> Mul<Factor> for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Factor) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

/// Turns each square of as many vectors as there are lanes about its diagonal.
#[inline(always)]
fn transposed<S: Simd>(vectors: [FloatLanes<S>; MOST_LANES]) -> [FloatLanes<S>; MOST_LANES] {
    let twice = shuffled::<S>(shuffled::<S>(vectors));
    match lanes::<S>() {
        4 => twice,
        8 => shuffled::<S>(twice),
        _ => shuffled::<S>(shuffled::<S>(twice)),
    }
}

/// Interleaves the first half of each square with its second.
#[inline(always)]
fn shuffled<S: Simd>(vectors: [FloatLanes<S>; MOST_LANES]) -> [FloatLanes<S>; MOST_LANES] {
    let (mut mixed, half) = (vectors, lanes::<S>() / 2);
    for pair in 0..MOST_LANES / 2 {
        let first = pair / half * lanes::<S>() + pair % half;
        (mixed[2 * pair], mixed[2 * pair + 1]) = vectors[first].interleave(vectors[first + half]);
    }
    mixed
}

/// The words of one line for each lane, each word in a vector of its own.
#[inline(always)]
pub(crate) fn columns_of<'a, S: Simd>(simd: S, line_of: impl Fn(usize) -> &'a Line) -> [Floats<S>; MOST_LANES] {
    let mut parts = [FloatLanes::<S>::splat(simd, 0.0); MOST_LANES];
    for lane in 0..lanes::<S>() {
        let line = line_of(lane);
        for first in 0..MOST_LANES / lanes::<S>() {
            parts[first * lanes::<S>() + lane] = Floats::load(simd, &line[first * lanes::<S>()..]).0;
        }
    }
    let (parts, mut columns) = (transposed::<S>(parts), [Floats::splat(simd, 0.0); MOST_LANES]);
    for word in 0..MOST_LANES {
        columns[word] = Floats(parts[word]);
    }
    columns
}

/// The reverse of [`columns_of`].
#[inline(always)]
pub(crate) fn lines_of<S: Simd>(columns: [Floats<S>; MOST_LANES], lines: &mut [Line; MOST_LANES]) {
    let mut parts = [columns[0].0; MOST_LANES];
    for word in 0..MOST_LANES {
        parts[word] = columns[word].0;
    }
    for (number, part) in transposed::<S>(parts).into_iter().enumerate() {
        let first = number / lanes::<S>() * lanes::<S>();
        part.store_slice(&mut lines[number % lanes::<S>()][first..first + lanes::<S>()]);
    }
}

/// The four values of each lane side by side.
#[inline(always)]
pub(crate) fn fours_of<S: Simd>([a, b, c, d]: [Floats<S>; 4]) -> [[f32; 4]; MOST_LANES] {
    let (odd, even, mut fours) = (a.0.interleave(c.0), b.0.interleave(d.0), [[0.0; 4]; MOST_LANES]);
    let (first, second) = (odd.0.interleave(even.0), odd.1.interleave(even.1));
    for (part, words) in
        [first.0, first.1, second.0, second.1].into_iter().zip(fours.as_flattened_mut().chunks_mut(lanes::<S>()))
    {
        part.store_slice(words);
    }
    fours
}

/// Every kind of lanes that this processor has.
#[cfg(test)]
pub(crate) fn all_levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let narrower = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let narrower = [None];
    narrower.into_iter().flatten().chain([Level::baseline(), best]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_come_into_their_lanes_and_back() {
        fn check<S: Simd>(simd: S) {
            let lines: [Line; MOST_LANES] =
                std::array::from_fn(|lane| std::array::from_fn(|word| (100 * lane + word) as f32));
            let (columns, mut back) = (columns_of(simd, |lane| &lines[lane]), [[0.0; MOST_LANES]; MOST_LANES]);
            assert_eq!(columns[13].to_line()[3], 313.0);
            lines_of(columns, &mut back);
            assert_eq!(back[..lanes::<S>()], lines[..lanes::<S>()]);
        }
        all_levels().into_iter().for_each(|level| dispatch!(level, simd => check(simd)));
    }
}
