//! Clear shots, as a question and as an option of a range.

use glam::Vec3;
use warpath::{Config, Map, Obstacle, Planner, Query, Shape, Shot, Status};

use crate::common::{end_of, field, mobile_nodes, planner_of, point, solve, walk};
use crate::support::geometry::{Outline, apart, plane};
use crate::support::reference::Reference;
use crate::support::seeds::{between, for_seeds, pick};
use crate::support::worlds::{any_world, class_ids, random_point};

fn is_clear(planner: &Planner, from: [f32; 3], to: [f32; 3]) -> bool {
    let [there, back] = [Shot::new(from, to), Shot::new(to, from)].map(|shot| planner.is_shot_clear(shot).unwrap());
    assert_eq!(there, back, "{from:?} {to:?}");
    there
}

#[test]
fn walls_buildings_and_ridges_stop_a_shot_unless_they_are_low() {
    let (map, _) = field([40, 40], |level| {
        level.set_solid([20, 0, 1, 10], true)?;
        level.set_height([20, 20, 1, 10], 3.0)?;
        level.set_solid([5, 35, 1, 1], true)?;
        level.set_solid([6, 34, 1, 1], true)
    });
    let mut planner = planner_of(map);
    let house = planner.place_obstacle(Shape::circle([20.0, 15.0], 2.0)).unwrap();
    planner.place_obstacle(Obstacle::new(Shape::circle([20.0, 35.0], 2.0)).with_walkable(true)).unwrap();
    let across = |planner: &Planner, y, height| is_clear(planner, [10.0, y, 1.0], [30.0, y, height]);
    assert_eq!([5.0, 15.0, 25.0, 35.0].map(|y| across(&planner, y, 1.0)), [false, false, false, true]);
    assert_eq!([4.9, 5.1].map(|height| across(&planner, 25.0, height)), [false, true]);
    assert!(!is_clear(&planner, [5.5, 34.5, 1.0], [6.5, 35.5, 1.0]) && !is_clear(&planner, [1.0; 3], [-1.0, 1.0, 1.0]));

    let at_house = Shot::new([10.0, 15.0, 1.0], [20.0, 15.0, 1.0]);
    assert_eq!([at_house, at_house.at_obstacle(house)].map(|shot| planner.is_shot_clear(shot)), [Ok(false), Ok(true)]);
    planner.set_low([20, 0, 1, 10], true).unwrap();
    planner.set_obstacle_low(house, true).unwrap();
    assert_eq!([5.0, 15.0].map(|y| across(&planner, y, 1.0)), [true; 2]);

    planner.remove_obstacle(house).unwrap();
    let mut answers = [true; 2];
    for bad in [at_house.at_obstacle(house), Shot::new([f32::NAN; 3], [0.0; 3])] {
        assert!(planner.are_shots_clear(&[at_house, bad], &mut answers).unwrap_err().to_string().contains("shot 1"));
    }
    assert!(planner.are_shots_clear(&[at_house], &mut answers).is_err() && answers == [true; 2]);
}

/// By samples along the line, each of which must pass with `margin` to spare.
fn seems_clear(map: &Map, from: Vec3, to: Vec3, margin: f32) -> bool {
    let steps = (from.distance(to) * 200.0) as u32 + 1;
    let passes = |at: Vec3| {
        map.terrain_at(at.x as u32, at.y as u32).is_some()
            && map.height_at(at.x as u32, at.y as u32).is_some_and(|height| height <= at.z)
    };
    let offsets = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|[x, y]| Vec3::new(x, y, -1.0) * margin);
    let line = [from, to].map(|end| plane(&end.to_array()));
    (0..=steps).all(|step| offsets.iter().all(|&offset| passes(from.lerp(to, step as f32 / steps as f32) + offset)))
        && map.obstacles().all(|(_, shape)| Outline::of(shape).gap(line) > f64::from(margin))
}

