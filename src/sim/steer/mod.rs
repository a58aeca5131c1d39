//! Wishes in; steps and blockers out. It knows no orders.
//!
//! `bodies` says how the others see each unit. Then as many units as there are SIMD lanes go through the passes of
//! `step` together: they find their neighbours, `answer` them, choose a velocity (`walking`, `driving`), make as much
//! of it as the `ground` allows, and turn. Sums over neighbours are made in integers, so that neither the order of
//! the neighbours nor the number of lanes changes a bit.

mod answer;
mod bodies;
mod driving;
mod ground;
mod lanes;
mod step;
mod walking;
mod walls;

pub(crate) use bodies::{Terrain, body_of, make_bodies};
pub(crate) use step::{Felt, Outcome, Scratch, felt, steer};
