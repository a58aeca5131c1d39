//! Spreads many costs at once over the cells of a frame, by chamfer passes down and up.

use fearless_simd::prelude::*;
use glam::IVec2;

use crate::geometry::DIRECTIONS;
use crate::nav::grid::{FrameMoves, SIDE};

pub(super) const UNREACHED: i16 = i16::MAX;
pub(super) const PADDED: usize = SIDE + 2;

/// A value for each cell of a frame and of a rim round it.
pub(super) type Padded<T> = [[T; PADDED]; PADDED];

/// What the moves of a frame's cells cost: for each row and direction, a cost for each cell.
pub(super) struct Steps([[[i16; SIDE]; 8]; SIDE]);

impl Steps {
    /// `prices` holds what a straight and a diagonal step cost on each cell. A move between the centres of
    /// cells pays half of each end's price, and one between corners that of the cell that it crosses.
    #[inline(always)]
    pub fn new(moves: &FrameMoves, prices: &[Padded<i16>; 2], between_centres: bool) -> Self {
        let mut steps = Self([[[0; SIDE]; 8]; SIDE]);
        for (y, (row, moves)) in steps.0.iter_mut().zip(moves.as_chunks::<SIDE>().0).enumerate() {
            for (direction, costs) in row.iter_mut().enumerate() {
                let [one, other] = paying_cells(direction, between_centres).map(|offset| offset + 1);
                let one = &prices[direction % 2][y + one.y as usize][one.x as usize..][..SIDE];
                let other = &prices[direction % 2][y + other.y as usize][other.x as usize..][..SIDE];
                for x in 0..SIDE {
                    costs[x] = if moves[x] & 1 << direction == 0 { UNREACHED } else { mean(one[x], other[x]) };
                }
            }
        }
        steps
    }

    /// Lowers the costs of `cells` until none can fall. A pass leaves out the rows that nothing new can reach from
    /// its side.
    #[inline(always)]
    pub fn spread<S: Simd, V: SimdInt<S, Element = i16>>(&self, simd: S, cells: &[u32; SIDE], costs: &mut Padded<V>) {
        let (mut due_down, mut due_up) = (u32::MAX, u32::MAX);
        while due_down | due_up != 0 {
            while due_down != 0 {
                let y = due_down.trailing_zeros() as usize;
                let changed = u32::from(self.relax_row::<S, V, true>(simd, costs, y, cells[y])) << y;
                (due_down, due_up) = (due_down & !(1 << y) | changed << 1, due_up | changed | changed >> 1);
            }
            while due_up != 0 {
                let y = due_up.ilog2() as usize;
                let changed = u32::from(self.relax_row::<S, V, false>(simd, costs, y, cells[y])) << y;
                (due_up, due_down) = (due_up & !(1 << y) | changed >> 1, due_down | changed | changed << 1);
            }
        }
    }

    /// Going `DOWN`, a cell takes from the row above and from the west, and otherwise from below and the east. Says
    /// whether a cost fell.
    #[inline(always)]
    fn relax_row<S: Simd, V: SimdInt<S, Element = i16>, const DOWN: bool>(
        &self,
        simd: S,
        costs: &mut Padded<V>,
        y: usize,
        cells: u32,
    ) -> bool {
        let Ok([row, before]) = costs.get_disjoint_mut([y + 1, if DOWN { y } else { y + 2 }]) else { return false };
        let (first, end) = (cells.trailing_zeros() as usize / 2, (SIDE - cells.leading_zeros() as usize).div_ceil(2));
        let [along, behind, straight, ahead] = &self.0[y].as_chunks::<4>().0[usize::from(DOWN)];
        let (mut changed, mut beside) = (V::splat(simd, 0), V::splat(simd, UNREACHED));
        // Each cell waits for the one before it. Taking two at once halves that chain.
        for count in first..end {
            let pair = 2 * (if DOWN { count } else { first + end - 1 - count } % (SIDE / 2));
            let [near, far] = if DOWN { [pair, pair + 1] } else { [pair + 1, pair] };
            let [near_own, far_own] = [row[near + 1], row[far + 1]];
            let (mut near_best, mut far_best) = (near_own, far_own);
            for (best, x) in [(&mut near_best, near), (&mut far_best, far)] {
                let [back, on] = if DOWN { [x, x + 2] } else { [x + 2, x] };
                *best = (*best)
                    .min(before[x + 1].saturating_add(V::splat(simd, straight[x])))
                    .min(before[back].saturating_add(V::splat(simd, behind[x])))
                    .min(before[on].saturating_add(V::splat(simd, ahead[x])));
            }
            let [near_step, far_step] = [V::splat(simd, along[near]), V::splat(simd, along[far])];
            far_best = far_best.min(near_best.saturating_add(far_step));
            near_best = near_best.min(beside.saturating_add(near_step));
            beside = far_best.min(beside.saturating_add(near_step.saturating_add(far_step)));
            changed |= (near_best ^ near_own) | (beside ^ far_own);
            (row[near + 1], row[far + 1]) = (near_best, beside);
        }
        !changed.simd_eq(V::splat(simd, 0)).all_true()
    }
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
