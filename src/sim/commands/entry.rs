//! What a recording is made of. `docs/commands.md` describes the format.

use super::value::Command;
use super::wire::{Input, Wire, unknown_tag, wire_enum};
use crate::error::Result;

/// One thing that happened to a simulation.
pub(crate) enum Entry {
    Tick,
    /// A call, which may have been refused.
    Call(Command),
    /// The checksum of the state at this point, little-endian.
    Checksum([u8; 8]),
    /// A command that the next tick took from the inbox.
    Posted(Command),
}

wire_enum!(Entry { 0 => Tick, 1 => Call(command), 2 => Checksum(bytes), 3 => Posted(command) });
