//! The work that the report and the criterion suite both measure, and the peers that do it too.

pub mod army;
pub mod astar;
pub mod builder;
pub mod cliffs;
pub mod companies;
pub mod crossing;
pub mod fight;
pub mod grid;
pub mod levels;
pub mod navmesh;
pub mod orca;
pub mod passages;
pub mod scene;
pub mod world;

use std::time::{Duration, Instant};

use fastrand::Rng;
use warpath::{Class, ClassId, Config, Map, Paths, Planner, Query, Shape};

/// A benchmark cannot go on after an error, so it only reports it.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub const RADIUS: f32 = 0.4;

pub fn threads(count: usize) -> Config {
    Config::default().with_threads(count)
}

/// The time that some work takes. Dropping its result is left out.
pub fn time<T>(work: impl FnOnce() -> Result<T>) -> Result<Duration> {
    let start = Instant::now();
    let _result = std::hint::black_box(work()?);
    Ok(start.elapsed())
}

pub fn first_class(map: &Map) -> (ClassId, &Class) {
    map.classes().next().expect("a built map has a class")
}

/// A planner with queries to solve, and a buffer that is kept between solves.
#[derive(Clone)]
pub struct Batch {
    pub planner: Planner,
    pub queries: Vec<Query>,
    pub paths: Paths,
}

impl Batch {
    pub fn new(map: Map, queries: Vec<Query>, thread_count: usize) -> Result<Self> {
        Ok(Self { planner: Planner::new(map, threads(thread_count))?, queries, paths: Paths::new() })
    }

    /// Queries between random places that are connected.
    pub fn random(map: Map, count: usize, thread_count: usize) -> Result<Self> {
        let (class, mut rng) = (first_class(&map).0, Rng::with_seed(1));
        let mut batch = Self::new(map, Vec::new(), thread_count)?;
        while batch.queries.len() < count {
            let [from, to] = [clear_place(&batch.planner, &mut rng)?, clear_place(&batch.planner, &mut rng)?];
            if batch.planner.reachable(class, from, to)? {
                batch.queries.push(Query::new(class, from, to));
            }
        }
        Ok(batch)
    }

    pub fn solve(&mut self) -> Result<Duration> {
        time(|| Ok(self.planner.solve(&self.queries, &mut self.paths)?))
    }
}

pub fn centre(cell: [u32; 2]) -> [f32; 2] {
    cell.map(|value| value as f32 + 0.5)
}

/// A random cell centre on which the map's first class fits.
pub fn clear_place(planner: &Planner, rng: &mut Rng) -> Result<[f32; 2]> {
    loop {
        let place = centre(planner.map().size().map(|side| rng.u32(..side)));
        if planner.reachable(first_class(planner.map()).0, place, place)? {
            return Ok(place);
        }
    }
}

/// Times placing a 3 x 3 building and renewing every table, and then removes it again.
pub fn place_building(planner: &mut Planner, rng: &mut Rng) -> Result<Duration> {
    let shape = Shape::rectangle(clear_place(planner, rng)?, [3.0, 3.0], 0.0);
    let start = Instant::now();
    let building = planner.place_obstacle(shape)?;
    planner.prepare();
    let elapsed = start.elapsed();
    planner.remove_obstacle(building)?;
    planner.prepare();
    Ok(elapsed)
}
