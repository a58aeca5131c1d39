//! The planner alone, among units that stand still.

use warpath::{ClassId, Link, Path, Planner, Point, Query, Standing, Status};

use crate::common::{end_of, field, for_classes, mobile_nodes, planner_of, point, solve, walk};
use crate::support::geometry::{apart, plane, point_gap};
use crate::support::reference::{MUST_PASS, Reference};
use crate::support::seeds::{Rng, between, one_in, pick};

const WEST: [f32; 2] = [10.5, 10.5];
const EAST: [f32; 2] = [80.5, 10.5];
const NEAR_GATE: [f32; 2] = [45.5, 10.5];
const FAR_GATE: [f32; 2] = [45.5, 70.5];

/// A wall with a gate of one cell on the straight way, and another two frames off.
fn two_gates() -> (Planner, ClassId) {
    let (map, soldier) = field([96, 80], |level| {
        level.set_solid([45, 0, 1, 80], true)?;
        [10, 70].into_iter().try_for_each(|y| level.set_solid([45, y, 1, 1], false))
    });
    (planner_of(map), soldier)
}

fn gap_to(path: Path, at: &[f32]) -> f64 {
    let walked = path.points().windows(2).enumerate().filter(|(leg, _)| path.links().iter().all(|link| link.0 != *leg));
    walked.map(|(_, leg)| point_gap(plane(at), [plane(&leg[0]), plane(&leg[1])])).fold(1e9, f64::min)
}

/// The status of a query, and the gate that its path takes.
fn way(planner: &Planner, query: Query) -> (Status, Option<[f32; 2]>) {
    let paths = solve(planner, &[query]);
    let path = paths.get(0).unwrap();
    (path.status(), [NEAR_GATE, FAR_GATE].into_iter().find(|gate| gap_to(path, gate) < 0.5))
}

#[test]
fn a_plugged_gate_sends_paths_to_another_until_it_is_free_again() {
    let (mut planner, soldier) = two_gates();
    let query = Query::new(soldier, WEST, EAST);
    planner.set_standing(&[Standing::new(soldier, NEAR_GATE)]).unwrap();
    assert_eq!(way(&planner, query), (Status::Found, Some(FAR_GATE)));
    assert_eq!(way(&planner, query.within(5.0)), (Status::Found, Some(FAR_GATE)));
    assert_eq!(way(&planner, query.exact(true)), (Status::Found, Some(NEAR_GATE)));
    planner.set_standing(&[]).unwrap();
    assert_eq!(way(&planner, query), (Status::Found, Some(NEAR_GATE)));
}

#[test]
fn with_every_gate_plugged_a_path_is_blocked_and_ends_at_the_plug() {
    let (mut planner, soldier) = two_gates();
    planner.set_standing(&[NEAR_GATE, FAR_GATE].map(|gate| Standing::new(soldier, gate))).unwrap();
    let paths = solve(&planner, &[Query::new(soldier, WEST, EAST)]);
    let path = paths.get(0).unwrap();
    assert_eq!(path.status(), Status::Blocked);
    assert!((0.75..2.0).contains(&apart(&end_of(path), &NEAR_GATE)), "{path:?}");
    assert_eq!(planner.reachable(soldier, WEST, EAST), Ok(true));
}

#[test]
fn an_idle_unit_blocks_only_other_teams() {
    let (mut planner, soldier) = two_gates();
    planner.set_standing(&[Standing::new(soldier, NEAR_GATE).yielding_to(7)]).unwrap();
    let query = Query::new(soldier, WEST, EAST);
    assert_eq!(way(&planner, query.for_team(7)), (Status::Found, Some(NEAR_GATE)));
    assert_eq!(way(&planner, query.for_team(8)), (Status::Found, Some(FAR_GATE)));
    assert_eq!(way(&planner, query), (Status::Found, Some(FAR_GATE)));
}

#[test]
fn a_covered_goal_is_blocked_and_the_path_ends_beside_it() {
    let (mut planner, soldier) = two_gates();
    planner.set_standing(&[Standing::new(soldier, EAST)]).unwrap();
    let paths = solve(&planner, &[Query::new(soldier, WEST, EAST)]);
    let path = paths.get(0).unwrap();
    assert_eq!(path.status(), Status::Blocked);
    assert!((0.75..1.5).contains(&apart(&end_of(path), &EAST)), "{path:?}");
}

