//! Any sequence of calls to a simulation and a planner, with sound and unsound arguments.

#![no_main]

#[path = "../../tests/library/calls/mod.rs"]
mod calls;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    calls::play(bytes);
});
