//! A recording, as it is and with its header made right so that its body is read.

#![no_main]

#[path = "../../src/hash.rs"]
#[allow(dead_code)]
mod hash;

use warpath::{Config, Recording};

const HEADER: usize = 28;
/// More would only slow the fuzzer down.
const MOST_TICKS: u64 = 200;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Recording::read(bytes);
    let body = bytes.get(HEADER..).unwrap_or_default();
    let [length, checksum] = [body.len() as u64, hash::Mixer::of_bytes(body)].map(u64::to_le_bytes);
    let sealed = [b"WARPREC\x1A\x01\0\0\0", &length[..], &checksum, body].concat();
    if Recording::read(&sealed).is_ok_and(|recording| recording.ticks() <= MOST_TICKS) {
        assert_eq!(warpath::diff(&sealed, &sealed, Config::default().with_threads(1)).unwrap_or(None), None);
    }
});
