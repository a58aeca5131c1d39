//! What obstacles and gates take from the moves that barriers leave.

use fearless_simd::{Level, dispatch};
use glam::{IVec2, Vec2};

use super::cells::{BUILT, Cells};
use super::sheet::Window;
use crate::geometry::{Area, CELL_RADIUS, DIRECTIONS, bits};
use crate::map::{Node, Obstacle, Shape, Spot};
use crate::nav::grid::gates::{GatedNode, STAND};
use crate::nav::grid::place::Place;
use crate::nav::grid::stencils::blocks_step;
use crate::nav::grid::view::{NavGrid, flag};

/// A little more than the length of a diagonal move.
const LONGEST_MOVE: f32 = 1.5;

/// Takes from the cells what obstacles block, gates included, and gives the nodes that lose something to a gate.
pub(super) fn meet_obstacles(view: NavGrid, place: Place, cells: &mut Cells) -> Vec<(Node, GatedNode)> {
    meet_blocks(view, place, cells);
    let near = view.map.obstacles.shaped_near(place.area.grown(view.grid.traits.derive_margin()));
    let (gates, plain): (Vec<_>, Vec<_>) = near.partition(|(_, obstacle)| obstacle.is_gate());
    for (_, obstacle) in plain {
        for_each_blocked(view, place, obstacle, cells, |_, cell, blocked| *cell &= !blocked);
    }

    let mut blocks = Vec::new();
    for (slot, gate) in gates {
        for_each_blocked(view, place, gate, cells, |at, _, blocked| blocks.push((at, slot, blocked)));
    }
    blocks.sort_unstable_by_key(|&(at, slot, _)| (place.area.index(at), slot));
    let gated = |blocks: &[(IVec2, u32, u16)]| {
        let (at, gates) = (blocks[0].0, blocks.iter().map(|&(_, slot, blocked)| (slot, blocked)).collect());
        let cell = cells.at(at - place.area.min);
        let gated = GatedNode { moves: *cell as u8, gates };
        *cell &= !gated.blocked(|_| true);
        (view.map.node_on(place.layer, at), gated)
    };
    blocks.chunk_by(|a, b| a.0 == b.0).map(gated).collect()
}

/// Obstacles on whole cells meet whole rows at once, but for the nodes near decks.
fn meet_blocks(view: NavGrid, place: Place, cells: &mut Cells) {
    let (margin, stencils) = (view.grid.traits.derive_margin(), &view.grid.stencils);
    let (window, mut filled) = (place.area.grown(margin), Window::empty(margin));
    view.map.obstacles.ground.mark_filled(window, &mut filled.rows);
    if filled.rows.iter().all(|&row| row == 0) {
        return;
    }
    let planes = std::slice::from_ref(&filled);
    let (stand, built) =
        (Window::touched(planes, &stencils.blocks.stand), Window::touched(planes, &stencils.near_blocks));
    let moves = stencils.blocks.moves.each_ref().map(|stencil| Window::touched(planes, stencil));
    for (row, (y, nodes)) in place.rows(view.map).enumerate() {
        let layered = flag::row(&view.grid.flags[nodes], flag::LAYERED) as u32;
        dispatch!(Level::new(), simd => {
            cells.bar(simd, row, !layered, stand[row], &moves);
            cells.mark(simd, row, built[row] & !layered, BUILT);
        });
        for at in bits(layered).map(|x| IVec2::new(place.area.min.x + x as i32, y)) {
            let (cell, near) = (cells.at(at - place.area.min), Area::cell(at).grown(margin));
            for block_y in near.min.y..near.max.y {
                let row = filled.rows[(block_y - window.min.y) as usize] >> (near.min.x - window.min.x);
                for x in bits(row & !(!0 << near.size().x)) {
                    let block = Shape::of_cell(IVec2::new(near.min.x + x as i32, block_y));
                    *cell &= !meet(view, place, (&block, 0), at, cell);
                }
            }
        }
    }
}

/// Offers `block` the cells that an obstacle takes something from, and what that is.
fn for_each_blocked(
    view: NavGrid,
    place: Place,
    obstacle: &Obstacle,
    cells: &mut Cells,
    mut block: impl FnMut(IVec2, &mut u16, u16),
) {
    for at in obstacle.shape.bounds().grown(view.grid.traits.reach() + 1).clipped(place.area).cells() {
        let cell = cells.at(at - place.area.min);
        let blocked = meet(view, place, (&obstacle.shape, obstacle.layer()), at, cell);
        if blocked != 0 {
            block(at, cell, blocked);
        }
    }
}

/// What a shape on a layer takes from a cell. Marks the cell as [`BUILT`] if it is near.
#[inline(always)]
fn meet(view: NavGrid, place: Place, (shape, layer): (&Shape, usize), at: IVec2, cell: &mut u16) -> u16 {
    let (radius, stand, is_on_layer) = (view.grid.traits.footprint(), view.stand_point(at), place.layer == layer);
    if *cell & STAND == 0 || !shape.covers(stand, radius + LONGEST_MOVE) {
        return 0;
    }
    if is_on_layer && shape.covers(at.as_vec2() + 0.5, radius + CELL_RADIUS) {
        *cell |= BUILT;
    }
    if is_on_layer && shape.covers(stand, view.grid.clearance) {
        return *cell & (STAND | 0xFF);
    }
    let here = Spot { at: stand, node: view.map.node_on(place.layer, at) };
    let moves = bits(*cell as u8 & moves_near(shape, stand, view.grid.clearance))
        .filter(|&direction| blocks_move(view, (shape, layer), here, direction));
    moves.fold(0, |blocked, direction| blocked | 1 << direction)
}

/// The moves from a point that may bring a disc up to a shape. That is convex, so all of it lies behind the tangent at
/// its nearest point.
#[inline(always)]
fn moves_near(shape: &Shape, from: Vec2, radius: f32) -> u8 {
    /// Far more than any rounding.
    const DOUBT: f32 = 0.02;
    let room = shape.clearance(from).map(|(away, distance)| (away, distance - radius - DOUBT));
    let Some((away, room)) = room.filter(|&(_, room)| room > 0.0) else { return 0xFF };
    let is_near = |direction: usize| u8::from(room + away.dot(DIRECTIONS[direction].as_vec2()) < 0.0);
    (0..DIRECTIONS.len()).fold(0, |moves, direction| moves | is_near(direction) << direction)
}

/// Whether a shape on a layer blocks a move that no barrier does, from a stand point that is clear of it.
#[inline]
fn blocks_move(view: NavGrid, (shape, layer): (&Shape, usize), here: Spot, direction: usize) -> bool {
    let radius = view.grid.clearance;
    let there = Spot { at: here.at + DIRECTIONS[direction].as_vec2(), node: view.step(here.node, direction) };
    let [from, to] = [here, there].map(|spot| view.flags(spot.node));
    if (from | to) & flag::INDIRECT == 0 || from & to & flag::LAYERED == 0 {
        return layer == 0 && blocks_step(shape, here.at, direction, radius);
    }
    let is_on_layer = |node| view.map.layer_of(node) == layer;
    // Both ends ask the same questions, so that every move has its reverse.
    is_on_layer(there.node) && shape.covers(there.at, radius)
        || [(here, there), (there, here)].into_iter().any(|(from, to)| {
            let at = |share: f32| from.at + (to.at - from.at) * share;
            let is_clear = |node, _, enter, leave| !(is_on_layer(node) && shape.blocks(at(enter), at(leave), radius));
            view.trace(from, to.at, is_clear).is_none()
        })
}
