//! Units in the order of their places, looked at in SIMD lanes.

use bytemuck::Pod;
use glam::Vec2;
use wide::{f32x4, u32x4};

/// The entries that one step looks at.
pub(crate) const STEP: usize = 8;
/// The most units whose neighbours are listed together.
pub(crate) const SEEKERS: usize = 32;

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
const PACKED: [([u32; 4], u8); 16] = {
    let (mut table, mut index) = ([([0; 4], 0); 16], 0);
    while index < 64 {
        let (mask, lane) = (index / 4, index % 4);
        if mask >> lane & 1 == 1 {
            table[mask].0[table[mask].1 as usize] = lane as u32;
            table[mask].1 += 1;
        }
        index += 1;
    }
    table
};

/// The units that look for their neighbours.
pub(crate) struct Seekers {
    pub(super) xs: [f32; SEEKERS],
    pub(super) ys: [f32; SEEKERS],
    pub(super) reaches: [f32; SEEKERS],
    pub(super) layers: [u32; SEEKERS],
}

impl Default for Seekers {
    fn default() -> Self {
        Self { xs: [0.0; _], ys: [0.0; _], reaches: [0.0; _], layers: [0; _] }
    }
}

impl Seekers {
    #[inline(always)]
    pub fn set(&mut self, number: usize, at: Vec2, reach: f32, layer: Layer) {
        (self.xs[number], self.ys[number], self.reaches[number]) = (at.x, at.y, reach);
        self.layers[number] = layer as u32;
    }

    #[inline(always)]
    pub(super) fn at(&self, number: usize) -> Vec2 {
        Vec2::new(self.xs[number], self.ys[number])
    }
}

/// The entries that a seeker has found. It is full when less than a [`STEP`] of its room is left.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct List<const ROOM: usize> {
    pub(super) count: usize,
    found: [u32; ROOM],
}

impl<const ROOM: usize> List<ROOM> {
    pub const EMPTY: Self = Self { count: 0, found: [0; ROOM] };

    #[inline(always)]
    pub fn entries(&self) -> &[u32] {
        &self.found[..self.count]
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.count > ROOM - STEP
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

/// The places of the sorted units.
#[derive(Clone, Copy)]
pub(super) struct Places<'a> {
    xs: &'a [f32],
    ys: &'a [f32],
}

impl Sorted {
    /// Both columns have one length, so that one range check serves them.
    #[inline(always)]
    pub fn places(&self) -> Places<'_> {
        Places { xs: &self.xs, ys: &self.ys[..self.xs.len()] }
    }
}

impl Places<'_> {
    /// A bit for each entry of a step whose squared distance from a point is at most `limit`.
    #[inline(always)]
    pub fn within(self, first: usize, at: Vec2, limit: f32) -> u32 {
        let (xs, ys): ([f32x4; 2], [f32x4; 2]) = (step_of(self.xs, first), step_of(self.ys, first));
        let half = |half: usize| {
            let (x, y) = (xs[half] - at.x, ys[half] - at.y);
            (x * x + y * y).simd_le(f32x4::splat(limit)).to_bitmask()
        };
        half(0) | half(1) << 4
    }

    /// Lists those of a run's first step that are near a point, by their places plus `base`. Says whether the list had room.
    #[inline(always)]
    pub fn sift<const ROOM: usize>(self, run: Run, base: u32, at: Vec2, list: &mut List<ROOM>) -> bool {
        const IN_RUN: [u8; STEP + 1] = [0, 1, 3, 7, 15, 31, 63, 127, 255];
        if list.is_full() {
            return false;
        }
        let in_run = IN_RUN[(run.end - run.first).min(STEP as u32) as usize];
        let near = usize::from(self.within(run.first as usize, at, run.limit) as u8 & in_run);
        let ((low, lows), (high, highs)) = (PACKED[near % 16], PACKED[near / 16]);
        let (first, found) = (u32x4::splat(base + run.first), &mut list.found[list.count..][..STEP]);
        found[..4].copy_from_slice(&(u32x4::from_array(low) + first).to_array());
        found[lows.min(4).into()..][..4]
            .copy_from_slice(&(u32x4::from_array(high) + first + u32x4::splat(4)).to_array());
        list.count += usize::from(lows + highs);
        true
    }
}

#[inline(always)]
pub(super) fn step_of<T: Pod, Half: Pod>(column: &[T], first: usize) -> [Half; 2] {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&column[first..first + STEP]))
}
