//! Leads a path round the areas that its team avoids.
//!
//! Portals are too far apart to find the way past a small area, and a fine search is too slow for
//! the way round a large one. So both the path that ignores them and a route over portals that pays
//! their tolls are mended by small fine searches, and the cheaper is taken.

use super::SHORT;
use super::seek::Seek;
use crate::geometry::Area;
use crate::map::Spot;
use crate::nav::{Corner, Slide, Smoother, extend_to, reprice, total_cost};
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
/// The most that one fine search may cost.
const EXPANSIONS: u32 = 10_000;

impl Searcher {
    /// Makes the path cheaper, tolls included, and gives that cost.
    pub(crate) fn skirt(&mut self, network: Network, start: &End, goals: Goals) -> f32 {
        let mut price = total_cost(&self.path) + network.path_toll(&self.path);
        let is_short = total_cost(&self.path) < SHORT.0 * network.graph.fastest;
        if is_short {
            // One search may also choose another goal or link.
            let limits = Limits { cost: (price * CELL) as u64, expansions: EXPANSIONS };
            let bounds = bounds_of(&self.path).grown(STRAY);
            if self.seek_anywhere(network, start, goals, (network.graph.fastest, limits), Some(bounds)) {
                self.smooth_with_tolls(network);
                price = self.take_spare(network, price);
            }
        } else {
            self.spare.clone_from(&self.path);
            self.mend_spare(network);
            price = self.take_spare(network, price);
        }
        if network.path_toll(&self.path) > 0.0 || !is_short {
            // Tolls on hops are too high where a hop could pass beside an area, so this has no bound.
            if self.search_portals(network, start, goals, f32::INFINITY, true).is_some() {
                self.mend_spare(network);
                price = self.take_spare(network, price);
            }
        }
        price
    }

    /// Looks for a cheaper way past each stretch of the spare path that pays a toll, and smooths it.
    pub(super) fn mend_spare(&mut self, network: Network) {
        cut_into_pieces(network, &self.spare, &mut self.piece);
        self.spare.truncate(1);
        let (mut done, last) = (0, self.piece.len() - 1);
        while done < last {
            let pieces = &self.piece;
            // The pieces that follow on foot, by the index of their ends.
            let ahead = || (done + 1..=last).take_while(|&end| pieces[end].link().is_none());
            let pays = |end: usize| network.tolls.on_leg(pieces[end - 1].at, pieces[end].at) > 0.0;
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
                network.tolls.gather(bounds.grown(2), &mut self.near);
                let limits = Limits { cost: (price * GREED * CELL) as u64, expansions: EXPANSIONS };
                let seek = Seek::new(network, Goals::one(&to), network.fastest_in(bounds) * GREED, limits);
                Seek { tolls: Some((&self.near, bounds)), ..seek }
                    .run(&mut self.fine, &from, &mut self.tail)
                    .then_some(())
            };
            let mended = paid.and_then(|_| mend());
            self.spare.extend_from_slice(if mended.is_some() { &self.tail[1..] } else { &stretch[1..] });
            done = end;
        }
        self.smooth_with_tolls(network);
    }

    pub(super) fn smooth_with_tolls(&mut self, network: Network) {
        let (view, path) = (network.view, &mut self.spare);
        let charge = |path: &mut [Corner]| {
            for index in 1..path.len() {
                path[index].cost += network.path_toll(&path[index - 1..=index]);
            }
        };
        self.smoothed += path.len() as u32;
        charge(path);
        path.iter_mut().for_each(|corner| corner.is_tight = false);
        let smoother = Smoother::thorough(|from: Spot, to| {
            view.passage(from, to).map(|slide| Slide { cost: slide.cost + network.toll(from, to), ..slide })
        });
        smoother.smooth(path);
        if smoother.split(path) {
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

/// Sets `pieces` to the same path, with no leg on foot longer than [`PIECE`].
fn cut_into_pieces(network: Network, path: &[Corner], pieces: &mut Vec<Corner>) {
    pieces.clear();
    pieces.push(path[0]);
    for leg in path.windows(2) {
        if leg[1].link().is_some() {
            pieces.push(leg[1]);
            continue;
        }
        let (mut from, count) = (leg[0].spot(), (leg[0].at.distance(leg[1].at) / PIECE) as u32 + 1);
        for at in (1..count).map(|piece| leg[0].at.lerp(leg[1].at, piece as f32 / count as f32)) {
            if let Some(slide) = network.view.trace(from, at, |_, _, _, _| true) {
                from = Spot { at, node: slide.node };
                pieces.push(Corner::new(from, slide.cost));
            }
        }
        extend_to(network.view, pieces, leg[1].spot());
    }
}