#[test]
fn a_unit_on_a_deck_does_not_block_the_road_below() {
    let (map, soldier) = field([20, 1], |level| level.add_bridge([8, 0, 4, 1], 3.0).map(drop));
    let mut planner = planner_of(map);
    for (height, status) in [(3.0, Status::Found), (0.0, Status::Blocked)] {
        planner.set_standing(&[Standing::new(soldier, Point::at_height([10.0, 0.5], height))]).unwrap();
        assert_eq!(way(&planner, Query::new(soldier, [0.5, 0.5], [19.5, 0.5])).0, status);
    }
}

/// The status of a query, and the points at which its path enters links.
fn entries(planner: &Planner, query: Query) -> (Status, Vec<[f32; 2]>) {
    let paths = solve(planner, &[query]);
    let path = paths.get(0).unwrap();
    (path.status(), path.links().iter().map(|&(index, _)| [path.points()[index][0], path.points()[index][1]]).collect())
}

#[test]
fn a_plugged_gate_sends_paths_over_a_ladder_near_or_far() {
    for y in [14.5, 45.5] {
        let (mut planner, soldier) = two_gates();
        planner.add_link(Link::new([44.5, y], [46.5, y], 3.0)).unwrap();
        let query = Query::new(soldier, WEST, EAST);
        assert_eq!(entries(&planner, query), (Status::Found, vec![]));
        for plugs in [&[NEAR_GATE][..], &[NEAR_GATE, FAR_GATE]] {
            planner.set_standing(&plugs.iter().map(|&at| Standing::new(soldier, at)).collect::<Vec<_>>()).unwrap();
            assert_eq!(entries(&planner, query), (Status::Found, vec![[44.5, y]]));
        }
    }
}

#[test]
fn a_link_that_is_held_at_either_end_is_not_taken() {
    let (foot, exit) = ([15.5, 20.5], [75.5, 20.5]);
    for held in [foot, exit] {
        let (mut planner, soldier) = two_gates();
        planner.add_link(Link::new(foot, exit, 1.0)).unwrap();
        let query = Query::new(soldier, WEST, EAST);
        assert_eq!(entries(&planner, query), (Status::Found, vec![foot]));
        planner.set_standing(&[Standing::new(soldier, held)]).unwrap();
        assert_eq!(way(&planner, query), (Status::Found, Some(NEAR_GATE)));

        planner.set_standing(&[held, NEAR_GATE, FAR_GATE].map(|at| Standing::new(soldier, at))).unwrap();
        let paths = solve(&planner, &[query]);
        let path = paths.get(0).unwrap();
        assert!(path.status() == Status::Blocked && apart(&end_of(path), &foot) < 1.5, "{path:?}");

        planner.add_link(Link::new([5.5, 60.5], [90.5, 40.5], 1.0)).unwrap();
        assert_eq!(entries(&planner, query), (Status::Found, vec![[5.5, 60.5]]));
    }
}

#[test]
fn a_link_leads_into_a_ring_of_standing_units() {
    let (mut planner, soldier) = two_gates();
    planner.add_link(Link::new([60.5, 40.5], [81.5, 11.5], 30.0)).unwrap();
    let ring = (0..40).map(|place| (place as f32 * 9.0).to_radians().sin_cos());
    let ring = ring.map(|(sin, cos)| Standing::new(soldier, [EAST[0] + 5.0 * cos, EAST[1] + 5.0 * sin]));
    planner.set_standing(&ring.collect::<Vec<_>>()).unwrap();
    assert_eq!(entries(&planner, Query::new(soldier, WEST, EAST)), (Status::Found, vec![[60.5, 40.5]]));
}

