//! Spreads eight costs at once over the cells of a frame, by chamfer passes down and up.

use bytemuck::cast;
use wide::{i16x8, i32x4};

use crate::nav::grid::{FrameMoves, SIDE};

pub(super) const UNREACHED: i16 = i16::MAX;
pub(super) const PADDED: usize = SIDE + 2;

/// A vector for each cell of a frame and of a rim round it.
pub(super) type Costs = [i16x8; PADDED * PADDED];

/// From a cell's place in its frame to that among the [`Costs`].
#[inline]
pub(super) fn padded(index: usize) -> usize {
    index / SIDE * PADDED + index % SIDE + PADDED + 1
}

/// What the moves of a frame's cells cost.
pub(super) struct Steps {
    /// The four directions from east on, and the four from west on. Each cost fills both halves of its word, so that one
    /// shuffle puts it into every lane.
    rows: Vec<[[i32x4; 2]; SIDE]>,
    /// The cells of each row from the first that has a move up to the last.
    spans: [[usize; 2]; SIDE],
}

impl Steps {
    /// `costs_of` gives the cost in each direction from the cell with a place in the frame.
    #[inline]
    pub fn new(moves: &FrameMoves, costs_of: impl Fn(usize) -> [i16; 8]) -> Self {
        const DIRECTION_BITS: i16x8 = i16x8::from_array([1, 2, 4, 8, 16, 32, 64, 128]);
        let mut steps = Self { rows: vec![[[i32x4::ZERO; 2]; SIDE]; SIDE], spans: [[0; 2]; SIDE] };
        for (y, moves) in moves.as_chunks::<SIDE>().0.iter().enumerate() {
            let Some(last) = moves.iter().rposition(|&moves| moves != 0) else { continue };
            let first = moves.iter().position(|&moves| moves != 0).unwrap_or(last);
            steps.spans[y] = [first, last + 1];
            for (x, &moves) in moves.iter().enumerate().take(last + 1).skip(first) {
                let lacking = (i16x8::splat(moves.into()) & DIRECTION_BITS).simd_eq(i16x8::ZERO);
                let costs = i16x8::from_array(costs_of(y * SIDE + x)) | lacking & i16x8::splat(UNREACHED);
                steps.rows[y][x] = cast([costs.interleave_low(costs), costs.interleave_high(costs)]);
            }
        }
        steps
    }

    /// Lowers the costs until none can fall. A pass leaves out the rows that nothing new can reach from its side.
    pub fn spread(&self, costs: &mut Costs) {
        let (mut due_down, mut due_up) = (u32::MAX, u32::MAX);
        while due_down | due_up != 0 {
            while due_down != 0 {
                let y = due_down.trailing_zeros() as usize;
                let changed = u32::from(self.relax_row::<true>(costs, y)) << y;
                (due_down, due_up) = (due_down & !(1 << y) | changed << 1, due_up | changed | changed >> 1);
            }
            while due_up != 0 {
                let y = due_up.ilog2() as usize;
                let changed = u32::from(self.relax_row::<false>(costs, y)) << y;
                (due_up, due_down) = (due_up & !(1 << y) | changed >> 1, due_down | changed | changed << 1);
            }
        }
    }

    /// Going `DOWN`, a cell takes from the row above and from the west, and otherwise from below and the east. Says
    /// whether a cost fell.
    #[inline]
    fn relax_row<const DOWN: bool>(&self, costs: &mut Costs, y: usize) -> bool {
        let (rows, [first, end]) = (costs.as_chunks_mut::<PADDED>().0, self.spans[y]);
        let Ok([row, before]) = rows.get_disjoint_mut([y + 1, if DOWN { y } else { y + 2 }]) else { return false };
        let (steps, mut changed, mut beside) = (&self.rows[y], i16x8::ZERO, i16x8::splat(UNREACHED));
        let relax = |x: usize| {
            let steps = steps[x][usize::from(DOWN)].to_array();
            let by = |cost: i16x8, direction: usize| cost.saturating_add(cast(i32x4::splat(steps[direction])));
            let [behind, ahead] = if DOWN { [x, x + 2] } else { [x + 2, x] };
            let across = by(before[behind], 1).min(by(before[x + 1], 2)).min(by(before[ahead], 3)).min(row[x + 1]);
            // The neighbour in the same row comes last: it was worked out just before.
            beside = across.min(by(beside, 0));
            changed |= beside ^ std::mem::replace(&mut row[x + 1], beside);
        };
        let span = first..end.min(SIDE);
        if DOWN {
            span.for_each(relax)
        } else {
            span.rev().for_each(relax)
        }
        changed != i16x8::ZERO
    }
}
