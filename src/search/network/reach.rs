//! The surfaces that a team can get to from one, through gates and over links.

use fixedbitset::FixedBitSet;

use super::Network;
use crate::geometry::Area;
use crate::point::Point;
use crate::search::ends::End;

/// A flood over surfaces that goes only as far as the questions put to it need.
#[derive(Debug, Default)]
pub(crate) struct Reach {
    /// In the order found, with the origin first.
    surfaces: Vec<u32>,
    /// All of them but the origin.
    seen: FixedBitSet,
    expanded: usize,
}

impl Reach {
    #[inline]
    pub fn begin(&mut self, surface: u32) -> &mut Self {
        self.surfaces.drain(..).skip(1).for_each(|surface| self.seen.remove(surface as usize));
        self.surfaces.push(surface);
        self.expanded = 0;
        self
    }

    #[inline]
    pub fn holds(&mut self, network: Network, surface: u32) -> bool {
        while surface != self.surfaces[0] && !self.seen.contains(surface as usize) {
            if !self.expand(network) {
                return false;
            }
        }
        true
    }

    /// A box round all of it.
    pub(crate) fn area(&mut self, network: Network) -> Area {
        while self.expand(network) {}
        let areas = self.surfaces.iter().map(|&surface| network.graph.surfaces[surface as usize]);
        areas.reduce(Area::union).unwrap_or_default()
    }

    /// Where a path to `point` ends, if the point itself can be reached.
    pub(crate) fn end_at(&mut self, network: Network, point: Point) -> Option<End> {
        let goal = self.tie(network, point)?;
        self.holds(network, network.surface_of(&goal)).then_some(goal)
    }

    /// Begins at `start`, and gives the same. A start between obstacles may be tied again, to the
    /// goal's surface.
    pub fn join(&mut self, network: Network, start: &mut End, point: Point) -> Option<End> {
        let goal = self.begin(network.surface_of(start)).tie(network, point)?;
        let there = network.surface_of(&goal);
        if !self.holds(network, there) {
            *start = network.tie(start.spot, Some(there)).filter(|tied| network.surface_of(tied) == there)?;
            self.begin(there);
        }
        Some(goal)
    }

    /// Begins at `start`. Gives where a path to `point` ends, and whether that is the point itself.
    pub fn goal_for(&mut self, network: Network, start: &mut End, point: Point) -> (End, bool) {
        if let Some(goal) = self.join(network, start, point) {
            return (goal, true);
        }
        let area = self.begin(network.surface_of(start)).area(network);
        (network.nearest_where(point, area, |surface| self.holds(network, surface)).unwrap_or(*start), false)
    }

    fn tie(&mut self, network: Network, point: Point) -> Option<End> {
        network.tie_where(network.view.locate(point.at, point.height)?, |surface| self.holds(network, surface))
    }

    /// Follows the junctions of one more surface, unless none is left.
    fn expand(&mut self, network: Network) -> bool {
        let Some(&surface) = self.surfaces.get(self.expanded) else { return false };
        self.expanded += 1;
        let gates = network.graph.gateways_from(surface).filter(|side| network.is_portal_open(side / 2));
        let links = network.overlay.junctions_from(surface).filter(|junction| network.is_link_open(junction.slot));
        let beyond_gates = gates.map(|side| network.graph.surface(network.graph.sector_behind(side ^ 1)));
        for next in beyond_gates.chain(links.map(|junction| junction.to)) {
            if next != self.surfaces[0] && !self.seen.contains(next as usize) {
                self.seen.grow_and_insert(next as usize);
                self.surfaces.push(next);
            }
        }
        true
    }
}
