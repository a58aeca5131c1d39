//! The library through its public calls. One binary, to keep link time down.

#[path = "../support/mod.rs"]
mod support;

mod avoidance;
mod bad_input;
mod battle;
mod budget;
mod calls;
mod combat;
mod commands;
mod common;
mod copies;
mod corners;
mod destinations;
mod determinism;
mod drivable;
mod edits;
mod groups;
mod imports;
mod losses;
mod nearby;
mod obstacles;
mod orders;
mod origin;
mod passages;
mod paths;
mod recordings;
mod second_thoughts;
mod sequences;
mod shots;
mod sieges;
mod sites;
mod snapshots;
mod standing;
mod surfaces;
mod terrain;
mod units;
mod vehicles;
