//! Building the navigation data of hard maps, beside that of easy ones.

use std::process::Command;
use std::time::Duration;

use warpath::limits::MAX_DECK_CELLS;
use warpath::{Map, Planner, Sim};

use crate::findings::Findings;
use crate::findings::Target::AtMost;
use crate::measure::{geometric_mean, race, with_unit};
use crate::workloads::grid::Grid;
use crate::workloads::{Result, levels, threads, time};

const ROUNDS: usize = 3;

pub fn speckled(_: &[Grid], findings: &mut Findings) -> Result<()> {
    let [speckled, open] = race_builds([&levels::speckled(512)?, &levels::open_ground(512)?])?;
    let detail = format!("{} against {}", with_unit(speckled), with_unit(open));
    findings.figure("Building speckled terrain, over open ground", AtMost(10.0), speckled / open, &detail);
    Ok(())
}

pub fn demo(grids: &[Grid], findings: &mut Findings) -> Result<()> {
    let battlefield = demo_map()?;
    let (mut ratios, mut best) = (Vec::new(), f64::INFINITY);
    for grid in grids {
        let [demo, level] = race_builds([&battlefield, &grid.map])?;
        ratios.push(demo / cells_and_classes(&battlefield) / (level / cells_and_classes(&grid.map)));
        best = best.min(demo);
    }
    let what = "Building the demo's map, for each cell and class, over a level map";
    findings.figure(what, AtMost(3.0), geometric_mean(&ratios), &with_unit(best));
    Ok(())
}

/// Such a map has twice the nodes of the open ground alone.
pub fn deck(_: &[Grid], findings: &mut Findings) -> Result<()> {
    let side = MAX_DECK_CELLS.isqrt() as u32;
    let [decked, open] = race_builds([&levels::decked(side)?, &levels::open_ground(side)?])?;
    let detail = format!("{} against {}", with_unit(decked), with_unit(open));
    findings.figure("Building a deck at the size limit, over the ground alone", AtMost(10.0), decked / open, &detail);
    Ok(())
}

/// The seconds that each map takes on one thread.
fn race_builds([a, b]: [&Map; 2]) -> Result<[f64; 2]> {
    race(ROUNDS, [&mut || build(a), &mut || build(b)])
}

fn build(map: &Map) -> Result<Duration> {
    let map = map.clone();
    time(|| Ok(Planner::new(map, threads(1))?))
}

fn cells_and_classes(map: &Map) -> f64 {
    let [width, height] = map.size();
    f64::from(width * height) * map.classes().len() as f64
}

/// The map of 10,000 units, taken from a snapshot of the demo's first tick.
fn demo_map() -> Result<Map> {
    let folder = tempfile::tempdir()?;
    let snapshot = folder.path().join("demo.snapshot");
    let mut demo = Command::new(env!("CARGO_BIN_EXE_warpath"));
    let output = demo.args(["demo", "--units", "10000", "--ticks", "1", "--save"]).arg(&snapshot).output()?;
    if !output.status.success() {
        return Err(format!("the demo failed ({}): {}", output.status, String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(Sim::restore(&std::fs::read(snapshot)?, threads(1))?.map().clone())
}
