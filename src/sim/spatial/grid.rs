//! A counting sort of some units by place.

use glam::{UVec2, Vec2};
use wide::{f32x4, u32x4};

use super::sorted::{Layer, Lists, Run, SEEKERS, STEP, Seeker, Sorted, step_of};
use crate::growth::resize_closely;

/// Units this many times the mean size get a tier of their own, so that they widen nobody's search.
const LARGE: f32 = 1.35;
/// A bucket's width and height, in extents. A search then covers two rows, each in about one step.
const BUCKET: Vec2 = Vec2::new(1.0, 4.6);

/// Beyond this, cell numbers would leave the range that rounds exactly.
const LONGEST_RANGE: f32 = 10_000.0;
const LAYERS: usize = 3;
const TIERS: usize = 2 * LAYERS;

/// What the sort needs to know of a unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub at: Vec2,

    /// The radius plus the longest step.
    pub extent: f32,
    pub team: u32,
    pub row: u32,
    pub layer: Layer,
}

/// A grid that wraps round, so that its size follows the units and not the map.
#[derive(Clone, Debug, Default)]
struct Tier {
    per_cell: Vec2,
    stride: u32,
    /// Where each bucket's entries begin, and where the last one's end.
    starts: Vec<u32>,
    /// The most that a member's radius and step add up to, or 0 if it has none.
    extent: f32,
}

impl Tier {
    /// `span` is the size of the box round all units.
    fn reset(&mut self, count: usize, extent: f32, scale: f32, span: Vec2) {
        let buckets = if count == 0 { 0 } else { (count * 2).next_power_of_two().max(256) };
        (self.per_cell, self.extent) = (1.0 / (BUCKET * (extent * scale).max(0.05)), extent);
        // If the box fits, far units share no bucket.
        let size = span * self.per_cell + 16.0;
        self.stride = if size.x * size.y < buckets as f32 { size.x as u32 } else { 2 * buckets.isqrt() as u32 + 3 };
        self.starts.clear();
        resize_closely(&mut self.starts, buckets + 1);
    }

    /// Adding 1.5 × 2²³ rounds a value into the low bits, far more cheaply than a cast.
    #[inline]
    fn cell(&self, at: Vec2) -> UVec2 {
        bytemuck::cast(at * self.per_cell + 12_582_912.0)
    }

    #[inline]
    fn bucket(&self, cell: UVec2) -> usize {
        cell.y.wrapping_mul(self.stride).wrapping_add(cell.x) as usize & (self.starts.len() - 2)
    }

    /// The runs of entries that may lie within `range` of a point, unless they may be more than two.
    #[inline(always)]
    fn two_runs(&self, at: Vec2, range: f32) -> Option<[[u32; 2]; 2]> {
        let (low, high) = (self.cell(at - range), self.cell(at + range));
        let size = high.wrapping_sub(low).wrapping_add(UVec2::ONE);
        let [upper, lower] = [low.y, high.y].map(|y| self.bucket(UVec2::new(low.x, y)));
        let (width, buckets) = (size.x as usize, self.starts.len() - 1);
        if (range > LONGEST_RANGE) | (size.y > 2) | (size.x > self.stride) | (upper.max(lower) + width > buckets) {
            return None;
        }
        let lower_end = lower + width * usize::from(size.y == 2);
        Some([[self.starts[upper], self.starts[upper + width]], [self.starts[lower], self.starts[lower_end]]])
    }

