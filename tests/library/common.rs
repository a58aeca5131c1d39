//! What the topics of this binary share.

use warpath::{Class, ClassId, Config, Map, MapBuilder, Path, Paths, Planner, Point, Query, Result};

use crate::support::geometry::plane;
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

/// The nodes on which a unit could report this x, y and height, the nearest in height first.
pub fn nodes_under(reference: &Reference, at: [f32; 3]) -> Vec<usize> {
    let off = |node: usize| (f64::from(at[2]) - reference.nodes[node].height).abs();
    let stack = reference.stack(plane(&at).floor().as_ivec2());
    let mut nodes: Vec<_> = stack.filter(|&node| off(node) <= f64::from(reference.class.max_step()) + 1e-3).collect();
    nodes.sort_by_key(|&node| off(node).to_bits());
    nodes
}

/// Asserts that the disc can slide along a path, at the heights and the cost that it reports. Gives
/// the node on which it ends.
pub fn walk(reference: &Reference, path: Path) -> usize {
    let walks: Vec<_> =
        nodes_under(reference, path.points()[0]).into_iter().map(|start| walk_from(reference, start, path)).collect();
    let end = walks.iter().flatten().next();
    *end.unwrap_or_else(|| panic!("radius {}: {walks:?} on {path:?}", reference.class.radius()))
}

fn walk_from(reference: &Reference, mut node: usize, path: Path) -> Result<usize, String> {
    let (points, mut seconds) = (path.points(), 0.0);
    for (from, to) in points[..1].iter().chain(points).zip(points) {
        let slide = reference.slide(node, from, to).filter(|slide| slide.depth <= MAY_PASS);
        let slide = slide.ok_or_else(|| format!("hits a wall from {from:?} to {to:?}"))?;
        (node, seconds) = (slide.node, seconds + slide.seconds);
        if !nodes_under(reference, *to).contains(&node) {
            return Err(format!("{to:?} is on a node of height {}", reference.nodes[node].height));
        }
    }
    if (f64::from(path.cost()) - seconds).abs() > 2e-3 * seconds + 2e-3 {
        return Err(format!("takes {seconds} s"));
    }
    Ok(node)
}

/// Level ground with whatever `lay_out` adds, and a soldier of radius 0.4 and speed 1.
pub fn field(size: [u32; 2], lay_out: impl FnOnce(&mut MapBuilder) -> Result<()>) -> (Map, ClassId) {
    let mut level = Map::builder(size[0], size[1]).unwrap();
    let soldier = level.add_class(Class::new(0.4, 1.0)).unwrap();
    lay_out(&mut level).unwrap();
    (level.build().unwrap(), soldier)
}

pub fn open_field(size: [u32; 2]) -> (Map, ClassId) {
    field(size, |_| Ok(()))
}
