//! Wishes in; steps and blockers out. It knows no orders.
//!
//! `bodies` says how the others see each unit. Then a `group` of as many units as there are SIMD lanes goes through the
//! passes of `step`: they list their `neighbours` and `answer` them, choose their `motion` (`walking`, `driving`), make
//! as much of it as the `ground` allows, turn, and `report`. Sums over neighbours are made in integers, so that neither
//! the order of the neighbours nor the number of lanes changes a bit.

mod answer;
mod bodies;
mod driving;
mod ground;
mod group;
mod lanes;
mod motion;
mod neighbours;
mod report;
mod seats;
mod step;
#[cfg(test)]
mod tests;
mod walking;
mod walls;

pub(crate) use bodies::{Terrain, body_of, make_bodies};
pub(crate) use report::{Felt, felt};
pub(crate) use step::{Outcome, Scratch, steer};
