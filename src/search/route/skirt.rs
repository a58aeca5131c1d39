//! Leads a path round the areas that its team avoids.
//!
//! Most areas are simply dodged. What is left, small fine searches mend. A path that is still much dearer than
//! the one that ignores them all is compared with a route over portals whose hops pay their tolls, and last
//! with a fine search of the whole way.

use std::f32::consts::FRAC_PI_4;

use super::dodge::TRIFLE;
use super::seek::Seek;
use super::{GENTLE_BEND, SHORT};
use crate::geometry::Area;
use crate::map::Spot;
use crate::nav::{Corner, Slide, Smoother, reprice, total_cost};
use crate::search::Searcher;
use crate::search::ends::{End, Goals};
use crate::search::kernel::{CELL, Limits};
use crate::search::network::Network;

/// The spacing, in cells, of the points at which a detour may leave and rejoin the path.
const PIECE: f32 = 6.0;
/// The free pieces on each side of a stretch that pays a toll.
const MARGIN: usize = 2;
/// The most pieces that one search mends.
const MOST_PIECES: usize = 12;
/// How many cells a fine search may stray from what it mends.
const STRAY: i32 = 20;
/// A detour need not be the shortest, and smoothing mends most of the difference.
const GREED: f32 = 1.05;
/// The most work of one fine search, and of all for one path.
const WORK_PER_SEARCH: u32 = 6000;
pub(super) const MOST_WORK: u32 = 20_000;
/// No other route is looked for if the path costs at most this share of the least that any could, and so many cells more.
const GOOD_ENOUGH: (f32, f32) = (1.08, 1.0);
/// One that costs more than this in the end may be outside the bound that paths keep to.
const DOUBTFUL: (f32, f32) = (1.15, 1.5);
/// The most expansions of the search that settles that.
const MOST_FOR_WHOLE_WAY: u32 = 60_000;

impl Searcher {
    /// Makes the path cheaper, tolls included, and gives that cost. The path costs `plain` without them.
    pub(super) fn skirt(&mut self, network: Network, start: &End, goals: Goals, plain: f32) -> f32 {
        self.undodged.clone_from(&self.path);
        let dodged = self.dodger.dodge(network, &mut self.path);
        self.other_work += self.dodger.work;
        let mut price = total_cost(&self.path) + dodged.all;
        let ends = std::iter::once(start).chain(goals.sole_end());
        let least = plain + ends.fold(0.0, |sum, end| sum + network.tolls.least_from(end.spot.at));
        // The way between two ends in one area need not leave it.
        let least = if dodged.all < least - plain - TRIFLE { plain } else { least };
        let good_enough = least * GOOD_ENOUGH.0 + GOOD_ENOUGH.1 * network.graph.fastest;
        let allowance = MOST_WORK.min(self.cap.saturating_sub(self.work()));
        let work_end = self.work().saturating_add(allowance);
        // A wide dodge may have missed a cheap way between two areas.
        let is_wide = total_cost(&self.path) > good_enough;
        if is_wide || dodged.avoidable > TRIFLE {
            self.spare.clone_from(if is_wide { &self.undodged } else { &self.path });
            self.mend_spare(network, work_end - allowance / 2);
            price = self.take_spare(network, price);
        }
        if price > good_enough && plain < SHORT.0 * network.graph.fastest {
            // One search may also choose another goal or link.
            let expansions = WORK_PER_SEARCH.min(work_end.saturating_sub(self.work()));
            let limits = Limits { cost: (price * CELL) as u64, expansions };
            let bounds = bounds_of(&self.path).grown(STRAY);
            if self.seek_anywhere(network, start, goals, (network.graph.fastest, limits), Some(bounds)) {
                self.smooth_with_tolls(network);
                price = self.take_spare(network, price);
            }
        }
        // Tolls on hops are too high where a hop could pass beside an area, so this has no bound.
        if price > good_enough && self.search_portals(network, start, goals, f32::INFINITY, true).is_some() {
            self.refine_spare(network, work_end);
            price = self.take_spare(network, price);
        }
        if price > least * DOUBTFUL.0 + DOUBTFUL.1 * network.graph.fastest
            && self.seek_whole_way(network, start, goals, price)
        {
            self.smooth_with_tolls(network);
            price = self.take_spare(network, price);
        }
        price
    }

    /// Portals are blind to a gap between areas that cover them. This looks for a way below `price` cell by cell, unless
    /// too many cells lie within that.
    fn seek_whole_way(&mut self, network: Network, start: &End, goals: Goals, price: f32) -> bool {
        let (longest, distance) = (price / network.graph.fastest / GREED, goals.distance(start.spot.at));
        let ellipse = FRAC_PI_4 * longest * (longest * longest - distance * distance).max(0.0).sqrt();
        // Its tolls may take as much work again.
        let expansions = MOST_FOR_WHOLE_WAY.min(self.cap.saturating_sub(self.work()) / 2);
        let (limits, everywhere) = (Limits { cost: (price * CELL) as u64, expansions }, network.view.map.bounds);
        ellipse.min(everywhere.count() as f32) <= expansions as f32
            && self.seek_anywhere(network, start, goals, (network.graph.fastest * GREED, limits), Some(everywhere))
    }

    /// Smooths a route over portals, and leads it past the areas that its hops cross.
    pub(super) fn refine_spare(&mut self, network: Network, work_end: u32) {
        self.smooth_with_tolls(network);
        if !network.tolls.is_empty() {
            let dodged = self.dodger.dodge(network, &mut self.spare);
            self.other_work += self.dodger.work;
            if dodged.avoidable > TRIFLE {
                self.mend_spare(network, work_end);
            }
        }
    }

