//! What a recording is made of. `docs/commands.md` describes the format.

use super::value::Command;
use super::wire::{Input, Wire, unknown_tag, wire_enum};
use crate::error::Result;

pub(crate) const RECORDING_MAGIC: &[u8; 8] = b"WARPREC\x1A";
/// It rises only if a released form must change. New entries take new tags instead.
pub(crate) const RECORDING_FORMAT: u32 = 1;

/// One thing that happened to a simulation.
pub(crate) enum Entry {
    Tick,
    /// A call, which may have been refused.
    Call(Command),
    /// The checksum of the state at this point, little-endian.
    Checksum([u8; 8]),
}

wire_enum!(Entry { 0 => Tick, 1 => Call(command), 2 => Checksum(bytes) });
