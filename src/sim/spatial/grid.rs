//! A counting sort of some units by place.

use bytemuck::Pod;
use glam::{UVec2, Vec2};
use wide::{f32x4, u32x4};

/// Units this many times the mean size get a tier of their own, so that they widen nobody's search.
const LARGE: f32 = 1.7;
/// A bucket's width and height, in extents. A search then covers two rows, each in about one step.
const BUCKET: Vec2 = Vec2::new(1.0, 4.6);
/// The entries that one step looks at.
pub(super) const STEP: usize = 8;
/// Beyond this, cell numbers would leave the range that rounds exactly.
const LONGEST_RANGE: f32 = 10_000.0;
/// Two for each layer.
const TIERS: usize = 6;

/// Units meet only those of their own layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Ground,
    Air,
    /// They meet nobody, but a game's questions find them.
    Ghosts,
}

/// What the sort needs to know of a unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub at: Vec2,
    /// Negative for one that does not give way to friends.
    pub radius: f32,
    /// The radius plus the longest step.
    pub extent: f32,
    pub team: u32,
    pub row: u32,
    pub layer: Layer,
}

/// For each mask of four lanes, the lanes that are set, and how many they are.
const PACKED: [([u32; 4], usize); 16] = {
    let (mut table, mut index) = ([([0; 4], 0); 16], 0);
    while index < 64 {
        let (mask, lane) = (index / 4, index % 4);
        if mask >> lane & 1 == 1 {
            table[mask].0[table[mask].1] = lane as u32;
            table[mask].1 += 1;
        }
        index += 1;
    }
    table
};

/// Four units, as seen from a point.
pub(crate) struct Lanes {
    pub offset: [f32x4; 2],
    pub distance_squared: f32x4,
    /// As in [`Entry`].
    pub radius: f32x4,
    pub team: u32x4,
}

/// The units in the order of their buckets, and one spare step.
#[derive(Clone, Debug, Default)]
struct Sorted {
    xs: Vec<f32>,
    ys: Vec<f32>,
    radii: Vec<f32>,
    teams: Vec<u32>,
    rows: Vec<u32>,
}

