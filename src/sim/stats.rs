//! What the last tick did, and how long it took.

use std::time::{Duration, Instant};

const STAGES: [&str; 6] = ["orders and edits", "group goals", "planning", "neighbours", "steering", "events"];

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
    times: [Duration; STAGES.len()],
}

impl TickStats {
    /// The name and time of each stage, in order. Times are zero unless
    /// [`Config::with_timings`](crate::Config::with_timings) asked for them.
    pub fn stages(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        STAGES.into_iter().zip(self.times)
    }
}

/// Times one stage after another.
pub(super) struct Stopwatch {
    last: Option<Instant>,
    stage: usize,
}

impl Stopwatch {
    pub fn start(timings: bool) -> Self {
        Self { last: (timings && !cfg!(target_family = "wasm")).then(Instant::now), stage: 0 }
    }

    pub fn lap(&mut self, stats: &mut TickStats) {
        if let Some(last) = &mut self.last {
            let now = Instant::now();
            stats.times[self.stage] = now - std::mem::replace(last, now);
        }
        self.stage += 1;
    }
}
