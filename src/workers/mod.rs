//! The job system: the calling thread and a pool share out a list of jobs.

mod offers;
mod threads;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, thread};

use crate::error::Result;
use crate::limits::MAX_THREADS;
pub use offers::Job;
use offers::Offers;
use threads::Threads;

/// Has another thread run a job, sooner or later.
#[derive(Clone)]
pub(crate) struct Executor(pub Arc<dyn Fn(Job) + Send + Sync>);

impl fmt::Debug for Executor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Executor")
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Workers {
    pool: Option<(Executor, Arc<Offers>)>,
    /// The calling thread is one of them.
    threads: usize,
}

impl Workers {
    /// 0 asks for one thread a core. Without an executor it starts threads, which end with its last clone.
    pub fn start(threads: usize, executor: Option<Executor>) -> Result<Self> {
        let threads = match threads {
            _ if cfg!(target_family = "wasm") && executor.is_none() => 1,
            0 => std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS),
            _ => threads,
        };
        if threads == 1 {
            return Ok(Self::default());
        }
        let executor = match executor {
            Some(executor) => executor,
            None => {
                let own = Threads::start(threads - 1)?;
                Executor(Arc::new(move |job| own.spawn(job)))
            }
        };
        Ok(Self { pool: Some((executor, Arc::default())), threads })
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
    pub fn run_with<Task, State>(
        &self,
        jobs: impl Iterator<Item = Task> + Send,
        state: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, Task) + Sync,
    ) {
        let threads = self.threads().min(jobs.size_hint().1.unwrap_or(usize::MAX));
        let jobs = Mutex::new(jobs);
        let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        self.drain(threads, next, state, work);
    }

    /// The same, but the caller takes jobs from the front and its helpers from the back. Stages over the same rows then
    /// mostly find those in the cache of the core that had them last.
    pub fn run_from_both_ends<Task: Send, State>(
        &self,
        jobs: impl Iterator<Item = Task> + Send,
        state: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, Task) + Sync,
    ) {
        if self.pool.is_none() {
            return self.run_with(jobs, state, work);
        }
        let mut listed = VecDeque::with_capacity(jobs.size_hint().1.unwrap_or(0));
        listed.extend(jobs);
        let (threads, jobs, caller) = (self.threads().min(listed.len()), Mutex::new(listed), thread::current().id());
        let next = || {
            let mut jobs = jobs.lock().unwrap_or_else(PoisonError::into_inner);
            if thread::current().id() == caller { jobs.pop_front() } else { jobs.pop_back() }
        };
        self.drain(threads, next, state, work);
    }

    /// Has so many threads take jobs until there is no `next`.
    fn drain<Task, State>(
        &self,
        threads: usize,
        next: impl Fn() -> Option<Task> + Sync,
        state: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, Task) + Sync,
    ) {
        let drain = || {
            let mut own = None;
            while let Some(job) = next() {
                work(own.get_or_insert_with(&state), job);
            }
        };
        match &self.pool {
            // The caller works too, so a stage never waits for a sleeping or busy thread to start it.
            Some((executor, offers)) if threads > 1 => offers.share(&*executor.0, threads - 1, &drain),
            _ => drain(),
        }
    }

    /// Runs every job once, in any order.
    pub fn run<Task>(&self, jobs: impl Iterator<Item = Task> + Send, work: impl Fn(Task) + Sync) {
        self.run_with(jobs, || (), |(), job| work(job));
    }

    /// The result for each item, in order.
    pub fn map<T: Sync, R: Default + Send>(&self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        let mut results: Vec<R> = items.iter().map(|_| R::default()).collect();
        self.run(items.iter().zip(&mut results), |(item, result)| *result = work(item));
        results
    }
}
