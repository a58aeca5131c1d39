//! Small maps on which a search once went wrong.

use warpath::{Class, Map, Query, Status};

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
