//! Readers for the files that people write and editors save.
//!
//! The feature `scenario` brings scenario files, Moving AI benchmarks and PNG heightmaps, and
//! `tiled` adds Tiled maps. `docs/scenarios-and-cli.md` describes the formats.

mod error;
mod heightmap;
mod level;
mod moving_ai;
mod names;
mod scenario;
mod source;
#[cfg(feature = "tiled")]
mod tiled;

use std::path::Path;

pub use error::ReadError;
pub use moving_ai::{MovingAi, ScenRow};
pub use scenario::{Playback, Scenario};

use crate::MapBuilder;
use error::Result;
use level::Level;
use source::Source;

/// Reads a map file, ready for the game to add its classes.
///
/// A name that ends in `.tmx` is a Tiled map, and any other a Moving AI map. Bridges and obstacles
/// are added in file order.
///
/// # Errors
/// If the file cannot be read, is malformed or passes a [limit](crate::limits), or if it is a
/// Tiled map and the feature `tiled` is off.
pub fn load_map(path: impl AsRef<Path>) -> Result<MapBuilder> {
    Ok(read_level(&Source::load(path.as_ref())?)?.build()?.builder)
}

fn read_level(source: &Source) -> Result<Level> {
    match source.path().filter(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("tmx"))) {
        None => moving_ai::read_map(source),
        #[cfg(feature = "tiled")]
        Some(path) => tiled::read_map(source, path),
        #[cfg(not(feature = "tiled"))]
        Some(_) => Err(source.whole().error("reading a Tiled map needs the feature `tiled`")),
    }
}
