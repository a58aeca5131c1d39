//! The buckets of the units of one layer and size.

use bytemuck::cast;
use glam::{UVec2, Vec2};

use crate::growth::resize_closely;
use crate::simd::{Floats, Mask, Vectors, Words};

/// A bucket's width and height, in extents. A search then covers two rows, each in about one step.
const BUCKET: Vec2 = Vec2::new(1.0, 4.6);
/// Beyond this, cell numbers would leave the range that rounds exactly.
const LONGEST_RANGE: f32 = 10_000.0;
/// Adding 1.5 × 2²³ rounds a value into the low bits, far more cheaply than a cast.
const ROUNDING: f32 = 12_582_912.0;

/// A grid that wraps round, so that its size follows the units and not the map.
#[derive(Clone, Debug, Default)]
pub(super) struct Tier {
    per_cell: Vec2,
    stride: u32,
    /// Where each bucket's entries begin, and where the last one's end.
    pub starts: Vec<u32>,
    /// The most that a member's radius and step add up to, or 0 if it has none.
    pub extent: f32,
}

impl Tier {
    /// `span` is the size of the box round all units.
    pub fn reset(&mut self, count: usize, extent: f32, scale: f32, span: Vec2) {
        let buckets = if count == 0 { 0 } else { (count * 2).next_power_of_two().max(256) };
        (self.per_cell, self.extent) = (1.0 / (BUCKET * (extent * scale).max(0.05)), extent);
        // If the box fits, far units share no bucket.
        let size = span * self.per_cell + 16.0;
        self.stride = if size.x * size.y < buckets as f32 { size.x as u32 } else { 2 * buckets.isqrt() as u32 + 3 };
        self.starts.clear();
        resize_closely(&mut self.starts, buckets + 1);
    }

    #[inline]
    fn cell(&self, at: Vec2) -> UVec2 {
        bytemuck::cast(at * self.per_cell + ROUNDING)
    }

    #[inline]
    fn bucket(&self, cell: UVec2) -> usize {
        cell.y.wrapping_mul(self.stride).wrapping_add(cell.x) as usize & (self.starts.len() - 2)
    }

    /// That of the bucket which holds a point.
    #[inline(always)]
    pub fn start_of(&mut self, at: Vec2) -> &mut u32 {
        let bucket = self.bucket(self.cell(at));
        &mut self.starts[bucket]
    }

    /// For each of four points, the first and the end of two stretches of buckets that hold all entries within `range`
    /// of it. They are right only in the lanes of the mask, since some searches need more than two.
    #[inline(always)]
    pub fn two_stretches(&self, at: Vectors, range: Floats) -> ([Words; 4], Mask) {
        let cell = |at: Floats, per_cell: f32| cast::<_, Words>(at * per_cell + ROUNDING);
        let (west, north) = (cell(at.x - range, self.per_cell.x), cell(at.y - range, self.per_cell.y));
        let (east, south) = (cell(at.x + range, self.per_cell.x), cell(at.y + range, self.per_cell.y));
        let (stride, buckets) = (Words::splat(self.stride as i32), Words::splat(self.starts.len() as i32 - 1));
        let (width, has_lower, last) = (east - west + Words::ONE, south.simd_gt(north), buckets - Words::ONE);
        let upper = (north * stride + west) & last;
        let lower = (upper + (stride & has_lower)) & last;
        let wraps = (upper + width).simd_gt(buckets) | (lower + width).simd_gt(buckets) | width.simd_gt(stride);
        let needs_more = cast::<_, Mask>(wraps | (south - north).simd_gt(Words::ONE)) | range.simd_gt(LONGEST_RANGE);
        ([upper, upper + width, lower, lower + (width & has_lower)], !needs_more)
    }

    /// Offers `scan` the runs of entries that may lie within `range` of a point.
    #[inline(always)]
    pub fn for_each_run(&self, at: Vec2, range: f32, mut scan: impl FnMut(usize, usize)) {
        let (low, high) = (self.cell(at - range), self.cell(at + range));
        let (size, buckets) = (high.wrapping_sub(low).wrapping_add(UVec2::ONE), self.starts.len() - 1);
        let scans_all =
            range > LONGEST_RANGE || size.x > self.stride || size.y as usize * self.stride as usize > buckets;
        let (rows, width) = if scans_all { (1, buckets) } else { (size.y, size.x as usize) };
        for y in (0..rows).map(|row| low.y.wrapping_add(row)) {
            let (mut first, mut left) = (self.bucket(UVec2::new(low.x, y)), width);
            while left > 0 {
                let end = (first + left).min(buckets);
                scan(self.starts[first] as usize, self.starts[end] as usize);
                (first, left) = (0, first + left - end);
            }
        }
    }
}
