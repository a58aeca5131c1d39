//! The second stage: where the disc fits, which moves it can make, and which gates it needs.

use glam::IVec2;

use super::joins::CELL_RADIUS;
use super::sheet::{Stencils, find_barred};
use crate::geometry::{DIRECTIONS, bits};
use crate::map::{Node, Shape, Spot};
use crate::nav::grid::gates::{GatedNode, STAND};
use crate::nav::grid::place::{Place, SIDE};
use crate::nav::grid::view::{NavGrid, flag};

/// A little more than the length of a diagonal move.
const LONGEST_MOVE: f32 = 1.5;
/// Bits of a cell beside those of its moves and [`STAND`]: a disc somewhere in it could touch a
/// barrier, or an obstacle.
const WALLED: u16 = STAND << 1;
const BUILT: u16 = STAND << 2;

/// What the stage finds for one patch, row by row.
#[derive(Default)]
pub(super) struct Moves {
    /// With every gate shut.
    pub moves: Vec<u8>,
    /// The flags to add.
    pub room: Vec<u16>,
    pub gated: Vec<(Node, GatedNode)>,
}

pub(super) fn derive_moves(view: NavGrid, stencils: &Stencils, place: Place) -> Moves {
    const OPEN: u16 = flag::STANDABLE | flag::ROOMY | flag::OPEN;
    let (area, width) = (place.area, place.area.size().x as usize);
    let open: [u32; SIDE] = std::array::from_fn(|y| open_cells(view, place, y as i32));
    if open[..area.size().y as usize].iter().all(|row| row.trailing_ones() as usize >= width) {
        return Moves { moves: vec![0xFF; area.count()], room: vec![OPEN; area.count()], gated: Vec::new() };
    }
    let mut cells = clear_of_barriers(view, stencils, place);
    let (gates, obstacles): (Vec<_>, Vec<_>) =
        (view.map.obstacles.each_near(area.grown(view.grid.traits.derive_margin())))
            .partition(|&(slot, _)| view.map.obstacles.open_to(slot).is_some());
    for (_, shape) in obstacles {
        for_each_blocked(view, place, shape, &mut cells, |_, cell, blocked| *cell &= !blocked);
    }
    let gated = shut_gates(view, place, &gates, &mut cells);

    let room = |cell: u16| {
        let is_built = cell & BUILT != 0;
        match (cell & WALLED != 0 || cell as u8 != 0xFF && !is_built, is_built) {
            _ if cell & STAND == 0 => 0,
            (false, false) => flag::STANDABLE | flag::ROOMY,
            (false, true) => flag::STANDABLE | flag::UNWALLED,
            (true, false) => flag::STANDABLE | flag::UNBUILT,
            (true, true) => flag::STANDABLE,
        }
    };
    let mut derived =
        Moves { moves: cells.iter().map(|&cell| cell as u8).collect(), room: Vec::with_capacity(cells.len()), gated };
    for (row, open) in cells.chunks(width).zip(open) {
        derived.room.extend((0..).zip(row).map(|(x, &cell)| if open >> x & 1 == 1 { OPEN } else { room(cell) }));
    }
    derived
}

/// One bit for each cell in a row of a patch that has no busy cell within reach.
fn open_cells(view: NavGrid, place: Place, row: i32) -> u32 {
    let (reach, first) = (view.grid.traits.reach(), place.area.min + IVec2::Y * row);
    if place.layer > 0 || first.y >= place.area.max.y {
        return 0;
    }
    let rows = first.y - reach..first.y + reach + 1;
    let busy = rows.fold(0, |busy, y| busy | view.grid.busy.span(first.x - reach, y));
    !(0..2 * reach + 1).fold(0, |near, shift| near | busy >> shift) as u32
}

/// For each cell, [`STAND`] and its moves as barriers leave them, and [`WALLED`].
fn clear_of_barriers(view: NavGrid, stencils: &Stencils, place: Place) -> Vec<u16> {
    let (barred, width) = (find_barred(view, stencils, place), place.area.size().x as usize);
    let mut cells = vec![0; place.area.count()];
    for (row, ((y, nodes), cells)) in place.rows(view.map).zip(cells.chunks_mut(width)).enumerate() {
        let usable = flag::row(&view.grid.flags[nodes.clone()], flag::USABLE) as u32;
        let (forked, fits) = (usable & barred.forked[row], usable & !barred.stand[row]);
        let moves = barred.moves.each_ref().map(|rows| rows[row]);
        let hindered = moves.iter().fold(barred.walled[row], |any, row| any | row);
        for (x, cell) in cells.iter_mut().enumerate() {
            *cell = if fits >> x & 1 == 1 { STAND | 0xFF } else { 0 };
        }
        for x in bits(fits & hindered) {
            let lost = (0..8).fold(0, |lost, direction| lost | (moves[direction] >> x & 1) << direction);
            cells[x] = cells[x] & !(lost as u16) | if barred.walled[row] >> x & 1 == 1 { WALLED } else { 0 };
        }
        for x in bits(forked) {
            cells[x] = beside_fork(view, (nodes.start + x) as Node, IVec2::new(place.area.min.x + x as i32, y));
        }
    }
    cells
}

