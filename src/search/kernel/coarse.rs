//! A* over portals, guided by landmarks.
//!
//! Its nodes are portal sides. The ways over links follow them, numbered as if each were the first
//! side of one more portal.

use crate::geometry::bits;
use crate::nav::{GoalBounds, Landmarks, NavHierarchy, PortalSideId};
use crate::queue::BucketQueue;

/// What comes before the first node of a route.
pub(crate) const START: PortalSideId = PortalSideId::MAX;
/// In place of a portal's open side, once it has been expanded.
const CLOSED: PortalSideId = PortalSideId::MAX;
/// Marks an item of the queue as a reminder, and not a node.
const REMINDER: u32 = 1 << 31;
/// Leaning on the heuristic saves most expansions. Smoothing wins back the length that it costs.
const GREED: f32 = 1.03;
/// From this many overruns on, a rival that matters is cheaper than the bound by more than one.
const LOW_BOUND: f32 = 9.0;

#[derive(Clone, Copy, Debug, Default)]
struct Portal {
    /// The search that wrote the other fields.
    stamp: u32,
    cost: f32,
    /// The portal side that the best way so far comes out of, until it has been expanded.
    open: PortalSideId,
    previous: PortalSideId,
}

/// How to finish from a node.
#[derive(Clone, Copy, Debug, Default)]
struct Exit {
    stamp: u32,
    cost: f32,
    goal: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Coarse {
    portals: Vec<Portal>,
    exits: Vec<Exit>,
    stamp: u32,
    bounds: GoalBounds,
    seeds: Vec<(PortalSideId, f32)>,
    queue: BucketQueue,
    /// The nodes of the route found, from the start on.
    pub route: Vec<PortalSideId>,
    pub work: u32,
}

impl Coarse {
    pub fn reset(&mut self, landmarks: &Landmarks) {
        if self.stamp == u32::MAX {
            *self = Self { work: self.work, ..Self::default() };
        }
        self.stamp += 1;
        let count = landmarks.distances.len();
        if self.portals.len() < count {
            self.portals.resize(count, Portal::default());
            self.exits.resize(count * 2, Exit::default());
        }
        self.bounds = GoalBounds::default();
        self.seeds.clear();
    }

    /// Says that goal number `goal` lies `cost` behind a node.
    #[inline]
    pub fn add_exit(&mut self, landmarks: &Landmarks, node: PortalSideId, cost: f32, goal: usize) {
        let exit = &mut self.exits[node as usize];
        if exit.stamp != self.stamp || cost < exit.cost {
            *exit = Exit { stamp: self.stamp, cost, goal: goal as u32 };
            landmarks.include(&mut self.bounds, node / 2, cost);
        }
    }

    /// Lets the route begin by coming out of a portal side.
    #[inline]
    pub fn add_entry(&mut self, side: PortalSideId, cost: f32) {
        self.seeds.push((side, cost));
    }

    /// The cost at which the last search reached a node's portal.
    #[inline]
    pub fn cost(&self, node: PortalSideId) -> Option<f32> {
        let portal = &self.portals[node as usize / 2];
        (portal.stamp == self.stamp && portal.cost.is_finite()).then_some(portal.cost)
    }

    /// Finds a route on foot that costs less than `bound`. Gives its goal's number and its cost.
    /// It stops once it has done `work`.
    pub fn run(&mut self, hierarchy: NavHierarchy, bound: f32, work: u32) -> Option<(usize, f32)> {
        let work_end = self.work.saturating_add(work);
        let mut frontier = self.frontier(hierarchy, hierarchy.landmarks, bound, true);
        while frontier.coarse.work < work_end
            && let Some(next) = frontier.next()
        {
            let Next::Node(side, cost) = next else { continue };
            if let Some((rest, _)) = frontier.exit(side) {
                frontier.finish(side, cost + rest);
            }
            frontier.offer_hops(side, cost, |_| false);
        }
        frontier.trace_route()
    }

    /// Begins a search from the entries. One that is not `aimed` at the exits floods the graph.
    #[inline]
    pub fn frontier<'a>(
        &'a mut self,
        hierarchy: NavHierarchy<'a>,
        landmarks: &'a Landmarks,
        bound: f32,
        aimed: bool,
    ) -> Front<'a> {
        let (per_cost, greed) = (1.0 / hierarchy.graph.fastest, if aimed { GREED } else { 0.0 });
        let mut frontier =
            Front { coarse: self, hierarchy, landmarks, per_cost, greed, bound, overrun: 0.0, last: START };
        let keys = frontier.coarse.seeds.iter().map(|&(side, cost)| frontier.bucket(cost + frontier.estimate(side)));
        // A link from the start may have a lower key than any of them.
        let lowest = if landmarks.distances.len() > hierarchy.graph.portal_count() { None } else { keys.min() };
        frontier.coarse.queue.reset(lowest.unwrap_or(0));
        for index in 0..frontier.coarse.seeds.len() {
            let (side, cost) = frontier.coarse.seeds[index];
            frontier.offer(side, cost, START);
        }
        frontier
    }
}

