//! The stages of a tick before and after steering.

mod chase;
mod dead_ends;
mod deadlocks;
mod formations;
mod full_lanes;
mod links;
mod marches;
mod piles;
mod places;
mod planning;
mod queries;
mod review;
mod settle;
mod slotless;
mod slots;
mod stands;
mod tending;
mod trade;
mod ways;

pub(super) use places::Places;
pub(super) use planning::Planning;
