//! Each pass of steering in a tick of 10,000 marching units.
//!
//! `cargo bench --features pass-timings,scenario --bench passes`
//!
//! The passes take turns on a few units at a time, so the clock is read between them. `clock` is what that adds to each.

#[path = "workloads/mod.rs"]
#[allow(dead_code, reason = "the suite and the report use the rest")]
mod workloads;

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use warpath::TickStats;

use workloads::Result;
use workloads::army::Army;

const UNITS: usize = 10_000;

fn passes(criterion: &mut Criterion) {
    let (mut group, mut army) = (criterion.benchmark_group("pass"), None);
    // A whole tick is played for each reading, however short the pass.
    group.sampling_mode(SamplingMode::Flat).sample_size(20).throughput(Throughput::Elements(UNITS as u64));
    for (number, (name, _)) in TickStats::default().passes().enumerate() {
        group.bench_function(name, |bencher| {
            let army = army.get_or_insert_with(|| marching().expect("the army sets off"));
            bencher.iter_custom(|ticks| (0..ticks).map(|_| time_of(army, number).expect("a tick is played")).sum());
        });
    }
}

fn marching() -> Result<Army> {
    Army::marching(Army::field(UNITS, 1)?, UNITS)
}

fn time_of(army: &mut Army, pass: usize) -> Result<Duration> {
    army.steady_tick()?;
    Ok(army.sim.stats().passes().nth(pass).ok_or("the pass is gone")?.1)
}

criterion_group!(benches, passes);
criterion_main!(benches);
