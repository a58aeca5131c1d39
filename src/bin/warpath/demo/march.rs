//! The plain demo: squads march to and fro across the river, and nobody fights.
//!
//! Every order and edit follows from the seed, the tick and the state of the simulation, so a
//! snapshot holds all that it takes to go on.

use warpath::{Event, Order, Sim, UnitId, UnitState};

use super::armies::{self, WRONG_SNAPSHOT, muster_tick};
use super::dice::Dice;
use super::layout::{DISTRICT, Layout, SQUAD_SIZE};
use super::raids::raid_a_bridge;
use crate::Result;
use crate::game::{Game, Opening};

/// A commander looks at each squad this often.
const REVIEW_TICKS: u64 = 20;

pub struct March {
    sim: Sim,
    layout: Layout,
    seed: u64,
    /// In the order of spawning, squad after squad.
    units: Vec<UnitId>,
}

impl March {
    pub fn open(layout: Layout, seed: u64, opening: Opening) -> Result<Self> {
        let sim = armies::field(layout, seed, armies::classes(), opening)?;
        if sim.units().len() != layout.units as usize {
            return Err(WRONG_SNAPSHOT.into());
        }
        let mut units = sim.units().ids().to_vec();
        units.sort_unstable_by_key(|unit| unit.index());
        Ok(Self { sim, layout, seed, units })
    }

    /// Sends each squad that has finished its march to a new place across the river.
    fn give_orders(&mut self) -> Result<()> {
        let (tick, squads) = (self.sim.ticks(), self.layout.squads());
        for (squad, members) in (0..squads).zip(self.units.chunks(SQUAD_SIZE as usize)) {
            if !tick.checked_sub(muster_tick(squad)).is_some_and(|since| since.is_multiple_of(REVIEW_TICKS)) {
                continue;
            }
            let units = self.sim.units();
            let rows = || members.iter().filter_map(|&unit| units.row_of(unit));
            // A commander does not wait for the last stragglers.
            if 10 * rows().filter(|&row| units.states()[row] != UnitState::Idle).count() > members.len() {
                continue;
            }
            let east = rows().map(|row| units.positions()[row][0]).sum::<f32>() / members.len() as f32;
            let target = self.target(squad, east, &mut Dice::new(self.seed, &[tick, squad.into()]));
            self.sim.order(members, Order::move_to(target))?;
        }
        Ok(())
    }

    /// A place near the squad's home, on the other bank from `east`.
    fn target(&self, squad: u32, east: f32, dice: &mut Dice) -> [f32; 2] {
        const MARGIN: f32 = 4.0;
        let [x, y] = self.layout.home(squad);
        let (reach, south) = (0.75 * DISTRICT[1] as f32, self.layout.size()[1] as f32);
        let y = dice.between((y - reach).max(MARGIN), (y + reach).min(south - MARGIN));
        [x + dice.between(12.0, 32.0).copysign(x - east), y]
    }
}

impl Game for March {
    fn sim(&self) -> &Sim {
        &self.sim
    }

    fn start_recording(&mut self, checksum_interval: u32) {
        self.sim.start_recording(checksum_interval);
    }

    fn tick(&mut self) -> Result<&[Event]> {
        self.give_orders()?;
        raid_a_bridge(&mut self.sim, self.seed)?;
        Ok(self.sim.tick())
    }
}
