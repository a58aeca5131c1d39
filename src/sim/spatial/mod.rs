//! Finds the units near a point.

mod grid;
mod index;
mod sorted;
mod tier;

pub(crate) use grid::{Entry, Runs};
pub(crate) use index::Index;
pub(crate) use sorted::{Layer, List, SEEKERS, STEP, Seekers};
