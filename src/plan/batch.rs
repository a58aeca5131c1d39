//! Solves many queries at once.

use super::paths::{CHUNK, Chunk};
use super::query::Goal;
use super::{Paths, Planner, Query, Status, Target};
use crate::error::{Error, Result};
use crate::nav::total_cost;
use crate::profile::zone;
use crate::search::{Destination, Hindrance, Mark, Outcome, Request, Searcher};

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
        let own_mark;
        let to = match query.to {
            Goal::Target(Target::Point(point)) => Destination::Point(point, within),
            Goal::Target(target) => {
                own_mark = target.mark(&self.map).ok();
                Destination::Quickest(own_mark.as_slice(), within)
            }
            Goal::Nearest => Destination::Quickest(marks, within),
            Goal::Away(threat, distance) => Destination::Away(threat.at, distance),
        };
        let (network, bystanders) = (self.network(class, team), Some(self.bystanders(class, team, &self.standing)));
        let outcome = searcher.solve(network, Request { from, to, exact, bystanders });
        let status = match outcome {
            None => Status::Failed,
            Some(Outcome { hindrance: Hindrance::Occupied | Hindrance::Blocked, .. }) => Status::Blocked,
            Some(Outcome { reachable: true, .. }) => Status::Found,
            Some(_) => Status::Nearest,
        };
        chunk.points.extend(searcher.path.iter().map(|corner| network.view.position(corner.spot())));
        if network.has_links() {
            let legs = searcher.path.iter().skip(1).enumerate();
            chunk.links.extend(legs.filter_map(|(leg, end)| Some((leg, self.map.link_in_slot(end.link()?)?.0))));
        }
        let target = outcome.filter(|_| query.to == Goal::Nearest).map(|outcome| outcome.mark);
        chunk.finish(status, total_cost(&searcher.path) / self.movers[class].speed, target);
    }
}
