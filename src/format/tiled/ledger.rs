//! What the `tiled` crate does not keep of a file. A layer or an object finds its entry by the id that the digest
//! gave it, and a tileset by its class.

use std::path::PathBuf;

use glam::DVec2;
use tiled::Tileset;

use crate::format::error::Place;

#[derive(Default)]
pub(super) struct Ledger {
    pub map: Place,
    pub entries: Vec<Entry>,
    pub files: Vec<PathBuf>,
}

pub(super) struct Entry {
    pub place: Place,
    /// The id that the editor shows.
    pub id: u32,
    /// How many tiles a tileset cuts from its image, if the file tells.
    pub tile_count: Option<u32>,
    /// A tileset's grid in pixels, if its collision shapes are drawn on an isometric one.
    pub isometric_grid: Option<DVec2>,
}

impl Ledger {
    pub fn entry(&self, id: u32) -> &Entry {
        &self.entries[id as usize]
    }

    pub fn of_tileset(&self, tileset: &Tileset) -> &Entry {
        self.entry(tileset.user_type.parse().unwrap_or_default())
    }
}
