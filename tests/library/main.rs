//! The library through its public calls. One binary, to keep link time down.

#[path = "../support/mod.rs"]
mod support;

mod common;
mod corners;
mod edits;
mod paths;
mod surfaces;
