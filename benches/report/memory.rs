//! Heap use, counted by the allocator.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use warpath::Map;

use crate::findings::Findings;
use crate::findings::Target::AtMost;
use crate::measure::{rounded, worst};
use crate::workloads::army::Army;
use crate::workloads::grid::Grid;
use crate::workloads::{Batch, Result, levels, world};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const UNITS: usize = 10_000;
const TICKS: usize = 100;

pub fn measure(grids: &[Grid], findings: &mut Findings) -> Result<()> {
    let level = grids.iter().map(|grid| bytes_a_cell(&grid.map)).collect::<Result<Vec<_>>>()?;
    findings.by_map("Bytes a cell", grids, level.iter().copied().map(rounded));
    findings.figure("Bytes a cell and class, level maps", AtMost(32.0), worst(&level), "worst map");
    findings.figure("Bytes a cell and class, the 512² world", AtMost(32.0), bytes_a_cell(&world::generate(512)?)?, "");
    let speckled = bytes_a_cell(&levels::speckled(512)?)?;
    findings.figure("Bytes a cell and class, speckled terrain", AtMost(64.0), speckled, "");
    Ok(())
}

pub fn marching(findings: &mut Findings) -> Result<()> {
    let field = Army::field(UNITS, 1)?;
    let empty = bytes_in_use();
    let mut army = Army::marching(field, UNITS)?;
    (0..TICKS).try_for_each(|_| army.steady_tick().map(drop))?;
    let mut sim = army.into_sim();
    findings.figure("Bytes a marching unit", AtMost(400.0), (bytes_in_use() - empty) / UNITS as f64, "10,000 units");

    let before = allocations();
    (0..TICKS).for_each(|_| _ = sim.tick());
    findings.figure(
        "Allocations in a warm tick",
        AtMost(10.0),
        (allocations() - before) / TICKS as f64,
        "10,000 units",
    );
    Ok(())
}

/// The map, the planner and the scratch that a batch leaves behind, without queries and results.
fn bytes_a_cell(map: &Map) -> Result<f64> {
    let (before, [width, height]) = (bytes_in_use(), map.size());
    let mut batch = Batch::random(map.clone(), 1000, 1)?;
    batch.solve()?;
    drop((batch.queries, batch.paths));
    Ok((bytes_in_use() - before) / f64::from(width * height) / map.classes().len() as f64)
}

fn bytes_in_use() -> f64 {
    let stats = HEAP.stats();
    stats.bytes_allocated as f64 - stats.bytes_deallocated as f64
}

fn allocations() -> f64 {
    let stats = HEAP.stats();
    (stats.allocations + stats.reallocations) as f64
}
