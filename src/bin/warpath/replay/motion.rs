//! Where every unit is in each kept frame, packed in chunks that the page unpacks one at a time.
//!
//! `page/motion.js` is the reader.

use std::f32::consts::TAU;

use serde_json::{Value, json};
use warpath::Sim;

use super::blobs::{Blobs, Numbers, fixed};
use super::pace::Pace;

/// A chunk holds about this many samples, which the page unpacks without a visible pause.
const CHUNK_SAMPLES: usize = 320_000;
const HEADINGS: f32 = 64.0;

/// x, y, height, heading, state (0 for a unit that is not there) and layer (0 for the ground).
type Sample = [i64; 6];
/// The first columns are predicted to keep their rate of change, the rest to keep their value.
const COASTING_COLUMNS: usize = 2;

struct Frame {
    tick: u64,
    /// By slot. Slots past the end are not there.
    samples: Vec<Sample>,
}

pub struct Motion {
    precision: u32,
    /// A sample's state counts from 1 in this list.
    states: Vec<&'static str>,
    open: Vec<Frame>,
    chunks: Vec<Value>,
}

impl Motion {
    pub fn new(precision: u32) -> Self {
        Self { precision, states: Vec::new(), open: Vec::new(), chunks: Vec::new() }
    }

    pub fn record(&mut self, sim: &Sim, slots: &[usize], blobs: &mut Blobs, pace: &mut Pace) {
        let units = sim.units();
        let mut samples = vec![Sample::default(); slots.iter().max().map_or(0, |last| last + 1)];
        for (row, &slot) in slots.iter().enumerate() {
            let ([x, y], [east, south]) = (units.positions()[row], units.headings()[row]);
            let [x, y, height] = [x, y, units.heights()[row]].map(|length| fixed(length, self.precision));
            let heading = (south.atan2(east) / TAU * HEADINGS).round().rem_euclid(HEADINGS) as i64;
            let layer = sim.deck(units.ids()[row]).ok().flatten().map_or(0, |bridge| bridge.index() as i64 + 1);
            samples[slot] = [x, y, height, heading, self.state_number(units.states()[row].name()), layer];
        }
        self.open.push(Frame { tick: sim.ticks(), samples });

        let frames = self.open.len();
        if frames >= (CHUNK_SAMPLES / slots.len().max(1)).clamp(6, 256) {
            pace.spend(self.pack(blobs), frames - 1);
            // Chunks share their end frames, so the page never interpolates between two of them.
            self.open.drain(..frames - 1);
        }
    }

    pub fn describe(mut self, blobs: &mut Blobs) -> Value {
        if self.open.len() > 1 || self.chunks.is_empty() {
            self.pack(blobs);
        }
        json!({ "headings": HEADINGS, "coasting": COASTING_COLUMNS, "states": self.states, "chunks": self.chunks })
    }

    fn state_number(&mut self, name: &'static str) -> i64 {
        let index = self.states.iter().position(|&known| known == name).unwrap_or_else(|| {
            self.states.push(name);
            self.states.len() - 1
        });
        index as i64 + 1
    }

    /// Makes a chunk of the open frames, and returns its size in bytes.
    fn pack(&mut self, blobs: &mut Blobs) -> usize {
        let slots = self.open.iter().map(|frame| frame.samples.len()).max().unwrap_or(0);
        let mut columns: [Numbers; 6] = Default::default();
        for slot in 0..slots {
            let (mut last, mut rate) = (Sample::default(), Sample::default());
            for (index, frame) in self.open.iter().enumerate() {
                let sample = frame.samples.get(slot).copied().unwrap_or_default();
                for (column, numbers) in columns.iter_mut().enumerate() {
                    numbers.push(sample[column] - last[column] - rate[column]);
                    if index > 0 && column < COASTING_COLUMNS {
                        rate[column] = sample[column] - last[column];
                    }
                }
                last = sample;
            }
        }
        let columns = columns.map(|numbers| blobs.add(numbers.bytes()));
        let ticks: Vec<_> = self.open.iter().map(|frame| frame.tick).collect();
        self.chunks.push(json!({ "ticks": ticks, "slots": slots, "columns": columns }));
        columns.iter().map(|&blob| blobs.packed()[blob].len()).sum()
    }
}
