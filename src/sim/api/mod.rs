//! The public calls of the simulation. They check their input, and leave the work to the world.

mod changes;
mod combat;
mod commands;
mod map;
mod nearby;
mod orders;
mod readings;
mod simulation;
mod spawn;

pub use commands::Applied;
pub use nearby::TeamFilter;
pub use readings::{Aim, Crossing, UnitOrder, Wait};
pub use simulation::Sim;
