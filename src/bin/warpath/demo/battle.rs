//! The two armies and their commanders.
//!
//! Every order and edit follows from the seed, the tick and the state of the simulation, so a
//! snapshot holds all that it takes to go on.

use warpath::{BridgeId, Class, Event, Map, Order, Sim, Terrain, UnitId, UnitState};

use super::battlefield;
use super::dice::Dice;
use super::layout::{DISTRICT, Layout, SQUAD_SIZE};
use crate::Result;
use crate::run::{Game, Opening};

pub const CLASS_NAMES: [&str; 3] = ["scout", "soldier", "tank"];
const SCOUT: usize = 0;
const SOLDIER: usize = 1;
const TANK: usize = 2;

/// The squads get their first orders one after another over this many ticks.
const MUSTER_TICKS: u64 = 100;
/// A commander looks at each squad this often.
const REVIEW_TICKS: u64 = 20;
/// A bridge falls and is rebuilt once in this many ticks.
const RAID_TICKS: u64 = 150;
/// The ticks of a raid in which the bridge may fall, and the one at which it stands again.
const DEMOLITION: std::ops::Range<u64> = 60..100;
const REBUILT: u64 = 140;
/// Planning work a tick: enough for the steady flow of orders, while a burst is spread over ticks.
const PLAN_BUDGET_A_UNIT: u32 = 8;
const MIN_PLAN_BUDGET: u32 = 20_000;

pub struct Battle {
    sim: Sim,
    layout: Layout,
    seed: u64,
    /// In the order of spawning, squad after squad.
    units: Vec<UnitId>,
}

fn classes() -> [Class; 3] {
    let on_foot = |radius, speed, swimming| {
        let class = Class::new(radius, speed).with_speed_on(Terrain::WATER, swimming);
        class.with_speed_on(Terrain::ROUGH, 0.7).with_speed_on(Terrain::ROAD, 1.25)
    };
    let tank = Class::new(0.8, 4.5).with_speed_on(Terrain::ROUGH, 0.5).with_speed_on(Terrain::ROAD, 1.4);
    [on_foot(0.2, 5.5, 0.4), on_foot(0.35, 4.0, 0.4), tank]
}

/// Scouts form a squad's front rank, and two tanks the corners of its last.
fn class_of(unit: u32) -> usize {
    match unit % SQUAD_SIZE {
        0..5 => SCOUT,
        20 | 24 => TANK,
        _ => SOLDIER,
    }
}

impl Battle {
    pub fn open(layout: Layout, seed: u64, opening: Opening) -> Result<Self> {
        let mut map = battlefield::generate(layout, seed)?;
        let classes = classes().into_iter().map(|class| map.add_class(class)).collect::<warpath::Result<Vec<_>>>()?;
        let map = map.build()?;
        let sim = match opening {
            Opening::Fresh(config) => {
                let mut sim =
                    Sim::new(map, config.with_plan_budget((PLAN_BUDGET_A_UNIT * layout.units).max(MIN_PLAN_BUDGET)))?;
                for unit in 0..layout.units {
                    sim.spawn(classes[class_of(unit)], layout.team(unit / SQUAD_SIZE), layout.start(unit))?;
                }
                sim
            }
            Opening::Restored(sim) if sim.units().len() == layout.units as usize && is_alike(sim.map(), &map) => *sim,
            Opening::Restored(_) => return Err("the snapshot is not of a demo with these --units and --seed".into()),
        };
        let mut units = sim.units().ids().to_vec();
        units.sort_unstable_by_key(|unit| unit.index());
        Ok(Self { sim, layout, seed, units })
    }

    /// Sends each squad that has finished its march to a new place across the river.
    fn give_orders(&mut self) -> Result<()> {
        let (tick, squads) = (self.sim.ticks(), self.layout.squads());
        for (squad, members) in (0..squads).zip(self.units.chunks(SQUAD_SIZE as usize)) {
            // 37 shares no factor with the muster's length, which scatters neighbours' turns over all of it.
            let first_order = u64::from(squad) * 37 % MUSTER_TICKS;
            if !tick.checked_sub(first_order).is_some_and(|since| since.is_multiple_of(REVIEW_TICKS)) {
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

    fn raid_a_bridge(&mut self) -> Result<()> {
        let (raid, phase) = (self.sim.ticks() / RAID_TICKS, self.sim.ticks() % RAID_TICKS);
        let mut bridges = self.sim.map().bridges();
        let chosen = Dice::new(self.seed, &[raid]).below(bridges.len() as u32);
        let target = bridges.nth(chosen as usize).map(|(id, bridge)| (id, bridge.is_intact()));
        drop(bridges);
        match target {
            Some((id, true)) if DEMOLITION.contains(&phase) && !self.carries_a_tank(id) => {
                self.sim.destroy_bridge(id)?
            }
            Some((id, false)) if phase == REBUILT => self.sim.repair_bridge(id)?,
            _ => {}
        }
        Ok(())
    }

    /// The others swim, but a tank would be lost, and the armies are to keep their size.
    fn carries_a_tank(&self, bridge: BridgeId) -> bool {
        let units = self.sim.units();
        let mut tanks = units.ids().iter().zip(units.classes()).filter(|(_, class)| class.index() == TANK);
        tanks.any(|(&tank, _)| self.sim.deck(tank) == Ok(Some(bridge)))
    }
}

impl Game for Battle {
    fn sim(&self) -> &Sim {
        &self.sim
    }

    fn tick(&mut self) -> Result<&[Event]> {
        self.give_orders()?;
        self.raid_a_bridge()?;
        Ok(self.sim.tick())
    }
}

/// Ids are fingerprints, so these tell one generated map from another.
fn is_alike(a: &Map, b: &Map) -> bool {
    a.classes().map(|(id, _)| id).eq(b.classes().map(|(id, _)| id))
        && a.bridges().map(|(id, _)| id).eq(b.bridges().map(|(id, _)| id))
        && a.obstacles().eq(b.obstacles())
}
