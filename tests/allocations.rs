//! Warm batches and ticks allocate next to nothing. The count is the whole process's, so this binary
//! holds one test.

#[path = "support/mod.rs"]
mod support;

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use support::seeds::Rng;
use support::worlds::{class_ids, layered_world, random_queries};
use warpath::{Class, Config, Map, Order, Paths, Planner, Sim};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn allocations_of(work: impl FnOnce()) -> usize {
    let region = Region::new(ALLOCATOR);
    work();
    region.change().allocations + region.change().reallocations
}

/// In the first batch of 1,000 queries, and in the third.
fn batch_allocations() -> [usize; 2] {
    let rng = &mut Rng::with_seed(1);
    let planner = Planner::new(layered_world(rng, [96, 96], &[0.4, 1.0]), Config::default().with_threads(1)).unwrap();
    let (queries, mut paths) = (random_queries(rng, planner.map(), &class_ids(planner.map()), 1000), Paths::new());
    let [cold, _, warm] = [(); 3].map(|()| allocations_of(|| planner.solve(&queries, &mut paths).unwrap()));
    [cold, warm]
}

/// In 100 ticks of 1,200 units on the march.
fn tick_allocations(threads: usize) -> usize {
    let mut level = Map::builder(256, 96).unwrap();
    let soldier = level.add_class(Class::new(0.4, 4.0)).unwrap();
    level.set_solid([128, 30, 4, 36], true).unwrap();
    let mut sim = Sim::new(level.build().unwrap(), Config::default().with_threads(threads)).unwrap();
    let army = sim.spawn_in(soldier, 0, [10.0, 10.0, 50.0, 76.0], 1200).unwrap();
    sim.order(&army, Order::move_to([220.0, 48.0])).unwrap();
    let [_, warm] = [(); 2].map(|()| allocations_of(|| (0..100).for_each(|_| _ = sim.tick())));
    assert!(sim.stats().moving > 1000);
    warm
}

#[test]
fn warm_batches_and_ticks_allocate_next_to_nothing() {
    let [cold, warm] = batch_allocations();
    assert!(cold > 30 && warm <= 2, "{cold} allocations in a cold batch, and {warm} in a warm one");
    // Handing a stage to another thread allocates once or twice.
    for (threads, most_in_a_tick) in [(1, 1), (2, 8)] {
        let count = tick_allocations(threads);
        assert!(count <= 100 * most_in_a_tick, "{count} allocations in 100 ticks on {threads} threads");
    }
}