    /// Offers `scan` the runs of entries that may lie within `range` of a point.
    #[inline(always)]
    fn for_each_run(&self, at: Vec2, range: f32, mut scan: impl FnMut(usize, usize)) {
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

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    tiers: [Tier; TIERS],
    sorted: Sorted,
    /// During the sort, each unit's bucket and tier.
    keys: Vec<u32>,
    pub mean_extent: f32,
}

impl Grid {
    /// The result depends on the entries alone, and not on what the grid held before.
    /// `scale` is that of its buckets.
    pub fn rebuild<E: Iterator<Item = Entry>>(&mut self, scale: f32, entries: impl Fn() -> E) {
        let (mut low, mut high, mut total, mut count) = (Vec2::MAX, Vec2::MIN, 0.0, 0);
        let (mut counts, mut extents) = ([0; TIERS], [0.0_f32; TIERS]);
        for entry in entries() {
            (low, high, total, count) = (low.min(entry.at), high.max(entry.at), total + entry.extent, count + 1);
            let tier = 2 * entry.layer as usize;
            (counts[tier], extents[tier]) = (counts[tier] + 1, crate::geometry::at_least(entry.extent, extents[tier]));
        }
        self.mean_extent = total / count.max(1) as f32;
        let large = self.mean_extent * LARGE;
        let tier_of = |entry: &Entry| 2 * entry.layer as usize + usize::from(entry.extent > large);
        if extents.iter().any(|&extent| extent > large) {
            (counts, extents) = Default::default();
            for entry in entries() {
                let tier = tier_of(&entry);
                (counts[tier], extents[tier]) = (counts[tier] + 1, entry.extent.max(extents[tier]));
            }
        }
        for (index, tier) in self.tiers.iter_mut().enumerate() {
            tier.reset(counts[index], extents[index], scale, high - low);
        }
        resize_closely(&mut self.keys, count);
        for (entry, key) in entries().zip(&mut self.keys) {
            let index = tier_of(&entry);
            let tier = &mut self.tiers[index];
            let bucket = tier.bucket(tier.cell(entry.at));
            tier.starts[bucket] += 1;
            *key = (bucket * STEP + index) as u32;
        }
        self.tiers.iter_mut().flat_map(|tier| &mut tier.starts).fold(0, |sum, start| {
            *start += sum;
            *start
        });
        let Sorted { xs, ys, teams, rows } = &mut self.sorted;
        [&mut *xs, ys].into_iter().for_each(|column| resize_closely(column, count + STEP));
        [&mut *teams, rows].into_iter().for_each(|column| resize_closely(column, count + STEP));
        for (entry, &key) in entries().zip(&self.keys) {
            let start = &mut self.tiers[key as usize % STEP].starts[key as usize / STEP];
            *start -= 1;
            let place = *start as usize;
            (xs[place], ys[place]) = (entry.at.x, entry.at.y);
            (teams[place], rows[place]) = (entry.team, entry.row);
        }
    }

    /// Adds to each seeker's list the entries that may come within its reach in this step, by their
    /// places plus `base`. Whether a run is empty or long is a toss of a coin, so no branch depends on that.
    #[inline(never)]
    pub fn near(&self, base: u32, seekers: &[Seeker], lists: &mut Lists) {
        let (mut runs, mut count) = ([Run::default(); 2 * SEEKERS * TIERS / LAYERS + 1], 0);
        let solid = &self.tiers[..2 * Layer::Ghosts as usize];
        for (index, tier) in solid.iter().enumerate().rev().filter(|(_, tier)| tier.extent > 0.0) {
            for (number, seeker) in (0..).zip(seekers).filter(|(_, seeker)| seeker.layer as usize == index / 2) {
                let range = seeker.reach + tier.extent;
                let run = |first, end| Run { seeker: number, limit: range * range, first, end };
                match tier.two_runs(seeker.at, range) {
                    Some(both) => both.into_iter().for_each(|[first, end]| {
                        runs[count] = run(first, end);
                        count += usize::from(first < end);
                    }),
                    None => tier.for_each_run(seeker.at, range, |first, end| {
                        for first in (first..end).step_by(STEP) {
                            self.sorted.sift(run(first as u32, end as u32), base, seekers, lists);
                        }
                    }),
                }
            }
        }
        // One step of each run in turn.
        while count > 0 {
            let mut kept = 0;
            for index in 0..count {
                let run = runs[index];
                let has_room = self.sorted.sift(run, base, seekers, lists);
                let first = run.first + STEP as u32;
                runs[kept] = Run { first, ..run };
                kept += usize::from((first < run.end) & has_room);
            }
            count = kept;
        }
    }

    #[inline(always)]
    pub fn rows(&self) -> &[u32] {
        &self.sorted.rows
    }

    /// Offers the rows of all that may reach into a circle now, but for those of one team.
    #[inline]
    pub fn for_each_within(&self, at: Vec2, radius: f32, except: Option<u32>, visit: &mut impl FnMut(usize)) {
        let sorted = &self.sorted;
        let (team, excepts) = (u32x4::splat(except.unwrap_or(0)), if except.is_some() { 0xFF } else { 0 });
        for tier in self.tiers.iter().filter(|tier| tier.extent > 0.0) {
            let range = radius + tier.extent;
            tier.for_each_run(at, range, |first, end| {
                for first in (first..end).step_by(STEP) {
                    let mask = |halves: [f32x4; 2]| halves[0].to_bitmask() | halves[1].to_bitmask() << 4;
                    let teams: [u32x4; 2] = step_of(&sorted.teams, first);
                    let teams = bytemuck::cast([teams[0].simd_eq(team), teams[1].simd_eq(team)]);
                    let others = !(mask(teams) & excepts) & ((1 << (end - first).min(STEP)) - 1);
                    if others == 0 {
                        continue;
                    }
                    let in_range = sorted.within(first, at, range * range);
                    crate::geometry::bits(in_range & others).for_each(|lane| visit(sorted.rows[first + lane] as usize));
                }
            });
        }
    }
}
