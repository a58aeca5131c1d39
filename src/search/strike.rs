//! Finds another way when standing units plug a passage.
//!
//! A fine search floods a *corridor* of sectors. If it fails, the portals that it reached are
//! struck, since coming back in by them gains nothing, and the coarse search looks for a route from
//! them that enters by another. That route's sectors join the corridor.

use fixedbitset::FixedBitSet;

use super::Searcher;
use super::detour::Detour;
use super::range::rim;
use super::standing::Bystanders;
use super::zone::Zone;
use crate::map::Spot;
use crate::nav::{Corner, NavHierarchy, PortalSideId, flag};

const ROUNDS: usize = 24;
const EXPANSIONS: u32 = 200_000;

#[derive(Debug, Default)]
pub(super) struct Strikes {
    corridor: FixedBitSet,
    struck: FixedBitSet,
    /// Sectors that join the corridor in the next round.
    joining: Vec<u32>,
}

impl Searcher {
    /// Sets the spare path to a way from the start to `to`, or else to as near as it can get.
    pub(super) fn find_another_way(
        &mut self,
        hierarchy: NavHierarchy,
        bystanders: Bystanders,
        to: Spot,
        range: Option<Zone>,
    ) -> bool {
        let mut strikes = std::mem::take(&mut self.strikes);
        let found = self.widen_corridor(hierarchy, bystanders, to, range, &mut strikes);
        self.strikes = strikes;
        found
    }

    fn widen_corridor(
        &mut self,
        hierarchy: NavHierarchy,
        by: Bystanders,
        to: Spot,
        range: Option<Zone>,
        strikes: &mut Strikes,
    ) -> bool {
        let (view, graph, from) = (hierarchy.view, hierarchy.graph, self.path[0].spot());
        strikes.corridor.clear();
        strikes.corridor.grow(graph.sectors.len());
        strikes.struck.grow(graph.portal_count());
        strikes.joining.clear();
        for leg in self.path.windows(2) {
            view.trace(leg[0].spot(), leg[1].at, |node, cell, _, _| {
                strikes.corridor.extend(hierarchy.sector_at(node, cell).map(|sector| sector as usize));
                true
            });
        }
        self.goals.clear();
        self.goals.extend(hierarchy.tie(to, None));
        range.iter().for_each(|zone| rim(hierarchy, zone, view.map.bounds, |_| true, &mut self.goals));
        strikes.joining.extend(hierarchy.tie(from, None).iter().chain(&self.goals).map(|end| end.sector));
        self.spare.clear();
        self.spare.push(Corner::new(from, 0.0));

        let (limit, mut closest) = (self.fine.work.saturating_add(EXPANSIONS), None);
        for _ in 0..ROUNDS {
            strikes.corridor.extend(strikes.joining.drain(..).map(|sector| sector as usize));
            let mut rules = Detour::new(hierarchy, by, from, to, range);
            rules.corridor = Some(&strikes.corridor);
            if self.go_round(&mut rules, EXPANSIONS) {
                return true;
            }
            closest = rules.closest;
            self.aim_portals(hierarchy);
            self.strike_reached(hierarchy, by, strikes);
            if self.coarse.run(hierarchy, f32::INFINITY, |portal| strikes.struck[portal as usize]).is_some() {
                strikes.joining.extend(self.coarse.route.iter().map(|&side| graph.sector_behind(side)));
            }
            if strikes.joining.is_empty() || self.fine.work > limit {
                break;
            }
        }
        closest.into_iter().for_each(|(_, node)| self.fine.unroll(view, node, &mut self.spare));
        false
    }

    /// Strikes the portals that the fine search reached, and starts the coarse one from them.
    fn strike_reached(&mut self, hierarchy: NavHierarchy, bystanders: Bystanders, strikes: &mut Strikes) {
        strikes.struck.clear();
        for sector in strikes.corridor.ones() {
            for &side in hierarchy.graph.sides_of(sector as u32) {
                let (Some(cost), missed) = self.side_reach(hierarchy, bystanders, side) else { continue };
                let beyond = hierarchy.graph.sector_behind(side ^ 1);
                strikes.struck.insert(side as usize / 2);
                if !strikes.corridor[beyond as usize] {
                    self.coarse.add_entry(side ^ 1, cost);
                    // A line of units runs through this portal side, and the way round its end lies beyond.
                    strikes.joining.extend(missed.then_some(beyond));
                }
            }
        }
    }

    /// The least cost at which the fine search reached a portal side, and whether it missed a free part of it.
    fn side_reach(&self, hierarchy: NavHierarchy, bystanders: Bystanders, side: PortalSideId) -> (Option<f32>, bool) {
        let (view, (patch, portal_side)) = (hierarchy.view, hierarchy.portal_side(side));
        let nodes = || portal_side.stretch().map(|cell| view.map.node_on(patch.place.layer, cell));
        let is_free = |node| view.has(node, flag::STANDABLE) && !bystanders.cover(view.stand(node));
        let cost = nodes().filter_map(|node| self.fine.cost(node)).reduce(f32::min);
        (cost, cost.is_some() && nodes().any(|node| self.fine.cost(node).is_none() && is_free(node)))
    }
}
