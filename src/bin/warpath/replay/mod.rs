//! Records a run, and writes it as one HTML page that plays it back offline.
//!
//! The page's sources are in `page/`, and `page/manifest.d.ts` describes the data that it is given.

mod blobs;
mod ground;
mod html;
mod motion;
mod overlay;
mod pace;
mod roster;
mod routes;
mod structures;

use std::io::{self, Write};

use serde_json::{Value, json};
use warpath::{Class, ClassId, Sim};

use blobs::Blobs;
use motion::Motion;
use overlay::Overlay;
use pace::Pace;
use roster::Roster;
use routes::Routes;
use structures::Structures;

/// A run of up to this many units × ticks is kept at the finer precision.
const SMALL_RUN: u64 = 1_000_000;
/// Parts of a cell to which positions are rounded.
const FINE_PRECISION: u32 = 1024;
const COARSE_PRECISION: u32 = 64;

/// Watches a simulation. Of map edits it follows bridges and obstacles.
pub struct Recorder {
    /// The parts that are known from the start.
    manifest: Value,
    blobs: Blobs,
    pace: Pace,
    roster: Roster,
    motion: Motion,
    routes: Routes,
    structures: Structures,
    overlays: Vec<Overlay>,
    failure: Option<warpath::Error>,
}

impl Recorder {
    /// Starts at the simulation's present tick. `planned_ticks` more are expected, and
    /// `class_names` go by class index.
    pub fn new(sim: &Sim, title: &str, class_names: &[String], planned_ticks: u64) -> Self {
        let (map, units) = (sim.map(), sim.units().len());
        let is_small = planned_ticks.saturating_mul(units as u64) <= SMALL_RUN;
        let precision = if is_small { FINE_PRECISION } else { COARSE_PRECISION };
        let class = |(id, class): (ClassId, &Class)| {
            let name = class_names.get(id.index()).cloned().unwrap_or_else(|| format!("class {}", id.index()));
            json!({ "name": name, "radius": class.radius(), "maxStep": class.max_step() })
        };
        let mut blobs = Blobs::default();
        let manifest = json!({
            "title": title,
            "tickHz": sim.tick_hz(),
            "precision": precision,
            "classes": Value::from_iter(map.classes().map(class)),
            "ground": ground::describe(map, &mut blobs),
            "palette": ground::describe_palette(),
        });
        let mut recorder = Self {
            manifest,
            blobs,
            pace: Pace::new(planned_ticks, units),
            roster: Roster::default(),
            motion: Motion::new(precision),
            routes: Routes::new(precision),
            structures: Structures::default(),
            overlays: map.classes().map(|(id, _)| Overlay::new(id)).collect(),
            failure: None,
        };
        recorder.record_map(sim);
        recorder.record_units(sim);
        recorder
    }

    /// Call after every tick.
    pub fn record(&mut self, sim: &Sim) {
        self.record_map(sim);
        if self.pace.keeps_next() {
            self.record_units(sim);
        }
    }

    /// Writes the page.
    pub fn write(self, out: &mut dyn Write) -> io::Result<()> {
        let Self { mut manifest, mut blobs, failure, .. } = self;
        if let Some(failure) = failure {
            return Err(io::Error::other(failure));
        }
        manifest["roster"] = self.roster.describe();
        manifest["motion"] = self.motion.describe(&mut blobs);
        manifest["routes"] = self.routes.describe(&mut blobs);
        manifest["structures"] = self.structures.describe();
        manifest["overlays"] = self.overlays.into_iter().map(|overlay| overlay.describe(&mut blobs)).collect();
        blobs.add(manifest.to_string().as_bytes());
        html::write(&blobs, out)
    }

    fn record_map(&mut self, sim: &Sim) {
        if self.failure.is_none() && self.structures.record(sim.map(), sim.ticks()) {
            self.failure = self.overlays.iter_mut().try_for_each(|overlay| overlay.record(sim.planner())).err();
        }
    }

    fn record_units(&mut self, sim: &Sim) {
        let slots = self.roster.enrol(sim);
        self.routes.record(sim, &slots, self.pace.progress());
        self.motion.record(sim, &slots, &mut self.blobs, &mut self.pace);
    }
}
