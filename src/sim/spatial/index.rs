//! The index that a tick keeps, and that a game's questions use between ticks.
//!
//! Which of its grids holds a unit depends on what went before, and so does the order in which units are found. No
//! result may depend on that order.

use fixedbitset::FixedBitSet;
use glam::Vec2;

use super::body::{Body, seen};
use super::grid::{Grid, Heap, Lists, Seekers};
use crate::growth::reserve_closely;
use crate::sim::units::flag;
use crate::simd::Simd;

/// Bodies this many times the mean size get a grid of their own, so that they widen nobody's search.
const GIANT: f32 = 2.5;
/// A usual unit looks this many radii from its centre.
const USUAL_REACH: f32 = 2.5;
/// The loose are sorted again between ticks once there are this many stale rows, and one for every so many loose ones.
const FEW_STALE: usize = 64;
const STALE_SHARE: usize = 16;

/// The grids of one layer. Ghosts meet nobody, but a game's questions find them.
const USUAL: usize = 0;
const GIANTS: usize = 1;
const GHOSTS: usize = 2;
type Layer = [Grid; 3];

/// Where the units were when the last step began. None has gone farther than its stride since, unless its row is stale.
#[derive(Debug, Default)]
pub(crate) struct Index {
    /// By row. Those of sleepers last from step to step.
    pub bodies: Vec<Body>,
    /// Sleepers, sorted now and then.
    settled: Layer,
    /// All the others, sorted in every step.
    loose: Layer,
    is_loose: FixedBitSet,
    /// What sorting the sleepers among the loose has cost since the settled were sorted.
    waste: usize,
    /// The loose rows whose entries are wrong or missing, as a set and as a list.
    is_stale: FixedBitSet,
    stale: Vec<u32>,
    loose_count: usize,
    mean_radius: f32,
    heaps: [Heap; 3],
}

impl Clone for Index {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.bodies.clone_from(&source.bodies);
        self.settled.clone_from(&source.settled);
        self.loose.clone_from(&source.loose);
        self.is_loose.clone_from(&source.is_loose);
        self.is_stale.clone_from(&source.is_stale);
        self.stale.clone_from(&source.stale);
        (self.waste, self.loose_count, self.mean_radius) = (source.waste, source.loose_count, source.mean_radius);
    }
}

impl Index {
    /// Sets the body of a row that has jumped or changed, or of a new last one.
    pub fn put(&mut self, row: usize, body: Body) {
        if row == self.bodies.len() {
            reserve_closely(&mut self.bodies, 1);
            self.bodies.push(body);
            self.is_loose.grow_and_insert(row);
        }
        self.loosen(row);
        self.bodies[row] = body;
        self.is_stale.grow(row + 1);
        if !self.is_stale.put(row) {
            self.stale.push(row as u32);
        }
        if self.stale.len() > FEW_STALE + self.loose_count / STALE_SHARE {
            self.sort_loose();
        }
    }

    /// The last row takes the place of this one.
    pub fn remove(&mut self, row: usize) {
        let last = self.bodies.len() - 1;
        self.loosen(last);
        self.is_loose.remove(last);
        if let Some(moved) = self.bodies.pop().filter(|_| row < last) {
            self.put(row, moved);
        }
    }

    /// As [`Roster::rearrange`](crate::sim::units::Roster::rearrange).
    pub fn rearrange(&mut self, targets: &[u32], sources: &[u32]) {
        targets.iter().for_each(|&row| self.loosen(row as usize));
        let moved: Vec<Body> = sources.iter().map(|&row| self.bodies[row as usize]).collect();
        targets.iter().zip(moved).for_each(|(&row, body)| self.bodies[row as usize] = body);
        self.sort_loose();
    }

    /// Must come before a sleeper's body changes.
    pub fn loosen(&mut self, row: usize) {
        if !self.is_loose.put(row) {
            self.settled.iter_mut().for_each(|grid| grid.strike(row as u32, self.bodies[row].at));
            self.is_stale.grow_and_insert(row);
            self.stale.push(row as u32);
        }
    }

    /// Sorts the bodies as they are now.
    pub fn sort(&mut self) {
        self.waste += self.sort_loose();
        // Sorting all sleepers is worth it once it would have paid for itself.
        if self.waste > self.bodies.len() {
            self.waste = 0;
            self.is_loose.clear();
            for (row, body) in self.bodies.iter().enumerate() {
                match body.has(seen::ASLEEP) {
                    true => add_to(&mut self.heaps, row, body, self.mean_radius),
                    false => self.is_loose.insert(row),
                }
            }
            rebuild(&mut self.settled, &mut self.heaps, self.mean_radius);
            self.sort_loose();
        }
    }

    /// Gives the number of sleepers among them.
    fn sort_loose(&mut self) -> usize {
        self.stale.drain(..).for_each(|row| self.is_stale.remove(row as usize));
        if self.mean_radius == 0.0 {
            self.mean_radius = self.bodies.first().map_or(0.0, |body| body.radius);
        }
        let (mut count, mut sleepers, mut total) = (0, 0, 0.0);
        for row in self.is_loose.ones() {
            let body = &self.bodies[row];
            add_to(&mut self.heaps, row, body, self.mean_radius);
            (count, sleepers, total) = (count + 1, sleepers + usize::from(body.has(seen::ASLEEP)), total + body.radius);
        }
        if count > 0 {
            self.mean_radius = total / count as f32;
        }
        self.loose_count = count;
        rebuild(&mut self.loose, &mut self.heaps, self.mean_radius);
        sleepers
    }

    /// Lists the neighbours of each seeker. The index must have been sorted since it was last changed.
    #[inline(always)]
    pub fn list<S: Simd>(&self, simd: S, seekers: &Seekers, lists: &mut Lists) {
        for grid in [&self.loose[USUAL], &self.settled[USUAL], &self.loose[GIANTS], &self.settled[GIANTS]] {
            if !grid.is_empty() {
                grid.list(simd, seekers, lists);
            }
        }
    }

    /// Offers each row that may reach into a circle once, in no fixed order.
    #[inline]
    pub fn for_each_within(&self, at: Vec2, radius: f32, mut visit: impl FnMut(usize)) {
        self.settled.iter().for_each(|grid| grid.for_each_within(at, radius, &mut visit));
        for grid in &self.loose {
            grid.for_each_within(at, radius, &mut |row| {
                if row < self.bodies.len() && !self.is_stale.contains(row) {
                    visit(row);
                }
            });
        }
        self.stale.iter().map(|&row| row as usize).filter(|&row| row < self.bodies.len()).for_each(visit);
    }
}

#[inline(always)]
fn add_to(heaps: &mut [Heap; 3], row: usize, body: &Body, mean_radius: f32) {
    match body.flags & (flag::ABSENT | flag::GHOST) {
        0 if body.radius <= mean_radius * GIANT => heaps[USUAL].add(row as u32, body),
        0 => heaps[GIANTS].add(row as u32, body),
        flag::GHOST => heaps[GHOSTS].add(row as u32, body),
        _ => {}
    }
}

fn rebuild(layer: &mut Layer, heaps: &mut [Heap; 3], mean_radius: f32) {
    layer.iter_mut().zip(heaps).for_each(|(grid, heap)| grid.rebuild(heap, mean_radius * USUAL_REACH));
}
