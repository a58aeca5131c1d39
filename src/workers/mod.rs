//! The job system: the calling thread and a rayon pool share out a list of jobs.

mod offers;

use std::sync::{Arc, Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_THREADS;
use crate::profile;
use offers::Offers;

#[derive(Clone, Debug, Default)]
pub(crate) struct Workers {
    pool: Option<(Arc<ThreadPool>, Arc<Offers>)>,
    /// The calling thread is one of them.
    threads: usize,
}

impl Workers {
    /// 0 asks for one thread a core.
    pub fn start(threads: usize) -> Result<Self> {
        let threads = match threads {
            _ if cfg!(target_family = "wasm") => 1,
            0 => std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS),
            _ => threads,
        };
        if threads == 1 {
            return Ok(Self::default());
        }
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads - 1)
            .thread_name(|index| format!("warpath {}", index + 1))
            .start_handler(|_| profile::name_thread())
            .build()
            .map_err(|error| Error::new(ErrorKind::Threads, format!("cannot start {threads} threads: {error}")))?;
        Ok(Self { pool: Some((Arc::new(pool), Arc::default())), threads })
    }

    pub fn borrow(pool: Arc<ThreadPool>) -> Self {
        Self { threads: pool.current_num_threads(), pool: Some((pool, Arc::default())) }
    }

    /// The calling thread alone, if the work is too little to share.
    pub fn unless(&self, alone: bool) -> &Self {
        const ALONE: &Workers = &Workers { pool: None, threads: 1 };
        if alone { ALONE } else { self }
    }

    pub fn threads(&self) -> usize {
        self.threads.max(1)
    }

    /// Runs every job once, in any order. Each thread makes its own `state` when it first needs it.
    pub fn run_with<Job, State>(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        state: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, Job) + Sync,
    ) {
        let threads = self.threads().min(jobs.size_hint().1.unwrap_or(usize::MAX));
        let jobs = Mutex::new(jobs);
        let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = || {
            let mut own = None;
            while let Some(job) = next() {
                work(own.get_or_insert_with(&state), job);
            }
        };
        match &self.pool {
            // The caller works too, so a stage never waits for a sleeping or busy thread to start it.
            Some((pool, offers)) if threads > 1 => offers.share(pool, threads - 1, &drain),
            _ => drain(),
        }
    }

    /// Runs every job once, in any order.
    pub fn run<Job>(&self, jobs: impl Iterator<Item = Job> + Send, work: impl Fn(Job) + Sync) {
        self.run_with(jobs, || (), |(), job| work(job));
    }

    /// The result for each item, in order.
    pub fn map<T: Sync, R: Default + Send>(&self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        let mut results: Vec<R> = items.iter().map(|_| R::default()).collect();
        self.run(items.iter().zip(&mut results), |(item, result)| *result = work(item));
        results
    }
}
