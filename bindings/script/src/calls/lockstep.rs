//! Commands as bytes, recordings, and where two games part.

use warpath::{Applied, Command, Config, Difference, Recording, Sim};

use super::Tables;
use crate::call::table;
use crate::input::Bytes;
use crate::object::Options;
use crate::world::CommandList;

pub const CALLS: Tables = &[
    table! {
        [] uses();

        /// The library's version, such as "0.3.0".
        fn version() -> &'static str { warpath::VERSION }

        /// What lockstep peers compare before a match. Those with the same number play alike.
        fn lockstep_version() -> u32 { warpath::LOCKSTEP_VERSION }

        /// Where two recordings or snapshots part, if they do.
        long diff(first: Bytes, second: Bytes) -> Option<Difference> { warpath::diff(&first.0, &second.0, Config::default())? }
    },
    table! {
        [Sim] uses();

        /// The simulation that a recording has after so many of its ticks, or else at its end. Of `config`, only the
        /// threads count.
        long replay(recording: Bytes, ticks: Option<u32>, config: Options<Config>) -> Sim {
            let recording = Recording::read(&recording.0)?;
            let mut player = recording.play(config.apply(Config::default()))?;
            match ticks.filter(|&ticks| u64::from(ticks) < recording.ticks()) {
                Some(ticks) => (0..ticks).for_each(|_| _ = player.tick()),
                None => player.finish(),
            }
            player.sim().clone()
        }
    },
    table! {
        [Commands] uses();

        /// An empty list.
        new new_commands() -> CommandList { CommandList::default() }
    },
    table! {
        [Commands] changes(list: CommandList);

        /// Empties the list into one packet of bytes.
        fn take_packet() -> Bytes { Bytes(Command::encode(&std::mem::take(&mut list.0))) }

        /// A copy.
        fn clone() -> CommandList { list.clone() }
    },
    table! {
        [Sim] changes(sim: Sim);

        /// Records all that is done to it from now on, with its checksum every so many ticks. With 0 it keeps only a
        /// last one.
        long start_recording(checksum_interval: u32) -> () { sim.start_recording(checksum_interval) }

        /// Stops recording, and gives what has been recorded, if anything.
        long stop_recording() -> Option<Bytes> { sim.stop_recording().map(Bytes) }

        /// Applies the commands of some packets that lie end to end. They may come from anyone: bad bytes are refused
        /// whole. Units that have gone since are left out, and a command that is refused does not stop the rest.
        long apply(packets: Bytes) -> Vec<warpath::Result<Applied>> { sim.apply_batch(&Command::decode(&packets.0)?) }
    },
    table! {
        [Sim] reads(sim: Sim);

        /// The recording so far, which goes on. Written to a file, it plays in the `warpath` command.
        long recording() -> Option<Bytes> { sim.recording().map(Bytes) }

        /// Whether some packets hold nothing but orders, none of them to a unit of another team. A game that does not
        /// trust a player asks this before it applies that player's packet.
        fn are_orders_of(packets: Bytes, team: u32) -> bool {
            Command::decode(&packets.0)?.iter().all(|command| sim.is_order_of(command, team))
        }
    },
];
