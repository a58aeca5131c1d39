//! A* over portals, guided by landmarks.
//!
//! Its nodes are portal sides. The ways over links follow them, numbered as if each were the first
//! side of one more portal.
//!
//! Landmarks guide it so well that the next node is mostly the best that the last one offered. So offers are only
//! logged, and are ranked when that dive comes to a halt: a few by looking at all, and many in a queue.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use fixedbitset::FixedBitSet;

use crate::geometry::{at_most, pick};
use crate::nav::{Edge, GoalBounds, Landmarks, Lanes, NavHierarchy, PortalSideId};
use crate::queue::BucketQueue;

/// What comes before the first node of a route.
pub(crate) const START: PortalSideId = PortalSideId::MAX;
/// Marks an offer as a reminder, and not a node.
const REMINDER: u32 = 1 << 31;
/// While there are no more offers than this, looking at all is quicker than keeping a queue.
const FEW_OFFERS: usize = 256;
const NO_RANK: f32 = f32::MAX;
const RANKS_AT_ONCE: usize = 16;
/// Leaning on the heuristic saves most expansions. Smoothing wins back the length that it costs.
const GREED: f32 = 1.04;
/// The dive goes on while no other offer is better by more than so many cells.
const DIVE_SLACK: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default)]
struct Offer {
    /// Its cost, and the estimate of the rest.
    key: f32,
    cost: f32,
    node: PortalSideId,
    previous: PortalSideId,
}

/// How to finish from a node.
#[derive(Clone, Copy, Debug, Default)]
struct Exit {
    cost: f32,
    goal: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Coarse {
    /// For each portal, the cost of the best offer. It is negated once the portal has been expanded.
    costs: Vec<f32>,
    /// For each portal that has been, the node before it.
    previous: Vec<PortalSideId>,
    /// This search's are the first `made`, in the order made. The rest is room for more.
    offers: Vec<Offer>,
    made: usize,
    /// The first few that wait, each as its key with its place in the lowest bits, and [`NO_RANK`] for the others.
    ranks: Vec<f32>,
    exits: Vec<Exit>,
    /// The nodes whose exits are this search's, as bits and as a list.
    has_exit: FixedBitSet,
    exit_nodes: Vec<PortalSideId>,
    bounds: GoalBounds,
    seeds: Vec<(PortalSideId, f32)>,
    /// Of places among the offers.
    queue: BucketQueue,
    /// The nodes of the route found, from the start on.
    pub route: Vec<PortalSideId>,
    pub work: u32,
}

impl Coarse {
    pub fn reset(&mut self, landmarks: &Landmarks) {
        self.forget_ends();
        /// So many costs in a row are wiped in the time that one takes alone.
        const WIPED_AT_ONCE: usize = 12;
        let offers = &self.offers[..std::mem::take(&mut self.made)];
        if offers.len() * WIPED_AT_ONCE > self.costs.len() {
            self.costs.fill(f32::INFINITY);
        } else {
            for offer in offers {
                // A reminder is no portal's.
                self.costs.get_mut(offer.node as usize / 2).into_iter().for_each(|cost| *cost = f32::INFINITY);
            }
        }
        let count = landmarks.distances.len();
        if self.costs.len() < count {
            self.costs.resize(count, f32::INFINITY);
            self.previous.resize(count, START);
            self.exits.resize(count * 2, Exit::default());
            self.has_exit.grow(count * 2);
        }
        self.bounds = GoalBounds::default();
    }

    #[inline(always)]
    fn make_room(&mut self, more: usize) {
        if self.offers.len() < self.made + more {
            self.offers.resize(2 * (self.made + more), Offer::default());
        }
    }

