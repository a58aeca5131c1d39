//! Readers for the files that people write and editors save.
//!
//! The feature `scenario` brings scenario files, Moving AI benchmarks and PNG heightmaps, and
//! `tiled` adds Tiled maps. `docs/scenarios-and-cli.md` and `docs/levels.md` describe the formats.

mod error;
mod heightmap;
mod level;
mod moving_ai;
mod names;
mod report;
mod scenario;
mod site;
mod source;
#[cfg(feature = "tiled")]
mod tiled;

use std::path::Path;

pub use error::ReadError;
pub use moving_ai::{MovingAi, ScenRow};
pub use report::ReadReport;
pub use scenario::{Playback, Scenario};

use crate::MapBuilder;
use error::Result;
use level::Level;
use source::Source;

/// Reads a map file, ready for the game to add its classes.
///
/// A name that ends in `.tmx` or `.xml` is a Tiled map, and any other a Moving AI map. Bridges and obstacles
/// are added in file order.
///
/// # Errors
/// If the file cannot be read, is malformed or passes a [limit](crate::limits), or if it is a
/// Tiled map and the feature `tiled` is off.
pub fn load_map(path: impl AsRef<Path>) -> Result<MapBuilder> {
    Ok(load_map_with_report(path)?.0)
}

/// Like [`load_map`], and also tells which files were read, and what was left out or looks like a mistake.
///
/// # Errors
/// As for [`load_map`].
pub fn load_map_with_report(path: impl AsRef<Path>) -> Result<(MapBuilder, ReadReport)> {
    let level = read_level(&Source::load(path.as_ref())?)?.build()?;
    Ok((level.builder, level.report))
}

fn read_level(source: &Source) -> Result<Level> {
    // Tiled's JSON maps are among them so as to be refused for what they are.
    let is_tiled = |path: &&Path| {
        path.extension()
            .is_some_and(|ending| ["tmx", "xml", "tmj", "json"].iter().any(|known| ending.eq_ignore_ascii_case(known)))
    };
    let mut level = match source.path().filter(is_tiled) {
        None => moving_ai::read_map(source),
        #[cfg(feature = "tiled")]
        Some(path) => tiled::read_map(source, path),
        #[cfg(not(feature = "tiled"))]
        Some(_) => Err(source.whole().error("reading a Tiled map needs the feature `tiled`")),
    }?;
    level.report.add_files(source.path());
    Ok(level)
}
