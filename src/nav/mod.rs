//! What one class can do on the map: joins, moves, the rule of passage, sectors, portals and
//! surfaces. All of it is derived from the map, and rebuilt frame by frame.

mod deferred;
mod grid;
mod hierarchy;
mod landmarks;
mod narrows;
mod navs;
mod view;

pub(crate) use grid::{
    ALTITUDE_REACH, Corner, NavGrid, Slide, Smoother, extend_to, flag, reprice, reverse, total_cost,
};
pub(crate) use hierarchy::{Edge, Patch, PortalSideId, Sector};
pub(crate) use landmarks::{GoalBounds, Hub, Landmarks, Lanes, LinkedLandmarks};
pub(crate) use narrows::Narrow;
pub(crate) use navs::Navs;
pub(crate) use view::NavHierarchy;
