//! Ticks of a marching army.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, Throughput};

use warpath::TickStats;

use crate::workloads::army::Army;
use crate::workloads::{Result, threads};
use crate::{UNIT_COUNTS, add, group};

type Tick = fn(&mut Army) -> Result<Duration>;

const TICKS: [(&str, Tick); 2] = [("steady", Army::steady_tick), ("all ordered", Army::order_tick)];

pub fn unit_counts(criterion: &mut Criterion) {
    let mut group = group(criterion, "tick");
    for (name, tick) in TICKS {
        for units in UNIT_COUNTS {
            group.throughput(Throughput::Elements(units as u64));
            add(&mut group, BenchmarkId::new(name, units), || army(units, 1), tick);
        }
    }
}

/// Each stage of the steady tick, by the simulation's own stopwatch.
pub fn stages(criterion: &mut Criterion) {
    let mut group = group(criterion, "stage");
    let set_up = || Army::marching(Army::field_with(10_000, threads(1).with_timings(true))?, 10_000);
    for (number, (name, _)) in TickStats::default().stages().enumerate() {
        add(&mut group, BenchmarkId::from_parameter(name), set_up, |army| {
            army.steady_tick()?;
            Ok(army.sim.stats().stages().nth(number).ok_or("the stage is gone")?.1)
        });
    }
}

pub fn thread_counts(criterion: &mut Criterion) {
    let mut group = group(criterion, "threads");
    for (name, tick) in TICKS {
        for threads in crate::thread_counts() {
            add(&mut group, BenchmarkId::new(format!("{name} tick"), threads), || army(10_000, threads), tick);
        }
    }
}

fn army(units: usize, threads: usize) -> Result<Army> {
    Army::marching(Army::field(units, threads)?, units)
}
