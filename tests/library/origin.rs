//! Starts on random worlds, with what Dijkstra finds from them.

use warpath::{Path, Planner, Point, Query, Status};

use crate::common::{end_of, for_classes, for_team_of, for_teams, mobile_nodes, point, solve, walk};
use crate::support::geometry::apart;
use crate::support::reference::{MAY_PASS, MUST_PASS, Reference};
use crate::support::seeds::{Rng, between, one_in, pick};
use crate::support::worlds::{TERRAINS, random_point};

/// A clear start, and the seconds from it to every node.
pub struct Origin<'a> {
    pub planner: &'a Planner,
    pub reference: &'a Reference,
    pub at: [f32; 3],
    /// By the moves that must pass, so no optimum is above it.
    pub most: Vec<f64>,
    /// By the moves that may pass, so no optimum is below it.
    pub least: Vec<f64>,
    pub reached: Vec<usize>,
}

/// Runs `test` many times from each of a few stand points of each class, on worlds without gates
/// and links and on worlds with them.
pub fn for_origins(seeds: u64, times: usize, test: impl Fn(&mut Rng, &Origin)) {
    let from_origins = |rng: &mut Rng, planner: &mut Planner, reference: &Reference| {
        let nodes = mobile_nodes(reference);
        for _ in 0..nodes.len().min(4) {
            let node = pick(rng, &nodes);
            let [most, least] = [MUST_PASS, MAY_PASS].map(|graze| reference.flood(node, graze));
            let reached = nodes.iter().copied().filter(|&node| most[node].is_finite()).collect();
            let origin = Origin { planner, reference, at: reference.stand(node), most, least, reached };
            (0..times).for_each(|_| test(rng, &origin));
        }
    };
    for_classes(seeds, from_origins);
    for_teams(seeds, from_origins);
}

impl Origin<'_> {
    pub fn query(&self, to: impl Into<Point>) -> Query {
        for_team_of(self.reference, Query::new(self.reference.id, point(self.at), to))
    }

    /// Solves a query, walks its path, and hands that to `judge` with the node on which it ends.
    pub fn judge(&self, query: Query, judge: impl FnOnce(Path, usize)) {
        let paths = solve(self.planner, &[query]);
        let path = paths.get(0).unwrap();
        assert_eq!(path.points()[0][..2], self.at[..2], "{query:?}");
        judge(path, walk(self.reference, path));
    }

    /// The most seconds that a path may take.
    pub fn bound(&self, optimum: f64) -> f64 {
        let class = &self.reference.class;
        let factors = TERRAINS.iter().map(|&terrain| class.speed_on(terrain)).filter(|&factor| factor > 0.0);
        let slowest_cell = 1.0 / f64::from(class.speed() * factors.fold(1.0, f32::min));
        1.15 * optimum + 1.5 * slowest_cell
    }

    /// The seconds to the quickest stand point that `accepts` takes, if one can be reached.
    pub fn quickest(&self, accepts: impl Fn(&[f32; 3]) -> bool) -> Option<f64> {
        let accepted = self.reached.iter().filter(|&&node| accepts(&self.reference.stand(node)));
        accepted.map(|&node| self.most[node]).reduce(f64::min)
    }

    pub fn assert_short(&self, query: Query, path: Path, optimum: f64) {
        let bound = self.bound(optimum);
        assert!(f64::from(path.cost()) <= bound, "optimum {optimum}, bound {bound}: {query:?} {path:?}");
    }

    pub fn assert_nearest(&self, goal: &[f32], path: Path) {
        let closest = self.reached.iter().map(|&node| apart(&self.reference.stand(node), goal)).fold(1e9, f64::min);
        assert_eq!(path.status(), Status::Nearest);
        assert!(apart(&end_of(path), goal) <= closest + 1.5, "{closest} from {goal:?} is possible: {path:?}");
    }

    /// Near the start, anywhere on the map, or off it.
    pub fn any_goal(&self, rng: &mut Rng) -> [f32; 2] {
        match rng.u32(..8) {
            0 => [(); 2].map(|()| between(rng, -100.0, 200.0)),
            1..4 => [0, 1].map(|axis| self.at[axis] + between(rng, -10.0, 10.0)),
            _ => random_point(rng, self.planner.map().size()),
        }
    }

    /// Often a near one: short paths have the least slack.
    pub fn reached_node(&self, rng: &mut Rng) -> usize {
        let draws = if one_in(rng, 2) { 1 } else { rng.u32(2..60) };
        let distance = |&node: &usize| apart(&self.reference.stand(node), &self.at).to_bits();
        (0..draws).map(|_| pick(rng, &self.reached)).min_by_key(distance).unwrap()
    }
}
