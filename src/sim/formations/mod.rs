//! Formations: a shape that is laid out at the target, and a frame that marches there in it.

mod company;
mod forming;
mod frame;
mod gaps;
mod marching;
mod parade;
mod shapes;
mod slotless;
mod stations;

pub(crate) use marching::{form_up, march_on, slowest_of, slowest_pace};
pub(crate) use parade::places_for;
