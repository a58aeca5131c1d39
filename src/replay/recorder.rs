//! Watches a simulation, and decides what of it is kept.

use std::collections::VecDeque;
use std::fmt;

use serde_json::{Value, json};

use super::blobs::{Blob, Blobs};
use super::html;
use super::level::Level;
use super::options::Options;
use super::pace::Pace;
use super::reel::Reel;
use super::roster::Roster;
use crate::sim::Sim;

/// Without a plan, the budget is shared among this many reels, and the oldest is dropped whole.
const REELS: usize = 4;

/// Records units, orders, paths, events and edits of the map. It never changes the simulation.
pub struct Recorder {
    options: Options,
    level: Level,
    pace: Pace,
    /// Oldest first.
    full_reels: VecDeque<Reel>,
    reel: Reel,
    last_tick: u64,
}

impl Recorder {
    /// Starts at the simulation's present tick.
    pub fn new(sim: &Sim, options: Options) -> Self {
        let mut pace = Pace::new(options.planned_ticks, sim.units().len(), options.budget);
        let (level, reel) = (Level::new(sim, options.overlays), Reel::new(sim, &mut pace));
        Self { options, level, pace, full_reels: VecDeque::new(), reel, last_tick: sim.ticks() }
    }

    /// Call after every tick. A tick that was just recorded is passed over. An earlier one, as
    /// after loading a snapshot, or another level, begins the recording anew.
    pub fn record(&mut self, sim: &Sim) {
        if sim.ticks() < self.last_tick || !self.level.has_layout_of(sim.map()) {
            *self = Self::new(sim, self.options.clone());
        }
        if sim.ticks() == self.last_tick {
            return;
        }
        self.pace.advance(sim.ticks() - self.last_tick);
        self.last_tick = sim.ticks();

        // Without a frame here, the page would show units on a deck that has fallen.
        let decks_changed = self.level.record(sim);
        self.reel.record_events(sim);
        if decks_changed || self.pace.is_due() {
            self.reel.record_frame(sim, &mut self.pace);
            if self.pace.is_past_plan() && self.reel.is_larger_than(self.options.budget / REELS) {
                self.change_reel(sim);
            }
        }
    }

    /// The page, as HTML that needs no server and no network. The recording can go on afterwards.
    pub fn page(&self) -> String {
        let (mut blobs, mut cast) = (Blobs::default(), Roster::default());
        let reels = self.full_reels.iter().chain([&self.reel]).map(|reel| reel.describe(&mut cast, &mut blobs));
        let reels = Value::from_iter(reels);
        let manifest = json!({
            "title": self.options.title,
            "level": self.level.describe(&self.options.class_names, &mut blobs),
            "numbers": Value::from_iter(cast.ids().iter().map(|id| id.index())),
            "reels": reels,
        });
        blobs.add(&Blob::pack(manifest.to_string().as_bytes()));
        html::page(&blobs)
    }

    /// The new reel begins with the old one's last frame, so the page never interpolates between two.
    fn change_reel(&mut self, sim: &Sim) {
        let mut full = std::mem::replace(&mut self.reel, Reel::new(sim, &mut self.pace));
        full.close();
        self.full_reels.push_back(full);
        if self.full_reels.len() == REELS {
            self.full_reels.pop_front();
        }
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").field("options", &self.options).field("last_tick", &self.last_tick).finish()
    }
}
