//! The C interface. `bindings/generate` writes `warpath.h` and the C# imports from these modules.

mod class;
mod edits;
mod geometry;
mod growable;
mod ids;
mod kind;
mod map;
mod orders;
mod paths;
mod pointers;
mod questions;
mod snapshot;
mod space;
mod status;
mod tick;
mod units;
mod world;
