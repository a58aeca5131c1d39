//! Spreads costs over the cells of a frame, by chamfer passes down and up. A whole row is one vector.

use fearless_simd::i16x32;
use fearless_simd::prelude::*;
use glam::IVec2;

use crate::geometry::{DIRECTIONS, EAST, WEST};
use crate::nav::grid::{FrameMoves, SIDE};

pub(super) const UNREACHED: i16 = i16::MAX;
pub(super) const PADDED: usize = SIDE + 2;

/// A value for each cell of a frame and of a rim round it.
pub(super) type Padded<T> = [[T; PADDED]; PADDED];

/// The fields that are swept together. Each row of one waits for the row before it, and the others fill that time.
pub(super) const AT_ONCE: usize = 8;

/// For each row of a frame and of a rim above and below it, that row of each field.
#[repr(align(64))]
pub(super) struct Costs(pub [[[i16; SIDE]; AT_ONCE]; PADDED]);

/// What the moves of a frame's cells cost. Working that out for each row as it comes is quicker than a table.
pub(super) struct Steps<'a> {
    /// One bit for each direction.
    moves: [[i16; SIDE]; SIDE],
    prices: Prices<'a>,
}

/// What a straight and a diagonal step cost.
#[derive(Clone, Copy)]
pub(super) enum Prices<'a> {
    Even([i16; 2]),
    /// On each cell. A move between the centres of cells pays half of each end's price, and one between corners that of
    /// the cell that it crosses.
    ByCell {
        prices: &'a [Padded<i16>; 2],
        between_centres: bool,
    },
}

impl<'a> Steps<'a> {
    #[inline(always)]
    pub fn new(moves: &FrameMoves, prices: Prices<'a>) -> Self {
        let mut steps = Self { moves: [[0; SIDE]; SIDE], prices };
        for (wide, &moves) in steps.moves.as_flattened_mut().iter_mut().zip(moves) {
            *wide = moves.into();
        }
        steps
    }

    /// Those of a row's moves in one direction.
    #[inline(always)]
    fn costs<S: Simd>(&self, simd: S, y: usize, direction: usize) -> i16x32<S> {
        let price = match self.prices {
            Prices::Even(steps) => i16x32::splat(simd, steps[direction % 2]),
            Prices::ByCell { prices, between_centres } => {
                let [one, other] = paying_cells(direction, between_centres);
                let row = |offset: IVec2| {
                    &prices[direction % 2][(y as i32 + 1 + offset.y) as usize][(1 + offset.x) as usize..][..SIDE]
                };
                // As `mean`.
                (i16x32::from_slice(simd, row(one)) + i16x32::from_slice(simd, row(other)) + 1) >> 1
            }
        };
        let is_barred = (i16x32::load_array_ref(simd, &self.moves[y]) & (1_i16 << direction)).simd_eq(0);
        is_barred.select(i16x32::splat(simd, UNREACHED), price)
    }

    /// Lowers the costs of the first `count` fields until none can fall. They begin in the rows of `sources`. A pass
    /// leaves out the rows that nothing new can reach from its side.
    #[inline(always)]
    pub fn spread<S: Simd>(&self, simd: S, sources: u32, costs: &mut Costs, count: usize) {
        let (mut due_down, mut due_up) = (sources | sources << 1, sources | sources >> 1);
        while due_down | due_up != 0 {
            for y in due_down.trailing_zeros() as usize..SIDE {
                if due_down >> y & 1 == 1 && self.relax_row::<S, true>(simd, costs, y, count) {
                    (due_down, due_up) = (due_down | 2 << y, due_up | 1 << y | 1 << y >> 1);
                }
            }
            due_down = 0;
            for y in (0..SIDE - due_up.leading_zeros() as usize).rev() {
                if due_up >> y & 1 == 1 && self.relax_row::<S, false>(simd, costs, y, count) {
                    (due_up, due_down) = (due_up | 1 << y >> 1, due_down | 1 << y | 2 << y);
                }
            }
            due_up = 0;
        }
    }

