//! Paths through what can be broken, and past what a team has not seen.

use warpath::{Class, ClassId, Map, Obstacle, ObstacleId, Planner, Query, Shape, Standing, Status};

use crate::common::{end_of, planner_of, solve};
use crate::support::seeds::{between, for_seeds, pick};

const SPEED: f32 = 4.0;
const WEST: [f32; 2] = [10.5, 11.0];
const EAST: [f32; 2] = [70.5, 11.0];

/// A wall of 40 pieces from the northern edge. South of it a gap is left, or none.
fn walled(height: u32, piece: impl Fn(Obstacle) -> Obstacle) -> (Planner, ClassId, Vec<ObstacleId>) {
    let mut level = Map::builder(96, height).unwrap();
    let soldier = level.add_class(Class::new(0.4, SPEED)).unwrap();
    let shapes = (0..40).map(|number| Shape::rectangle([40.5, 1.0 + 2.0 * number as f32], [1.0, 2.0], 0.0));
    let wall = shapes.map(|shape| level.place_obstacle(piece(Obstacle::new(shape))).unwrap()).collect();
    (planner_of(level.build().unwrap()), soldier, wall)
}

fn siege(planner: &Planner, query: Query) -> (Status, Vec<ObstacleId>, f32) {
    let paths = solve(planner, &[query]);
    let path = paths.get(0).unwrap();
    (path.status(), path.breaches().iter().map(|breach| breach.1).collect(), path.cost())
}

#[test]
fn a_breach_is_taken_only_where_it_is_quicker_than_the_way_round() {
    let (mut planner, soldier, wall) = walled(90, |piece| piece.with_breach(60.0));
    let query = Query::new(soldier, WEST, EAST);
    assert_eq!(solve(&planner, &[query.breach(true)]), solve(&planner, &[query]));

    planner.set_breach(wall[5], Some(10.0)).unwrap();
    assert_eq!(siege(&planner, query.breach(true)), (Status::Found, vec![wall[5]], 60.0 / SPEED + 10.0));
    assert!(siege(&planner, query).1.is_empty());

    planner.set_breach(wall[14], Some(2.0)).unwrap();
    for query in [query, query.exact(true), query.within(3.0)] {
        let (status, broken, seconds) = siege(&planner, query.breach(true));
        assert!((status, &broken[..]) == (Status::Found, &[wall[14]]) && (18.0..21.5).contains(&seconds), "{seconds}");
    }
}

#[test]
fn a_breach_opens_what_is_shut_and_a_gate_of_ones_own_costs_nothing() {
    let (mut planner, soldier, wall) = walled(80, |piece| piece.with_breach(60.0));
    let query = Query::new(soldier, WEST, EAST).for_team(1);
    assert_eq!(siege(&planner, query).0, Status::Nearest);
    assert_eq!(siege(&planner, query.breach(true)).1, [wall[5]]);
    planner.set_gate(wall[30], &[1]).unwrap();
    assert!(matches!(siege(&planner, query.breach(true)), (Status::Found, broken, ..40.0) if broken.is_empty()));
}

#[test]
fn breaches_come_in_order_and_the_path_is_clear_once_they_are_gone() {
    for_seeds(20, |rng| {
        let mut level = Map::builder(96, 64).unwrap();
        let class = level.add_class(Class::new(pick(rng, &[0.3, 0.9]), SPEED)).unwrap();
        for (x, number) in [30.0, 60.0].into_iter().flat_map(|x| (0..16).map(move |number| (x, number))) {
            let shape = Shape::rectangle([x, 2.0 + 4.0 * number as f32], [2.0, 5.0], between(rng, -15.0, 15.0));
            level.place_obstacle(Obstacle::new(shape).with_breach(between(rng, 0.0, 20.0))).unwrap();
        }
        let mut planner = planner_of(level.build().unwrap());
        let [from, to] = [5.0, 90.0].map(|x| [x, between(rng, 2.0, 62.0)]);
        let query = Query::new(class, from, to).breach(true);
        let paths = solve(&planner, &[query, query.exact(true)]);
        let [path, exact] = [0, 1].map(|index| paths.get(index).unwrap());
        assert!(path.status() == Status::Found && path.cost() <= 1.15 * exact.cost() + 0.4, "{path:?} {exact:?}");
        let walls: Vec<_> =
            path.breaches().iter().map(|&(_, id)| planner.map().obstacle(id).unwrap().centre()[0]).collect();
        assert!(walls.is_sorted(), "{path:?}");
        for &(before, id) in path.breaches() {
            assert_eq!(planner.is_path_clear(class, &path.points()[..=before]), Ok(true), "{path:?}");
            planner.remove_obstacle(id).unwrap();
        }
        assert_eq!(planner.is_path_clear(class, path.points()), Ok(true), "{path:?}");
    });
}

#[test]
fn a_path_does_not_give_a_hidden_wall_away() {
    let (mut planner, soldier, wall) = walled(80, |piece| piece.with_hidden_from(&[1]));
    let query = Query::new(soldier, WEST, EAST);
    let paths = solve(&planner, &[query.for_team(1), query.for_team(0)]);
    let [unaware, aware] = [0, 1].map(|index| paths.get(index).unwrap());
    assert_eq!((unaware.status(), unaware.points().len(), aware.status()), (Status::Found, 2, Status::Nearest));
    assert_eq!(planner.is_path_clear_for(soldier, Some(1), unaware.points()), Ok(true));

    planner.set_standing(&[Standing::new(soldier, [39.0, 11.0])]).unwrap();
    let paths = solve(&planner, &[query.for_team(1)]);
    assert!(paths.iter().all(|path| end_of(path)[..2] == EAST && path.cost() < 61.0 / SPEED), "{paths:?}");

    planner.reveal_obstacle(wall[5], 1).unwrap();
    assert_eq!(planner.is_path_clear_for(soldier, Some(1), unaware.points()), Ok(false));
}
