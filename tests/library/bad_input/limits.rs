//! What lies at a limit is accepted, and what lies past it is refused.

use warpath::ErrorKind::{InvalidValue, LimitExceeded};
use warpath::limits::*;
use warpath::{Class, Config, Map, Order, Planner, Query, Result, Shape, Sim, Status, Terrain};

use super::{CLEAR, Level, assert_refused};
use crate::common::{one_thread, open_field, planner_of, solve};

#[track_caller]
fn assert_accepts_exactly<T: std::fmt::Debug>(limit: usize, mut add: impl FnMut() -> Result<T>) {
    (0..limit).for_each(|_| _ = add().unwrap());
    assert_refused(add(), LimitExceeded);
}

#[test]
fn a_path_crosses_the_longest_map() {
    for size in [[MAX_SIDE, 3], [3, MAX_SIDE]] {
        let (map, class) = open_field(size);
        let paths = solve(&planner_of(map), &[Query::new(class, CLEAR, size.map(|side| side as f32 - 1.5))]);
        assert!(paths.iter().map(|path| (path.status(), path.cost())).eq([(Status::Found, MAX_SIDE as f32 - 3.0)]));
    }
}

#[test]
fn sizes_that_no_memory_could_hold_are_refused() {
    assert_refused(Map::builder(MAX_SIDE + 1, 1), LimitExceeded);
    assert_refused(Map::builder(u32::MAX, u32::MAX), LimitExceeded);
    let Level { map, class, .. } = Level::ours();
    let mut sim = Sim::new(map.clone(), one_thread()).unwrap();
    sim.spawn(class, 0, CLEAR).unwrap();
    for count in [MAX_UNITS, usize::MAX] {
        assert_refused(sim.spawn_near(class, 0, CLEAR, count), LimitExceeded);
        assert_refused(sim.spawn_in(class, 0, [0.0, 0.0, 9.0, 9.0], count), LimitExceeded);
    }
    for config in [MAX_THREADS + 1, usize::MAX].map(|threads| Config::default().with_threads(threads)) {
        assert_refused(Planner::new(map.clone(), config.clone()), LimitExceeded);
        assert_refused(Sim::restore(&sim.save(), config), LimitExceeded);
    }
}

#[test]
fn counts_stop_at_their_limits() {
    let mut level = Map::builder(16, 16).unwrap();
    assert_accepts_exactly(MAX_CLASSES, || level.add_class(Class::new(0.4, 4.0)));
    assert_accepts_exactly(MAX_BRIDGES, || level.add_bridge([0, 0, 1, 1], 3.0));
    assert_accepts_exactly(MAX_OBSTACLES, || level.place_obstacle(Shape::circle(CLEAR, 0.1)));
    let mut numbers = 0..;
    assert_accepts_exactly(MAX_CUSTOM_TERRAINS.into(), || Terrain::custom(numbers.next().unwrap()));

    let mut level = Map::builder(1024, 1024).unwrap();
    assert_accepts_exactly(MAX_DECK_CELLS >> 20, || level.add_bridge([0, 0, 1024, 1024], 3.0));
    assert_accepts_exactly(MAX_OBSTACLE_CELLS >> 20, || level.place_obstacle(Shape::circle(CLEAR, 2000.0)));
}

#[test]
fn a_queue_of_orders_stops_at_its_limit() {
    let (map, class) = open_field([16, 16]);
    let mut sim = Sim::new(map, one_thread()).unwrap();
    let unit = sim.spawn(class, 0, CLEAR).unwrap();
    assert_accepts_exactly(1 + MAX_QUEUED_ORDERS, || sim.order(&[unit], Order::move_to([9.5, 9.5]).queued(true)));
    sim.stop(&[unit]).unwrap();
    assert_eq!(sim.tick().len(), 1 + MAX_QUEUED_ORDERS);
}

#[test]
fn classes_at_the_limits_find_paths_and_those_past_them_are_refused() {
    let class = |[radius, speed, factor]: [f32; 3]| Class::new(radius, speed).with_speed_on(Terrain::ROUGH, factor);
    for (limits, past) in [([MIN_RADIUS, MIN_SPEED, MIN_FACTOR], 0.99), ([MAX_RADIUS, MAX_SPEED, MAX_FACTOR], 1.01)] {
        let mut level = Map::builder(100, 60).unwrap();
        for value in 0..3 {
            let mut values = limits;
            values[value] *= past;
            assert_refused(level.add_class(class(values)), InvalidValue);
        }
        let id = level.add_class(class(limits)).unwrap();
        level.set_terrain([20, 0, 60, 60], Terrain::ROUGH).and(level.set_solid([50, 0, 1, 40], true)).unwrap();
        let query = Query::new(id, [10.0, 10.0], [90.0, 10.0]);
        let paths = solve(&planner_of(level.build().unwrap()), &[query, query.exact(true)]);
        let [smoothed, exact] = [0, 1].map(|index| paths.get(index).unwrap());
        assert!(smoothed.status() == Status::Found && smoothed.cost() <= 1.15 * exact.cost(), "{smoothed:?} {exact:?}");
    }
}
