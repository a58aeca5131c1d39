//! Chooses where paths may pass from one sector to another.
//!
//! A *portal* is one such move, and it has two *sides*. The choice depends only on the moves and
//! the terrain along the border, so both patches make it alike without knowing each other's sectors.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};
use glam::IVec2;
use smallvec::SmallVec;

use super::nearby::Nearby;
use super::sector::PatchMoves;
use crate::geometry::{DIRECTIONS, EAST, SOUTH, bits};
use crate::map::{FRAME_SHIFT, Node, Spot};
use crate::nav::grid::{NavGrid, Place, SIDE, flag, local};

/// Among the moves of a cell.
const STRAIGHT: u8 = 0b0101_0101;
/// The longest stretch of border that one portal serves.
const SPACING: usize = 16;
/// The most that the way along a border to a portal may cost, in cells at the pace of the crossing
/// that it stands in for. Half the spacing would do on one terrain. The rest lets a portal serve
/// across specks of a slower one.
const DETOUR: f32 = 13.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct PortalSide {
    pub node: Node,
    pub cell: IVec2,
    /// The move that leaves the sector.
    pub direction: usize,
    /// The point that both sides share: the stand point of the northern or western one.
    pub anchor: Spot,
    /// How many cells of the stretch that it serves lie before it, and how many there are in all.
    stretch: (u8, u8),
    /// The cells of the portals that it stands in for, round a gate.
    pub(super) also: Nearby,
}

impl PortalSide {
    /// The cells of this patch that the portal serves.
    pub fn stretch(&self) -> impl Iterator<Item = IVec2> {
        let (first, along) = (-i32::from(self.stretch.0), DIRECTIONS[tangent(self.direction)]);
        let offsets = (first..first + i32::from(self.stretch.1)).map(move |steps| along * steps);
        offsets.chain(self.also.cells()).map(|offset| self.cell + offset)
    }

    /// Tells it from every other side on the map.
    #[inline]
    pub(super) fn key(&self) -> u32 {
        key_of(self.node, self.direction)
    }

    /// The key of its portal's other side.
    pub(super) fn other_key(&self, view: NavGrid) -> u32 {
        key_of(view.step(self.node, self.direction), self.direction ^ 4)
    }

    pub(super) fn cost_to_anchor(&self, view: NavGrid) -> f32 {
        let length = if self.is_first() { 0.0 } else { DIRECTIONS[self.direction].as_vec2().length() };
        length * view.move_weight(self.node, self.direction, view.step(self.node, self.direction))
    }

    /// Whether it is the northern or western side, whose patch numbers the portal.
    #[inline]
    pub(super) fn is_first(&self) -> bool {
        self.direction < 4
    }
}

fn key_of(node: Node, direction: usize) -> u32 {
    node * DIRECTIONS.len() as u32 + direction as u32
}

fn tangent(direction: usize) -> usize {
    if direction.is_multiple_of(4) { SOUTH } else { EAST }
}

/// Those of one patch.
pub(super) type PortalSides = SmallVec<[PortalSide; 24]>;

pub(super) fn find_portal_sides(view: NavGrid, place: Place, moves: &PatchMoves) -> PortalSides {
    let mut finder = Finder { view, place, moves, sides: PortalSides::new(), passed: [0; SIDE] };
    let origin = place.area.min >> FRAME_SHIFT << FRAME_SHIFT;
    for (y, leaving) in moves.leaving.as_chunks::<SIDE>().0.iter().enumerate() {
        let mut cells =
            !dispatch!(Level::baseline(), simd => u8x32::load_array_ref(simd, leaving).simd_eq(0).to_bitmask()) as u32;
        // A run that has passed a cell has served its straight move, and an open cell's others need no portal.
        while let left @ 1.. = cells & !finder.passed[y] {
            let x = left.trailing_zeros() as usize;
            cells &= !(1 << x);
            finder.add_from(origin + IVec2::new(x as i32, y as i32), leaving[x % SIDE]);
        }
    }
    finder.sides
}

struct Finder<'a> {
    view: NavGrid<'a>,
    place: Place,
    moves: &'a PatchMoves,
    sides: PortalSides,
    /// The cells that need no portal of their own, one bit each.
    passed: [u32; SIDE],
}

