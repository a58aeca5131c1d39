//! Settings of a planner or a simulation.

use std::sync::Arc;

use rayon::ThreadPool;

use crate::error::{Result, check_count};
use crate::limits::MAX_THREADS;
use crate::workers::Workers;

/// Settings of a [`Planner`](crate::Planner) or a [`Sim`](crate::Sim).
///
/// Threads and timings never change a result. The tick rate and the plan budget do, so lockstep
/// peers must agree on them. A planner ignores both.
#[derive(Clone, Debug)]
pub struct Config {
    threads: usize,
    pool: Option<Arc<ThreadPool>>,
    pub(crate) tick_hz: f32,
    pub(crate) plan_budget: u32,
    pub(crate) timings: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self { threads: 0, pool: None, tick_hz: 20.0, plan_budget: 28_000, timings: false }
    }
}

impl Config {
    /// Works on this many threads, the calling one included. 0, the default, means one a core.
    /// On wasm32 everything runs on the calling thread.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        (self.threads, self.pool) = (threads, None);
        self
    }

    /// Works on the game's own rayon pool, and starts no threads.
    #[must_use]
    pub fn with_pool(mut self, pool: Arc<ThreadPool>) -> Self {
        self.pool = Some(pool);
        self
    }

    /// Sets the ticks in a second of game time. The default is 20.
    #[must_use]
    pub fn with_tick_hz(mut self, tick_hz: f32) -> Self {
        self.tick_hz = tick_hz;
        self
    }

    /// Sets the planning work after which a tick leaves the remaining queries for the next.
    ///
    /// One unit of work is about one expanded node, and a path across a 512 × 512 map takes about
    /// 300. The default is 28,000. Under 10,000 the budget is only a guide, since some queries are
    /// solved in every tick.
    #[must_use]
    pub fn with_plan_budget(mut self, work: u32) -> Self {
        self.plan_budget = work;
        self
    }

    /// Times the stages of each tick, for [`TickStats::stages`](crate::TickStats::stages). Off by
    /// default, and always off on wasm32.
    #[must_use]
    pub fn with_timings(mut self, timings: bool) -> Self {
        self.timings = timings;
        self
    }

    pub(crate) fn check_threads(&self) -> Result<()> {
        check_count("threads", self.threads, MAX_THREADS)
    }

    pub(crate) fn workers(&self) -> Result<Workers> {
        self.check_threads()?;
        self.pool.clone().map_or_else(|| Workers::start(self.threads), |pool| Ok(Workers::borrow(pool)))
    }
}
