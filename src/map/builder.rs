//! Laying out a level before it is played.

use glam::IVec2;

use super::{Class, ClassId, Edit, MARKS, Map, ObstacleId, SOLID, Terrain, check_height, edit_methods};
use crate::error::{Error, Result, check_count};
use crate::geometry::Area;
use crate::limits::MAX_SIDE;

/// A [`Map`] under construction. Calls take effect in the order made.
///
/// Rectangles are `[x, y, width, height]` in cells. Slices hold one value a cell, row by row from
/// the north.
#[derive(Clone, Debug)]
pub struct MapBuilder {
    pub(crate) map: Map,
}

impl MapBuilder {
    pub(super) fn new(width: u32, height: u32) -> Result<Self> {
        if width == 0 || height == 0 {
            return Err(Error::invalid(format!("a map of {width} x {height} cells is empty")));
        }
        check_count("cells along a map's side", width.max(height) as usize, MAX_SIDE as usize)?;
        let bounds = Area { min: IVec2::ZERO, max: IVec2::new(width as i32, height as i32) };
        Ok(Self { map: Map::level(bounds) })
    }

    /// Sets the height of every cell from a heightmap.
    ///
    /// # Errors
    /// If the slice has the wrong length, or a height is not finite.
    pub fn heights(mut self, heights: &[f32]) -> Result<Self> {
        let width = self.map.size()[0] as usize;
        for (index, &height) in heights.iter().enumerate() {
            check_height(height)
                .map_err(|error| Error::invalid(format!("cell ({}, {}): {error}", index % width, index / width)))?;
        }
        self.map.change_heights(self.map.bounds, self.by_cell("heights", heights)?);
        Ok(self)
    }

    /// Sets the terrain of every cell.
    ///
    /// # Errors
    /// If the slice has the wrong length.
    pub fn terrains(mut self, terrains: &[Terrain]) -> Result<Self> {
        let terrain_of = self.by_cell("terrains", terrains)?;
        self.map.change_cells(self.map.bounds, |at, cell| cell & MARKS | terrain_of(at).0);
        Ok(self)
    }

    /// Sets which cells are solid or holes.
    ///
    /// # Errors
    /// If the slice has the wrong length.
    pub fn solids(mut self, solids: &[bool]) -> Result<Self> {
        self.map.mark_cells(self.map.bounds, SOLID, self.by_cell("solids", solids)?);
        Ok(self)
    }

    /// Adds a kind of unit.
    ///
    /// # Errors
    /// If one of its values, or the number of classes, is outside the [`limits`](crate::limits).
    pub fn add_class(&mut self, class: Class) -> Result<ClassId> {
        self.map.add_class(class)
    }

    edit_methods!();

    /// Finishes the map.
    ///
    /// # Errors
    /// If it has no class.
    pub fn build(self) -> Result<Map> {
        if self.map.classes.is_empty() {
            return Err(Error::invalid("a map needs at least one class"));
        }
        Ok(self.map)
    }

    /// The map so far, to read from or to [check a site](Map::check_site) on.
    pub fn map(&self) -> &Map {
        &self.map
    }

    fn apply(&mut self, edit: Edit) -> Result<Option<ObstacleId>> {
        self.map.apply(edit)
    }

    /// Looks up a cell's value, if the slice has one for each.
    fn by_cell<'a, T: Copy>(&self, what: &str, values: &'a [T]) -> Result<impl Fn(IVec2) -> T + use<'a, T>> {
        let bounds = self.map.bounds;
        if values.len() != bounds.count() {
            return Err(Error::invalid(format!("{} {what} for a map of {} cells", values.len(), bounds.count())));
        }
        Ok(move |cell| values[bounds.index(cell)])
    }
}
