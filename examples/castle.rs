//! Heights and layers: archers climb the stairs to a wall, and its bridge falls under the raiders.

use std::collections::BTreeMap;

use warpath::{Axis, Class, Config, Map, Order, Sim, Terrain};

const WALL_HEIGHT: f32 = 3.0;

fn main() -> warpath::Result<()> {
    let mut level = Map::builder(64, 40)?;
    level.set_terrain([24, 0, 6, 40], Terrain::WATER)?; // the moat
    let bridge = level.add_bridge([24, 18, 6, 4], 0.3)?;
    level.set_height([32, 0, 3, 40], WALL_HEIGHT)?;
    level.set_height([32, 18, 3, 4], 0.0)?; // the gate
    level.add_bridge([32, 18, 3, 4], WALL_HEIGHT)?; // the walk above it
    level.add_ramp([35, 8, 7, 2], Axis::X)?; // stairs down to the yard
    let soldier = level.add_class(Class::new(0.4, 4.0))?;
    let mut sim = Sim::new(level.build()?, Config::default())?;

    let archers = sim.spawn_near(soldier, 0, [50.0, 10.0], 20)?;
    let raiders = sim.spawn_near(soldier, 1, [8.0, 20.0], 60)?;
    // A point means the topmost layer: the walk, not the gate below it.
    sim.order(&archers, Order::move_to([33.5, 20.0]))?;
    let raid = sim.order(&raiders, Order::move_to([55.0, 30.0]))?;

    let mut fates = BTreeMap::new();
    for tick in 0..1200 {
        if tick == 110 {
            sim.destroy_bridge(bridge)?;
        }
        for event in sim.tick().iter().filter(|event| event.order() == Some(raid)) {
            *fates.entry(event.kind().name()).or_insert(0) += 1;
        }
    }

    let units = sim.units();
    let rows = archers.iter().filter_map(|&archer| units.row_of(archer));
    let on_the_wall = rows.filter(|&row| units.heights()[row] > WALL_HEIGHT - 0.1).count();
    println!("{on_the_wall} of {} archers stand on the wall", archers.len());
    println!("the raiders' orders ended in {fates:?}");
    assert!(on_the_wall == archers.len() && fates.contains_key("lost_ground"));
    Ok(())
}
