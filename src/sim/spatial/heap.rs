//! The entries of the grids before they are sorted. Each job gathers its own, while their bodies are at hand.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::body::Body;
use crate::geometry::{at_least, at_most};
use crate::growth::{reserve_closely, trim};
use crate::sim::units::flag;
use crate::simd::{Floats, MOST_LANES, Simd, Vectors, Words, fours_of, lanes};

/// The grids of one layer. Ghosts meet nobody, but a game's questions find them.
pub(super) const USUAL: usize = 0;
pub(super) const GIANTS: usize = 1;
const GHOSTS: usize = 2;
pub(super) const KINDS: usize = 3;
const UNUSUAL: u32 = flag::ABSENT | flag::GHOST;

/// What the sort needs to know of a body.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    pub at: Vec2,
    pub radius: f32,
    pub row: u32,
}

/// The box round some centres, the largest radius and the longest step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub low: Vec2,
    pub high: Vec2,
    pub radius: f32,
    pub stride: f32,
}

impl Default for Extent {
    fn default() -> Self {
        Self { low: Vec2::MAX, high: Vec2::MIN, radius: 0.0, stride: 0.0 }
    }
}

impl Extent {
    #[inline(always)]
    pub fn joined(self, other: Self) -> Self {
        Self {
            low: Vec2::new(at_most(self.low.x, other.low.x), at_most(self.low.y, other.low.y)),
            high: Vec2::new(at_least(self.high.x, other.high.x), at_least(self.high.y, other.high.y)),
            radius: at_least(self.radius, other.radius),
            stride: at_least(self.stride, other.stride),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Heap {
    pub entries: Vec<Entry>,
    pub extent: Extent,
}

/// A heap for each grid of a layer.
#[derive(Debug, Default)]
pub(crate) struct Heaps {
    pub(super) kinds: [Heap; KINDS],
    /// The radius above which a body is a giant.
    giant: f32,
    /// The number of bodies that were added, and about the sum of their radii.
    pub(super) count: usize,
    pub(super) radii: f32,
}

/// What heaps need of a body in each lane.
pub(crate) struct Discs<S: Simd> {
    pub at: Vectors<S>,
    pub radius: Floats<S>,
    pub stride: Floats<S>,
    pub flags: Words<S>,
    pub rows: Words<S>,
}

impl Heaps {
    /// Empties them, for about so many bodies.
    pub fn reset(&mut self, giant: f32, expected: usize) {
        for heap in &mut self.kinds {
            heap.entries.clear();
            heap.extent = Extent::default();
            trim(&mut heap.entries, expected);
        }
        self.kinds[USUAL].entries.reserve_exact(expected.next_multiple_of(MOST_LANES));
        (self.giant, self.count, self.radii) = (giant, 0, 0.0);
    }

    /// Has them hold some rows' bodies and no others.
    pub(super) fn fill<'a>(&mut self, giant: f32, bodies: impl Iterator<Item = (usize, &'a Body)>) {
        self.reset(giant, self.count);
        for (row, body) in bodies {
            self.add(Entry { at: body.at, radius: body.radius, row: row as u32 }, body.stride, body.flags);
        }
    }

    #[inline]
    fn add(&mut self, entry: Entry, stride: f32, flags: u32) {
        (self.count, self.radii) = (self.count + 1, self.radii + entry.radius);
        let heap = match flags & UNUSUAL {
            0 => &mut self.kinds[if entry.radius <= self.giant { USUAL } else { GIANTS }],
            flag::GHOST => &mut self.kinds[GHOSTS],
            _ => return,
        };
        reserve_closely(&mut heap.entries, 1);
        heap.entries.push(entry);
        heap.extent = heap.extent.joined(Extent { low: entry.at, high: entry.at, radius: entry.radius, stride });
    }

    /// Adds the first `count` lanes. The others must repeat one of them.
    #[inline(always)]
    pub fn add_lanes<S: Simd>(&mut self, &Discs { at, radius, stride, flags, rows }: &Discs<S>, count: usize) {
        let entries: [Entry; MOST_LANES] = bytemuck::cast(fours_of([at.x, at.y, radius, rows.as_bits()]));
        if (flags.has(UNUSUAL) | radius.above(self.giant)).any() {
            let (strides, flags) = (stride.to_line(), flags.to_line());
            return (0..count).for_each(|lane| self.add(entries[lane], strides[lane], flags[lane]));
        }
        let (low, high) = (Vec2::new(at.x.least(), at.y.least()), Vec2::new(at.x.greatest(), at.y.greatest()));
        let heap = &mut self.kinds[USUAL];
        heap.extent = heap.extent.joined(Extent { low, high, radius: radius.greatest(), stride: stride.greatest() });
        let length = heap.entries.len() + count;
        heap.entries.extend_from_slice(&entries[..lanes::<S>()]);
        heap.entries.truncate(length);
        (self.count, self.radii) = (self.count + count, self.radii + radius.mean() * count as f32);
    }

    /// Whether any of the bodies is off the map.
    pub fn has_left_out(&self) -> bool {
        self.kinds.iter().map(|heap| heap.entries.len()).sum::<usize>() < self.count
    }
}
