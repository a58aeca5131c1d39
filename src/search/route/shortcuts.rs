//! A bound for the fine search that allows for links which are quicker than walking straight.

use glam::IVec2;

use crate::search::ends::Goals;
use crate::search::kernel::{CELL, Ruler};
use crate::search::network::{Network, Way};

/// The most that each estimate looks at. The rest share one bound.
const MOST_LISTED: usize = 12;

/// A way that is not listed yet.
#[derive(Clone, Copy, Debug)]
struct Waiting {
    entry: IVec2,
    exit: IVec2,
    cost: u64,
    /// Lower bounds on the cost from the start to its exit, and from there to a goal.
    spent: u64,
    rest: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Shortcuts {
    /// Entries, each with a lower bound on the cost from there over its link to a goal.
    listed: Vec<(IVec2, u64)>,
    waiting: Vec<Waiting>,
    /// The least bound among those that are left over, if any is.
    floor: Option<u64>,
}

impl Shortcuts {
    /// Finds those that a path could take at a cost below `limit`, and says whether it could take any
    /// link at all. Links that cost as much as walking by `local` need no bound of their own.
    /// `ways` has those that are not ruled out, each with a lower bound on the cost from the start to its exit.
    pub fn find<'a>(
        &mut self,
        network: Network,
        goals: Goals,
        local: Ruler,
        limit: u64,
        ways: impl Iterator<Item = (&'a Way, u64)>,
    ) -> bool {
        let ruler = Ruler::new(network.graph.fastest);
        self.listed.clear();
        self.waiting.clear();
        self.floor = None;
        let mut least_on_foot = u64::MAX;
        for (way, spent) in ways.filter(|&(_, spent)| spent < limit) {
            let (entry, exit, cost) = (way.entry.cell, way.exit.cell, (way.cost * CELL) as u64);
            if cost < limit && network.is_link_open(way.slot) {
                let rest = goals.estimate(network.view, ruler, exit);
                least_on_foot = least_on_foot.min(spent + rest);
                self.waiting.extend((cost < local.octile(entry, exit)).then_some(Waiting {
                    entry,
                    exit,
                    cost,
                    spent,
                    rest,
                }));
            }
        }
        // The last link of a path is followed by a walk alone.
        if least_on_foot >= limit {
            return false;
        }
        // Dijkstra backwards from the goals, with straight lines between the links.
        while let Some((next, _)) = self.waiting.iter().enumerate().min_by_key(|(_, way)| way.cost + way.rest) {
            let way = self.waiting.swap_remove(next);
            let rest = way.cost + way.rest;
            if rest >= limit {
                break;
            }
            if way.spent + way.rest >= limit {
                continue;
            }
            if self.listed.len() == MOST_LISTED {
                self.floor = Some(rest);
                break;
            }
            self.listed.push((way.entry, rest));
            for other in &mut self.waiting {
                other.rest = other.rest.min(ruler.octile(other.exit, way.entry) + rest);
            }
        }
        true
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    /// A lower bound on the cost from a cell to a goal by way of one of them.
    #[inline]
    pub fn estimate(&self, ruler: Ruler, cell: IVec2) -> u64 {
        let bounds = self.listed.iter().map(|&(entry, rest)| ruler.octile(cell, entry) + rest);
        bounds.fold(self.floor.unwrap_or(u64::MAX), u64::min)
    }
}
