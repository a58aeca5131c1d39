//! The simulation itself.

use std::fmt;

use crate::error::{Result, check_range};
use crate::limits::{MAX_TICK_HZ, MIN_TICK_HZ};
use crate::map::{Map, clone_by_fields};
use crate::plan::{Config, Planner, Pool};
use crate::sim::clock::Clock;
use crate::sim::combat::EnemyTree;
use crate::sim::commands::{Command, Entry, Inbox, Journal};
use crate::sim::event::Event;
use crate::sim::state::State;
use crate::sim::stats::{Stopwatch, TickStats};
use crate::sim::tick::{Scratch, tick};
use crate::sim::units::UnitId;
use crate::sim::world::World;

/// Moves armies: takes orders, plans, steers, and reports how each order ends.
///
/// The same calls give the same state, bit for bit, on any number of threads. Calls that take
/// `&self` change nothing, and a clone goes on as the original would.
///
/// An edit of the map takes effect at once. Units on a destroyed deck get
/// [`EventKind::LostGround`](crate::EventKind::LostGround), and those that it leaves in a wall or
/// an obstacle are set on the nearest clear place connected to where they stood. Broken paths are
/// planned again in the next tick.
pub struct Sim {
    pub(crate) world: World,
    pub(crate) inbox: Inbox,
    pub(crate) journal: Option<Journal>,
    scratch: Scratch,
    /// Room to sort a list of units in.
    pub(super) sorted_ids: Vec<UnitId>,
    pub(super) enemy_trees: Pool<EnemyTree>,
    timings: bool,
}

clone_by_fields!(Sim { world, inbox, journal, scratch, sorted_ids, enemy_trees, timings });

impl Sim {
    /// A simulation with no units yet.
    ///
    /// # Errors
    /// If the tick rate or the number of threads is outside the [`limits`](crate::limits), or the
    /// threads cannot be started.
    pub fn new(map: Map, config: Config) -> Result<Self> {
        check_range("tick_hz", config.tick_hz, MIN_TICK_HZ, MAX_TICK_HZ)?;
        let (state, timings) =
            (State::new(Clock::new(config.tick_hz), config.plan_budget, map.id_seed()), config.timings);
        let (inbox, journal, scratch, sorted_ids, enemy_trees) = Default::default();
        Ok(Self {
            world: World::new(Planner::new(map, config)?, state),
            inbox,
            journal,
            scratch,
            sorted_ids,
            enemy_trees,
            timings,
        })
    }

    /// Advances the simulation by one tick.
    ///
    /// Gives the events since the last tick, in the order of the units' indices and then of their
    /// happening. They include those that calls between the two ticks caused.
    pub fn tick(&mut self) -> &[Event] {
        let mut watch = Stopwatch::start(self.timings);
        self.world.stats = TickStats::default();
        self.apply_inbox();
        tick(&mut self.world, &mut self.scratch, &mut watch);
        self.note_tick();
        &self.world.state.last_events
    }

    /// Adds a call to the recording, if one is running. Every call that changes the simulation begins with this.
    pub(super) fn note(&mut self, call: impl FnOnce() -> Command) {
        if let Some(journal) = &mut self.journal {
            journal.add(&Entry::Call(call()));
        }
    }

    fn note_tick(&mut self) {
        let Some(mut journal) = self.journal.take() else { return };
        journal.add(&Entry::Tick);
        if journal.wants_checksum_at(self.ticks()) {
            journal.add(&Entry::Checksum(self.checksum().to_le_bytes()));
        }
        self.journal = Some(journal);
    }
}

impl fmt::Debug for Sim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (map, units) = (self.map(), self.units().len());
        f.debug_struct("Sim").field("map", map).field("units", &units).field("ticks", &self.ticks()).finish()
    }
}
