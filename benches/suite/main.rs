//! The criterion suite: `cargo bench --features cli --bench suite -- [FILTER]`

mod peers;
mod planner;
mod sim;
#[path = "../workloads/mod.rs"]
#[allow(dead_code, reason = "the report uses the rest")]
mod workloads;

use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId, Criterion, SamplingMode, criterion_group, criterion_main};

use workloads::Result;

const UNIT_COUNTS: [usize; 4] = [100, 1_000, 10_000, 100_000];

type Group<'a> = BenchmarkGroup<'a, WallTime>;

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> Group<'a> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    group
}

/// Adds a benchmark whose work times itself. It is set up only if the filter chooses it.
fn add<State>(
    group: &mut Group,
    id: BenchmarkId,
    set_up: impl Fn() -> Result<State>,
    work: impl Fn(&mut State) -> Result<Duration>,
) {
    let mut state = None;
    group.bench_function(id, |bencher| {
        let state = state.get_or_insert_with(|| set_up().expect("the benchmark's set-up failed"));
        bencher.iter_custom(|count| (0..count).map(|_| work(state).expect("the benchmark failed")).sum());
    });
}

/// 1, 2, 4 and so on, up to the number of cores.
fn thread_counts() -> impl Iterator<Item = usize> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    (0..).map(|power| 1 << power).take_while(move |&count| count <= cores.max(2))
}

criterion_group! {
    name = suite;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    targets = planner::batches, planner::thread_counts, planner::map_sizes, planner::edits,
        sim::unit_counts, sim::stages, sim::thread_counts, peers::queries, peers::crossing
}
criterion_main!(suite);
