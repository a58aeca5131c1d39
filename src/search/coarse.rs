//! A* over portals, guided by landmarks.

use crate::nav::{GoalBounds, Graph, PortalSideId};
use crate::queue::BucketQueue;

const NO_SIDE: PortalSideId = PortalSideId::MAX;
/// Leaning on the heuristic saves most expansions. Smoothing wins back the length that it costs.
const GREED: f32 = 1.03;

#[derive(Clone, Copy, Debug, Default)]
struct Portal {
    /// The search that wrote the other fields.
    stamp: u32,
    cost: f32,
    estimate: f32,
    /// The portal side that the best way so far comes out of, until it has been expanded.
    open: PortalSideId,
    previous: PortalSideId,
}

/// How to finish from a portal side.
#[derive(Clone, Copy, Debug, Default)]
struct Exit {
    stamp: u32,
    cost: f32,
    goal: u32,
}

#[derive(Debug, Default)]
pub(super) struct Coarse {
    portals: Vec<Portal>,
    exits: Vec<Exit>,
    stamp: u32,
    bounds: GoalBounds,
    seeds: Vec<(PortalSideId, f32)>,
    queue: BucketQueue,
    /// The portal sides that the route found comes out of, from the start on.
    pub route: Vec<PortalSideId>,
    pub work: u32,
}

impl Coarse {
    pub fn reset(&mut self, graph: &Graph) {
        if self.stamp == u32::MAX {
            *self = Self { work: self.work, ..Self::default() };
        }
        self.stamp += 1;
        if self.exits.len() < graph.sides.len() {
            self.portals.resize(graph.portal_count(), Portal::default());
            self.exits.resize(graph.sides.len(), Exit::default());
        }
        self.bounds = GoalBounds::default();
        self.seeds.clear();
    }

    /// Says that goal number `goal` lies `cost` behind a portal side.
    #[inline]
    pub fn add_exit(&mut self, graph: &Graph, side: PortalSideId, cost: f32, goal: usize) {
        let exit = &mut self.exits[side as usize];
        if exit.stamp != self.stamp || cost < exit.cost {
            *exit = Exit { stamp: self.stamp, cost, goal: goal as u32 };
            graph.landmarks.include(&mut self.bounds, side / 2, cost);
        }
    }

    /// Lets the route begin by coming out of a portal side.
    #[inline]
    pub fn add_entry(&mut self, side: PortalSideId, cost: f32) {
        self.seeds.push((side, cost));
    }

    /// Finds a route that costs less than `bound` and passes no struck portal after its first.
    /// Gives its goal's number and its cost.
    pub fn run(&mut self, graph: &Graph, mut bound: f32, struck: impl Fn(u32) -> bool) -> Option<(usize, f32)> {
        let per_cost = 1.0 / graph.fastest;
        let bucket = |cost: f32| u64::from((cost * per_cost) as u32);
        let Self { portals, exits, stamp, bounds, seeds, queue, .. } = self;
        let estimate = |side: PortalSideId| graph.landmarks.estimate(bounds, side / 2) * GREED;
        queue.reset(seeds.iter().map(|&(side, cost)| bucket(cost + estimate(side))).min()?);
        let offer =
            |portals: &mut [Portal], queue: &mut BucketQueue, side: PortalSideId, cost: f32, previous: PortalSideId| {
                let portal = &mut portals[side as usize / 2];
                let estimate = match portal.stamp == *stamp {
                    true if cost >= portal.cost || portal.open == NO_SIDE => return,
                    true => portal.estimate,
                    false => estimate(side),
                };
                *portal = Portal { stamp: *stamp, cost, estimate, open: side, previous };
                queue.push(bucket(cost + estimate), side);
            };
        seeds.iter().for_each(|&(side, cost)| offer(portals, queue, side, cost, NO_SIDE));

        let mut last = NO_SIDE;
        while let Some((key, side)) = queue.pop()
            && key < bucket(bound)
        {
            let portal = &mut portals[side as usize / 2];
            if portal.open != side {
                continue;
            }
            portal.open = NO_SIDE;
            self.work += 1;
            let (cost, exit) = (portal.cost, exits[side as usize]);
            if exit.stamp == *stamp && cost + exit.cost < bound {
                (last, bound) = (side, cost + exit.cost);
            }
            for edge in graph.edges(side).iter().filter(|edge| !struck(edge.to / 2)) {
                offer(portals, queue, edge.to, cost + edge.cost, side);
            }
        }
        let goal = exits.get(last as usize)?.goal as usize;
        let before = |&side: &PortalSideId| Some(portals[side as usize / 2].previous).filter(|&side| side != NO_SIDE);
        self.route.clear();
        self.route.extend(std::iter::successors(Some(last), before));
        self.route.reverse();
        Some((goal, bound))
    }
}
