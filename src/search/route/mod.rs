//! The way over the bare map: direct sight, the hierarchy, and fine searches where it is too coarse.

mod approach;
mod dodge;
mod hop_tolls;
mod nearest;
mod portals;
mod seek;
mod shortcuts;
mod shortlist;
mod skirt;

use glam::Vec2;

pub(crate) use dodge::Dodger;
pub(crate) use hop_tolls::HopTolls;
pub(crate) use portals::Approach;
pub(crate) use shortcuts::Shortcuts;
pub(crate) use shortlist::{Shortlist, Wanted};

use super::Searcher;
use super::ends::{End, Goals, ROUNDING};
use super::kernel::{CELL, Limits, Pace, Ruler};
use super::network::Network;
use crate::geometry::Area;
use crate::map::{FRAME_SHIFT, Spot};
use crate::nav::{Corner, NavHierarchy, Slide, Smoother, reverse, total_cost};
use seek::Seek;

/// A path may cost this share of the grid optimum, and this many cells more. Both lie a little
/// inside the promised bound.
const TOLERANCE: (f32, f32) = (1.14, 1.0);
/// Players see every detour in a short path, so the tolerance sets in between these costs, in cells.
pub(super) const SHORT: (f32, f32) = (48.0, 80.0);
/// How many cells a route over portals can lose to the grid optimum.
pub(super) const PORTAL_SLACK: f32 = 14.0;
/// The same for a winding path, which may cross a border to and fro. Such a one costs this many times the straight line.
const WINDING_SLACK: f32 = 22.0;
const WINDING: f32 = 1.6;
/// The most that proving a short path good may cost.
const PROOF_EXPANSIONS: u32 = 12_000;

/// A search runs from the goal if landmarks bound the cost that way more tightly by so many cells.
const WORTH_TURNING: f32 = 2.0;

/// A long path keeps a corner that adds less than this share to the way between its neighbours.
const GENTLE_BEND: f32 = 0.02;
/// The same where terrain or decks make sight dear.
const GENTLE_BEND_IF_DEAR: f32 = 0.1;

impl NavHierarchy<'_> {
    pub(super) fn pace(self) -> Pace {
        if self.graph.even_pace { Pace::Even(self.graph.fastest) } else { Pace::ByTerrain }
    }

    /// The lowest weight in an area.
    pub(super) fn fastest_in(self, area: Area) -> f32 {
        let (map, frames) = (self.view.map, area.clipped(self.view.map.bounds).blocks(FRAME_SHIFT));
        if self.graph.even_pace || frames.count() > 36 {
            return self.graph.fastest;
        }
        let patches =
            frames.cells().flat_map(|frame| map.layers_in(frame).map(move |layer| map.patch_on(layer, frame)));
        let weights = patches.filter_map(|patch| self.patches[patch].weights).map(|(fastest, _)| fastest);
        weights.reduce(f32::min).unwrap_or(self.graph.fastest)
    }

    pub(super) fn is_plain(self) -> bool {
        self.graph.even_pace && self.view.map.bridges.is_empty()
    }

    /// The corner at a point of a leg that is known to be passable.
    fn part_of_leg(self, from: Spot, at: Vec2) -> Option<Corner> {
        if self.is_plain() {
            let node = self.view.map.ground_node(at.as_ivec2());
            return Some(Corner::new(Spot { at, node }, from.at.distance(at) * self.graph.fastest));
        }
        self.view.trace(from, at, |_, _, _, _| true).map(|slide| Corner::after(slide, at))
    }

    /// A path that is not `thorough` is looked at only where it is not tight.
    fn smooth(self, path: &mut Vec<Corner>, is_thorough: bool) {
        let (view, weight) = (self.view, self.graph.fastest);
        if self.is_plain() && !view.grid.traits.flying {
            let passage = |from, to| view.plain_passage(from, to, weight);
            self.smooth_by(Smoother { passage, plain: true, slack: GENTLE_BEND }, path, is_thorough);
        } else {
            let passage = |from, to| view.passage(from, to);
            self.smooth_by(Smoother { passage, plain: false, slack: GENTLE_BEND_IF_DEAR }, path, is_thorough);
        }
    }

    #[inline]
    fn smooth_by(
        self,
        mut smoother: Smoother<impl Fn(Spot, Vec2) -> Option<Slide>>,
        path: &mut Vec<Corner>,
        is_thorough: bool,
    ) {
        let is_short = |path: &[Corner]| total_cost(path) < SHORT.1 * self.graph.fastest;
        if is_short(path) {
            smoother.slack = 0.0;
        }
        if is_thorough {
            path.iter_mut().for_each(|corner| corner.is_tight = false);
            smoother.pull(path);
        } else {
            smoother.pull_between_tight(path);
        }
        smoother.tighten(path);
        if is_short(path) && smoother.split(path) {
            smoother.tighten(path);
        }
    }
}

