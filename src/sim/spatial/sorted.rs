//! Units in the order of their places, looked at in SIMD lanes.

use bytemuck::Pod;
use glam::Vec2;
use wide::{f32x4, u32x4};

/// The entries that one step looks at.
pub(crate) const STEP: usize = 8;
/// The most units whose neighbours are listed together.
pub(crate) const SEEKERS: usize = 16;

/// Units meet only those of their own layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Layer {
    #[default]
    Ground,
    Air,
    /// They meet nobody, but a game's questions find them.
    Ghosts,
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

/// A unit that looks for its neighbours.
#[derive(Clone, Copy, Default)]
pub(crate) struct Seeker {
    pub at: Vec2,
    pub reach: f32,
    pub layer: Layer,
}

/// The entries that each seeker has found. A list is full when less than a [`STEP`] of its room is left.
pub(crate) struct Lists<'a> {
    found: &'a mut [u32],
    room: usize,
    counts: [usize; SEEKERS],
}

impl<'a> Lists<'a> {
    pub fn new(found: &'a mut [u32], room: usize) -> Self {
        Self { found, room, counts: [0; SEEKERS] }
    }

    #[inline(always)]
    pub fn of(&mut self, seeker: usize) -> &mut [u32] {
        &mut self.found[seeker * self.room..][..self.counts[seeker]]
    }
}

/// Entries that a seeker has yet to look at, and the squared distance within which they count.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub seeker: u32,
    pub limit: f32,
    pub first: u32,
    pub end: u32,
}

/// The units in the order of their buckets, and one spare step.
#[derive(Clone, Debug, Default)]
pub(super) struct Sorted {
    pub xs: Vec<f32>,
    pub ys: Vec<f32>,

    pub teams: Vec<u32>,
    pub rows: Vec<u32>,
}

impl Sorted {
    /// A bit for each entry of a step whose squared distance from a point is at most `limit`.
    #[inline(always)]
    pub fn within(&self, first: usize, at: Vec2, limit: f32) -> u32 {
        let (xs, ys): ([f32x4; 2], [f32x4; 2]) = (step_of(&self.xs, first), step_of(&self.ys, first));
        let half = |half: usize| {
            let (x, y) = (xs[half] - at.x, ys[half] - at.y);
            (x * x + y * y).simd_le(f32x4::splat(limit)).to_bitmask()
        };
        half(0) | half(1) << 4
    }

    /// Lists those of a run's first step that are near, by their places plus `base`. Says whether the list had room.
    #[inline(always)]
    pub fn sift(&self, run: Run, base: u32, seekers: &[Seeker], lists: &mut Lists) -> bool {
        let number = run.seeker as usize % SEEKERS;
        let count = lists.counts[number];
        if count + STEP > lists.room {
            return false;
        }
        let near = self.within(run.first as usize, seekers[number].at, run.limit);
        let near = near as usize & ((1 << (run.end - run.first).min(STEP as u32)) - 1);
        let ((low, lows), (high, highs)) = (PACKED[near % 16], PACKED[near / 16 % 16]);
        let (first, found) = (u32x4::splat(base + run.first), &mut lists.found[number * lists.room + count..][..STEP]);
        found[..4].copy_from_slice(&(u32x4::from_array(low) + first).to_array());
        found[lows..][..4].copy_from_slice(&(u32x4::from_array(high) + first + u32x4::splat(4)).to_array());
        lists.counts[number] = count + lows + highs;
        true
    }
}

#[inline(always)]
pub(super) fn step_of<T: Pod, Half: Pod>(column: &[T], first: usize) -> [Half; 2] {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&column[first..first + STEP]))
}
