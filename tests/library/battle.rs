//! A busy scene: crowds of two teams, every kind of order, edits, and plans that carry over.

use warpath::{Config, Event, Order, Sim, UnitId};

use crate::support::change::Change;
use crate::support::seeds::{Rng, one_in, pick};
use crate::support::worlds::{class_ids, layered_world, random_point};

pub struct Battle {
    seed: u64,
    side: u32,
    squads: usize,
}

impl Battle {
    /// A square map, and squads of 30.
    pub fn new(rng: &mut Rng, side: u32, squads: usize) -> Self {
        Self { seed: rng.u64(..), side, squads }
    }

    pub fn start(&self, config: Config) -> Sim {
        let rng = &mut Rng::with_seed(self.seed);
        let map = layered_world(rng, [self.side; 2], &[0.17, 0.4, 0.8]);
        let mut sim = Sim::new(map, config.with_plan_budget(60 * self.squads as u32)).unwrap();
        (0..self.squads).for_each(|_| reinforce(rng, &mut sim, 30));
        sim
    }

    /// Makes the calls that are due before the next tick. They depend on the seed and the state alone.
    pub fn command(&self, sim: &mut Sim) {
        let rng = &mut Rng::with_seed(self.seed.wrapping_add(sim.ticks()));
        for _ in 0..if sim.ticks() == 0 { 3 * self.squads } else { rng.u32(..3) as usize } {
            let (units, at) = (some_units(rng, sim), random_point(rng, [self.side; 2]));
            let order = Order::move_to(at).within(pick(rng, &[0.0, 0.0, 6.0])).keep_together(one_in(rng, 4));
            match rng.u32(..20) {
                0 => sim.hold(&units),
                1 => sim.stop(&units),
                2 => sim.remove(&units[..1]).map(|()| reinforce(rng, sim, 2)),
                3 => sim.drive(units[0], [1.0, -0.5]),
                4 => sim.teleport(units[0], at),
                5..10 => Change::random(rng, sim.map()).on_sim(sim),
                10..13 => sim.sender().send(rng.u32(..2), sim.ticks(), &units, order),
                _ => sim.order(&units, order.queued(one_in(rng, 3))).map(drop),
            }
            .unwrap();
        }
    }

    /// One tick, with its calls. Gives its events and the checksum after it.
    pub fn step(&self, sim: &mut Sim) -> (Vec<Event>, u64) {
        self.command(sim);
        (sim.tick().to_vec(), sim.checksum())
    }
}

fn reinforce(rng: &mut Rng, sim: &mut Sim, count: usize) {
    let (class, team, at) = (pick(rng, &class_ids(sim.map())), rng.u32(..2), random_point(rng, sim.map().size()));
    if sim.spawn_near(class, team, at, count).is_err() {
        // On a small surface they stand on top of each other.
        (0..count).for_each(|_| _ = sim.spawn(class, team, at).unwrap());
    }
}

fn some_units(rng: &mut Rng, sim: &Sim) -> Vec<UnitId> {
    let mut ids = sim.units().ids().to_vec();
    ids.sort();
    let first = rng.u32(..ids.len() as u32) as usize;
    ids.into_iter().skip(first).take(pick(rng, &[1, 8, 40])).collect()
}
