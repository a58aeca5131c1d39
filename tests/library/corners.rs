//! Small maps on which a search once went wrong.

use warpath::{Class, Map, Point, Query, Status};

use crate::common::{planner_of, solve};

#[test]
fn a_disc_on_cell_corners_passes_a_wall_diagonally_both_ways() {
    let mut level = Map::builder(40, 8).unwrap();
    let class = level.add_class(Class::new(0.6, 1.0)).unwrap();
    level.set_solid([0, 0, 4, 4], true).unwrap();
    level.set_solid([5, 5, 35, 3], true).unwrap();
    let planner = planner_of(level.build().unwrap());
    let (low, high) = ([2.0, 6.0], [38.0, 2.0]);
    let paths = solve(&planner, &[Query::new(class, low, high), Query::new(class, high, low)]);
    assert!(paths.iter().all(|path| path.status() == Status::Found));
}

#[test]
fn a_path_is_clear_though_its_height_is_nearer_to_the_deck_above() {
    let mut level = Map::builder(2, 2).unwrap().heights(&[0.0, 0.45, 0.45, 1.4]).unwrap();
    let class = level.add_class(Class::new(0.17, 1.0).with_max_step(1.0).with_height(1.0)).unwrap();
    level.add_bridge([0, 0, 1, 1], 1.0).unwrap();
    let planner = planner_of(level.build().unwrap());
    let paths = solve(&planner, &[Query::new(class, Point::at_height([0.99, 0.99], 0.0), [1.5, 1.5])]);
    let points = paths.get(0).unwrap().points();
    assert!(points[0][2] > 0.5 && points.len() == 2, "{points:?}");
    assert_eq!(planner.is_path_clear(class, points), Ok(true));
}
