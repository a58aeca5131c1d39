//! Gets units their routes, and new ones when the map changes.

mod manoeuvres;
mod review;
mod sharing;
mod solver;
mod taking;
mod waves;

pub(super) use manoeuvres::{Garage, last_facing, plan_manoeuvres};
pub(super) use review::review_routes;
pub(super) use waves::{Scratch, plan};
