//! Routes over portals and links, and the paths that they make.

use glam::Vec2;

use super::hop_tolls::HopTolls;
use super::seek::Seek;
use crate::nav::{Corner, Edge, Landmarks, NavHierarchy, PortalSideId, Smoother, reverse, total_cost};
use crate::search::Searcher;
use crate::search::ends::{End, Goals, ROUNDING};
use crate::search::kernel::{Coarse, Fine, Front, Next, START};
use crate::search::network::{Network, Way};

/// A walk within one sector to the entry of a way. Its cost takes a search, so it is put off until
/// the straight line looks good.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Approach {
    /// The node that it begins at.
    from: PortalSideId,
    cost: f32,
    way: u32,
}

/// How far a path has been put together.
#[derive(Clone, Copy)]
enum Reached<'a> {
    End(&'a End),
    Portal(PortalSideId),
}

impl<'a> NavHierarchy<'a> {
    /// The cost from an end to each portal side of its sector.
    #[inline(always)]
    pub(crate) fn side_costs(self, end: &End) -> impl Iterator<Item = (PortalSideId, f32)> + use<'a> {
        let (patch, sector) = self.patch_of(end.sector);
        self.graph.sides_of(end.sector).iter().copied().zip(patch.costs_to_sides(sector, end.cell))
    }

    /// The cost from an end to one portal side of its sector.
    pub(crate) fn side_cost(self, end: &End, side: PortalSideId) -> f32 {
        let (patch, sector) = self.patch_of(end.sector);
        patch.cost_to_side(sector, self.graph.sides[side as usize].lane as usize, end.cell)
    }

    pub(super) fn anchor(self, side: PortalSideId) -> Vec2 {
        self.portal_side(side).1.anchor.at
    }

    /// The corners from coming out of one portal side to coming out of the next.
    #[inline]
    fn hop_corners(self, from: PortalSideId, to: PortalSideId) -> impl Iterator<Item = Corner> {
        let (from, to) = (&self.graph.sides[from as usize], &self.graph.sides[to as usize ^ 1]);
        let (patch, sector) = self.patch_of(from.sector);
        patch.hop_corners(self.view, sector, from.lane as usize, to.lane as usize)
    }

    fn walk_to_portal(self, end: &End, side: PortalSideId, path: &mut Vec<Corner>) {
        let (patch, sector) = self.patch_of(end.sector);
        path.clear();
        path.push(Corner::new(end.spot, 0.0));
        patch.walk_to_side(self.view, end.cell, sector, self.graph.sides[side as usize].lane as usize, path);
        if !self.is_plain() {
            Smoother::thorough(|from, to| self.view.passage(from, to)).pull(path);
        }
    }
}

impl<'a> Network<'a> {
    #[inline]
    pub(crate) fn node_of(&self, way: usize) -> PortalSideId {
        (self.graph.sides.len() + self.overlay.ways[way].hub() * 2) as PortalSideId
    }

    /// The way that a node of the coarse search stands for, unless it is a portal side.
    #[inline]
    pub(crate) fn way_of(&self, node: PortalSideId) -> Option<&'a Way> {
        self.overlay.way_to((node as usize).checked_sub(self.graph.sides.len())? / 2)
    }

    /// The sector that a node of the coarse search leads into.
    #[inline]
    pub(crate) fn sector_after(self, node: PortalSideId) -> u32 {
        self.way_of(node).map_or_else(|| self.graph.sector_behind(node), |way| way.exit.sector)
    }

    /// Sets `path` to the way from an end to a goal in its own sector, and gives its cost.
    fn walk_in_sector(mut self, fine: &mut Fine, from: &End, goals: Goals, path: &mut Vec<Corner>) -> Option<f32> {
        self.hierarchy.view = self.view.without_breach();
        if let Some(to) = goals.sole_end()
            // Several links often meet in one place.
            && let Some(cost) = (from.spot == to.spot).then_some(0.0).or_else(|| self.view.sight(from.spot, to.spot))
            && let Some((fastest, _)) = self.patch_of(from.sector).0.weights
            && cost <= from.spot.at.distance(to.spot.at) * fastest * ROUNDING
        {
            path.clear();
            path.extend([Corner::new(from.spot, 0.0), Corner::new(to.spot, cost)]);
            return Some(cost);
        }
        Seek::in_sector(self, goals, from.sector, f32::INFINITY).run(fine, from, path).then(|| total_cost(path))
    }
}

