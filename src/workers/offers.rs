//! Work that a caller offers to a pool's threads, and finishes alone if none of them comes.
//!
//! A rayon scope waits until every job in it has run, so behind the game's own long jobs too. Here the jobs on the
//! pool own nothing of the caller's: one that starts late finds no offer, and ends.

use std::any::Any;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

type Locked<'a> = MutexGuard<'a, Board>;
type Work<'a> = &'a (dyn Fn() + Sync);

/// How often a thread looks again before it sleeps. A tick's stages follow each other sooner than a sleeper wakes.
const LOOKS: u32 = 400;

/// An invitation to help with a planner's or a simulation's work. See
/// [`Config::with_executor`](crate::Config::with_executor).
///
/// Nothing waits for it to start. One that runs late returns at once, and one that is dropped does no harm.
#[derive(Debug)]
pub struct Job(Option<Arc<Offers>>);

impl Job {
    /// Helps with whatever is under way, and returns when nothing is left to take.
    pub fn run(mut self) {
        if let Some(offers) = self.0.take() {
            offers.help(0);
        }
    }

    /// The same on a thread that has nothing else to do, which waits a moment for the next offer.
    pub(super) fn run_and_linger(mut self) {
        if let Some(offers) = self.0.take() {
            offers.help(LOOKS);
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if let Some(offers) = &self.0 {
            offers.lock().queued_helpers -= 1;
        }
    }
}

/// The open offers of every thread that uses one set of workers.
#[derive(Default)]
pub(super) struct Offers {
    board: Mutex<Board>,
    helper_left: Condvar,
    /// These count on, so that a thread can watch for either without the lock.
    postings: AtomicU32,
    leavings: AtomicU32,
}

#[derive(Default)]
struct Board {
    offers: Vec<Offer>,
    offers_made: u64,
    /// Jobs on the pool that have not started. They serve later offers too, so a busy pool collects no more of them.
    queued_helpers: usize,
}

struct Offer {
    number: u64,
    /// Valid only while the offer is on the board.
    work: Work<'static>,
    helpers_wanted: usize,
    helpers_working: usize,
    panic: Option<Box<dyn Any + Send>>,
}

impl Offers {
    /// Calls `work` on this thread, and on up to `helpers` of the pool's if they come while it lasts. Returns when
    /// all of those calls have.
    pub fn share(self: &Arc<Self>, spawn: &dyn Fn(Job), helpers: usize, work: Work) {
        // Safe code can lend to a pool only through a scope, whose wait is what this module avoids.
        // SAFETY: only the lifetime changes. A helper copies the reference under the lock as it counts itself in
        // `helpers_working`, and is done with it before it counts itself out. `withdraw` takes the offer off the
        // board once that count is 0, and runs before this call ends, since all in between is under `catch_unwind`.
        #[expect(unsafe_code)]
        let lent = unsafe { std::mem::transmute::<Work<'_>, Work<'static>>(work) };
        let (number, missing) = self.post(lent, helpers);
        let own_outcome = catch_unwind(AssertUnwindSafe(|| {
            for _ in 0..missing {
                spawn(Job(Some(Arc::clone(self))));
            }
            work();
        }));
        let helpers_panic = self.withdraw(number);
        if let Some(panic) = own_outcome.err().or(helpers_panic) {
            resume_unwind(panic);
        }
    }

    /// Gives the offer's number, and how many more jobs the pool needs for it.
    fn post(&self, work: Work<'static>, helpers: usize) -> (u64, usize) {
        let mut board = self.lock();
        let (number, missing) = (board.offers_made, helpers.saturating_sub(board.queued_helpers));
        board.offers_made += 1;
        board.queued_helpers += missing;
        board.offers.push(Offer { number, work, helpers_wanted: helpers, helpers_working: 0, panic: None });
        drop(board);
        self.postings.fetch_add(1, Relaxed);
        (number, missing)
    }

    fn withdraw(&self, number: u64) -> Option<Box<dyn Any + Send>> {
        let (mut board, mut watches) = (self.lock(), true);
        loop {
            let index = board.index_of(number);
            board.offers[index].helpers_wanted = 0;
            if board.offers[index].helpers_working == 0 {
                return board.offers.remove(index).panic;
            }
            (board, watches) = match watches {
                true => self.watch(board, &self.leavings, LOOKS),
                false => (self.helper_left.wait(board).unwrap_or_else(PoisonError::into_inner), false),
            };
        }
    }

