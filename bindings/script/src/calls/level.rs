//! A map that is being laid out.

use warpath::{Map, MapBuilder, Terrain};

use super::Tables;
use crate::call::table;
use crate::input::{Flag, Grid};
use crate::{Failure, Result};

pub const CALLS: Tables = &[
    table! {
        [Level] uses();

        /// So many cells of level, open ground.
        new new_level(width: u32, height: u32) -> MapBuilder { Map::builder(width, height)? }
    },
    table! {
        [Level] changes(level: MapBuilder);

        /// Sets the height of every cell, row by row from the north.
        fn load_heights(heights: Grid<f32>) -> () { load(level, heights, MapBuilder::heights)? }

        /// Sets the terrain index of every cell, row by row from the north.
        fn load_terrains(terrains: Grid<Terrain>) -> () { load(level, terrains, MapBuilder::terrains)? }

        /// Sets which cells are solid or holes, row by row from the north: those that are not 0.
        fn load_solids(solids: Grid<Flag>) -> () {
            load(level, solids, |level, cells| level.solids(&cells.iter().map(|cell| cell.0).collect::<Vec<_>>()))?
        }
    },
    table! {
        [Level] reads(level: MapBuilder);

        /// A copy, in which all ids hold.
        fn clone() -> MapBuilder { level.clone() }
    },
];

/// A refusal leaves the level as it was.
fn load<T>(
    level: &mut MapBuilder,
    grid: Grid<T>,
    set: impl FnOnce(MapBuilder, &[T]) -> warpath::Result<MapBuilder>,
) -> Result {
    let width = level.map().size()[0] as usize;
    if let Some(given) = grid.width.filter(|&given| given != width) {
        return Err(Failure::invalid(format!("the array's rows have {given} cells, and the level is {width} wide")));
    }
    *level = set(level.clone(), &grid.cells)?;
    Ok(())
}