#[test]
fn a_batch_of_shots_agrees_with_samples_along_each() {
    for_seeds(10, |rng| {
        let planner = Planner::new(any_world(rng), Config::default().with_threads(2)).unwrap();
        let (map, size) = (planner.map(), planner.map().size());
        let lines: Vec<_> = (0..600)
            .map(|_| {
                let middle = random_point(rng, size);
                [(); 2].map(|()| {
                    let [x, y] =
                        [0, 1].map(|axis| (middle[axis] + between(rng, -5.0, 5.0)).clamp(0.1, size[axis] as f32 - 0.1));
                    Vec3::new(x, y, map.height_at(x as u32, y as u32).unwrap_or(0.0) + between(rng, 0.2, 2.0))
                })
            })
            .collect();
        let shots: Vec<_> = lines.iter().map(|[from, to]| Shot::new(from.to_array(), to.to_array())).collect();
        let mut answers = vec![false; shots.len()];
        planner.are_shots_clear(&shots, &mut answers).unwrap();
        for (&[from, to], is_clear) in lines.iter().zip(answers) {
            // Only what stands on the ground is in every shot's way.
            let is_plain = map.obstacles().map(|(id, _)| map.obstacle_properties(id).unwrap());
            if is_plain.into_iter().all(|it| it.bridge().is_none() && !it.is_low() && !it.is_walkable()) {
                assert_eq!(seems_clear(map, from, to, if is_clear { 0.0 } else { 0.01 }), is_clear, "{from} {to}");
            }
        }
    });
}

#[test]
fn a_range_with_a_clear_shot_leads_round_a_wall_but_not_round_a_chasm() {
    let (map, archer) = field([64, 64], |level| level.set_solid([30, 20, 1, 16], true));
    let mut planner = planner_of(map);
    let query = Query::new(archer, [5.5, 30.5], [34.5, 30.5]).within(12.0);
    let paths = solve(&planner, &[query, query.clear_shot(true)]);
    let [blind, aimed] = [0, 1].map(|index| end_of(paths.get(index).unwrap()));
    assert!(apart(&blind, &[22.5, 30.5]) < 0.01 && paths.iter().all(|path| path.status() == Status::Found));
    assert!(is_clear(&planner, [aimed[0], aimed[1], 1.0], [34.5, 30.5, 1.0]) && apart(&aimed, &[28.5, 40.0]) < 2.0);

    planner.set_low([30, 20, 1, 16], true).unwrap();
    assert_eq!(end_of(solve(&planner, &[query.clear_shot(true)]).get(0).unwrap()), blind);

    let tower = planner.place_obstacle(Shape::circle([50.0, 10.0], 1.0)).unwrap();
    let query = Query::to_obstacle(archer, [5.5, 10.0], tower).within(12.0).clear_shot(true);
    assert_eq!(solve(&planner, &[query]).get(0).unwrap().status(), Status::Found);
    planner.place_obstacle(Shape::circle([50.0, 10.0], 3.0)).unwrap();
    assert_eq!(solve(&planner, &[query]).get(0).unwrap().status(), Status::Nearest);
}

#[test]
fn a_path_into_sight_ends_with_a_clear_shot_and_is_as_quick_as_to_any_other_such_place() {
    for_seeds(20, |rng| {
        let planner = planner_of(any_world(rng));
        let reference = Reference::new(planner.map(), pick(rng, &class_ids(planner.map())));
        let (nodes, middle) = (mobile_nodes(&reference), reference.class.height() / 2.0);
        for _ in (0..15).filter(|_| !nodes.is_empty()) {
            let ([from, target], range) = ([(); 2].map(|()| pick(rng, &nodes)), between(rng, 2.0, 14.0));
            let ([x, y, _], ground) = (reference.stand(target), reference.nodes[target].height as f32);
            let query = Query::new(reference.id, point(reference.stand(from)), point([x, y, ground]));
            let sees = |at: [f32; 3]| {
                apart(&at, &[x, y]) <= range.into()
                    && is_clear(&planner, [at[0], at[1], at[2] + middle], [x, y, ground + middle])
            };
            let paths = solve(&planner, &[query.within(range).clear_shot(true)]);
            let path = paths.get(0).unwrap();
            walk(&reference, path);
            assert_eq!(path.status() == Status::Found, sees(end_of(path)), "{query:?} {range}: {path:?}");

            let vantages = nodes.iter().filter(|&&node| apart(&reference.stand(node), &[x, y]) < range.into());
            let rivals = vantages
                .map(|&node| Query::new(reference.id, point(reference.stand(from)), point(reference.stand(node))));
            let rivals = solve(&planner, &rivals.step_by(5).map(|query| query.exact(true)).collect::<Vec<_>>());
            for rival in rivals.iter().filter(|rival| rival.status() == Status::Found && sees(end_of(*rival))) {
                let slack = 3.0 / reference.class.speed();
                let is_as_quick = path.status() == Status::Found && path.cost() <= 1.15 * rival.cost() + slack;
                assert!(is_as_quick, "{query:?} {range}: {path:?} against {rival:?}");
            }
        }
    });
}