    /// Looks for a cheaper way past each stretch of the spare path that pays a toll, and smooths it. It begins
    /// no search after `work_end`.
    fn mend_spare(&mut self, network: Network, work_end: u32) {
        if self.work() >= work_end {
            return;
        }
        let mut tolls = std::mem::take(&mut self.piece_tolls);
        cut_into_pieces(network, &self.spare, &mut self.piece, &mut tolls);
        self.spare.truncate(1);
        let (mut done, last, mut is_at_cut) = (0, self.piece.len() - 1, false);
        while done < last {
            let (pieces, work_left) = (&self.piece, work_end.saturating_sub(self.work()));
            // The pieces that follow on foot, by the index of their ends.
            let ahead = || (done + 1..=last).take_while(|&end| pieces[end].link().is_none());
            let pays = |end: usize| tolls[end] > 0.0;
            let mut paid = None;
            for end in ahead().take(MOST_PIECES) {
                if end > paid.unwrap_or(done + 1) + MARGIN {
                    break;
                }
                paid = if pays(end) { Some(end) } else { paid };
            }
            let end = paid.and_then(|paid| ahead().take(paid + MARGIN - done).last()).unwrap_or(done + 1);
            let stretch = &self.piece[done..=end];
            let mut mend = || {
                let (from, to) =
                    (network.tie(stretch[0].spot(), None)?, network.tie(stretch[end - done].spot(), None)?);
                let price = total_cost(&stretch[1..]) + network.path_toll(stretch);
                let bounds = bounds_of(stretch).grown(STRAY);
                let limits = Limits { cost: (price * GREED * CELL) as u64, expansions: WORK_PER_SEARCH.min(work_left) };
                let seek = Seek::new(network, Goals::one(&to), network.fastest_in(bounds) * GREED, limits);
                Seek { tolls: Some(bounds), ..seek }.run(&mut self.fine, &from, &mut self.tail).then_some(())
            };
            let mended = paid.filter(|_| work_left > 0).and_then(|_| mend());
            if mended.is_some() {
                self.spare.last_mut().into_iter().for_each(|corner| corner.is_tight = false);
                self.spare.extend_from_slice(&self.tail[1..]);
            } else {
                for mut corner in stretch[1..].iter().copied() {
                    // A leg that has not been mended becomes one again.
                    corner.cost += self.spare.pop_if(|_| is_at_cut).map_or(0.0, |cut| cut.cost);
                    self.spare.push(corner);
                    is_at_cut = !corner.is_tight;
                }
            }
            is_at_cut &= mended.is_none();
            done = end;
        }
        self.piece_tolls = tolls;
        self.smooth_with_tolls(network);
    }

    pub(super) fn smooth_with_tolls(&mut self, network: Network) {
        let (view, path) = (network.view, &mut self.spare);
        let charge = |path: &mut [Corner]| {
            for index in 1..path.len() {
                path[index].cost += network.path_toll(&path[index - 1..=index]);
            }
        };
        self.smoothed += 2 * path.len() as u32;
        charge(path);
        let passage = |from: Spot, to| {
            view.passage(from, to).map(|slide| Slide { cost: slide.cost + network.toll(from, to), ..slide })
        };
        let is_short = total_cost(path) < SHORT.1 * network.graph.fastest;
        let smoother = Smoother { passage, plain: false, slack: if is_short { 0.0 } else { GENTLE_BEND } };
        if is_short {
            path.iter_mut().for_each(|corner| corner.is_tight = false);
        }
        smoother.smooth(path);
        if is_short && smoother.split(path) {
            smoother.tighten(path);
        }
        // Tolls are no part of the time.
        std::mem::swap(path, &mut self.tail);
        reprice(view, &self.tail, path);
    }
}

fn bounds_of(path: &[Corner]) -> Area {
    path.iter().map(|corner| Area::around(corner.at, corner.at, 0.0)).reduce(Area::union).unwrap_or_default()
}

/// Sets `pieces` to the same path, with no leg on foot longer than [`PIECE`], and `tolls` to those of its legs. Its own
/// corners count as tight, and the cuts do not.
fn cut_into_pieces(network: Network, path: &[Corner], pieces: &mut Vec<Corner>, tolls: &mut Vec<f32>) {
    pieces.clear();
    pieces.push(path[0]);
    tolls.clear();
    tolls.push(0.0);
    for leg in path.windows(2) {
        let (mut from, mut end, mut pays) = (leg[0].spot(), leg[1], false);
        if end.link().is_none() {
            pays = network.tolls.on_leg(from.at, end.at) > 0.0;
            let count = (from.at.distance(end.at) / PIECE) as u32 + 1;
            for at in (1..count).map(|piece| leg[0].at.lerp(leg[1].at, piece as f32 / count as f32)) {
                let Some(cut) = network.part_of_leg(from, at) else { continue };
                (from, end.cost) = (cut.spot(), (end.cost - cut.cost).max(0.0));
                pieces.push(cut);
            }
        }
        end.is_tight = true;
        pieces.push(end);
        let cut = pieces[tolls.len() - 1..].windows(2);
        tolls.extend(cut.map(|piece| if pays { network.tolls.on_leg(piece[0].at, piece[1].at) } else { 0.0 }));
    }
}
