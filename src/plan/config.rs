//! Settings of a planner or a simulation.

use std::sync::Arc;

use rayon::ThreadPool;

use crate::error::{Result, check_count};
use crate::limits::MAX_THREADS;
use crate::workers::{Executor, Job, Workers};

/// Settings of a [`Planner`](crate::Planner) or a [`Sim`](crate::Sim).
///
/// Threads and timings never change a result. The tick rate and the plan budget do, so lockstep
/// peers must agree on them. A planner ignores both.
#[derive(Clone, Debug)]
pub struct Config {
    threads: usize,
    executor: Option<Executor>,
    pub(crate) tick_hz: f32,
    pub(crate) plan_budget: u32,
    pub(crate) timings: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self { threads: 0, executor: None, tick_hz: 20.0, plan_budget: 28_000, timings: false }
    }
}

impl Config {
    /// Works on this many threads, the calling one included. 0, the default, means one a core.
    /// On wasm32 everything runs on the calling thread.
    ///
    /// Clones share the threads, and dropping the last of them waits until the threads have ended.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        (self.threads, self.executor) = (threads, None);
        self
    }

    /// Works on the game's own rayon pool, and starts no threads.
    #[must_use]
    pub fn with_pool(self, pool: Arc<ThreadPool>) -> Self {
        self.with_executor(pool.current_num_threads().min(MAX_THREADS), move |job| pool.spawn(|| job.run()))
    }

    /// Works on an engine's own job system, and starts no threads. `spawn` has another thread call [`Job::run`].
    /// `threads` counts the calling one, which never waits for a job to start, and 0 means one a core.
    ///
    /// ```
    /// let config = warpath::Config::default().with_executor(4, |job| rayon::spawn(|| job.run()));
    /// ```
    #[must_use]
    pub fn with_executor(mut self, threads: usize, spawn: impl Fn(Job) + Send + Sync + 'static) -> Self {
        (self.threads, self.executor) = (threads, Some(Executor(Arc::new(spawn))));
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
        Workers::start(self.threads, self.executor.clone())
    }
}
