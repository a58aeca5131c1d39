//! What the topics of this binary share.

use warpath::{Config, Map, Path, Paths, Planner, Point, Query};

use crate::support::reference::{MAY_PASS, MUST_PASS, Reference};
use crate::support::seeds::{Rng, for_seeds};
use crate::support::worlds::{any_world, class_ids};

pub fn one_thread() -> Config {
    Config::default().with_threads(1)
}

pub fn planner_of(map: Map) -> Planner {
    Planner::new(map, one_thread()).unwrap()
}

pub fn solve(planner: &Planner, queries: &[Query]) -> Paths {
    let mut paths = Paths::new();
    planner.solve(queries, &mut paths).unwrap();
    paths
}

pub fn point([x, y, height]: [f32; 3]) -> Point {
    Point::at_height([x, y], height)
}

pub fn end_of(path: Path) -> [f32; 3] {
    *path.points().last().unwrap()
}

/// Runs `test` for each class of a random world.
pub fn for_classes(seeds: u64, test: impl Fn(&mut Rng, &mut Planner, &Reference)) {
    for_seeds(seeds, |rng| {
        let mut planner = planner_of(any_world(rng));
        for class in class_ids(planner.map()) {
            let reference = Reference::new(planner.map(), class);
            test(rng, &mut planner, &reference);
        }
    });
}

/// The nodes from which the class has a move.
pub fn mobile_nodes(reference: &Reference) -> Vec<usize> {
    (0..reference.nodes.len()).filter(|&node| reference.moves(node, MUST_PASS).next().is_some()).collect()
}

/// Asserts that the disc can slide along a path, at the heights and the cost that it reports. Gives
/// the node on which it ends.
pub fn walk(reference: &Reference, path: Path) -> usize {
    let points = path.points();
    let mut node = reference.locate(&points[0]).unwrap_or_else(|| panic!("{path:?} starts on no node"));
    let mut seconds = 0.0;
    for (from, to) in points[..1].iter().chain(points).zip(points) {
        let slide = reference.slide(node, from, to).filter(|slide| slide.depth <= MAY_PASS);
        let slide =
            slide.unwrap_or_else(|| panic!("{:?} hits a wall from {from:?} to {to:?}: {path:?}", reference.class));
        (node, seconds) = (slide.node, seconds + slide.seconds);
        let off = (f64::from(to[2]) - reference.nodes[node].height).abs();
        assert!(off <= f64::from(reference.class.max_step()) + 1e-3, "{to:?} is {off} off its node: {path:?}");
        assert_eq!(reference.locate(to), Some(node), "the height of {to:?} names another layer: {path:?}");
    }
    assert!((f64::from(path.cost()) - seconds).abs() <= 2e-3 * seconds + 2e-3, "{path:?} takes {seconds} s");
    node
}
