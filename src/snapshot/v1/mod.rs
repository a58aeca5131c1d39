//! The reader of format version 1. That format is released, so what is read here never changes.

pub(super) mod level;
pub(super) mod state;
mod unit;
