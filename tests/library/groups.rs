//! The goals that the planner gives a group.

use warpath::{Axis, ClassId, Link, Planner, Point, Shape, Standing};

use crate::common::{field, for_classes, mobile_nodes, nodes_under, open_field, planner_of, point};
use crate::support::geometry::apart;
use crate::support::reference::{MAY_PASS, MUST_PASS};
use crate::support::seeds::pick;
use crate::support::worlds::random_point;

/// Goals for a block of soldiers, five abreast, in the map's north-west corner.
fn goals(planner: &Planner, class: ClassId, count: u16, target: impl Into<Point>, within: f32) -> Vec<[f32; 3]> {
    let unit = |number: u16| (class, [number / 5, number % 5].map(|value| f32::from(value) + 0.5).into());
    let units: Vec<_> = (0..count).map(unit).collect();
    let goals: Vec<_> = planner.group_goals(&units, target, within).unwrap().into_iter().flatten().collect();
    assert_eq!(goals.len(), units.len());
    assert_distinct(&goals, 0.4, 2.0);
    goals
}

fn assert_distinct(goals: &[[f32; 3]], radius: f32, body_height: f32) {
    for (number, goal) in goals.iter().enumerate() {
        let overlaps = |other: &&[f32; 3]| {
            apart(goal, *other) < 1.98 * f64::from(radius) && (goal[2] - other[2]).abs() < body_height
        };
        assert_eq!(goals[..number].iter().find(overlaps), None, "{goal:?} is taken");
    }
}

fn farthest(goals: &[[f32; 3]], target: [f32; 2]) -> f64 {
    goals.iter().map(|goal| apart(goal, &target)).fold(0.0, f64::max)
}

#[test]
fn a_group_takes_the_target_and_packs_round_it_in_its_own_order() {
    let (map, soldier) = open_field([64, 64]);
    let goals = goals(&planner_of(map), soldier, 50, [40.3, 40.7], 0.0);
    assert!(goals.contains(&[40.3, 40.7, 0.0]));
    assert!(farthest(&goals, [40.3, 40.7]) < 5.0);
    let (rear, front) = (&goals[..5], &goals[45..]);
    assert!(rear.iter().all(|rear| front.iter().all(|front| rear[0] < front[0])), "{goals:?}");
}

#[test]
fn a_wall_top_fills_before_its_stairs() {
    let (map, soldier) = field([48, 48], |level| {
        level.set_height([30, 5, 1, 30], 3.0)?;
        level.add_ramp([24, 20, 6, 1], Axis::X)
    });
    let planner = planner_of(map);
    let on_top = |goals: &[[f32; 3]]| goals.iter().filter(|goal| goal[0] == 30.5 && goal[2] > 2.7).count();
    assert_eq!(on_top(&goals(&planner, soldier, 25, [30.5, 20.5], 0.0)), 25);

    let overflowing = goals(&planner, soldier, 40, [30.5, 20.5], 0.0);
    assert_eq!(on_top(&overflowing), 30);
    assert!((24..30).all(|x| overflowing.iter().any(|goal| goal[..2] == [x as f32 + 0.5, 20.5])), "{overflowing:?}");
    assert!(overflowing.iter().all(|goal| goal[0] > 21.0 && goal[0] < 31.0), "{overflowing:?}");
}

#[test]
fn a_group_keeps_to_the_layer_of_its_target() {
    let (map, soldier) = field([48, 24], |level| {
        level.add_bridge([24, 8, 16, 4], 3.0)?;
        level.set_height([23, 8, 1, 4], 3.0)?;
        level.add_ramp([16, 8, 7, 4], Axis::X)
    });
    let planner = planner_of(map);
    for height in [0.0, 3.0] {
        let goals = goals(&planner, soldier, 30, Point::at_height([32.5, 10.5], height), 0.0);
        assert!(goals.iter().all(|goal| goal[2] == height), "{goals:?}");
    }
}

#[test]
fn a_hillside_does_not_string_a_group_out() {
    let (map, soldier) = field([64, 64], |level| {
        level.set_height([63, 0, 1, 64], 15.0)?;
        level.add_ramp([10, 0, 53, 64], Axis::X)
    });
    assert!(farthest(&goals(&planner_of(map), soldier, 50, [40.5, 32.5], 0.0), [40.5, 32.5]) < 7.0);
}

