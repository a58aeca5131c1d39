//! The simulation: units as columns of plain data, and a tick as a pipeline over them.
//!
//! `state` is what a snapshot holds, and `world` adds what can be worked out from it. The `stages`
//! and `steer` are the pipeline, which `simulation` runs, and `api` holds the calls of [`Sim`].

mod api;
pub(crate) mod clock;
mod edits;
pub(crate) mod event;
mod kinds;
mod lifecycle;
pub(crate) mod openings;
pub(crate) mod orders;
pub(crate) mod routes;
mod simulation;
mod spatial;
mod stages;
mod standing;
pub(crate) mod state;
mod stats;
mod steer;
pub(crate) mod tuning;
pub(crate) mod units;
mod validate;
pub(crate) mod world;

pub use api::{Aim, Crossing, TeamFilter, UnitOrder};
pub use event::{Event, EventKind, Reason};
pub use orders::{Formation, Order, OrderId, OrderSender};
pub use simulation::Sim;
pub use stats::TickStats;
pub use units::{UnitId, UnitState, Units};
