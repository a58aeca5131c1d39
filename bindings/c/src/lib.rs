//! The C interface. `bindings/generate` writes `warpath.h` and the C# imports from these modules.

mod changes;
mod class;
mod edits;
mod formation;
mod geometry;
mod growable;
mod ids;
mod kind;
mod map;
mod nearby;
mod orders;
mod paths;
mod pointers;
mod questions;
mod readings;
mod snapshot;
mod space;
mod status;
mod tick;
mod units;
mod world;
