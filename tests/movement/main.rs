//! Movement, with the contract's invariants asserted at every tick.
//!
//! `WARPATH_FULL=1` plays each layout with 100 seeds, and `WARPATH_SEEDS=2000` runs the whole soak.

mod armies;
mod arrivals;
mod chokes;
mod field;
mod formations;
mod lanes;
mod links;
mod ranges;
mod rates;
mod soak;
mod stage;
#[path = "../support/mod.rs"]
mod support;
mod tight_spots;
mod trail;
mod vehicles;
mod waits;
mod war;
mod watch;
