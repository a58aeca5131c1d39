//! Asks from the goal's side whether standing units shut it in. There the flood is small.

use glam::IVec2;

use super::rules::STEP_REACH;
use super::standing::Bystanders;
use crate::map::{Node, Spot};
use crate::search::Searcher;
use crate::search::ends::Zone;
use crate::search::kernel::{Limits, Pace, Rules};
use crate::search::network::Network;

/// The largest pocket that is looked for, in nodes: a ring of 14 cells' radius.
const POCKET: u32 = 600;

/// A flood that ends when it comes out to a spot.
struct Escape<'a> {
    bystanders: Bystanders<'a>,
    outside: Spot,
}

impl Rules for Escape<'_> {
    fn estimate(&self, _cell: IVec2) -> u64 {
        0
    }

    fn finish(&mut self, _node: Node, cell: IVec2) -> Option<u64> {
        let view = self.bystanders.view;
        // A unit that is pressed against another may leave by steps that cannot be taken backwards.
        let (at, reach) = (view.stand_point(cell), 2.0 * (STEP_REACH + view.grid.traits.radius));
        (at.distance(self.outside.at) < reach && self.bystanders.passage(self.outside, at).is_some()).then_some(0)
    }

    fn allow(&mut self, node: Node, cell: IVec2, moves: u8) -> u8 {
        moves & !self.bystanders.hindered(Spot { at: self.bystanders.view.stand_point(cell), node }, moves).blocked
    }
}

impl Searcher {
    /// Whether `to`, and every free place at the rim of `range`, is known to be cut off from `outside`.
    pub(super) fn is_shut_in(
        &mut self,
        network: Network,
        bystanders: Bystanders,
        outside: Spot,
        to: Spot,
        range: Option<Zone>,
    ) -> bool {
        self.list_goals(network.hierarchy, to, range);
        let expansions = POCKET.min(self.work_left());
        if self.goals.len() >= expansions as usize {
            return false;
        }
        self.seed_round(network.hierarchy, bystanders, to);
        for goal in self.goals.iter().filter(|goal| !bystanders.cover(goal.spot)) {
            self.fine.seed(goal.via, 0.0);
        }
        let (before, limits) = (self.fine.work, Limits { expansions, ..Limits::NONE });
        let way_out = self.fine.run(network.view, Pace::Even(1.0), limits, &mut Escape { bystanders, outside });
        let has_link_in = || network.open_ways().any(|way| self.fine.cost(way.exit.via).is_some());
        way_out.is_none() && self.fine.work - before < expansions && !has_link_in()
    }
}
