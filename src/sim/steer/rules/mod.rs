//! The small rules that decide what a unit does next. Each is a function of plain values.

pub(super) mod arrival;
pub(super) mod rest;
pub(super) mod right_of_way;
pub(super) mod stall;
