//! Lists of commands as checked bytes.

use super::value::Command;
use super::wire::{Input, Wire, fault};
use crate::error::Result;
use crate::hash::Mixer;

/// It rises only if a released form must change. New commands and options take new tags instead.
const FORMAT: u8 = 1;

impl Command {
    /// Some commands as one packet. Packets that are joined end to end read as one list.
    pub fn encode(commands: &[Self]) -> Vec<u8> {
        let (mut packet, mut body) = (vec![FORMAT], Vec::new());
        commands.iter().for_each(|command| command.write(&mut body));
        body.len().write(&mut packet);
        packet.append(&mut body);
        packet.extend(checksum(&packet));
        packet
    }

    /// The commands of any number of packets, which may come from anyone. Their ids and ranges are checked when they
    /// apply, as those of a call are.
    ///
    /// # Errors
    /// [`BadCommand`](crate::ErrorKind::BadCommand), if the bytes are cut, damaged or of a newer release, or hold a
    /// number that is not finite.
    pub fn decode(bytes: &[u8]) -> Result<Vec<Self>> {
        let (mut input, mut commands) = (Input { rest: bytes }, Vec::new());
        while !input.rest.is_empty() {
            let start = bytes.len() - input.rest.len();
            read_packet(&mut input, &mut commands)
                .map_err(|error| fault(format!("the packet of commands at byte {start} is refused: {error}")))?;
        }
        Ok(commands)
    }
}

fn read_packet(input: &mut Input, commands: &mut Vec<Command>) -> Result<()> {
    let (whole, format) = (input.rest, input.read::<u8>()?);
    if format != FORMAT {
        return Err(fault(format!("its format is {format}, and this release reads {FORMAT}")));
    }
    let length = input.length()?;
    let mut body = Input { rest: input.bytes(length)? };
    if checksum(&whole[..whole.len() - input.rest.len()]) != input.array()? {
        return Err(fault("its checksum is wrong"));
    }
    while !body.rest.is_empty() {
        commands.push(body.read()?);
    }
    Ok(())
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    (Mixer::of_bytes(bytes) as u32).to_le_bytes()
}
