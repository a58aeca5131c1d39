//! Every call that changes a simulation as a plain value with a byte form. `docs/commands.md` is the manual.

mod entry;
mod forms;
mod inbox;
mod journal;
mod packet;
mod value;
mod wire;

pub(crate) use entry::Entry;
pub use inbox::OrderSender;
pub(crate) use inbox::{Inbox, Posted};
pub(crate) use journal::Journal;
pub use value::Command;
pub(crate) use wire::{Input, Wire};
