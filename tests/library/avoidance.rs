//! Areas that a team avoids.

use warpath::{Path, Query, Shape, Status};

use crate::common::{field, for_team_of, for_teams, open_field, planner_of, solve, walk};
use crate::edits::{assert_same_answers, rebuilt};
use crate::support::geometry::{Outline, plane, point_gap};
use crate::support::seeds::{Rng, between, for_seeds, pick};
use crate::support::worlds::{random_point, random_queries};

/// The length of a path's walked legs inside a circle, to within a tenth of a cell for each.
fn length_inside(path: Path, centre: [f32; 2], radius: f32) -> f64 {
    let is_walked = |&(index, _): &(usize, _)| path.links().iter().all(|&(entry, _)| entry != index);
    let inside = |(_, leg): (usize, &[[f32; 3]])| {
        let (from, to) = (plane(&leg[0]), plane(&leg[1]));
        let pieces = (from.distance(to) * 20.0).ceil();
        let middles = (0..pieces as u32).map(|piece| from.lerp(to, (f64::from(piece) + 0.5) / pieces));
        middles.filter(|at| at.distance(plane(&centre)) < f64::from(radius)).count() as f64 * 0.05
    };
    path.points().windows(2).enumerate().filter(is_walked).map(inside).sum()
}

#[test]
fn only_its_own_team_goes_round_an_area_and_only_while_it_is_there() {
    for (side, radius) in [(40, 3.0), (200, 3.0), (200, 40.0)] {
        let (map, soldier) = open_field([side, side]);
        let mut planner = planner_of(map);
        let (middle, straight) = (side as f32 / 2.0, (side - 4) as f32);
        let query = Query::new(soldier, [2.0, middle], [2.0 + straight, middle]);
        let plain = solve(&planner, &[query; 3]);
        let mines = planner.add_avoidance(1, Shape::circle([middle, middle], radius), 20.0).unwrap();
        let queries = [query.for_team(1), query.for_team(0), query];
        let paths = solve(&planner, &queries);
        assert!(paths.iter().skip(1).eq(plain.iter().skip(1)));

        let round = paths.get(0).unwrap();
        let legs = || round.points().windows(2).map(|leg| [plane(&leg[0]), plane(&leg[1])]);
        assert!(legs().all(|leg| point_gap(plane(&[middle, middle]), leg) > f64::from(radius) - 0.1), "{round:?}");
        let shortest = straight.hypot(2.0 * radius) / straight * plain.get(0).unwrap().cost();
        assert!(round.cost() < 1.1 * shortest, "{shortest}: {round:?}");

        planner.remove_avoidance(mines).unwrap();
        assert_eq!(solve(&planner, &queries), plain);
    }
}

#[test]
fn an_area_that_cannot_be_gone_round_is_crossed_in_the_usual_time() {
    let (map, soldier) =
        field([60, 3], |level| level.add_avoidance(0, Shape::circle([30.0, 1.5], 8.0), 100.0).map(drop));
    let (planner, query) = (planner_of(map), Query::new(soldier, [2.5, 1.5], [57.5, 1.5]));
    let paths = solve(&planner, &[query.for_team(0), query]);
    let [wary, plain] = [0, 1].map(|index| paths.get(index).unwrap());
    assert_eq!(wary.status(), Status::Found);
    assert!((1.0..1.02).contains(&(wary.cost() / plain.cost())), "{paths:?}");
}

