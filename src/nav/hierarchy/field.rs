//! The cost from every cell of a sector to each of its portal sides.
//!
//! Sectors do not overlap, so their sides of one lane share a sweep.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32};
use glam::IVec2;
use smallvec::SmallVec;

use super::portals::PortalSide;
use super::sector::{PatchMoves, Sector};
use super::sweep::{AT_ONCE, Costs, PADDED, Padded, Prices, Steps, UNREACHED, mean, paying_cells};
use crate::geometry::DIRECTIONS;
use crate::map::TERRAIN_COUNT;
use crate::nav::grid::{FrameMoves, NavGrid, Place, SIDE, local};

/// Straight and diagonal steps, in a ratio near the root of two.
const STEPS: [i16; 2] = [12, 17];
/// Two steps of this cost can be added.
const DEAREST_STEP: f32 = 16_000.0;

/// One portal side of a patch, as fields know it.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub side: &'a PortalSide,
    pub sector: usize,
    pub lane: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Fields {
    /// `None` where the patch is wide open and of one pace, so that a cost is a distance.
    table: Option<Box<Table>>,
    /// What one unit of a value costs.
    unit: f32,
}

#[derive(Clone, Debug)]
struct Table {
    inner: FrameMoves,
    /// The two steps on each terrain, unless the whole patch has one pace.
    steps: Option<[[i16; 2]; TERRAIN_COUNT]>,
    /// For each sector.
    layouts: SmallVec<[Layout; 2]>,
    values: Vec<i16>,
}

/// Where a sector's values are: for each lane, each row from its first cell to its last.
#[derive(Clone, Debug)]
struct Layout {
    first: usize,
    /// The values of one lane.
    cells: usize,
    /// Added to a cell's x within the frame, gives the number of cells stored before it.
    rows: [i16; SIDE],
}

impl Layout {
    #[inline]
    fn index(&self, lane: usize, cell: IVec2) -> usize {
        let place = (cell.x as usize % SIDE).wrapping_add_signed(self.rows[cell.y as usize % SIDE].into());
        self.first + lane * self.cells + place
    }
}

/// What fields are made from.
#[derive(Clone, Copy)]
pub(super) struct Outline<'a> {
    pub place: Place,
    pub moves: &'a PatchMoves,
    pub sectors: &'a [Sector],
    pub sides: &'a [PortalSide],
}

impl Fields {
    pub(super) fn build(view: NavGrid, outline: Outline, (fastest, slowest): (f32, f32)) -> Self {
        let mut unit = fastest / f32::from(STEPS[0]);
        if outline.sides.is_empty() || fastest == slowest && outline.moves.is_wide_open(outline.place) {
            return Self { table: None, unit };
        }
        let mut table = Table::blank(outline);
        // Slow terrain in a maze can overflow 16 bits. Steps of 1 always fit.
        loop {
            let step = |weight: f32, step: i16| weight * f32::from(step) / (f32::from(STEPS[0]) * unit);
            // A move between corners can pass a cell whose node on this layer is of no use.
            let weights = view.grid.traits.weights.map(|weight| weight.clamp(fastest, slowest));
            let rounded = |weight| STEPS.map(|length| ((step(weight, length) + 0.5) as i16).max(1));
            table.steps = (fastest < slowest).then(|| weights.map(rounded));
            if step(slowest, STEPS[1]) < DEAREST_STEP
                && dispatch!(Level::new(), simd => table.fill(simd, view, outline))
            {
                return Self { table: Some(Box::new(table)), unit };
            }
            unit *= 4.0;
        }
    }

    /// The cost from a cell of a sector to one of its portal sides.
    #[inline]
    pub(super) fn cost_to(&self, target: Target, cell: IVec2) -> f32 {
        let value =
            self.table.as_ref().map_or_else(|| octile(cell, target.side.cell), |table| table.value(target, cell));
        f32::from(value) * self.unit
    }

    /// The same for each of a sector's portal sides, by lane.
    #[inline(always)]
    pub(super) fn costs_to<'a>(
        &'a self,
        (sector, sides): (usize, &'a [PortalSide]),
        cell: IVec2,
    ) -> impl Iterator<Item = f32> + 'a {
        let (values, stride) = self.table.as_ref().map_or((&[][..], 0), |table| {
            let layout = &table.layouts[sector];
            (&table.values[layout.index(0, cell)..], layout.cells)
        });
        let value = move |(lane, side): (usize, &PortalSide)| {
            values.get(lane * stride).copied().unwrap_or_else(|| octile(cell, side.cell))
        };
        sides.iter().enumerate().map(move |side| f32::from(value(side)) * self.unit)
    }

    /// Gives `turn` each cell at which the way down the field from a cell turns, and then the portal side's.
    #[inline]
    pub(super) fn descend(
        &self,
        view: NavGrid,
        layer: usize,
        target: Target,
        mut cell: IVec2,
        mut turn: impl FnMut(IVec2),
    ) {
        let Some(table) = &self.table else {
            let apart = target.side.cell - cell;
            turn(cell + apart.signum() * apart.abs().min_element());
            return turn(target.side.cell);
        };
        let terrain = |cell| view.map.node_terrain(view.map.node_on(layer, cell));
        let layout = &table.layouts[target.sector];
        let value = |cell: IVec2| table.values[layout.index(target.lane, cell)];
        let mut left = value(cell);
        // Keeping the heading while it serves leaves the fewest corners to pull.
        let mut onward = table.inner[local(cell)];
        while left > 0 && onward != 0 {
            let (direction, first) = (onward.trailing_zeros() as usize % DIRECTIONS.len(), cell);
            while table.inner[local(cell)] >> direction & 1 == 1
                && let after = value(cell + DIRECTIONS[direction])
                && after < left
                && after.saturating_add(table.step(view, direction, |offset| terrain(cell + offset))) <= left
            {
                (left, cell) = (after, cell + DIRECTIONS[direction]);
            }
            if cell != first {
                turn(cell);
                onward = table.inner[local(cell)];
            }
            onward &= !(1 << direction);
        }
    }
}

