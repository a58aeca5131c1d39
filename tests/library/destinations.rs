//! Paths to obstacles, to the nearest of several targets and away from a threat, and the questions that
//! need no path.

use warpath::{ErrorKind, Paths, Point, Query, Shape, Status, Target, Terrain};

use crate::common::{end_of, field, for_team_of, planner_of, point, solve, walk};
use crate::origin::for_origins;
use crate::support::geometry::{Outline, apart, plane};
use crate::support::reference::{MAY_PASS, MUST_PASS};
use crate::support::seeds::{between, one_in, pick};

#[test]
fn a_path_to_an_obstacle_ends_in_range_on_the_quickest_side() {
    for_origins(15, 15, |rng, origin| {
        let (reference, obstacles) = (origin.reference, origin.planner.map().obstacles().collect::<Vec<_>>());
        let Some((obstacle, shape)) = rng.choice(obstacles) else { return };
        let (outline, range) = (Outline::of(shape), between(rng, 1.0, 6.0));
        let excess = |at: &[f32; 3]| outline.gap([plane(at); 2]) - f64::from(reference.class.radius() + range);
        let query = for_team_of(reference, Query::to_obstacle(reference.id, point(origin.at), obstacle)).within(range);
        let optimum = origin.quickest(|stand| excess(stand) <= -1e-3);
        origin.judge(query, |path, _| {
            let miss = excess(&end_of(path));
            assert_eq!(path.status() == Status::Found, miss <= 1e-4, "{miss} off: {query:?} {path:?}");
            assert_eq!(origin.quickest(|stand| excess(stand) < miss - 1.5 && miss > 1e-4), None, "{query:?} {path:?}");
            if let Some(optimum) = optimum {
                assert_eq!(path.status(), Status::Found, "{query:?}");
                origin.assert_short(query, path, optimum);
            }
        });
    });
}

#[test]
fn of_several_targets_a_path_takes_the_quickest() {
    for_origins(15, 10, |rng, origin| {
        let reference = origin.reference;
        let mut nodes: Vec<_> = (0..pick(rng, &[0, 3, 40])).map(|_| rng.usize(..reference.nodes.len())).collect();
        nodes.push(origin.reached_node(rng));
        let targets: Vec<_> = nodes.iter().map(|&node| Target::Point(point(reference.stand(node)))).collect();
        let (query, mut paths) =
            (for_team_of(reference, Query::to_nearest(reference.id, point(origin.at))), Paths::new());
        origin.planner.solve_among(&[query], &targets, &mut paths).unwrap();
        let path = paths.get(0).unwrap();
        assert_eq!((path.status(), walk(reference, path)), (Status::Found, nodes[path.target().unwrap()]));
        origin.assert_short(query, path, nodes.iter().map(|&node| origin.most[node]).fold(f64::INFINITY, f64::min));
    });
}

#[test]
fn a_flight_ends_at_the_quickest_place_that_is_far_enough_or_as_far_as_it_can() {
    for_origins(15, 15, |rng, origin| {
        let (reference, threat, distance) = (origin.reference, origin.any_goal(rng), between(rng, 1.0, 70.0));
        let query = for_team_of(reference, Query::flee(reference.id, point(origin.at), threat, distance));
        origin.judge(query.exact(one_in(rng, 8)), |path, _| {
            let gained = apart(&end_of(path), &threat);
            assert_eq!(path.status() == Status::Found, gained >= f64::from(distance) - 1e-4, "{query:?} {path:?}");
            match origin.quickest(|stand| apart(stand, &threat) >= f64::from(distance) + 1e-3) {
                Some(optimum) => {
                    assert_eq!(path.status(), Status::Found, "{query:?}");
                    origin.assert_short(query, path, optimum);
                }
                None => assert_eq!(origin.quickest(|stand| apart(stand, &threat) > gained + 1.5), None, "{path:?}"),
            }
        });
    });
}

