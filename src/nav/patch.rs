//! One layer of one frame: its sectors, their portal sides, and the ways between those portal sides.

use std::ops::Range;

use glam::IVec2;

use super::field::Fields;
use super::grid::{NavGrid, flag};
use super::portal_sides::{PortalSide, find_portal_sides};
use super::smooth::{Corner, Smoother, total_cost};
use crate::geometry::{Area, DIRECTIONS, bits};
use crate::map::{FRAME_SHIFT, Node, Spot};

pub(super) const SIDE: usize = 1 << FRAME_SHIFT;

/// The cells of a patch that moves within it connect.
#[derive(Clone, Debug)]
pub(crate) struct Sector {
    /// One bit a cell.
    pub rows: [u32; SIDE],
    /// Its portal sides among the patch's. A portal side's place in this range is its *lane*.
    pub portal_sides: Range<usize>,
    first_hop: usize,
}

impl Sector {
    #[inline]
    pub fn holds(&self, cell: IVec2) -> bool {
        self.rows[cell.y as usize % SIDE] >> (cell.x as usize % SIDE) & 1 == 1
    }
}

/// The way from one portal side's anchor to another's, already pulled tight.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hop {
    pub cost: f32,
    corners: Range<u32>,
}

/// Where a patch lies.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub layer: usize,
    pub area: Area,
}

impl Place {
    /// The moves from a node of this patch that stay within it.
    #[inline]
    pub fn inner_moves(&self, view: NavGrid, node: Node, cell: IVec2) -> u8 {
        let mut moves = view.moves(node);
        let unless = |at_edge: bool, leaving: u8| if at_edge { !leaving } else { 0xFF };
        moves &= unless(cell.x + 1 == self.area.max.x, 0b1000_0011) & unless(cell.x == self.area.min.x, 0b0011_1000);
        moves &= unless(cell.y + 1 == self.area.max.y, 0b0000_1110) & unless(cell.y == self.area.min.y, 0b1110_0000);
        if view.has(node, flag::LAYERED) {
            for direction in bits(moves) {
                moves &= unless(view.map.layer_of(view.step(node, direction)) != self.layer, 1 << direction);
            }
        }
        moves
    }
}