impl Network<'_> {
    /// Whether a search from the goal finds the same way, and is likely to do so sooner.
    pub(super) fn is_better_backwards(self, start: &End, goal: &End) -> bool {
        if self.has_tolls() || self.overlay.has_one_way_links {
            return false;
        }
        let nearest_portal = |end: &End| {
            let ranked = self.side_costs(end).map(|(side, cost)| u64::from(cost.to_bits()) << 32 | u64::from(side / 2));
            ranked.min().map(|nearest| nearest as u32)
        };
        let portals = nearest_portal(start).zip(nearest_portal(goal));
        portals.is_some_and(|(from, to)| self.landmarks().guidance(from, to) < -WORTH_TURNING * self.graph.fastest)
    }

    /// What a route over portals from an end can lose to the grid optimum.
    pub(super) fn portal_slack(self, start: &End) -> f32 {
        PORTAL_SLACK * self.view.weight(start.via)
    }

    /// What a rival to a path of this cost must cost less than to matter.
    #[inline]
    fn rival_to(&self, cost: f32) -> f32 {
        let least_weight = self.graph.fastest;
        let laxity = ((cost / least_weight - SHORT.0) / (SHORT.1 - SHORT.0)).clamp(0.0, 1.0);
        cost + ((cost - TOLERANCE.1 * least_weight) / TOLERANCE.0 - cost) * laxity
    }

    /// Whether nothing can better a straight way to goals that lie `distance` off.
    pub(super) fn is_best(self, from: Spot, direct: &Corner, distance: f32) -> bool {
        direct.cost <= distance * self.graph.fastest * ROUNDING
            && !self.may_link_beat(from.at, direct.cost)
            && self.toll(from, direct.at) == 0.0
    }
}

impl Searcher {
    /// Sets the path to the grid optimum, and gives its cost with tolls.
    pub(super) fn route_exactly(&mut self, network: Network, start: &End, goals: Goals) -> f32 {
        let (weight, everywhere) = (network.graph.fastest, network.view.map.bounds);
        match self.seek_anywhere(network, start, goals, (weight, Limits::NONE), Some(everywhere)) {
            true => self.take_spare(network, f32::INFINITY),
            false => f32::INFINITY,
        }
    }

    /// Sets the path to a smoothed way to one of the goals, and gives its cost with tolls. `direct`
    /// is the straight way, if open.
    pub(super) fn route(&mut self, network: Network, start: &End, goals: Goals, direct: Option<Corner>) -> f32 {
        self.path.extend(direct);
        if network.view.breaches() {
            return self.route_breaching(network, start, goals);
        }
        let mut cost = direct.map_or(f32::INFINITY, |end| end.cost);
        if goals.ends.iter().any(|goal| goal.sector == start.sector)
            && Seek::in_sector(network, goals, start.sector, cost).run(&mut self.fine, start, &mut self.spare)
        {
            cost = self.adopt(network.hierarchy, cost, true);
        }
        let mut over_portals = cost;
        if let Some(found) = self.search_portals(network, start, goals, cost, false) {
            // A long path is loose only at its portals: its hops are tight.
            let is_thorough = self.coarse.route.len() <= 2;
            (over_portals, cost) = (found, self.adopt(network.hierarchy, cost, is_thorough));
        }
        cost = self.prove(network, start, goals, cost, over_portals);
        if network.tolls.is_empty() || cost.is_infinite() { cost } else { self.skirt(network, start, goals, cost) }
    }

    /// The same to one goal that is out of sight, by a search from there.
    pub(super) fn route_backwards(&mut self, network: Network, start: &End, goal: &End) {
        self.path[0] = Corner::new(goal.spot, 0.0);
        if self.route(network, goal, Goals::one(start), None).is_finite() {
            reverse(&mut self.path);
        } else {
            self.path[0] = Corner::new(start.spot, 0.0);
        }
    }

    /// The same where something may be broken. Each such obstacle has portals of its own, so the coarse search knows
    /// every price. The path holds the straight way, if that is open.
    fn route_breaching(&mut self, network: Network, start: &End, goals: Goals) -> f32 {
        let has_way = self.path.len() > 1;
        let mut price = if has_way { total_cost(&self.path) + network.path_toll(&self.path) } else { f32::INFINITY };
        if goals.ends.iter().any(|goal| goal.sector == start.sector)
            && Seek::in_sector(network.breaching(false), goals, start.sector, price).run(
                &mut self.fine,
                start,
                &mut self.spare,
            )
        {
            self.smooth_with_tolls(network);
            price = self.take_spare(network, price);
        }
        if self.search_portals(network, start, goals, price, true).is_some() {
            self.refine_spare(network, self.cap.min(self.work().saturating_add(skirt::MOST_WORK)));
            price = self.take_spare(network, price);
        }
        price
    }

