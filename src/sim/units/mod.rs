//! The units: ids, and columns of plain data grouped by the pass that reads them.

mod activity;
mod columns;
mod delay;
mod extras;
mod gait;
mod id;
mod manoeuvre;
mod roster;
mod task;
mod view;

pub(crate) use activity::Activity;
pub use activity::UnitState;
pub(crate) use columns::{Columns, Row, RowMut, Run, gaps_before, need};
pub(crate) use delay::Delay;
pub use delay::WaitReason;
pub(crate) use extras::{Crossing, Errand, Extras, Shove};
pub(crate) use gait::{Gait, Wish, flag};
pub use id::{OrderId, UnitId};
pub(crate) use manoeuvre::{Manoeuvre, Phase};
pub(crate) use roster::Roster;
pub(crate) use task::{Anchor, Duty, Home, Placing, Task, Tether};
pub use view::Units;
