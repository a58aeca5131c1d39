//! Paths into the quickest of some zones.

use super::shortlist::{Shortlist, Wanted};
use crate::geometry::point_key;
use crate::nav::Corner;
use crate::search::Searcher;
use crate::search::ends::{Candidate, End, Goals, rim, straighten, trim};
use crate::search::network::Network;

/// The most zones that are tried first. Farther ones join only if they could be quicker.
const FIRST_BATCH: usize = 4;
/// They lie at most this many times as far off as the nearest, and so many cells more.
const FIRST_REACH: (f32, f32) = (1.1, 2.0);
/// How many times as many each later batch holds.
const GROWTH: usize = 4;
/// Another zone is worth a search if the way there could cost less than this share of the best so far.
const WORTH_TRYING: f32 = 0.99;
/// Ranking so many zones is worth one fine expansion.
const ZONES_PER_WORK: u32 = 8;

impl Searcher {
    /// Sets the path to the way into one of the zones, and gives which, unless none can be reached.
    pub(crate) fn approach(
        &mut self,
        network: Network,
        start: &End,
        wanted: &Wanted,
        exact: bool,
    ) -> Option<Candidate> {
        let (mut shortlist, mut ends) = (std::mem::take(&mut self.shortlist), std::mem::take(&mut self.goals));
        shortlist.begin(wanted, start.spot.at);
        self.other_work += wanted.count() as u32 / ZONES_PER_WORK;
        ends.clear();
        let taken = self.approach_listed(network, start, wanted, exact, (&mut shortlist, &mut ends));
        (self.shortlist, self.goals) = (shortlist, ends);
        taken
    }

    fn approach_listed(
        &mut self,
        network: Network,
        start: &End,
        wanted: &Wanted,
        exact: bool,
        (shortlist, ends): (&mut Shortlist, &mut Vec<End>),
    ) -> Option<Candidate> {
        let (view, from) = (network.view, start.spot);
        let holding = |listed: &[Candidate], spot| listed.iter().find(|it| it.zone.holds(view, spot)).copied();
        let (mut most, mut cells) = (FIRST_BATCH, shortlist.least_left() * FIRST_REACH.0 + FIRST_REACH.1);
        let (mut price, mut direct, mut with_ends) = (f32::INFINITY, None::<Corner>, 0);
        let mut heeds_links = false;
        loop {
            let listed = shortlist.candidates.len();
            shortlist.pick(wanted, from.at, most, cells);
            let candidates = &shortlist.candidates[..];
            let batch = &candidates[listed..];
            if batch.is_empty() {
                break;
            }
            self.path.clear();
            self.path.push(Corner::new(from, 0.0));
            if let Some(there) = holding(batch, from) {
                return Some(there);
            }
            for candidate in batch.iter().filter(|candidate| !exact && candidate.excess > 0.0) {
                if direct.is_none_or(|direct| candidate.excess * network.graph.fastest < direct.cost) {
                    let straight = direct.into_iter().chain(candidate.zone.step_in(view, from));
                    direct = straight.min_by_key(|end| end.cost.to_bits());
                }
            }
            let nearest = candidates.iter().fold(f32::MAX, |least, candidate| least.min(candidate.excess));
            if let Some(end) = direct.filter(|end| network.is_best(from, end, nearest)) {
                self.path.push(end);
                price = end.cost;
            } else {
                let unlisted = &candidates[std::mem::replace(&mut with_ends, candidates.len())..];
                unlisted.iter().for_each(|candidate| self.list_ends(network, start, candidate, ends));
                self.other_work = self.other_work.saturating_add(ends.len() as u32);
                ends.sort_unstable_by_key(|end| (end.via, point_key(end.spot.at)));
                let goals = Goals { ends, candidates };
                price = match (ends.is_empty(), exact) {
                    (true, _) => direct.inspect(|&end| self.path.push(end)).map_or(f32::INFINITY, |end| end.cost),
                    (false, true) => self.route_exactly(network, start, goals),
                    (false, false) => self.route(network, start, goals, direct),
                };
            }
            (most, cells) = (most * GROWTH, price / network.graph.fastest * if exact { 1.0 } else { WORTH_TRYING });
            let has_more = candidates.len() < wanted.count();
            if !heeds_links && has_more && price.is_finite() && network.may_link_beat(from.at, price) {
                let passes = shortlist.allow_for_links(network, wanted, from.at, cells);
                self.other_work += passes * ((wanted.count() + network.overlay.ways.len()) as u32 / ZONES_PER_WORK);
                heeds_links = true;
            }
        }
        let taken = holding(&shortlist.candidates, self.path.last().filter(|_| price.is_finite())?.spot())?;
        let is_direct = self.path.len() == 2 && self.path.last() == direct.as_ref();
        if taken.zone.sole_point().is_none() && !is_direct {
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
