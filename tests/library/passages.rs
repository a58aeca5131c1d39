//! Gates, links and flyers on random worlds, against the reference model.

use warpath::{Class, Link, Query, Shape, Status};

use crate::common::{field, for_team_of, for_teams, mobile_nodes, planner_of, point, solve, walk};
use crate::edits::{assert_same_answers, rebuilt};
use crate::support::reference::{MAY_PASS, MUST_PASS, Reference};
use crate::support::seeds::{Rng, between, for_seeds, one_in, pick};
use crate::support::worlds::random_queries;

#[test]
fn a_team_reaches_what_its_gates_and_the_links_lead_to() {
    for_teams(30, |rng, planner, reference| {
        let nodes = mobile_nodes(reference);
        for _ in 0..nodes.len().min(3) {
            let start = pick(rng, &nodes);
            let [must, may] = [MUST_PASS, MAY_PASS].map(|graze| reference.flood(start, graze));
            for goal in (0..100).map(|_| pick(rng, &nodes)) {
                let [from, to] = [start, goal].map(|node| point(reference.stand(node)));
                let is_reachable = planner.reachable_for(reference.id, reference.team, from, to).unwrap();
                let agrees = if is_reachable { may[goal].is_finite() } else { must[goal].is_infinite() };
                assert!(agrees, "{from:?} to {to:?} is reachable for {:?}: {is_reachable}", reference.team);
            }
        }
    });
}

#[test]
fn every_path_can_be_followed_by_its_team() {
    for_teams(30, |rng, planner, reference| {
        let queries = random_queries(rng, planner.map(), &[reference.id], 100);
        let queries: Vec<_> = queries.into_iter().map(|query| for_team_of(reference, query)).collect();
        for path in solve(planner, &queries).iter().filter(|path| path.status() != Status::Failed) {
            walk(reference, path);
            assert_eq!(planner.is_path_clear_for(reference.id, reference.team, path.points()), Ok(true), "{path:?}");
        }
    });
}

#[test]
fn the_planner_and_the_model_time_a_gate_a_drop_and_a_flight_alike() {
    let (west, east) = ([2.5, 1.5], [22.5, 1.5]);
    let (map, soldier) = field([25, 3], |level| {
        level.place_gate(Shape::rectangle([7.5, 1.5], [1.0, 3.0], 0.0), &[1])?;
        level.set_height([0, 0, 15, 3], 4.0)?;
        level.add_link(Link::new([14.5, 1.5], [15.5, 1.5], 3.0)).map(drop)
    });
    let mut planner = planner_of(map);
    let flyer = planner.add_class(Class::new(2.0, 4.0).with_flying(true)).unwrap();
    let trips = [
        (soldier, Some(1), [west, east], Some(22.0)),
        (soldier, Some(1), [east, west], None),
        (soldier, Some(0), [west, east], None),
        (soldier, None, [west, east], None),
        (flyer, None, [east, west], Some(5.0)),
    ];
    for (class, team, [from, to], seconds) in trips {
        let reference = Reference::for_team(planner.map(), class, team);
        let modelled = reference.flood(reference.locate(&from).unwrap(), MUST_PASS)[reference.locate(&to).unwrap()];
        assert_eq!(modelled, seconds.map_or(f64::INFINITY, f64::from));
        let paths = solve(&planner, &[for_team_of(&reference, Query::new(class, from, to))]);
        assert_eq!(paths.iter().find(|path| path.status() == Status::Found).map(|path| path.cost()), seconds);
    }
}

/// Landmarks are repaired in place, and a slip there shows only as another route of much the same cost.
#[test]
fn links_that_have_been_through_edits_give_the_paths_of_a_fresh_map() {
    for_seeds(6, |rng| {
        let anywhere = |rng: &mut Rng| [(); 2].map(|()| between(rng, 0.5, 319.5));
        let (map, soldier) = field([320, 320], |level| level.set_solid([150, 0, 3, 320], true));
        let mut planner = planner_of(map);
        let scout = planner.add_class(Class::new(0.4, 3.0)).unwrap();
        let (mut links, mut hub) = (Vec::new(), anywhere(rng));
        for round in 0..60 {
            hub = if one_in(rng, 12) { anywhere(rng) } else { hub };
            let near_hub = hub.map(|value| (value + between(rng, -3.0, 3.0)).clamp(0.5, 319.5));
            let at = if one_in(rng, 2) { near_hub } else { anywhere(rng) };
            let [x, y] = at.map(|value| (value as u32).min(280));
            match rng.u32(..8) {
                0..3 => {
                    let link = Link::new(at, anywhere(rng), pick(rng, &[0.0, 2.0, 900.0])).both_ways(one_in(rng, 2));
                    links.push(planner.add_link(link).unwrap());
                }
                3 if !links.is_empty() => planner.remove_link(links.swap_remove(rng.usize(..links.len()))).unwrap(),
                4 => _ = planner.place_obstacle(Shape::circle(at, between(rng, 0.5, 4.0))).unwrap(),
                _ => planner.set_solid([x, y, rng.u32(1..40), rng.u32(1..40)], !one_in(rng, 3)).unwrap(),
            }
            // The scout shares the soldier's hierarchy, and sleeps through many of its rebuilds.
            solve(&planner, &[Query::new(soldier, hub, at)]);
            if round % 20 == 19 || one_in(rng, 8) {
                let queries = (0..60).map(|_| Query::new(pick(rng, &[soldier, scout]), anywhere(rng), anywhere(rng)));
                assert_same_answers(&planner, &planner_of(rebuilt(planner.map())), &queries.collect::<Vec<_>>());
            }
        }
    });
}
