//! Which obstacles may touch which cells.

use glam::IVec2;

use super::obstacle::Obstacle;
use crate::geometry::{Area, CELL_RADIUS};
use crate::map::sharing::Chunks;

/// A bucket is 8 cells a side, so a word holds a bit for each of its cells, row by row.
const SHIFT: i32 = 3;
const SIDE: i32 = 1 << SHIFT;

/// Cells of a bucket.
type Mask = u64;

#[derive(Clone, Copy, Debug)]
struct Entry {
    cells: Mask,
    slot: u32,
    is_block: bool,
}

#[derive(Clone, Debug, Default)]
struct Bucket {
    /// Sorted by slot, so that the order of past edits never shows.
    entries: Vec<Entry>,
    /// The cells of its blocks, and those of all other entries.
    filled: Mask,
    shaped: Mask,
}

impl Bucket {
    fn add_up(&mut self) {
        let cells_of = |blocks: bool| {
            self.entries.iter().filter(|entry| entry.is_block == blocks).fold(0, |all, entry| all | entry.cells)
        };
        (self.filled, self.shaped) = (cells_of(true), cells_of(false));
    }
}

/// A *block* is a plain obstacle on whole cells of the ground, such as most trees and houses. Those
/// cells say all about it, so a forest of them is read as rows of bits.
#[derive(Clone, Debug)]
pub(crate) struct Index {
    bounds: Area,
    /// Buckets in a row.
    width: i32,
    /// Empty until first needed.
    buckets: Chunks<Bucket>,
}

impl Index {
    pub(super) fn new(bounds: Area) -> Self {
        Self { bounds, width: bounds.blocks(SHIFT).size().x, buckets: Chunks::default() }
    }

    pub(super) fn insert(&mut self, slot: u32, obstacle: &Obstacle) {
        let (shape, is_whole) = (&obstacle.shape, obstacle.shape.whole_cells().is_some());
        let (area, is_block) =
            (shape.cells().clipped(self.bounds), is_whole && obstacle.layer() == 0 && !obstacle.is_gate());
        self.buckets.grow(self.bounds.blocks(SHIFT).count());
        for place in area.blocks(SHIFT).cells() {
            let cells = if is_whole {
                mask_of(area, place)
            } else {
                let near = area.clipped(Area::of_block(place, SHIFT)).cells();
                near.filter(|cell| shape.covers(cell.as_vec2() + 0.5, CELL_RADIUS))
                    .fold(0, |all, cell| all | bit_of(cell))
            };
            if cells != 0 {
                let bucket = self.buckets.edit(self.number_of(place));
                let before = bucket.entries.partition_point(|entry| entry.slot < slot);
                bucket.entries.insert(before, Entry { cells, slot, is_block });
                *(if is_block { &mut bucket.filled } else { &mut bucket.shaped }) |= cells;
            }
        }
    }

    pub(super) fn remove(&mut self, slot: u32, obstacle: &Obstacle) {
        for place in obstacle.shape.cells().clipped(self.bounds).blocks(SHIFT).cells() {
            let bucket = self.buckets.edit(self.number_of(place));
            bucket.entries.retain(|entry| entry.slot != slot);
            bucket.add_up();
        }
    }

    /// The slots of those that may touch a cell of the map.
    #[inline]
    pub(super) fn at(&self, cell: IVec2) -> impl Iterator<Item = u32> {
        self.entries(cell >> SHIFT, bit_of(cell)).map(|entry| entry.slot)
    }

    /// The same for an area. One can come up several times.
    #[inline]
    pub(super) fn near(&self, area: Area) -> impl Iterator<Item = u32> {
        self.places(area).flat_map(move |place| self.entries(place, mask_of(area, place))).map(|entry| entry.slot)
    }

    /// The same without the blocks.
    pub(super) fn shaped_near(&self, area: Area) -> impl Iterator<Item = u32> {
        let shaped = move |place| self.bucket(place).map_or(0, |bucket| bucket.shaped) & mask_of(area, place);
        let entries = self.places(area).flat_map(move |place| self.entries(place, shaped(place)));
        entries.filter(|entry| !entry.is_block).map(|entry| entry.slot)
    }

    /// Sets a bit for each cell of an area, up to 64 wide, that a block fills.
    pub fn mark_filled(&self, area: Area, rows: &mut [u64]) {
        self.mark(area, rows, |bucket| bucket.filled);
    }

    /// The same for each that any obstacle may touch.
    pub fn mark_touched(&self, area: Area, rows: &mut [u64]) {
        self.mark(area, rows, |bucket| bucket.filled | bucket.shaped);
    }

    fn mark(&self, area: Area, rows: &mut [u64], cells_of: impl Fn(&Bucket) -> Mask) {
        for place in self.places(area) {
            let (cells, corner) = (self.bucket(place).map_or(0, &cells_of), (place << SHIFT) - area.min);
            if cells != 0 {
                let bytes = (corner.y..).zip((cells & mask_of(area, place)).to_le_bytes());
                for (y, byte) in bytes.filter(|&(_, byte)| byte != 0) {
                    rows[y as usize] |= u64::from(byte).rotate_left(corner.x.cast_unsigned());
                }
            }
        }
    }

    #[inline]
    fn places(&self, area: Area) -> impl Iterator<Item = IVec2> + use<> {
        if self.buckets.len() == 0 { Area::default() } else { area.clipped(self.bounds).blocks(SHIFT) }.cells()
    }

    #[inline]
    fn entries(&self, place: IVec2, cells: Mask) -> impl Iterator<Item = &Entry> {
        let bucket = self.bucket(place).filter(|bucket| (bucket.filled | bucket.shaped) & cells != 0);
        bucket.map_or(&[][..], |bucket| &bucket.entries).iter().filter(move |entry| entry.cells & cells != 0)
    }

    #[inline]
    fn bucket(&self, place: IVec2) -> Option<&Bucket> {
        self.buckets.get(self.number_of(place))
    }

    #[inline]
    fn number_of(&self, place: IVec2) -> usize {
        (place.y * self.width + place.x) as usize
    }
}

#[inline]
fn bit_of(cell: IVec2) -> Mask {
    1 << (cell.y % SIDE * SIDE + cell.x % SIDE)
}

/// The cells of an area in a bucket that it reaches into.
#[inline]
fn mask_of(area: Area, place: IVec2) -> Mask {
    const FIRST_COLUMN: Mask = 0x0101_0101_0101_0101;
    let own = Area::of_block(place, SHIFT);
    let (before, after) = (area.min.max(own.min) - own.min, own.max - area.max.min(own.max));
    let row = u8::MAX << before.x & u8::MAX >> after.x;
    (FIRST_COLUMN * Mask::from(row)) & Mask::MAX << (before.y * SIDE) & Mask::MAX >> (after.y * SIDE)
}
