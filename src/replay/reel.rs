//! All that is known of the units over one stretch of ticks. A reel needs no other to be played.

use serde_json::{Value, json};

use super::blobs::Blobs;
use super::events::Events;
use super::jams::Jams;
use super::motion::Motion;
use super::pace::Pace;
use super::roster::Roster;
use super::routes::Routes;
use crate::sim::Sim;

/// A run of up to this many units × ticks is kept at the finer precision.
const SMALL_RUN: u64 = 1_000_000;
/// How long a reel is taken to be when there is no plan.
const UNPLANNED_TICKS: u64 = 500;
/// The parts of a cell, and of a turn, to which positions and headings are rounded.
const FINE: (u32, u32) = (1024, 360);
const COARSE: (u32, u32) = (64, 72);

pub struct Reel {
    precision: u32,
    roster: Roster,
    motion: Motion,
    routes: Routes,
    events: Events,
    jams: Jams,
}

impl Reel {
    /// Starts with a frame of the present tick.
    pub fn new(sim: &Sim, pace: &mut Pace) -> Self {
        let ticks = pace.ticks_left().unwrap_or(UNPLANNED_TICKS);
        let is_small = ticks.saturating_mul(sim.units().len() as u64) <= SMALL_RUN;
        let (precision, headings) = if is_small { FINE } else { COARSE };
        let (motion, routes) = (Motion::new(precision, headings), Routes::new(precision));
        let (roster, events, jams) = Default::default();
        let mut reel = Self { precision, roster, motion, routes, events, jams };
        reel.record_frame(sim, pace);
        reel
    }

    pub fn record_frame(&mut self, sim: &Sim, pace: &mut Pace) {
        let slots = self.roster.enrol_all(sim.units().ids());
        if pace.allows_routes(self.routes.bytes(), slots.len()) {
            self.routes.record(sim, &slots, &mut self.roster);
        }
        let waits: Vec<_> = sim.units().ids().iter().map(|&id| sim.waits_for(id).ok().flatten()).collect();
        self.motion.record(sim, &slots, &waits, pace);
        self.jams.record(sim, &slots, &waits);
    }

    pub fn record_events(&mut self, sim: &Sim) {
        self.events.record(sim, &mut self.roster);
    }

    /// A reel gets at least one chunk of frames, however much its first routes take.
    pub fn is_larger_than(&self, bytes: usize) -> bool {
        self.motion.bytes() > 0 && self.motion.bytes() + self.routes.bytes() + self.events.bytes() > bytes
    }

    /// Packs what was kept at hand for further frames.
    pub fn close(&mut self) {
        self.motion.close();
    }

    /// `cast` gives each unit one slot for all reels.
    pub fn describe(&self, cast: &mut Roster, blobs: &mut Blobs) -> Value {
        json!({
            "precision": self.precision,
            "slots": cast.enrol_all(self.roster.ids()),
            "motion": self.motion.describe(blobs),
            "routes": self.routes.describe(blobs),
            "events": self.events.describe(blobs),
            "jams": self.jams.describe(),
        })
    }
}
