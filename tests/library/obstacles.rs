//! Obstacles on decks, on whole cells, walkable, hidden and breakable.

use warpath::{Class, ErrorKind, Link, Map, Obstacle, Planner, Point, Query, Shape, Sim, Site, Status};

use crate::common::{field, one_thread, open_field, planner_of, solve, walk};
use crate::support::reference::{MUST_PASS, Reference};
use crate::support::seeds::{between, for_seeds, one_in, pick};
use crate::support::worlds::{RADII, class_ids, layered_world, random_rect};

#[test]
fn a_gate_on_a_deck_blocks_there_alone_and_only_while_the_deck_stands() {
    let (map, soldier) =
        field([40, 20], |level| level.set_height([0, 8, 10, 4], 3.0).and(level.set_height([30, 8, 10, 4], 3.0)));
    let mut planner = planner_of(map);
    let bridge = planner.add_bridge([10, 8, 20, 4], 3.0).unwrap();
    let bar = Obstacle::new(Shape::rectangle([20.0, 10.0], [1.0, 40.0], 0.0)).on_bridge(bridge);
    planner.place_obstacle(bar.with_open_to(&[0])).unwrap();
    let crosses =
        |planner: &Planner, team| planner.reachable_for(soldier, Some(team), [2.5, 9.5], [37.5, 9.5]).unwrap();
    let passes_below = |planner: &Planner| planner.reachable(soldier, [2.5, 2.5], [37.5, 2.5]).unwrap();
    assert_eq!([crosses(&planner, 0), crosses(&planner, 1), passes_below(&planner)], [true, false, true]);
    assert_eq!(planner.map().check_site(Shape::circle([20.0, 10.0], 1.0), 0.0), Ok(Site::Fits));

    planner.destroy_bridge(bridge).unwrap();
    assert!(passes_below(&planner));
    planner.repair_bridge(bridge).unwrap();
    assert_eq!([crosses(&planner, 0), crosses(&planner, 1)], [true, false]);
}

#[test]
fn a_farm_is_walked_over_but_not_built_on_even_while_the_level_is_laid_out() {
    let mut level = Map::builder(20, 6).unwrap();
    let farm = level.place_obstacle(Obstacle::new(Shape::rectangle([10.0, 3.0], [6.0, 6.0], 0.0)).with_walkable(true));
    let hut = Shape::rectangle([10.0, 3.0], [2.0, 2.0], 0.0);
    assert_eq!(level.map().check_site(hut, 0.0), farm.clone().map(Site::Obstacle));
    let soldier = level.add_class(Class::new(0.4, 1.0)).unwrap();
    let mut planner = planner_of(level.build().unwrap());
    assert_eq!(planner.is_path_clear(soldier, &[[1.5, 3.0, 0.0], [18.5, 3.0, 0.0]]), Ok(true));
    planner.remove_obstacle(farm.unwrap()).unwrap();
    assert_eq!(planner.map().check_site(hut, 0.0), Ok(Site::Fits));
}

#[test]
fn obstacles_on_whole_cells_leave_the_same_room_as_any_others() {
    for_seeds(20, |rng| {
        let radii = [pick(rng, &RADII[..4]), pick(rng, &RADII)];
        let mut whole = planner_of(layered_world(rng, [70, 50], &radii));
        let mut shaped = whole.clone();
        for _ in 0..60 {
            let [x, y, width, height] = random_rect(rng, [70, 50], [3, 3]).map(|value| value as f32);
            let centre = [x + width / 2.0, y + height / 2.0];
            whole.place_obstacle(Shape::rectangle(centre, [width, height], 0.0)).unwrap();
            shaped.place_obstacle(Shape::rectangle(centre, [width + 2e-5, height + 2e-5], 0.0)).unwrap();
        }
        for class in class_ids(whole.map()) {
            assert!(whole.debug_nodes(class) == shaped.debug_nodes(class), "the nodes differ");
            assert!(whole.debug_portals(class) == shaped.debug_portals(class), "the portals differ");
        }
    });
}