/// The index of a cell within its frame.
#[inline]
pub(super) fn local(cell: IVec2) -> usize {
    cell.y as usize % SIDE * SIDE + cell.x as usize % SIDE
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Patch {
    pub place: Place,
    pub sectors: Vec<Sector>,
    pub portal_sides: Vec<PortalSide>,
    pub fields: Fields,
    /// The lowest and highest weights of its usable nodes, if it has any.
    pub weights: Option<(f32, f32)>,
    hops: Vec<Hop>,
    corners: Vec<Corner>,
}

impl Patch {
    pub(super) fn build(view: NavGrid, place: Place) -> Self {
        let mut inner = [0; SIDE * SIDE];
        let mut standable = [0_u32; SIDE];
        let (mut fastest, mut slowest) = (f32::INFINITY, 0.0);
        for cell in place.area.cells() {
            let node = view.map.node_on(place.layer, cell);
            if view.has(node, flag::USABLE) {
                let weight = view.weight(node);
                (fastest, slowest) =
                    (if weight < fastest { weight } else { fastest }, if weight > slowest { weight } else { slowest });
                inner[local(cell)] = place.inner_moves(view, node, cell);
                standable[cell.y as usize % SIDE] |=
                    u32::from(view.has(node, flag::STANDABLE)) << (cell.x as usize % SIDE);
            }
        }
        let weights = (slowest > 0.0).then_some((fastest, slowest));
        let mut patch = Self { place, sectors: flood_sectors(standable, &inner), weights, ..Self::default() };

        let portal_sides = find_portal_sides(view, place, &inner);
        for sector in &mut patch.sectors {
            let first = patch.portal_sides.len();
            patch.portal_sides.extend(portal_sides.iter().filter(|portal_side| sector.holds(portal_side.cell)));
            sector.portal_sides = first..patch.portal_sides.len();
        }
        patch.fields = Fields::build(view, &patch, &inner);
        patch.cache_hops(view);
        patch.sectors.shrink_to_fit();
        patch.corners.shrink_to_fit();
        patch
    }

    #[inline]
    pub fn sector_at(&self, cell: IVec2) -> Option<usize> {
        self.sectors.iter().position(|sector| sector.holds(cell))
    }

    #[inline]
    pub fn hop(&self, sector: usize, from: usize, to: usize) -> &Hop {
        let sector = &self.sectors[sector];
        &self.hops[sector.first_hop + from * sector.portal_sides.len() + to]
    }

    /// The corners after the hop's first anchor, up to and with its last.
    #[inline]
    pub fn corners(&self, hop: &Hop) -> &[Corner] {
        &self.corners[hop.corners.start as usize..hop.corners.end as usize]
    }

    /// Extends a path from its last point to a portal side's anchor. `via` is a node of the portal side's sector
    /// whose stand point that point sees.
    pub fn walk_to_side(&self, view: NavGrid, via: Node, sector: usize, lane: usize, path: &mut Vec<Corner>) {
        let portal_side = &self.portal_sides[self.sectors[sector].portal_sides.start + lane];
        let Some(from) = path.last().map(Corner::spot) else { return };
        let stand = view.stand(via);
        let (_, slowest) = self.weights.unwrap_or_default();
        let by_field = self.fields.cost(self, sector, lane, stand.at.as_ivec2());
        if let Some(cost) = view.sight(from, portal_side.anchor)
            && cost <= by_field + 2.0 * slowest
        {
            return path.push(Corner::new(portal_side.anchor, cost));
        }
        extend_to(view, path, stand);
        self.fields.descend(view, self, portal_side, lane, via, path);
        extend_to(view, path, portal_side.anchor);
    }

    fn cache_hops(&mut self, view: NavGrid) {
        let smoother = Smoother::thorough(|from, to| view.passage(from, to));
        let mut path = Vec::new();
        self.hops.reserve_exact(self.sectors.iter().map(|sector| sector.portal_sides.len().pow(2)).sum());
        for sector in 0..self.sectors.len() {
            let (portal_sides, first_hop) = (self.sectors[sector].portal_sides.clone(), self.hops.len());
            self.sectors[sector].first_hop = first_hop;
            self.hops.resize(first_hop + portal_sides.len().pow(2), Hop::default());
            for (from, to) in (0..portal_sides.len()).flat_map(|from| (0..from).map(move |to| (from, to))) {
                let portal_side = self.portal_sides[portal_sides.start + from];
                path.clear();
                path.push(Corner::new(portal_side.anchor, 0.0));
                self.walk_to_side(view, portal_side.node, sector, to, &mut path);
                smoother.smooth(&mut path);
                for (from, to) in [(from, to), (to, from)] {
                    let start = self.corners.len() as u32;
                    self.corners.extend(&path[1..]);
                    self.hops[first_hop + from * portal_sides.len() + to] =
                        Hop { cost: total_cost(&path), corners: start..self.corners.len() as u32 };
                    reverse(&mut path);
                }
            }
        }
    }
}

/// Adds a leg that is known to be passable, unless it has no length.
pub(crate) fn extend_to(view: NavGrid, path: &mut Vec<Corner>, to: Spot) {
    match path.last() {
        Some(last) if last.at == to.at => {}
        Some(last) => {
            let traced = view.trace(last.spot(), to.at, |_, _, _, _| true);
            path.push(Corner::new(
                to,
                traced.map_or_else(|| last.at.distance(to.at) * view.weight(to.node), |slide| slide.cost),
            ));
        }
        None => path.push(Corner::new(to, 0.0)),
    }
}

/// Turns a path round, with each leg's cost moved to its new end.
pub(crate) fn reverse(path: &mut [Corner]) {
    path.reverse();
    path.iter_mut().fold(0.0, |cost, corner| std::mem::replace(&mut corner.cost, cost));
}

fn flood_sectors(mut unclaimed: [u32; SIDE], inner: &[u8; SIDE * SIDE]) -> Vec<Sector> {
    // For each direction and row, the cells that have that move: a whole row floods at once.
    let mut able = [[0_u32; 8]; SIDE];
    for (row, moves) in able.iter_mut().zip(inner.as_chunks::<SIDE>().0) {
        for (direction, able) in row.iter_mut().enumerate() {
            *able = moves.iter().enumerate().fold(0, |able, (x, moves)| able | u32::from(moves >> direction & 1) << x);
        }
    }
    let mut sectors = Vec::new();
    while let Some(first) = unclaimed.iter().position(|&row| row != 0) {
        let mut rows = [0_u32; SIDE];
        rows[first] = 1 << unclaimed[first].trailing_zeros();
        let mut grown = 1_u32 << first;
        while grown != 0 {
            let y = grown.trailing_zeros() as usize;
            grown &= grown - 1;
            for (direction, step) in DIRECTIONS.iter().enumerate() {
                let reached = (rows[y] & able[y][direction]).rotate_left(step.x as u32);
                let next = y.wrapping_add_signed(step.y as isize) % SIDE;
                grown |= u32::from(reached & !rows[next] != 0) << next;
                rows[next] |= reached;
            }
        }
        unclaimed.iter_mut().zip(rows).for_each(|(unclaimed, row)| *unclaimed &= !row);
        sectors.push(Sector { rows, portal_sides: 0..0, first_hop: 0 });
    }
    sectors
}
