//! Every call that changes a simulation as a plain value with a byte form. `docs/commands.md` is the manual.

mod apply;
mod forms;
mod packet;
mod value;
mod wire;

pub use apply::Applied;
pub use value::Command;
