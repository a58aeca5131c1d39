//! Paths into the quickest of some zones.

use crate::nav::Corner;
use crate::search::Searcher;
use crate::search::ends::{Candidate, End, Goals, rim, straighten, trim};
use crate::search::network::Network;

/// The zones that are tried first, nearest first. Farther ones join only if they could be quicker.
const FIRST_BATCH: usize = 4;
/// How many times as many each later batch holds.
const GROWTH: usize = 8;

impl Searcher {
    /// Sets the path to the way into one of the zones, and gives which, unless none can be reached.
    pub(crate) fn approach(
        &mut self,
        network: Network,
        start: &End,
        candidates: &mut [Candidate],
        exact: bool,
    ) -> Option<Candidate> {
        let (view, from) = (network.view, start.spot);
        candidates.iter_mut().for_each(|candidate| candidate.excess = candidate.zone.excess(from.at));
        candidates.sort_unstable_by(|a, b| a.excess.total_cmp(&b.excess).then(a.number.cmp(&b.number)));
        let holding = |spot| candidates.iter().find(|candidate| candidate.zone.holds(view, spot)).copied();
        if let Some(there) = holding(from) {
            return Some(there);
        }
        let mut ends = std::mem::take(&mut self.goals);
        ends.clear();
        let (mut listed, mut count, mut direct) = (0, FIRST_BATCH.min(candidates.len()), None::<Corner>);
        let mut price = f32::INFINITY;
        while listed < count {
            self.path.clear();
            self.path.push(Corner::new(from, 0.0));
            for candidate in candidates[listed..count].iter().filter(|candidate| !exact && candidate.excess > 0.0) {
                let straight = direct.into_iter().chain(candidate.zone.step_in(view, from));
                direct = straight.min_by_key(|end| end.cost.to_bits());
            }
            if let Some(end) = direct.filter(|end| network.is_best(from, end, candidates[0].excess)) {
                self.path.push(end);
                self.goals = ends;
                return holding(end.spot());
            }
            candidates[listed..count].iter().for_each(|candidate| self.list_ends(network, start, candidate, &mut ends));
            self.other_work += ends.len() as u32;
            ends.sort_unstable_by_key(|end| (end.via, end.spot.at.to_array().map(f32::to_bits)));
            let goals = Goals { ends: &ends, candidates: &candidates[..count] };
            if !ends.is_empty() {
                price = if exact {
                    self.route_exactly(network, start, goals)
                } else {
                    self.route(network, start, goals, direct)
                };
            }
            let on_foot = candidates.partition_point(|candidate| candidate.excess * network.graph.fastest < price);
            let needed = if network.may_link_beat(from.at, price) { candidates.len() } else { on_foot };
            (listed, count) = (count, needed.min(count * GROWTH));
        }
        self.goals = ends;
        let taken = holding(self.path.last().filter(|_| price.is_finite())?.spot())?;
        if taken.zone.sole_point().is_none() {
            trim(view, &mut self.path, &taken.zone);
            if !exact {
                straighten(view, &mut self.path, &taken.zone, |from, to| network.toll(from, to));
            }
        }
        Some(taken)
    }

    /// Adds the places at which a path from `start` can first be in a zone.
    fn list_ends(&mut self, network: Network, start: &End, candidate: &Candidate, ends: &mut Vec<End>) {
        let (view, zone, reach) = (network.view, &candidate.zone, &mut self.reach);
        if let Some(point) = zone.sole_point() {
            return ends.extend(reach.end_at(network, point));
        }
        self.other_work = self.other_work.saturating_add(zone.sight_work());
        let area = if network.joins_surfaces() { view.map.bounds } else { reach.area(network) };
        rim(network.hierarchy, zone, area, |surface| reach.holds(network, surface), ends);
        // A path that begins inside, or lands there, need not pass the rim.
        let edge = zone.centre().map(|_| zone.edge_bounds(1.0));
        let exits = network.overlay.ways.iter().map(|way| &way.exit);
        for end in exits.filter(|exit| edge.is_none_or(|edge| edge.contains(exit.cell))).chain([start]) {
            let stand = End { spot: view.stand(end.via), ..*end };
            let inside = [*end, stand].into_iter().find(|end| zone.holds(view, end.spot));
            ends.extend(inside.filter(|end| reach.holds(network, network.surface_of(end))));
        }
    }
}
