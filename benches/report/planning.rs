//! The planner beside itself: on other maps, with other goals and on more threads.

use fastrand::Rng;
use warpath::{Query, Status};

use crate::findings::Findings;
use crate::findings::Target::{AtLeast, AtMost};
use crate::measure::{geometric_mean, race, rounded, with_unit, worst};
use crate::workloads::grid::Grid;
use crate::workloads::{Batch, Result, centre, first_class, passages, world};

const ROUNDS: usize = 5;

pub fn length(grids: &[Grid], findings: &mut Findings) -> Result<()> {
    let mut means = Vec::new();
    for grid in grids {
        let mut batch = grid.batch(&grid.trips, false, 1)?;
        batch.solve()?;
        expect_all(&batch, Status::Found)?;
        let shares = batch.paths.iter().zip(&grid.trips).map(|(path, trip)| f64::from(path.cost()) / trip.optimum);
        means.push(shares.sum::<f64>() / grid.trips.len() as f64);
    }
    findings.by_map("Mean length over the grid optimum", grids, means.iter().copied().map(rounded));
    findings.figure("Mean smoothed length over the grid optimum", AtMost(0.965), worst(&means), "worst map");
    Ok(())
}

pub fn world(grids: &[Grid], findings: &mut Findings) -> Result<()> {
    let mut world = Batch::random(world::generate(512)?, 2000, 1)?;
    let (mut ratios, mut best) = (Vec::new(), f64::INFINITY);
    for grid in grids.iter().filter(|grid| grid.map.size() == [512; 2]) {
        let mut level = grid.batch(&grid.trips, false, 1)?;
        let [layered, level] = race_batches([&mut world, &mut level])?;
        ratios.push(layered / level);
        best = best.min(layered);
    }
    let what = "A query on the 512² world, over one on a level 512² map";
    findings.figure(what, AtMost(3.0), geometric_mean(&ratios), &with_unit(best));
    Ok(())
}

/// Ladders bridge cliffs and rivers. Teleporters lead anywhere, which makes the worst of every estimate.
pub fn passages(_: &[Grid], findings: &mut Findings) -> Result<()> {
    const COUNT: u32 = 100;
    let mut bare = Batch::random(world::generate(512)?, 2000, 1)?;
    bare.queries.iter_mut().for_each(|query| *query = query.for_team(0));
    let mut gated = bare.clone();
    passages::add_gates(&mut gated.planner, COUNT)?;
    let [mut ladders, mut teleporters] = [gated.clone(), gated];
    passages::add_ladders(&mut ladders.planner, COUNT)?;
    passages::add_teleporters(&mut teleporters.planner, COUNT)?;
    for (links, batch) in [("ladders", &mut ladders), ("teleporters", &mut teleporters)] {
        let [with, without] = race_batches([batch, &mut bare])?;
        let what = format!("A query with {COUNT} gates and {COUNT} {links}, over one without");
        findings.figure(
            &what,
            AtMost(1.5),
            with / without,
            &format!("{} against {}", with_unit(with), with_unit(without)),
        );
    }
    Ok(())
}

pub fn two_threads(grids: &[Grid], findings: &mut Findings) -> Result<()> {
    let mut ratios = Vec::new();
    for grid in grids {
        let [one, two] =
            race_batches([&mut grid.batch(&grid.trips, false, 1)?, &mut grid.batch(&grid.trips, false, 2)?])?;
        ratios.push(one / two);
    }
    findings.figure("A batch, two threads over one", AtLeast(1.8), geometric_mean(&ratios), "geometric mean");
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Reachable,
    Blocked,
    CutOff,
    OffMap,
}

pub fn unreachable(grids: &[Grid], findings: &mut Findings) -> Result<()> {
    let (mut means, mut details) = (Vec::new(), Vec::new());
    for (name, goal) in [("blocked", Goal::Blocked), ("cut off", Goal::CutOff), ("off the map", Goal::OffMap)] {
        let mut ratios = Vec::new();
        for grid in grids {
            let (mut reachable, mut other) = (random_goals(grid, Goal::Reachable)?, random_goals(grid, goal)?);
            // Not every map has places that are cut off.
            if !other.queries.is_empty() {
                let [reachable, unreachable] = race_batches([&mut reachable, &mut other])?;
                expect_all(&other, Status::Nearest)?;
                ratios.push(unreachable / reachable);
            }
        }
        means.push(geometric_mean(&ratios));
        details.push(format!("{name} {}", rounded(geometric_mean(&ratios))));
    }
    findings.figure("An unreachable goal over a reachable one", AtMost(2.0), worst(&means), &details.join(", "));
    Ok(())
}

/// Queries from the starts of the map's trips to random goals of one kind, up to 32 cells off the map.
fn random_goals(grid: &Grid, wanted: Goal) -> Result<Batch> {
    let (mut batch, mut rng) = (grid.batch(&[], false, 1)?, Rng::with_seed(6));
    let (class, size) = (first_class(&grid.map).0, grid.map.size().map(|side| side as i32));
    for trip in grid.sample(500) {
        for _ in 0..200 {
            let [x, y] = size.map(|side| rng.i32(-32..side + 32));
            let (from, to) = (centre(trip.start), [x as f32 + 0.5, y as f32 + 0.5]);
            let goal = match grid.is_open(x, y) {
                true if batch.planner.reachable(class, from, to)? => Goal::Reachable,
                true => Goal::CutOff,
                false if (0..size[0]).contains(&x) && (0..size[1]).contains(&y) => Goal::Blocked,
                false => Goal::OffMap,
            };
            if goal == wanted {
                batch.queries.push(Query::new(class, from, to));
                break;
            }
        }
    }
    Ok(batch)
}

/// The seconds of a mean query in each batch.
fn race_batches([a, b]: [&mut Batch; 2]) -> Result<[f64; 2]> {
    let [first, second] = race(ROUNDS, [&mut || a.solve(), &mut || b.solve()])?;
    Ok([first / a.queries.len() as f64, second / b.queries.len() as f64])
}

fn expect_all(batch: &Batch, status: Status) -> Result<()> {
    match batch.paths.iter().zip(&batch.queries).find(|(path, _)| path.status() != status) {
        Some((path, query)) => Err(format!("{query:?} is {}, not {}", path.status().name(), status.name()).into()),
        None => Ok(()),
    }
}