    /// Lets go of the board until a counter moves on, or for so many looks. Says whether it has moved.
    fn watch<'a>(&'a self, board: Locked<'a>, counter: &AtomicU32, looks: u32) -> (Locked<'a>, bool) {
        let seen = counter.load(Relaxed);
        drop(board);
        let has_moved = (0..looks).any(|_| {
            std::thread::yield_now();
            counter.load(Relaxed) != seen
        });
        (self.lock(), has_moved)
    }

    /// While it looks for another offer it counts as queued, so that none calls for a job of its own.
    fn help(&self, looks: u32) {
        let (mut board, mut goes_on) = (self.lock(), looks > 0);
        loop {
            board.queued_helpers -= 1;
            board = self.serve(board);
            if !goes_on {
                return;
            }
            board.queued_helpers += 1;
            (board, goes_on) = self.watch(board, &self.postings, looks);
        }
    }

    fn serve<'a>(&'a self, mut board: Locked<'a>) -> Locked<'a> {
        while let Some(offer) = board.offers.iter_mut().find(|offer| offer.helpers_wanted > 0) {
            offer.helpers_wanted -= 1;
            offer.helpers_working += 1;
            let (number, work) = (offer.number, offer.work);
            drop(board);
            let outcome = catch_unwind(AssertUnwindSafe(work));

            board = self.lock();
            let index = board.index_of(number);
            let offer = &mut board.offers[index];
            // `work` returns when nothing is left to take.
            offer.helpers_wanted = 0;
            offer.helpers_working -= 1;
            if let Err(panic) = outcome {
                offer.panic.get_or_insert(panic);
            }
            self.leavings.fetch_add(1, Relaxed);
            self.helper_left.notify_all();
        }
        board
    }

    fn lock(&self) -> Locked<'_> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Board {
    /// The offers are in the order of their numbers.
    fn index_of(&self, number: u64) -> usize {
        self.offers.partition_point(|offer| offer.number < number)
    }
}

impl fmt::Debug for Offers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Offers").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::sync::{Barrier, mpsc};

    use super::*;

    fn pool(threads: usize) -> rayon::ThreadPool {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
    }

    fn on(pool: &rayon::ThreadPool) -> impl Fn(Job) {
        |job| pool.spawn(|| job.run())
    }

    #[test]
    fn a_busy_pool_collects_no_jobs_and_helps_again_once_it_is_free() {
        let (pool, offers, calls) = (pool(1), Arc::new(Offers::default()), AtomicUsize::new(0));
        let (release, released) = mpsc::channel::<()>();
        pool.spawn(move || _ = released.recv());
        (0..100).for_each(|_| offers.share(&on(&pool), 1, &|| _ = calls.fetch_add(1, Ordering::Relaxed)));
        assert_eq!((calls.into_inner(), Arc::strong_count(&offers)), (100, 2));

        drop(release);
        let both = Barrier::new(2);
        (0..100).for_each(|_| offers.share(&on(&pool), 1, &|| _ = both.wait()));
    }

    #[test]
    fn a_helper_that_lingers_serves_every_offer_and_then_ends() {
        let (pool, offers, both) = (pool(1), Arc::new(Offers::default()), Barrier::new(2));
        (0..200).for_each(|_| offers.share(&|job| pool.spawn(|| job.run_and_linger()), 1, &|| _ = both.wait()));
        while Arc::strong_count(&offers) > 1 {
            std::thread::yield_now();
        }
        assert_eq!(offers.lock().queued_helpers, 0);
    }

    #[test]
    fn no_helper_outlives_its_offer_however_many_threads_make_them() {
        let (pool, offers) = (pool(3), Arc::new(Offers::default()));
        let offer = || {
            let (entered, left) = (AtomicUsize::new(0), AtomicUsize::new(0));
            offers.share(&on(&pool), 2, &|| {
                entered.fetch_add(1, Ordering::Relaxed);
                std::thread::yield_now();
                left.fetch_add(1, Ordering::Relaxed);
            });
            let calls = left.into_inner();
            assert!(entered.into_inner() == calls && (1..=3).contains(&calls));
        };
        std::thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(|| (0..100).for_each(|_| offer()))));
    }

    #[test]
    fn a_helpers_panic_reaches_the_caller() {
        let (pool, offers, both) = (pool(1), Arc::new(Offers::default()), Barrier::new(2));
        let work = || {
            both.wait();
            assert!(pool.current_thread_index().is_none());
        };
        assert!(catch_unwind(AssertUnwindSafe(|| offers.share(&on(&pool), 1, &work))).is_err());
        assert!(offers.lock().offers.is_empty());
    }
}
