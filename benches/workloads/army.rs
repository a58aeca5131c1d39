//! Squads that march to and fro over a generated world, which grows with their number.

use std::time::Duration;

use fastrand::Rng;
use warpath::{Config, Order, Sim, UnitId, UnitState};

use super::{Result, clear_place, first_class, threads, time, world};

const RANK: usize = 5;
const SQUAD: usize = RANK * RANK;
/// How far from home a squad is sent on each axis. It keeps a unit's work alike on maps of any size.
const REACH: f32 = 96.0;
const CELLS_A_UNIT: usize = 26;
/// The ticks after the first order by which the squads are under way.
const WARM_UP: usize = 40;

struct Squad {
    members: Vec<UnitId>,
    home: [f32; 2],
}

pub struct Army {
    pub sim: Sim,
    squads: Vec<Squad>,
    rng: Rng,
}

impl Army {
    /// An empty world for so many units. The plan budget is unlimited, so a tick defers no work.
    pub fn field(units: usize, thread_count: usize) -> Result<Sim> {
        Self::field_with(units, threads(thread_count))
    }

    pub fn field_with(units: usize, config: Config) -> Result<Sim> {
        let map = world::generate((units * CELLS_A_UNIT).isqrt() as u32)?;
        Ok(Sim::new(map, config.with_plan_budget(u32::MAX))?)
    }

    /// Spawns the units and sets them marching.
    pub fn marching(mut sim: Sim, units: usize) -> Result<Self> {
        let (class, mut rng) = (first_class(sim.map()).0, Rng::with_seed(4));
        let mut squads = Vec::new();
        for first in (0..units).step_by(SQUAD) {
            let [x, y] = clear_place(sim.planner(), &mut rng)?;
            let places = (0..SQUAD.min(units - first)).map(|unit| [x + (unit % RANK) as f32, y + (unit / RANK) as f32]);
            let members = places.map(|place| sim.spawn(class, 0, place)).collect::<warpath::Result<_>>()?;
            squads.push(Squad { members, home: [x, y] });
        }
        let mut army = Self { sim, squads, rng };
        (0..WARM_UP).try_for_each(|_| army.steady_tick().map(drop))?;
        Ok(army)
    }

    /// Times a tick in which only the squads that have arrived get a new order.
    pub fn steady_tick(&mut self) -> Result<Duration> {
        let units = self.sim.units();
        let is_idle = |&unit: &UnitId| units.row_of(unit).is_some_and(|row| units.states()[row] == UnitState::Idle);
        let arrived = (0..self.squads.len()).filter(|&squad| self.squads[squad].members.iter().all(is_idle)).collect();
        self.tick(arrived)
    }

    /// Times a tick in which every squad is sent to a new place.
    pub fn order_tick(&mut self) -> Result<Duration> {
        self.tick((0..self.squads.len()).collect())
    }

    /// Drops the lists that are the game's own.
    pub fn into_sim(self) -> Sim {
        self.sim
    }

    fn target(&mut self, squad: usize) -> [f32; 2] {
        let side = self.sim.map().size()[0] as f32;
        self.squads[squad].home.map(|home| {
            let (low, high) = ((home - REACH).max(0.0), (home + REACH).min(side));
            low + (high - low) * self.rng.f32()
        })
    }

    fn tick(&mut self, ordered: Vec<usize>) -> Result<Duration> {
        let targets: Vec<_> = ordered.iter().map(|&squad| self.target(squad)).collect();
        time(|| {
            for (&squad, target) in ordered.iter().zip(targets) {
                self.sim.order(&self.squads[squad].members, Order::move_to(target))?;
            }
            Ok(self.sim.tick().len())
        })
    }
}
