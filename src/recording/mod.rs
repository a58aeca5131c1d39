//! Playing recordings back, and finding where two of them part. `docs/commands.md` is the manual.

mod diff;
mod file;
mod player;
mod recorder;
mod rows;

pub use diff::{Difference, diff};
pub use file::Recording;
pub use player::Player;
pub use rows::UnitDifference;
