//! A Moving AI map, then a form feed, then its queries. Or else a file of patches called `patch`, and a dynamic run.

#![no_main]

use warpath::format::{DynamicRun, MovingAi};
use warpath::{Config, Paths, Planner};

/// Planning on more cells would only slow the fuzzer down.
const MOST_CELLS: u32 = 4096;

fn play_dynamic_run(patches: &[u8], scen: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("patch"), patches).unwrap();
    std::fs::write(folder.path().join("scen"), scen).unwrap();
    let Ok(run) = DynamicRun::load(folder.path().join("scen")) else { return };
    if run.map().size().iter().product::<u32>() <= MOST_CELLS {
        let mut planner = Planner::new(run.map().clone(), Config::default().with_threads(1)).unwrap();
        for stage in run.stages() {
            stage.edit(&mut planner).expect("the reader checks patches");
            planner.solve(stage.queries(), &mut Paths::new()).expect("the reader checks queries");
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.splitn(2, |&byte| byte == b'\x0C');
    let (map, scen) = (files.next().unwrap_or_default(), files.next().unwrap_or_default());
    // A made-up path must not lead the reader out of the folder.
    if !scen.iter().any(|byte| b"/\\".contains(byte)) {
        play_dynamic_run(map, scen);
    }
    let Ok(benchmark) = MovingAi::parse(map, scen) else { return };
    let planner = Planner::new(benchmark.map().clone(), Config::default().with_threads(1)).unwrap();
    planner.solve(&benchmark.queries(), &mut Paths::new()).expect("the reader checks queries");
});
