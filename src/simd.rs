//! Four numbers at a time, in SIMD lanes.
//!
//! Every lane gets the bits that the same steps give on single numbers, on any target: nothing here is fused or
//! estimated. Only the sign of a zero may differ, which no result depends on.

use std::ops::{Add, Mul, Neg, Sub};

use bytemuck::cast;
use glam::Vec2;
use wide::{f32x4, i32x4};

use crate::geometry::bits;

pub(crate) const LANES: usize = 4;
pub(crate) const LANE_NUMBERS: [usize; LANES] = [0, 1, 2, 3];

pub(crate) type Floats = f32x4;
pub(crate) type Words = i32x4;
/// Each lane has all of its bits set, or none.
pub(crate) type Mask = f32x4;

/// Something of each of four items.
#[inline(always)]
pub(crate) fn each<T: Copy, Part>(items: [T; LANES], part: impl Fn(T) -> Part) -> [Part; LANES] {
    // `array::map` is not always inlined.
    [part(items[0]), part(items[1]), part(items[2]), part(items[3])]
}

#[inline(always)]
pub(crate) fn floats<T: Copy>(items: [T; LANES], part: impl Fn(T) -> f32) -> Floats {
    Floats::from_array(each(items, part))
}

#[inline(always)]
pub(crate) fn words<T: Copy>(items: [T; LANES], part: impl Fn(T) -> u32) -> Words {
    cast(each(items, part))
}

#[inline(always)]
pub(crate) fn mask<T: Copy>(items: [T; LANES], is_set: impl Fn(T) -> bool) -> Mask {
    cast(-words(items, |item| is_set(item).into()))
}

#[inline(always)]
pub(crate) fn vectors<T: Copy>(items: [T; LANES], part: impl Fn(T) -> Vec2) -> Vectors {
    let [a, b, c, d] = each(items, part);
    Vectors { x: Floats::from_array([a.x, b.x, c.x, d.x]), y: Floats::from_array([a.y, b.y, c.y, d.y]) }
}

/// Items by their numbers below `count`, in fours. The last one fills the lanes that are left over, so what is done with
/// a lane must bear repeating.
#[inline(always)]
pub(crate) fn fours<T>(count: usize, item: impl Fn(usize) -> T) -> impl Iterator<Item = [T; LANES]> {
    (0..count).step_by(LANES).map(move |first| each(LANE_NUMBERS, |lane| item((first + lane).min(count - 1))))
}

/// The lanes in which any of some bits is set.
#[inline(always)]
pub(crate) fn has(flags: Words, wanted: u32) -> Mask {
    match wanted.is_power_of_two() {
        true => cast(flags << wanted.leading_zeros() >> 31),
        false => !same(flags & Words::splat(wanted as i32), Words::ZERO),
    }
}

#[inline(always)]
pub(crate) fn same(a: Words, b: Words) -> Mask {
    cast(a.simd_eq(b))
}

#[inline(always)]
pub(crate) fn pick(mask: Mask, then: impl Into<Floats>, otherwise: impl Into<Floats>) -> Floats {
    mask.select(then.into(), otherwise.into())
}

#[inline(always)]
pub(crate) fn pick_words(mask: Mask, then: Words, otherwise: Words) -> Words {
    cast::<_, Words>(mask).select(then, otherwise)
}

/// 1 in the lanes that are set, and 0 in the others.
#[inline(always)]
pub(crate) fn ones(mask: Mask) -> Words {
    -cast::<_, Words>(mask)
}

/// The numbers of the lanes that are set.
#[inline(always)]
pub(crate) fn lanes_in(mask: Mask) -> impl Iterator<Item = usize> {
    bits(mask.to_bitmask()).map(|lane| lane % LANES)
}

#[inline(always)]
pub(crate) fn is_set(mask: Mask, lane: usize) -> bool {
    mask.as_array()[lane].to_bits() != 0
}

/// Neither may be NaN in a lane whose result is used.
#[inline(always)]
pub(crate) fn at_least(value: Floats, least: impl Into<Floats>) -> Floats {
    value.fast_max(least.into())
}

#[inline(always)]
pub(crate) fn at_most(value: Floats, most: impl Into<Floats>) -> Floats {
    value.fast_min(most.into())
}

/// Four vectors on the ground plane.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Vectors {
    pub x: Floats,
    pub y: Floats,
}

impl Vectors {
    #[inline(always)]
    pub fn splat(vector: Vec2) -> Self {
        Self { x: vector.x.into(), y: vector.y.into() }
    }

    #[inline(always)]
    pub fn pick(mask: Mask, then: Self, otherwise: Self) -> Self {
        Self { x: pick(mask, then.x, otherwise.x), y: pick(mask, then.y, otherwise.y) }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x.as_array()[lane], self.y.as_array()[lane])
    }

    #[inline(always)]
    pub fn is_zero(self) -> Mask {
        self.x.simd_eq(0.0) & self.y.simd_eq(0.0)
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Floats {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn perp_dot(self, other: Self) -> Floats {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline(always)]
    pub fn rotate(self, by: Self) -> Self {
        Self { x: self.x * by.x - self.y * by.y, y: self.y * by.x + self.x * by.y }
    }

    #[inline(always)]
    pub fn length_squared(self) -> Floats {
        self.dot(self)
    }

    #[inline(always)]
    pub fn length(self) -> Floats {
        self.length_squared().sqrt()
    }

    #[inline(always)]
    pub fn lerp(self, to: Self, share: f32) -> Self {
        self * (1.0 - share) + to * share
    }
}

impl Add for Vectors {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vectors {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Neg for Vectors {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

impl<Factor: Into<Floats>> Mul<Factor> for Vectors {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Factor) -> Self {
        let factor = factor.into();
        Self { x: self.x * factor, y: self.y * factor }
    }
}