pub(crate) enum Next {
    /// A node to expand, and the cost to it.
    Node(PortalSideId, f32),
    /// The number of a reminder that has come due.
    Reminder(usize),
}

/// A search under way.
pub(crate) struct Front<'a> {
    coarse: &'a mut Coarse,
    hierarchy: NavHierarchy<'a>,
    landmarks: &'a Landmarks,
    per_cost: f32,
    greed: f32,
    /// What a route must cost less than.
    pub bound: f32,
    /// How far past a low bound the search goes on, to learn the costs of near rivals.
    pub overrun: f32,
    /// The last node of the best route so far.
    last: PortalSideId,
}

impl Front<'_> {
    #[inline(always)]
    fn bucket(&self, cost: f32) -> u64 {
        (cost * self.per_cost) as i64 as u64
    }

    #[inline(always)]
    fn estimate(&self, node: PortalSideId) -> f32 {
        self.landmarks.estimate(&self.coarse.bounds, node / 2) * self.greed
    }

    #[inline(always)]
    pub fn work(&self) -> u32 {
        self.coarse.work
    }

    #[cold]
    fn overrun_end(&self) -> u64 {
        if self.bound < self.overrun * LOW_BOUND { self.bucket(self.bound + self.overrun) } else { 0 }
    }

    /// Whether a way to a node at this cost would be of use.
    #[inline(always)]
    pub fn improves(&self, node: PortalSideId, cost: f32) -> bool {
        let portal = &self.coarse.portals[node as usize / 2];
        (portal.stamp != self.coarse.stamp) | (cost < portal.cost) & (portal.open != CLOSED)
    }

    #[inline(always)]
    pub fn offer(&mut self, node: PortalSideId, cost: f32, previous: PortalSideId) {
        if self.improves(node, cost) {
            self.improve(node, cost, previous);
        }
    }

    /// Offers each hop from a portal side that was reached at `cost`, unless its portal is struck.
    #[inline(always)]
    pub fn offer_hops(&mut self, side: PortalSideId, cost: f32, struck: impl Fn(u32) -> bool) {
        // Which hops are of use cannot be predicted, so they are first marked without a branch.
        for edges in self.hierarchy.graph.edges(side).chunks(u64::BITS as usize) {
            let useful = edges.all().rev().fold(0, |useful, edge| {
                useful << 1 | u64::from(self.improves(edge.to, cost + edge.cost) & !struck(edge.to / 2))
            });
            for edge in bits(useful).map(|lane| edges.get(lane)) {
                self.improve(edge.to, cost + edge.cost, side);
            }
        }
    }

    #[inline(always)]
    fn improve(&mut self, node: PortalSideId, cost: f32, previous: PortalSideId) {
        let stamp = self.coarse.stamp;
        if self.hierarchy.is_portal_open(node / 2) {
            self.coarse.portals[node as usize / 2] = Portal { stamp, cost, open: node, previous };
            self.coarse.queue.push(self.bucket(cost + self.estimate(node)), node);
        } else {
            // So that its gate is asked only once.
            self.coarse.portals[node as usize / 2] = Portal { stamp, cost: f32::INFINITY, open: CLOSED, previous };
        }
    }

    /// Has [`next`](Self::next) give `number` when it would give `node`, had that been offered at `cost`.
    pub fn remind(&mut self, number: usize, node: PortalSideId, cost: f32) {
        self.coarse.queue.push(self.bucket(cost + self.estimate(node)), number as u32 | REMINDER);
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<Next> {
        loop {
            let (key, item) = self.coarse.queue.pop()?;
            if key >= self.bucket(self.bound) && key >= self.overrun_end() {
                return None;
            }
            if item & REMINDER != 0 {
                return Some(Next::Reminder((item ^ REMINDER) as usize));
            }
            let portal = &mut self.coarse.portals[item as usize / 2];
            if portal.open == item {
                portal.open = CLOSED;
                self.coarse.work += 1;
                return Some(Next::Node(item, portal.cost));
            }
        }
    }

    /// The cost from a node to the goal behind it, and that goal's number.
    #[inline(always)]
    pub fn exit(&self, node: PortalSideId) -> Option<(f32, usize)> {
        let exit = &self.coarse.exits[node as usize];
        (exit.stamp == self.coarse.stamp).then_some((exit.cost, exit.goal as usize))
    }

    /// Notes a whole route that ends behind a node.
    #[inline]
    pub fn finish(&mut self, node: PortalSideId, cost: f32) {
        if cost < self.bound {
            (self.last, self.bound) = (node, cost);
        }
    }

    /// Sets the route to the best one found, and gives its goal's number and its cost.
    pub fn trace_route(self) -> Option<(usize, f32)> {
        let Coarse { portals, exits, route, .. } = self.coarse;
        let goal = exits.get(self.last as usize)?.goal as usize;
        let before = |&node: &PortalSideId| Some(portals[node as usize / 2].previous).filter(|&node| node != START);
        route.clear();
        route.extend(std::iter::successors(Some(self.last), before));
        route.reverse();
        Some((goal, self.bound))
    }
}
