//! Where a way is too narrow for two.

use glam::Vec2;

use super::grid::{NavGrid, flag};
use crate::geometry::{EAST, SOUTH};
use crate::map::{Node, Spot};

/// A line of stand points across a passage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Narrow {
    /// The first of them, the direction to the next, and their number.
    first: Node,
    side: usize,
    count: u32,
    /// From wall to wall, in cells.
    pub width: f32,
}

impl Narrow {
    /// One stand point, with room for nobody beside it.
    pub fn at(node: Node) -> Self {
        Self { first: node, side: EAST, count: 1, width: 0.0 }
    }

    pub fn nodes(self, view: NavGrid) -> impl Iterator<Item = Node> {
        let nodes = std::iter::successors(Some(self.first), move |&node| view.across(node, self.side));
        nodes.take(self.count as usize)
    }
}

impl NavGrid<'_> {
    /// Offers `visit` each cell of a leg, with how far along that is and its passage if that is less than `wide` cells
    /// across. Says whether it came to the end, and `visit` accepted all.
    #[inline]
    pub fn narrows_along(
        self,
        from: Spot,
        to: Vec2,
        wide: f32,
        mut visit: impl FnMut(f32, Option<Narrow>) -> bool,
    ) -> bool {
        let length = from.at.distance(to);
        let each = |node: Node, _, enter: f32, leave: f32| {
            let narrow = || self.narrow_at(Spot { at: from.at.lerp(to, 0.5 * (enter + leave)), node }, wide);
            visit(enter * length, if self.has(node, flag::ROOMY) { None } else { narrow() })
        };
        self.trace(from, to, each).is_some()
    }

    /// The narrower of the two lines through the stand point nearest to a spot, if it is less than `wide` cells across.
    pub fn narrow_at(self, spot: Spot, wide: f32) -> Option<Narrow> {
        // A stand point on a corner belongs to the cell south-east of it.
        let past = (spot.at - spot.at.floor()).cmpge(Vec2::splat(0.5 + self.grid.inset));
        let beside =
            |node: Node, is_past: bool, side: usize| if is_past { self.across(node, side) } else { Some(node) };
        let stand = beside(beside(spot.node, past.x, EAST)?, past.y, SOUTH).filter(|&node| self.is_standable(node))?;
        let own = (2.0 * self.grid.traits.footprint()).ceil();
        let line = |side: usize| {
            let mut line = Narrow { first: stand, side, count: 1, width: own };
            for direction in [side ^ 4, side] {
                let mut node = stand;
                while line.width < wide && self.moves(node) >> direction & 1 == 1 {
                    node = self.step(node, direction);
                    (line.count, line.width) = (line.count + 1, line.width + 1.0);
                    line.first = if direction == side { line.first } else { node };
                }
            }
            line
        };
        let [across, down] = [EAST, SOUTH].map(line);
        Some(if across.width < down.width { across } else { down }).filter(|line| line.width < wide)
    }
}
