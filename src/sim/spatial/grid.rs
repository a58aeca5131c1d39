//! A counting sort of some units by place.

use bytemuck::cast;
use glam::Vec2;
use wide::{f32x4, u32x4};

use super::sorted::{Layer, List, Run, SEEKERS, STEP, Seekers, Sorted, step_of};
use super::tier::Tier;
use crate::growth::{reserve_closely, resize_closely, trim};
use crate::simd::{Floats, LANES, Mask, Vectors, Words, each, lanes_in, same};

/// Units this many times the mean size get a tier of their own, so that they widen nobody's search.
const LARGE: f32 = 1.35;
const LAYERS: usize = 3;
const TIERS: usize = 2 * LAYERS;

/// More than two for each seeker and tier of its layer, and a power of two.
const MOST_RUNS: usize = 8 * SEEKERS;

/// Scratch memory of [`Grid::near`].
pub(crate) struct Runs([Run; MOST_RUNS]);

impl Default for Runs {
    fn default() -> Self {
        Self([Run::default(); _])
    }
}

/// What the sort needs to know of a unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub at: Vec2,

    /// The radius plus the longest step.
    pub extent: f32,
    pub team: u32,
    pub layer: Layer,
}

/// Turns counts into running sums from `sum` on, and gives the last.
fn add_up(counts: &mut [u32], mut sum: u32) -> u32 {
    for count in counts {
        sum += *count;
        *count = sum;
    }
    sum
}

/// A unit during the sort: its row, and below that its tier.
#[derive(Clone, Copy, Debug)]
struct Key(u32);

impl Key {
    const ROW: u32 = TIERS.next_power_of_two() as u32;

    #[inline(always)]
    fn row(self) -> u32 {
        self.0 / Self::ROW
    }

    #[inline(always)]
    fn tier(self) -> usize {
        (self.0 % Self::ROW) as usize
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    tiers: [Tier; TIERS],
    sorted: Sorted,
    keys: Vec<Key>,
    pub mean_extent: f32,
}

impl Grid {
    /// The result depends on the entries alone, and not on what the grid held before.
    /// `scale` is that of its buckets.
    pub fn rebuild(&mut self, scale: f32, rows: impl Iterator<Item = usize>, entry: impl Fn(u32) -> Entry) {
        let (mut low, mut high, mut total) = (Floats::splat(f32::MAX), Floats::splat(f32::MIN), 0.0);
        self.keys.clear();
        for row in rows {
            let Entry { at, extent, .. } = entry(row as u32);
            let at = Floats::from_array([at.x, at.y, 0.0, 0.0]);
            (low, high, total) = (low.fast_min(at), high.fast_max(at), total + extent);
            reserve_closely(&mut self.keys, 1);
            self.keys.push(Key(row as u32 * Key::ROW));
        }
        let count = self.keys.len();
        trim(&mut self.keys, count);
        self.mean_extent = total / count.max(1) as f32;

        let (large, mut counts, mut extents) = (self.mean_extent * LARGE, [0; TIERS], [0; TIERS]);
        for key in &mut self.keys {
            let entry = entry(key.row());
            let tier = 2 * entry.layer as usize + usize::from(entry.extent > large);
            // No extent is negative, so their bits sort as they do.
            (counts[tier], extents[tier]) = (counts[tier] + 1, entry.extent.to_bits().max(extents[tier]));
            key.0 += tier as u32;
        }
        let span = Vec2::from_slice((high - low).as_array());
        for (index, tier) in self.tiers.iter_mut().enumerate() {
            tier.reset(counts[index], f32::from_bits(extents[index]), scale, span);
        }
        for key in &self.keys {
            *self.tiers[key.tier()].start_of(entry(key.row()).at) += 1;
        }
        self.tiers.iter_mut().fold(0, |sum, tier| add_up(&mut tier.starts, sum));

        let Sorted { xs, ys, teams, rows } = &mut self.sorted;
        [&mut *xs, ys].into_iter().for_each(|column| resize_closely(column, count + STEP));
        [&mut *teams, rows].into_iter().for_each(|column| resize_closely(column, count + STEP));
        let (xs, ys, teams, rows) = (&mut xs[..count], &mut ys[..count], &mut teams[..count], &mut rows[..count]);
        for key in &self.keys {
            let entry = entry(key.row());
            let start = self.tiers[key.tier()].start_of(entry.at);
            *start -= 1;
            let place = *start as usize;
            (xs[place], ys[place]) = (entry.at.x, entry.at.y);
            (teams[place], rows[place]) = (entry.team, key.row());
        }
    }

