//! Times the calls of a frame, and prints the microseconds of each. The ports beside it do the same work.

mod plugin;

use std::hint::black_box;
use std::time::Instant;

use warpath::{Class, ClassId, Config, EventKind, Map, Order, Paths, Query, Sim, TeamFilter, UnitId};

const SIDE: u32 = 512;
const UNITS: usize = 10_000;
const CALLS: usize = 1000;
const ROUNDS: usize = 25;
/// Every unit has its path by then.
const FIRST_TICKS: usize = 40;
const TARGET: [f32; 2] = [480.0, 256.0];

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Places that are strewn over the map, and the same in every language.
fn strewn(index: usize) -> [f32; 2] {
    [37, 101].map(|step| (index * step % 509) as f32 + 1.5)
}

/// An army on the march, among blocks.
fn scene() -> Result<(Sim, ClassId, Vec<UnitId>)> {
    let mut level = Map::builder(SIDE, SIDE)?;
    for block in 0..256 {
        level.set_solid([block % 16 * 32 + 8, block / 16 * 32 + 8, 12, 12], true)?;
    }
    let soldier = level.add_class(Class::new(0.4, 4.0))?;
    let mut sim = Sim::new(level.build()?, Config::default().with_threads(1))?;
    let army = sim.spawn_in(soldier, 0, [0.0, 0.0, 256.0, 512.0], UNITS)?;
    sim.order(&army, Order::move_to(TARGET))?;
    (0..FIRST_TICKS).for_each(|_| _ = sim.tick());
    Ok((sim, soldier, army))
}

/// Prints the least time that `work` takes after `prepare`.
fn time<T>(state: &mut T, prepare: impl Fn(&mut T) -> Result, mut work: impl FnMut(&mut T) -> Result) -> Result {
    let mut least = f64::INFINITY;
    for _ in 0..ROUNDS {
        prepare(state)?;
        let start = Instant::now();
        work(state)?;
        least = least.min(start.elapsed().as_secs_f64());
    }
    println!("{:.0}", least * 1e6);
    Ok(())
}

fn nothing<T>(_: &mut T) -> Result {
    Ok(())
}

fn main() -> Result {
    let (mut sim, soldier, army) = scene()?;
    if std::env::args().nth(1).as_deref() == Some("bevy") {
        return plugin::frame(sim, soldier, &army);
    }
    let (sim, mut places, mut found, mut paths) = (&mut sim, Vec::new(), Vec::new(), Paths::new());
    time(sim, nothing, |sim| Ok(_ = sim.tick()))?;
    time(sim, nothing, |sim| {
        places.clear();
        places.extend(sim.units().interpolated(0.5));
        Ok(_ = black_box(&places))
    })?;
    time(sim, nothing, |sim| army.iter().try_for_each(|&unit| Ok(_ = black_box(sim.order_of(unit)?))))?;
    time(sim, nothing, |sim| {
        (0..CALLS).try_for_each(|call| Ok(sim.nearest_units(strewn(call), 8.0, 4, TeamFilter::Any, &mut found)?))
    })?;
    let queries: Vec<_> = (0..CALLS).map(|call| Query::new(soldier, strewn(call), strewn(call + CALLS))).collect();
    time(sim, nothing, |sim| Ok(sim.planner().solve(&queries, &mut paths)?))?;
    time(
        sim,
        |sim| Ok(_ = sim.tick()),
        |sim| (0..CALLS).try_for_each(|call| Ok(_ = sim.order(&army[call..=call], Order::move_to(strewn(call)))?)),
    )?;
    time(
        sim,
        |sim| Ok(sim.order(&army, Order::move_to(TARGET)).and_then(|_| sim.hold(&army))?),
        |sim| Ok(_ = black_box(sim.tick().iter().filter(|event| event.kind() == EventKind::Cancelled).count())),
    )
}
