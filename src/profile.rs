//! Tracy instruments. Without the feature `tracy-zones`, which `tracy` includes, they compile to nothing.

/// The profiler, if it runs. Only the feature `tracy` starts it: otherwise that is the game's choice.
#[cfg(feature = "tracy-zones")]
pub(crate) fn client() -> Option<tracy_client::Client> {
    if cfg!(feature = "tracy") { Some(tracy_client::Client::start()) } else { tracy_client::Client::running() }
}

/// Opens a zone that lasts to the end of the enclosing block.
macro_rules! zone {
    ($name:literal) => {
        #[cfg(feature = "tracy-zones")]
        let _zone = {
            // Taken outside the closure, so that it names the function.
            let location = tracy_client::span_location!($name);
            $crate::profile::client().map(|client| client.span(location, 0))
        };
    };
}
pub(crate) use zone;

/// Adds a value to a plot.
macro_rules! plot {
    ($name:literal, $value:expr) => {
        #[cfg(feature = "tracy-zones")]
        if let Some(client) = $crate::profile::client() {
            client.plot(tracy_client::plot_name!($name), $value as f64);
        }
    };
}
pub(crate) use plot;

/// Marks the end of a tick, in a set of frames of its own. The primary one is the game's.
pub(crate) fn frame_mark() {
    #[cfg(feature = "tracy-zones")]
    if let Some(client) = client() {
        client.secondary_frame_mark(tracy_client::frame_name!("warpath tick"));
    }
}

/// Tells the profiler the name of the calling thread.
pub(crate) fn name_thread() {
    #[cfg(feature = "tracy-zones")]
    if let Some((client, name)) = client().zip(std::thread::current().name()) {
        client.set_thread_name(name);
    }
}
