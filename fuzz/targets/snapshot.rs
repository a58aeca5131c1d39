//! The snapshot reader, with the checksums made right so that it reads the body.

#![no_main]

#[path = "../../tests/library/snapshots/forgery.rs"]
mod forgery;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = forgery::restore_and_play(bytes);
    _ = forgery::restore_and_play(&forgery::resealed(bytes));
});