    /// Says that goal number `goal` lies `cost` behind a node.
    #[inline]
    pub fn add_exit(&mut self, landmarks: &Landmarks, node: PortalSideId, cost: f32, goal: usize) {
        let is_new = !self.has_exit.put(node as usize);
        if is_new {
            self.exit_nodes.push(node);
        }
        if is_new || cost < self.exits[node as usize].cost {
            self.exits[node as usize] = Exit { cost, goal: goal as u32 };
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
        Some(self.costs[node as usize / 2].abs()).filter(|cost| cost.is_finite())
    }

    /// Those of the portals from one on that it reached: each one's place among them, and that cost.
    pub fn costs_from(&self, portal: usize) -> impl Iterator<Item = (usize, f32)> {
        self.costs[portal..].iter().map(|cost| cost.abs()).enumerate().filter(|&(_, cost)| cost < f32::INFINITY)
    }

    /// Goes on with the last search, past its goals and up to a `horizon`, to learn the costs of near rivals.
    #[inline(always)]
    pub fn resume<'a>(&'a mut self, hierarchy: NavHierarchy<'a>, landmarks: &'a Landmarks, horizon: f32) -> Front<'a> {
        self.forget_ends();
        Front { least_passed: 0.0, ..self.frontier(hierarchy, landmarks, horizon, true) }
    }

    fn forget_ends(&mut self) {
        self.exit_nodes.drain(..).for_each(|node| self.has_exit.remove(node as usize));
        self.seeds.clear();
    }

    /// Finds a route on foot that costs less than `bound`. Gives its goal's number and its cost.
    /// It stops once it has done `work`.
    pub fn run(&mut self, hierarchy: NavHierarchy, bound: f32, work: u32) -> Option<(usize, f32)> {
        let work_end = self.work.saturating_add(work);
        let mut front = self.frontier(hierarchy, &hierarchy.survey.table, bound, true);
        while front.work() < work_end
            && let Some(Next::Node(side, cost)) = front.next()
        {
            if let Some((rest, _)) = front.exit(side) {
                front.finish(side, cost + rest);
            }
            front.offer_hops(side, cost, |_| false);
        }
        front.trace_route()
    }

    /// Begins a search from the entries. One that is not `aimed` at the exits floods the graph.
    #[inline(always)]
    pub fn frontier<'a>(
        &'a mut self,
        hierarchy: NavHierarchy<'a>,
        landmarks: &'a Landmarks,
        bound: f32,
        aimed: bool,
    ) -> Front<'a> {
        let mut front = Front {
            guide: Guide {
                lanes: &landmarks.distances,
                bounds: self.bounds,
                cost_per_unit: if aimed { landmarks.cost_per_unit * GREED } else { 0.0 },
            },
            coarse: self,
            hierarchy,
            has_gates: hierarchy.view.map.obstacles.has_gates(),
            slack: if aimed { DIVE_SLACK * hierarchy.graph.fastest } else { 0.0 },
            fresh: Leaders::NONE,
            ranked: 0,
            queued: 0,
            least_passed: f32::INFINITY,
            bound,
            last: START,
        };
        for index in 0..front.coarse.seeds.len() {
            let (side, cost) = front.coarse.seeds[index];
            front.offer(side, cost, START);
        }
        front
    }
}

pub(crate) enum Next {
    /// A node to expand, and the cost to it.
    Node(PortalSideId, f32),
    /// The number of a reminder that has come due.
    Reminder(usize),
}

#[derive(Clone, Copy)]
struct Guide<'a> {
    lanes: &'a [Lanes],
    bounds: GoalBounds,
    /// With the greed.
    cost_per_unit: f32,
}

impl Guide<'_> {
    #[inline(always)]
    fn offer(&self, node: PortalSideId, cost: f32, previous: PortalSideId) -> Offer {
        let rest = f32::from(self.bounds.gap(&self.lanes[node as usize / 2])) * self.cost_per_unit;
        Offer { key: cost + rest, cost, node, previous }
    }
}

/// The two lowest keys of some offers, each with its offer's place in the low half.
#[derive(Clone, Copy)]
struct Leaders([u64; 2]);

impl Leaders {
    const NO_KEY: u64 = (f32::INFINITY.to_bits() as u64) << 32;
    const NONE: Self = Self([Self::NO_KEY; 2]);

    #[inline(always)]
    fn note(&mut self, key: f32, place: usize) {
        // A key is not negative, so its bits sort as it does.
        let ranked = u64::from(key.to_bits()) << 32 | place as u64;
        let [first, second] = self.0;
        self.0 = [first.min(ranked), second.min(first.max(ranked))];
    }

    #[inline(always)]
    fn keys(self) -> [f32; 2] {
        [f32::from_bits((self.0[0] >> 32) as u32), f32::from_bits((self.0[1] >> 32) as u32)]
    }
}

