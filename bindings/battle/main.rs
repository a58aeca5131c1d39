//! A short scripted battle. It prints its checksum, and its ports to C, C# and JavaScript must print the same.
//!
//! Every number is exact as a 32-bit float, so no language rounds it differently.

use warpath::{Axis, Class, Config, Link, Map, Order, Result, Shape, Sim, Terrain};

const RED: u32 = 0;
const BLUE: u32 = 1;
const TICKS: u32 = 240;

fn main() -> Result<()> {
    // A river with a bridge and a ferry, a hill, and a gate that only red passes.
    let mut level = Map::builder(48, 32)?;
    level.set_terrain([22, 0, 4, 32], Terrain::WATER)?;
    let bridge = level.add_bridge([22, 12, 4, 6], 0.25)?;
    level.add_link(Link::new([20.5, 26.5], [27.5, 26.5], 1.5).both_ways(true))?;
    level.set_height([38, 2, 8, 6], 1.5)?;
    level.add_ramp([34, 3, 4, 4], Axis::X)?;
    level.place_gate(Shape::rectangle([18.0, 15.0], [1.0, 6.0], 0.0), &[RED])?;
    let soldier = level.add_class(Class::new(0.375, 4.0))?;
    let tank = level.add_class(Class::new(0.75, 3.0).with_turn_rate(120.0).with_acceleration(6.0))?;
    let plane = level.add_class(Class::new(0.5, 8.0).with_flying(true))?;

    let mut sim = Sim::new(level.build()?, Config::default())?;
    let red = sim.spawn_near(soldier, RED, [8.0, 16.0], 24)?;
    let tanks = sim.spawn_near(tank, RED, [8.0, 6.0], 3)?;
    let blue = sim.spawn_near(soldier, BLUE, [40.0, 20.0], 16)?;
    let planes = sim.spawn_near(plane, BLUE, [42.0, 4.0], 2)?;

    for tick in 0..TICKS {
        match tick {
            0 => {
                sim.order(&red, Order::move_to([32.0, 16.0]))?;
                sim.order(&tanks, Order::move_to([14.0, 24.0]).facing(90.0))?;
                sim.order(&planes, Order::follow(tanks[0]).within(3.0))?;
            }
            40 => _ = sim.place_obstacle(Shape::circle([30.0, 15.0], 1.5))?,
            60 => _ = sim.order(&blue, Order::follow(red[0]).within(0.5))?,
            120 => sim.destroy_bridge(bridge)?,
            160 => sim.remove(&tanks[..1])?,
            180 => _ = sim.order(&blue, Order::flee([28.0, 16.0], 12.0))?,
            _ => {}
        }
        sim.tick();
    }
    println!("{:016x}", sim.checksum());
    Ok(())
}
