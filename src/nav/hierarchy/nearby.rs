//! A set of the cells round one, in a word.

use glam::IVec2;

use crate::geometry::{DIRECTIONS, bits};
use crate::nav::grid::{FrameMoves, SIDE};

/// How far a cell of the set can lie from its centre, on each axis.
pub(super) const NEARBY: i32 = 3;
/// Bits in a row.
const ROW: i32 = 8;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Nearby(u64);

impl Nearby {
    const CENTRE: Self = Self(1 << (NEARBY * ROW + NEARBY));

    /// The cells that a few moves lead to from one of a frame.
    pub fn within_reach(moves: &FrameMoves, centre: IVec2) -> Self {
        let able = Self::with_moves(moves, centre);
        (0..NEARBY).fold(Self::CENTRE, |reached, _| reached.after_a_move(&able))
    }

    /// For each direction, the cells round one of a frame that have that move.
    fn with_moves(moves: &FrameMoves, centre: IVec2) -> [Self; 8] {
        const LOW_BITS: u64 = 0x0101_0101_0101_0101;
        let corner = centre % SIDE as i32 - NEARBY;
        // A byte for each row. No move leaves the frame, so what stands for the cells beyond it is never used.
        let column = |x: i32| {
            let at = |y: i32| moves[((corner.y + y) * SIDE as i32 + corner.x + x) as usize % moves.len()];
            u64::from_le_bytes(std::array::from_fn(|y| at(y as i32)))
        };
        let columns: [u64; 2 * NEARBY as usize + 1] = std::array::from_fn(|x| column(x as i32));
        let able =
            |direction| (0..).zip(columns).fold(0, |all, (x, column)| all | (column >> direction & LOW_BITS) << x);
        std::array::from_fn(|direction| Self(able(direction)))
    }

    /// With the cells that are one move away. It must have none at its rim yet.
    fn after_a_move(self, able: &[Self; 8]) -> Self {
        let moved =
            |(step, able): (&IVec2, &Self)| (self.0 & able.0).rotate_left((step.y * ROW + step.x).cast_unsigned());
        Self(DIRECTIONS.iter().zip(able).map(moved).fold(self.0, |all, moved| all | moved))
    }

    #[inline]
    pub fn holds(self, offset: IVec2) -> bool {
        offset.abs().max_element() <= NEARBY && self.0 & bit_of(offset) != 0
    }

    pub fn insert(&mut self, offset: IVec2) {
        self.0 |= bit_of(offset);
    }

    /// As offsets from the centre.
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        bits(self.0).map(|bit| IVec2::new(bit as i32 % ROW, bit as i32 / ROW) - NEARBY)
    }
}

#[inline]
fn bit_of(offset: IVec2) -> u64 {
    1 << ((offset.y + NEARBY) * ROW + offset.x + NEARBY)
}