#[test]
fn every_property_reads_back_is_saved_and_counts_in_the_checksum() {
    let mut sim = Sim::new(open_field([40, 20]).0, one_thread()).unwrap();
    let (bridge, shape) = (sim.add_bridge([4, 4, 4, 4], 3.0).unwrap(), Shape::circle([6.0, 6.0], 1.0));
    let (plain, link) = (Obstacle::new(shape), Link::new([1.5, 1.5], [9.5, 1.5], 1.0));
    let obstacles = [
        plain.clone(),
        plain.clone().on_bridge(bridge),
        plain.clone().with_open_to(&[]),
        plain.clone().with_hidden_from(&[]),
        plain.clone().with_hidden_from(&[2]),
        plain.clone().with_breach(5.0),
        plain.clone().with_breach(4.0),
        plain.clone().with_low(true),
        plain.with_walkable(true),
    ];
    let mut checksums = vec![sim.checksum()];
    let mut try_out = |edit: &dyn Fn(&mut Sim), holds: &dyn Fn(&Map) -> bool| {
        let mut edited = sim.clone();
        edit(&mut edited);
        let restored = Sim::restore(&edited.save(), one_thread()).unwrap();
        assert!(holds(edited.map()) && holds(restored.map()));
        assert_eq!(restored.checksum(), edited.checksum());
        assert!(!checksums.contains(&edited.checksum()));
        checksums.push(edited.checksum());
    };
    for obstacle in obstacles {
        let is_there = |map: &Map| map.obstacles().map(|(id, _)| map.obstacle_properties(id)).eq([Ok(&obstacle)]);
        try_out(&|sim| _ = sim.place_obstacle(obstacle.clone()), &is_there);
    }
    for link in [link.clone(), link.with_capacity(2)] {
        try_out(&|sim| _ = sim.add_link(link.clone()), &|map| map.links().map(|(_, link)| link).eq([&link]));
    }
    let soldier = Class::new(0.3, 1.0);
    for class in [soldier.clone(), soldier.clone().with_max_slope(0.2), soldier.with_wall_radius(0.2)] {
        try_out(&|sim| _ = sim.add_class(class.clone()), &|map| map.classes().last().unwrap().1 == &class);
    }
    for y in [3, 4] {
        try_out(&|sim| _ = sim.set_low([38, y, 2, 1], true), &|map| map.is_low_at(39, y) && !map.is_low_at(37, y));
    }
}

#[test]
fn edits_change_one_property_and_refuse_bad_values_whole() {
    let mut planner = planner_of(open_field([40, 20]).0);
    let (bridge, plain) =
        (planner.add_bridge([4, 4, 4, 4], 3.0).unwrap(), Obstacle::new(Shape::circle([20.0, 6.0], 1.0)));
    let wall = planner.place_obstacle(plain.clone()).unwrap();
    [7, 3, 7, 5].into_iter().for_each(|team| planner.hide_obstacle(wall, team).unwrap());
    [5, 9].into_iter().for_each(|team| planner.reveal_obstacle(wall, team).unwrap());
    planner.set_breach(wall, Some(12.0)).and(planner.set_obstacle_low(wall, true)).unwrap();

    let refusals = [
        planner.set_breach(wall, Some(-1.0)),
        planner.set_breach(wall, Some(f32::NAN)),
        planner.place_obstacle(plain.clone().on_bridge(bridge)).map(drop),
        planner.add_link(Link::new(Point::from([1.5, 1.5]), [9.5, 1.5], 1.0).with_capacity(0)).map(drop),
    ];
    assert_eq!(refusals.map(|refusal| refusal.unwrap_err().kind()), [ErrorKind::InvalidValue; 4]);
    let expected = plain.with_hidden_from(&[3, 7]).with_breach(12.0).with_low(true);
    assert_eq!((planner.map().obstacle_properties(wall), planner.map().obstacles().count()), (Ok(&expected), 1));
}

#[test]
fn each_team_finds_a_short_way_through_its_own_pieces_of_a_slanting_wall() {
    for_seeds(12, |rng| {
        let (degrees, stride) = (between(rng, 15.0, 75.0), pick(rng, &[1.4, 1.98]));
        let (sin, cos) = degrees.to_radians().sin_cos();
        let (map, _) = field([64, 64], |level| {
            (-35..35).try_for_each(|piece| {
                let centre = [32.0 + cos * stride * piece as f32, 32.0 + sin * stride * piece as f32];
                let open_to: &[u32] = if one_in(rng, 2) { &[0, 1] } else { &[1] };
                level.place_gate(Shape::rectangle(centre, [2.0, 1.0], degrees), open_to).map(drop)
            })
        });
        let mut planner = planner_of(map);
        let class = planner.add_class(Class::new(pick(rng, &[0.2, 0.4, 0.6]), 1.0)).unwrap();
        for team in [0, 1] {
            let reference = Reference::for_team(planner.map(), class, Some(team));
            let start = reference.locate(&[56.5, 6.5]).unwrap();
            let optimum = reference.flood(start, MUST_PASS);
            for goal in (0..60).map(|_| rng.usize(..optimum.len())).filter(|&goal| optimum[goal].is_finite()) {
                let [from, to] = [start, goal].map(|node| crate::common::point(reference.stand(node)));
                let paths = solve(&planner, &[Query::new(class, from, to).for_team(team)]);
                let path = paths.get(0).unwrap();
                assert_eq!((path.status(), walk(&reference, path)), (Status::Found, goal));
                assert!(f64::from(path.cost()) <= 1.15 * optimum[goal] + 1.5, "{path:?} against {}", optimum[goal]);
            }
        }
    });
}