impl Finder<'_> {
    #[inline]
    fn node_at(&self, cell: IVec2) -> Node {
        self.view.map.node_on(self.place.layer, cell)
    }

    /// Adds the portals that a cell's `leaving` moves need, unless an earlier cell's have.
    #[inline]
    fn add_from(&mut self, cell: IVec2, leaving: u8) {
        for direction in bits(if self.is_open(cell) { leaving & STRAIGHT } else { leaving }) {
            if direction % 2 == 1 {
                if !self.has_plain_moves(cell, [direction - 1, (direction + 1) % 8]) {
                    self.add_diagonal(cell, direction);
                }
            } else if !self.runs_on(cell, direction, tangent(direction) ^ 4) {
                self.add_run(cell, direction);
            }
        }
    }

    /// Whether there is every move between the cells round one.
    #[inline(always)]
    fn is_open(&self, cell: IVec2) -> bool {
        self.view.has(self.node_at(cell), flag::OPEN)
    }

    fn add(&mut self, cell: IVec2, direction: usize, stretch: (u8, u8)) {
        let (view, node) = (self.view, self.node_at(cell));
        let anchor = view.stand(if direction < 4 { node } else { view.step(node, direction) });
        self.sides.push(PortalSide { node, cell, direction, anchor, stretch, also: Nearby::default() });
    }

    /// Whether there are these two moves in a row from a cell, far from any deck and with every gate shut. Most
    /// questions end here.
    #[inline(always)]
    fn has_plain_moves(&self, cell: IVec2, [first, second]: [usize; 2]) -> bool {
        let (grid, node) = (self.view.grid, self.node_at(cell) as usize);
        grid.flags[node] & flag::LAYERED == 0
            && grid.moves[node] >> first & 1 == 1
            && grid.moves[node.wrapping_add_signed(grid.offsets[first] as isize)] >> second & 1 == 1
    }

    /// A diagonal needs a portal only where no two straight moves do the same, with no further gate.
    #[inline(never)]
    fn add_diagonal(&mut self, cell: IVec2, direction: usize) {
        let (view, node) = (self.view, self.node_at(cell));
        let follow = |from: Node, side: usize| {
            let is_needed_anyway = |gate| view.gates_of(node, direction).any(|needed| needed == gate);
            let is_open =
                view.moves_through_gates(from) >> side & 1 == 1 && view.gates_of(from, side).all(is_needed_anyway);
            is_open.then(|| view.step(from, side))
        };
        let (sides, end) = ([direction - 1, (direction + 1) % 8], Some(view.step(node, direction)));
        let by_sides = |first: usize| follow(follow(node, sides[first])?, sides[1 - first]);
        if by_sides(0) != end && by_sides(1) != end {
            self.add(cell, direction, (0, 1));
        }
    }

    /// Whether the next cell along the border has the same crossing, with a move to it on both sides.
    #[inline(always)]
    fn runs_on(&self, cell: IVec2, direction: usize, along: usize) -> bool {
        let next = cell + DIRECTIONS[along];
        self.moves.inner[local(cell)] >> along & 1 == 1
            && (self.is_open(cell)
                || self.moves.leaving[local(next)] >> direction & 1 == 1
                    && (self.has_plain_moves(cell, [direction, along])
                        && self.has_plain_moves(next, [direction, along ^ 4])
                        || self.are_alike([cell, next], direction, along)))
    }

    /// Whether the crossings from two cells pass the same gates, and a move joins their far ends.
    #[inline(never)]
    fn are_alike(&self, cells: [IVec2; 2], direction: usize, along: usize) -> bool {
        let (view, [near, next_near]) = (self.view, cells.map(|cell| self.node_at(cell)));
        let (far, next_far) = (view.step(near, direction), view.step(next_near, direction));
        view.moves_within_gates(far) >> along & 1 == 1
            && view.step(far, along) == next_far
            && view.map.layer_of(far) == view.map.layer_of(next_far)
            && view.gates_of(near, direction).eq(view.gates_of(next_near, direction))
    }

    /// Takes a run on over the open cells from one on, as far as it goes on beyond them, and counts those. They cost what
    /// the first of `weights` does, and get the others.
    #[inline(always)]
    fn pass_open_cells(&mut self, first: IVec2, direction: usize, weights: &mut [f32]) -> usize {
        let (along, flags): (_, &[u16]) = (tangent(direction), &self.view.grid.flags);
        let (mut node, mut place, mut count) = (self.node_at(first) as usize, local(first), 0);
        let strides = [self.view.grid.offsets[along] as usize, local(DIRECTIONS[along])];
        while flags[node] & flag::OPEN != 0 && self.moves.inner[place] >> along & 1 == 1 {
            let has_no_other = self.moves.leaving[place] & STRAIGHT == 1 << direction;
            self.passed[place / SIDE] |= u32::from(has_no_other) << (place % SIDE);
            (node, place, count) = (node + strides[0], place + strides[1], count + 1);
            weights[count] = weights[0];
        }
        count
    }

    /// Serves the run of like crossings that begins at a cell.
    fn add_run(&mut self, first: IVec2, direction: usize) {
        let (view, along) = (self.view, tangent(direction));
        let cell_at = |steps: usize| first + DIRECTIONS[along] * steps as i32;
        let (mut weights, mut length) = ([0.0; SIDE], 0);
        loop {
            if length > 0 {
                length += self.pass_open_cells(cell_at(length), direction, &mut weights[length - 1..]);
            }
            let (cell, near) = (cell_at(length), self.node_at(cell_at(length)));
            let is_like_the_last = length > 0 && view.has(near, flag::OPEN);
            weights[length] = match is_like_the_last {
                true => weights[length - 1],
                false => view.weight(near) + view.weight(view.step(near, direction)),
            };
            let has_no_other = self.moves.leaving[local(cell)] & STRAIGHT == 1 << direction;
            self.passed[cell.y as usize % SIDE] |=
                u32::from(is_like_the_last & has_no_other) << (cell.x as usize % SIDE);
            length += 1;
            if !self.runs_on(cell, direction, along) {
                break;
            }
        }
        divide(&weights, 0..length, length.div_ceil(SPACING), &mut |stretch, portal| {
            self.add(cell_at(portal), direction, ((portal - stretch.start) as u8, stretch.len() as u8));
        });
    }
}

