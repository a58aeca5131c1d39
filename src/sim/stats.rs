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

#[cfg(feature = "pass-timings")]
const PASS_NAMES: [&str; 9] = ["load", "list", "answer", "choose", "step", "turn", "store", "report", "clock"];

/// The passes of steering, and one that does nothing but read the clock.
#[derive(Clone, Copy)]
pub(super) enum Pass {
    Load,
    List,
    Answer,
    Choose,
    Step,
    Turn,
    Store,
    Report,
    Clock,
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
    /// The units of the piles that were unfolded.
    pub(super) unfolded: usize,
    times: [Duration; STAGE_NAMES.len()],
    #[cfg(feature = "pass-timings")]
    pub(super) passes: [Duration; PASS_NAMES.len()],
}

impl TickStats {
    /// The name and time of each stage, in order. Times are zero unless
    /// [`Config::with_timings`](crate::Config::with_timings) asked for them.
    pub fn stages(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        STAGE_NAMES.into_iter().zip(self.times)
    }

    /// The name of each pass of steering, and its time on all threads. It serves this crate's benchmarks.
    #[cfg(feature = "pass-timings")]
    #[doc(hidden)]
    pub fn passes(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        PASS_NAMES.into_iter().zip(self.passes)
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

/// Times one pass after another in a build with the feature `pass-timings`. In any other it is nothing.
#[derive(Debug, Default)]
pub(crate) struct PassWatch {
    #[cfg(feature = "pass-timings")]
    last: Option<Instant>,
    #[cfg(feature = "pass-timings")]
    times: [Duration; PASS_NAMES.len()],
}

#[cfg(not(feature = "pass-timings"))]
impl PassWatch {
    #[inline(always)]
    pub(super) fn start(&mut self) {}

    #[inline(always)]
    pub(super) fn lap(&mut self, _pass: Pass) {}
}

#[cfg(feature = "pass-timings")]
impl PassWatch {
    pub(super) fn start(&mut self) {
        self.last = (!cfg!(target_family = "wasm")).then(Instant::now);
    }

    /// Charges the time since the last lap to a pass.
    pub(super) fn lap(&mut self, pass: Pass) {
        if let Some(last) = &mut self.last {
            let now = Instant::now();
            self.times[pass as usize] += now - std::mem::replace(last, now);
        }
    }

    /// Adds its times to some totals, and forgets them.
    pub(super) fn hand_in(&mut self, totals: &mut [Duration]) {
        totals.iter_mut().zip(std::mem::take(&mut self.times)).for_each(|(total, time)| *total += time);
    }
}
