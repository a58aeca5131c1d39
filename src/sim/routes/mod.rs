//! The ways that units walk: one arena of corners, and a cursor into it for each unit.

mod arena;
mod following;
mod lanes;
mod route;
mod sight;

pub(crate) use arena::{Arena, Waypoint};
pub(crate) use following::{Bearing, take_bearing, turn_corners};
pub(crate) use lanes::{enter_lane, room};
pub(crate) use route::{Lane, Route};
pub(crate) use sight::{PART_OF_IT, along_ground, sees, sets_off};
