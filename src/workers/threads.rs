//! Threads of our own, which have ended by the time that they are dropped. A host may unload the library then.

use std::thread::{Builder, JoinHandle};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Job;
use crate::error::{Error, ErrorKind, Result};
use crate::profile;

/// The fields drop in this order: the pool tells its threads to end, and then they are waited for.
pub(super) struct Threads {
    pool: ThreadPool,
    _joined: Joined,
}

struct Joined {
    threads: Vec<JoinHandle<()>>,
    process: u32,
}

impl Threads {
    pub fn start(count: usize) -> Result<Self> {
        let mut joined = Joined { threads: Vec::new(), process: std::process::id() };
        let pool = ThreadPoolBuilder::new()
            .num_threads(count)
            .start_handler(|_| profile::name_thread())
            .spawn_handler(|thread| {
                let name = format!("warpath {}", thread.index() + 1);
                joined.threads.push(Builder::new().name(name).spawn(|| thread.run())?);
                Ok(())
            })
            .build()
            .map_err(|error| Error::new(ErrorKind::Threads, format!("cannot start {} threads: {error}", count + 1)))?;
        Ok(Self { pool, _joined: joined })
    }

    pub fn spawn(&self, job: Job) {
        self.pool.spawn(|| job.run_and_linger());
    }
}

impl Drop for Joined {
    fn drop(&mut self) {
        let threads = self.threads.drain(..);
        if std::process::id() == self.process {
            // A job's panic has gone to its caller already.
            threads.for_each(|thread| _ = thread.join());
        } else {
            // A forked process has their handles, but not the threads.
            threads.for_each(std::mem::forget);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::sync::Arc;

    use super::*;

    #[test]
    fn dropping_them_waits_until_each_has_ended() {
        thread_local!(static HELD: Cell<Option<Arc<()>>> = const { Cell::new(None) });
        for _ in 0..20 {
            let (threads, token) = (Threads::start(3).unwrap(), Arc::new(()));
            threads.pool.broadcast(|_| HELD.set(Some(Arc::clone(&token))));
            assert_eq!(Arc::strong_count(&token), 4);
            drop(threads);
            assert_eq!(Arc::strong_count(&token), 1);
        }
    }
}