#[inline]
fn octile(a: IVec2, b: IVec2) -> i16 {
    let apart = (a - b).abs();
    STEPS[0] * apart.max_element() as i16 + (STEPS[1] - STEPS[0]) * apart.min_element() as i16
}

impl Table {
    fn blank(outline: Outline) -> Self {
        let mut length = 0;
        let layout = |sector: &Sector| {
            let mut cells = 0;
            let rows = sector.rows.map(|row| {
                let start = cells - row.trailing_zeros() as i16;
                cells += (u32::BITS - row.leading_zeros()).saturating_sub(row.trailing_zeros()) as i16;
                start
            });
            let layout = Layout { first: length, cells: cells as usize, rows };
            // Whole vectors are stored, so the last needs room to spare. A sector without sides has its first lane too.
            length += layout.cells * sector.portal_sides.len().max(1) + SIDE;
            layout
        };
        let layouts = outline.sectors.iter().map(layout).collect();
        Self { inner: outline.moves.inner, steps: None, layouts, values: vec![0; length] }
    }

    #[inline]
    fn value(&self, target: Target, cell: IVec2) -> i16 {
        self.values[self.layouts[target.sector].index(target.lane, cell)]
    }

    /// What a move costs. `terrain` gives that of the cell at an offset from its start.
    #[inline(always)]
    fn step(&self, view: NavGrid, direction: usize, terrain: impl Fn(IVec2) -> usize) -> i16 {
        let Some(steps) = &self.steps else { return STEPS[direction % 2] };
        let [one, other] = paying_cells(direction, view.grid.inset > 0.0);
        mean(steps[terrain(one)][direction % 2], steps[terrain(other)][direction % 2])
    }

    /// What a straight and a diagonal step cost on each cell, unless the whole patch has one pace.
    fn prices(&self, view: NavGrid, place: Place) -> Option<Box<[Padded<i16>; 2]>> {
        let (steps, mut prices) = (self.steps.as_ref()?, Box::new([[[0; PADDED]; PADDED]; 2]));
        // Only the ground has more than one pace.
        for (y, (_, nodes)) in (1..).zip(place.rows(view.map)) {
            for (x, &cell) in (1..PADDED).zip(&view.map.cells[nodes]) {
                [prices[0][y][x], prices[1][y][x]] = steps[usize::from(cell) % TERRAIN_COUNT];
            }
        }
        Some(prices)
    }

    /// Sweeps until nothing changes. Says whether every cost fitted.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, view: NavGrid, outline: Outline) -> bool {
        let (prices, between_centres) = (self.prices(view, outline.place), view.grid.inset > 0.0);
        let prices = prices.as_deref().map_or(Prices::Even(STEPS), |prices| Prices::ByCell { prices, between_centres });
        let steps = Steps::new(&self.inner, prices);
        let most = outline.sectors.iter().map(|sector| sector.portal_sides.len()).max().unwrap_or(0);
        let count = most.div_ceil(most.div_ceil(AT_ONCE).max(1)).max(1);
        for first in (0..most).step_by(count) {
            if !self.fill_lanes(simd, outline, &steps, first..most.min(first + count)) {
                return false;
            }
        }
        true
    }

    /// The same for some of each sector's lanes.
    #[inline(always)]
    fn fill_lanes<S: Simd>(&mut self, simd: S, outline: Outline, steps: &Steps, lanes: Range<usize>) -> bool {
        let sides_of = |sector: &Sector| {
            let sides = &outline.sides[sector.portal_sides.clone()];
            &sides[lanes.start.min(sides.len())..lanes.end.min(sides.len())]
        };
        let (mut costs, mut sources) = (Costs([[[UNREACHED; SIDE]; AT_ONCE]; PADDED]), 0);
        for sector in outline.sectors {
            for (field, side) in sides_of(sector).iter().enumerate() {
                let (x, y) = (side.cell.x as usize % SIDE, side.cell.y as usize % SIDE);
                costs.0[y + 1][field][x] = 0;
                sources |= 1 << y;
            }
        }
        steps.spread(simd, sources, &mut costs, lanes.len());
        let (values, mut unreached) = (costs.0.as_flattened().as_flattened(), 0);
        for (sector, layout) in
            outline.sectors.iter().zip(&self.layouts).filter(|(sector, _)| !sides_of(sector).is_empty())
        {
            let top = sector.rows.iter().take_while(|&&row| row == 0).count();
            let height = sector.rows[top..].iter().take_while(|&&row| row != 0).count();
            for field in 0..sides_of(sector).len() {
                for (y, &row) in (top..).zip(&sector.rows[top..top + height]) {
                    let x = row.trailing_zeros() as usize;
                    let run = i16x32::from_slice(simd, &values[((y + 1) * AT_ONCE + field) * SIDE + x..][..SIDE]);
                    unreached |= run.simd_eq(UNREACHED).to_bitmask() as u32 & row >> x;
                    let first = layout.index(lanes.start + field, IVec2::new(x as i32, y as i32));
                    run.store_slice(&mut self.values[first..][..SIDE]);
                }
            }
        }
        unreached == 0
    }
}
