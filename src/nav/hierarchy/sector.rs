//! Divides a patch into sectors.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};
use glam::IVec2;
use smallvec::SmallVec;

use crate::geometry::{Area, SIDES, bits};
use crate::map::{FRAME_SHIFT, Node};
use crate::nav::grid::{FrameMoves, NavGrid, Place, SIDE, copy_row, flag, local};

/// The cells of a patch that moves within it connect, without entering or leaving a gate.
#[derive(Clone, Debug)]
pub(crate) struct Sector {
    /// One bit a cell.
    pub rows: [u32; SIDE],
    /// Its portal sides among the patch's. A side's place in this range is its *lane*.
    pub portal_sides: Range<usize>,
    /// One of its nodes, if it lies inside a gate.
    pub(super) in_gate: Option<Node>,
}

impl Sector {
    #[inline]
    pub fn holds(&self, cell: IVec2) -> bool {
        self.rows[cell.y as usize % SIDE] >> (cell.x as usize % SIDE) & 1 == 1
    }

    /// Whether the team of a view can stand in it.
    #[inline]
    pub(in crate::nav) fn is_open(&self, view: NavGrid) -> bool {
        self.in_gate.is_none_or(|node| view.is_standable(node))
    }
}

/// The moves of a patch's cells, with every gate open.
pub(super) struct PatchMoves {
    /// The cells on which the disc fits.
    standable: [u32; SIDE],
    /// The moves that stay in their sector.
    pub inner: FrameMoves,
    /// All the others.
    pub leaving: FrameMoves,
    pub has_gates: bool,
}

impl PatchMoves {
    pub fn new(view: NavGrid, place: Place) -> Self {
        let (map, area) = (view.map, place.area);
        let mut moves = Self { standable: [0; SIDE], inner: [0; _], leaving: [0; _], has_gates: false };
        let (layer_nodes, mut landings) = (map.layer_nodes(place.layer), Vec::new());
        let is_plain = view.grid.gated.is_unused() && map.bridges.is_empty();
        for (y, nodes) in place.rows(map) {
            let (first, flags) = (IVec2::new(area.min.x, y), &view.grid.flags[nodes.clone()]);
            let (standable, cells) =
                (&mut moves.standable[y as usize % SIDE], local(first)..local(first) + nodes.len());
            *standable = (flag::row(flags, flag::STANDABLE) as u32) << (first.x as usize % SIDE);
            copy_row(&mut moves.inner[cells.clone()], &view.grid.moves[nodes.clone()]);
            copy_row(&mut moves.leaving[cells], &view.grid.moves[nodes.clone()]);
            if is_plain {
                continue;
            }
            for node in view.grid.gated.among(nodes.clone()) {
                let cell = first + IVec2::X * (node as usize - nodes.start) as i32;
                moves.has_gates = true;
                *standable |= 1 << (cell.x as usize % SIDE);
                moves.inner[local(cell)] = view.moves_within_gates(node);
                moves.leaving[local(cell)] = view.moves_through_gates(node);
            }
            let leads_off = |&x: &usize| view.leads_off((nodes.start + x) as Node, &layer_nodes);
            landings
                .extend(bits(flag::row(flags, flag::INDIRECT)).filter(leads_off).map(|x| first + IVec2::X * x as i32));
        }
        moves.keep_within(area);
        // A diagonal move can reach another layer by way of a neighbour.
        let mut near_landing = [0_u32; SIDE];
        for cell in landings.into_iter().flat_map(|cell| Area::cell(cell).grown(1).clipped(area).cells()) {
            let (row, bit) = (&mut near_landing[cell.y as usize % SIDE], 1 << (cell.x as usize % SIDE));
            if std::mem::replace(row, *row | bit) & bit == 0 {
                let inner = &mut moves.inner[local(cell)];
                *inner = place.on_layer(view, map.node_on(place.layer, cell), *inner);
            }
        }
        moves.leaving.iter_mut().zip(&moves.inner).for_each(|(leaving, inner)| *leaving &= !inner);
        moves
    }

