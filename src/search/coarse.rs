//! A* over portals, guided by landmarks.

use crate::nav::{Gate, GoalBounds, Graph};
use crate::queue::BucketQueue;

const NO_GATE: Gate = Gate::MAX;
/// Leaning on the heuristic saves most expansions. Smoothing wins back the length that it costs.
const GREED: f32 = 1.03;

#[derive(Clone, Copy, Debug, Default)]
struct Portal {
    /// The search that wrote the other fields.
    stamp: u32,
    cost: f32,
    estimate: f32,
    /// The gate that the best way so far comes out of, until it has been expanded.
    open: Gate,
    previous: Gate,
}

/// How to finish from a gate.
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
    seeds: Vec<(Gate, f32)>,
    queue: BucketQueue,
    /// The gates that the route found comes out of, from the start on.
    pub route: Vec<Gate>,
    pub work: u32,
}

impl Coarse {
    pub fn reset(&mut self, graph: &Graph) {
        if self.stamp == u32::MAX {
            *self = Self { work: self.work, ..Self::default() };
        }
        self.stamp += 1;
        if self.exits.len() < graph.gates.len() {
            self.portals.resize(graph.portal_count(), Portal::default());
            self.exits.resize(graph.gates.len(), Exit::default());
        }
        self.bounds = GoalBounds::default();
        self.seeds.clear();
    }

    /// Says that goal number `goal` lies `cost` behind a gate.
    #[inline]
    pub fn add_exit(&mut self, graph: &Graph, gate: Gate, cost: f32, goal: usize) {
        let exit = &mut self.exits[gate as usize];
        if exit.stamp != self.stamp || cost < exit.cost {
            *exit = Exit { stamp: self.stamp, cost, goal: goal as u32 };
            graph.landmarks.include(&mut self.bounds, gate / 2, cost);
        }
    }

    /// Lets the route begin by coming out of a gate.
    #[inline]
    pub fn add_entry(&mut self, gate: Gate, cost: f32) {
        self.seeds.push((gate, cost));
    }

    /// Finds a route that costs less than `bound` and passes no struck portal after its first.
    /// Gives its goal's number and its cost.
    pub fn run(&mut self, graph: &Graph, mut bound: f32, struck: impl Fn(u32) -> bool) -> Option<(usize, f32)> {
        let per_cost = 1.0 / graph.fastest;
        let bucket = |cost: f32| u64::from((cost * per_cost) as u32);
        let Self { portals, exits, stamp, bounds, seeds, queue, .. } = self;
        let estimate = |gate: Gate| graph.landmarks.estimate(bounds, gate / 2) * GREED;
        queue.reset(seeds.iter().map(|&(gate, cost)| bucket(cost + estimate(gate))).min()?);
        let offer = |portals: &mut [Portal], queue: &mut BucketQueue, gate: Gate, cost: f32, previous: Gate| {
            let portal = &mut portals[gate as usize / 2];
            let estimate = match portal.stamp == *stamp {
                true if cost >= portal.cost || portal.open == NO_GATE => return,
                true => portal.estimate,
                false => estimate(gate),
            };
            *portal = Portal { stamp: *stamp, cost, estimate, open: gate, previous };
            queue.push(bucket(cost + estimate), gate);
        };
        seeds.iter().for_each(|&(gate, cost)| offer(portals, queue, gate, cost, NO_GATE));

        let mut last = NO_GATE;
        while let Some((key, gate)) = queue.pop()
            && key < bucket(bound)
        {
            let portal = &mut portals[gate as usize / 2];
            if portal.open != gate {
                continue;
            }
            portal.open = NO_GATE;
            self.work += 1;
            let (cost, exit) = (portal.cost, exits[gate as usize]);
            if exit.stamp == *stamp && cost + exit.cost < bound {
                (last, bound) = (gate, cost + exit.cost);
            }
            for edge in graph.edges(gate).iter().filter(|edge| !struck(edge.to / 2)) {
                offer(portals, queue, edge.to, cost + edge.cost, gate);
            }
        }
        let goal = exits.get(last as usize)?.goal as usize;
        let before = |&gate: &Gate| Some(portals[gate as usize / 2].previous).filter(|&gate| gate != NO_GATE);
        self.route.clear();
        self.route.extend(std::iter::successors(Some(last), before));
        self.route.reverse();
        Some((goal, bound))
    }
}
