//! Settings, and jobs for an engine's own threads.

use std::ffi::c_void;

use crate::growable::{Growable, growable};
use crate::pointers::{Mut, Out, Ref, handle};
use crate::status::{Outcome, Status, guard};

/// An invitation to help with a world's work.
pub struct Job {
    inner: warpath::Job,
}

growable! {
    /// Settings of a planner or a simulation. Lockstep peers must agree on the tick rate and the plan budget.
    pub struct Config as "config" {
        /// The threads to work on, the calling one included. The default of 0 means one a core.
        pub threads: u32 = 0,
        /// The ticks in a second of game time. The default is 20.
        pub tick_hz: f32 = 20.0,
        /// The planning work, in about expanded nodes, after which a tick leaves paths for the next. 0 is the default.
        pub plan_budget: u32 = 0,
        /// If it is set, the world starts no threads. It calls this instead, on whichever thread is using it, and the
        /// engine has one of its own threads pass `job` to `warpath_job_run`. Nothing waits for a job to start.
        pub enqueue: Option<unsafe extern "C" fn(context: *mut c_void, job: *mut Job)> = None,
        /// Passed to `enqueue`, for as long as the world or a copy of it lasts.
        pub context: *mut c_void = std::ptr::null_mut(),
    }
}

/// The library's settings for a pointer that may be null.
pub fn settings(config: &Ref<Config>) -> Outcome<warpath::Config> {
    let given = if config.raw().is_null() { Config::DEFAULT } else { Config::read(config)? };
    let threads = given.threads as usize;
    let mut config = warpath::Config::default().with_threads(threads).with_tick_hz(given.tick_hz);
    if let Some(enqueue) = given.enqueue {
        let context = given.context.expose_provenance();
        config = config.with_executor(threads, move |inner| {
            // SAFETY: the caller promises that any thread may call it with this context.
            unsafe { enqueue(std::ptr::with_exposed_provenance_mut(context), handle(Job { inner })) }
        });
    }
    Ok(if given.plan_budget == 0 { config } else { config.with_plan_budget(given.plan_budget) })
}

/// Fills in the defaults. `size` is `sizeof *config`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_config_init(config: Out<Config>, size: usize) -> Status {
    // SAFETY: the size is this struct's.
    guard(|| unsafe { Config::DEFAULT.write(config, size) })
}

/// Helps with whatever the job's world has under way, and frees the job. Call it once for each job, on any thread. One
/// that comes late returns at once, also after its world has been freed. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_job_run(job: Mut<Job>) {
    // SAFETY: every job comes from `handle`, and the caller gives this one up.
    if let Some(job) = unsafe { job.take() } {
        job.inner.run();
    }
}