    /// Portals can send a short path round the wrong side of something. Only a path that is cheaper
    /// by more than the tolerance matters, which keeps the search for one small.
    fn prove(&mut self, network: Network, start: &End, goals: Goals, cost: f32, over_portals: f32) -> f32 {
        let (view, least_weight) = (network.view, network.graph.fastest);
        let Some(end) = self.path.last().filter(|_| cost.is_finite()) else { return cost };
        let weight = view.weight(start.via).max(view.weight(end.node));
        let rival = network.rival_to(cost);
        let distance = goals.distance(start.spot.at);
        let slack = if cost > WINDING * distance * weight { WINDING_SLACK } else { PORTAL_SLACK };
        if rival <= over_portals - slack * weight || network.is_rough && rival < cost {
            return cost;
        }
        let cells = rival / least_weight;
        let stray = match goals.sole_end().map(|end| start.spot.at.midpoint(end.spot.at)) {
            Some(middle) => Area::around(middle, middle, cells * 0.5 + 2.0),
            None => Area::around(start.spot.at, start.spot.at, cells + 2.0),
        };
        let fastest = network.fastest_in(stray);
        let may_be_beaten = rival > distance * fastest || network.may_link_beat(start.spot.at, rival);
        let limits = Limits { cost: (rival * CELL) as u64, expansions: PROOF_EXPANSIONS };
        if may_be_beaten && network.has_links() {
            self.explore_up_to(network, start, rival + network.portal_slack(start));
        }
        if may_be_beaten && self.seek_anywhere(network, start, goals, (fastest, limits), None) {
            return self.adopt(network.hierarchy, cost, true);
        }
        cost
    }

    /// A fine search that may take links, and leaves what it finds in the spare path. On foot it
    /// meets no weight below `weight`. It pays tolls if it is given `bounds` to stay in, and is
    /// otherwise the proof of the last coarse search.
    pub(super) fn seek_anywhere(
        &mut self,
        network: Network,
        start: &End,
        goals: Goals,
        (weight, limits): (f32, Limits),
        bounds: Option<Area>,
    ) -> bool {
        let limits = Limits { expansions: limits.expansions.min(self.bare_work_left()), ..limits };
        let mut seek = Seek::new(network, goals, weight, limits);
        let (shortcuts, slack) = (&mut self.shortcuts, network.portal_slack(start));
        let takes_links = network.has_links()
            && match bounds {
                Some(_) => shortcuts.find(
                    network,
                    goals,
                    seek.ruler,
                    limits.cost,
                    network.overlay.ways.iter().map(|way| (way, 0)),
                ),
                // A proof follows a coarse search, which has ruled out most links.
                None => {
                    let hubs = self.coarse.costs_from(network.graph.portal_count());
                    let ways = hubs
                        .filter_map(|(hub, cost)| Some((network.overlay.way_to(hub)?, ((cost - slack) * CELL) as u64)));
                    shortcuts.find(network, goals, seek.ruler, limits.cost, ways)
                }
            };
        if takes_links {
            seek.shortcuts = Some(&self.shortcuts);
            if !self.shortcuts.is_empty() {
                seek.ruler = Ruler::new(network.graph.fastest);
            }
        }
        seek.tolls = bounds.filter(|_| network.has_tolls());
        seek.run(&mut self.fine, start, &mut self.spare)
    }

    /// Smooths the spare path, and takes it if it beats `cost`. Gives the lower cost.
    fn adopt(&mut self, hierarchy: NavHierarchy, cost: f32, is_thorough: bool) -> f32 {
        self.smoothed += self.spare.len() as u32;
        if self.bare_work_left() > 0 {
            hierarchy.smooth(&mut self.spare, is_thorough);
        }
        let rival = total_cost(&self.spare);
        if rival < cost {
            std::mem::swap(&mut self.path, &mut self.spare);
        }
        rival.min(cost)
    }

    /// Takes the spare path if it costs less than `price`, tolls included. Gives the lower of the two.
    pub(super) fn take_spare(&mut self, network: Network, price: f32) -> f32 {
        let rival = total_cost(&self.spare) + network.path_toll(&self.spare);
        if rival < price {
            std::mem::swap(&mut self.path, &mut self.spare);
        }
        rival.min(price)
    }
}
