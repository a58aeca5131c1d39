//! Finds the unjoined sides round a node, on its own layer.

use glam::IVec2;

use super::view::{NavGrid, flag};
use crate::geometry::{DIRECTIONS, EAST, NORTH, SIDES, SOUTH, WEST, bits};
use crate::map::Node;

impl NavGrid<'_> {
    /// Whether `test` accepts a barrier that a disc centred in a node's cell could touch.
    #[inline]
    pub(in crate::nav) fn barrier_in_reach(
        self,
        node: Node,
        cell: IVec2,
        radius: f32,
        test: impl Fn(IVec2, usize) -> bool,
    ) -> bool {
        match radius as i32 + 1 {
            1 => self.any_barrier_beside(node, cell, test),
            reach => self.any_barrier_by_turns(node, cell, reach, test),
        }
    }

    /// Offers `test` the unjoined sides within `reach` cells of a node, on its own layer, until it
    /// accepts one. Hidden ones may be left out, but never the nearest.
    #[inline]
    pub fn any_barrier(self, node: Node, cell: IVec2, reach: i32, mut test: impl FnMut(IVec2, usize) -> bool) -> bool {
        let mut look = |mut node: Node, mut cell: IVec2, side: usize| {
            for _ in 0..reach {
                let Some(next) = self.across(node, side) else { return test(cell, side) };
                (node, cell) = (next, cell + DIRECTIONS[side]);
            }
            false
        };
        // A comb in each direction: go along it, and look to both sides from every cell.
        SIDES.into_iter().any(|side| {
            let (mut node, mut cell) = (node, cell);
            if look(node, cell, side) {
                return true;
            }
            for _ in 0..reach {
                let Some(next) = self.across(node, side) else { break };
                (node, cell) = (next, cell + DIRECTIONS[side]);
                if look(node, cell, (side + 2) % 8) || look(node, cell, (side + 6) % 8) {
                    return true;
                }
            }
            false
        })
    }

    /// As [`any_barrier`](Self::any_barrier) with a reach of 1. Finding the barriers takes no branch on the map.
    #[inline]
    fn any_barrier_beside(self, node: Node, cell: IVec2, test: impl Fn(IVec2, usize) -> bool) -> bool {
        const SIDES_BITS: usize = SIDES.len();
        let (flags, neighbours) = (self.flags(node), self.neighbours(node));
        let unjoined =
            |flags: u16, sides: [usize; 2]| u32::from(!flags & (flag::joined(sides[0]) | flag::joined(sides[1])));
        // Four bits for the sides of each neighbour, and then those of its own.
        let own = unjoined(flags, [EAST, WEST]) | unjoined(flags, [SOUTH, NORTH]);
        let barriers = SIDES.into_iter().fold(own << (SIDES_BITS * SIDES.len()), |barriers, side| {
            let beyond = unjoined(self.flags(neighbours[side / 2]), [(side + 2) % 8, (side + 6) % 8]);
            barriers | (beyond * (!own >> (side / 2) & 1)) << (SIDES_BITS * (side / 2))
        });
        let steps = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y, IVec2::ZERO];
        bits(barriers).any(|bit| test(cell + steps[bit / SIDES_BITS], SIDES[bit % SIDES_BITS]))
    }

    /// As [`any_barrier`](Self::any_barrier), but by every outward way. Beside a deck, ways that turn
    /// more than once can end on a layer that the comb does not meet.
    fn any_barrier_by_turns(self, node: Node, home: IVec2, reach: i32, test: impl Fn(IVec2, usize) -> bool) -> bool {
        const WIDTH: usize = crate::limits::MAX_RADIUS as usize + 2;
        [[EAST, SOUTH], [WEST, SOUTH], [WEST, NORTH], [EAST, NORTH]].into_iter().any(|sides| {
            // Node 0 is on the border, so no link leads to it.
            let (mut seen, mut todo, mut count) = ([[0; WIDTH]; WIDTH], [(node, IVec2::ZERO); 2 * WIDTH], 1);
            while count > 0 {
                count -= 1;
                let (node, away) = todo[count];
                for axis in (0..2).filter(|&axis| away[axis] < reach) {
                    let beyond = away + IVec2::AXES[axis];
                    match self.across(node, sides[axis]) {
                        None if test(home + away * (DIRECTIONS[sides[0]] + DIRECTIONS[sides[1]]), sides[axis]) => {
                            return true;
                        }
                        Some(next)
                            if std::mem::replace(&mut seen[beyond.y as usize][beyond.x as usize], next) != next =>
                        {
                            todo[count] = (next, beyond);
                            count += 1;
                        }
                        _ => {}
                    }
                }
            }
            false
        })
    }
}
