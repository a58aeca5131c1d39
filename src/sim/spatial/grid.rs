//! A counting sort of some bodies by place.

use glam::{UVec2, Vec2};

use super::heap::{Entry, Extent, Heap};
use super::lists::{Entries, Lists, Seekers};
use crate::geometry::bits;
use crate::growth::resize_closely;
use crate::simd::{Floats, MOST_LANES, Simd, Vectors};

/// A bucket's width and height, in the range of a usual search. Such a search then covers two rows of them.
const BUCKET: Vec2 = Vec2::new(0.7, 2.0);
const FEWEST_BUCKETS: usize = 256;
/// Beyond this, cell numbers would leave the range that rounds exactly.
const LONGEST_RANGE: f32 = 10_000.0;
/// Adding 1.5 × 2²³ rounds a value into the low bits, far more cheaply than a cast.
const ROUNDING: f32 = 12_582_912.0;
/// The place of an entry that has been struck out. No search reaches it.
const NOWHERE: f32 = -1e15;

/// Its buckets wrap round, so that its size follows the bodies and not the map.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    per_cell: Vec2,
    stride: u32,
    /// Where each bucket's entries begin, and where the last one's end.
    starts: Vec<u32>,
    /// The entries in the order of their buckets, and spare ones for the last lanes.
    xs: Vec<f32>,
    ys: Vec<f32>,
    radii: Vec<f32>,
    rows: Vec<u32>,
    count: usize,
    extent: Extent,
}

