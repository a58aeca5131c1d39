//! Two armies of three classes cross a river while its bridge falls and buildings come and go.

use warpath::{Axis, Class, Config, EventKind, Map, Order, Result, Shape, Sim, Terrain, UnitId};

const TICKS: u64 = 300;

/// Every tick's checksum, folded into one.
pub fn checksum(threads: usize) -> String {
    format!("{:016x}", play(threads).unwrap())
}

fn play(threads: usize) -> Result<u64> {
    let config = Config::default().with_threads(threads);
    let mut sim = Sim::new(battlefield()?, config.clone().with_plan_budget(5000))?;
    let armies = [muster(&mut sim, 0, 30.0)?, muster(&mut sim, 1, 54.0)?];
    let (mut folded, mut ticks_with_plans_left, mut kinds) = (0_u64, 0, Vec::new());
    while sim.ticks() < TICKS {
        command(&mut sim, &armies)?;
        if sim.ticks() == 152 {
            sim = Sim::restore(&sim.save(), config.clone())?;
        }
        kinds.extend(sim.tick().iter().map(|event| event.kind()));
        ticks_with_plans_left += u32::from(sim.stats().waiting > 0);
        folded = folded.rotate_left(7) ^ sim.checksum();
    }
    assert!(ticks_with_plans_left >= 10, "plans carried over in only {ticks_with_plans_left} ticks");
    for kind in [EventKind::Arrived, EventKind::Cancelled, EventKind::LostGround] {
        assert!(kinds.contains(&kind), "the scene has no event of kind {kind:?}");
    }
    Ok(folded)
}

fn battlefield() -> Result<Map> {
    let mut level = Map::builder(96, 80)?;
    level.set_terrain([0, 18, 96, 4], Terrain::ROAD)?;
    level.set_terrain([60, 44, 14, 12], Terrain::ROUGH)?;
    level.set_terrain([45, 0, 6, 56], Terrain::WATER)?;
    level.add_bridge([45, 16, 6, 8], 0.3)?;
    level.add_bridge([45, 38, 6, 3], 0.3)?;
    level.set_solid([47, 62, 2, 12], true)?;
    level.set_height([6, 30, 14, 16], 2.0)?;
    level.add_ramp([20, 35, 6, 5], Axis::X)?;
    for house in 0..6 {
        let step = house as f32;
        level.place_obstacle(Shape::rectangle(
            [70.3 + step * 3.1, 8.0 + step * 11.7],
            [5.0, 2.5],
            17.0 + step * 29.0,
        ))?;
    }
    level.add_class(Class::new(0.17, 5.0).with_speed_on(Terrain::WATER, 0.4))?;
    level.add_class(Class::new(0.4, 4.0).with_speed_on(Terrain::ROUGH, 0.6))?;
    level.add_class(Class::new(0.9, 3.0).with_speed_on(Terrain::ROAD, 1.5))?;
    level.build()
}

/// Enough units that every stage of a tick is shared between threads.
fn muster(sim: &mut Sim, team: u32, west_edge: f32) -> Result<Vec<UnitId>> {
    let classes: Vec<_> = sim.map().classes().map(|(id, _)| id).collect();
    let mut army = Vec::new();
    for (class, count) in classes.into_iter().zip([300, 220, 12]).rev() {
        army.extend(sim.spawn_in(class, team, [west_edge, 2.0, 12.0, 76.0], count)?);
    }
    Ok(army)
}

fn command(sim: &mut Sim, [west, east]: &[Vec<UnitId>; 2]) -> Result<()> {
    let bridge = sim.map().bridges().next().unwrap().0;
    match sim.ticks() {
        0 => {
            sim.hold(&east[100..120])?;
            sim.order(&west[..300], Order::move_to([80.0, 30.0]))?;
            sim.order(&west[300..], Order::move_to([12.0, 38.0]))?;
            sim.order(&east[..100], Order::move_to([10.0, 10.0]).keep_together(true))?;
            sim.order(&east[120..], Order::move_to([30.0, 66.0]).within(9.0))?;
        }
        20 => sim.drive(west[40], [0.8, -0.3])?,
        40 => _ = sim.place_obstacle(Shape::rectangle([41.0, 30.0], [6.0, 2.0], 63.0))?,
        60 => sim.set_height([56, 58, 2, 8], 1.5)?,
        80 => _ = sim.place_obstacle(Shape::circle([52.5, 60.5], 1.7))?,
        150 => {
            // A swimmer, so that it stays in the simulation when it drops.
            sim.teleport(east[531], [48.0, 20.0])?;
            sim.destroy_bridge(bridge)?;
            sim.order(&survivors(sim, &west[200..]), Order::move_to([58.0, 70.0]))?;
        }
        152 => sim.sender().send(1, 0, &survivors(sim, &east[..200]), Order::move_to([90.0, 4.0]).queued(true))?,
        200 => sim.repair_bridge(bridge)?,
        220 => {
            let house = sim.map().obstacles().next().unwrap().0;
            sim.remove_obstacle(house)?;
            sim.remove(&survivors(sim, &east[100..120]))?;
        }
        _ => {}
    }
    Ok(())
}

fn survivors(sim: &Sim, units: &[UnitId]) -> Vec<UnitId> {
    units.iter().copied().filter(|&unit| sim.units().row_of(unit).is_some()).collect()
}
