//! Terrain and heights from tile layers.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use fixedbitset::FixedBitSet;
use tiled::{LayerTile, TileLayer};

use super::properties::Properties;
use crate::Terrain;
use crate::format::level::{Level, TERRAINS};

/// What a tile says about its cell. What it leaves out stays as the layers below have it.
#[derive(Clone, Copy)]
struct Meaning {
    terrain: Option<Terrain>,
    solid: Option<bool>,
    height: Option<f32>,
}

/// Lays a layer over those before it. `painted` marks the cells that have a tile; the rest are holes.
pub(super) fn paint(level: &mut Level, painted: &mut FixedBitSet, layer: TileLayer) -> Result<(), String> {
    let (width, count) = (level.tiles.size[0] as usize, level.tiles.cells.len());
    let mut meanings = BTreeMap::new();
    for (index, cell) in level.tiles.cells.iter_mut().enumerate() {
        let (x, y) = (index % width, index / width);
        let Some(tile) = layer.get_tile(x as i32, y as i32) else { continue };
        let meaning = match meanings.entry((tile.tileset_index(), tile.id())) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => *new.insert(read_meaning(tile).map_err(|cause| {
                format!("tile {} of tileset `{}`, at ({x}, {y}): {cause}", tile.id(), tile.get_tileset().name)
            })?),
        };
        let is_first = !painted.put(index);
        *cell = match (meaning.solid, meaning.terrain) {
            (Some(true), _) => None,
            (_, Some(terrain)) => Some(terrain),
            (None, None) if !is_first => *cell,
            _ => cell.or(Some(Terrain::GROUND)),
        };
        if let Some(height) = meaning.height {
            level.heights.get_or_insert_with(|| vec![0.0; count])[index] = height;
        }
    }
    Ok(())
}

fn read_meaning(tile: LayerTile) -> Result<Meaning, String> {
    let tile = tile.get_tile().ok_or("the tileset has no such tile")?;
    let properties = Properties::check(&tile.properties, &["terrain", "solid", "height"])?;
    let meaning = Meaning {
        terrain: properties.choice("terrain", &TERRAINS)?,
        solid: properties.flag("solid")?,
        height: properties.number("height")?,
    };
    if meaning.solid.is_none() && tile.collision.as_ref().is_some_and(|shapes| !shapes.object_data().is_empty()) {
        return Err("collision shapes cannot be used; give the tile the property `solid`, true or false".to_owned());
    }
    Ok(meaning)
}
