//! Every call that changes a simulation as a plain value with a byte form. `docs/commands.md` is the manual.

mod apply;
mod entry;
mod forms;
mod packet;
mod value;
mod wire;

pub use apply::Applied;
pub(crate) use entry::{Entry, RECORDING_FORMAT, RECORDING_MAGIC};
pub use value::Command;
pub(crate) use wire::Input;
