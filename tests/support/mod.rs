//! What the test binaries share: seeds, random worlds and edits, and a plain model of the rules.
//!
//! Include it with `#[path = "../support/mod.rs"] mod support;`.

// Each test binary uses its own part of this.
#![allow(dead_code)]

pub mod change;
pub mod geometry;
pub mod reference;
pub mod seeds;
pub mod worlds;