impl Grid {
    /// Sorts the entries of some heaps. `reach` is that of a usual seeker.
    pub fn rebuild<'a>(&mut self, heaps: impl Iterator<Item = &'a Heap> + Clone, reach: f32) {
        self.extent = heaps.clone().map(|heap| heap.extent).fold(Extent::default(), Extent::joined);
        let count = heaps.clone().map(|heap| heap.entries.len()).sum();
        if std::mem::replace(&mut self.count, count) > 0 || count > 0 {
            self.lay_out(reach + self.extent.radius);
            self.sort(heaps.map(|heap| &heap.entries[..]));
        }
    }

    fn lay_out(&mut self, range: f32) {
        let buckets = self.count.next_power_of_two().max(FEWEST_BUCKETS);
        self.per_cell = 1.0 / (BUCKET * range.max(0.05));
        // If the box fits, far bodies share no bucket.
        let size = (self.extent.high - self.extent.low).max(Vec2::ZERO) * self.per_cell + Vec2::new(16.0, 4.0);
        self.stride = if size.x * size.y < buckets as f32 { size.x as u32 } else { 2 * buckets.isqrt() as u32 + 3 };
        self.starts.clear();
        resize_closely(&mut self.starts, buckets + 1);
        for column in [&mut self.xs, &mut self.ys, &mut self.radii] {
            resize_closely(column, self.count + MOST_LANES);
        }
        resize_closely(&mut self.rows, self.count + MOST_LANES);
    }

    fn sort<'a>(&mut self, heaps: impl Iterator<Item = &'a [Entry]> + Clone) {
        let (mut starts, length) = (std::mem::take(&mut self.starts), self.rows.len());
        let (per_cell, stride, mask) = (self.per_cell, self.stride, starts.len() - 2);
        let bucket_of = |entry: &Entry| bucket_of(cell_of(entry.at, per_cell), stride) & mask;
        heaps.clone().for_each(|entries| entries.iter().for_each(|entry| starts[bucket_of(entry)] += 1));
        let mut sum = 0;
        for start in &mut starts {
            sum += *start;
            *start = sum;
        }
        let (xs, ys) = (&mut self.xs[..length], &mut self.ys[..length]);
        let (radii, rows) = (&mut self.radii[..length], &mut self.rows[..]);
        for entries in heaps {
            for entry in entries {
                let start = &mut starts[bucket_of(entry)];
                *start -= 1;
                let place = *start as usize;
                (xs[place], ys[place], radii[place], rows[place]) = (entry.at.x, entry.at.y, entry.radius, entry.row);
            }
        }
        self.starts = starts;
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline(always)]
    fn cell(&self, at: Vec2) -> UVec2 {
        cell_of(at, self.per_cell)
    }

    #[inline(always)]
    fn bucket(&self, cell: UVec2) -> usize {
        bucket_of(cell, self.stride) & (self.starts.len() - 2)
    }

    /// Strikes out the entry of a row that was sorted `at` a point, if it has one.
    pub fn strike(&mut self, row: u32, at: Vec2) {
        if !self.is_empty() {
            let bucket = self.bucket(self.cell(at));
            let mut places = self.starts[bucket] as usize..self.starts[bucket + 1] as usize;
            places.find(|&place| self.rows[place] == row).into_iter().for_each(|place| self.xs[place] = NOWHERE);
        }
    }

    /// Adds to each seeker's list the other rows whose rims are within its reach.
    #[inline(always)]
    pub fn list<S: Simd>(&self, simd: S, seekers: &Seekers, lists: &mut Lists) {
        let (at, range) = (Vectors::load(simd, &seekers.at), Floats::load(simd, &seekers.reaches) + self.extent.radius);
        let (west, east, north, south) = (at.x - range, at.x + range, at.y - range, at.y + range);
        let is_near = east.above(self.extent.low.x)
            & west.below(self.extent.high.x)
            & south.above(self.extent.low.y)
            & north.below(self.extent.high.y);
        let looking = seekers.lanes & is_near.to_bits();
        if looking == 0 {
            return;
        }
        let [west, east] = [(west * self.per_cell.x + ROUNDING).bits(), (east * self.per_cell.x + ROUNDING).bits()];
        let [north, south] = [(north * self.per_cell.y + ROUNDING).bits(), (south * self.per_cell.y + ROUNDING).bits()];
        let (buckets, width) = (self.starts.len() as u32 - 1, east - west + 1);
        let upper = (north * self.stride + west) & (buckets - 1);
        let lower = upper + self.stride;
        let is_usual = (south - north).below(2) & (lower + width).below(buckets) & width.below(self.stride);
        let usual = looking & (is_usual & range.below(LONGEST_RANGE)).to_bits();
        let ends = [upper + width, lower + south.above(north).pick_words(width, 0)];
        let [upper, lower, upper_end, lower_end] =
            [upper.to_line(), lower.to_line(), ends[0].to_line(), ends[1].to_line()];
        let (starts, entries) = (&self.starts[..], self.entries());
        for lane in bits(usual).map(|lane| lane % MOST_LANES) {
            let run = |first: u32, end: u32| [starts[first as usize] as usize, starts[end as usize] as usize];
            let runs = [run(upper[lane], upper_end[lane]), run(lower[lane], lower_end[lane])];
            if !entries.sift_at_once(simd, runs, seekers, lane, lists) {
                entries.sift(simd, runs, seekers, lane, lists);
            }
        }
        for lane in bits(looking & !usual) {
            self.list_widely(simd, seekers, lane, lists);
        }
    }

    #[inline(never)]
    fn list_widely<S: Simd>(&self, simd: S, seekers: &Seekers, lane: usize, lists: &mut Lists) {
        let (at, range) =
            (Vec2::new(seekers.at[0][lane], seekers.at[1][lane]), seekers.reaches[lane] + self.extent.radius);
        simd.vectorize(
            #[inline(always)]
            || {
                self.for_each_run(
                    at,
                    range,
                    #[inline(always)]
                    |run| self.entries().sift(simd, [run], seekers, lane, lists),
                );
            },
        );
    }

    /// The compiler then knows that one range check serves all columns.
    #[inline(always)]
    fn entries(&self) -> Entries<'_> {
        let length = self.xs.len();
        Entries { xs: &self.xs, ys: &self.ys[..length], radii: &self.radii[..length], rows: &self.rows[..length] }
    }

    /// Offers `scan` the runs of entries that may lie within `range` of a point.
    #[inline(always)]
    fn for_each_run(&self, at: Vec2, range: f32, mut scan: impl FnMut([usize; 2])) {
        let (low, high) = ((at - range).max(self.extent.low), (at + range).min(self.extent.high));
        if low.x > high.x || low.y > high.y {
            return;
        }
        let (low, high) = (self.cell(low), self.cell(high));
        let (size, buckets) = (high.wrapping_sub(low).wrapping_add(UVec2::ONE), self.starts.len() - 1);
        let scans_all = size.x > self.stride || size.y as usize * self.stride as usize > buckets;
        let (rows, width) = if scans_all { (1, buckets) } else { (size.y, size.x as usize) };
        for y in (0..rows).map(|row| low.y.wrapping_add(row)) {
            let (mut first, mut left) = (self.bucket(UVec2::new(low.x, y)), width);
            while left > 0 {
                let end = (first + left).min(buckets);
                scan([self.starts[first] as usize, self.starts[end] as usize]);
                (first, left) = (0, first + left - end);
            }
        }
    }

    /// Offers the rows of all that may reach into a circle after their step.
    #[inline]
    pub fn for_each_within(&self, at: Vec2, radius: f32, visit: &mut impl FnMut(usize)) {
        if self.is_empty() {
            return;
        }
        let reach = radius + self.extent.stride;
        self.for_each_run(at, reach + self.extent.radius, |[first, end]| {
            let entries = self.xs[first..end].iter().zip(&self.ys[first..end]).zip(&self.radii[first..end]);
            for (((&x, &y), &size), &row) in entries.zip(&self.rows[first..end]) {
                if at.distance_squared(Vec2::new(x, y)) <= (reach + size) * (reach + size) {
                    visit(row as usize);
                }
            }
        });
    }
}

#[inline(always)]
fn cell_of(at: Vec2, per_cell: Vec2) -> UVec2 {
    bytemuck::cast(at * per_cell + ROUNDING)
}

/// Before it wraps round.
#[inline(always)]
fn bucket_of(cell: UVec2, stride: u32) -> usize {
    cell.y.wrapping_mul(stride).wrapping_add(cell.x) as usize
}
