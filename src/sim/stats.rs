//! What the last tick did, and how long it took.

use std::time::{Duration, Instant};

const STAGE_NAMES: [&str; 6] = ["orders and edits", "group goals", "planning", "neighbours", "steering", "events"];

#[derive(Clone, Copy)]
pub(super) enum Stage {
    Orders,
    Places,
    Planning,
    Neighbours,
    Steering,
    Events,
}

/// Counts and timings of the last tick. Nothing in the simulation depends on them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TickStats {
    /// Path queries solved.
    pub searches: usize,
    /// Units that asked for a new path because they drifted, stalled or were blocked.
    pub replans: usize,
    /// Planning work, in the units of [`Config::with_plan_budget`](crate::Config::with_plan_budget).
    pub work: u64,
    /// Units whose position changed.
    pub moving: usize,
    /// Units that still wait for a path.
    pub waiting: usize,
    times: [Duration; STAGE_NAMES.len()],
}

impl TickStats {
    /// The name and time of each stage, in order. Times are zero unless
    /// [`Config::with_timings`](crate::Config::with_timings) asked for them.
    pub fn stages(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        STAGE_NAMES.into_iter().zip(self.times)
    }
}

/// Times one stage after another.
pub(super) struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub fn start(timings: bool) -> Self {
        Self((timings && !cfg!(target_family = "wasm")).then(Instant::now))
    }

    /// Charges the time since the last lap to a stage.
    pub fn lap(&mut self, stage: Stage, stats: &mut TickStats) {
        if let Some(last) = &mut self.0 {
            let now = Instant::now();
            stats.times[stage as usize] += now - std::mem::replace(last, now);
        }
    }
}
