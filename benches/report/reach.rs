//! An edit and a checksum cost what they touch, whatever else is on the map.

use std::hint::black_box;
use std::time::Duration;

use fastrand::Rng;
use warpath::{Class, Map, MapBuilder, Obstacle, ObstacleId, Planner, Shape, Sim};

use crate::findings::Findings;
use crate::findings::Target::AtMost;
use crate::measure::{race, with_unit};
use crate::workloads::grid::Grid;
use crate::workloads::{Result, threads, time};

const ROUNDS: usize = 5;
/// Edits in a round.
const EDITS: u32 = 16;

pub fn costs(_: &[Grid], findings: &mut Findings) -> Result<()> {
    let mut record = |what: &str, limit: f64, [dear, cheap]: [f64; 2]| {
        let detail = format!("{} against {}", with_unit(dear), with_unit(cheap));
        findings.figure(what, AtMost(limit), dear / cheap, &detail);
    };
    let [mut planted, mut rocky] = [Forest::new(true)?, Forest::new(false)?];
    let times = race(ROUNDS, [&mut || planted.fell(), &mut || rocky.fell()])?;
    record("Felling a tree that is an obstacle, over one that is a solid cell", 1.5, times);

    let [mut gated, mut walled] = [town(|piece| piece.with_breach(20.0))?, town(|piece| piece)?];
    for (what, first) in [("in the middle", [100.0, 128.0]), ("beside the wall", [132.0, 76.0])] {
        let times = race(ROUNDS, [&mut || houses(&mut gated, first), &mut || houses(&mut walled, first)])?;
        record(&format!("A house {what} of a town with breakable walls, over with plain ones"), 2.0, times);
    }
    let pieces: Vec<_> = gated.map().obstacles().map(|(id, _)| id).collect();
    let times = race(ROUNDS, [&mut || batter(&mut gated, &pieces), &mut || houses(&mut walled, [100.0, 128.0])])?;
    record("Lowering a wall's breach cost, hiding it and revealing it, over a house", 0.1, times);

    let [many, few] = [decks(128)?, decks(32)?];
    let build = |map: &Map| time(|| Ok(Planner::new(map.clone(), threads(1))?));
    record(
        "Building 128 decks over each other, over 32",
        6.0,
        race(ROUNDS, [&mut || build(&many), &mut || build(&few)])?,
    );

    let [mut large, mut small] =
        [Sim::new(field(2048)?.build()?, threads(1))?, Sim::new(field(256)?.build()?, threads(1))?];
    let times = race(ROUNDS, [&mut || edit_and_hash(&mut large), &mut || edit_and_hash(&mut small)])?;
    record("An edit and a checksum on 2048², over on 256²", 2.0, times);
    Ok(())
}

/// Open ground with one class.
fn field(side: u32) -> Result<MapBuilder> {
    let mut level = Map::builder(side, side)?;
    level.add_class(Class::new(0.4, 4.0))?;
    Ok(level)
}

/// The mean time of some numbered edits, each with all that it leaves to rebuild.
fn each_edit(
    planner: &mut Planner,
    mut edit: impl FnMut(&mut Planner, u32) -> warpath::Result<()>,
) -> Result<Duration> {
    let elapsed = time(|| Ok((0..EDITS).try_for_each(|number| edit(planner, number).map(|()| planner.prepare()))?));
    Ok(elapsed? / EDITS)
}

struct Forest {
    planner: Planner,
    /// The cell of each tree, and its obstacle unless the cell is solid.
    trees: Vec<([u32; 2], Option<ObstacleId>)>,
}

impl Forest {
    fn new(of_obstacles: bool) -> Result<Self> {
        let (mut level, mut rng, mut trees) = (field(192)?, Rng::with_seed(3), Vec::new());
        for [x, y] in (0..128 * 128).map(|cell| [32 + cell % 128, 32 + cell / 128]).filter(|_| rng.f32() < 0.7) {
            let trunk = Shape::rectangle([x as f32 + 0.5, y as f32 + 0.5], [1.0, 1.0], 0.0);
            trees.push(([x, y], of_obstacles.then(|| level.place_obstacle(trunk)).transpose()?));
            level.set_solid([x, y, 1, 1], !of_obstacles)?;
        }
        trees.reverse();
        Ok(Self { planner: Planner::new(level.build()?, threads(1))?, trees })
    }

    fn fell(&mut self) -> Result<Duration> {
        each_edit(&mut self.planner, |planner, _| match self.trees.pop() {
            Some((_, Some(obstacle))) => planner.remove_obstacle(obstacle),
            Some(([x, y], None)) => planner.set_solid([x, y, 1, 1], false),
            None => Ok(()),
        })
    }
}

/// A round wall of 200 pieces, 60 cells from the middle of a map of 256².
fn town(finish: impl Fn(Obstacle) -> Obstacle) -> Result<Planner> {
    let mut level = field(256)?;
    for degrees in (0..200).map(|piece| piece as f32 * 1.8) {
        let (sin, cos) = degrees.to_radians().sin_cos();
        level.place_obstacle(finish(
            Shape::rectangle([128.0 + 60.0 * cos, 128.0 + 60.0 * sin], [1.0, 2.0], degrees).into(),
        ))?;
    }
    Ok(Planner::new(level.build()?, threads(1))?)
}

/// Builds and razes houses, south-eastwards from a first site.
fn houses(planner: &mut Planner, [x, y]: [f32; 2]) -> Result<Duration> {
    let mut standing = None;
    each_edit(planner, |planner, number| match standing.take() {
        Some(house) => planner.remove_obstacle(house),
        None => {
            let house = Shape::rectangle([x + 2.0 * number as f32, y + number as f32], [3.0, 3.0], 20.0);
            planner.place_obstacle(house).map(|house| standing = Some(house))
        }
    })
}

fn batter(planner: &mut Planner, pieces: &[ObstacleId]) -> Result<Duration> {
    each_edit(planner, |planner, number| {
        let piece = pieces[number as usize];
        planner.set_breach(piece, Some(number as f32))?;
        planner.hide_obstacle(piece, 1).and(planner.reveal_obstacle(piece, 1))
    })
}

fn decks(count: u32) -> Result<Map> {
    let mut level = field(48)?;
    (1..=count).try_for_each(|deck| level.add_bridge([8, 8, 20, 12], 2.5 * deck as f32).map(drop))?;
    Ok(level.build()?)
}

fn edit_and_hash(sim: &mut Sim) -> Result<Duration> {
    black_box(sim.checksum());
    let edit =
        |x| sim.set_solid([x, 7, 1, 1], sim.map().terrain_at(x, 7).is_some()).map(|()| _ = black_box(sim.checksum()));
    Ok(time(|| Ok((0..EDITS).try_for_each(edit)?))? / EDITS)
}
