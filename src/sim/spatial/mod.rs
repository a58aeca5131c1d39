//! The units as their neighbours see them, sorted by place.

mod body;
mod curve;
mod grid;
mod heap;
mod index;
mod lists;

pub(crate) use body::{Body, seen};
pub(crate) use curve::z_order;
pub(crate) use heap::{Discs, Heaps};
pub(crate) use index::Index;
pub(crate) use lists::{Lists, Seekers};
