//! Whether a building fits, and whether it would cut a way off.

use warpath::{ErrorKind, Link, Shape, Site, Terrain};

use crate::common::{field, for_teams, mobile_nodes, planner_of, point};
use crate::support::seeds::{between, one_in, pick};
use crate::support::worlds::{random_point, random_shape};

#[test]
fn a_site_says_what_is_wrong_with_it() {
    let (map, _) = field([40, 20], |level| {
        level.set_solid([10, 5, 1, 1], true)?;
        level.set_terrain([15, 5, 1, 1], Terrain::WATER)?;
        level.set_height([20, 5, 1, 1], 0.5)?;
        level.add_bridge([30, 10, 6, 6], 3.0)?;
        level.place_gate(Shape::rectangle([26.0, 5.0], [2.0, 2.0], 0.0), &[0]).map(drop)
    });
    let gate = map.obstacles().next().unwrap().0;
    let site = |at, degrees, max_rise| map.check_site(Shape::rectangle(at, [2.0, 2.0], degrees), max_rise).unwrap();
    assert_eq!(site([0.9, 5.0], 0.0, 0.0), Site::OffMap);
    assert_eq!(site([10.0, 5.0], 0.0, 0.0), Site::Solid([10, 5]));
    assert_eq!(site([15.0, 5.0], 0.0, 0.0), Site::Water([15, 5]));
    assert!(matches!(site([20.0, 5.0], 0.0, 0.4), Site::Uneven([_, [20, 5]])));
    assert_eq!(site([20.0, 5.0], 0.0, 0.5), Site::Fits);
    assert_eq!(site([27.9, 5.0], 0.0, 0.0), Site::Obstacle(gate));
    // Edge to edge it fits, but turned its corner reaches in.
    for (at, turned) in
        [([1.0, 5.0], Site::OffMap), ([9.0, 5.5], Site::Solid([10, 5])), ([28.0, 5.0], Site::Obstacle(gate))]
    {
        assert_eq!([site(at, 90.0, 0.0), site(at, 45.0, 0.0)], [Site::Fits, turned]);
    }
    assert_eq!(site([33.0, 13.0], 0.0, 0.0), Site::Fits);
    for (radius, max_rise) in [(f32::NAN, 0.0), (0.0, 0.0), (1.0, -1.0)] {
        let error = map.check_site(Shape::circle([5.0, 5.0], radius), max_rise).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidValue);
    }
}

#[test]
fn a_tower_in_the_last_gap_cuts_off_those_without_a_gate_or_a_ladder() {
    let (map, soldier) = field([80, 40], |level| {
        level.set_solid([40, 2, 1, 36], true)?;
        level.place_gate(Shape::rectangle([40.5, 39.0], [1.0, 2.0], 0.0), &[1]).map(drop)
    });
    let (mut planner, tower) = (planner_of(map), Shape::rectangle([40.5, 1.0], [2.0, 2.0], 0.0));
    let (west, east) = ([5.5, 20.5], [75.5, 20.5]);
    assert_eq!(planner.would_cut_off(tower, soldier, Some(0), west, east), Ok(true));
    assert_eq!(planner.would_cut_off(tower, soldier, Some(1), west, east), Ok(false));
    planner.add_link(Link::new([39.5, 20.5], [41.5, 20.5], 2.0)).unwrap();
    assert_eq!(planner.would_cut_off(tower, soldier, Some(0), west, east), Ok(false));
    assert_eq!(planner.would_cut_off(tower, soldier, Some(0), east, west), Ok(true));
}

#[test]
fn the_forecast_of_a_cut_is_what_placing_the_obstacle_does() {
    for_teams(25, |rng, planner, reference| {
        let (nodes, size, class, team) = (mobile_nodes(reference), planner.map().size(), reference.id, reference.team);
        for _ in 0..nodes.len().min(5) {
            let wall =
                Shape::rectangle(random_point(rng, size), [between(rng, 10.0, 150.0), 1.0], between(rng, 0.0, 180.0));
            let shape = if one_in(rng, 3) { random_shape(rng, size) } else { wall };
            let mut built = planner.clone();
            built.place_obstacle(shape).unwrap();
            for _ in 0..20 {
                let [from, to] = [(); 2].map(|()| point(reference.stand(pick(rng, &nodes))));
                let has_way = |planner: &warpath::Planner| {
                    [from, to].iter().all(|&to| planner.reachable_for(class, team, from, to).unwrap())
                };
                let forecast = planner.would_cut_off(shape, class, team, from, to).unwrap();
                let is_cut = has_way(planner) && !has_way(&built);
                assert_eq!(forecast, is_cut, "{shape:?}, {team:?}: {from:?} to {to:?}");
            }
        }
    });
}

#[test]
fn a_tower_on_the_foot_of_a_ladder_cuts_off_only_if_it_leaves_no_way_in() {
    let (map, soldier) = field([40, 20], |level| {
        level.set_solid([20, 0, 1, 20], true)?;
        level.add_link(Link::new([18.0, 10.0], [22.5, 10.5], 2.0)).map(drop)
    });
    let (planner, west, east, mut verdicts) = (planner_of(map), [5.5, 10.5], [35.5, 10.5], Vec::new());
    for tower in (1..30).map(|tenths| Shape::circle([18.1, 10.05], tenths as f32 * 0.05)) {
        let mut built = planner.clone();
        built.place_obstacle(tower).unwrap();
        verdicts.push(planner.would_cut_off(tower, soldier, None, west, east).unwrap());
        assert_eq!(verdicts.last(), Some(&!built.reachable(soldier, west, east).unwrap()), "{tower:?}");
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}