/// A search under way.
pub(crate) struct Front<'a> {
    coarse: &'a mut Coarse,
    hierarchy: NavHierarchy<'a>,
    guide: Guide<'a>,
    has_gates: bool,
    slack: f32,
    /// Of the offers that were made since the last node was taken.
    fresh: Leaders,
    /// The offers before these places have been ranked, and have gone into the queue.
    ranked: usize,
    queued: usize,
    /// No offer that still waits, and is not fresh, has a lower key.
    least_passed: f32,
    /// What a route must cost less than.
    pub bound: f32,
    /// The last node of the best route so far.
    last: PortalSideId,
}

impl Front<'_> {
    #[inline(always)]
    pub fn work(&self) -> u32 {
        self.coarse.work
    }

    pub fn charge(&mut self, work: u32) {
        self.coarse.work += work;
    }

    /// Whether a way to a node at this cost would be of use.
    #[inline(always)]
    pub fn improves(&self, node: PortalSideId, cost: f32) -> bool {
        cost < self.coarse.costs[node as usize / 2]
    }

    #[inline(always)]
    pub fn offer(&mut self, node: PortalSideId, cost: f32, previous: PortalSideId) {
        if self.improves(node, cost) {
            self.coarse.costs[node as usize / 2] = cost;
            self.log(self.guide.offer(node, cost, previous));
        }
    }

    #[inline(always)]
    fn log(&mut self, offer: Offer) {
        self.coarse.make_room(1);
        self.fresh.note(offer.key, self.coarse.made);
        self.coarse.offers[self.coarse.made] = offer;
        self.coarse.made += 1;
    }

    /// Offers each hop from a portal side that was reached at `cost`, unless its portal is struck.
    #[inline(always)]
    pub fn offer_hops(&mut self, side: PortalSideId, cost: f32, struck: impl Fn(u32) -> bool) {
        self.offer_all(self.hierarchy.graph.edges(side).all(), side, cost, struck);
    }

    /// The same for any edges from a node.
    #[inline(always)]
    pub fn offer_all(
        &mut self,
        edges: impl Iterator<Item = Edge>,
        from: PortalSideId,
        cost: f32,
        struck: impl Fn(u32) -> bool,
    ) {
        self.coarse.make_room(edges.size_hint().0);
        let (guide, first) = (self.guide, self.coarse.made);
        let (costs, offers, mut made) = (&mut self.coarse.costs[..], &mut self.coarse.offers[first..], 0);
        // Which hops are of use cannot be predicted, so each is written, and kept without a branch.
        for edge in edges {
            let (cost, best) = (cost + edge.cost, &mut costs[edge.to as usize / 2]);
            let is_of_use = (cost < *best) & !struck(edge.to / 2);
            *best = pick(is_of_use, cost, *best);
            (offers[made].cost, offers[made].node) = (cost, edge.to);
            made += usize::from(is_of_use);
        }
        let mut fresh = self.fresh;
        for (place, offer) in (first..).zip(&mut offers[..made]) {
            *offer = guide.offer(offer.node, offer.cost, from);
            fresh.note(offer.key, place);
        }
        (self.fresh, self.coarse.made) = (fresh, first + made);
    }

    /// Has [`next`](Self::next) give `number` when it would give `node`, had that been offered at `cost`.
    pub fn remind(&mut self, number: usize, node: PortalSideId, cost: f32) {
        self.log(Offer { node: number as u32 | REMINDER, ..self.guide.offer(node, cost, START) });
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<Next> {
        loop {
            let Offer { cost, node, previous, .. } = self.take()?;
            if node & REMINDER != 0 {
                return Some(Next::Reminder((node ^ REMINDER) as usize));
            }
            let portal = node as usize / 2;
            if self.coarse.costs[portal].to_bits() != cost.to_bits() {
                continue;
            }
            if self.has_gates && !self.hierarchy.is_portal_open(node / 2) {
                self.coarse.costs[portal] = f32::NEG_INFINITY;
                continue;
            }
            (self.coarse.costs[portal], self.coarse.previous[portal]) = (-cost, previous);
            self.coarse.work += 1;
            return Some(Next::Node(node, cost));
        }
    }

    /// The best offer that waits, or one that is nearly as good, unless none could lead to a better route.
    #[inline(always)]
    fn take(&mut self) -> Option<Offer> {
        let fresh = std::mem::replace(&mut self.fresh, Leaders::NONE);
        let [best, second] = fresh.keys();
        let end = self.bound;
        if best <= self.least_passed + self.slack && best < end {
            self.least_passed = at_most(self.least_passed, second);
            let offer = &mut self.coarse.offers[fresh.0[0] as u32 as usize];
            offer.key = f32::INFINITY;
            return Some(*offer);
        }
        self.least_passed = at_most(self.least_passed, best);
        match self.least_passed + self.slack >= end {
            true => None,
            false if self.coarse.made <= FEW_OFFERS => self.take_ranked(end),
            false => self.take_queued(end),
        }
    }

    #[inline(never)]
    fn take_ranked(&mut self, end: f32) -> Option<Offer> {
        const PLACE: u32 = FEW_OFFERS as u32 - 1;
        let Coarse { offers, made, ranks, .. } = &mut *self.coarse;
        ranks.resize(FEW_OFFERS + RANKS_AT_ONCE, NO_RANK);
        let unranked = ranks[self.ranked..].iter_mut().zip(&offers[self.ranked..*made]);
        for (place, (rank, offer)) in (self.ranked as u32..).zip(unranked) {
            // Adding 1 keeps it from being subnormal, which some processors take for 0.
            *rank = f32::from_bits((at_most(offer.key, NO_RANK) + 1.0).to_bits() & !PLACE | place);
        }
        ranks[*made..][..RANKS_AT_ONCE].fill(NO_RANK);
        self.ranked = *made;
        let batches = ranks[..made.next_multiple_of(RANKS_AT_ONCE)].as_chunks().0.iter();
        let least = dispatch!(Level::baseline(), simd => {
            batches.fold(f32x16::splat(simd, NO_RANK), |least, batch| least.min(f32x16::load_array_ref(simd, batch))).reduce_min()
        });
        let place = (least.to_bits() & PLACE) as usize;
        let offer = offers[..*made].get_mut(place).filter(|offer| offer.key + self.slack < end)?;
        ranks[place] = NO_RANK;
        self.least_passed = std::mem::replace(&mut offer.key, f32::INFINITY);
        Some(*offer)
    }

    #[inline(never)]
    fn take_queued(&mut self, end: f32) -> Option<Offer> {
        let (Coarse { offers, made, queue, .. }, fastest) = (&mut *self.coarse, self.hierarchy.graph.fastest);
        let per_cost = 1.0 / fastest;
        let bucket = |key: f32| u64::from((key * per_cost) as u32);
        if self.queued == 0 {
            queue.reset(bucket(self.least_passed));
        }
        for (place, offer) in (self.queued as u32..).zip(&offers[self.queued..*made]) {
            if offer.key < end {
                queue.push(bucket(offer.key), place);
            }
        }
        self.queued = *made;
        let (key, place) = queue.pop()?;
        self.least_passed = key as f32 * fastest;
        let offer = Some(&mut offers[place as usize]).filter(|_| self.least_passed + self.slack < end)?;
        offer.key = f32::INFINITY;
        Some(*offer)
    }

    /// The cost from a node to the goal behind it, and that goal's number.
    #[inline(always)]
    pub fn exit(&self, node: PortalSideId) -> Option<(f32, usize)> {
        let exit = self.coarse.has_exit.contains(node as usize).then(|| self.coarse.exits[node as usize]);
        exit.map(|exit| (exit.cost, exit.goal as usize))
    }

    /// Notes a whole route that ends behind a node.
    #[inline]
    pub fn finish(&mut self, node: PortalSideId, cost: f32) {
        if cost < self.bound {
            (self.last, self.bound) = (node, cost);
        }
    }

    /// Sets the route to the best one found, and gives its goal's number and its cost.
    #[inline]
    pub fn trace_route(self) -> Option<(usize, f32)> {
        let Coarse { previous, exits, route, .. } = self.coarse;
        let goal = exits.get(self.last as usize)?.goal as usize;
        let before = |&node: &PortalSideId| Some(previous[node as usize / 2]).filter(|&node| node != START);
        route.clear();
        route.extend(std::iter::successors(Some(self.last), before));
        route.reverse();
        Some((goal, self.bound))
    }
}
