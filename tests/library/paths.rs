//! Paths on random worlds, against Dijkstra and the rule of passage.

use warpath::{Point, Query, Status};

use crate::common::{end_of, for_classes, mobile_nodes, nodes_under, point, solve, walk};
use crate::origin::for_origins;
use crate::support::geometry::apart;
use crate::support::reference::MUST_PASS;
use crate::support::seeds::{between, one_in, pick};
use crate::support::worlds::random_point;

#[test]
fn an_exact_path_costs_what_dijkstra_finds() {
    for_origins(20, 15, |rng, origin| {
        let goal = origin.reached_node(rng);
        origin.judge(origin.query(point(origin.reference.stand(goal))).exact(true), |path, end| {
            assert_eq!((path.status(), end), (Status::Found, goal));
            let (least, most) = (origin.least[goal], origin.most[goal]);
            assert!((least * 0.999..=most * 1.001).contains(&path.cost().into()), "{least} to {most}: {path:?}");
        });
    });
}

#[test]
fn a_smoothed_path_keeps_the_length_bound() {
    for_origins(30, 80, |rng, origin| {
        let goal = origin.reached_node(rng);
        let query = origin.query(point(origin.reference.stand(goal)));
        origin.judge(query, |path, end| {
            assert_eq!((path.status(), end), (Status::Found, goal));
            origin.assert_short(query, path, origin.most[goal]);
        });
    });
}

#[test]
fn any_goal_is_found_or_comes_nearest() {
    for_origins(30, 40, |rng, origin| {
        let ([x, y], reference) = (origin.any_goal(rng), origin.reference);
        let goal = if one_in(rng, 3) { vec![x, y, between(rng, -1.0, 8.0)] } else { vec![x, y] };
        let to = goal.get(2).map_or(Point::from([x, y]), |&height| Point::at_height([x, y], height));
        let exact = one_in(rng, 8);
        let (query, target) = (origin.query(to).exact(exact), reference.locate(&goal));
        let sees_goal = |node| reference.slide(node, &reference.stand(node), &goal).unwrap().depth <= MUST_PASS;
        let optimum =
            target.filter(|&node| origin.most[node].is_finite() && sees_goal(node)).map(|node| origin.most[node]);
        origin.judge(query, |path, end| {
            let found = path.status() == Status::Found;
            assert_eq!(
                origin.planner.reachable_for(reference.id, reference.team, point(origin.at), to),
                Ok(found),
                "{query:?}"
            );
            if found {
                assert_eq!((&end_of(path)[..2], Some(end)), (&goal[..2], target), "{query:?} {path:?}");
                // The bound is for smoothed paths. An exact one may pass its goal to reach a stand point.
                optimum.into_iter().filter(|_| !exact).for_each(|optimum| origin.assert_short(query, path, optimum));
            } else {
                assert_eq!(optimum, None, "gave up on {query:?}");
                origin.assert_nearest(&goal, path);
            }
        });
    });
}

#[test]
fn a_path_with_a_range_stops_as_soon_as_it_is_in_range() {
    for_origins(30, 40, |rng, origin| {
        let (goal, longest) = (origin.any_goal(rng), pick(rng, &[1.0, 6.0, 30.0]));
        let range = between(rng, 0.05, longest);
        let query = origin.query(goal).within(range).exact(one_in(rng, 8));
        let optimum = origin.quickest(|stand| apart(stand, &goal) <= f64::from(range) - 1e-4);
        origin.judge(query, |path, _| {
            if path.status() != Status::Found {
                assert_eq!(optimum, None, "gave up on {query:?}");
                return origin.assert_nearest(&goal, path);
            }
            let miss = apart(&end_of(path), &goal) - f64::from(range);
            let lands_there = path.links().last().is_some_and(|&(entry, _)| entry + 2 == path.points().len());
            assert!(
                miss <= 1e-4 && (miss > -0.01 || path.points().len() == 1 || lands_there),
                "{miss} off: {query:?} {path:?}"
            );
            optimum.into_iter().for_each(|optimum| origin.assert_short(query, path, optimum));
        });
    });
}

#[test]
fn a_start_stays_if_it_is_clear_and_else_moves_to_the_closest_clear_place() {
    for_classes(30, |rng, planner, reference| {
        let (nodes, size) = (mobile_nodes(reference), planner.map().size());
        for _ in 0..nodes.len().min(100) {
            let from = if one_in(rng, 10) { [between(rng, -50.0, 150.0), -3.0] } else { random_point(rng, size) };
            let paths = solve(planner, &[Query::new(reference.id, from, random_point(rng, size))]);
            let path = paths.get(0).unwrap();
            walk(reference, path);
            let start = path.points()[0];
            assert_eq!(planner.nearest_clear(reference.id, from), Ok(Some(start)));

            let closest = nodes.iter().map(|&node| apart(&reference.stand(node), &from)).fold(1e9, f64::min);
            assert!(apart(&start, &from) <= closest + 1.5, "{from:?} is {closest} from clear ground: {path:?}");
            let sees_stand = |&node: &usize| {
                let slide = reference.slide(node, &from, &reference.stand(node)).unwrap();
                slide.depth <= MUST_PASS
            };
            if let Some(node) = reference.locate(&from).filter(sees_stand) {
                assert!(start[..2] == from && nodes_under(reference, start).contains(&node), "{from:?}: {path:?}");
            }
        }
    });
}

#[test]
fn a_path_is_clear_exactly_if_the_disc_slides_along_it() {
    for_origins(20, 40, |rng, origin| {
        let (planner, reference) = (origin.planner, origin.reference);
        origin.judge(origin.query(origin.any_goal(rng)), |path, _| {
            assert_eq!(planner.is_path_clear_for(reference.id, reference.team, path.points()), Ok(true), "{path:?}");
        });
        let [x, y] = origin.any_goal(rng);
        let slide = reference.slide(reference.locate(&origin.at).unwrap(), &origin.at, &[x, y]);
        let height = slide.map_or(origin.at[2], |slide| reference.nodes[slide.node].height as f32);
        let depth = slide.map_or(1.0, |slide| slide.depth);
        let clear = planner.is_path_clear_for(reference.id, reference.team, &[origin.at, [x, y, height]]).unwrap();
        assert!(if clear { depth < 0.01 } else { depth > MUST_PASS }, "{:?} to {x}, {y} is {depth} deep", origin.at);
    });
}
