//! What a Tiled map holds, whichever syntax it was saved in. Nothing here knows what it means for a level.

mod custom;
mod files;
mod map;
mod object;
mod project;
mod tile_data;
mod tileset;

pub(super) use custom::{Custom, Property};
pub(super) use map::{Layer, Map};
pub(super) use object::{Object, Outline};
pub(super) use project::{Enum, Project, Usage};
pub(super) use tile_data::MAX_LAYER_CELLS;
pub(super) use tileset::{Flips, Tile, TileRef, Tileset, Tilesets};
