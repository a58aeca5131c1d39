//! What is asked of the map beside paths.

mod along;
mod cut;
mod travel;

pub(crate) use cut::CutScratch;
pub(crate) use travel::TravelScratch;
