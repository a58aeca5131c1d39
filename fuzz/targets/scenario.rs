//! Scenario files. One that is accepted is also solved and played for a few ticks.

#![no_main]

use warpath::format::Scenario;
use warpath::{Config, Paths};

/// More would only slow the fuzzer down.
const MOST_UNITS: usize = 200;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(scenario) = Scenario::parse(bytes) else { return };
    if scenario.unit_count() <= MOST_UNITS
        && let Ok(mut playback) = scenario.start(Config::default().with_threads(1))
    {
        playback.sim().planner().solve(scenario.queries(), &mut Paths::new()).expect("the reader checks queries");
        _ = (0..12).try_for_each(|_| playback.tick().map(drop));
    }
});
