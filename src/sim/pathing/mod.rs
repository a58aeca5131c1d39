//! Gets units their routes, and new ones when the map changes.

mod review;
mod sharing;
mod solver;
mod taking;
mod waves;

pub(super) use review::review_routes;
pub(super) use waves::{Scratch, plan};
