//! Level maps with queries: Moving AI benchmarks, or generated ones in their place.

use std::path::{Path, PathBuf};

use fastrand::Rng;
use warpath::format::MovingAi;
use warpath::{Class, Map, Query, Status};

use super::{Batch, RADIUS, Result, centre, first_class};

const FOLDER_VARIABLE: &str = "WARPATH_MAPS";
const STARCRAFT: [&str; 5] = ["Aftershock", "BigGameHunters", "Cauldron", "IceFloes", "TheFrozenSea"];

#[derive(Clone, Copy)]
pub struct Trip {
    pub start: [u32; 2],
    pub goal: [u32; 2],
    /// The length of the shortest 8-way path.
    pub optimum: f64,
}

/// A map of open and solid cells, whose one class has speed 1.
pub struct Grid {
    pub name: String,
    pub map: Map,
    /// From the shortest to the longest.
    pub trips: Vec<Trip>,
}

impl Grid {
    /// The five StarCraft maps if the environment names their folder, and generated maps otherwise.
    pub fn all() -> Result<Vec<Self>> {
        match folder() {
            Some(folder) => STARCRAFT.iter().map(|name| Self::load(&folder, name)).collect(),
            None => [384, 512, 1024].into_iter().map(Self::generate).collect(),
        }
    }

    /// What [`all`](Self::all) gives, in words.
    pub fn origin() -> &'static str {
        if folder().is_some() { "the five StarCraft maps" } else { "generated maps, as `WARPATH_MAPS` is not set" }
    }

    /// Trips evenly spread over all lengths, for peers that are too slow to solve every one.
    pub fn sample(&self, count: usize) -> Vec<Trip> {
        (0..count).map(|index| self.trips[(2 * index + 1) * self.trips.len() / (2 * count)]).collect()
    }

    pub fn queries(&self, trips: &[Trip], exact: bool) -> Vec<Query> {
        let class = first_class(&self.map).0;
        trips.iter().map(|trip| Query::new(class, centre(trip.start), centre(trip.goal)).exact(exact)).collect()
    }

    pub fn batch(&self, trips: &[Trip], exact: bool, threads: usize) -> Result<Batch> {
        Batch::new(self.map.clone(), self.queries(trips, exact), threads)
    }

    /// False off the map.
    pub fn is_open(&self, x: i32, y: i32) -> bool {
        self.map.terrain_at(x as u32, y as u32).is_some()
    }

    fn load(folder: &Path, name: &str) -> Result<Self> {
        let places = [folder.to_owned(), folder.join("starcraft")].map(|folder| folder.join(format!("{name}.map")));
        let missing = || format!("{FOLDER_VARIABLE}: no {name}.map in {} or its `starcraft` folder", folder.display());
        let path = places.iter().find(|path| path.is_file()).ok_or_else(missing)?;
        let file = MovingAi::load(path, path.with_extension("map.scen"))?;
        let trips = file.rows().iter().map(|row| Trip { start: row.start, goal: row.goal, optimum: row.optimum });
        Self::new(name.to_owned(), file.map().clone(), trips.collect())
    }

    fn generate(side: u32) -> Result<Self> {
        let (map, mut rng) = (crags(side)?, Rng::with_seed(2));
        let mut grid = Self { name: format!("generated {side}"), map, trips: Vec::new() };
        let mut cell = || [side; 2].map(|side| rng.u32(..side));
        let trips = std::iter::repeat_with(|| Trip { start: cell(), goal: cell(), optimum: 0.0 });
        let open = |[x, y]: [u32; 2]| grid.is_open(x as i32, y as i32);
        let trips: Vec<_> = trips.filter(|trip| open(trip.start) && open(trip.goal)).take(600).collect();
        let mut batch = grid.batch(&trips, true, 0)?;
        batch.solve()?;
        let found = trips.iter().zip(batch.paths.iter()).filter(|(_, path)| path.status() == Status::Found);
        grid.trips = found.map(|(&trip, path)| Trip { optimum: path.cost().into(), ..trip }).collect();
        Self::new(grid.name, grid.map, grid.trips)
    }

    fn new(name: String, map: Map, mut trips: Vec<Trip>) -> Result<Self> {
        trips.retain(|trip| trip.optimum > 0.0);
        trips.sort_by(|a, b| a.optimum.total_cmp(&b.optimum));
        if trips.is_empty() {
            return Err(format!("{name} has no queries").into());
        }
        Ok(Self { name, map, trips })
    }
}

fn folder() -> Option<PathBuf> {
    std::env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

/// A square map crossed by winding ridges, which enclose a few pockets.
pub fn crags(side: u32) -> Result<Map> {
    let (mut level, mut rng) = (Map::builder(side, side)?, Rng::with_seed(side.into()));
    for _ in 0..side * side / 3000 {
        let mut at = [side; 2].map(|side| rng.u32(..side) as f32);
        let (mut heading, width) = (rng.f32() * std::f32::consts::TAU, rng.u32(4..12));
        for _ in 0..rng.u32(20..100) {
            heading += 0.4 * (rng.f32() - 0.5);
            at = [at[0] + libm::cosf(heading), at[1] + libm::sinf(heading)];
            let [x, y] = at.map(|value| (value as u32).min(side - width));
            level.set_solid([x, y, width, width], true)?;
        }
    }
    level.add_class(Class::new(RADIUS, 1.0))?;
    Ok(level.build()?)
}