    /// Takes the moves that leave an area from the inner ones.
    fn keep_within(&mut self, area: Area) {
        let [east, south, west, north] = SIDES.map(|side| !moves_toward(side));
        let (rows, first, last) = (self.inner.as_chunks_mut::<SIDE>().0, area.min, area.max - 1);
        for (y, staying) in [(first.y, north), (last.y, south)] {
            rows[y as usize % SIDE].iter_mut().for_each(|moves| *moves &= staying);
        }
        for row in rows {
            row[first.x as usize % SIDE] &= west;
            row[last.x as usize % SIDE] &= east;
        }
    }

    /// Whether every cell has a move to each of its neighbours in the patch.
    pub fn is_wide_open(&self, place: Place) -> bool {
        let rows = &self.standable[place.area.min.y as usize % SIDE..][..place.area.size().y as usize];
        let has_all_moves = |cell| self.inner[local(cell)] == place.staying(cell);
        rows.iter().fold(!0, |all, row| all & row).count_ones() as i32 == place.area.size().x
            && (place.area.min.y..place.area.max.y).all(|y| {
                let (first, last) = (IVec2::new(place.area.min.x, y), IVec2::new(place.area.max.x - 1, y));
                let (between, all) = (self.inner.get(local(first) + 1..local(last)), place.staying(first + IVec2::X));
                let lacking = between.unwrap_or_default().iter().fold(0, |lacking, moves| lacking | moves ^ all);
                has_all_moves(first) && has_all_moves(last) && lacking == 0
            })
    }

    /// In the order of their first cells, with no portal sides yet.
    pub fn sectors(&self, view: NavGrid, place: Place) -> Vec<Sector> {
        // For each row and direction, the cells that have that move: a whole row floods at once.
        let mut able = [[0; 8]; SIDE];
        dispatch!(Level::baseline(), simd => for (able, row) in able.iter_mut().zip(self.inner.as_chunks().0) {
            let row = u8x32::load_array_ref(simd, row);
            for (direction, cells) in able.iter_mut().enumerate() {
                *cells = (row & (1_u8 << direction)).simd_eq(1_u8 << direction).to_bitmask() as u32;
            }
        });
        let (mut unclaimed, mut sectors) = (self.standable, SmallVec::<[_; 8]>::new());
        while let Some(y) = unclaimed.iter().position(|&row| row != 0) {
            let first = IVec2::new(unclaimed[y].trailing_zeros() as i32, y as i32);
            let rows = flood(&able, first);
            unclaimed.iter_mut().zip(rows).for_each(|(unclaimed, row)| *unclaimed &= !row);
            let node = view.map.node_on(place.layer, (place.area.min >> FRAME_SHIFT << FRAME_SHIFT) + first);
            sectors.push(Sector {
                rows,
                portal_sides: 0..0,
                in_gate: (!view.has(node, flag::STANDABLE)).then_some(node),
            });
        }
        sectors.to_vec()
    }
}

/// The straight move across a side, and the diagonal ones beside it.
fn moves_toward(side: usize) -> u8 {
    0b1000_0011_u8.rotate_left(side as u32)
}

fn flood(able: &[[u32; 8]; SIDE], seed: IVec2) -> [u32; SIDE] {
    let mut rows = [0_u32; SIDE];
    rows[seed.y as usize] = 1 << seed.x;
    let mut grown = 1_u32 << seed.y;
    while grown != 0 {
        let y = grown.trailing_zeros() as usize;
        grown &= grown - 1;
        let [east, south_east, south, south_west, west, north_west, north, north_east] = able[y];
        // The carry of this sum runs east as far as the moves do.
        let mut row = rows[y] | east.wrapping_add(rows[y] & east) ^ east;
        let mut westward = west;
        for cells in [1, 2, 4, 8, 16] {
            row |= (row & westward) >> cells;
            westward &= westward << cells;
        }
        rows[y] = row;
        let below = row & south | (row & south_east) << 1 | (row & south_west) >> 1;
        let above = row & north | (row & north_east) << 1 | (row & north_west) >> 1;
        for (next, reached) in [((y + 1) % SIDE, below), ((y + SIDE - 1) % SIDE, above)] {
            grown |= u32::from(reached & !rows[next] != 0) << next;
            rows[next] |= reached;
        }
    }
    rows
}