    /// Going `DOWN`, a cell takes from the row above and from the west, and otherwise from below and the east. Says
    /// whether a cost fell.
    #[inline(always)]
    fn relax_row<S: Simd, const DOWN: bool>(&self, simd: S, costs: &mut Costs, y: usize, count: usize) -> bool {
        let Ok([rows, before]) = costs.0.get_disjoint_mut([y + 1, if DOWN { y } else { y + 2 }]) else { return false };
        let (first, rows) = (if DOWN { WEST } else { EAST }, &mut rows[..count]);
        let (along, behind) = (self.costs(simd, y, first), self.costs(simd, y, first + 1));
        let (straight, ahead) = (self.costs(simd, y, first + 2), self.costs(simd, y, first + 3));
        let (mut changed, mut improvable) = (i16x32::splat(simd, 0), i16x32::splat(simd, 0));
        for (row, before) in rows.iter_mut().zip(&*before) {
            let (own, before) = (i16x32::load_array_ref(simd, row), i16x32::load_array_ref(simd, before));
            let slanting = earlier::<S, 1>(before, DOWN).saturating_add(behind);
            let slanting = slanting.min(earlier::<S, 1>(before, !DOWN).saturating_add(ahead));
            let best = own.min(before.saturating_add(straight)).min(slanting);
            changed |= best ^ own;
            improvable |= best ^ best.min(earlier::<S, 1>(best, DOWN).saturating_add(along));
            *row = best.into();
        }
        // Only beside a source or behind a wall is there anything to gain along the row.
        if !improvable.simd_eq(0).all_true() {
            spread_along::<S, DOWN>(simd, rows, along);
            return true;
        }
        !changed.simd_eq(0).all_true()
    }
}

/// Carries costs the whole length of some rows, in strides that double. `one` is what a step from the cell before costs.
#[inline(always)]
fn spread_along<S: Simd, const FROM_WEST: bool>(simd: S, rows: &mut [[i16; SIDE]], one: i16x32<S>) {
    let two = one.saturating_add(earlier::<S, 1>(one, FROM_WEST));
    let four = two.saturating_add(earlier::<S, 2>(two, FROM_WEST));
    let eight = four.saturating_add(earlier::<S, 4>(four, FROM_WEST));
    let sixteen = eight.saturating_add(earlier::<S, 8>(eight, FROM_WEST));
    for row in rows {
        let mut best = i16x32::load_array_ref(simd, row);
        best = best.min(earlier::<S, 1>(best, FROM_WEST).saturating_add(one));
        best = best.min(earlier::<S, 2>(best, FROM_WEST).saturating_add(two));
        best = best.min(earlier::<S, 4>(best, FROM_WEST).saturating_add(four));
        best = best.min(earlier::<S, 8>(best, FROM_WEST).saturating_add(eight));
        best = best.min(earlier::<S, 16>(best, FROM_WEST).saturating_add(sixteen));
        *row = best.into();
    }
}

/// For each cell, the value of the one that lies some cells to its west, or else to its east. Those that come round
/// the end do no harm, since no move leaves the frame.
#[inline(always)]
fn earlier<S: Simd, const CELLS: usize>(row: i16x32<S>, is_west: bool) -> i16x32<S> {
    if is_west { row.rotate_elements_right::<CELLS>() } else { row.rotate_elements_left::<CELLS>() }
}

/// The two cells whose prices a move pays half of, as offsets from its start.
#[inline(always)]
pub(super) fn paying_cells(direction: usize, between_centres: bool) -> [IVec2; 2] {
    let step = DIRECTIONS[direction % 8];
    // From corner to corner, the centre is in the cell that lies farthest north-west.
    if between_centres { [IVec2::ZERO, step] } else { [step.min(IVec2::ZERO); 2] }
}

#[inline(always)]
pub(super) fn mean(one: i16, other: i16) -> i16 {
    one.wrapping_add(other).wrapping_add(1) >> 1
}
