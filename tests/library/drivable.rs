//! Paths for vehicles with a turning circle.

use glam::DVec2;
use warpath::{Class, ClassId, Link, Map, MapBuilder, Path, Planner, Query, Result, Standing, Status};

use crate::common::{end_of, mobile_nodes, planner_of, point, solve, walk};
use crate::support::geometry::{apart, plane, point_gap};
use crate::support::reference::Reference;
use crate::support::seeds::{between, for_seeds, one_in, pick};
use crate::support::worlds::{RADII, any_world};

const TURN_RADIUS: f32 = 3.0;

fn car(radius: f32) -> Class {
    Class::new(radius, 6.0).with_turn_rate(120.0).with_turn_radius(TURN_RADIUS).with_reverse_speed(2.0)
}

fn town(class: Class, lay_out: impl FnOnce(&mut MapBuilder) -> Result<()>) -> (Planner, ClassId) {
    let mut level = Map::builder(128, 64).unwrap();
    let class = level.add_class(class).unwrap();
    lay_out(&mut level).unwrap();
    (planner_of(level.build().unwrap()), class)
}

/// Solid ground with streets cut into it.
fn streets(class: Class, open: &[[u32; 4]]) -> (Planner, ClassId) {
    town(class, |level| {
        level.set_solid([0, 0, 128, 64], true)?;
        open.iter().try_for_each(|&rect| level.set_solid(rect, false))
    })
}

fn direction(degrees: f32) -> DVec2 {
    DVec2::from_angle(f64::from(degrees).to_radians())
}

/// Asserts that a path turns no tighter than `radius`, but at its pivots and links. Gives the cells in reverse.
fn drive(path: Path, radius: f32, heading: f32, facing: Option<f32>) -> f64 {
    // The direction of the last chord, and how far the heading at its end can be from that.
    let (mut before, mut in_reverse) = (Some((direction(heading), 0.0)), 0.0);
    let mut turn_to = |index: usize, next: Option<(DVec2, f64)>| {
        if let (Some((from, slack)), Some((to, more))) = (std::mem::replace(&mut before, next), next) {
            let is_gentle = from.angle_to(to).abs() <= slack + more + 0.01;
            assert!(is_gentle || path.pivots().contains(&index), "too tight at point {index} of {path:?}");
        }
    };
    for (index, leg) in path.points().windows(2).enumerate() {
        if path.links().iter().any(|link| link.0 == index) {
            turn_to(index, None);
            continue;
        }
        let (along, length) = (plane(&leg[1]) - plane(&leg[0])).normalize_and_length();
        let is_reverse = path.reversals().iter().filter(|&&at| at <= index).count() % 2 == 1;
        in_reverse += if is_reverse { length } else { 0.0 };
        let (half_turn, rounding) = ((length / f64::from(2.0 * radius)).min(0.2), 1e-4 / length);
        turn_to(index, Some((if is_reverse { -along } else { along }, half_turn * 1.02 + rounding)));
    }
    turn_to(path.points().len() - 1, facing.map(|facing| (direction(facing), 0.0)));
    in_reverse
}

/// The number of reversals, the cells in reverse and all cells of a path that must need no pivot.
fn trip(planner: &Planner, class: ClassId, from: [f32; 3], to: [f32; 2], facing: Option<f32>) -> (usize, f64, f64) {
    let query = Query::new(class, [from[0], from[1]], to).drivable_from(from[2]);
    let paths = solve(planner, &[facing.map_or(query, |facing| query.facing(facing))]);
    let path = paths.get(0).unwrap();
    assert!(path.status() == Status::Found && path.pivots().is_empty() && apart(&end_of(path), &to) < 0.02, "{path:?}");
    assert_eq!(planner.is_path_clear(class, path.points()), Ok(true), "{path:?}");
    let length = path.points().windows(2).map(|leg| apart(&leg[0], &leg[1])).sum();
    (path.reversals().len(), drive(path, TURN_RADIUS, from[2], facing), length)
}

