//! Finds another way when standing units plug a passage.
//!
//! A fine search floods a *corridor* of sectors. If it fails, the portals that it reached are
//! struck, since coming back in by them gains nothing, and the coarse search looks for a route from
//! them that enters by another. That route's sectors join the corridor. A link counts as one more portal.

use fixedbitset::FixedBitSet;

use super::rules::Detour;
use super::standing::Bystanders;
use crate::map::Spot;
use crate::nav::{NavHierarchy, PortalSideId};
use crate::search::Searcher;
use crate::search::ends::{Zone, rim};
use crate::search::kernel::{Corridor, Next};
use crate::search::network::Network;

/// With no work limit, a search gives up after this much, and the way counts as barred.
const MOST_WORK: u32 = 200_000;
/// A plug that is more samples than this along the path is first searched round from close by. If
/// there is no way, that spares flooding all the sectors that lead up to it.
const FAR_PLUG: usize = 24;

#[derive(Debug, Default)]
pub(crate) struct Strikes {
    corridor: Corridor,
    struck: FixedBitSet,
    /// Sectors that join the corridor in the next round.
    joining: Vec<u32>,
}

impl Searcher {
    /// Sets the spare path, which ends at the sample before a plug, to a way from the start to `to`,
    /// or else to as near as it can get.
    pub(super) fn find_another_way(
        &mut self,
        network: Network,
        bystanders: Bystanders,
        plug: usize,
        to: Spot,
        range: Option<Zone>,
    ) -> bool {
        let mut strikes = std::mem::take(&mut self.strikes);
        let mut search_from = |searcher: &mut Self, sample: usize| {
            searcher.begin_corridor(network, sample, to, range, &mut strikes);
            searcher.widen_corridor(network, bystanders, to, range, &mut strikes)
        };
        // There may be no way back over a link.
        let is_far = plug > FAR_PLUG && self.samples.link_between(0, plug).is_none();
        let mut found = is_far && search_from(self, plug);
        if found || !is_far {
            std::mem::swap(&mut self.spare, &mut self.tail);
            self.spare.clear();
            self.spare.push(self.path[0]);
            if search_from(self, 0) {
                found = true;
            } else if found {
                // The work has run out, and the way past the plug is better than none.
                std::mem::swap(&mut self.spare, &mut self.tail);
            }
        }
        self.strikes = strikes;
        found
    }

    /// Has the first round take in the path from a sample on, and the goals.
    fn begin_corridor(
        &mut self,
        network: Network,
        sample: usize,
        to: Spot,
        range: Option<Zone>,
        Strikes { corridor, struck, joining }: &mut Strikes,
    ) {
        let hierarchy = network.hierarchy;
        corridor.sectors.clear();
        corridor.sectors.grow(hierarchy.graph.sectors.len());
        corridor.refused.clear();
        struck.grow(network.landmarks().distances.len());
        for piece in self.samples.points[sample..].windows(2).filter(|piece| piece[0].crossing.is_none()) {
            hierarchy.view.trace(piece[0].spot, piece[1].spot.at, |node, cell, _, _| {
                corridor.sectors.extend(hierarchy.sector_at(node, cell).map(|sector| sector as usize));
                true
            });
        }
        self.list_goals(hierarchy, to, range);
        joining.clear();
        joining.extend(hierarchy.tie(self.samples.spot(sample), None).iter().chain(&self.goals).map(|end| end.sector));
        corridor.sectors.extend(joining.drain(..).map(|sector| sector as usize));
    }

    /// Sets the searcher's goals to a spot and the rim of a range.
    pub(super) fn list_goals(&mut self, hierarchy: NavHierarchy, to: Spot, range: Option<Zone>) {
        self.goals.clear();
        self.goals.extend(hierarchy.tie(to, None));
        range.iter().for_each(|zone| rim(hierarchy, zone, hierarchy.view.map.bounds, |_| true, &mut self.goals));
    }

    /// Extends the spare path to `to`, or else to as near as it can get.
    fn widen_corridor(
        &mut self,
        network: Network,
        bystanders: Bystanders,
        to: Spot,
        range: Option<Zone>,
        strikes: &mut Strikes,
    ) -> bool {
        let Some(from) = self.spare.last().map(|corner| corner.spot()) else { return false };
        let hierarchy = network.hierarchy;
        let (give_up, mut closest) = (self.work().saturating_add(MOST_WORK), None);
        self.seed_round(hierarchy, bystanders, from);
        loop {
            let mut rules = Detour::new(network, bystanders, from, to, range);
            (rules.corridor, rules.closest) = (Some(&mut strikes.corridor), closest);
            if self.search_round(&mut rules, give_up.saturating_sub(self.work())) {
                return true;
            }
            closest = rules.closest;
            if self.work_left() == 0 || self.work() >= give_up {
                break;
            }
            self.aim_at_goals(network);
            self.strike_reached(hierarchy, bystanders, strikes);
            self.strike_links(network, bystanders, strikes);
            let Strikes { corridor: Corridor { sectors, refused }, struck, joining } = strikes;
            if self.route_unstruck(network, bystanders, struck) {
                joining.extend(self.coarse.route.iter().map(|&node| network.sector_after(node)));
            }
            if joining.is_empty() {
                break;
            }
            sectors.extend(joining.drain(..).map(|sector| sector as usize));
            self.fine.resume(refused.extract_if(.., |(_, sector)| sectors[*sector as usize]).map(|(node, _)| node));
        }
        closest.into_iter().for_each(|(_, node)| network.unroll(&mut self.fine, node, &mut self.spare));
        false
    }

