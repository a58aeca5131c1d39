//! Cells, blocks of cells and distances on the ground plane.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, i32x4};
use glam::{DVec2, IVec2, Vec2};

/// The bits in a word of a bit set.
pub(crate) const WORD: usize = usize::BITS as usize;

/// The eight directions, clockwise from east. Even ones are straight, and `d ^ 4` is opposite.
pub(crate) const DIRECTIONS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(1, 1),
    IVec2::new(0, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(-1, -1),
    IVec2::new(0, -1),
    IVec2::new(1, -1),
];
pub(crate) const EAST: usize = 0;
pub(crate) const SOUTH: usize = 2;
pub(crate) const WEST: usize = 4;
pub(crate) const NORTH: usize = 6;
pub(crate) const SIDES: [usize; 4] = [EAST, SOUTH, WEST, NORTH];

/// A little more than the distance from a cell's centre to its corners.
pub(crate) const CELL_RADIUS: f32 = 0.72;

/// The indices of the set bits, lowest first.
#[inline]
pub(crate) fn bits(mask: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        (mask != 0).then(|| {
            let bit = mask.trailing_zeros() as usize;
            mask &= mask - 1;
            bit
        })
    })
}

/// `f32::max` without its care for NaN, which costs several instructions.
#[inline(always)]
pub(crate) fn at_least(value: f32, least: f32) -> f32 {
    if value > least { value } else { least }
}

#[inline(always)]
pub(crate) fn at_most(value: f32, most: f32) -> f32 {
    if value < most { value } else { most }
}

/// A choice without a branch, for one that is a toss of a coin.
#[inline(always)]
pub(crate) fn pick(condition: bool, then: f32, otherwise: f32) -> f32 {
    f32::from_bits(std::hint::select_unpredictable(condition, then.to_bits(), otherwise.to_bits()))
}

/// An order of finite numbers that ignores the sign of a zero.
#[inline]
pub(crate) fn compare(a: f32, b: f32) -> std::cmp::Ordering {
    (a + 0.0).total_cmp(&(b + 0.0))
}

/// An integer that sorts as [`compare`] does.
#[inline]
pub(crate) fn sort_key(value: f32) -> i32 {
    let bits = (value + 0.0).to_bits().cast_signed();
    if bits < 0 { bits ^ i32::MAX } else { bits }
}

/// Sorts points of the map by x and then y. No coordinate is negative, so their bits sort as they do.
#[inline]
pub(crate) fn point_key(at: Vec2) -> u64 {
    // A negative zero would sort last, and a snapshot does not keep its sign.
    let at = at + 0.0;
    u64::from(at.x.to_bits()) << 32 | u64::from(at.y.to_bits())
}

/// The vector of length 1 at an angle from +x towards +y. `libm` gives the same bits on every platform.
pub(crate) fn direction_of(degrees: f32) -> Vec2 {
    let (sin, cos) = libm::sincos(f64::from(degrees) * (std::f64::consts::PI / 180.0));
    Vec2::new(cos as f32, sin as f32)
}

const GOLDEN_ANGLE: f64 = 137.507_764_050_037_85;

/// Point number `index` of a sunflower's seeds, which lie at least 1 apart and fill a disc from its middle.
pub(crate) fn sunflower(index: u32) -> Vec2 {
    direction_of((f64::from(index) * GOLDEN_ANGLE % 360.0) as f32) * seed_distance(index)
}

/// The first so many in turn, but for rounding. Each is turned on from the last, which spares its sine.
pub(crate) fn sunflower_seeds(count: u32) -> impl Iterator<Item = Vec2> {
    let (sin, cos) = libm::sincos(GOLDEN_ANGLE.to_radians());
    let directions = std::iter::successors(Some(DVec2::X), move |&last| Some(DVec2::new(cos, sin).rotate(last)));
    (0..count).zip(directions).map(|(index, direction)| direction.as_vec2() * seed_distance(index))
}

fn seed_distance(index: u32) -> f32 {
    const SPREAD: f32 = 0.65;
    SPREAD * (index as f32 + 0.5).sqrt()
}

/// The cell that holds a point, or for one far off any map a cell that is far off too.
#[inline]
pub(crate) fn cell_of(point: Vec2) -> IVec2 {
    const FAR: f32 = 2.0e9;
    // `floor` is a library call on baseline x86-64, and a cast has branches.
    dispatch!(Level::baseline(), simd => {
        let point = f32x4::load_array(simd, [at_most(at_least(point.x, -FAR), FAR), at_most(at_least(point.y, -FAR), FAR), 0.0, 0.0]);
        let whole: i32x4<_> = point.to_int();
        let below = whole + point.simd_lt(whole.to_float::<f32x4<_>>()).to_vector();
        IVec2::new(below[0], below[1])
    })
}

/// A block of cells, from `min` up to but not including `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub min: IVec2,
    pub max: IVec2,
}

impl Area {
    pub fn cell(cell: IVec2) -> Self {
        Self { min: cell, max: cell + 1 }
    }

    /// The cells under the box round two points, grown by `margin`.
    #[inline]
    pub fn around(a: Vec2, b: Vec2, margin: f32) -> Self {
        Self { min: cell_of(a.min(b) - margin), max: cell_of(a.max(b) + margin).saturating_add(IVec2::ONE) }
    }

