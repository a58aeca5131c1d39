//! Whether a large order is spread over ticks, and whether the waiting shows.

use warpath::{Order, Sim};

use crate::findings::Findings;
use crate::findings::Target::{AtLeast, AtMost};
use crate::ticks::Ticks;
use crate::workloads::grid::Grid;
use crate::workloads::scene::{Call, Scene, block, spawn_all};
use crate::workloads::{Result, centre, first_class, levels, threads};

const ROUNDS: usize = 3;
const ARMY: usize = 2000;
/// Far less than the orders of `overrun` need.
const TIGHT_BUDGET: u32 = 20_000;

/// One order along the longest trip of the first 512² level map.
pub fn long_march(grids: &[Grid], findings: &mut Findings) -> Result<()> {
    let grid = grids.iter().find(|grid| grid.map.size() == [512; 2]).ok_or("no level map is 512 cells a side")?;
    let (trip, mut sim) = (grid.trips[grid.trips.len() - 1], Sim::new(grid.map.clone(), threads(1))?);
    // The map's own class walks a cell a second, at which an army hardly leaves its camp.
    let soldier = sim.add_class(first_class(&levels::open_ground(1)?).1.clone())?;
    sim.planner().prepare();
    let army = sim.spawn_near(soldier, 0, centre(trip.start), ARMY)?;
    let scene = Scene::once(sim, 300, 0, vec![Call::Order(army, Order::move_to(centre(trip.goal)))]);
    let [ticks] = Ticks::race(ROUNDS, [&scene])?;
    let what = format!("2,000 units cross {}, worst tick in `dodgy_2d` ticks", grid.name);
    findings.time_ratio(&what, AtMost(0.6), ticks.worst(), crate::crowd::yardstick());
    Ok(())
}

/// On maps with short searches and with long ones, an army gets one order, and 1,000 more units one each.
pub fn overrun(findings: &mut Findings) -> Result<()> {
    const LONERS: usize = 1000;
    let mut most = 0;
    for (map, army) in [levels::town(512)?, levels::speckled(512)?, levels::maze(512)?]
        .iter()
        .flat_map(|map| [(map, 1000), (map, 10_000)])
    {
        let mut sim = Sim::new(map.clone(), threads(1).with_plan_budget(TIGHT_BUDGET))?;
        let units = sim.spawn_near(first_class(sim.map()).0, 0, [60.5, 60.5], army + LONERS)?;
        let (group, loners) = units.split_at(army);
        let mut calls = vec![Call::Order(group.to_vec(), Order::move_to([410.5, 410.5]))];
        let goals = block([410.5, 110.5], loners.len());
        calls.extend(loners.iter().zip(goals).map(|(&unit, goal)| Call::Order(vec![unit], Order::move_to(goal))));
        Scene::once(sim, 100, 0, calls).play(|sim| most = most.max(sim.stats().work))?;
    }
    let (figure, detail) = (most as f64 / f64::from(TIGHT_BUDGET), format!("{most} against {TIGHT_BUDGET}"));
    findings.figure("Most planning work in a tick, over the budget", AtMost(1.1), figure, &detail);
    Ok(())
}

/// The goal lies to the south-east, behind a wall whose only gate is far to the north.
pub fn setting_off(findings: &mut Findings) -> Result<()> {
    let mut sim = Sim::new(levels::walled(512, 256, 20..60)?, threads(1))?;
    let class = first_class(sim.map()).0;
    let army = spawn_all(&mut sim, class, 0, block([200.5, 300.5], ARMY))?;
    let mut northbound = 0;
    Scene::once(sim, 3, 0, vec![Call::Order(army, Order::move_to([320.5, 420.5]))])
        .play(|sim| northbound = sim.units().velocities().iter().filter(|&&[_, south]| south < 0.0).count())?;
    let what = "Units of an order for 2,000 that walk the right way in its third tick";
    findings.figure(what, AtLeast(ARMY as f64), northbound as f64, "");
    Ok(())
}
