//! The second stage: where the disc fits, which moves it can make, and which gates it needs.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};
use glam::IVec2;

use super::cells::{BUILT, Cells, WALLED, spread};
use super::obstacles::meet_obstacles;
use super::sheet::{Rows, Window, find_barred};
use crate::geometry::{DIRECTIONS, bits};
use crate::map::{Node, Spot};
use crate::nav::grid::gates::{GatedNode, STAND};
use crate::nav::grid::place::{Place, SIDE};
use crate::nav::grid::view::{NavGrid, flag};

const OPEN: u16 = flag::STANDABLE | flag::ROOMY | flag::OPEN;

/// What the stage finds for one patch, row by row.
#[derive(Default)]
pub(super) struct Moves {
    /// The moves with every gate shut, and the flags to add.
    pub rows: Vec<([u8; SIDE], [u16; SIDE])>,
    pub gated: Vec<(Node, GatedNode)>,
}

pub(super) fn derive_moves(view: NavGrid, place: Place) -> Moves {
    let (area, width) = (place.area, place.area.size().x as usize);
    let open = open_cells(view, place);
    if open[..area.size().y as usize].iter().all(|row| row.trailing_ones() as usize >= width) {
        return Moves { rows: vec![([0xFF; SIDE], [OPEN; SIDE]); area.size().y as usize], gated: Vec::new() };
    }
    let mut cells = dispatch!(Level::new(), simd => clear_of_barriers(simd, view, place));
    let gated = meet_obstacles(view, place, &mut cells);

    let mut derived = Moves { rows: Vec::with_capacity(area.size().y as usize), gated };
    dispatch!(Level::new(), simd => for (row, &open) in cells.0.iter().zip(&open).take(area.size().y as usize) {
        derived.rows.push((row.map(|cell| cell as u8), room_flags(simd, row, open)));
    });
    derived
}

/// For a row of cells, of which some are known to be open.
#[inline(always)]
fn room_flags<S: Simd>(simd: S, row: &[u16; SIDE], open: u32) -> [u16; SIDE] {
    let cells = u16x32::load_array_ref(simd, row);
    let (is_built, is_hindered) = ((cells & BUILT).simd_ne(0), (cells & 0xFF).simd_ne(0xFF));
    let is_walled = (cells & WALLED).simd_ne(0) | is_hindered & !is_built;
    let none = u16x32::splat(simd, 0);
    let free = is_walled.select(
        is_built.select(none, none | flag::UNBUILT),
        is_built.select(none | flag::UNWALLED, none | flag::ROOMY),
    );
    let room = (cells & STAND).simd_ne(0).select(free | flag::STANDABLE, none);
    (room & !spread(simd, open, !0) | spread(simd, open, OPEN)).into()
}

/// The cells of a patch that have no busy cell within reach.
fn open_cells(view: NavGrid, place: Place) -> Rows {
    if place.layer > 0 {
        return [0; SIDE];
    }
    let reach = view.grid.traits.reach();
    let (window, mut busy) = (place.area.grown(reach), Window::empty(reach));
    (window.min.y..window.max.y).zip(&mut busy.rows).for_each(|(y, row)| *row = view.grid.busy.span(window.min.x, y));
    busy.near([-reach, reach], [-reach, reach]).map(|near| !near)
}

/// For each cell, [`STAND`] and its moves as barriers leave them, and [`WALLED`].
#[inline(always)]
fn clear_of_barriers<S: Simd>(simd: S, view: NavGrid, place: Place) -> Cells {
    let (barred, mut cells) = (find_barred(view, place), Cells([[0; SIDE]; SIDE]));
    for (row, (y, nodes)) in place.rows(view.map).enumerate() {
        let usable = flag::row(&view.grid.flags[nodes.clone()], flag::USABLE) as u32;
        let fits = usable & !barred.stand[row];
        cells.mark(simd, row, fits, STAND | 0xFF);
        cells.mark(simd, row, fits & barred.walled[row], WALLED);
        cells.bar(simd, row, fits, 0, &barred.moves);
        for x in bits(usable & barred.forked[row]) {
            let cell = IVec2::new(place.area.min.x + x as i32, y);
            *cells.at(cell - place.area.min) = beside_fork(view, (nodes.start + x) as Node, cell);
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
