//! The ground: each cell's terrain, marks and height.

use std::hash::Hasher;
use std::ops::Range;

use glam::IVec2;

use super::Map;
use crate::error::{Error, ErrorKind, Result, check_range};
use crate::geometry::Area;
use crate::hash::Mixer;
use crate::limits::MAX_COORDINATE;

/// Set in a cell's byte when it has no ground node. The lowest bits are its terrain.
pub(crate) const SOLID: u8 = 0x80;
/// Set when shots pass over it although it is solid.
pub(crate) const LOW: u8 = 0x40;
pub(crate) const MARKS: u8 = SOLID | LOW;

impl Map {
    #[inline(always)]
    pub(crate) fn checked_area(&self, rect: [u32; 4]) -> Result<Area> {
        let ([x, y, width, height], [map_width, map_height]) = (rect, self.size());
        if width == 0 || height == 0 || x.saturating_add(width) > map_width || y.saturating_add(height) > map_height {
            return Err(self.refusal_of(rect));
        }
        let min = IVec2::new(x as i32, y as i32);
        Ok(Area { min, max: min + IVec2::new(width as i32, height as i32) })
    }

    #[cold]
    fn refusal_of(&self, rect: [u32; 4]) -> Error {
        if rect[2..].contains(&0) {
            return Error::invalid(format!("the rectangle {rect:?} is empty"));
        }
        let [width, height] = self.size();
        Error::new(
            ErrorKind::OffMap,
            format!("the rectangle {rect:?} reaches past the map of {width} x {height} cells"),
        )
    }

    /// Each row of an area: its first cell, and its ground nodes.
    pub(crate) fn ground_rows(&self, area: Area) -> impl Iterator<Item = (IVec2, Range<usize>)> + use<> {
        let (first, stride) = (self.ground_node(area.min) as usize, self.stride() as usize);
        (0..area.size().y).map(move |row| {
            let start = first + row as usize * stride;
            (area.min + IVec2::Y * row, start..start + area.size().x as usize)
        })
    }

    pub(crate) fn change_cells(&mut self, area: Area, change: impl Fn(IVec2, u8) -> u8) {
        self.keeping_sum(area, |map| {
            let (rows, mut cells) = (map.ground_rows(area), map.cells.edit());
            for (first, nodes) in rows {
                (0..).zip(cells.run(nodes)).for_each(|(x, cell)| *cell = change(first + IVec2::X * x, *cell));
            }
        });
    }

    pub(crate) fn mark_cells(&mut self, area: Area, mark: u8, is_marked: impl Fn(IVec2) -> bool) {
        self.change_cells(area, |at, cell| cell & !mark | if is_marked(at) { mark } else { 0 });
    }

    pub(crate) fn change_heights(&mut self, area: Area, height_of: impl Fn(IVec2) -> f32) {
        self.keeping_sum(area, |map| {
            let (rows, mut heights) = (map.ground_rows(area), map.heights.edit());
            for (first, nodes) in rows {
                (0..).zip(heights.run(nodes)).for_each(|(x, height)| *height = height_of(first + IVec2::X * x) + 0.0);
            }
        });
    }

    /// A hash of all cells and heights. It is a sum over the cells, so an edit rehashes only its own.
    pub(crate) fn cells_checksum(&self) -> u64 {
        *self.cells_sum.get_or_init(|| self.sum_of(self.bounds))
    }

    fn keeping_sum(&mut self, area: Area, change: impl FnOnce(&mut Self)) {
        let rest = self.cells_sum.take().map(|sum| sum.wrapping_sub(self.sum_of(area)));
        change(self);
        if let Some(rest) = rest {
            self.cells_sum = rest.wrapping_add(self.sum_of(area)).into();
        }
    }

    fn sum_of(&self, area: Area) -> u64 {
        let hash = |node: usize| {
            let mut mixer = Mixer::default();
            mixer.word(node as u64);
            mixer.word(u64::from(self.heights[node].to_bits()) << 8 | u64::from(self.cells[node]));
            mixer.finish()
        };
        self.ground_rows(area).flat_map(|(_, nodes)| nodes).map(hash).fold(0, u64::wrapping_add)
    }
}

pub(crate) fn check_height(height: f32) -> Result<()> {
    check_range("a height", height, -MAX_COORDINATE, MAX_COORDINATE)
}
