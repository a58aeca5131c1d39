//! The cost from every cell of a sector to each of its portal sides.
//!
//! Eight portal sides share one vector of 16-bit lanes. Sectors do not overlap, so they share lanes too.

use glam::IVec2;
use wide::i16x8;

use super::grid::NavGrid;
use super::patch::{Patch, SIDE, extend_to, local};
use super::portal_sides::PortalSide;
use super::smooth::Corner;
use crate::geometry::{DIRECTIONS, bits};
use crate::map::{Node, Spot};

const LANES: usize = 8;
const UNREACHED: i16 = i16::MAX;
/// Straight and diagonal steps, in a ratio near the root of two.
const STEPS: [f32; 2] = [12.0, 17.0];
const PADDED: usize = SIDE + 2;

#[derive(Clone, Debug, Default)]
pub(crate) struct Fields {
    /// For each group of lanes, a vector for each cell. Empty where the patch is wide open, and a
    /// cost is a distance.
    values: Vec<[i16; LANES]>,
    /// Multiplies a weight before it is rounded to a step.
    scale: f32,
    /// The two steps, where the whole patch has one weight.
    even_steps: Option<[i16; 2]>,
}

impl Fields {
    pub(super) fn build(view: NavGrid, patch: &Patch, inner: &[u8; SIDE * SIDE]) -> Self {
        let Some((fastest, slowest)) = patch.weights else { return Self::default() };
        let even_steps = (fastest == slowest).then_some(STEPS.map(|step| step as i16));
        let mut fields = Self { values: Vec::new(), scale: 1.0 / fastest, even_steps };
        let area = patch.place.area;
        let open = |cell: IVec2| {
            let stays = |direction: usize| area.contains(cell + DIRECTIONS[direction]);
            bits(!inner[local(cell)]).all(|direction| !stays(direction))
        };
        if patch.portal_sides.is_empty() || even_steps.is_some() && area.cells().all(open) {
            return fields;
        }
        // Slow terrain in a maze can overflow 16 bits. Steps of 1 always fit.
        while !fields.fill(view, patch, inner) {
            fields.scale *= 0.25;
        }
        fields
    }

    #[inline]
    fn step_cost(&self, view: NavGrid, node: Node, direction: usize) -> i16 {
        match self.even_steps {
            Some(steps) => steps[direction % 2],
            None => {
                let weight = view.move_weight(node, direction, view.step(node, direction));
                ((STEPS[direction % 2] * weight * self.scale + 0.5) as i16).max(1)
            }
        }
    }

    /// Sweeps until nothing changes. Says whether every cost fitted.
    fn fill(&mut self, view: NavGrid, patch: &Patch, inner: &[u8; SIDE * SIDE]) -> bool {
        let padded = |cell: IVec2| local(cell) / SIDE * PADDED + local(cell) % SIDE + PADDED + 1;
        let mut cells = Vec::with_capacity(SIDE * SIDE);
        for cell in patch.place.area.cells().filter(|&cell| inner[local(cell)] != 0) {
            let (node, moves) = (view.map.node_on(patch.place.layer, cell), inner[local(cell)]);
            let step = |direction: usize| {
                if moves >> direction & 1 == 1 { self.step_cost(view, node, direction) } else { UNREACHED }
            };
            cells.push((padded(cell), std::array::from_fn::<i16, 8, _>(step)));
        }
        let groups = patch.sectors.iter().map(|sector| sector.portal_sides.len().div_ceil(LANES)).max().unwrap_or(0);
        self.values = Vec::with_capacity(groups * SIDE * SIDE);
        for group in 0..groups {
            let mut costs = [i16x8::splat(UNREACHED); PADDED * PADDED];
            for sector in &patch.sectors {
                for (lane, portal_side) in
                    patch.portal_sides[sector.portal_sides.clone()].iter().skip(group * LANES).take(LANES).enumerate()
                {
                    bytemuck::cast_mut::<_, [i16; LANES]>(&mut costs[padded(portal_side.cell)])[lane] = 0;
                }
            }
            sweep::<4>(&mut costs, cells.iter());
            while sweep::<0>(&mut costs, cells.iter().rev()) && sweep::<4>(&mut costs, cells.iter()) {}
            for row in costs.as_chunks::<PADDED>().0.iter().skip(1).take(SIDE) {
                self.values.extend(row[1..=SIDE].iter().map(|lanes| lanes.to_array()));
            }
        }
        let fits = |sector: &super::Sector| {
            let mut cells = patch.place.area.cells().filter(|&cell| sector.holds(cell));
            cells.all(|cell| (0..sector.portal_sides.len()).all(|lane| self.stored(lane, cell) != UNREACHED))
        };
        self.even_steps.is_some() || patch.sectors.iter().all(fits)
    }

