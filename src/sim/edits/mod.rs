//! What an edit of the map does to the units on it.

mod aftermath;
mod discovery;
mod rehouse;
mod shortcuts;
mod witnesses;

pub(super) use aftermath::apply;
pub(super) use discovery::discover_obstacles;
