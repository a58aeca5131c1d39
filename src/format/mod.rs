//! Readers for the files that people write and editors save.
//!
//! The feature `scenario` brings scenario files, Moving AI benchmarks and heightmaps, and
//! `tiled` adds Tiled maps. `docs/scenarios-and-cli.md` and `docs/levels.md` describe the formats.

mod benchmark;
mod error;
mod gppc;
mod heightmap;
mod level;
mod map_file;
mod moving_ai;
mod names;
mod report;
mod scenario;
mod scenery;
mod source;
#[cfg(feature = "tiled")]
mod tiled;

pub use benchmark::MovingAi;
pub use error::ReadError;
pub use gppc::{DynamicRun, Stage};
pub use map_file::{MapFile, load_map};
pub use moving_ai::ScenRow;
pub use report::ReadReport;
pub use scenario::{Playback, Scenario};
