//! Slopes, wide hulls, and bridges that are added during play.

use warpath::{Class, ErrorKind, Map, Order, Point, Query, Shape, Sim, Status, Terrain};

use crate::common::{field, one_thread, planner_of, solve};

#[test]
fn a_steep_face_is_closed_both_up_and_along_but_its_brink_and_foot_are_open() {
    // Level, then rising by 0.4 a cell (21.8°), then level again.
    let heights: Vec<f32> = (0..30 * 10).map(|cell| (cell % 30 - 10).clamp(0, 8) as f32 * 0.4).collect();
    let mut level = Map::builder(30, 10).unwrap().heights(&heights).unwrap();
    let [truck, mule] = [21.0, 22.0].map(|most| level.add_class(Class::new(0.4, 1.0).with_max_slope(most)).unwrap());
    let mut planner = planner_of(level.build().unwrap());
    let closed_columns = |planner: &warpath::Planner, class| {
        let nodes = planner.debug_nodes(class).unwrap();
        (0..30).filter(|&x| nodes.iter().all(|node| node.cell[0] != x)).collect::<Vec<_>>()
    };
    assert_eq!(closed_columns(&planner, truck), [11, 12, 13, 14, 15, 16, 17]);
    assert_eq!(closed_columns(&planner, mule), [0; 0]);

    planner.set_height([0, 4, 10, 3], 0.0).unwrap();
    planner.add_ramp([4, 4, 20, 3], warpath::Axis::X).unwrap();
    assert_eq!(planner.reachable(truck, [1.5, 5.5], [28.5, 5.5]), Ok(true));
}

#[test]
fn a_hull_passes_a_gap_by_its_wall_radius_and_keeps_its_own_from_others() {
    let (map, _) =
        field([30, 21], |level| level.set_solid([15, 0, 1, 10], true).and(level.set_solid([15, 11, 1, 10], true)));
    let mut sim = Sim::new(map, one_thread()).unwrap();
    let [tank, hull] =
        [Class::new(0.9, 3.0), Class::new(0.9, 3.0).with_wall_radius(0.45)].map(|class| sim.add_class(class).unwrap());
    let (west, east) = ([5.5, 10.5], [24.5, 10.5]);
    assert_eq!([tank, hull].map(|class| sim.planner().reachable(class, west, east).unwrap()), [false, true]);

    let units = sim.spawn_near(hull, 0, west, 2).unwrap();
    sim.order(&units, Order::move_to(east)).unwrap();
    (0..400).for_each(|_| _ = sim.tick());
    let [one, other] = [0, 1].map(|unit| sim.position(units[unit]).unwrap());
    assert!(one[0] > 16.0 && other[0] > 16.0, "{one:?} {other:?}");
    assert!((one[0] - other[0]).hypot(one[1] - other[1]) > 1.6, "{one:?} {other:?}");
}

#[test]
fn slopes_and_wall_radii_out_of_range_are_refused() {
    let soldier = || Class::new(0.4, 1.0);
    let slopes = [-1.0, 91.0, f32::NAN].map(|degrees| soldier().with_max_slope(degrees));
    for class in slopes.into_iter().chain([0.0, 9.0, f32::NAN].map(|radius| soldier().with_wall_radius(radius))) {
        assert_eq!(Map::builder(4, 4).unwrap().add_class(class).unwrap_err().kind(), ErrorKind::InvalidValue);
    }
}

#[test]
fn the_first_bridge_of_a_game_parts_classes_that_differ_only_in_height() {
    let (map, _) = field([40, 20], |_| Ok(()));
    let mut planner = planner_of(map);
    let [dwarf, giant] = [1.0, 4.0].map(|height| planner.add_class(Class::new(0.4, 1.0).with_height(height)).unwrap());
    planner.add_bridge([18, 0, 4, 20], 3.0).unwrap();
    let status = |class| solve(&planner, &[Query::new(class, [2.5, 9.5], [37.5, 9.5])]).get(0).unwrap().status();
    assert_eq!([status(dwarf), status(giant)], [Status::Found, Status::Nearest]);
}

#[test]
fn units_cross_a_bridge_that_is_built_during_play() {
    let (map, soldier) = field([40, 20], |level| level.set_terrain([18, 0, 4, 20], Terrain::WATER));
    let mut sim = Sim::new(map, one_thread()).unwrap();
    let units = sim.spawn_near(soldier, 0, [14.5, 9.5], 5).unwrap();
    sim.tick();
    assert_eq!(sim.add_bridge([38, 8, 4, 4], 0.25).unwrap_err().kind(), ErrorKind::OffMap);
    let bridge = sim.add_bridge([18, 8, 4, 4], 0.25).unwrap();
    sim.place_obstacle(warpath::Obstacle::new(Shape::circle([20.0, 9.0], 0.5)).on_bridge(bridge)).unwrap();
    let mut restored = Sim::restore(&sim.save(), one_thread()).unwrap();
    for sim in [&mut sim, &mut restored] {
        sim.order(&units, Order::move_to(Point::from([27.5, 9.5]))).unwrap();
        (0..600).for_each(|_| _ = sim.tick());
        assert!(sim.units().positions().iter().all(|at| at[0] > 22.0));
    }
    assert_eq!(sim.checksum(), restored.checksum());
}
