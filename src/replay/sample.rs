//! What is kept of one unit in one frame, as whole numbers.

use std::f32::consts::TAU;

use glam::Vec2;
use serde_json::{Value, json};

use super::blobs::{fixed, intern};
use crate::sim::{Sim, UnitId, Wait, WaitReason};

/// The page prints speeds and seconds to one decimal.
const FIGURE_PRECISION: u32 = 10;
/// A unit reverses if more than this share of its speed is backwards.
const BACKWARDS: f32 = 0.7;

/// The page knows a sample's numbers by these names. One of a unit that is not there has only zeros.
///
/// `speed` is negative in reverse. `layer` is 0 for the ground. `waited` is in seconds. `state` and
/// `reason` count from 1 in their lists, `blocker` and `target` in the slots, and `breach` in the indices of obstacles.
pub const COLUMNS: [&str; 14] = [
    "x",
    "y",
    "height",
    "heading",
    "speed",
    "state",
    "layer",
    "classIndex",
    "team",
    "reason",
    "blocker",
    "waited",
    "target",
    "breach",
];
pub type Sample = [i64; COLUMNS.len()];

/// The first columns are predicted to keep their rate of change, the rest to keep their value.
pub const COASTING_COLUMNS: usize = 2;
const STATE_COLUMN: usize = 5;

pub fn is_there(sample: &Sample) -> bool {
    sample[STATE_COLUMN] != 0
}

pub struct Sampler {
    precision: u32,
    headings: u32,
    states: Vec<&'static str>,
    reasons: Vec<&'static str>,
}

impl Sampler {
    pub fn new(precision: u32, headings: u32) -> Self {
        Self { precision, headings, states: Vec::new(), reasons: Vec::new() }
    }

    /// `slots` is by row.
    pub fn sample(&mut self, sim: &Sim, slots: &[usize], row: usize, wait: Option<&Wait>) -> Sample {
        let units = sim.units();
        let (id, class) = (units.ids()[row], units.classes()[row]);
        let ([x, y], facing) = (units.positions()[row], Vec2::from(units.headings()[row]));
        let [x, y, height] = [x, y, units.heights()[row]].map(|length| fixed(length, self.precision));
        let heading = fixed(libm::atan2f(facing.y, facing.x) / TAU, self.headings).rem_euclid(self.headings.into());
        let layer = sim.deck(id).ok().flatten().map_or(0, |bridge| bridge.index() as i64 + 1);

        let velocity = Vec2::from(units.velocities()[row]);
        let reverses = -velocity.dot(facing) > BACKWARDS * velocity.length()
            && sim.map().class(class).is_ok_and(|class| class.reverse_speed() > 0.0);
        let speed = fixed(velocity.length(), FIGURE_PRECISION) * if reverses { -1 } else { 1 };
        let state = match wait {
            Some(wait) if wait.reason == WaitReason::MakingWay => wait.reason.name(),
            _ if speed < 0 => "reversing",
            _ => units.states()[row].name(),
        };
        let state = intern(&mut self.states, state) + 1;

        let slot_of = |unit: Option<UnitId>| unit.and_then(|unit| units.row_of(unit)).map_or(0, |row| slots[row] + 1);
        let [reason, blocker, waited] = wait.map_or([0; 3], |wait| {
            let waited = fixed(wait.seconds, FIGURE_PRECISION);
            [intern(&mut self.reasons, wait.reason.name()) + 1, slot_of(wait.unit) as i64, waited]
        });
        let target = slot_of(sim.target(id).ok().flatten()) as i64;
        let breach = sim.breach_target(id).ok().flatten().map_or(0, |obstacle| obstacle.index() as i64 + 1);
        let (class, team) = (class.index() as i64, units.teams()[row].into());
        [x, y, height, heading, speed, state, layer, class, team, reason, blocker, waited, target, breach]
    }

    pub fn describe(&self) -> Value {
        json!({
            "columns": COLUMNS,
            "coasting": COASTING_COLUMNS,
            "headings": self.headings,
            "figurePrecision": FIGURE_PRECISION,
            "states": self.states,
            "reasons": self.reasons,
        })
    }
}