impl Sorted {
    /// The two halves of a step of entries as seen from a point: their offsets, and their squared distances.
    #[inline(always)]
    fn offsets(&self, first: usize, at: Vec2) -> ([[f32x4; 2]; 2], [f32x4; 2]) {
        let (xs, ys): ([f32x4; 2], [f32x4; 2]) = (step_of(&self.xs, first), step_of(&self.ys, first));
        let ([x0, y0], [x1, y1]) = ([xs[0] - at.x, ys[0] - at.y], [xs[1] - at.x, ys[1] - at.y]);
        ([[x0, y0], [x1, y1]], [x0 * x0 + y0 * y0, x1 * x1 + y1 * y1])
    }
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
    fn reset(&mut self, count: usize, extent: f32, span: Vec2) {
        let buckets = if count == 0 { 0 } else { (count * 2).next_power_of_two().max(256) };
        (self.per_cell, self.extent) = (1.0 / (BUCKET * extent.max(0.05)), extent);
        // If the box fits, far units share no bucket.
        let size = span * self.per_cell + 16.0;
        self.stride = if size.x * size.y < buckets as f32 { size.x as u32 } else { 2 * buckets.isqrt() as u32 + 3 };
        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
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
    pub fn rebuild(&mut self, entries: impl Iterator<Item = Entry> + Clone) {
        let (mut low, mut high, mut total, mut count) = (Vec2::MAX, Vec2::MIN, 0.0, 0);
        let (mut counts, mut extents) = ([0; TIERS], [0.0_f32; TIERS]);
        for entry in entries.clone() {
            (low, high, total, count) = (low.min(entry.at), high.max(entry.at), total + entry.extent, count + 1);
            let tier = 2 * entry.layer as usize;
            (counts[tier], extents[tier]) = (counts[tier] + 1, crate::geometry::at_least(entry.extent, extents[tier]));
        }
        self.mean_extent = total / count.max(1) as f32;
        let large = self.mean_extent * LARGE;
        let tier_of = |entry: &Entry| 2 * entry.layer as usize + usize::from(entry.extent > large);
        if extents.iter().any(|&extent| extent > large) {
            (counts, extents) = Default::default();
            for entry in entries.clone() {
                let tier = tier_of(&entry);
                (counts[tier], extents[tier]) = (counts[tier] + 1, entry.extent.max(extents[tier]));
            }
        }
        for (index, tier) in self.tiers.iter_mut().enumerate() {
            tier.reset(counts[index], extents[index], high - low);
        }
        self.keys.clear();
        self.keys.extend(entries.clone().map(|entry| {
            let index = tier_of(&entry);
            let tier = &mut self.tiers[index];
            let bucket = tier.bucket(tier.cell(entry.at));
            tier.starts[bucket] += 1;
            (bucket * STEP + index) as u32
        }));
        self.tiers.iter_mut().flat_map(|tier| &mut tier.starts).fold(0, |sum, start| {
            *start += sum;
            *start
        });
        let Sorted { xs, ys, radii, teams, rows } = &mut self.sorted;
        [&mut *xs, ys, radii].into_iter().for_each(|column| column.resize(count + STEP, 0.0));
        [&mut *teams, rows].into_iter().for_each(|column| column.resize(count + STEP, 0));
        for (entry, &key) in entries.zip(&self.keys) {
            let start = &mut self.tiers[key as usize % STEP].starts[key as usize / STEP];
            *start -= 1;
            let place = *start as usize;
            (xs[place], ys[place], radii[place]) = (entry.at.x, entry.at.y, entry.radius);
            (teams[place], rows[place]) = (entry.team, entry.row);
        }
    }

    /// Appends the rows of the others that may come within `reach` of a unit in this step, and that
    /// `matter`. It stops when `found` has less than a [`STEP`] of room.
    #[inline(always)]
    pub fn near(
        &self,
        me: &Entry,
        reach: f32,
        found: &mut [u32],
        count: &mut usize,
        matter: &impl Fn(&Lanes) -> f32x4,
    ) {
        if self.keys.is_empty() {
            return;
        }
        let (sorted, before, mut listed) = (&self.sorted, *count, *count);
        for tier in self.tiers[2 * me.layer as usize..][..2].iter().rev().filter(|tier| tier.extent > 0.0) {
            let range = reach + tier.extent;
            let limit = f32x4::splat(range * range);
            tier.for_each_run(
                me.at,
                range,
                #[inline(always)]
                |mut first, end| {
                    while first < end && listed + STEP <= found.len() {
                        let (offsets, squares) = sorted.offsets(first, me.at);
                        let in_range =
                            squares[0].simd_lt(limit).to_bitmask() | squares[1].simd_lt(limit).to_bitmask() << 4;
                        let in_range = in_range & ((1 << (end - first).min(STEP)) - 1);
                        let (radii, teams) = (step_of(&sorted.radii, first), step_of(&sorted.teams, first));
                        for half in 0..2 {
                            let (offset, distance_squared) = (offsets[half], squares[half]);
                            let lanes = Lanes { offset, distance_squared, radius: radii[half], team: teams[half] };
                            let (packed, more) =
                                PACKED[(matter(&lanes).to_bitmask() & in_range >> (4 * half)) as usize % 16];
                            let places = u32x4::from_array(packed) + u32x4::splat((first + 4 * half) as u32);
                            found[listed..listed + 4].copy_from_slice(&places.to_array());
                            listed += more;
                        }
                        first += STEP;
                    }
                },
            );
        }
        for place in before..listed {
            found[*count] = sorted.rows[found[place] as usize];
            *count += usize::from(found[*count] != me.row);
        }
    }

    /// Offers the rows of all that may reach into a circle now, but for those of one team.
    #[inline]
    pub fn for_each_within(&self, at: Vec2, radius: f32, except: Option<u32>, visit: &mut impl FnMut(usize)) {
        let sorted = &self.sorted;
        let (team, excepts) = (u32x4::splat(except.unwrap_or(0)), if except.is_some() { 0xFF } else { 0 });
        for tier in self.tiers.iter().filter(|tier| tier.extent > 0.0) {
            let range = radius + tier.extent;
            let limit = f32x4::splat(range * range);
            tier.for_each_run(at, range, |first, end| {
                for first in (first..end).step_by(STEP) {
                    let mask = |halves: [f32x4; 2]| halves[0].to_bitmask() | halves[1].to_bitmask() << 4;
                    let teams: [u32x4; 2] = step_of(&sorted.teams, first);
                    let teams = bytemuck::cast([teams[0].simd_eq(team), teams[1].simd_eq(team)]);
                    let others = !(mask(teams) & excepts) & ((1 << (end - first).min(STEP)) - 1);
                    if others == 0 {
                        continue;
                    }
                    let (_, squares) = sorted.offsets(first, at);
                    let in_range = mask([squares[0].simd_le(limit), squares[1].simd_le(limit)]);
                    crate::geometry::bits(in_range & others).for_each(|lane| visit(sorted.rows[first + lane] as usize));
                }
            });
        }
    }
}

#[inline(always)]
fn step_of<T: Pod, Half: Pod>(column: &[T], first: usize) -> [Half; 2] {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&column[first..first + STEP]))
}
