//! The simulation: units as columns of plain data, and a tick as a pipeline over them.
//!
//! Each room has one job, and uses only those before it in the table of `docs/architecture.md`.

mod api;
pub(crate) mod arms;
mod behaviour;
pub(crate) mod clock;
mod combat;
pub(crate) mod commands;
mod edits;
pub(crate) mod event;
mod formations;
mod kinds;
pub(crate) mod lifecycle;
pub(crate) mod openings;
pub(crate) mod orders;
mod pathing;
mod places;
mod quarry;
pub(crate) mod routes;
mod spatial;
mod standing;
pub(crate) mod state;
mod stats;
mod steer;
pub(crate) mod teams;
mod tick;
mod traffic;
pub(crate) mod tuning;
pub(crate) mod units;
mod validate;
pub(crate) mod world;

pub use api::{Aim, Applied, Crossing, Sim, TeamFilter, UnitOrder, Wait};
pub use arms::Arms;
pub use commands::{Command, OrderSender};
pub use event::{Event, EventKind, Reason};
pub use orders::{Formation, Order};
pub use stats::TickStats;
pub use units::{OrderId, UnitId, UnitState, Units, WaitReason};
