//! The index that a tick keeps, and that a game's questions use between ticks.
//!
//! Which of its grids holds a unit depends on what went before, and so does the order in which units are found. No
//! result may depend on that order.

use fixedbitset::FixedBitSet;
use glam::Vec2;

use super::body::{Body, seen};
use super::grid::Grid;
use super::heap::{GIANTS, Heaps, KINDS, USUAL};
use super::lists::{Lists, Seekers};
use crate::geometry::{WORD, bits};
use crate::growth::reserve_closely;
use crate::sim::tuning::LOOK_RADII;
use crate::simd::Simd;

/// Bodies this many times the mean size get a grid of their own, so that they widen nobody's search.
const GIANT: f32 = 2.5;

/// The loose are sorted again between ticks once there are this many stale rows, and one for every so many loose ones.
const FEW_STALE: usize = 64;
const STALE_SHARE: usize = 16;

type Layer = [Grid; KINDS];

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
    /// For the bodies that no job has gathered.
    heaps: Heaps,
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

    /// The radius above which a body is a giant.
    pub fn giant(&self) -> f32 {
        GIANT
            * if self.mean_radius > 0.0 {
                self.mean_radius
            } else {
                self.bodies.first().map_or(0.0, |body| body.radius)
            }
    }

    /// Sorts the bodies as they are now. `gathered` holds those of the awake.
    pub fn sort<'a>(&mut self, awake: &FixedBitSet, gathered: impl Iterator<Item = &'a Heaps> + Clone) {
        // Sorting all sleepers is worth it once it would have paid for itself.
        if self.waste > self.bodies.len() {
            self.settle_sleepers();
        }
        let (giant, mut heaps) = (self.giant(), std::mem::take(&mut self.heaps));
        let words = self.is_loose.as_slice().iter().zip(awake.as_slice()).map(|(loose, awake)| loose & !awake);
        let words = words.enumerate().filter(|&(_, word)| word != 0);
        let rows = words.flat_map(|(number, word)| bits(word as u64).map(move |bit| number * WORD + bit));
        heaps.fill(giant, rows.map(|row| (row, &self.bodies[row])));
        self.waste += heaps.count;
        self.sort_into_loose(gathered.map(|heaps| -> &Heaps { heaps }).chain([&heaps]));
        self.heaps = heaps;
    }

    fn settle_sleepers(&mut self) {
        let giant = self.giant();
        self.waste = 0;
        self.is_loose.clear();
        self.is_loose.extend((0..self.bodies.len()).filter(|&row| !self.bodies[row].has(seen::ASLEEP)));
        self.heaps.fill(giant, self.bodies.iter().enumerate().filter(|(_, body)| body.has(seen::ASLEEP)));
        rebuild(&mut self.settled, std::iter::once(&self.heaps), self.mean_radius);
    }

    fn sort_loose(&mut self) {
        let (giant, mut heaps) = (self.giant(), std::mem::take(&mut self.heaps));
        heaps.fill(giant, self.is_loose.ones().map(|row| (row, &self.bodies[row])));
        self.sort_into_loose(std::iter::once(&heaps));
        self.heaps = heaps;
    }

    fn sort_into_loose<'a>(&mut self, heaps: impl Iterator<Item = &'a Heaps> + Clone) {
        self.stale.drain(..).for_each(|row| self.is_stale.remove(row as usize));
        self.loose_count = heaps.clone().map(|heaps| heaps.count).sum();
        if self.loose_count > 0 {
            self.mean_radius = heaps.clone().map(|heaps| heaps.radii).sum::<f32>() / self.loose_count as f32;
        }
        rebuild(&mut self.loose, heaps, self.mean_radius);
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

fn rebuild<'a>(layer: &mut Layer, heaps: impl Iterator<Item = &'a Heaps> + Clone, mean_radius: f32) {
    for (kind, grid) in layer.iter_mut().enumerate() {
        grid.rebuild(heaps.clone().map(|heaps| &heaps.kinds[kind]), mean_radius * (1.0 + LOOK_RADII));
    }
}
