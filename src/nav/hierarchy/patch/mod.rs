//! One layer of one frame: its sectors, their portal sides, and the ways between those.

mod hops;

use glam::IVec2;
use smallvec::SmallVec;

use super::field::{Fields, Outline, Target};
use super::portals::{PortalSide, find_portal_sides};
use super::sector::{PatchMoves, Sector};
use super::thinning::thin_out;
use crate::geometry::bits;
use crate::map::{Node, Spot, TERRAIN_COUNT};
use crate::nav::grid::{Corner, NavGrid, Place, extend_to, flag};
use hops::Hops;

pub(in crate::nav) type SideKeys = SmallVec<[u32; 8]>;

#[derive(Debug, Default)]
pub(crate) struct Patch {
    pub place: Place,
    pub sectors: Vec<Sector>,
    pub portal_sides: Vec<PortalSide>,
    pub fields: Fields,
    /// The lowest and highest weights of its usable nodes, if it has any.
    pub weights: Option<(f32, f32)>,
    hops: Hops,
    /// The [key](PortalSide::key) of each side that numbers its portal, in order.
    pub(super) first_sides: SideKeys,
}

impl Patch {
    pub(super) fn build(view: NavGrid, place: Place) -> Self {
        let Some(weights) = weights_in(view, place) else { return Self { place, ..Self::default() } };
        let moves = PatchMoves::new(view, place);
        let (mut sectors, mut unsorted) = (moves.sectors(view, place), find_portal_sides(view, place, &moves));
        if moves.has_gates {
            thin_out(view, place, &moves, &mut unsorted);
        }
        let mut portal_sides = Vec::with_capacity(unsorted.len());
        for sector in &mut sectors {
            let first = portal_sides.len();
            portal_sides.extend(unsorted.iter().filter(|side| sector.holds(side.cell)));
            sector.portal_sides = first..portal_sides.len();
        }
        let first_sides =
            portal_sides.iter().filter(|side: &&PortalSide| side.is_first()).map(PortalSide::key).collect();
        let outline = Outline { place, moves: &moves, sectors: &sectors, sides: &portal_sides };
        let fields = Fields::build(view, outline, weights);
        let mut patch =
            Self { place, sectors, portal_sides, fields, weights: Some(weights), hops: Hops::default(), first_sides };
        patch.hops = Hops::price(view, &patch);
        patch
    }

    #[inline]
    pub fn sector_at(&self, cell: IVec2) -> Option<usize> {
        self.sectors.iter().position(|sector| sector.holds(cell))
    }

    /// In the graph's units: sector by sector, and row by row.
    pub(super) fn hop_costs(&self) -> &[i32] {
        &self.hops.costs
    }

    /// The cost from a cell of a sector to one of its portal sides.
    #[inline]
    pub fn cost_to_side(&self, sector: usize, lane: usize, cell: IVec2) -> f32 {
        self.fields.cost_to(self.target(sector, lane), cell)
    }

    /// The same for each of them, by lane.
    #[inline(always)]
    pub fn costs_to_sides(&self, sector: usize, cell: IVec2) -> impl Iterator<Item = f32> {
        self.fields.costs_to((sector, &self.portal_sides[self.sectors[sector].portal_sides.clone()]), cell)
    }

    /// Extends a path from its last point to a portal's anchor. `cell` is one of the sector whose
    /// stand point that point sees.
    pub fn walk_to_side(&self, view: NavGrid, cell: IVec2, sector: usize, lane: usize, path: &mut Vec<Corner>) {
        let Some(from) = path.last().map(Corner::spot) else { return };
        let (target, (fastest, slowest)) = (self.target(sector, lane), self.weights.unwrap_or_default());
        let anchor = target.side.anchor;
        if let Some(cost) = view.sight(from, anchor)
            && cost <= self.fields.cost_to(target, cell) + 2.0 * slowest
        {
            return path.push(Corner::new(anchor, cost));
        }
        let stand = |cell| Spot { at: view.stand_point(cell), node: view.map.node_on(self.place.layer, cell) };
        extend_to(view, path, stand(cell));
        self.fields.descend(view, self.place.layer, target, cell, |turn| match path.last() {
            Some(last) if fastest == slowest && view.map.bridges.is_empty() => {
                let length = last.at.distance(view.stand_point(turn));
                path.extend((length > 0.0).then(|| Corner::new(stand(turn), length * fastest)));
            }
            _ => extend_to(view, path, stand(turn)),
        });
        extend_to(view, path, anchor);
    }

    #[inline]
    fn target(&self, sector: usize, lane: usize) -> Target<'_> {
        Target { side: &self.portal_sides[self.sectors[sector].portal_sides.start + lane], sector, lane }
    }
}

/// The lowest and highest weights of a patch's usable nodes, if it has any.
fn weights_in(view: NavGrid, place: Place) -> Option<(f32, f32)> {
    /// The terrain bits of each byte of a word.
    const TERRAINS: u64 = u64::MAX / 0xFF * (TERRAIN_COUNT as u64 - 1);
    let mut terrains = 0_u32;
    for (_, nodes) in place.rows(view.map) {
        let (first, cells) =
            (view.map.node_terrain(nodes.start as Node), view.map.cells.get(nodes.clone()).unwrap_or_default());
        let ((words, rest), even) = (cells.as_chunks(), u64::MAX / 0xFF * first as u64);
        let is_even = words.iter().fold(0, |others, word| others | u64::from_le_bytes(*word) ^ even) & TERRAINS == 0
            && rest.iter().all(|&cell| usize::from(cell) % TERRAIN_COUNT == first);
        let usable = || flag::row(&view.grid.flags[nodes.clone()], flag::USABLE);
        if !is_even {
            bits(usable()).for_each(|x| terrains |= 1 << (usize::from(cells[x]) % TERRAIN_COUNT));
        } else if terrains >> first & 1 == 0 {
            terrains |= u32::from(usable() != 0) << first;
        }
    }
    let weights = bits(terrains).map(|terrain| view.grid.traits.weights[terrain]);
    weights.map(|weight| (weight, weight)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
