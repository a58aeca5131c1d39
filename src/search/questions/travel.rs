//! The costs from one point to many.
//!
//! Far goals share a flood over portals. That is too coarse for near ones, which share a fine flood.

use glam::IVec2;

use crate::map::Node;
use crate::nav::{Corner, total_cost};
use crate::point::Point;
use crate::search::Searcher;
use crate::search::ends::End;
use crate::search::kernel::{Leap, Limits, Rules};
use crate::search::network::Network;
use crate::search::route::PORTAL_SLACK;

/// A flood over portals costs as much as one path for each so many of them.
const PORTALS_PER_PATH: usize = 200;
/// Up to this many near goals are quicker to find one by one.
const FEW_NEAR: usize = 8;
/// A route over portals keeps the promised bound if it is this many times their slack.
const FAR: f32 = 10.0;

#[derive(Debug, Default)]
pub(crate) struct TravelScratch {
    /// The goals whose costs are not known yet, each with its place in the caller's list.
    open: Vec<(End, usize)>,
    /// The same for those that need a path of their own.
    apart: Vec<(End, usize)>,
}

/// A fine flood that ends once it has met some nodes.
struct Flood<'a> {
    network: Network<'a>,
    /// Sorted by node.
    goals: &'a [(End, usize)],
    left: usize,
}

impl Rules for Flood<'_> {
    const PRUNES: bool = true;

    fn estimate(&self, _cell: IVec2) -> u64 {
        0
    }

    fn finish(&mut self, node: Node, _cell: IVec2) -> Option<u64> {
        let first = self.goals.partition_point(|(goal, _)| goal.via < node);
        self.left =
            self.left.saturating_sub(self.goals[first..].iter().take_while(|(goal, _)| goal.via == node).count());
        (self.left == 0).then_some(0)
    }

    fn leaps(&self, node: Node, leap: impl FnMut(Leap)) {
        self.network.leaps(node, leap);
    }
}

impl Searcher {
    /// Sets each of `costs` to the cost to the same place of `points`, if that can be reached.
    pub fn travel_costs(&mut self, network: Network, from: Point, points: &[Point], costs: &mut [Option<f32>]) {
        costs.fill(None);
        let Some(start) = network.start_at(from) else { return };
        let mut scratch = std::mem::take(&mut self.travel);
        let TravelScratch { open, apart } = &mut scratch;
        self.reach.begin(network.surface_of(&start));
        for (number, &point) in points.iter().enumerate() {
            if let Some(goal) = self.reach.end_at(network, point) {
                open.push((goal, number));
                continue;
            }
            // A start between obstacles may be tied to another surface for this goal.
            let mut retied = start;
            if let Some(goal) = self.reach.join(network, &mut retied, point) {
                costs[number] = Some(self.path_cost(network, &retied, &goal));
            }
            self.reach.begin(network.surface_of(&start));
        }
        // The floods know nothing of tolls, which change the way that is taken.
        if !network.has_tolls() && open.len() > FEW_NEAR.max(network.graph.portal_count() / PORTALS_PER_PATH) {
            self.flood_portals(network, &start);
            open.retain(|&(goal, number)| {
                let over_portals =
                    network.side_costs(&goal).filter_map(|(side, rest)| Some(self.coarse.cost(side)? + rest));
                let cost = over_portals.reduce(f32::min).unwrap_or(0.0);
                let is_near =
                    cost < FAR * PORTAL_SLACK * network.view.weight(start.via).max(network.view.weight(goal.via));
                // A link may come out nearer to it than any portal.
                if !is_near && network.overlay.ways_into(goal.sector).next().is_some() {
                    apart.push((goal, number));
                    return false;
                }
                costs[number] = Some(cost);
                is_near || goal.sector == start.sector
            });
            if open.len() > FEW_NEAR {
                self.flood_near(network, &start, open, costs);
            }
        }
        for (goal, number) in open.drain(..).chain(apart.drain(..)) {
            costs[number] = Some(self.path_cost(network, &start, &goal));
        }
        self.travel = scratch;
    }

    /// Sets the costs of `goals` to the grid optimum, and empties it.
    fn flood_near(&mut self, network: Network, start: &End, goals: &mut Vec<(End, usize)>, costs: &mut [Option<f32>]) {
        let view = network.view;
        goals.sort_unstable_by_key(|&(goal, number)| (goal.via, number));
        let mut flood = Flood { network, goals, left: goals.len() };
        self.fine.reset(view).seed(start.via, start.tie_cost(view)).run(view, network.pace(), Limits::NONE, &mut flood);
        goals.retain(|&(goal, number)| {
            let on_grid = self.fine.cost(goal.via).map(|cost| cost + goal.tie_cost(view));
            let straight = view.sight(start.spot, goal.spot);
            costs[number] = on_grid.map(|cost| straight.map_or(cost, |straight| straight.min(cost)));
            on_grid.is_none()
        });
    }

    fn path_cost(&mut self, network: Network, start: &End, goal: &End) -> f32 {
        self.reset_work();
        self.cap = u32::MAX;
        self.path.clear();
        self.path.push(Corner::new(start.spot, 0.0));
        self.go_to(network, start, goal, false);
        total_cost(&self.path)
    }
}
