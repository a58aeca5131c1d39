//! The planner alone, among units that stand still.

use warpath::{ClassId, Path, Planner, Point, Query, Standing, Status};

use crate::common::{end_of, field, for_classes, mobile_nodes, planner_of, point, solve, walk};
use crate::support::geometry::{apart, plane, point_gap};
use crate::support::reference::{MUST_PASS, Reference};
use crate::support::seeds::{Rng, between, pick};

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
    path.points().windows(2).map(|leg| point_gap(plane(at), [plane(&leg[0]), plane(&leg[1])])).fold(1e9, f64::min)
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

/// The nodes that grid moves reach while they keep `room` from every picket, on whichever layer.
fn reached_between(reference: &Reference, start: usize, pickets: &[[f32; 2]], room: f64) -> Vec<usize> {
    let (mut reached, mut seen, mut next) = (vec![start], vec![false; reference.nodes.len()], 0);
    while let Some(&node) = reached.get(next) {
        for slide in reference.moves(node, MUST_PASS) {
            let leg = [node, slide.node].map(|end| plane(&reference.stand(end)));
            if !seen[slide.node] && pickets.iter().all(|at| point_gap(plane(at), leg) >= room) {
                seen[slide.node] = true;
                reached.push(slide.node);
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
        let (start, mut pickets) = (pick(rng, &nodes), random_pickets(rng, reference, &nodes));
        pickets.retain(|at| apart(at, &reference.stand(start)) > room);
        planner.set_standing(&pickets.iter().map(|&at| Standing::new(reference.id, at)).collect::<Vec<_>>()).unwrap();
        let open = reached_between(reference, start, &pickets, room);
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
