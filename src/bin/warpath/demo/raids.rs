//! Bridges that fall and are rebuilt while the armies cross.

use warpath::{BridgeId, Result, Sim};

use super::armies::TANK;
use super::dice::Dice;

/// A bridge falls and is rebuilt once in this many ticks.
const RAID_TICKS: u64 = 150;
/// The ticks of a raid in which the bridge may fall, and the one at which it stands again.
const DEMOLITION: std::ops::Range<u64> = 60..100;
const REBUILT: u64 = 140;

pub fn raid_a_bridge(sim: &mut Sim, seed: u64) -> Result<()> {
    let (raid, phase) = (sim.ticks() / RAID_TICKS, sim.ticks() % RAID_TICKS);
    let chosen = Dice::new(seed, &[raid]).below(sim.map().bridges().len() as u32);
    let target = sim.map().bridges().nth(chosen as usize).map(|(id, bridge)| (id, bridge.is_intact()));
    match target {
        Some((id, true)) if DEMOLITION.contains(&phase) && !carries_a_tank(sim, id) => sim.destroy_bridge(id),
        Some((id, false)) if phase == REBUILT => sim.repair_bridge(id),
        _ => Ok(()),
    }
}

/// The others swim, but a tank would be lost, and marching armies are to keep their size.
fn carries_a_tank(sim: &Sim, bridge: BridgeId) -> bool {
    let units = sim.units();
    let mut tanks = units.ids().iter().zip(units.classes()).filter(|(_, class)| class.index() == TANK);
    tanks.any(|(&tank, _)| sim.deck(tank) == Ok(Some(bridge)))
}