/// Lone units, and lines of them shoulder to shoulder, where the class has a node.
fn random_pickets(rng: &mut Rng, reference: &Reference, nodes: &[usize]) -> Vec<[f32; 2]> {
    let mut pickets = Vec::new();
    for _ in 0..rng.u32(1..20) {
        let ([x, y, _], (sin, cos)) = (reference.stand(pick(rng, nodes)), between(rng, 0.0, 6.3).sin_cos());
        let along = (0..pick(rng, &[1, 1, 5, 30])).map(|place| place as f32 * 2.2 * reference.class.radius());
        pickets.extend(along.map(|far| [x + cos * far, y + sin * far]).filter(|at| reference.locate(at).is_some()));
    }
    pickets
}

/// The nodes that grid moves and links reach while they keep `room` from every picket, on whichever layer.
fn reached_between(
    reference: &Reference,
    start: usize,
    links: &[[usize; 2]],
    pickets: &[[f32; 2]],
    room: f64,
) -> Vec<usize> {
    let (mut reached, mut seen, mut next) = (vec![start], vec![false; reference.nodes.len()], 0);
    while let Some(&node) = reached.get(next) {
        for slide in reference.moves(node, MUST_PASS) {
            let leg = [node, slide.node].map(|end| plane(&reference.stand(end)));
            if !seen[slide.node] && pickets.iter().all(|at| point_gap(plane(at), leg) >= room) {
                seen[slide.node] = true;
                reached.push(slide.node);
            }
        }
        for &ends in links.iter().filter(|ends| ends[0] == node) {
            let is_free = |end: usize| pickets.iter().all(|at| apart(at, &reference.stand(end)) >= room);
            if !seen[ends[1]] && ends.into_iter().all(is_free) {
                seen[ends[1]] = true;
                reached.push(ends[1]);
            }
        }
        next += 1;
    }
    reached
}

#[test]
fn paths_keep_clear_of_standing_units_and_find_a_way_if_there_is_one() {
    for_classes(20, |rng, planner, reference| {
        let (nodes, room) = (mobile_nodes(reference), 2.0 * f64::from(reference.class.radius()));
        if nodes.is_empty() {
            return;
        }
        let links: Vec<_> = (0..pick(rng, &[0, 2, 8])).map(|_| [(); 2].map(|()| pick(rng, &nodes))).collect();
        for ends in &links {
            let [from, to] = ends.map(|end| point(reference.stand(end)));
            planner.add_link(Link::new(from, to, between(rng, 0.0, 20.0))).unwrap();
        }
        let reference = &Reference::new(planner.map(), reference.id);
        let (start, mut pickets) = (pick(rng, &nodes), random_pickets(rng, reference, &nodes));
        let held = links.iter().flatten().filter(|_| one_in(rng, 4)).map(|&end| reference.stand(end));
        pickets.extend(held.map(|[x, y, _]| [x, y]));
        pickets.retain(|at| apart(at, &reference.stand(start)) > room);
        planner.set_standing(&pickets.iter().map(|&at| Standing::new(reference.id, at)).collect::<Vec<_>>()).unwrap();
        let open = reached_between(reference, start, &links, &pickets, room);
        let has_no_deck_near = |at: &&[f32; 2]| {
            let near = |[x, y, width, height]: [u32; 4]| {
                let [low, high] =
                    [[x, y], [x + width, y + height]].map(|corner| plane(&corner.map(|value| value as f32)));
                plane(*at).clamp(low, high).distance(plane(*at)) <= room
            };
            !planner.map().bridges().any(|(_, bridge)| near(bridge.rect()))
        };
        for goals in [&open, &nodes].repeat(15) {
            let goal = pick(rng, goals);
            let query = Query::new(reference.id, point(reference.stand(start)), point(reference.stand(goal)));
            let query = query.within(pick(rng, &[0.0, 0.0, 4.0]));
            let paths = solve(planner, &[query]);
            let path = paths.get(0).unwrap();
            walk(reference, path);
            assert!(path.status() == Status::Found || !open.contains(&goal), "{query:?} has a way: {path:?}");
            assert!(
                path.status() != Status::Found || apart(&end_of(path), &reference.stand(goal)) <= 4.0,
                "{query:?} {path:?}"
            );
            for at in pickets.iter().filter(has_no_deck_near) {
                assert!(gap_to(path, at) >= 0.9 * room, "{query:?} runs into {at:?} of {room}: {path:?}");
            }
        }
    });
}
