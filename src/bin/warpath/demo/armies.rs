//! The two armies on their battlefield, at tick 0 or from a snapshot.

use warpath::{Class, Map, Sim, Terrain};

use super::battlefield;
use super::layout::{Layout, SQUAD_SIZE};
use crate::Result;
use crate::game::Opening;

pub const CLASS_NAMES: [&str; 3] = ["scout", "soldier", "tank"];
const SCOUT: usize = 0;
const SOLDIER: usize = 1;
pub const TANK: usize = 2;

pub const WRONG_SNAPSHOT: &str =
    "the snapshot is not of a demo with these --units and --seed, or only one of the two has --battle";

/// The squads get their first orders one after another over this many ticks.
const MUSTER_TICKS: u64 = 100;
/// It shares no factor with the muster's length, which scatters neighbours' turns over all of it.
const MUSTER_STRIDE: u64 = 37;
/// Planning work a tick: enough for the steady flow of orders, while a burst is spread over ticks.
const PLAN_BUDGET_A_UNIT: u32 = 8;
const MIN_PLAN_BUDGET: u32 = 20_000;

/// In the order of [`CLASS_NAMES`]. None has a limit on its turns.
pub fn classes() -> [Class; 3] {
    let on_foot = |radius, speed, swimming| {
        let class = Class::new(radius, speed).with_speed_on(Terrain::WATER, swimming);
        class.with_speed_on(Terrain::ROUGH, 0.7).with_speed_on(Terrain::ROAD, 1.25)
    };
    let tank = Class::new(0.8, 4.5).with_speed_on(Terrain::ROUGH, 0.5).with_speed_on(Terrain::ROAD, 1.4);
    [on_foot(0.2, 5.5, 0.4), on_foot(0.35, 4.0, 0.4), tank]
}

/// A unit's index is its number in the layout. The caller checks the units of a restored simulation.
pub fn field(layout: Layout, seed: u64, classes: [Class; 3], opening: Opening) -> Result<Sim> {
    let mut map = battlefield::generate(layout, seed)?;
    let classes = classes.into_iter().map(|class| map.add_class(class)).collect::<warpath::Result<Vec<_>>>()?;
    let map = map.build()?;
    match opening {
        Opening::Fresh(config) => {
            let budget = (PLAN_BUDGET_A_UNIT * layout.units).max(MIN_PLAN_BUDGET);
            let mut sim = Sim::new(map, config.with_plan_budget(budget))?;
            for unit in 0..layout.units {
                sim.spawn(classes[class_of(unit)], layout.team(unit / SQUAD_SIZE), layout.start(unit))?;
            }
            Ok(sim)
        }
        Opening::Restored(sim) if is_alike(sim.map(), &map) => Ok(*sim),
        Opening::Restored(_) => Err(WRONG_SNAPSHOT.into()),
    }
}

/// The tick of a squad's first order.
pub fn muster_tick(squad: u32) -> u64 {
    u64::from(squad) * MUSTER_STRIDE % MUSTER_TICKS
}

/// Scouts form a squad's front rank, and two tanks the corners of its last.
fn class_of(unit: u32) -> usize {
    match unit % SQUAD_SIZE {
        0..5 => SCOUT,
        20 | 24 => TANK,
        _ => SOLDIER,
    }
}

/// Ids are fingerprints, so these tell one generated map from another.
fn is_alike(a: &Map, b: &Map) -> bool {
    let classes = |map: &Map| map.classes().map(|(id, class)| (id, class.turn_rate())).collect::<Vec<_>>();
    classes(a) == classes(b)
        && a.bridges().map(|(id, _)| id).eq(b.bridges().map(|(id, _)| id))
        && a.obstacles().eq(b.obstacles())
}
