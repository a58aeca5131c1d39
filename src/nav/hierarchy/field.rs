//! The cost from every cell of a sector to each of its portal sides.
//!
//! Up to 16 sides are swept at once, in one vector of 16-bit lanes. Sectors do not overlap, so they
//! share a sweep too.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x8, i16x16};
use glam::IVec2;
use smallvec::SmallVec;

use super::portals::PortalSide;
use super::sector::{PatchMoves, Sector};
use super::sweep::{PADDED, Padded, Steps, UNREACHED, mean, paying_cells};
use crate::geometry::{DIRECTIONS, bits};
use crate::map::TERRAIN_COUNT;
use crate::nav::grid::{FrameMoves, NavGrid, Place, SIDE, local};

const LANES: usize = 16;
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

/// Where a sector's values are: for each row from its first cell to its last, one for each lane.
#[derive(Clone, Debug)]
struct Layout {
    first: usize,
    lanes: usize,
    /// Added to a cell's x within the frame, gives the number of cells stored before it.
    rows: [i16; SIDE],
}

impl Layout {
    #[inline]
    fn index(&self, x: usize, y: usize) -> usize {
        self.first + (x % SIDE).wrapping_add_signed(self.rows[y % SIDE].into()) * self.lanes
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
        let values = self.table.as_ref().map_or(&[][..], |table| table.values_from(sector, cell));
        let value = move |(lane, side): (usize, &PortalSide)| {
            values.get(lane).copied().unwrap_or_else(|| octile(cell, side.cell))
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
        let (layout, values) = (&table.layouts[target.sector], &table.values[target.lane..]);
        let value = |cell: IVec2| values[layout.index(cell.x as usize, cell.y as usize)];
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
            let layout = Layout { first: length, lanes: sector.portal_sides.len(), rows };
            // Whole vectors are stored, so the last needs room to spare.
            length += cells as usize * layout.lanes + LANES;
            layout
        };
        let layouts = outline.sectors.iter().map(layout).collect();
        Self { inner: outline.moves.inner, steps: None, layouts, values: vec![0; length] }
    }

    #[inline]
    fn value(&self, target: Target, cell: IVec2) -> i16 {
        self.values_from(target.sector, cell)[target.lane]
    }

    /// A cell's values come first, by lane.
    #[inline]
    fn values_from(&self, sector: usize, cell: IVec2) -> &[i16] {
        &self.values[self.layouts[sector].index(cell.x as usize, cell.y as usize)..]
    }

    /// What a move costs. `terrain` gives that of the cell at an offset from its start.
    #[inline(always)]
    fn step(&self, view: NavGrid, direction: usize, terrain: impl Fn(IVec2) -> usize) -> i16 {
        let Some(steps) = &self.steps else { return STEPS[direction % 2] };
        let [one, other] = paying_cells(direction, view.grid.inset > 0.0);
        mean(steps[terrain(one)][direction % 2], steps[terrain(other)][direction % 2])
    }

    /// What a straight and a diagonal step cost on each cell.
    fn prices(&self, view: NavGrid, place: Place) -> [Padded<i16>; 2] {
        let mut prices = STEPS.map(|step| [[step; PADDED]; PADDED]);
        // Only the ground has more than one pace.
        if let Some(steps) = &self.steps {
            for (y, (_, nodes)) in (1..).zip(place.rows(view.map)) {
                for (x, &cell) in (1..PADDED).zip(&view.map.cells[nodes]) {
                    [prices[0][y][x], prices[1][y][x]] = steps[usize::from(cell) % TERRAIN_COUNT];
                }
            }
        }
        prices
    }

    /// Sweeps until nothing changes. Says whether every cost fitted.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, view: NavGrid, outline: Outline) -> bool {
        let steps = Steps::new(&self.inner, &self.prices(view, outline.place), view.grid.inset > 0.0);
        let most = self.layouts.iter().map(|layout| layout.lanes).max().unwrap_or(0);
        // The spare lanes of a sector's last group spill into the next cells' first, so it goes first.
        for first_lane in (0..most).step_by(LANES).rev() {
            let fits = match most - first_lane <= LANES / 2 {
                true => self.fill_lanes::<S, i16x8<S>>(simd, outline, &steps, first_lane),
                false => self.fill_lanes::<S, i16x16<S>>(simd, outline, &steps, first_lane),
            };
            if !fits {
                return false;
            }
        }
        true
    }

    /// The same for one vector's worth of each sector's lanes.
    #[inline(always)]
    fn fill_lanes<S: Simd, V: SimdInt<S, Element = i16>>(
        &mut self,
        simd: S,
        outline: Outline,
        steps: &Steps,
        first_lane: usize,
    ) -> bool {
        let sectors = outline.sectors.iter().zip(&self.layouts).filter(|(_, layout)| layout.lanes > first_lane);
        let (mut costs, mut cells) = ([[V::splat(simd, UNREACHED); PADDED]; PADDED], [0; SIDE]);
        for (sector, _) in sectors.clone() {
            cells.iter_mut().zip(sector.rows).for_each(|(cells, row)| *cells |= row);
            let sides = outline.sides[sector.portal_sides.clone()].iter().skip(first_lane).take(V::LEN);
            for (lane, side) in sides.enumerate() {
                costs[side.cell.y as usize % SIDE + 1][side.cell.x as usize % SIDE + 1].as_mut_slice()[lane] = 0;
            }
        }
        steps.spread(simd, &cells, &mut costs);
        for (sector, layout) in sectors {
            let mut dearest = V::splat(simd, 0);
            for (y, &row) in sector.rows.iter().enumerate() {
                for x in bits(row) {
                    let lanes = costs[y + 1][x % SIDE + 1];
                    dearest = dearest.max(lanes);
                    lanes.store_slice(&mut self.values[layout.index(x, y) + first_lane..][..V::LEN]);
                }
            }
            if dearest.as_slice().iter().take(layout.lanes - first_lane).any(|&cost| cost == UNREACHED) {
                return false;
            }
        }
        true
    }
}