#[test]
fn occupied_places_are_left_out() {
    let (map, soldier) = open_field([64, 64]);
    let mut planner = planner_of(map);
    let first = goals(&planner, soldier, 20, [40.5, 40.5], 0.0);
    planner.set_standing(&first.iter().map(|&at| Standing::new(soldier, point(at))).collect::<Vec<_>>()).unwrap();
    let both = [first, goals(&planner, soldier, 20, [40.5, 40.5], 0.0)].concat();
    assert_distinct(&both, 0.4, 2.0);
    assert!(farthest(&both, [40.5, 40.5]) < 6.0);
}

#[test]
fn with_a_range_every_goal_is_in_range_and_on_the_near_side() {
    let (map, soldier) = open_field([64, 64]);
    let goals = goals(&planner_of(map), soldier, 30, [40.5, 40.5], 10.0);
    assert!(goals.iter().all(|goal| (4.0..=10.0).contains(&apart(goal, &[40.5, 40.5])) && goal[0] + goal[1] < 81.0));
}

#[test]
fn a_group_that_is_cut_off_gathers_on_its_own_side() {
    let (map, soldier) = field([64, 64], |level| level.set_solid([30, 0, 1, 64], true));
    let goals = goals(&planner_of(map), soldier, 20, [40.5, 40.5], 0.0);
    assert!(goals.iter().all(|goal| goal[0] < 30.0 && apart(goal, &[29.5, 40.5]) < 5.0), "{goals:?}");
}

#[test]
fn goals_on_any_world_are_clear_distinct_and_reachable() {
    for_classes(25, |rng, planner, reference| {
        let (nodes, class) = (mobile_nodes(reference), &reference.class);
        for _ in 0..nodes.len().min(4) {
            let seconds = reference.flood(pick(rng, &nodes), MUST_PASS);
            let surface: Vec<_> = nodes.iter().copied().filter(|&node| seconds[node].is_finite()).collect();
            let room_each = (4.0 * class.radius() + 2.0).powi(2) as usize;
            let starts =
                (0..(surface.len() / room_each).clamp(1, 40)).map(|_| point(reference.stand(pick(rng, &surface))));
            let units: Vec<_> = starts.map(|at| (reference.id, at)).collect();
            let (target, within) = (random_point(rng, planner.map().size()), pick(rng, &[0.0, 0.0, 7.0]));
            let goals = planner.group_goals(&units, target, within).unwrap();

            let mut new_places = Vec::new();
            for (&(_, start), goal) in units.iter().zip(goals) {
                let goal = goal.unwrap();
                let mut under = nodes_under(reference, goal).into_iter();
                let node = under.find(|&node| reference.depth_at(node, &goal) <= MAY_PASS);
                let height = reference.stand(node.unwrap_or_else(|| panic!("{goal:?} is not clear")))[2];
                let reachable = planner.reachable(reference.id, start, point([goal[0], goal[1], height]));
                assert_eq!(reachable, Ok(true), "{goal:?} from {start:?}");
                new_places.extend((goal[..2] != start.position()).then_some([goal[0], goal[1], height]));
            }
            assert_distinct(&new_places, class.radius(), class.height());
        }
    });
}

#[test]
fn a_group_gets_places_beyond_its_own_gate_and_a_ladder() {
    let (map, soldier) = field([40, 12], |level| {
        level.place_gate(Shape::rectangle([10.5, 6.0], [1.0, 12.0], 0.0), &[1])?;
        level.set_height([25, 0, 15, 12], 4.0)?;
        level.add_link(Link::new([24.5, 1.5], [25.5, 1.5], 1.0)).map(drop)
    });
    let (planner, units) = (planner_of(map), [2.5, 3.5, 4.5].map(|y| (soldier, Point::from([2.5, y]))));
    for within in [0.0, 3.0] {
        for (team, span) in [(Some(1), 31.0..39.0), (Some(0), 7.0..10.0), (None, 7.0..10.0)] {
            let goals = planner.group_goals_for(team, &units, [35.5, 6.5], within).unwrap();
            assert!(goals.iter().all(|goal| span.contains(&goal.unwrap()[0])), "{team:?}, {within}: {goals:?}");
        }
    }
}
