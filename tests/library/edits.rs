//! An edited map answers as one that was built afresh.

use warpath::{Axis, Class, Map, Path, Planner, Query, Shape, Status, Terrain};

use crate::common::{open_field, planner_of, solve, walk};
use crate::support::change::Change;
use crate::support::reference::Reference;
use crate::support::seeds::{Rng, for_seeds, one_in, pick};
use crate::support::worlds::{RADII, any_world, class_ids, layered_world, random_point, random_queries};

/// The same map with no history, and its obstacles in the reverse order.
pub fn rebuilt(map: &Map) -> Map {
    let [width, height] = map.size();
    let cells = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let heights: Vec<_> = cells().map(|(x, y)| map.height_at(x, y).unwrap()).collect();
    let terrains: Vec<_> = cells().map(|(x, y)| map.terrain_at(x, y).unwrap_or_default()).collect();
    let solids: Vec<_> = cells().map(|(x, y)| map.terrain_at(x, y).is_none()).collect();
    let level =
        Map::builder(width, height).and_then(|level| level.heights(&heights)?.terrains(&terrains)?.solids(&solids));
    let mut level = level.unwrap();
    for (id, bridge) in map.bridges() {
        assert_eq!(level.add_bridge(bridge.rect(), bridge.height()), Ok(id));
        if !bridge.is_intact() {
            level.destroy_bridge(id).unwrap();
        }
    }
    for (id, _) in map.obstacles().collect::<Vec<_>>().into_iter().rev() {
        level.place_obstacle(map.obstacle_properties(id).unwrap().clone()).unwrap();
    }
    for (id, class) in map.classes() {
        assert_eq!(level.add_class(class.clone()), Ok(id));
    }
    for (_, link) in map.links() {
        level.add_link(link.clone()).unwrap();
    }
    for (_, area) in map.avoidances() {
        level.add_avoidance(area.team(), *area.shape(), area.extra_cost()).unwrap();
    }
    level.build().unwrap()
}

/// A map that is built afresh gives its links other ids.
fn without_ids(path: Path<'_>) -> (Status, f32, &[[f32; 3]], Vec<usize>) {
    (path.status(), path.cost(), path.points(), path.links().iter().map(|&(entry, _)| entry).collect())
}

pub fn assert_same_answers(one: &Planner, other: &Planner, queries: &[Query]) {
    for class in class_ids(one.map()) {
        assert!(one.debug_nodes(class) == other.debug_nodes(class), "the nodes differ");
        assert!(one.debug_portals(class) == other.debug_portals(class), "the portals differ");
    }
    for ((query, path), other_path) in queries.iter().zip(solve(one, queries).iter()).zip(solve(other, queries).iter())
    {
        assert_eq!(without_ids(path), without_ids(other_path), "{query:?}");
    }
}

/// Makes a few edits, and now and then a call that brings one class's grid up to date in between.
fn edit_and_compare(rng: &mut Rng, planner: &mut Planner) {
    for _ in 0..rng.u32(1..8) {
        let draw = if one_in(rng, 4) { Change::random_siege } else { Change::any };
        draw(rng, planner.map()).on_planner(planner).unwrap();
        if one_in(rng, 4) {
            let (class, at) = (pick(rng, &class_ids(planner.map())), random_point(rng, planner.map().size()));
            planner.reach_along(class, None, at, at).unwrap();
        }
    }
    let mut queries = random_queries(rng, planner.map(), &class_ids(planner.map()), 100);
    queries[..60].iter_mut().for_each(|query| *query = query.for_team(rng.u32(..2)));
    assert_same_answers(planner, &planner_of(rebuilt(planner.map())), &queries);
}

#[test]
fn any_sequence_of_edits_gives_the_answers_of_a_fresh_map() {
    for_seeds(15, |rng| {
        let mut planner = planner_of(any_world(rng));
        for _ in 0..6 {
            if one_in(rng, 6) {
                planner.add_class(Class::new(pick(rng, &RADII), 4.0).with_flying(rng.bool())).unwrap();
            }
            edit_and_compare(rng, &mut planner);
        }
    });
}

/// On a small map an edit touches so much that the tables are measured anew, not repaired.
#[test]
fn edits_of_a_large_map_give_the_answers_of_a_fresh_one() {
    for_seeds(2, |rng| {
        let radius = pick(rng, &RADII);
        let mut planner = planner_of(layered_world(rng, [288, 224], &[radius]));
        (0..5).for_each(|_| edit_and_compare(rng, &mut planner));
    });
}

#[test]
fn paths_on_an_edited_map_can_be_walked() {
    for_seeds(25, |rng| {
        let mut planner = planner_of(any_world(rng));
        for _ in 0..40 {
            Change::random(rng, planner.map()).on_planner(&mut planner).unwrap();
        }
        for class in class_ids(planner.map()) {
            let reference = Reference::new(planner.map(), class);
            let paths = solve(&planner, &random_queries(rng, planner.map(), &[class], 150));
            paths.iter().filter(|path| !path.points().is_empty()).for_each(|path| _ = walk(&reference, path));
        }
    });
}

#[test]
fn edits_change_their_own_cells_and_no_others() {
    let mut planner = planner_of(open_field([8, 12]).0);
    planner.set_height([5, 0, 1, 12], 2.0).unwrap();
    planner.add_ramp([2, 1, 3, 1], Axis::X).unwrap();
    planner.set_terrain([1, 1, 2, 1], Terrain::ROAD).unwrap();
    planner.set_solid([2, 1, 2, 1], true).unwrap();
    let row = |planner: &Planner, y| {
        [1, 2, 3, 4, 5, 6].map(|x| (planner.map().terrain_at(x, y), planner.map().height_at(x, y).unwrap()))
    };
    let (road, ground) = (Some(Terrain::ROAD), Some(Terrain::GROUND));
    assert_eq!(row(&planner, 1), [(road, 0.0), (None, 0.5), (None, 1.0), (ground, 1.5), (ground, 2.0), (ground, 0.0)]);
    assert_eq!(row(&planner, 2), [0.0, 0.0, 0.0, 0.0, 2.0, 0.0].map(|height| (ground, height)));

    planner.set_solid([2, 1, 2, 1], false).unwrap();
    assert_eq!(row(&planner, 1)[1..3], [(road, 0.5), (ground, 1.0)]);
}

#[test]
fn overlapping_obstacles_block_until_the_last_has_gone() {
    let (map, class) = open_field([40, 12]);
    let mut planner = planner_of(map);
    let old = solve(&planner, &[Query::new(class, [2.5, 6.5], [38.5, 6.5])]);
    let is_open = |planner: &Planner| {
        let open = planner.reachable(class, [2.5, 6.5], [38.5, 6.5]).unwrap();
        assert_eq!(planner.is_path_clear(class, old.get(0).unwrap().points()), Ok(open));
        open
    };
    let fences =
        [0.0, 10.0].map(|turn| planner.place_obstacle(Shape::rectangle([32.0, 6.0], [0.2, 30.0], turn)).unwrap());
    assert!(!is_open(&planner));
    planner.remove_obstacle(fences[0]).unwrap();
    assert!(!is_open(&planner));
    planner.remove_obstacle(fences[1]).unwrap();
    assert!(is_open(&planner));
}
