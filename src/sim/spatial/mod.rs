//! Finds the units near a point.

mod grid;
mod index;

pub(crate) use grid::{Entry, Lanes, Layer};
pub(crate) use index::{Index, SPARE};
