//! A bound for the fine search that allows for links which are quicker than walking straight.

use glam::IVec2;

use super::fine::{CELL, Ruler};
use super::goals::Goals;
use super::network::{Network, Way};

/// The most that each estimate looks at. The rest share one bound.
const MOST_LISTED: usize = 12;

#[derive(Debug, Default)]
pub(super) struct Shortcuts {
    /// Entries, each with a lower bound on the cost from there over its link to a goal.
    listed: Vec<(IVec2, u64)>,
    /// The same for those that are not listed yet, with the cell of the exit and the link's cost.
    waiting: Vec<(IVec2, u64, IVec2, u64)>,
    /// The least bound among them, if any is left.
    floor: Option<u64>,
}

impl Shortcuts {
    /// Finds those that a path from `start` could take at a cost below `limit`. Links that cost as
    /// much as walking by `local` need no bound of their own.
    pub fn find(&mut self, network: Network, start: IVec2, goals: Goals, local: Ruler, limit: u64) {
        let ruler = Ruler::new(network.graph.fastest);
        let cost = |way: &Way| (way.cost * CELL) as u64;
        let is_quick = |way: &&Way| cost(way) < local.octile(way.entry.cell, way.exit.cell).min(limit);
        let quick = || network.overlay.ways.iter().filter(is_quick).filter(|way| network.is_link_open(way.slot));
        self.listed.clear();
        self.waiting.clear();
        self.floor = None;
        if quick().all(|way| ruler.octile(start, way.entry.cell) + cost(way) >= limit) {
            return;
        }
        self.waiting.extend(quick().map(|way| {
            (way.entry.cell, cost(way) + goals.estimate(network.view, ruler, way.exit.cell), way.exit.cell, cost(way))
        }));
        // Dijkstra backwards from the goals, with straight lines between the links.
        while let Some(next) = (0..self.waiting.len()).min_by_key(|&index| self.waiting[index].1) {
            let (entry, rest, ..) = self.waiting.swap_remove(next);
            if rest >= limit {
                break;
            }
            if self.listed.len() == MOST_LISTED {
                self.floor = Some(rest);
                return;
            }
            self.listed.push((entry, rest));
            for (_, known, exit, cost) in &mut self.waiting {
                *known = (*known).min(*cost + ruler.octile(*exit, entry) + rest);
            }
        }
        if self.estimate(ruler, start) >= limit {
            self.listed.clear();
        }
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
