//! Finds the units near a point, from a counting sort of last tick's positions.

use bytemuck::Pod;
use glam::{UVec2, Vec2};
use wide::{f32x4, u32x4};

use super::UnitState;
use super::units::Columns;

/// No unit heeds more. Only a pile that was spawned on one point has as many.
const MOST: usize = 256;
/// Units this many times the mean size get a grid of their own, so that they widen nobody's search.
const LARGE: f32 = 1.7;
/// A bucket's width and height, in extents. A search then covers two rows, each in about one step.
const BUCKET: Vec2 = Vec2::new(1.0, 4.6);
/// The entries that one step looks at.
const STEP: usize = 8;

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

/// The room that the results of a search need.
pub(crate) const ROOM: usize = MOST + STEP;

/// Four units, as seen from a point.
pub(crate) struct Lanes {
    pub offset: [f32x4; 2],
    pub distance_squared: f32x4,
    /// Negative for those that hold.
    pub radius: f32x4,
    pub team: u32x4,
}

/// The units in the order of their buckets, and one spare step.
#[derive(Clone, Debug, Default)]
struct Entries {
    xs: Vec<f32>,
    ys: Vec<f32>,
    radii: Vec<f32>,
    teams: Vec<u32>,
    rows: Vec<u32>,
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
        let buckets = (count * 2).next_power_of_two().max(256);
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
        UVec2::from_array((at * self.per_cell + 12_582_912.0).to_array().map(f32::to_bits))
    }

    #[inline]
    fn bucket(&self, cell: UVec2) -> usize {
        cell.y.wrapping_mul(self.stride).wrapping_add(cell.x) as usize & (self.starts.len() - 2)
    }

    /// Offers `scan` the runs of entries that may lie within `range` of a point.
    #[inline(always)]
    fn for_each_run(&self, at: Vec2, range: f32, mut scan: impl FnMut(usize, usize)) {
        let (low, high) = (self.cell(at - range), self.cell(at + range));
        let (size, buckets) = (high - low + 1, self.starts.len() - 1);
        let scans_all = size.x > self.stride || size.y as usize * self.stride as usize > buckets;
        let (rows, width) = if scans_all { (1, buckets) } else { (size.y, size.x as usize) };
        for y in low.y..low.y + rows {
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
pub(crate) struct Neighbours {
    tiers: [Tier; 2],
    entries: Entries,
    /// For each row, its entry. During the sort, its bucket and tier.
    keys: Vec<u32>,
}

/// What the sort needs to know of a class.
#[derive(Clone, Copy, Default)]
pub(crate) struct Size {
    pub radius: f32,
    /// The radius plus the longest step.
    pub extent: f32,
    /// The units alive.
    pub count: u32,
}

impl Neighbours {
    pub fn rebuild(&mut self, units: &Columns, sizes: &[Size]) {
        let classes = || sizes.iter().filter(|size| size.count > 0);
        let mean = classes().fold(0.0, |sum, size| sum + size.extent * size.count as f32) / units.len() as f32;
        let tier_of = |size: &Size| usize::from(size.extent > mean * LARGE);
        let places = || units.positions.iter().map(|&at| Vec2::from(at));
        let (low, high) = places().fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        for (index, tier) in self.tiers.iter_mut().enumerate() {
            let members = classes().filter(|size| tier_of(size) == index);
            let (count, extent) = members.fold((0, 0.0_f32), |all, size| (all.0 + size.count, all.1.max(size.extent)));
            tier.reset(count as usize, extent, high - low);
        }
        self.keys.clear();
        self.keys.extend(places().zip(&units.classes).map(|(at, class)| {
            let index = tier_of(&sizes[class.index()]);
            let tier = &mut self.tiers[index];
            let bucket = tier.bucket(tier.cell(at));
            tier.starts[bucket] += 1;
            (bucket * 2 + index) as u32
        }));
        self.tiers.iter_mut().flat_map(|tier| &mut tier.starts).fold(0, |sum, start| {
            *start += sum;
            *start
        });
        let Entries { xs, ys, radii, teams, rows } = &mut self.entries;
        [&mut *xs, ys, radii].into_iter().for_each(|column| column.resize(units.len() + STEP, 0.0));
        [&mut *teams, rows].into_iter().for_each(|column| column.resize(units.len() + STEP, 0));
        for (row, key) in self.keys.iter_mut().enumerate().rev() {
            let start = &mut self.tiers[*key as usize % 2].starts[*key as usize / 2];
            *start -= 1;
            *key = *start;
            let (entry, radius) = (*start as usize, sizes[units.classes[row].index()].radius);
            [xs[entry], ys[entry]] = units.positions[row];
            radii[entry] = if units.states[row] == UnitState::Holding { -radius } else { radius };
            (teams[entry], rows[entry]) = (units.teams[row], row as u32);
        }
    }

    /// The row of a unit that a search found.
    #[inline]
    pub fn row(&self, entry: u32) -> u32 {
        self.entries.rows[entry as usize]
    }

    /// Lists and counts the others that may come within `reach` of a unit in this tick, and that `matter`.
    #[inline(always)]
    pub fn near(&self, row: u32, at: Vec2, reach: f32, found: &mut [u32], matter: impl Fn(&Lanes) -> f32x4) -> usize {
        let (entries, found, mut count) = (&self.entries, &mut found[..ROOM], 0);
        let own = self.keys[row as usize] as usize;
        for tier in self.tiers.iter().rev().filter(|tier| tier.extent > 0.0) {
            let range = reach + tier.extent;
            tier.for_each_run(at, range, |mut first, end| {
                while first < end && count < MOST {
                    let ([xs, ys], limit) = (
                        [&entries.xs, &entries.ys].map(|column| step_of::<_, f32x4>(column, first)),
                        f32x4::splat(range * range),
                    );
                    let offsets = [0, 1].map(|half| [xs[half] - at.x, ys[half] - at.y]);
                    let squares = offsets.map(|[x, y]| x * x + y * y);
                    let in_range = squares[0].simd_lt(limit).to_bitmask() | squares[1].simd_lt(limit).to_bitmask() << 4;
                    let others = ((1 << (end - first).min(STEP)) - 1) & !(1 << own.wrapping_sub(first).min(STEP));
                    if in_range & others != 0 {
                        let (radii, teams) = (step_of(&entries.radii, first), step_of(&entries.teams, first));
                        for half in 0..2 {
                            let lanes = Lanes {
                                offset: offsets[half],
                                distance_squared: squares[half],
                                radius: radii[half],
                                team: teams[half],
                            };
                            let kept = matter(&lanes).to_bitmask() & (in_range & others) >> (4 * half);
                            let (packed, more) = PACKED[kept as usize % 16];
                            let indices = u32x4::from_array(packed) + u32x4::splat((first + 4 * half) as u32);
                            found[count..count + 4].copy_from_slice(&indices.to_array());
                            count += more;
                        }
                    }
                    first += STEP;
                }
            });
        }
        count
    }
}

#[inline(always)]
fn step_of<T: Pod, Half: Pod>(column: &[T], first: usize) -> [Half; 2] {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&column[first..first + STEP]))
}
