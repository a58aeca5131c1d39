//! Batches, builds and edits.

use criterion::{BenchmarkId, Criterion, Throughput};
use fastrand::Rng;
use warpath::{Map, Planner};

use crate::workloads::{Batch, Result, grid, place_building, threads, time, world};
use crate::{UNIT_COUNTS, add, group};

type Generator = fn(u32) -> Result<Map>;

const MAPS: [(&str, Generator); 2] = [("level", grid::crags), ("world", world::generate)];
const SIDES: [u32; 4] = [256, 512, 1024, 2048];

pub fn batches(criterion: &mut Criterion) {
    let mut group = group(criterion, "batch");
    for count in UNIT_COUNTS {
        group.throughput(Throughput::Elements(count as u64));
        add(
            &mut group,
            BenchmarkId::new("queries", count),
            || Batch::random(grid::crags(512)?, count, 1),
            Batch::solve,
        );
    }
}

pub fn thread_counts(criterion: &mut Criterion) {
    let mut group = group(criterion, "threads");
    for count in crate::thread_counts() {
        add(
            &mut group,
            BenchmarkId::new("batch", count),
            || Batch::random(grid::crags(512)?, 5000, count),
            Batch::solve,
        );
        let build = |map: &mut Map| time(|| Ok(Planner::new(map.clone(), threads(count))?));
        add(&mut group, BenchmarkId::new("build", count), || grid::crags(512), build);
    }
}

pub fn map_sizes(criterion: &mut Criterion) {
    let mut group = group(criterion, "size");
    for (kind, generate) in MAPS {
        for side in SIDES {
            let id = |work: &str| BenchmarkId::new(format!("{kind} {work}"), side);
            add(&mut group, id("build"), || generate(side), |map| time(|| Ok(Planner::new(map.clone(), threads(1))?)));
            add(&mut group, id("1000 queries"), || Batch::random(generate(side)?, 1000, 1), Batch::solve);
        }
    }
}

pub fn edits(criterion: &mut Criterion) {
    let mut group = group(criterion, "edit");
    for side in SIDES {
        let planner = |generate: Generator| -> Result<_> { Ok(Planner::new(generate(side)?, threads(1))?) };
        for (kind, generate) in MAPS {
            let (id, set_up) = (format!("{kind} building"), || Ok((planner(generate)?, Rng::with_seed(5))));
            add(&mut group, BenchmarkId::new(id, side), set_up, |(planner, rng)| place_building(planner, rng));
        }
        let set_up = || planner(world::generate);
        add(&mut group, BenchmarkId::new("bridge", side), set_up, |planner| time(|| toggle_bridge(planner)));
    }
}

/// Destroys the first bridge or repairs it, and renews every table.
fn toggle_bridge(planner: &mut Planner) -> Result<()> {
    let first = planner.map().bridges().next().map(|(id, bridge)| (id, bridge.is_intact()));
    match first.ok_or("the world has no bridge")? {
        (id, true) => planner.destroy_bridge(id)?,
        (id, false) => planner.repair_bridge(id)?,
    }
    planner.prepare();
    Ok(())
}