    /// Strikes the portals that the fine search reached, and starts the coarse one from them.
    fn strike_reached(&mut self, hierarchy: NavHierarchy, bystanders: Bystanders, strikes: &mut Strikes) {
        strikes.struck.clear();
        for sector in strikes.corridor.sectors.ones() {
            for &side in hierarchy.graph.sides_of(sector as u32) {
                self.coarse.work += 1;
                let (Some(cost), missed) = self.side_reach(hierarchy, bystanders, side) else { continue };
                let beyond = hierarchy.graph.sector_behind(side ^ 1);
                strikes.struck.insert(side as usize / 2);
                if !strikes.corridor.sectors[beyond as usize] && hierarchy.is_portal_open(side / 2) {
                    self.coarse.add_entry(side ^ 1, cost);
                    // A line of units runs through this portal side, and the way round its end lies beyond.
                    strikes.joining.extend(missed.then_some(beyond));
                }
            }
        }
    }

    /// The same for the links whose entries it reached.
    fn strike_links(&mut self, network: Network, bystanders: Bystanders, strikes: &mut Strikes) {
        for number in strikes.corridor.sectors.ones().flat_map(|sector| network.overlay.ways_from(sector as u32)) {
            let (way, node) = (&network.overlay.ways[number], network.node_of(number));
            let Some(cost) = self.fine.cost(way.entry.via) else { continue };
            strikes.struck.insert(node as usize / 2);
            let leads_out = !strikes.corridor.sectors[way.exit.sector as usize];
            if leads_out && network.is_link_open(way.slot) && bystanders.leave_open(way) {
                self.coarse.add_entry(node, cost + way.cost);
            }
        }
    }

    /// Runs the coarse search, over nothing that is struck or held. Only the route's sectors matter, so a walk
    /// from one link to the next counts as straight.
    fn route_unstruck(&mut self, network: Network, bystanders: Bystanders, struck: &FixedBitSet) -> bool {
        let work_end = self.coarse.work.saturating_add(self.work_left());
        let mut front = self.coarse.frontier(network.hierarchy, network.landmarks(), f32::INFINITY, true);
        while front.work() < work_end
            && let Some(Next::Node(node, cost)) = front.next()
        {
            if let Some((rest, _)) = front.exit(node) {
                front.finish(node, cost + rest);
            }
            let landing = network.way_of(node).map(|way| &way.exit);
            match landing {
                None => front.offer_hops(node, cost, |portal| struck[portal as usize]),
                Some(exit) => {
                    let sides = network.side_costs(exit).filter(|&(side, _)| !struck[side as usize / 2]);
                    sides.for_each(|(side, walk)| front.offer(side ^ 1, cost + walk, node));
                }
            }
            for number in network.overlay.ways_from(network.sector_after(node)) {
                let (way, next) = (&network.overlay.ways[number], network.node_of(number));
                let walk = match landing {
                    None => network.side_cost(&way.entry, node),
                    Some(exit) => exit.spot.at.distance(way.entry.spot.at) * network.graph.fastest,
                };
                let cost = cost + walk + way.cost;
                let is_of_use = !struck[next as usize / 2] && front.improves(next, cost);
                if is_of_use && network.is_link_open(way.slot) && bystanders.leave_open(way) {
                    front.offer(next, cost, node);
                }
            }
        }
        front.trace_route().is_some()
    }

    /// The least cost at which the fine search reached a portal side, and whether it missed a free part of it.
    fn side_reach(&self, hierarchy: NavHierarchy, bystanders: Bystanders, side: PortalSideId) -> (Option<f32>, bool) {
        let (view, (patch, portal_side)) = (hierarchy.view, hierarchy.portal_side(side));
        let nodes = || portal_side.stretch().map(|cell| view.map.node_on(patch.place.layer, cell));
        let is_free = |node| view.is_standable(node) && !bystanders.cover(view.stand(node));
        let cost = nodes().filter_map(|node| self.fine.cost(node)).reduce(f32::min);
        (cost, cost.is_some() && nodes().any(|node| self.fine.cost(node).is_none() && is_free(node)))
    }
}
