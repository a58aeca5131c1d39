//! A player who builds: edits with three classes, each timed until the next query is answered.

use std::time::Duration;

use fastrand::Rng;
use warpath::{Map, ObstacleId, Paths, Planner, Query, Shape, Sim};

use super::{Result, clear_place, first_class, levels, threads, time};

/// The sites of a round. What an edit costs differs much from place to place.
const SITES: u32 = 16;
const SITE_SEED: u64 = 8;
const BUILDING_SIZE: [f32; 2] = [3.0, 3.0];

#[derive(Clone)]
pub struct Builder {
    planner: Planner,
    /// A short one for each class, so that the time is that of the edit.
    queries: Vec<Query>,
    paths: Paths,
}

impl Builder {
    /// Adds two larger classes to the map's one.
    pub fn new(map: Map) -> Result<Self> {
        let first = first_class(&map).1.clone();
        let mut planner = Planner::new(map, threads(1))?;
        levels::larger_classes(&first).try_for_each(|class| planner.add_class(class).map(drop))?;
        let query = |(class, _)| Query::new(class, [5.5, 5.5], [45.5, 5.5]).for_team(0);
        let queries = planner.map().classes().map(query).collect();
        Ok(Self { planner, queries, paths: Paths::new() })
    }

    pub fn map(&self) -> &Map {
        self.planner.map()
    }

    /// The mean time of placing the shapes of a site together. They are removed again.
    pub fn place(&mut self, shapes: impl Fn([f32; 2]) -> Vec<Shape>) -> Result<Duration> {
        self.mean_over_sites(|builder, site| {
            let mut placed = Vec::new();
            let elapsed = builder.until_answered(|planner| {
                shapes(site).into_iter().try_for_each(|shape| planner.place_obstacle(shape).map(|id| placed.push(id)))
            });
            builder.remove(&placed).and(elapsed)
        })
    }

    /// The mean time of opening a gate and of shutting it.
    pub fn work_gate(&mut self) -> Result<Duration> {
        self.mean_over_sites(|builder, site| {
            let gate = builder.planner.place_gate(Shape::rectangle(site, BUILDING_SIZE, 0.0), &[])?;
            builder.until_answered(|_| Ok(()))?;
            let opening = builder.until_answered(|planner| planner.set_gate(gate, &[0]))?;
            let shutting = builder.until_answered(|planner| planner.set_gate(gate, &[]))?;
            builder.remove(&[gate]).map(|()| (opening + shutting) / 2)
        })
    }

    fn mean_over_sites(&mut self, work: impl Fn(&mut Self, [f32; 2]) -> Result<Duration>) -> Result<Duration> {
        let mut rng = Rng::with_seed(SITE_SEED);
        let sites = (0..SITES).map(|_| clear_place(&self.planner, &mut rng)).collect::<Result<Vec<_>>>()?;
        sites.into_iter().map(|site| Ok(work(self, site)? / SITES)).sum()
    }

    fn until_answered(&mut self, edit: impl FnOnce(&mut Planner) -> warpath::Result<()>) -> Result<Duration> {
        time(|| Ok(edit(&mut self.planner).and_then(|()| self.planner.solve(&self.queries, &mut self.paths))?))
    }

    fn remove(&mut self, obstacles: &[ObstacleId]) -> Result<()> {
        self.until_answered(|planner| obstacles.iter().try_for_each(|&id| planner.remove_obstacle(id))).map(drop)
    }
}

pub fn building(at: [f32; 2]) -> Vec<Shape> {
    vec![Shape::rectangle(at, BUILDING_SIZE, 0.0)]
}

/// Pieces of one cell, in a row from west to east.
pub fn wall([x, y]: [f32; 2], pieces: u32) -> Vec<Shape> {
    (0..pieces).map(|piece| Shape::rectangle([x + piece as f32 - (pieces / 2) as f32, y], [1.0, 1.0], 0.0)).collect()
}

/// The time of placing a building on each site, with a soldier spawned beside it if `spawns`, until a
/// query is answered. All of them are removed again.
pub fn settle(sim: &mut Sim, sites: &[[f32; 2]], spawns: bool) -> Result<Duration> {
    let (soldier, mut paths) = (first_class(sim.map()).0, Paths::new());
    let query = [Query::new(soldier, sites[0], sites[0])];
    let (mut buildings, mut units) = (Vec::new(), Vec::new());
    let elapsed = time(|| {
        for &[x, y] in sites {
            buildings.push(sim.place_obstacle(Shape::rectangle([x, y], BUILDING_SIZE, 0.0))?);
            if spawns {
                units.push(sim.spawn(soldier, 0, [x, y + BUILDING_SIZE[1]])?);
            }
        }
        Ok(sim.planner().solve(&query, &mut paths)?)
    });
    if spawns {
        sim.remove(&units)?;
    }
    buildings.into_iter().try_for_each(|building| sim.remove_obstacle(building))?;
    sim.planner().prepare();
    elapsed
}