impl Searcher {
    /// Begins a coarse search for the goals that the searcher holds.
    pub(crate) fn aim_at_goals(&mut self, network: Network) {
        aim(&mut self.coarse, network.hierarchy, network.landmarks(), &self.goals, |_, _| 0.0);
        for (goal, end) in self.goals.iter().enumerate().filter(|_| network.has_links()) {
            for (number, way) in network.overlay.ways_into(end.sector) {
                let least = way.exit.spot.at.distance(end.spot.at) * network.graph.fastest;
                self.coarse.add_exit(network.landmarks(), network.node_of(number), least, goal);
            }
        }
    }

    /// Leaves what it finds in the spare path, and gives its cost before smoothing. Tolls are paid
    /// if it is `tolled`.
    pub(crate) fn search_portals(
        &mut self,
        network: Network,
        start: &End,
        goals: Goals,
        bound: f32,
        tolled: bool,
    ) -> Option<f32> {
        let (hierarchy, landmarks) = (network.hierarchy, network.landmarks());
        let toll =
            |end: &End, side| if tolled { network.tolls.on_leg(end.spot.at, hierarchy.anchor(side)) } else { 0.0 };
        aim(&mut self.coarse, hierarchy, landmarks, goals.ends, toll);
        hierarchy.side_costs(start).for_each(|(side, cost)| {
            self.coarse.add_entry(side ^ 1, cost + toll(start, side) + network.side_price(side))
        });
        let (goal, cost) = if network.has_links() || tolled {
            self.aim_links(network, goals);
            self.explore(network, start, Some(goals), bound, tolled)?
        } else {
            self.coarse.run(hierarchy, bound, self.bare_work_left())?
        };
        self.assemble(network, start, goals, goal).map(|()| cost)
    }

    /// Finds the cost from an end to every portal.
    pub(crate) fn flood_portals(&mut self, network: Network, start: &End) {
        self.coarse.reset(network.landmarks());
        network.side_costs(start).for_each(|(side, cost)| self.coarse.add_entry(side ^ 1, cost));
        self.explore(network, start, None, f32::INFINITY, false);
    }

    /// Lets routes end with a way that comes out in a goal's sector.
    fn aim_links(&mut self, network: Network, goals: Goals) {
        self.goal_sectors.clear();
        self.goal_sectors.extend(goals.ends.chunk_by(|a, b| a.sector == b.sector).map(|run| run[0].sector));
        self.goal_sectors.sort_unstable();
        self.goal_sectors.dedup();
        for &sector in &self.goal_sectors {
            for (number, way) in network.overlay.ways_into(sector).filter(|(_, way)| network.is_link_open(way.slot)) {
                let least = goals.distance(way.exit.spot.at) * network.graph.fastest;
                self.coarse.add_exit(network.landmarks(), network.node_of(number), least, 0);
            }
        }
    }

    /// The coarse search with links and tolls. Gives the goal's number and the route's cost.
    fn explore(
        &mut self,
        network: Network,
        start: &End,
        goals: Option<Goals>,
        bound: f32,
        tolled: bool,
    ) -> Option<(usize, f32)> {
        let work_end = self.exploration_end();
        let Self { coarse, fine, tail, approaches, hop_tolls, .. } = self;
        hop_tolls.begin_search();
        approaches.clear();
        let frontier = coarse.frontier(network.hierarchy, network.landmarks(), bound, goals.is_some());
        let mut search = Exploration { network: &network, frontier, approaches, fine, tail, hop_tolls, tolled };
        search.approach_ways(START, start, 0.0);
        search.run(start, goals, work_end);
        search.frontier.trace_route()
    }

    /// Goes on with the last such search, which paid no tolls, until it knows every link that a route of a cost below
    /// `horizon` could take.
    pub(super) fn explore_up_to(&mut self, network: Network, start: &End, horizon: f32) {
        let work_end = self.exploration_end();
        let Self { coarse, fine, tail, approaches, hop_tolls, .. } = self;
        let frontier = coarse.resume(network.hierarchy, network.landmarks(), horizon);
        Exploration { network: &network, frontier, approaches, fine, tail, hop_tolls, tolled: false }
            .run(start, None, work_end);
    }