    pub fn grown(self, by: i32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    #[inline]
    pub fn clipped(self, to: Self) -> Self {
        let min = self.min.max(to.min).min(to.max);
        Self { min, max: self.max.min(to.max).max(min) }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    #[inline]
    pub fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.min).all() && cell.cmplt(self.max).all()
    }

    pub fn size(self) -> IVec2 {
        self.max - self.min
    }

    pub fn count(self) -> usize {
        self.size().x as usize * self.size().y as usize
    }

    /// The place of a cell in row-major order.
    #[inline]
    pub fn index(self, cell: IVec2) -> usize {
        ((cell.y - self.min.y) * (self.max.x - self.min.x) + cell.x - self.min.x) as usize
    }

    /// The blocks of `1 << shift` cells a side that this area touches.
    #[inline]
    pub fn blocks(self, shift: i32) -> Self {
        if self.min.cmpge(self.max).any() {
            return Self::default();
        }
        Self { min: self.min >> shift, max: ((self.max - 1) >> shift) + 1 }
    }

    /// The cells of one block of `1 << shift` cells a side.
    pub fn of_block(block: IVec2, shift: i32) -> Self {
        Self { min: block << shift, max: (block + 1) << shift }
    }

    /// Row by row.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = IVec2> + Clone {
        let mut next = IVec2::new(self.min.x, if self.min.x < self.max.x { self.min.y } else { self.max.y });
        std::iter::from_fn(move || {
            let cell = next;
            next.x += 1;
            if next.x >= self.max.x {
                next = IVec2::new(self.min.x, next.y + 1);
            }
            (cell.y < self.max.y).then_some(cell)
        })
    }

    /// As the public `[x, y, width, height]`.
    pub fn to_rect(self) -> [u32; 4] {
        [self.min.x, self.min.y, self.size().x, self.size().y].map(|value| value as u32)
    }
}

/// The point of segment `ab` that is closest to `p`.
#[inline]
pub(crate) fn closest_on_segment(p: Vec2, a: Vec2, b: Vec2) -> Vec2 {
    let along = b - a;
    let reach = (p - a).dot(along);
    if reach <= 0.0 {
        return a;
    }
    let square = along.length_squared();
    if reach >= square { b } else { a + along * (reach / square) }
}

/// The squared distance from `p` to segment `ab`.
#[inline]
pub(crate) fn segment_gap_squared(p: Vec2, a: Vec2, b: Vec2) -> f32 {
    // Relative to `p`, so that far corners of a large map keep their precision.
    closest_on_segment(Vec2::ZERO, a - p, b - p).length_squared()
}

/// Whether segment `pq` comes nearer than `radius` to the box of half-size `half` at the origin.
#[inline]
pub(crate) fn capsule_hits_box(p: Vec2, q: Vec2, radius: f32, half: Vec2) -> bool {
    let (low, high) = (p.min(q), p.max(q));
    let along = q - p;
    let beside = along.perp_dot(p).abs() - (half.x * along.y.abs() + half.y * along.x.abs());
    let square = radius * radius;
    // One branch for each verdict, since none of its parts can be predicted.
    let is_apart = (low.cmpge(half + radius) | high.cmple(-half - radius)).bitmask() != 0;
    if is_apart | (beside > 0.0) & (beside * beside >= square * along.length_squared()) {
        return false;
    }
    let crosses = (beside <= 0.0) & ((low.cmple(half) & high.cmpge(-half)).bitmask() == 0b11);
    let end_is_near = |end: Vec2| (end.abs() - half).max(Vec2::ZERO).length_squared() < square;
    let corners = [half, -half, Vec2::new(half.x, -half.y), Vec2::new(-half.x, half.y)];
    crosses
        || end_is_near(p)
        || end_is_near(q)
        || corners.iter().any(|&corner| segment_gap_squared(corner, p, q) < square)
}

/// One side of a cell, as a flat box: its middle and its half-size.
#[inline]
pub(crate) fn side_of(cell: IVec2, side: usize) -> (Vec2, Vec2) {
    let outward = DIRECTIONS[side].as_vec2() * 0.5;
    (cell.as_vec2() + 0.5 + outward, outward.perp().abs())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_capsule_has_round_ends() {
        let half = Vec2::splat(0.5);
        let (p, q) = (Vec2::new(0.8, 0.8), Vec2::new(3.0, 0.8));
        assert!(!capsule_hits_box(p, q, 0.42, half));
        assert!(capsule_hits_box(p, q, 0.43, half));
        assert!(capsule_hits_box(Vec2::new(-5.0, 0.1), Vec2::new(5.0, -0.1), 0.01, half));
    }

    #[test]
    fn the_seeds_of_a_sunflower_do_not_drift_as_they_are_turned_on() {
        let seeds = (0..).zip(sunflower_seeds(100_000));
        assert_eq!(seeds.filter(|&(index, seed)| seed.distance(sunflower(index)) < 1e-3).count(), 100_000);
    }

    #[test]
    fn cells_of_negative_and_huge_points() {
        assert_eq!(cell_of(Vec2::new(-0.25, 3.0)), IVec2::new(-1, 3));
        assert_eq!(cell_of(Vec2::new(-1e20, 1e20)), IVec2::new(-2_000_000_000, 2_000_000_000));
    }
}
