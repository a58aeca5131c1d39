//! Solves many queries at once.

use super::paths::{CHUNK, Chunk};
use super::query::Goal;
use super::{Paths, Planner, Query, Status, Target};
use crate::error::{Error, Result};
use crate::geometry::direction_of;
use crate::nav::total_cost;
use crate::profile::zone;
use crate::search::{
    Breach, Bystanders, Chassis, Destination, Hindrance, Mark, Network, Outcome, Request, Searcher, Sight,
};

/// Says which item of a list an error is about.
pub(super) fn numbered(what: &str, index: usize) -> impl Fn(Error) -> Error {
    move |error| Error::new(error.kind(), format!("{what} {index}: {error}"))
}

impl Planner {
    /// Solves a batch in parallel, and replaces `paths` with the results in the same order. They
    /// are the same on any number of threads.
    ///
    /// # Errors
    /// If a query has an id that is stale or of another map, a number that is not finite, or a
    /// negative range. The error names the query, and `paths` is left as it was.
    pub fn solve(&self, queries: &[Query], paths: &mut Paths) -> Result<()> {
        self.solve_among(queries, &[], paths)
    }

    /// As [`solve`](Self::solve), with the targets that each [`Query::to_nearest`] chooses from.
    ///
    /// # Errors
    /// As `solve`. Also if a target is stale or not finite, or a query needs one and there is none.
    pub fn solve_among(&self, queries: &[Query], targets: &[Target], paths: &mut Paths) -> Result<()> {
        zone!("solve batch");
        for (index, target) in targets.iter().enumerate() {
            target.mark(&self.map).map_err(numbered("target", index))?;
        }
        for (index, query) in queries.iter().enumerate() {
            query.check(&self.map, targets).map_err(numbered("query", index))?;
        }
        if queries.len() > CHUNK {
            self.prepare();
        }
        let (chunks, marks) = paths.buffers_for(queries.len());
        marks.clear();
        marks.extend(targets.iter().flat_map(|target| target.mark(&self.map)));
        self.workers.run_with(
            queries.chunks(CHUNK).zip(chunks),
            || self.searchers.borrow(),
            |searcher, (queries, chunk)| {
                zone!("solve chunk");
                chunk.clear();
                queries.iter().for_each(|query| self.solve_one(searcher, query, marks, chunk));
            },
        );
        Ok(())
    }

    fn solve_one(&self, searcher: &mut Searcher, query: &Query, marks: &[Mark], chunk: &mut Chunk) {
        let (class, &Query { from, within, exact, team, .. }) = (query.class.index(), query);
        let into_range = |marks| match query.clear_shot {
            false => Destination::Quickest(marks, within),
            true => {
                let middle = self.map.classes[class].1.height() / 2.0;
                Destination::InSight(marks, within, Sight { eye: middle, aim: middle })
            }
        };
        let own_mark;
        let to = match query.to {
            Goal::Target(Target::Point(point)) if !query.clear_shot => Destination::Point(point, within),
            Goal::Target(target) => {
                own_mark = target.mark(&self.map).ok();
                into_range(own_mark.as_slice())
            }
            Goal::Nearest => into_range(marks),
            Goal::Away(threat, distance) => Destination::Away(threat.at, distance),
        };
        let network = self.network(class, team).breaching(query.breach);
        let bystanders = (!exact && !self.standing.is_empty()).then(|| self.bystanders(class, team, &self.standing));
        let outcome = searcher.solve(network, Request { from, to, exact, bystanders });
        let status = match outcome {
            None => Status::Failed,
            Some(Outcome { hindrance: Hindrance::Occupied | Hindrance::Blocked, .. }) => Status::Blocked,
            Some(Outcome { reachable: true, .. }) => Status::Found,
            Some(_) => Status::Nearest,
        };
        let mut cost = self.drive(searcher, network, query, bystanders, chunk);
        cost = (cost + total_cost(&searcher.path)) / self.movers[class].speed;
        chunk.points.extend(searcher.path.iter().map(|corner| network.view.position(corner.spot())));
        if network.has_links() {
            let legs = searcher.path.iter().skip(1).enumerate();
            chunk.links.extend(legs.filter_map(|(leg, end)| Some((leg, self.map.link_in_slot(end.link()?)?.0))));
        }
        for &Breach { leg, slot, seconds } in &searcher.breaches {
            let obstacles = &self.map.obstacles;
            chunk.breaches.extend(obstacles.in_slot(slot).map(|broken| (leg, obstacles.id(slot, broken.shape()))));
            cost += seconds;
        }
        chunk.finish(status, cost, outcome.filter(|_| query.to == Goal::Nearest).map(|outcome| outcome.mark));
    }