/// Cuts a run into even parts, and halves each until one crossing can serve it. Offers `serve`
/// each stretch and that crossing.
fn divide(weights: &[f32], run: Range<usize>, parts: usize, serve: &mut impl FnMut(Range<usize>, usize)) {
    for part in 0..parts {
        let stretch = run.start + run.len() * part / parts..run.start + run.len() * (part + 1) / parts;
        match best_crossing(&weights[stretch.clone()]) {
            Some(crossing) => serve(stretch.clone(), stretch.start + crossing),
            None => divide(weights, stretch, 2, serve),
        }
    }
}

/// The middle of the most central of the fastest parts of a stretch, if it can serve all the rest.
fn best_crossing(weights: &[f32]) -> Option<usize> {
    if weights.iter().all(|&weight| weight == weights[0]) {
        return Some(weights.len() / 2);
    }
    let fastest = weights.iter().copied().fold(f32::INFINITY, f32::min);
    let mut end = 0;
    let middles = weights.chunk_by(|a, b| a == b).map(|even| {
        end += even.len();
        end - even.len().div_ceil(2)
    });
    let crossing = middles.filter(|&at| weights[at] == fastest).min_by_key(|&at| (2 * at).abs_diff(weights.len()))?;
    let can_serve = |others: &mut dyn Iterator<Item = &f32>| {
        let mut detour = 0.0;
        Iterator::all(&mut &mut *others, |&weight| {
            detour += weight;
            detour <= DETOUR * weight
        })
    };
    (can_serve(&mut weights[..crossing].iter().rev()) && can_serve(&mut weights[crossing + 1..].iter()))
        .then_some(crossing)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn portals(weights: &[f32]) -> Vec<usize> {
        let mut portals = Vec::new();
        divide(weights, 0..weights.len(), weights.len().div_ceil(SPACING), &mut |_, portal| portals.push(portal));
        portals
    }

    #[test]
    fn specks_share_a_portal_but_roads_through_a_swamp_have_their_own() {
        assert_eq!(portals(&[1.0; 32]), [8, 24]);
        assert_eq!(portals(&[1.0, 2.0, 1.0, 2.0, 1.0, 1.0, 2.0, 1.0, 2.0, 1.0]), [5]);
        assert_eq!(portals(&[1.0, 1.0, 1.0, 20.0, 20.0, 1.0, 1.0, 1.0]), [1, 6]);
    }
}
