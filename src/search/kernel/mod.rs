//! The two searches that all else runs on: over the grid, and over portals.

mod coarse;
mod corridor;
mod fine;
mod line;
mod table;

pub(crate) use coarse::{Coarse, Front, Next, START};
pub(crate) use corridor::Corridor;
pub(crate) use fine::{CELL, Fine, Frontier, Leap, Limits, Pace, Ruler, Rules};
pub(crate) use line::{Passed, cells_along};
pub(crate) use table::NodeTable;
