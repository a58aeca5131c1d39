//! Where a path begins and may end.

mod goals;
mod locate;
mod range;
mod shot;
mod zone;

pub(crate) use goals::{Candidate, Goals, ROUNDING};
pub(crate) use locate::{End, TIE_REACH};
pub(crate) use range::{bounding_circle, rim, skim, straighten, trim};
pub(crate) use shot::Ray;
pub(crate) use zone::{Mark, Sight, Zone};