    /// Makes the path drivable, if the query asks for that. Gives what backing up adds to its cost.
    fn drive(
        &self,
        searcher: &mut Searcher,
        network: Network,
        query: &Query,
        bystanders: Option<Bystanders>,
        chunk: &mut Chunk,
    ) -> f32 {
        let Some(heading) = query.heading else { return 0.0 };
        let class = &self.map.classes[query.class.index()].1;
        let Some(chassis) = Chassis::of(class) else { return 0.0 };
        let headings = (direction_of(heading), query.facing.map(direction_of));
        let driven = searcher.make_drivable(network, chassis, headings, bystanders);
        chunk.reversals.extend(&driven.reversals);
        chunk.pivots.extend(&driven.pivots);
        match driven.cost_in_reverse {
            0.0 => 0.0,
            cost => cost * (class.speed() / class.reverse_speed() - 1.0).max(0.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::nav::Corner;
    use crate::search::{Drive, Ending, Pose};
    use crate::{Class, Config, Map, Standing};

    const GOAL: Vec2 = Vec2::new(480.5, 100.5);

    /// A wall far from the start, with gaps of one cell, and units that hold some places.
    fn held(gaps: &[u32], places: impl Iterator<Item = Vec2>) -> Planner {
        let mut level = Map::builder(512, 256).unwrap();
        let soldier = level.add_class(Class::new(0.4, 4.0)).unwrap();
        level.set_solid([400, 0, 1, 256], true).unwrap();
        gaps.iter().for_each(|&y| level.set_solid([400, y, 1, 1], false).unwrap());
        let mut planner = Planner::new(level.build().unwrap(), Config::default().with_threads(1)).unwrap();
        planner.set_standing(&places.map(|at| Standing::new(soldier, at.to_array())).collect::<Vec<_>>()).unwrap();
        planner
    }

    fn plugged(gaps: &[u32]) -> Planner {
        held(gaps, [Vec2::new(400.5, 100.5)].into_iter())
    }

    fn ringed() -> Planner {
        held(&[100], (0..40).map(|place| GOAL + Vec2::from_angle(place as f32 * 9_f32.to_radians()) * 5.0))
    }

    /// The hindrance, the work and the path. Without a work limit, standing units are ignored.
    fn go(planner: &Planner, within: f32, work_limit: Option<u32>) -> (Hindrance, u32, Vec<Corner>) {
        let all = planner.bystanders(0, None, &planner.standing);
        let bystanders = work_limit.map(|work_limit| Bystanders { work_limit, ..all });
        let (mut searcher, to) = (Searcher::default(), Destination::Point(GOAL.to_array().into(), within));
        let request = Request { from: [10.5, 100.5].into(), to, exact: false, bystanders };
        let outcome = searcher.solve(planner.network(0, None), request).unwrap();
        (outcome.hindrance, searcher.work(), searcher.path)
    }

    #[test]
    fn a_search_round_standing_units_keeps_its_work_limit_or_leaves_the_plain_path() {
        let line = held(&[100], (0..250).map(|place| Vec2::new(200.5, place as f32 * 0.9)));
        for planner in [plugged(&[100]), plugged(&[100, 240]), ringed(), line] {
            let (_, plain_work, plain_path) = go(&planner, 0.0, None);
            let (verdict, ..) = go(&planner, 0.0, Some(u32::MAX));
            assert_eq!(go(&planner, 0.0, Some(0)).0, Hindrance::Unfinished);
            for limit in (0..30).map(|step| 1000 + step * step * 60) {
                let (hindrance, work, path) = go(&planner, 0.0, Some(limit));
                assert!(work - plain_work <= limit + limit / 10, "{work} of {limit}");
                assert!(hindrance == verdict || hindrance == Hindrance::Unfinished && path == plain_path, "{limit}");
            }
        }
    }

    #[test]
    fn a_manoeuvre_is_nearly_free_in_the_open_keeps_its_work_limit_and_can_be_followed() {
        let mut level = Map::builder(64, 64).unwrap();
        let car = Class::new(0.9, 6.0).with_turn_rate(120.0).with_turn_radius(3.0).with_reverse_speed(2.0);
        let chassis = Chassis::of(&car).unwrap();
        level.add_class(car).unwrap();
        [0, 31].into_iter().for_each(|y| level.set_solid([40, y, 24, 29], true).unwrap());
        let planner = Planner::new(level.build().unwrap(), Config::default().with_threads(1)).unwrap();
        let (network, mut searcher) = (planner.network(0, None), Searcher::default());
        let mut plan = |corners: &[[f32; 2]], work_limit| {
            let route: Vec<_> = corners.iter().flat_map(|&at| network.view.locate(at.into(), None)).collect();
            let (from, route) = (Pose { spot: route[0], heading: Vec2::X }, &route[..]);
            let (gear, facing, bystanders) = (None, None, None);
            let drive = Drive { chassis, from, gear, route, facing, to_the_end: false, bystanders, work_limit };
            let ending = searcher.manoeuvre(network, &drive);
            let mut spot = from.spot;
            for leg in searcher.legs() {
                for (at, _) in (1..=20).map(|step| leg.after(leg.length * step as f32 / 20.0)) {
                    assert!(at.distance(spot.at) <= leg.length / 19.0, "{leg:?}");
                    (spot.node, spot.at) = (network.view.leeway(spot, at).unwrap().node, at);
                }
            }
            (ending, searcher.work())
        };
        assert!(matches!(plan(&[[25.0, 30.0], [2.0, 30.0]], 0), (Ending::Joined(1), ..20)));
        let alley = [[48.0, 30.0], [39.0, 30.0], [5.0, 50.0]];
        assert!(matches!(plan(&alley, u32::MAX), (Ending::Joined(2), ..2000)));
        assert!(matches!(plan(&alley, 1), (Ending::OutOfWork(1), ..300)));
    }

    #[test]
    fn a_plugged_gate_or_a_ringed_goal_is_found_blocked_with_little_work() {
        assert_eq!(go(&plugged(&[100]), 0.0, Some(5000)).0, Hindrance::Blocked);
        assert_eq!(go(&plugged(&[100, 240]), 0.0, Some(20_000)).0, Hindrance::Avoided);
        for within in [0.0, 2.0] {
            assert_eq!(go(&ringed(), within, Some(2000)).0, Hindrance::Blocked);
        }
    }
}