    /// Adds to each seeker's list the entries that may come within its reach in this step, by their
    /// places plus `base`. Whether a run is empty or long is a toss of a coin, so no branch depends on that.
    #[inline(never)]
    pub fn near<const ROOM: usize>(&self, base: u32, seekers: &Seekers, lists: &mut [List<ROOM>], runs: &mut Runs) {
        let (places, mut count) = (self.sorted.places(), 0);
        let solid = &self.tiers[..2 * Layer::Ghosts as usize];
        for (index, tier) in solid.iter().enumerate().rev().filter(|(_, tier)| tier.extent > 0.0) {
            let starts = &tier.starts[..];
            for first in (0..lists.len().min(SEEKERS)).step_by(LANES) {
                let lanes = |column: &[f32; SEEKERS]| Floats::from_array(column.as_chunks().0[first / LANES]);
                let is_asked = cast::<_, Mask>(
                    Words::splat((lists.len() - first) as i32).simd_gt(Words::from_array([0, 1, 2, 3])),
                );
                let layers = cast(seekers.layers.as_chunks::<LANES>().0[first / LANES]);
                let seeks = is_asked & same(layers, Words::splat(index as i32 / 2));
                let range = lanes(&seekers.reaches) + tier.extent;
                let (ends, are_enough) =
                    tier.two_stretches(Vectors { x: lanes(&seekers.xs), y: lanes(&seekers.ys) }, range);
                let ends = each(ends, |end| (end & cast::<_, Words>(seeks & are_enough)).cast_unsigned().to_array());
                for (lane, limit) in (range * range).to_array().into_iter().enumerate() {
                    for [from, to] in [[0, 1], [2, 3]] {
                        let (first, end, seeker) =
                            (starts[ends[from][lane] as usize], starts[ends[to][lane] as usize], (first + lane) as u32);
                        runs.0[count % MOST_RUNS] = Run { seeker, limit, first, end };
                        count += usize::from(first < end);
                    }
                }
                for lane in lanes_in(seeks & !are_enough) {
                    self.list_widely(
                        tier,
                        base,
                        seekers.at(first + lane),
                        range.as_array()[lane],
                        &mut lists[first + lane],
                    );
                }
            }
        }
        // One step of each run in turn.
        while count > 0 {
            let mut kept = 0;
            for index in 0..count {
                let run = runs.0[index % MOST_RUNS];
                let number = run.seeker as usize % SEEKERS;
                let has_room = places.sift(run, base, seekers.at(number), &mut lists[number]);
                let first = run.first + STEP as u32;
                runs.0[kept % MOST_RUNS] = Run { first, ..run };
                kept += usize::from((first < run.end) & has_room);
            }
            count = kept;
        }
    }

    #[inline(never)]
    fn list_widely<const ROOM: usize>(&self, tier: &Tier, base: u32, at: Vec2, range: f32, list: &mut List<ROOM>) {
        tier.for_each_run(at, range, |first, end| {
            for first in (first..end).step_by(STEP) {
                let run = Run { seeker: 0, limit: range * range, first: first as u32, end: end as u32 };
                self.sorted.places().sift(run, base, at, list);
            }
        });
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
                    let in_range = sorted.places().within(first, at, range * range);
                    crate::geometry::bits(in_range & others).for_each(|lane| visit(sorted.rows[first + lane] as usize));
                }
            });
        }
    }
}