    fn exploration_end(&self) -> u32 {
        self.bare_work_left().saturating_add(self.coarse.work.saturating_add(self.fine.work))
    }

    /// Sets the spare path to the coarse route. `goal` is where that ends, unless a link comes last.
    fn assemble(&mut self, network: Network, start: &End, goals: Goals, goal: usize) -> Option<()> {
        let Self { coarse, fine, spare, tail, .. } = self;
        // Walks on to an entry or a goal, from an end or else from the last portal.
        let mut walk_to = |path: &mut Vec<Corner>, from: Reached, goals: Goals, to: &End| {
            match from {
                Reached::End(from) => _ = network.walk_in_sector(fine, from, goals, tail)?,
                Reached::Portal(side) => {
                    network.intact().walk_to_portal(to, side, tail);
                    reverse(tail);
                }
            }
            path.extend_from_slice(&tail[1..]);
            Some(())
        };
        spare.clear();
        spare.push(Corner::new(start.spot, 0.0));
        let (mut last, has_gates) = (Reached::End(start), network.view.map.obstacles.has_gates());
        for &node in &coarse.route {
            last = match (network.way_of(node), last) {
                (None, Reached::Portal(side)) => {
                    let first = spare.len();
                    // It was pulled tight round every gate, and this may be one that is open.
                    let is_tight = |bend: &Corner| !has_gates || !network.view.is_near_gate(bend.node);
                    for bend in network.hierarchy.hop_corners(side, node) {
                        spare.push(bend.tight_if(is_tight(&bend)));
                    }
                    spare[first..].last_mut().into_iter().for_each(|anchor| anchor.is_tight = false);
                    Reached::Portal(node)
                }
                (None, Reached::End(end)) => {
                    network.intact().walk_to_portal(end, node ^ 1, &mut self.piece);
                    spare.extend_from_slice(&self.piece[1..]);
                    Reached::Portal(node)
                }
                (Some(way), _) => {
                    walk_to(spare, last, Goals::one(&way.entry), &way.entry)?;
                    spare.push(way.crossed());
                    Reached::End(&way.exit)
                }
            };
        }
        walk_to(spare, last, goals, &goals.ends[goal])
    }
}

/// Begins a coarse search for some ends.
fn aim(
    coarse: &mut Coarse,
    hierarchy: NavHierarchy,
    landmarks: &Landmarks,
    ends: &[End],
    toll: impl Fn(&End, PortalSideId) -> f32,
) {
    coarse.reset(landmarks);
    for (number, end) in ends.iter().enumerate() {
        hierarchy
            .side_costs(end)
            .for_each(|(side, cost)| coarse.add_exit(landmarks, side, cost + toll(end, side), number));
    }
}

struct Exploration<'a> {
    network: &'a Network<'a>,
    frontier: Front<'a>,
    approaches: &'a mut Vec<Approach>,
    fine: &'a mut Fine,
    /// The last walk within a sector.
    tail: &'a mut Vec<Corner>,
    hop_tolls: &'a mut HopTolls,
    tolled: bool,
}

