//! Paths toward what cannot be reached.
//!
//! Of the places that come closest, give or take a little, the path takes the quickest to reach. A
//! click in a stream then never sends a unit round to the far bank.

use glam::{IVec2, Vec2};

use super::shortlist::Wanted;
use crate::geometry::Area;
use crate::map::{FRAME_SHIFT, Spot};
use crate::nav::Corner;
use crate::search::ends::{Candidate, End, Mark, Zone, bounding_circle, skim, trim};
use crate::search::network::Network;
use crate::search::{Destination, Searcher};

/// How many cells farther off than the closest place a path may end. A tenth is left for units that
/// stop short.
const SLACK: f32 = 1.4;
/// How many cells a path goes on from there, so that it ends at the wall and not short of it.
const LAST_STEP: f32 = 2.5;
/// A zone that lies more cells off is brought this near, so that `f32` can tell places apart.
const FAR: f32 = 2048.0;
/// How exactly, in cells, the last step finds the wall.
const PRECISION: f32 = 0.02;
/// Finding the closest place to a zone is worth this many fine expansions.
const WORK_PER_ZONE: u32 = 10;

impl Searcher {
    /// Sets the path to the way toward one of the zones, and gives which.
    pub(crate) fn come_near(
        &mut self,
        network: Network,
        start: &End,
        wanted: &Wanted,
        exact: bool,
    ) -> Option<Candidate> {
        let mut best: Option<(f32, End, Candidate)> = None;
        self.other_work += WORK_PER_ZONE * wanted.count() as u32;
        for candidate in (0..wanted.count()).map(|number| Candidate { zone: wanted.zone(number), number, excess: 0.0 })
        {
            let least = best.map_or(f32::INFINITY, |best| best.0);
            let place = self.closest(network, start, &candidate.zone, least);
            let excess = candidate.zone.excess(place.spot.at);
            best = if excess < least { Some((excess, place, candidate)) } else { best };
        }
        let (excess, closest, nearest) = best?;
        let is_inside = nearest.zone.sole_point().is_none() && nearest.zone.holds(network.view, closest.spot);
        let taken = if is_inside {
            None
        } else if excess > FAR {
            let centre = closest.spot.at + nearest.zone.inward(closest.spot.at) * FAR;
            let wanted = Wanted { to: Destination::Point(centre.into(), FAR + SLACK), ..*wanted };
            self.approach(network, start, &wanted, exact).map(|taken| Candidate { number: nearest.number, ..taken })
        } else {
            self.approach(network, start, &Wanted { widened: Some(excess.max(0.0) + SLACK), ..*wanted }, exact)
        };
        let Some(taken) = taken else {
            // The closest place lies off the grid, and no stand point has a straight way in.
            self.path.truncate(1);
            self.go_to(network, start, &closest, exact);
            if is_inside {
                trim(network.view, &mut self.path, &nearest.zone);
            }
            return Some(nearest);
        };
        self.close_in(network, &taken.zone, Some(closest).filter(|_| taken.number == nearest.number), exact);
        Some(taken)
    }

    /// Extends the path to the closest place if that is at hand, and else straight on to the wall.
    fn close_in(&mut self, network: Network, zone: &Zone, closest: Option<End>, exact: bool) {
        // Nothing is worth breaking for the last step.
        let (view, Some(from)) = (network.view.without_breach(), self.path.last().map(Corner::spot)) else { return };
        let at_hand = closest.filter(|closest| closest.spot.at.distance(from.at) <= LAST_STEP);
        let end = at_hand.and_then(|closest| Some(Corner::new(closest.spot, view.sight(from, closest.spot)?))).or_else(
            || {
                let end = view.farthest_along(from, from.at + zone.inward(from.at) * SLACK, PRECISION);
                // It could slip through a slit that the grid does not.
                let tied = network.tie_where(end.spot(), |surface| self.reach.holds(network, surface))?;
                self.reach.holds(network, network.surface_of(&tied)).then_some(end)
            },
        );
        let Some(end) = end.filter(|end| end.at != from.at) else { return };
        let toll = |from: Spot, to: Vec2| network.toll(from, to);
        if let [.., before, last] = &mut self.path[..]
            && !exact
            && last.link().is_none()
            && let Some(cost) = view.sight(before.spot(), end.spot())
            && cost + toll(before.spot(), end.at) <= (last.cost + end.cost + toll(before.spot(), last.at)) * 1.000_01
        {
            *last = Corner::new(end.spot(), cost);
        } else {
            self.path.push(end);
        }
    }

    /// The place that can be reached and lies least far outside a zone. Places that lie `least` or
    /// more outside may be passed over.
    fn closest(&mut self, network: Network, start: &End, zone: &Zone, least: f32) -> End {
        let area = self.reach.area(network);
        let mut reaches = |surface| self.reach.holds(network, surface);
        if let Some(centre) = zone.centre() {
            return network.nearest_where(centre, area, reaches).unwrap_or(*start);
        }
        let mut best = (zone.excess(start.spot.at), *start);
        let area = match zone.mark {
            Mark::Obstacle(shape) => {
                let guess = network.nearest_where(shape.centre.into(), area, &mut reaches).unwrap_or(*start);
                best = (zone.excess(guess.spot.at), guess);
                zone.edge_bounds(best.0.min(least).max(0.0) + 1.0).clipped(area)
            }
            _ => area,
        };
        let cells_of = |frame: IVec2| Area::of_block(frame, FRAME_SHIFT).clipped(area);
        self.frames.clear();
        self.frames.extend(area.blocks(FRAME_SHIFT).cells().filter_map(|frame| {
            let (middle, half_diagonal) = bounding_circle(cells_of(frame));
            let bound = zone.excess(middle) - half_diagonal;
            (bound < best.0).then_some((bound, frame))
        }));
        self.frames.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.to_array().cmp(&b.1.to_array())));
        for &(bound, frame) in &self.frames {
            if bound >= best.0 {
                break;
            }
            for (number, patch, sector) in network.sectors_in(frame) {
                if reaches(network.graph.surface(number)) {
                    skim(sector, cells_of(frame), |cell| {
                        let excess = zone.excess(network.view.stand_point(cell));
                        if excess < best.0 {
                            best = (excess, network.stand_end(number, patch, cell));
                        }
                        excess - best.0
                    });
                }
            }
        }
        best.1
    }
}
