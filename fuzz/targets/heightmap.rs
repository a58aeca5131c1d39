//! A heightmap, read both as a PNG and as RAW. The `png` crate skips its checksums when it is built for fuzzing.

#![no_main]

use warpath::format::Scenario;

const REST: &str = "flip_y = true\nwater_level = 1.0\n[class.walker]\nradius = 0.4\nspeed = 1.0\n";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let size = format!("heightmap_size = [{}, 2]", bytes.len() / 4);
    for (name, keys) in [("map.png", ""), ("map.raw", ""), ("map.r16", &size)] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        std::fs::write(folder.path().join("map.toml"), format!("[map]\nheightmap = '{name}'\n{keys}\n{REST}")).unwrap();
        _ = Scenario::load(folder.path().join("map.toml"));
    }
});