/// The same for one node, by following joins.
fn beside_fork(view: NavGrid, node: Node, cell: IVec2) -> u16 {
    let here = Spot { at: view.stand_point(cell), node };
    let passes = |from: Spot, to: Spot| view.passes_barriers(from, to.at) == Some(to.node);
    if !passes(here, here) {
        return 0;
    }
    let is_legal = |&direction: &usize| {
        view.toward(node, direction).is_some_and(|next| {
            let there = Spot { at: here.at + DIRECTIONS[direction].as_vec2(), node: next };
            // Both ends ask the same questions, so that every move has its reverse.
            view.toward(next, direction ^ 4) == Some(node)
                && passes(there, there)
                && passes(here, there)
                && passes(there, here)
        })
    };
    let is_walled = view.barrier_in_reach(node, cell, view.grid.traits.footprint(), |_, _| true);
    (0..8).filter(is_legal).fold(STAND | if is_walled { WALLED } else { 0 }, |cell, direction| cell | 1 << direction)
}

/// Takes from the cells what the gates block, and gives the nodes that lose something.
fn shut_gates(view: NavGrid, place: Place, gates: &[(u32, &Shape)], cells: &mut [u16]) -> Vec<(Node, GatedNode)> {
    let mut blocks = Vec::new();
    for &(slot, shape) in gates {
        for_each_blocked(view, place, shape, cells, |at, _, blocked| blocks.push((at, slot, blocked)));
    }
    blocks.sort_unstable_by_key(|&(at, slot, _)| (place.area.index(at), slot));
    let gated = |blocks: &[(IVec2, u32, u16)]| {
        let (at, gates) = (blocks[0].0, blocks.iter().map(|&(_, slot, blocked)| (slot, blocked)).collect());
        let cell = &mut cells[place.area.index(at)];
        let gated = GatedNode { moves: *cell as u8, gates };
        *cell &= !gated.blocked(|_| true);
        (view.map.node_on(place.layer, at), gated)
    };
    blocks.chunk_by(|a, b| a.0 == b.0).map(gated).collect()
}

/// Marks the cells near a shape as [`BUILT`]. Offers `block` those that it takes something from, and
/// what that is.
fn for_each_blocked(
    view: NavGrid,
    place: Place,
    shape: &Shape,
    cells: &mut [u16],
    mut block: impl FnMut(IVec2, &mut u16, u16),
) {
    let (radius, on_ground) = (view.grid.traits.footprint(), place.layer == 0);
    for at in shape.bounds().grown(view.grid.traits.reach() + 1).clipped(place.area).cells() {
        let (cell, stand) = (&mut cells[place.area.index(at)], view.stand_point(at));
        if *cell & STAND == 0 || !shape.covers(stand, radius + LONGEST_MOVE) {
            continue;
        }
        if on_ground && shape.covers(at.as_vec2() + 0.5, radius + CELL_RADIUS) {
            *cell |= BUILT;
        }
        let here = Spot { at: stand, node: view.map.node_on(place.layer, at) };
        let blocked = if on_ground && shape.covers(stand, view.grid.clearance) {
            *cell & (STAND | 0xFF)
        } else {
            let moves = bits(*cell as u8).filter(|&direction| blocks_move(view, shape, here, direction));
            moves.fold(0, |blocked, direction| blocked | 1 << direction)
        };
        if blocked != 0 {
            block(at, cell, blocked);
        }
    }
}

/// Whether a shape blocks a move that no barrier does, from a stand point that is clear of it.
#[inline]
fn blocks_move(view: NavGrid, shape: &Shape, here: Spot, direction: usize) -> bool {
    let radius = view.grid.clearance;
    let there = Spot { at: here.at + DIRECTIONS[direction].as_vec2(), node: view.step(here.node, direction) };
    if view.map.is_ground(there.node) && shape.covers(there.at, radius) {
        return true;
    }
    // Both ends ask the same questions, so that every move has its reverse.
    if (view.flags(here.node) | view.flags(there.node)) & flag::INDIRECT == 0 {
        let (from, to) = if direction < 4 { (here, there) } else { (there, here) };
        return shape.blocks(from.at, to.at, radius);
    }
    [(here, there), (there, here)].into_iter().any(|(from, to)| {
        let at = |share: f32| from.at + (to.at - from.at) * share;
        let is_clear =
            |node, _, enter, leave| !(view.map.is_ground(node) && shape.blocks(at(enter), at(leave), radius));
        view.trace(from, to.at, is_clear).is_none()
    })
}
