//! `demo --battle`: the squads seek each other out, fight and die.
//!
//! The simulation picks the targets, and a unit's health is its user data, so a snapshot holds all
//! that it takes to go on.

use warpath::{Arms, Event, Order, Point, Sim, TeamFilter, UnitId, UnitState};

use super::armies::{self, WRONG_SNAPSHOT, muster_tick};
use super::layout::{DISTRICT, Layout, SQUAD_SIZE};
use super::raids::raid_a_bridge;
use crate::Result;
use crate::game::{Game, Opening};

/// A squad strikes and gets its orders once in this many ticks. Squads take turns.
const TURN_TICKS: u64 = 10;
/// A unit attacks an enemy that is this many cells away.
const SIGHT: f32 = 9.0;
/// A squad marches on an enemy that is this many cells away, which takes in the camp across the river.
const SCOUTING_RANGE: f32 = DISTRICT[0] as f32;

/// In cells a second, each second; degrees a second; and cells a second.
const TANK_ACCELERATION: f32 = 4.0;
const TANK_TURN_RATE: f32 = 120.0;
const TANK_REVERSE_SPEED: f32 = 2.0;
/// More than ten times a soldier's, so that infantry goes round a tank and never shoves it.
const TANK_MASS: f32 = 4.0;

struct Role {
    health: u32,
    /// Dealt in each turn.
    damage: u32,
    /// Between the rims, in cells.
    range: f32,
}

/// By class. Scouts and tanks shoot, and soldiers fight hand to hand.
const ROLES: [Role; 3] = [
    Role { health: 60, damage: 2, range: 3.0 },
    Role { health: 120, damage: 4, range: 0.3 },
    Role { health: 500, damage: 12, range: 6.0 },
];

/// What a unit keeps in its user data.
#[derive(Clone, Copy)]
struct Tag {
    health: u32,
    /// The battle's `--units`, which the survivors' number no longer tells.
    fielded: u32,
}

impl Tag {
    fn from_bits(bits: u64) -> Self {
        Self { health: bits as u32, fielded: (bits >> u32::BITS) as u32 }
    }

    fn to_bits(self) -> u64 {
        u64::from(self.fielded) << u32::BITS | u64::from(self.health)
    }
}

pub struct Battle {
    sim: Sim,
    seed: u64,
    /// In the order of spawning. The dead are struck off at their squad's next turn.
    squads: Vec<Vec<UnitId>>,
    found: Vec<UnitId>,
}

impl Battle {
    pub fn open(layout: Layout, seed: u64, opening: Opening) -> Result<Self> {
        let [scout, soldier, tank] = armies::classes();
        let tank = tank.with_acceleration(TANK_ACCELERATION).with_turn_rate(TANK_TURN_RATE);
        let tank = tank.with_reverse_speed(TANK_REVERSE_SPEED).with_mass(TANK_MASS);
        let is_fresh = matches!(opening, Opening::Fresh(_));
        let mut sim = armies::field(layout, seed, [scout, soldier, tank], opening)?;

        let mut units: Vec<_> = sim.units().ids().iter().copied().zip(sim.units().classes().iter().copied()).collect();
        units.sort_unstable_by_key(|(unit, _)| unit.index());
        let mut squads = vec![Vec::new(); layout.squads() as usize];
        for (unit, class) in units {
            let squad = unit.index() / SQUAD_SIZE as usize;
            if is_fresh {
                let role = &ROLES[class.index()];
                sim.set_user_data(unit, Tag { health: role.health, fielded: layout.units }.to_bits())?;
                sim.arm(&[unit], Arms::new(SIGHT, role.range))?;
                let faces_west = sim.position(unit)?[0] > layout.home(squad as u32)[0];
                sim.set_heading(unit, if faces_west { 180.0 } else { 0.0 })?;
            }
            let belongs = Tag::from_bits(sim.user_data(unit)?).fielded == layout.units;
            squads.get_mut(squad).filter(|_| belongs).ok_or(WRONG_SNAPSHOT)?.push(unit);
        }
        Ok(Self { sim, seed, squads, found: Vec::new() })
    }

    /// Each member strikes what it has in range. Those with nothing to do march on the nearest enemy.
    fn take_turn(&mut self, members: &mut Vec<UnitId>) -> Result<()> {
        members.retain(|&unit| self.sim.units().row_of(unit).is_some());
        let mut idle = Vec::new();
        for &unit in members.iter() {
            match (self.sim.state(unit)?, self.sim.target(unit)?) {
                (UnitState::InRange, Some(target)) => self.strike(unit, target)?,
                (UnitState::Idle, _) => idle.push(unit),
                _ => {}
            }
        }
        if let Some(&leader) = idle.first()
            && let Some(enemy) = self.scout(leader)?
        {
            let order = Order::move_to(Point::from_xyz(self.sim.position(enemy)?));
            self.sim.order(&idle, order.fight(true).keep_together(true))?;
        }
        Ok(())
    }

    fn strike(&mut self, unit: UnitId, target: UnitId) -> Result<()> {
        let units = self.sim.units();
        let damage = units.row_of(unit).map_or(0, |row| ROLES[units.classes()[row].index()].damage);
        let tag = Tag::from_bits(self.sim.user_data(target)?);
        match tag.health.saturating_sub(damage) {
            0 => Ok(self.sim.remove(&[target])?),
            health => Ok(self.sim.set_user_data(target, Tag { health, ..tag }.to_bits())?),
        }
    }

    fn scout(&mut self, unit: UnitId) -> Result<Option<UnitId>> {
        let units = self.sim.units();
        let Some(row) = units.row_of(unit) else { return Ok(None) };
        let enemies = TeamFilter::EnemiesOf(units.teams()[row]);
        self.sim.nearest_units(units.positions()[row], SCOUTING_RANGE, 1, enemies, &mut self.found)?;
        Ok(self.found.first().copied())
    }
}

impl Game for Battle {
    fn sim(&self) -> &Sim {
        &self.sim
    }

    fn start_recording(&mut self, checksum_interval: u32) {
        self.sim.start_recording(checksum_interval);
    }

    fn tick(&mut self) -> Result<&[Event]> {
        let (tick, mut squads) = (self.sim.ticks(), std::mem::take(&mut self.squads));
        for (squad, members) in (0..).zip(&mut squads) {
            if tick.checked_sub(muster_tick(squad)).is_some_and(|since| since.is_multiple_of(TURN_TICKS)) {
                self.take_turn(members)?;
            }
        }
        self.squads = squads;
        raid_a_bridge(&mut self.sim, self.seed)?;
        Ok(self.sim.tick())
    }
}