#[test]
fn a_wary_path_can_be_walked_ends_alike_and_pays_no_more_than_the_plain_one() {
    for_teams(20, |rng, planner, reference| {
        let Some(team) = reference.team else { return };
        let queries = random_queries(rng, planner.map(), &[reference.id], 40);
        let queries: Vec<_> = queries.into_iter().map(|query| for_team_of(reference, query.within(0.0))).collect();
        let plain = solve(planner, &queries);
        let (centre, radius) = (random_point(rng, planner.map().size()), between(rng, 1.0, 20.0));
        let area = planner.add_avoidance(team, Shape::circle(centre, radius), pick(rng, &[0.5, 5.0, 100.0])).unwrap();
        for ((query, wary), plain) in queries.iter().zip(solve(planner, &queries).iter()).zip(plain.iter()) {
            assert_eq!(wary.status(), plain.status(), "{query:?}");
            if wary.status() == Status::Found {
                walk(reference, wary);
                let [wary_inside, plain_inside] = [wary, plain].map(|path| length_inside(path, centre, radius));
                let is_no_worse = wary.cost() <= plain.cost() * 1.001 || wary_inside <= plain_inside + 0.2;
                assert!(is_no_worse, "{query:?} round {centre:?}, {radius}: {wary:?} against {plain:?}");
            }
        }
        planner.remove_avoidance(area).unwrap();
    });
}

#[test]
fn a_way_through_a_minefield_is_nearly_the_cheapest_whatever_was_there_before() {
    const EXTRA_COST: f32 = 5.0;
    for_seeds(12, |rng| {
        let anywhere = |rng: &mut Rng| [(); 2].map(|()| between(rng, 0.5, 191.5));
        let (map, soldier) = field([192, 192], |level| {
            (0..30).try_for_each(|_| level.set_solid([rng.u32(..185), rng.u32(..185), 6, 6], true))
        });
        let mut planner = planner_of(map);
        let queries: Vec<_> = (0..12).map(|_| Query::new(soldier, anywhere(rng), anywhere(rng)).for_team(0)).collect();
        let mut mines = Vec::new();
        for _ in 0..3 {
            for _ in 0..mines.len() / 2 {
                let (id, _, _) = mines.swap_remove(rng.usize(..mines.len()));
                planner.remove_avoidance(id).unwrap();
            }
            for _ in 0..40 {
                let (at, radius) = (anywhere(rng), pick(rng, &[1.0, 3.0, 3.0, 3.0, 14.0]));
                mines.push((planner.add_avoidance(0, Shape::circle(at, radius), EXTRA_COST).unwrap(), at, radius));
            }
            let price = |path: Path| {
                let inside: f64 = mines.iter().map(|&(_, at, radius)| length_inside(path, at, radius)).sum();
                f64::from(path.cost()) + f64::from(EXTRA_COST) * inside
            };
            let exact = solve(&planner, &queries.iter().map(|query| query.exact(true)).collect::<Vec<_>>());
            for (path, exact) in solve(&planner, &queries).iter().zip(exact.iter()) {
                assert!(price(path) <= 1.15 * price(exact) + 3.0, "{} for {}: {path:?}", price(path), price(exact));
            }
            assert_same_answers(&planner, &planner_of(rebuilt(planner.map())), &queries);
        }
    });
}

#[test]
fn a_path_goes_round_a_turned_rectangle_and_straight_out_of_one() {
    let (map, soldier) = open_field([200, 200]);
    let mut planner = planner_of(map);
    let field = Shape::rectangle([100.0, 100.0], [60.0, 10.0], 80.0);
    planner.add_avoidance(0, field, 50.0).unwrap();
    let queries = [([5.0, 100.0], [195.0, 100.0]), ([100.0, 100.0], [120.0, 195.0])];
    let paths = solve(&planner, &queries.map(|(from, to)| Query::new(soldier, from, to).for_team(0)));
    let core = Outline::of(&Shape::rectangle(field.centre(), [59.8, 9.8], 80.0));
    let [round, out] = [0, 1].map(|index| paths.get(index).unwrap());
    assert!(round.points().windows(2).all(|leg| core.gap([plane(&leg[0]), plane(&leg[1])]) > 0.0), "{round:?}");
    assert!(round.cost() < 202.0 && plane(&out.points()[1]).distance(plane(&[100.0, 100.0])) < 5.5, "{paths:?}");
}
