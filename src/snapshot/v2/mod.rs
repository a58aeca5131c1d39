//! The reader of format version 2. That format is released, so what is read here never changes.

pub(super) mod level;
mod order;
pub(super) mod state;
mod unit;
mod values;
