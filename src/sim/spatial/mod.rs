//! The units as their neighbours see them, sorted by place.

mod body;
mod grid;
mod index;

pub(crate) use body::{Body, seen};
pub(crate) use grid::{Lists, Seekers};
pub(crate) use index::Index;
