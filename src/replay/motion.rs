//! Where every unit is in each kept frame, packed in chunks that the page unpacks one at a time.
//!
//! `page/motion.js` is the reader.

use std::f32::consts::TAU;

use glam::Vec2;
use serde_json::{Value, json};

use super::blobs::{Blob, Blobs, Numbers, fixed, intern};
use super::pace::{LEAST_FRAME_BYTES, Pace};
use crate::sim::Sim;

/// A chunk holds about this many samples, which the page unpacks without a visible pause.
const CHUNK_SAMPLES: usize = 320_000;
const LEAST_CHUNK_FRAMES: usize = 6;
const MOST_CHUNK_FRAMES: usize = 256;
/// The page prints speeds to one decimal.
const SPEED_PRECISION: u32 = 10;

/// x, y, height, heading, speed, state (0 for a unit that is not there), layer (0 for the ground),
/// class and team.
type Sample = [i64; COLUMNS];
const COLUMNS: usize = 9;
/// The first columns are predicted to keep their rate of change, the rest to keep their value.
const COASTING_COLUMNS: usize = 2;

struct Frame {
    tick: u64,
    /// By slot. Slots past the end are not there.
    samples: Vec<Sample>,
}

struct Chunk {
    ticks: Vec<u64>,
    slots: usize,
    columns: [Blob; COLUMNS],
}

pub struct Motion {
    precision: u32,
    headings: u32,
    /// A sample's state counts from 1 in this list.
    states: Vec<&'static str>,
    open: Vec<Frame>,
    chunks: Vec<Chunk>,
    bytes: usize,
}

impl Motion {
    pub fn new(precision: u32, headings: u32) -> Self {
        Self { precision, headings, states: Vec::new(), open: Vec::new(), chunks: Vec::new(), bytes: 0 }
    }

    /// The size of the finished chunks.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn record(&mut self, sim: &Sim, slots: &[usize], pace: &mut Pace) {
        let mut samples = vec![Sample::default(); slots.iter().max().map_or(0, |last| last + 1)];
        for (row, &slot) in slots.iter().enumerate() {
            samples[slot] = self.sample(sim, row);
        }
        let chunk_frames = (CHUNK_SAMPLES / samples.len().max(1)).clamp(LEAST_CHUNK_FRAMES, MOST_CHUNK_FRAMES);
        self.open.push(Frame { tick: sim.ticks(), samples });
        pace.keep();

        let frames = self.open.len();
        if frames >= chunk_frames {
            let chunk = Chunk::pack(&self.open);
            let bytes = chunk.columns.iter().map(Blob::size).sum();
            pace.spend(bytes, frames - 1);
            self.bytes += bytes.max(frames * LEAST_FRAME_BYTES);
            self.chunks.push(chunk);
            // Chunks share their end frames, so the page never interpolates between two of them.
            self.open.drain(..frames - 1);
        }
    }

    pub fn close(&mut self) {
        self.chunks.extend(self.unfinished_chunk());
        self.open = Vec::new();
    }

    pub fn describe(&self, blobs: &mut Blobs) -> Value {
        let unfinished = self.unfinished_chunk();
        let chunks = self.chunks.iter().chain(&unfinished).map(|chunk| {
            let columns = chunk.columns.each_ref().map(|column| blobs.add(column));
            json!({ "ticks": chunk.ticks, "slots": chunk.slots, "columns": columns })
        });
        json!({
            "headings": self.headings,
            "speedPrecision": SPEED_PRECISION,
            "coasting": COASTING_COLUMNS,
            "states": self.states,
            "chunks": Value::from_iter(chunks),
        })
    }

    fn unfinished_chunk(&self) -> Option<Chunk> {
        (self.open.len() > 1 || self.chunks.is_empty()).then(|| Chunk::pack(&self.open))
    }

    fn sample(&mut self, sim: &Sim, row: usize) -> Sample {
        let units = sim.units();
        let ([x, y], [east, south]) = (units.positions()[row], units.headings()[row]);
        let [x, y, height] = [x, y, units.heights()[row]].map(|length| fixed(length, self.precision));
        let heading = fixed(libm::atan2f(south, east) / TAU, self.headings).rem_euclid(self.headings.into());
        let speed = fixed(Vec2::from(units.velocities()[row]).length(), SPEED_PRECISION);
        let state = intern(&mut self.states, units.states()[row].name()) + 1;
        let layer = sim.deck(units.ids()[row]).ok().flatten().map_or(0, |bridge| bridge.index() as i64 + 1);
        [x, y, height, heading, speed, state, layer, units.classes()[row].index() as i64, units.teams()[row].into()]
    }
}

impl Chunk {
    fn pack(frames: &[Frame]) -> Self {
        let slots = frames.iter().map(|frame| frame.samples.len()).max().unwrap_or(0);
        let mut columns: [Numbers; COLUMNS] = Default::default();
        for slot in 0..slots {
            let (mut last, mut rate) = (Sample::default(), Sample::default());
            for (index, frame) in frames.iter().enumerate() {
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
        Self {
            ticks: frames.iter().map(|frame| frame.tick).collect(),
            slots,
            columns: columns.map(|column| column.pack()),
        }
    }
}
