//! The planner beside other crates, on one thread.

use std::time::Duration;

use fastrand::Rng;
use warpath::Planner;

use crate::findings::Findings;
use crate::findings::Target::{AtLeast, AtMost};
use crate::measure::{Contestant, geometric_mean, race, rounded, with_unit, worst};
use crate::workloads::astar::AStar;
use crate::workloads::grid::{Grid, Trip};
use crate::workloads::navmesh::NavMesh;
use crate::workloads::{Result, place_building, threads, time, world};

/// The trips of a map that the peers solve.
const SAMPLE: usize = 48;
const ROUNDS: usize = 2;
const BUILDINGS: u32 = 50;

pub fn smoothed(grids: &[Grid], findings: &mut Findings) -> Result<()> {
    let (mut times, mut whole_files) = (Vec::new(), Vec::new());
    for grid in grids {
        let mut whole_file = Duration::MAX;
        times.push(against_astar(grid, &mut || {
            let [all, sample] = solve_afresh(grid, &grid.sample(SAMPLE))?;
            whole_file = whole_file.min(all);
            Ok(sample)
        })?);
        whole_files.push(whole_file.as_secs_f64());
    }
    findings.by_map("`pathfinding` query, sample", grids, times.iter().map(|&[_, peer]| with_unit(peer)));
    findings.by_map("Smoothed query, sample", grids, times.iter().map(|&[ours, _]| with_unit(ours)));
    findings.by_map("Smoothed query, first solve of all", grids, whole_files.into_iter().map(with_unit));
    findings.figure(
        "Smoothed queries, times as fast as `pathfinding`",
        AtLeast(700.0),
        speedup(&times),
        "geometric mean",
    );
    Ok(())
}

/// What a game meets after loading a map: nothing is warm, and no query is like the one before.
pub fn first_batch(grids: &[Grid], findings: &mut Findings) -> Result<()> {
    const QUERIES: usize = 1000;
    let mut speedups = Vec::new();
    for grid in grids {
        let mut trips = grid.sample(QUERIES.min(grid.trips.len()));
        Rng::with_seed(1).shuffle(&mut trips);
        let [ours, peer] =
            against_astar(grid, &mut || Ok(grid.batch(&trips, false, 1)?.solve()? / trips.len() as u32))?;
        speedups.push(peer / ours);
    }
    findings.by_map("First batch, times as fast", grids, speedups.iter().copied().map(rounded));
    let (least, mean) = (speedups.iter().copied().fold(f64::NAN, f64::min), rounded(geometric_mean(&speedups)));
    let what = "A first batch of shuffled queries, times as fast as `pathfinding`";
    findings.figure(what, AtLeast(1000.0), least, &format!("worst map; geometric mean {mean}"));
    Ok(())
}

pub fn exact(grids: &[Grid], findings: &mut Findings) -> Result<()> {
    let mut times = Vec::new();
    for grid in grids {
        let mut batch = grid.batch(&grid.sample(SAMPLE), true, 1)?;
        times.push(against_astar(grid, &mut || Ok(batch.solve()? / SAMPLE as u32))?);
    }
    findings.by_map("Exact query, sample", grids, times.iter().map(|&[ours, _]| with_unit(ours)));
    findings.figure("Exact queries, times as fast as `pathfinding`", AtLeast(6.0), speedup(&times), "geometric mean");
    Ok(())
}

pub fn polyanya(grids: &[Grid], findings: &mut Findings) -> Result<()> {
    let mut times = Vec::new();
    for grid in grids {
        let (peer, sample) = (NavMesh::new(grid)?, grid.sample(SAMPLE));
        let mut ours = || Ok(solve_afresh(grid, &sample)?[1]);
        times.push(race(ROUNDS, [&mut ours, &mut || Ok(peer.solve(&sample)? / SAMPLE as u32)])?);
    }
    findings.by_map("`polyanya` query, sample", grids, times.iter().map(|&[_, peer]| with_unit(peer)));
    findings.figure("Smoothed queries, times as fast as `polyanya`", AtLeast(1.0), speedup(&times), "geometric mean");
    Ok(())
}

pub fn build(grids: &[Grid], findings: &mut Findings) -> Result<()> {
    let build = |grid: &Grid| time(|| Ok(Planner::new(grid.map.clone(), threads(1))?));
    let times = grids.iter().map(|grid| against_astar(grid, &mut || build(grid))).collect::<Result<Vec<_>>>()?;
    findings.by_map("Build", grids, times.iter().map(|&[ours, _]| with_unit(ours)));
    findings.figure("Building a map, in `pathfinding` queries on it", AtMost(12.0), worst_cost(&times), "worst map");
    Ok(())
}

pub fn edit(grids: &[Grid], findings: &mut Findings) -> Result<()> {
    let (mut level, mut layered) = (Vec::new(), Vec::new());
    for grid in grids.iter().filter(|grid| grid.map.size() == [512; 2]) {
        for (map, times) in [(grid.map.clone(), &mut level), (world::generate(512)?, &mut layered)] {
            let mut planner = Planner::new(map, threads(1))?;
            times.push(against_astar(grid, &mut || {
                let mut rng = Rng::with_seed(5);
                (0..BUILDINGS).map(|_| Ok(place_building(&mut planner, &mut rng)? / BUILDINGS)).sum()
            })?);
        }
    }
    for (place, times) in [("a level 512² map", level), ("the 512² world", layered)] {
        let slowest = worst(&times.iter().map(|&[ours, _]| ours).collect::<Vec<_>>());
        let what = format!("A 3 × 3 building on {place}, in `pathfinding` queries");
        findings.figure(&what, AtMost(1.0), worst_cost(&times), &with_unit(slowest));
    }
    Ok(())
}

/// The time a query of a new planner's first batch, which holds all trips, and then of the sample.
/// The sample thus meets the caches of a large batch, and not those that it has warmed itself.
fn solve_afresh(grid: &Grid, sample: &[Trip]) -> Result<[Duration; 2]> {
    let mut batch = grid.batch(&grid.trips, false, 1)?;
    let all = batch.solve()? / grid.trips.len() as u32;
    batch.queries = grid.queries(sample, false);
    Ok([all, batch.solve()? / sample.len() as u32])
}

/// The seconds that our work takes, and those of a mean `pathfinding` query.
fn against_astar(grid: &Grid, ours: Contestant) -> Result<[f64; 2]> {
    let (peer, sample) = (AStar::new(grid), grid.sample(SAMPLE));
    race(ROUNDS, [ours, &mut || Ok(peer.solve(&sample)? / SAMPLE as u32)])
}

fn speedup(times: &[[f64; 2]]) -> f64 {
    geometric_mean(&times.iter().map(|[ours, peer]| peer / ours).collect::<Vec<_>>())
}

fn worst_cost(times: &[[f64; 2]]) -> f64 {
    worst(&times.iter().map(|[ours, peer]| ours / peer).collect::<Vec<_>>())
}
