//! Two square blocks of friends on open ground. Each unit walks to its mirror place in the other.

use std::time::Duration;

use warpath::{Class, Map, Order, Sim};

use super::{RADIUS, Result, threads, time};

pub const SPEED: f32 = 4.0;
pub const TICK_HZ: f32 = 20.0;
pub const TICKS: usize = 200;
const SPACING: f32 = 1.5;
const GAP: f32 = 10.0;
/// More than a unit can walk, so that the map's border plays no part.
const MARGIN: f32 = 48.0;

pub struct Crossing {
    pub size: [u32; 2],
    pub starts: Vec<[f32; 2]>,
    pub goals: Vec<[f32; 2]>,
}

pub struct Outcome {
    /// Of all ticks together.
    pub time: Duration,
    /// How many cells nearer to its goal a unit has come, on average.
    pub ground_gained: f64,
}

impl Crossing {
    pub fn new(units: usize) -> Self {
        let ranks = ((units / 2) as f32).sqrt().ceil() as usize;
        let block = (ranks - 1) as f32 * SPACING;
        let size = [2.0 * block + GAP, block].map(|side| (side + 2.0 * MARGIN).ceil() as u32);
        let place = |index: usize, side: f32| {
            let (rank, file) = ((index / ranks) as f32, (index % ranks) as f32);
            [size[0] as f32 / 2.0 + side * (GAP / 2.0 + rank * SPACING), MARGIN + file * SPACING]
        };
        let sides = [-1.0, 1.0].into_iter().flat_map(|side| (0..units / 2).map(move |index| (index, side)));
        let (starts, goals) = sides.map(|(index, side)| (place(index, side), place(index, -side))).unzip();
        Self { size, starts, goals }
    }

    /// Plays it on one thread. The time includes giving the orders and planning.
    pub fn play(&self) -> Result<Outcome> {
        let mut level = Map::builder(self.size[0], self.size[1])?;
        let class = level.add_class(Class::new(RADIUS, SPEED))?;
        let mut sim = Sim::new(level.build()?, threads(1).with_tick_hz(TICK_HZ))?;
        let ids = self.starts.iter().map(|&start| sim.spawn(class, 0, start)).collect::<warpath::Result<Vec<_>>>()?;
        let time = time(|| {
            for (&id, &goal) in ids.iter().zip(&self.goals) {
                sim.order(&[id], Order::move_to(goal))?;
            }
            Ok((0..TICKS).map(|_| sim.tick().len()).sum::<usize>())
        })?;
        let units = sim.units();
        let ends: Option<Vec<_>> = ids.iter().map(|&id| units.row_of(id).map(|row| units.positions()[row])).collect();
        Ok(self.outcome(time, ends.ok_or("a unit has left the crossing")?.into_iter()))
    }

    pub fn outcome(&self, time: Duration, ends: impl Iterator<Item = [f32; 2]>) -> Outcome {
        let distance = |a: [f32; 2], b: [f32; 2]| f64::from((a[0] - b[0]).hypot(a[1] - b[1]));
        let walks = self.starts.iter().zip(&self.goals).zip(ends);
        let gained: f64 = walks.map(|((&start, &goal), end)| distance(start, goal) - distance(end, goal)).sum();
        Outcome { time, ground_gained: gained / self.starts.len() as f64 }
    }
}
