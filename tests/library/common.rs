//! What the topics of this binary share.

use warpath::{Class, ClassId, Config, Map, MapBuilder, Path, Paths, Planner, Point, Query, Result};

use crate::support::change::Change;
use crate::support::geometry::plane;
use crate::support::reference::{MAY_PASS, MUST_PASS, Reference};
use crate::support::seeds::{Rng, between, for_seeds, one_in, pick};
use crate::support::worlds::{RADII, any_world, class_ids};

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

/// The same on a world with gates and links, for a random team or none. Some worlds have a flyer too.
pub fn for_teams(seeds: u64, test: impl Fn(&mut Rng, &mut Planner, &Reference)) {
    for_seeds(seeds, |rng| {
        let mut planner = planner_of(any_world(rng));
        if one_in(rng, 4) {
            planner.add_class(Class::new(pick(rng, &RADII), between(rng, 2.0, 6.0)).with_flying(true)).unwrap();
        }
        for _ in 0..rng.u32(1..25) {
            Change::random_passage(rng, planner.map()).on_planner(&mut planner).unwrap();
        }
        for class in class_ids(planner.map()) {
            let reference = Reference::for_team(planner.map(), class, pick(rng, &[None, Some(0), Some(0), Some(1)]));
            test(rng, &mut planner, &reference);
        }
    });
}

/// A query for the reference's team.
pub fn for_team_of(reference: &Reference, query: Query) -> Query {
    reference.team.map_or(query, |team| query.for_team(team))
}

/// The nodes from which the class has a move.
pub fn mobile_nodes(reference: &Reference) -> Vec<usize> {
    (0..reference.nodes.len()).filter(|&node| reference.moves(node, MUST_PASS).next().is_some()).collect()
}

/// The nodes on which a unit could report this x, y and height, the nearest in height first.
pub fn nodes_under(reference: &Reference, at: [f32; 3]) -> Vec<usize> {
    let off = |node: usize| (f64::from(at[2]) - reference.nodes[node].height).abs();
    let stack = reference.stack(plane(&at).floor().as_ivec2());
    let mut nodes: Vec<_> = stack.filter(|&node| reference.allows_height(node, at[2])).collect();
    nodes.sort_by_key(|&node| off(node).to_bits());
    nodes
}

/// Asserts that the disc can slide along a path and take its links, at the heights and the cost that
/// it reports. Gives the node on which it ends.
pub fn walk(reference: &Reference, path: Path) -> usize {
    let walks: Vec<_> =
        nodes_under(reference, path.points()[0]).into_iter().map(|start| walk_from(reference, start, path)).collect();
    let end = walks.iter().flatten().next();
    *end.unwrap_or_else(|| panic!("radius {}: {walks:?} on {path:?}", reference.class.radius()))
}

fn walk_from(reference: &Reference, mut node: usize, path: Path) -> Result<usize, String> {
    let (points, mut seconds) = (path.points(), 0.0);
    for (index, (from, to)) in points[..1].iter().chain(points).zip(points).enumerate() {
        let link = path.links().iter().find(|(entry, _)| entry + 1 == index).map(|&(_, link)| link);
        let slide = link.map_or_else(|| reference.slide(node, from, to), |link| reference.cross(link, node, from, to));
        let slide = slide.filter(|slide| slide.depth <= MAY_PASS);
        let slide = slide.ok_or_else(|| format!("has no way from {from:?} to {to:?}"))?;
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
