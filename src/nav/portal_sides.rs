//! Chooses where paths may pass from one patch to another.
//!
//! A *portal* is one such move, and it has two *sides*. The choice depends only on
//! the moves along the border, so both patches make it alike without knowing each other's sectors.

use glam::IVec2;

use super::grid::NavGrid;
use super::patch::{Place, SIDE, local};
use crate::geometry::{DIRECTIONS, EAST, SOUTH, bits};
use crate::map::{Node, Spot};

/// The longest stretch of border that one portal serves.
const SPACING: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct PortalSide {
    pub node: Node,
    pub cell: IVec2,
    /// The move that leaves the patch.
    pub direction: usize,
    /// The point that both portal sides of the portal share: the stand point on its north or west side.
    pub anchor: Spot,
    /// How many cells of the stretch that it serves lie before it, and how many there are in all.
    stretch: (u8, u8),
}

impl PortalSide {
    /// The cells of this patch along the stretch that the portal side serves.
    pub fn stretch(&self) -> impl Iterator<Item = IVec2> {
        let (first, along) = (-i32::from(self.stretch.0), DIRECTIONS[tangent(self.direction)]);
        (first..first + i32::from(self.stretch.1)).map(move |steps| self.cell + along * steps)
    }
}

fn tangent(direction: usize) -> usize {
    if direction.is_multiple_of(4) { SOUTH } else { EAST }
}

pub(super) fn find_portal_sides(view: NavGrid, place: Place, inner: &[u8; SIDE * SIDE]) -> Vec<PortalSide> {
    let node_at = |cell| view.map.node_on(place.layer, cell);
    let leaving = |cell| view.moves(node_at(cell)) & !inner[local(cell)];
    let follow = |node, direction: usize| (view.moves(node) >> direction & 1 == 1).then(|| view.step(node, direction));
    // Whether the next cell along the border has the same crossing, with a move to it on both sides.
    let runs_on = |cell: IVec2, direction: usize, along: usize| {
        let next = cell + DIRECTIONS[along];
        inner[local(cell)] >> along & 1 == 1 && leaving(next) >> direction & 1 == 1 && {
            let (near, next_near) = (node_at(cell), node_at(next));
            let (far, next_far) = (view.step(near, direction), view.step(next_near, direction));
            follow(far, along) == Some(next_far)
                && view.map.layer_of(far) == view.map.layer_of(next_far)
                && (view.weight(near), view.weight(far)) == (view.weight(next_near), view.weight(next_far))
        }
    };
    let portal_side = |cell, direction: usize, stretch| {
        let node = node_at(cell);
        let anchor = view.stand(if direction < 4 { node } else { view.step(node, direction) });
        PortalSide { node, cell, direction, anchor, stretch }
    };

    let mut portal_sides = Vec::new();
    for cell in place.area.cells() {
        for direction in bits(leaving(cell)) {
            if direction % 2 == 1 {
                // A diagonal needs a portal only where no two straight moves do the same.
                let (node, sides) = (node_at(cell), [direction - 1, (direction + 1) % 8]);
                let by_sides = |first: usize| follow(follow(node, sides[first])?, sides[1 - first]);
                if ![by_sides(0), by_sides(1)].contains(&follow(node, direction)) {
                    portal_sides.push(portal_side(cell, direction, (0, 1)));
                }
                continue;
            }
            let along = tangent(direction);
            if runs_on(cell, direction, along ^ 4) {
                continue;
            }
            let cell_at = |steps: usize| cell + DIRECTIONS[along] * steps as i32;
            let length = 1 + (0..SIDE).take_while(|&steps| runs_on(cell_at(steps), direction, along)).count();
            let parts = length.div_ceil(SPACING);
            for part in 0..parts {
                let (first, end) = (length * part / parts, length * (part + 1) / parts);
                let middle = (first + end) / 2;
                portal_sides.push(portal_side(
                    cell_at(middle),
                    direction,
                    ((middle - first) as u8, (end - first) as u8),
                ));
            }
        }
    }
    portal_sides
}