#[test]
fn on_open_ground_a_car_swings_round_or_backs_a_little() {
    let (planner, car) = town(car(0.9), |_| Ok(()));
    assert_eq!(trip(&planner, car, [60.0, 30.0, 0.0], [90.0, 30.0], None), (0, 0.0, 30.0));
    assert_eq!(trip(&planner, car, [60.0, 30.0, 0.0], [56.0, 30.0], None), (1, 4.0, 4.0));
    let (reversals, _, length) = trip(&planner, car, [60.0, 30.0, 0.0], [20.0, 36.0], None);
    assert!(reversals == 0 && (length - (40.0 + 3.0 * std::f64::consts::PI)).abs() < 0.1, "{length}");

    let paths = solve(&planner, &[Query::new(car, [60.0, 30.0], [56.0, 30.0]).drivable_from(0.0)]);
    assert_eq!(paths.get(0).unwrap().cost(), 2.0);
}

#[test]
fn a_car_parks_with_any_heading() {
    let (planner, car) = town(car(0.9), |_| Ok(()));
    for to in [[60.0, 30.0], [60.0, 31.0], [63.0, 28.0], [100.0, 20.0]] {
        for facing in (0..12).map(|turn| turn as f32 * 30.0) {
            let (_, _, length) = trip(&planner, car, [60.0, 30.0, 0.0], to, Some(facing));
            assert!(length < apart(&[60.0, 30.0], &to) + 22.0, "{length} to {to:?}, {facing}");
        }
    }
}

#[test]
fn a_car_backs_out_of_an_alley_and_turns_where_there_is_room() {
    for (radius, askew) in [(0.9, 0.0), (0.9, 4.0), (0.9, -9.0), (1.0, 0.0)] {
        for depth in [8.0, 70.0] {
            let (planner, car) = streets(car(radius), &[[0, 0, 40, 64], [40, 29, 80, 2]]);
            let (reversals, in_reverse, _) = trip(&planner, car, [40.0 + depth, 30.0, askew], [5.0, 50.0], None);
            assert!(
                reversals <= 3 && (0.0..10.0).contains(&(in_reverse - f64::from(depth))),
                "{reversals} {in_reverse}"
            );
        }
    }
}

#[test]
fn a_car_turns_in_a_street_rather_than_back_down_all_of_it() {
    for (width, most_reversals) in [(8, 2), (6, 4), (5, 6)] {
        let (planner, car) = streets(car(0.9), &[[0, 30, 128, width]]);
        let (reversals, in_reverse, _) = trip(&planner, car, [110.0, 32.0, 0.0], [5.0, 32.0], None);
        assert!(reversals <= most_reversals && in_reverse < 12.0, "{width}: {reversals} {in_reverse}");
    }
}

#[test]
fn a_car_lines_up_for_a_gate_that_it_just_fits() {
    for (radius, thickness) in [(0.9, 1), (0.9, 4), (1.0, 1), (1.0, 4)] {
        let (planner, car) =
            streets(car(radius), &[[0, 0, 60, 64], [60, 29, thickness, 2], [60 + thickness, 0, 50, 64]]);
        for from in [[55.0, 5.0, 90.0], [30.0, 10.0, 0.0], [57.0, 60.0, -90.0]] {
            let (reversals, ..) = trip(&planner, car, from, [90.0, 55.0], None);
            assert_eq!(reversals, 0, "{radius} {thickness} {from:?}");
        }
    }
}

#[test]
fn a_car_pivots_only_at_a_bend_that_no_manoeuvre_takes() {
    let bend = |width| streets(car(1.0), &[[10, 10, 40, width], [50, 10, width, 40]]);
    let (planner, car) = bend(4);
    trip(&planner, car, [12.0, 11.0, 0.0], [51.0, 45.0], None);
    let (planner, car) = bend(2);
    let paths = solve(&planner, &[Query::new(car, [12.0, 11.0], [51.0, 45.0]).drivable_from(0.0)]);
    let path = paths.get(0).unwrap();
    drive(path, TURN_RADIUS, 0.0, None);
    assert!(!path.pivots().is_empty() && apart(&end_of(path), &[51.0, 45.0]) == 0.0, "{path:?}");
    assert!(path.pivots().iter().all(|&index| apart(&path.points()[index], &[51.0, 11.0]) < 1.5), "{path:?}");
}

