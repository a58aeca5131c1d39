//! Tracy instruments. Without the `tracy` feature they compile to nothing.

/// Opens a zone that lasts to the end of the enclosing block.
macro_rules! zone {
    ($name:literal) => {
        #[cfg(feature = "tracy")]
        let _zone = tracy_client::Client::start().span(tracy_client::span_location!($name), 0);
    };
}
pub(crate) use zone;

/// Adds a value to a plot.
macro_rules! plot {
    ($name:literal, $value:expr) => {
        #[cfg(feature = "tracy")]
        tracy_client::Client::start().plot(tracy_client::plot_name!($name), $value as f64);
    };
}
pub(crate) use plot;

/// Marks the end of a tick.
pub(crate) fn frame_mark() {
    #[cfg(feature = "tracy")]
    tracy_client::Client::start().frame_mark();
}

/// Tells the profiler the name of the calling thread.
pub(crate) fn name_thread() {
    #[cfg(feature = "tracy")]
    if let Some(name) = std::thread::current().name() {
        tracy_client::Client::start().set_thread_name(name);
    }
}