#[test]
fn a_click_in_a_stream_ends_on_the_near_bank() {
    let (map, soldier) = field([40, 60], |level| level.set_terrain([18, 0, 3, 55], Terrain::WATER));
    let paths = solve(&planner_of(map), &[Query::new(soldier, [5.5, 5.5], [20.0, 5.5])]);
    let path = paths.get(0).unwrap();
    assert_eq!(path.status(), Status::Nearest);
    assert!(apart(&end_of(path), &[17.6, 5.5]) < 0.2, "{path:?}");
}

#[test]
fn a_short_range_does_not_reach_through_a_wall() {
    let (map, soldier) =
        field([30, 30], |level| level.place_obstacle(Shape::rectangle([12.85, 10.0], [0.1, 12.0], 0.0)).map(drop));
    let mut planner = planner_of(map);
    let house = planner.place_obstacle(Shape::rectangle([15.0, 10.0], [4.0, 4.0], 0.0)).unwrap();
    let query = Query::to_obstacle(soldier, [2.5, 10.0], house);
    let paths = solve(&planner, &[query.within(0.9), query.within(1.0)]);
    let [short, long] = [0, 1].map(|index| end_of(paths.get(index).unwrap())[0]);
    assert!(short > 12.9 && long < 12.8, "{paths:?}");

    planner.remove_obstacle(house).unwrap();
    assert_eq!(planner.solve(&[query], &mut Paths::new()).unwrap_err().kind(), ErrorKind::UnknownId);
}

#[test]
fn travel_times_keep_the_bound_of_a_path() {
    for_origins(15, 3, |rng, origin| {
        let reference = origin.reference;
        let mut nodes: Vec<_> = (0..pick(rng, &[2, 60])).map(|_| origin.reached_node(rng)).collect();
        nodes.extend((0..5).map(|_| rng.usize(..reference.nodes.len())));
        let points: Vec<Point> = nodes.iter().map(|&node| point(reference.stand(node))).collect();
        let mut times = vec![None; nodes.len()];
        origin.planner.travel_times(reference.id, reference.team, point(origin.at), &points, &mut times).unwrap();
        for ((node, to), time) in nodes.into_iter().zip(points).zip(times) {
            let is_reachable = origin.planner.reachable_for(reference.id, reference.team, point(origin.at), to);
            assert_eq!(is_reachable, Ok(time.is_some()), "{:?} to {to:?}", origin.at);
            let (time, most) = (time.map_or(f64::INFINITY, f64::from), origin.most[node]);
            assert!(time <= origin.bound(most), "{:?} to {to:?} takes {time}, and not {most}", origin.at);
            // Smoothing can gain much on the grid's moves, but never over the straight line.
            let straight = apart(&origin.at, &to.position()) / f64::from(2.0 * reference.class.speed());
            assert!(time >= straight * 0.999 || !reference.leaps.is_empty(), "{:?} to {to:?}: {time}", origin.at);
        }
    });
}

#[test]
fn a_slide_along_a_line_ends_where_the_rim_meets_something() {
    for_origins(10, 40, |rng, origin| {
        let (reference, to) = (origin.reference, origin.any_goal(rng));
        let end = origin.planner.reach_along(reference.id, reference.team, point(origin.at), to).unwrap().unwrap();
        let depth_to = |to: &[f32]| {
            reference.slide(reference.locate(&origin.at).unwrap(), &origin.at, to).map_or(1.0, |slide| slide.depth)
        };
        assert!(depth_to(&end) <= MAY_PASS, "{:?} to {to:?} ends at {end:?}", origin.at);
        if apart(&end, &to) > 0.0 && !reference.class.is_flying() {
            let farther = plane(&end).move_towards(plane(&to), 0.01).as_vec2().to_array();
            assert!(depth_to(&farther) > MUST_PASS, "{:?} to {to:?} ends at {end:?}", origin.at);
        }
    });
}
