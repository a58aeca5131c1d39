//! One layer of one frame: its sectors, their portal sides, and the ways between those.

use std::ops::Range;

use glam::IVec2;

use super::field::{Fields, Outline, Target};
use super::portals::{PortalSide, find_portal_sides};
use super::sector::{PatchMoves, Sector};
use crate::geometry::bits;
use crate::map::Node;
use crate::nav::grid::{Corner, NavGrid, Place, Smoother, extend_to, flag, reverse, total_cost};

/// The way from one portal side's anchor to another's, already pulled tight.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hop {
    pub cost: f32,
    corners: Range<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Patch {
    pub place: Place,
    pub sectors: Vec<Sector>,
    pub portal_sides: Vec<PortalSide>,
    pub fields: Fields,
    /// The lowest and highest weights of its usable nodes, if it has any.
    pub weights: Option<(f32, f32)>,
    /// For each sector, a row for each lane with a hop to each lane.
    hops: Vec<Hop>,
    /// For each sector.
    first_hop: Vec<u32>,
    corners: Vec<Corner>,
}

impl Patch {
    pub(super) fn build(view: NavGrid, place: Place) -> Self {
        let Some(weights) = weights_in(view, place) else { return Self { place, ..Self::default() } };
        let moves = PatchMoves::new(view, place);
        let (mut sectors, unsorted) = (moves.sectors(view, place), find_portal_sides(view, place, &moves));
        let mut portal_sides = Vec::with_capacity(unsorted.len());
        for sector in &mut sectors {
            let first = portal_sides.len();
            portal_sides.extend(unsorted.iter().filter(|side| sector.holds(side.cell)));
            sector.portal_sides = first..portal_sides.len();
        }
        let outline = Outline { place, moves: &moves, sectors: &sectors, sides: &portal_sides };
        let fields = Fields::build(view, outline, weights);
        let mut patch = Self { place, sectors, portal_sides, fields, weights: Some(weights), ..Self::default() };
        patch.store_hops(view);
        patch
    }

    #[inline]
    pub fn sector_at(&self, cell: IVec2) -> Option<usize> {
        self.sectors.iter().position(|sector| sector.holds(cell))
    }

    #[inline]
    pub fn hop(&self, sector: usize, from: usize, to: usize) -> &Hop {
        &self.hops[self.first_hop[sector] as usize + from * self.sectors[sector].portal_sides.len() + to]
    }

    /// Sector by sector, and row by row.
    pub(super) fn hops(&self) -> &[Hop] {
        &self.hops
    }

    /// The corners after the hop's first anchor, up to and with its last.
    #[inline]
    pub fn corners(&self, hop: &Hop) -> &[Corner] {
        &self.corners[hop.corners.start as usize..hop.corners.end as usize]
    }

    /// The cost from a cell of a sector to one of its portal sides.
    #[inline]
    pub fn cost_to_side(&self, sector: usize, lane: usize, cell: IVec2) -> f32 {
        self.fields.cost_to(self.target(sector, lane), cell)
    }

    /// Extends a path from its last point to a portal's anchor. `via` is a node of the sector whose
    /// stand point that point sees.
    pub fn walk_to_side(&self, view: NavGrid, via: Node, sector: usize, lane: usize, path: &mut Vec<Corner>) {
        let Some(from) = path.last().map(Corner::spot) else { return };
        let (target, stand) = (self.target(sector, lane), view.stand(via));
        let ((_, slowest), cell, anchor) = (self.weights.unwrap_or_default(), stand.at.as_ivec2(), target.side.anchor);
        if let Some(cost) = view.sight(from, anchor)
            && cost <= self.fields.cost_to(target, cell) + 2.0 * slowest
        {
            return path.push(Corner::new(anchor, cost));
        }
        extend_to(view, path, stand);
        self.fields.descend(view, self.place.layer, target, cell, path);
        extend_to(view, path, anchor);
    }

    #[inline]
    fn target(&self, sector: usize, lane: usize) -> Target<'_> {
        Target { side: &self.portal_sides[self.sectors[sector].portal_sides.start + lane], sector, lane }
    }

    /// They are pulled tight with every gate shut, so that they hold for every team that can pass
    /// their ends.
    fn store_hops(&mut self, view: NavGrid) {
        let smoother = Smoother::thorough(|from, to| view.passage(from, to));
        let mut path = Vec::new();
        self.hops.reserve_exact(self.sectors.iter().map(|sector| sector.portal_sides.len().pow(2)).sum());
        self.corners.reserve(self.hops.capacity() * 4);
        for sector in 0..self.sectors.len() {
            let (lanes, first_hop) = (self.sectors[sector].portal_sides.len(), self.hops.len());
            self.first_hop.push(first_hop as u32);
            self.hops.resize(first_hop + lanes * lanes, Hop::default());
            for (from, to) in (0..lanes).flat_map(|from| (0..from).map(move |to| (from, to))) {
                let side = *self.target(sector, from).side;
                path.clear();
                path.push(Corner::new(side.anchor, 0.0));
                self.walk_to_side(view, side.node, sector, to, &mut path);
                smoother.smooth(&mut path);
                let cost = total_cost(&path);
                for (from, to) in [(from, to), (to, from)] {
                    let start = self.corners.len() as u32;
                    self.corners.extend(&path[1..]);
                    self.hops[first_hop + from * lanes + to] = Hop { cost, corners: start..self.corners.len() as u32 };
                    reverse(&mut path);
                }
            }
        }
        self.corners.shrink_to_fit();
    }
}

/// The lowest and highest weights of a patch's usable nodes, if it has any.
fn weights_in(view: NavGrid, place: Place) -> Option<(f32, f32)> {
    let mut terrains = 0_u32;
    for (_, nodes) in place.rows(view.map) {
        for (node, flags) in nodes.clone().zip(&view.grid.flags[nodes]) {
            terrains |= u32::from(flags & flag::USABLE != 0) << view.map.node_terrain(node as Node);
        }
    }
    let weights = bits(terrains).map(|terrain| view.grid.traits.weights[terrain]);
    weights.map(|weight| (weight, weight)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