    #[inline]
    fn stored(&self, lane: usize, cell: IVec2) -> i16 {
        self.values[lane / LANES * SIDE * SIDE + local(cell)][lane % LANES]
    }

    #[inline]
    fn value(&self, portal_side: &PortalSide, lane: usize, cell: IVec2) -> i16 {
        if !self.values.is_empty() {
            return self.stored(lane, cell);
        }
        let apart = (cell - portal_side.cell).abs();
        (STEPS[0] as i32 * apart.max_element() + (STEPS[1] - STEPS[0]) as i32 * apart.min_element()) as i16
    }

    /// The cost from a cell of a sector to one of its portal sides.
    #[inline]
    pub fn cost(&self, patch: &Patch, sector: usize, lane: usize, cell: IVec2) -> f32 {
        let portal_side = &patch.portal_sides[patch.sectors[sector].portal_sides.start + lane];
        f32::from(self.value(portal_side, lane, cell)) / (STEPS[0] * self.scale)
    }

    /// Extends a path that ends on `node`'s stand point down the field, to the portal side's.
    pub(super) fn descend(
        &self,
        view: NavGrid,
        patch: &Patch,
        portal_side: &PortalSide,
        lane: usize,
        mut node: Node,
        path: &mut Vec<Corner>,
    ) {
        let mut cell = view.map.cell_of(node);
        let mut left = self.value(portal_side, lane, cell);
        let mut heading = None;
        while left > 0 {
            let moves = patch.place.inner_moves(view, node, cell);
            let after = |direction: usize| self.value(portal_side, lane, cell + DIRECTIONS[direction]);
            let leads_down = |&direction: &usize| {
                moves >> direction & 1 == 1
                    && after(direction).saturating_add(self.step_cost(view, node, direction)) <= left
            };
            // Keeping the heading while it serves leaves the fewest corners to pull.
            let Some(direction) = heading.filter(leads_down).or_else(|| (0..8).find(leads_down)) else { break };
            if heading.replace(direction) != Some(direction) {
                extend_to(view, path, Spot { at: view.stand_point(cell), node });
            }
            (left, node, cell) = (after(direction), view.step(node, direction), cell + DIRECTIONS[direction]);
        }
        extend_to(view, path, Spot { at: view.stand_point(cell), node });
    }
}

/// One chamfer pass, over the four directions from `FIRST` on. Says whether a cost fell.
fn sweep<'a, const FIRST: usize>(
    costs: &mut [i16x8; PADDED * PADDED],
    cells: impl Iterator<Item = &'a (usize, [i16; 8])>,
) -> bool {
    let mut changed = i16x8::ZERO;
    for (index, steps) in cells {
        let index = (*index).clamp(PADDED + 1, PADDED * (PADDED - 1) - 2);
        let mut best = costs[index];
        // The neighbour in the same row comes last: it was written just before.
        for direction in [FIRST + 1, FIRST + 2, FIRST + 3, FIRST] {
            let offset = DIRECTIONS[direction].y * PADDED as i32 + DIRECTIONS[direction].x;
            best = best
                .min(costs[index.wrapping_add_signed(offset as isize)].saturating_add(i16x8::splat(steps[direction])));
        }
        changed |= best ^ costs[index];
        costs[index] = best;
    }
    changed != i16x8::ZERO
}
