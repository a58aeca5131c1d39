//! Units on their way plan again when the ground changes enough, and only then.

use warpath::{Class, Map, MapBuilder, Order, Result, Shape, Sim, Terrain, UnitId};

use crate::common::one_thread;

/// A unit that has just set off from (5, 20) for (195, 20). Roads triple its speed.
fn marcher(lay_out: impl FnOnce(&mut MapBuilder) -> Result<()>) -> (Sim, UnitId) {
    let mut level = Map::builder(200, 100).unwrap();
    let class = level.add_class(Class::new(0.4, 4.0).with_speed_on(Terrain::ROAD, 3.0)).unwrap();
    lay_out(&mut level).unwrap();
    let mut sim = Sim::new(level.build().unwrap(), one_thread()).unwrap();
    let unit = sim.spawn(class, 0, [5.5, 20.5]).unwrap();
    sim.order(&[unit], Order::move_to([195.5, 20.5])).unwrap();
    trail(&mut sim, unit, 10);
    (sim, unit)
}

fn trail(sim: &mut Sim, unit: UnitId, ticks: usize) -> Vec<[f32; 3]> {
    (0..ticks).map(|_| (sim.tick().len(), sim.position(unit).unwrap()).1).collect()
}

fn searches(sim: &mut Sim, ticks: usize) -> usize {
    (0..ticks).map(|_| (sim.tick().len(), sim.stats().searches).1).sum()
}

#[test]
fn a_short_road_beside_a_long_way_is_taken_even_if_it_is_laid_in_pieces() {
    for piece in [16, 2] {
        let (mut sim, unit) = marcher(|_| Ok(()));
        (100..116).step_by(piece).for_each(|x| sim.set_terrain([x, 23, piece as u32, 3], Terrain::ROAD).unwrap());
        let on_the_road = |[x, y, _]: &[f32; 3]| (106.0..110.0).contains(x) && (23.0..26.0).contains(y);
        assert!(trail(&mut sim, unit, 700).iter().any(on_the_road), "in pieces of {piece}");
    }
}

#[test]
fn a_small_new_area_to_avoid_far_ahead_is_avoided() {
    let (mut sim, unit) = marcher(|_| Ok(()));
    sim.add_avoidance(0, Shape::circle([150.0, 20.5], 2.0), 10.0).unwrap();
    let trail = trail(&mut sim, unit, 900);
    assert!(trail.iter().all(|[x, y, _]| (x - 150.0).hypot(y - 20.5) > 1.5) && trail[899][0] > 160.0);
}

#[test]
fn a_small_new_ford_is_taken() {
    let (mut sim, unit) = marcher(|level| level.set_terrain([100, 0, 2, 95], Terrain::WATER));
    sim.set_terrain([100, 20, 2, 2], Terrain::GROUND).unwrap();
    assert!(trail(&mut sim, unit, 700).iter().all(|at| at[1] < 30.0));
}

#[test]
fn a_felled_tree_costs_a_search_only_if_it_opens_a_way() {
    let (mut sim, unit) = marcher(|level| level.set_solid([100, 0, 4, 95], true));
    sim.set_solid([100, 20, 1, 1], false).unwrap();
    assert_eq!(searches(&mut sim, 40), 0);
    sim.set_solid([101, 20, 3, 1], false).unwrap();
    assert_eq!(searches(&mut sim, 40), 1);
    assert!(trail(&mut sim, unit, 700).iter().all(|at| at[1] < 35.0));
}

#[test]
fn a_change_that_gains_a_unit_nothing_costs_no_search() {
    let (mut sim, _) = marcher(|_| Ok(()));
    sim.set_terrain([50, 0, 100, 100], Terrain::ROUGH).unwrap();
    sim.set_terrain([100, 21, 1, 1], Terrain::ROAD).unwrap();
    sim.add_avoidance(1, Shape::circle([150.0, 20.5], 2.0), 10.0).unwrap();
    assert_eq!(searches(&mut sim, 60), 0);
    sim.add_avoidance(0, Shape::circle([150.0, 20.5], 2.0), 10.0).unwrap();
    assert_eq!(searches(&mut sim, 60), 1);
}

#[test]
fn a_host_that_gains_from_a_new_way_asks_over_several_ticks_and_has_it_within_two_seconds() {
    const UNITS: usize = 600;
    let mut level = Map::builder(200, 200).unwrap();
    let class = level.add_class(Class::new(0.4, 4.0)).unwrap();
    level.set_solid([100, 0, 2, 190], true).unwrap();
    let mut sim = Sim::new(level.build().unwrap(), one_thread().with_plan_budget(1_000_000)).unwrap();
    let host = sim.spawn_in(class, 0, [0.0, 0.0, 60.0, 60.0], UNITS).unwrap();
    for &unit in &host {
        let [x, y, _] = sim.position(unit).unwrap();
        sim.order(&[unit], Order::move_to([x + 130.0, y])).unwrap();
    }
    searches(&mut sim, 5);
    sim.set_solid([100, 0, 2, 80], false).unwrap();
    let by_tick: Vec<usize> = (0..40).map(|_| searches(&mut sim, 1)).collect();
    assert!(by_tick.iter().sum::<usize>() >= UNITS && by_tick.iter().all(|&count| count < UNITS / 3), "{by_tick:?}");
    searches(&mut sim, 300);
    assert!(host.iter().all(|&unit| sim.position(unit).unwrap()[1] < 70.0));
}
