//! The entries of the grids before they are sorted. Each job gathers its own, while their bodies are at hand.

use glam::Vec2;

use super::body::Body;
use crate::geometry::{at_least, at_most};
use crate::growth::{reserve_closely, trim};
use crate::sim::units::flag;

/// The grids of one layer. Ghosts meet nobody, but a game's questions find them.
pub(super) const USUAL: usize = 0;
pub(super) const GIANTS: usize = 1;
const GHOSTS: usize = 2;
pub(super) const KINDS: usize = 3;

/// What the sort needs to know of a body.
#[derive(Clone, Copy, Debug)]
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
    fn of(body: &Body) -> Self {
        Self { low: body.at, high: body.at, radius: body.radius, stride: body.stride }
    }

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
    /// The number of bodies that were offered, and the sum of their radii.
    pub(super) count: usize,
    pub(super) radii: f32,
}

impl Heaps {
    /// Has them hold some rows' bodies and no others. A body whose radius is above `giant` is one.
    #[inline]
    pub fn fill<'a>(&mut self, giant: f32, bodies: impl Iterator<Item = (usize, &'a Body)>) {
        for heap in &mut self.kinds {
            heap.entries.clear();
            heap.extent = Extent::default();
        }
        // Nearly all are usual, so their heap stays in registers.
        let (mut usual, mut count, mut radii) = (std::mem::take(&mut self.kinds[USUAL]), 0, 0.0);
        usual.entries.reserve_exact(bodies.size_hint().0);
        for (row, body) in bodies {
            (count, radii) = (count + 1, radii + body.radius);
            match body.flags & (flag::ABSENT | flag::GHOST) {
                0 if body.radius <= giant => usual.add(row, body),
                0 => self.kinds[GIANTS].add(row, body),
                flag::GHOST => self.kinds[GHOSTS].add(row, body),
                _ => {}
            }
        }
        (self.kinds[USUAL], self.count, self.radii) = (usual, count, radii);
        self.kinds.iter_mut().for_each(|heap| trim(&mut heap.entries, count));
    }

    /// Whether any of the bodies is off the map.
    pub fn has_left_out(&self) -> bool {
        self.kinds.iter().map(|heap| heap.entries.len()).sum::<usize>() < self.count
    }
}

impl Heap {
    #[inline(always)]
    fn add(&mut self, row: usize, body: &Body) {
        reserve_closely(&mut self.entries, 1);
        self.entries.push(Entry { at: body.at, radius: body.radius, row: row as u32 });
        self.extent = self.extent.joined(Extent::of(body));
    }
}
