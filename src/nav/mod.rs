//! What one class can do on the map: joins, moves, the rule of passage, sectors, portals and
//! surfaces. All of it is derived from the map, and rebuilt frame by frame.

mod altitudes;
mod barriers;
mod bitgrid;
mod closest;
mod deferred;
mod derive;
mod distances;
mod field;
mod gates;
mod graph;
mod grid;
mod height;
mod hierarchy;
mod landmark_sites;
mod landmarks;
mod legs;
mod navs;
mod passage;
mod patch;
mod place;
mod portals;
mod sector;
mod smooth;
mod splice;
mod surfaces;
mod sweep;

pub(crate) use graph::{Graph, PortalSideId};
pub(crate) use grid::{NavGrid, flag};
pub(crate) use hierarchy::NavHierarchy;
pub(crate) use landmarks::{GoalBounds, Landmarks, Lanes};
pub(crate) use legs::{extend_to, reverse};
pub(crate) use navs::Navs;
pub(crate) use passage::Slide;
pub(crate) use patch::Patch;
pub(crate) use sector::Sector;
pub(crate) use smooth::{Corner, Smoother, total_cost};
