//! What a class's disc can touch from a stand point, worked out once for all cells.

use glam::{IVec2, Vec2};

use crate::geometry::{Area, CELL_RADIUS, DIRECTIONS, NORTH, WEST, capsule_hits_box, side_of};
use crate::map::Shape;

/// A cell's other two sides belong to its neighbours.
pub(super) const OWN_SIDES: [usize; 2] = [WEST, NORTH];

/// Parts of cells, each as the offset of its cell and which part it is.
pub(super) type Stencil = Vec<(IVec2, usize)>;

#[derive(Debug)]
pub(super) struct Touched {
    pub stand: Stencil,
    /// Without those that it touches before it sets out.
    pub moves: [Stencil; 8],
}

#[derive(Debug)]
pub(in crate::nav) struct Stencils {
    /// Sides, by their place in [`OWN_SIDES`].
    pub(super) sides: Touched,
    /// Cells that blocks fill. Each has one part.
    pub(super) blocks: Touched,
    /// The same for a disc that is anywhere in its cell.
    pub(super) near_blocks: Stencil,
}

impl Stencils {
    /// `margin` is the cells round its own that the disc can reach into.
    pub(super) fn new(inset: f32, clearance: f32, footprint: f32, margin: i32) -> Self {
        let cells = Area::cell(IVec2::ZERO).grown(margin).cells();
        let from = Vec2::splat(inset);
        let touches = |(cell, side): (IVec2, usize), p: Vec2, q: Vec2| {
            let (middle, half) = side_of(cell, OWN_SIDES[side]);
            capsule_hits_box(p - middle, q - middle, clearance, half)
        };
        let sides = Touched::new(
            cells.clone().flat_map(|cell| [(cell, 0), (cell, 1)]),
            |side| touches(side, from, from),
            |side, direction| {
                // Asked from both ends, so that rounding leaves no move without its reverse.
                let to = from + DIRECTIONS[direction].as_vec2();
                [(from, to), (to, from), (to, to)].into_iter().any(|(p, q)| touches(side, p, q))
            },
        );
        let whole = cells.map(|cell| (cell, 0));
        let blocks = Touched::new(
            whole.clone(),
            |(cell, _)| Shape::of_cell(cell).covers(from, clearance),
            |(cell, _), direction| blocks_step(&Shape::of_cell(cell), from, direction, clearance),
        );
        let is_near =
            |&(cell, _): &(IVec2, usize)| Shape::of_cell(cell).covers(Vec2::splat(0.5), footprint + CELL_RADIUS);
        Self { sides, blocks, near_blocks: whole.filter(is_near).collect() }
    }
}

impl Touched {
    fn new(
        parts: impl Iterator<Item = (IVec2, usize)>,
        at_rest: impl Fn((IVec2, usize)) -> bool,
        on_move: impl Fn((IVec2, usize), usize) -> bool,
    ) -> Self {
        let (stand, others): (Stencil, Stencil) = parts.partition(|&part| at_rest(part));
        let moves =
            std::array::from_fn(|direction| others.iter().copied().filter(|&part| on_move(part, direction)).collect());
        Self { stand, moves }
    }
}

/// Whether a shape blocks a move that stays on its layer, from a stand point that is clear of it. Both
/// ends ask the same questions, so that every move has its reverse.
#[inline]
pub(super) fn blocks_step(shape: &Shape, here: Vec2, direction: usize, radius: f32) -> bool {
    let there = here + DIRECTIONS[direction].as_vec2();
    let (from, to) = if direction < 4 { (here, there) } else { (there, here) };
    shape.covers(there, radius) || shape.blocks(from, to, radius)
}
