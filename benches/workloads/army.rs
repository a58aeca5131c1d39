//! Squads that march to and fro over a generated world, which grows with their number.

use std::time::Duration;

use fastrand::Rng;
use warpath::{Order, Sim, UnitId, UnitState};

use super::{Result, clear_place, first_class, threads, time, world};

const SQUAD: usize = 25;
const CELLS_A_UNIT: usize = 26;
/// The ticks after the first order by which the squads are under way.
const WARM_UP: usize = 40;

pub struct Army {
    pub sim: Sim,
    squads: Vec<Vec<UnitId>>,
    rng: Rng,
}

impl Army {
    /// An empty world for so many units. The plan budget is unlimited, so a tick defers no work.
    pub fn field(units: usize, thread_count: usize) -> Result<Sim> {
        let map = world::generate((units * CELLS_A_UNIT).isqrt() as u32)?;
        Ok(Sim::new(map, threads(thread_count).with_plan_budget(u32::MAX))?)
    }

    /// Spawns the units and sets them marching.
    pub fn marching(mut sim: Sim, units: usize) -> Result<Self> {
        let (class, mut rng) = (first_class(sim.map()).0, Rng::with_seed(4));
        let mut squads = Vec::new();
        while squads.len() < units.div_ceil(SQUAD) {
            let [home, elsewhere] = [clear_place(sim.planner(), &mut rng)?, clear_place(sim.planner(), &mut rng)?];
            // This keeps squads out of pockets that are too small for them.
            if sim.planner().reachable(class, home, elsewhere)? {
                squads.push(sim.spawn_near(class, 0, home, SQUAD.min(units - SQUAD * squads.len()))?);
            }
        }
        let mut army = Self { sim, squads, rng };
        (0..WARM_UP).try_for_each(|_| army.steady_tick().map(drop))?;
        Ok(army)
    }

    /// Times a tick in which only the squads that have arrived get a new order.
    pub fn steady_tick(&mut self) -> Result<Duration> {
        let units = self.sim.units();
        let is_idle = |&unit: &UnitId| units.row_of(unit).is_some_and(|row| units.states()[row] == UnitState::Idle);
        let arrived = (0..self.squads.len()).filter(|&squad| self.squads[squad].iter().all(is_idle)).collect();
        self.tick(arrived)
    }

    /// Times a tick in which every squad is sent to a random place on the map.
    pub fn order_tick(&mut self) -> Result<Duration> {
        self.tick((0..self.squads.len()).collect())
    }

    fn tick(&mut self, ordered: Vec<usize>) -> Result<Duration> {
        let targets = ordered.iter().map(|_| clear_place(self.sim.planner(), &mut self.rng));
        let targets = targets.collect::<Result<Vec<_>>>()?;
        time(|| {
            for (&squad, target) in ordered.iter().zip(targets) {
                self.sim.order(&self.squads[squad], Order::move_to(target))?;
            }
            Ok(self.sim.tick().len())
        })
    }
}
