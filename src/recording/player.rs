//! Playing a recording tick by tick.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::sim::commands::{Entry, Input};
use crate::sim::{Event, Sim};

/// A [`Recording`](crate::Recording) being played. A clone can be kept to come back to.
#[derive(Clone, Debug)]
pub struct Player {
    sim: Sim,
    entries: Arc<[u8]>,
    /// The first byte of the next entry.
    next: usize,
    last_tick: u64,
    /// Checksums of another version mean nothing here.
    checks: bool,
    /// What the recording says that the checksum is now, if it does.
    recorded: Option<u64>,
    parted_at: Option<u64>,
}

impl Player {
    pub(super) fn new(sim: Sim, entries: Arc<[u8]>, ticks: u64, checks: bool) -> Self {
        Self {
            last_tick: sim.ticks().saturating_add(ticks),
            sim,
            entries,
            next: 0,
            checks,
            recorded: None,
            parted_at: None,
        }
    }

    /// The simulation as the last tick left it.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// The tick at which the recording ends.
    pub fn last_tick(&self) -> u64 {
        self.last_tick
    }

    /// The first tick so far at which the checksum is not the recorded one. The game then did not go as it goes here,
    /// since the checksum before that one. A recording of another version is not checked.
    pub fn parted_at(&self) -> Option<u64> {
        self.parted_at
    }

    /// Makes the calls that came before the next tick, steps to it, and gives its events. Past the end, it only steps.
    pub fn tick(&mut self) -> &[Event] {
        self.make_calls();
        for sequence in 0.. {
            let Some(Entry::Posted(command)) = self.take(|entry| matches!(entry, Entry::Posted(_))) else { break };
            _ = self.sim.sender().post(0, sequence, command);
        }
        self.take(|entry| matches!(entry, Entry::Tick));
        self.sim.tick();
        self.recorded = None;
        self.compare_checksum();
        self.sim.events()
    }

    /// Plays to the end, and makes the calls that came after the last tick.
    pub fn finish(&mut self) {
        while self.sim.ticks() < self.last_tick {
            self.tick();
        }
        self.make_calls();
    }

    /// Goes on from a simulation that was saved at a later tick of this recording, without playing up to it.
    ///
    /// # Errors
    /// If its tick is past or outside the recording, or the recording has another checksum there.
    pub fn resume(mut self, sim: Sim) -> Result<Self> {
        let (now, then) = (self.sim.ticks(), sim.ticks());
        if !(now..=self.last_tick).contains(&then) {
            let message =
                format!("the snapshot is of tick {then}, but the recording covers {now} to {}", self.last_tick);
            return Err(Error::invalid(message));
        }
        for _ in now..then {
            while self.take(|_| true).is_some_and(|entry| !matches!(entry, Entry::Tick)) {}
        }
        (self.sim, self.recorded, self.parted_at) = (sim, None, None);
        self.compare_checksum();
        match self.parted_at {
            Some(_) => Err(Error::invalid("the snapshot belongs to another game than the recording")),
            None => Ok(self),
        }
    }

    /// Records anew what is played from here on, as [`Sim::start_recording`] does.
    pub fn start_recording(&mut self, checksum_interval: u32) {
        self.sim.start_recording(checksum_interval);
    }

    pub(super) fn recorded_checksum(&self) -> Option<u64> {
        self.recorded
    }

    fn make_calls(&mut self) {
        self.compare_checksum();
        while let Some(Entry::Call(command)) = self.take(|entry| matches!(entry, Entry::Call(_))) {
            // A call that is refused here was refused in the game too.
            _ = self.sim.apply_command(&command);
            self.recorded = None;
            self.compare_checksum();
        }
    }

    fn compare_checksum(&mut self) {
        while let Some(Entry::Checksum(bytes)) = self.take(|entry| matches!(entry, Entry::Checksum(_))) {
            self.recorded = Some(u64::from_le_bytes(bytes));
            if self.checks && self.parted_at.is_none() && self.recorded != Some(self.sim.checksum()) {
                self.parted_at = Some(self.sim.ticks());
            }
        }
    }

    /// The next entry, if it is one that is `wanted`.
    fn take(&mut self, wanted: impl FnOnce(&Entry) -> bool) -> Option<Entry> {
        let mut input = Input { rest: Some(&self.entries[self.next..]).filter(|rest| !rest.is_empty())? };
        let entry = input.read().ok().filter(wanted)?;
        self.next = self.entries.len() - input.rest.len();
        Some(entry)
    }
}
