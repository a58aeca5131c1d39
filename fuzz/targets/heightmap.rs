//! A PNG heightmap. The `png` crate skips its checksums when it is built for fuzzing.

#![no_main]

use warpath::format::Scenario;

const SCENARIO: &str = "[map]\nheightmap = 'map.png'\nwater_level = 1.0\n[class.walker]\nradius = 0.4\nspeed = 1.0\n";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.png"), bytes).unwrap();
    std::fs::write(folder.path().join("map.toml"), SCENARIO).unwrap();
    _ = Scenario::load(folder.path().join("map.toml"));
});
