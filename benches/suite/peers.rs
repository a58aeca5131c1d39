//! Other crates beside ours, on the same work and one thread.

use criterion::{BenchmarkId, Criterion, Throughput};

use crate::workloads::astar::AStar;
use crate::workloads::crossing::{Crossing, TICKS};
use crate::workloads::grid::Grid;
use crate::workloads::navmesh::NavMesh;
use crate::workloads::{Batch, orca};
use crate::{UNIT_COUNTS, add, group};

const SAMPLE: usize = 32;

pub fn queries(criterion: &mut Criterion) {
    let mut group = group(criterion, "queries");
    group.throughput(Throughput::Elements(SAMPLE as u64));
    for grid in &Grid::all().expect("the maps cannot be read") {
        let (trips, id) = (grid.sample(SAMPLE), |name| BenchmarkId::new(name, &grid.name));
        add(&mut group, id("warpath"), || grid.batch(&trips, false, 1), Batch::solve);
        add(&mut group, id("warpath exact"), || grid.batch(&trips, true, 1), Batch::solve);
        add(&mut group, id("pathfinding"), || Ok(AStar::new(grid)), |peer| peer.solve(&trips));
        add(&mut group, id("polyanya"), || NavMesh::new(grid), |peer| peer.solve(&trips));
    }
}

pub fn crossing(criterion: &mut Criterion) {
    let mut group = group(criterion, "crossing");
    // The largest count would take the peer minutes.
    for &units in &UNIT_COUNTS[..3] {
        group.throughput(Throughput::Elements((units * TICKS) as u64));
        let set_up = || Ok(Crossing::new(units));
        add(&mut group, BenchmarkId::new("warpath", units), set_up, |crossing| Ok(crossing.play()?.time));
        add(&mut group, BenchmarkId::new("dodgy_2d", units), set_up, |crossing| Ok(orca::play(crossing).time));
    }
}