impl Exploration<'_> {
    fn run(&mut self, start: &End, goals: Option<Goals>, work_end: u32) {
        let network = self.network;
        while self.frontier.work().saturating_add(self.fine.work) < work_end
            && let Some(next) = self.frontier.next()
        {
            match next {
                Next::Reminder(number) => self.walk_to_way(start, self.approaches[number]),
                Next::Node(node, cost) => match network.way_of(node) {
                    None => self.cross_sector(node, cost),
                    Some(way) => {
                        if let Some(goals) = goals
                            && self.frontier.exit(node).is_some_and(|(least, _)| cost + least < self.frontier.bound)
                            && let Some(walk) = self.walk(&way.exit, goals)
                        {
                            self.frontier.finish(node, cost + walk);
                        }
                        self.leave_way(node, way, cost);
                    }
                },
            }
        }
    }

    /// The cost from an end to a goal in its own sector, with tolls.
    fn walk(&mut self, from: &End, goals: Goals) -> Option<f32> {
        let cost = self.network.walk_in_sector(self.fine, from, goals, self.tail)?;
        Some(if self.tolled { cost + self.network.path_toll(self.tail) } else { cost })
    }

    fn walk_to_way(&mut self, start: &End, Approach { from, cost, way }: Approach) {
        let network = self.network;
        let (node, way) = (network.node_of(way as usize), &network.overlay.ways[way as usize]);
        let origin = network.way_of(from).map_or(start, |before| &before.exit);
        if self.frontier.improves(node, cost + self.least_cost(origin, way))
            && let Some(walk) = self.walk(origin, Goals::one(&way.entry))
        {
            self.frontier.offer(node, cost + walk + way.cost, from);
        }
    }

    /// Expands a portal side.
    #[inline]
    fn cross_sector(&mut self, side: PortalSideId, cost: f32) {
        let (network, info) = (self.network, self.network.graph.sides[side as usize]);
        if let Some((rest, _)) = self.frontier.exit(side) {
            self.frontier.finish(side, cost + rest);
        }
        let tolls = if self.tolled && !network.tolls.is_empty() { self.hop_tolls.row(*network, side) } else { &[] };
        if tolls.is_empty() && !network.view.breaches() {
            self.frontier.offer_hops(side, cost, |_| false);
        } else {
            Self::offer_tolled_hops(*network, &mut self.frontier, (side, cost), tolls);
        }
        for number in network.overlay.ways_from(info.sector) {
            let (way, node) = (&network.overlay.ways[number], network.node_of(number));
            let cost = cost + network.overlay.walks(way)[0][info.lane as usize] + way.cost;
            if self.frontier.improves(node, cost) && network.is_link_open(way.slot) {
                self.frontier.offer(node, cost + self.side_toll(&way.entry, side), side);
            }
        }
    }

    /// `tolls` has those of areas by lane, unless there are none.
    fn offer_tolled_hops(network: Network, frontier: &mut Front, (side, cost): (PortalSideId, f32), tolls: &[f32]) {
        /// This is worth so many more fine expansions than offering plain hops.
        const WORK: u32 = 4;
        frontier.charge(WORK);
        for (lane, edge) in network.graph.edges(side).all().enumerate() {
            let cost = cost + edge.cost + tolls.get(lane).unwrap_or(&0.0);
            if frontier.improves(edge.to, cost) {
                frontier.offer(edge.to, cost + network.side_price(edge.to ^ 1), side);
            }
        }
    }

    /// Expands a way.
    fn leave_way(&mut self, node: PortalSideId, way: &Way, cost: f32) {
        let network = self.network;
        let walks = network.graph.sides_of(way.exit.sector).iter().zip(network.overlay.walks(way)[1]);
        if self.tolled {
            for (&side, walk) in walks {
                let toll = self.side_toll(&way.exit, side) + network.side_price(side);
                self.frontier.offer(side ^ 1, cost + walk + toll, node);
            }
        } else {
            self.frontier.offer_all(walks.map(|(&side, &cost)| Edge { to: side ^ 1, cost }), node, cost, |_| false);
        }
        self.approach_ways(node, &way.exit, cost);
    }

    /// Puts off the walks from an end to the ways of its sector.
    fn approach_ways(&mut self, from: PortalSideId, end: &End, cost: f32) {
        let network = self.network;
        for number in network.overlay.ways_from(end.sector) {
            let (node, way) = (network.node_of(number), &network.overlay.ways[number]);
            let least = cost + self.least_cost(end, way);
            let leads_back = network.way_of(from).is_some_and(|before| before.slot == way.slot);
            if !leads_back && self.frontier.improves(node, least) && network.is_link_open(way.slot) {
                self.frontier.remind(self.approaches.len(), node, least);
                self.approaches.push(Approach { from, cost, way: number as u32 });
            }
        }
    }

    fn least_cost(&self, from: &End, way: &Way) -> f32 {
        from.spot.at.distance(way.entry.spot.at) * self.network.graph.fastest + way.cost
    }

    fn side_toll(&self, end: &End, side: PortalSideId) -> f32 {
        if self.tolled { self.network.tolls.on_leg(end.spot.at, self.network.anchor(side)) } else { 0.0 }
    }
}
