//! A simulation's life: ticks, events and snapshots.

use std::borrow::Cow;

use warpath::{Config, Event, EventKind, MapBuilder, Reason, Sim, Status, TickStats, UnitState};

use super::Tables;
use crate::call::table;
use crate::input::Bytes;
use crate::object::Options;
use crate::output::{Count, Words, words};
use crate::results::Columns;

pub const CALLS: Tables = &[
    table! {
        [] uses();

        /// The name of each number in a simulation's `states`.
        fn state_names() -> Words<UnitState> { words() }

        /// The name of each number in events' `kinds`.
        fn event_names() -> Words<EventKind> { words() }

        /// The name of each number in events' `reasons`.
        fn reason_names() -> Words<Reason> { words() }

        /// The name of each number in paths' `statuses`.
        fn path_status_names() -> Words<Status> { words() }
    },
    table! {
        [Sim] reads(level: MapBuilder);

        /// A simulation with no units, on a copy of a level that has a class.
        new new_sim(config: Options<Config>) -> Sim { Sim::new(level.clone().build()?, config.apply(Config::default()))? }
    },
    table! {
        [Sim] uses();

        /// The simulation that a snapshot holds, in which all ids stay valid. Of `config`, only the threads count.
        long restore(snapshot: Bytes, config: Options<Config>) -> Sim {
            Sim::restore(&snapshot.0, config.apply(Config::default()))?
        }
    },
    table! {
        [Sim] changes(sim: Sim);

        /// Advances by one tick, and gives the events since the last.
        long tick() -> Vec<Event> { sim.tick().to_vec() }

        /// Advances by some ticks, or by one, and gives their events as arrays. Use it where there may be thousands.
        long advance(ticks: Option<u32>) -> Columns<Cow<[Event]>> {
            let mut events = Vec::new();
            for _ in 0..ticks.unwrap_or(1) {
                events.extend_from_slice(sim.tick());
            }
            Columns(events.into())
        }
    },
    table! {
        [Sim] reads(sim: Sim);

        /// The last tick's events again, as arrays.
        fn event_columns() -> Columns<Cow<[Event]>> { Columns(sim.events().into()) }

        /// The number of ticks so far.
        get ticks() -> Count { Count(sim.ticks()) }

        /// The ticks in a second of game time.
        get tick_hz() -> f32 { sim.tick_hz() }

        /// The threads that it works on, the calling one included.
        get threads() -> usize { sim.planner().threads() }

        /// What the last tick did.
        fn stats() -> &TickStats { sim.stats() }

        /// A hash of the whole state, for lockstep peers to compare. It is the same on every platform.
        long checksum() -> u64 { sim.checksum() }

        /// A snapshot of the whole simulation, its map included.
        long save() -> Bytes { Bytes(sim.save()) }

        /// A copy, which goes on as the original would. Ids hold in both, and they share their threads.
        long clone() -> Sim { sim.clone() }
    },
];
