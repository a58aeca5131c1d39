//! Finds the units near a point, from a counting sort of last tick's positions.

use glam::{IVec2, Vec2};

/// No unit heeds more. Only a pile that was spawned on one point has as many.
pub(crate) const MOST: usize = 256;
/// Units this many times the mean size get a grid of their own, so that they widen nobody's search.
const LARGE: f32 = 1.7;

/// The rows that a search found, with room to overshoot.
pub(crate) type Found = [u32; 2 * MOST];

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    at: Vec2,
    row: u32,
}

/// A grid that wraps round, so that its size follows the units and not the map.
#[derive(Clone, Debug, Default)]
struct Tier {
    /// Buckets are twice as tall as wide: a run along x is cheap, and a new row is not.
    per_cell: Vec2,
    stride: u32,
    /// Where each bucket's entries begin, and where the last one's end.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// The most that a member's radius and step add up to.
    extent: f32,
}

impl Tier {
    fn reset(&mut self, count: usize, extent: f32) {
        let buckets = (count * 2).next_power_of_two().max(256);
        (self.per_cell, self.extent) = (Vec2::new(0.6, 0.3) / extent.max(0.05), extent);
        self.stride = buckets.isqrt() as u32 + 3;
        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
        self.entries.resize(count, Entry::default());
    }

    #[inline]
    fn cell(&self, at: Vec2) -> IVec2 {
        (at * self.per_cell).as_ivec2()
    }

    #[inline]
    fn bucket(&self, cell: IVec2) -> usize {
        (cell.y as u32).wrapping_mul(self.stride).wrapping_add(cell.x as u32) as usize & (self.starts.len() - 2)
    }

    #[inline(always)]
    fn gather(&self, at: Vec2, reach: f32, found: &mut Found, mut count: usize) -> usize {
        let range = reach + self.extent;
        let mut scan = |from: usize, to: usize| {
            let entries = &self.entries[self.starts[from] as usize..self.starts[to] as usize];
            for part in entries.chunks(MOST) {
                if count >= MOST {
                    break;
                }
                for entry in part {
                    found[count % (2 * MOST)] = entry.row;
                    count += usize::from(entry.at.distance_squared(at) < range * range);
                }
            }
        };
        let (low, high) = (self.cell(at - range), self.cell(at + range));
        let (size, buckets) = ((high - low + 1).as_uvec2(), self.starts.len() - 1);
        if size.x > self.stride || size.y as usize * self.stride as usize > buckets {
            scan(0, buckets);
        } else {
            for y in low.y..high.y + 1 {
                let first = self.bucket(IVec2::new(low.x, y));
                let end = first + size.x as usize;
                scan(first, end.min(buckets));
                if end > buckets {
                    scan(0, end - buckets);
                }
            }
        }
        count
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Neighbours {
    tiers: [Tier; 2],
    keys: Vec<u32>,
}

impl Neighbours {
    /// `extents` and `counts` are by class: the radius plus the longest step, and the units alive.
    pub fn rebuild(
        &mut self,
        positions: &[[f32; 2]],
        class_of: impl Fn(usize) -> usize,
        extents: &[f32],
        counts: &[u32],
    ) {
        let classes = || extents.iter().zip(counts).filter(|(_, count)| **count > 0);
        let mean = classes().fold(0.0, |sum, (extent, &count)| sum + extent * count as f32) / positions.len() as f32;
        let tier_of = |extent: f32| usize::from(extent > mean * LARGE);
        for (index, tier) in self.tiers.iter_mut().enumerate() {
            let members = classes().filter(|(extent, _)| tier_of(**extent) == index);
            let (count, extent) =
                members.fold((0, 0.0_f32), |all, (&extent, &count)| (all.0 + count, all.1.max(extent)));
            tier.reset(count as usize, extent);
        }
        self.keys.clear();
        self.keys.extend(positions.iter().enumerate().map(|(row, &at)| {
            let index = tier_of(extents[class_of(row)]);
            let tier = &mut self.tiers[index];
            let bucket = tier.bucket(tier.cell(at.into()));
            tier.starts[bucket] += 1;
            (bucket * 2 + index) as u32
        }));
        for tier in &mut self.tiers {
            tier.starts.iter_mut().fold(0, |sum, start| {
                *start += sum;
                *start
            });
        }
        for (row, (&key, &at)) in self.keys.iter().zip(positions).enumerate().rev() {
            let tier = &mut self.tiers[key as usize % 2];
            let start = &mut tier.starts[key as usize / 2];
            *start -= 1;
            tier.entries[*start as usize] = Entry { at: at.into(), row: row as u32 };
        }
    }

    /// The rows of the units that may come within `reach` of a point in this tick.
    #[inline]
    pub fn near<'a>(&self, at: Vec2, reach: f32, found: &'a mut Found) -> &'a mut [u32] {
        let mut count = 0;
        for tier in self.tiers.iter().rev().filter(|tier| !tier.entries.is_empty()) {
            count = tier.gather(at, reach, found, count);
        }
        &mut found[..count.min(MOST)]
    }
}
