//! Formations: a shape that is laid out at the target, and a frame that marches there in it.

mod company;
mod forming;
mod frame;
mod marching;
mod parade;
mod shapes;
mod slotless;

pub(crate) use forming::form_up;
pub(crate) use marching::{march_on, slowest_pace};
pub(crate) use parade::places_for;
