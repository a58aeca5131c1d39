//! The units: ids, and columns of plain data grouped by the pass that reads them.

mod activity;
mod columns;
mod gait;
mod id;
mod roster;
mod task;
mod view;

pub use activity::UnitState;
pub(crate) use activity::{Activity, Crossing, Rest, Travel};
pub(crate) use columns::{Columns, Row, RowMut, Run};
pub(crate) use gait::{Gait, Precedence, Yielding};
pub use id::UnitId;
pub(crate) use roster::Roster;
pub(crate) use task::{Anchor, Duty, Home, Placing, Setbacks, Task, Tether};
pub use view::Units;
