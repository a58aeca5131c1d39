//! Laying out a level before it is played.

use glam::IVec2;

use super::edit::check_height;
use super::{Bridge, BridgeId, Class, ClassId, Edit, FRAME_SHIFT, Map, ObstacleId, SOLID, Terrain, edit_methods};
use crate::error::{Error, Result, check_count};
use crate::geometry::Area;
use crate::limits::{MAX_BRIDGES, MAX_DECK_CELLS, MAX_SIDE};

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
    pub fn heights(self, heights: &[f32]) -> Result<Self> {
        let width = self.map.size()[0] as usize;
        for (index, &height) in heights.iter().enumerate() {
            check_height(height)
                .map_err(|error| Error::invalid(format!("cell ({}, {}): {error}", index % width, index / width)))?;
        }
        self.fill("heights", heights, |value, _, height| *height = value + 0.0)
    }

    /// Sets the terrain of every cell.
    ///
    /// # Errors
    /// If the slice has the wrong length.
    pub fn terrains(self, terrains: &[Terrain]) -> Result<Self> {
        self.fill("terrains", terrains, |terrain, cell, _| *cell = *cell & SOLID | terrain.0)
    }

    /// Sets which cells are solid or holes.
    ///
    /// # Errors
    /// If the slice has the wrong length.
    pub fn solids(self, solids: &[bool]) -> Result<Self> {
        self.fill("solids", solids, |solid, cell, _| *cell = *cell & !SOLID | if solid { SOLID } else { 0 })
    }

    /// Adds a level deck at `height`. Units step on and off wherever their highest step allows.
    ///
    /// # Errors
    /// If the rectangle is empty or off the map, the height is not finite, or a limit is passed.
    pub fn add_bridge(&mut self, rect: [u32; 4], height: f32) -> Result<BridgeId> {
        let map = &mut self.map;
        let area = map.checked_area(rect)?;
        check_height(height)?;
        check_count("bridges", map.bridges.len() + 1, MAX_BRIDGES)?;
        check_count("deck cells", map.node_count() - map.cells.len() + area.count(), MAX_DECK_CELLS)?;
        let (first_node, first_patch) = (map.node_count() as u32, map.patch_count() as u32);
        let bridge = Bridge { area, height, intact: true, first_node, first_patch };
        let id = map.bridge_id(map.bridges.len(), &bridge);
        map.bridges.push(bridge);
        map.deck_layers.extend(std::iter::repeat_n(map.bridges.len() as u16, area.count()));
        for frame in area.blocks(FRAME_SHIFT).cells() {
            let frame = map.frames().index(frame);
            map.frame_decks[frame].push(map.bridges.len() as u16);
        }
        Ok(id)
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

    fn map(&self) -> &Map {
        &self.map
    }

    fn apply(&mut self, edit: Edit) -> Result<Option<ObstacleId>> {
        self.map.apply(edit)
    }

    fn fill<T: Copy>(mut self, what: &str, values: &[T], set: impl Fn(T, &mut u8, &mut f32)) -> Result<Self> {
        let bounds = self.map.bounds;
        if values.len() != bounds.count() {
            return Err(Error::invalid(format!("{} {what} for a map of {} cells", values.len(), bounds.count())));
        }
        self.map.change_cells(bounds, |at, cell, height| set(values[bounds.index(at)], cell, height));
        Ok(self)
    }
}
