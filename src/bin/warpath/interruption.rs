//! Takes the drafts of output files away when the command is interrupted, which runs no destructor.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

/// A signal can only set a flag on every system, so a thread looks at it this often.
const WATCH_INTERVAL: Duration = Duration::from_millis(50);

static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The files to delete on an interruption, which waits while they are held.
pub fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, Ctrl-C and a request to terminate delete the [`drafts`] before they end the process.
pub fn watch() -> io::Result<()> {
    let caught = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
    }
    let watcher = move || {
        while caught.load(Ordering::Relaxed) == 0 {
            std::thread::sleep(WATCH_INTERVAL);
        }
        let drafts = drafts();
        drafts.iter().for_each(|draft| _ = std::fs::remove_file(draft));
        // A shell tells an interrupted command from a failed one by how it ends.
        _ = signal_hook::low_level::emulate_default_handler(caught.load(Ordering::Relaxed) as i32);
    };
    std::thread::Builder::new().spawn(watcher).map(drop)
}