#[test]
fn a_manoeuvre_keeps_clear_of_standing_units() {
    let (mut planner, car) = town(car(0.9), |_| Ok(()));
    let parked: Vec<_> = (1..4).flat_map(|row| [-2.0, 2.0].map(|side| [126.5, 30.0 + side * row as f32])).collect();
    planner.set_standing(&parked.iter().map(|&at| Standing::new(car, at)).collect::<Vec<_>>()).unwrap();
    trip(&planner, car, [126.5, 30.0, 0.0], [20.0, 20.0], None);
    let paths = solve(&planner, &[Query::new(car, [126.5, 30.0], [20.0, 20.0]).drivable_from(0.0)]);
    for leg in paths.get(0).unwrap().points().windows(2) {
        assert!(parked.iter().all(|at| point_gap(plane(at), [plane(&leg[0]), plane(&leg[1])]) > 1.7), "{leg:?}");
    }
}

#[test]
fn a_drivable_path_keeps_its_links_and_a_class_that_pivots_its_usual_path() {
    let (mut planner, car) = streets(car(0.9), &[[0, 0, 40, 64], [80, 0, 40, 64]]);
    let ferry = planner.add_link(Link::new([30.0, 30.0], [90.0, 30.0], 2.0)).unwrap();
    let tank = planner.add_class(Class::new(0.9, 4.0).with_turn_rate(90.0)).unwrap();
    let [by_car, by_tank] = [car, tank].map(|class| Query::new(class, [10.0, 10.0], [110.0, 50.0]));
    let paths = solve(&planner, &[by_car.drivable_from(180.0).facing(0.0), by_tank.drivable_from(180.0), by_tank]);
    drive(paths.get(0).unwrap(), TURN_RADIUS, 180.0, Some(0.0));
    assert!(matches!(*paths.get(0).unwrap().links(), [(_, link)] if link == ferry));
    assert_eq!(paths.get(1), paths.get(2));

    for bad in [by_car.facing(0.0), by_car.drivable_from(f32::NAN), by_car.drivable_from(0.0).facing(f32::INFINITY)] {
        assert!(planner.solve(&[bad], &mut warpath::Paths::new()).unwrap_err().to_string().contains("heading"));
    }
}

#[test]
fn drivable_paths_can_be_driven_and_end_where_plain_ones_do() {
    for_seeds(20, |rng| {
        let mut planner = planner_of(any_world(rng));
        // At full speed in reverse, a path costs what the reference says.
        let (turn_radius, reverse_speed) = (pick(rng, &[0.3, 1.0, 3.0, 8.0]), pick(rng, &[0.0, 4.0, 4.0]));
        let class = Class::new(pick(rng, &RADII), 4.0).with_turn_radius(turn_radius).with_reverse_speed(reverse_speed);
        let class = planner.add_class(class.with_turn_rate(90.0)).unwrap();
        let reference = Reference::new(planner.map(), class);
        let nodes = mobile_nodes(&reference);
        for _ in (0..10).filter(|_| !nodes.is_empty()) {
            let [from, to] = [(); 2].map(|()| point(reference.stand(pick(rng, &nodes))));
            let (heading, facing) = (between(rng, 0.0, 360.0), one_in(rng, 2).then(|| between(rng, 0.0, 360.0)));
            let plain = Query::new(class, from, to);
            let query = facing.map_or(plain, |facing| plain.facing(facing)).drivable_from(heading);
            let paths = solve(&planner, &[plain, query]);
            let [plain, path] = [0, 1].map(|index| paths.get(index).unwrap());
            walk(&reference, path);
            let in_reverse = drive(path, turn_radius, heading, facing);
            assert!(reverse_speed > 0.0 || in_reverse == 0.0, "{query:?}: {path:?}");
            assert!(
                plain.status() == path.status() && apart(&end_of(plain), &end_of(path)) < 0.02,
                "{query:?}: {path:?}"
            );
        }
    });
}
