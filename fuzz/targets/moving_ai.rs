//! A Moving AI map, then a form feed, then its queries.

#![no_main]

use warpath::format::MovingAi;
use warpath::{Config, Paths, Planner};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.splitn(2, |&byte| byte == b'\x0C');
    let Ok(benchmark) = MovingAi::parse(files.next().unwrap_or_default(), files.next().unwrap_or_default()) else {
        return;
    };
    let planner = Planner::new(benchmark.map().clone(), Config::default().with_threads(1)).unwrap();
    planner.solve(&benchmark.queries(), &mut Paths::new()).expect("the reader checks queries");
});
