//! One class's search grid, and the rule of passage on it.

mod altitudes;
mod barriers;
mod bitgrid;
mod closest;
mod derive;
mod gates;
mod height;
mod legs;
mod passage;
mod place;
mod smooth;
mod stencils;
mod traits;
mod view;

pub(crate) use altitudes::ALTITUDE_REACH;
pub(super) use altitudes::Altitudes;
pub(crate) use legs::{extend_to, reprice, reverse};
pub(crate) use passage::Slide;
pub(super) use place::{FrameMoves, Place, SIDE, copy_row, frame_round, local};
pub(crate) use smooth::{Corner, Smoother, total_cost};
pub(super) use traits::Traits;
pub(super) use view::Grid;
pub(crate) use view::{NavGrid, flag};
