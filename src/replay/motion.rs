//! Where every unit is in each kept frame, packed in chunks that the page unpacks one at a time.
//!
//! `page/motion.js` is the reader.

use serde_json::{Value, json};

use super::blobs::{Blob, Blobs, Numbers};
use super::pace::{LEAST_FRAME_BYTES, Pace};
use super::sample::{COASTING_COLUMNS, COLUMNS, Sample, Sampler, is_there};
use crate::sim::{Sim, Wait};

/// A chunk holds about this many samples, which the page unpacks without a visible pause.
const CHUNK_SAMPLES: usize = 320_000;
const LEAST_CHUNK_FRAMES: usize = 6;
const MOST_CHUNK_FRAMES: usize = 256;
/// About what a departure takes in the page.
const DEPARTURE_BYTES: usize = 16;

struct Frame {
    tick: u64,
    /// By slot. Slots past the end are not there.
    samples: Vec<Sample>,
}

struct Chunk {
    ticks: Vec<u64>,
    slots: usize,
    columns: [Blob; COLUMNS.len()],
}

pub struct Motion {
    sampler: Sampler,
    /// For each unit that has left the simulation: its slot, the last kept tick with it and the first without, and its
    /// last sample.
    departures: Vec<(usize, u64, u64, Sample)>,
    open: Vec<Frame>,
    chunks: Vec<Chunk>,
    bytes: usize,
}

impl Motion {
    pub fn new(precision: u32, headings: u32) -> Self {
        let (departures, open, chunks) = Default::default();
        Self { sampler: Sampler::new(precision, headings), departures, open, chunks, bytes: 0 }
    }

    /// The size of the finished chunks and the departures, or 0 before the first chunk.
    pub fn bytes(&self) -> usize {
        if self.chunks.is_empty() { 0 } else { self.bytes + self.departures.len() * DEPARTURE_BYTES }
    }

    /// `slots` and `waits` are by row.
    pub fn record(&mut self, sim: &Sim, slots: &[usize], waits: &[Option<Wait>], pace: &mut Pace) {
        let mut samples = vec![Sample::default(); slots.iter().max().map_or(0, |last| last + 1)];
        for (row, &slot) in slots.iter().enumerate() {
            samples[slot] = self.sampler.sample(sim, slots, row, waits[row].as_ref());
        }
        if let Some(last) = self.open.last() {
            let has_left =
                |(slot, before): &(usize, &Sample)| is_there(before) && !samples.get(*slot).is_some_and(is_there);
            let gone = last.samples.iter().enumerate().filter(has_left);
            self.departures.extend(gone.map(|(slot, &sample)| (slot, last.tick, sim.ticks(), sample)));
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
        let chunks = Value::from_iter(chunks);
        json!({ "format": self.sampler.describe(), "chunks": chunks, "departures": self.departures })
    }

    fn unfinished_chunk(&self) -> Option<Chunk> {
        (self.open.len() > 1 || self.chunks.is_empty()).then(|| Chunk::pack(&self.open))
    }
}

impl Chunk {
    fn pack(frames: &[Frame]) -> Self {
        let slots = frames.iter().map(|frame| frame.samples.len()).max().unwrap_or(0);
        let mut columns: [Numbers; COLUMNS.len()] = Default::default();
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
