//! The first stage: which nodes a class can use, and which of them are joined.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};
use glam::IVec2;

use super::stacks::Stacks;
use crate::geometry::{Area, DIRECTIONS, SIDES, SOUTH, bits};
use crate::map::{Node, SOLID, TERRAIN_COUNT};
use crate::nav::grid::place::{Place, SIDE};
use crate::nav::grid::traits::Traits;
use crate::nav::grid::view::{NavGrid, flag};

/// For each terrain, 0 if the class cannot go there, and otherwise a number that it shares with those of the same weight.
pub(super) struct Paces([u8; TERRAIN_COUNT]);

impl Paces {
    pub fn of(traits: &Traits) -> Self {
        let first_alike = |weight: f32| traits.weights.iter().take_while(|&&other| other != weight).count() as u8;
        Self(traits.weights.map(|weight| if weight > 0.0 { 1 + first_alike(weight) } else { 0 }))
    }

    /// Writes those of a row of cells, with 0 for the solid ones.
    #[inline(always)]
    fn look_up<S: Simd>(&self, simd: S, cells: &[u8], paces: &mut [u8]) {
        let mut done = 0;
        if let Some(first) = cells.first_chunk() {
            // A solid cell's number is past the end of the table, which gives 0.
            let numbers = u8x32::load_array_ref(simd, first) & (SOLID | (TERRAIN_COUNT as u8 - 1));
            done = first.len();
            u8x32::load_array_ref(simd, &self.0).swizzle_dyn_precise(numbers).store_slice(&mut paces[..done]);
        }
        for (pace, &cell) in paces.iter_mut().zip(cells).skip(done) {
            *pace = if cell & SOLID == 0 { self.0[usize::from(cell) % TERRAIN_COUNT] } else { 0 };
        }
    }
}

/// What the stage finds for one patch.
#[derive(Default)]
pub(super) struct Joins {
    pub place: Place,
    /// Row by row.
    pub flags: Vec<u16>,
    /// For each node that is [`INDIRECT`](flag::INDIRECT), its cell and the nodes across its sides.
    pub neighbours: Vec<(IVec2, [Node; 4])>,
}

/// For each layer, in some cells of a frame.
pub(super) fn derive_joins(view: NavGrid, paces: &Paces, cells: Area) -> Vec<Joins> {
    let blank = |place: Place| Joins { place, flags: vec![flag::LAYERED; place.area.count()], neighbours: Vec::new() };
    let mut layers: Vec<Joins> = Place::all_in(view.map, cells).map(blank).collect();
    dispatch!(Level::new(), simd => join_ground(simd, view, paces, &mut layers[0]));
    join_decks(view, cells, &mut layers);
    mark_obstacles(view, &mut layers[0]);
    layers
}

/// The flags of the ground, were no deck near it. The loops have no branches, and so run in lanes.
#[inline(always)]
fn join_ground<S: Simd>(simd: S, view: NavGrid, paces: &Paces, joins: &mut Joins) {
    const PADDED: usize = SIDE + 2;
    let (map, traits, area) = (view.map, &view.grid.traits, joins.place.area);
    let (mut pace, mut heights) = ([[0_u8; PADDED]; PADDED], [[0.0_f32; PADDED]; PADDED]);
    for ((_, nodes), pace) in map.ground_rows(area.grown(1)).zip(&mut pace) {
        paces.look_up(simd, &map.cells[nodes], pace);
    }
    let is_level = map.heights.is_known_even() || {
        let level = map.node_height(map.ground_node(area.min));
        let is_level = |row: &[f32]| row.iter().fold(true, |is_level, &height| is_level & (height == level));
        map.ground_rows(area.grown(1)).all(|(_, nodes)| is_level(&map.heights[nodes]))
    };
    if traits.steepest.is_some() {
        for ((_, nodes), pace) in map.ground_rows(area.grown(1)).zip(&mut pace) {
            let steep = nodes.zip(pace).filter(|(node, pace)| **pace != 0 && traits.is_too_steep(map, *node as Node));
            steep.for_each(|(_, pace)| *pace = 0);
        }
    }
    if !is_level {
        for ((_, nodes), heights) in map.ground_rows(area.grown(1)).zip(&mut heights) {
            heights[..nodes.len()].copy_from_slice(&map.heights[nodes]);
        }
    }

    let when = |condition: bool, flag: u16| if condition { flag } else { 0 };
    for (y, stored) in joins.flags.chunks_mut(area.size().x as usize).enumerate() {
        let shifted = |step: IVec2| ((y as i32 + 1 + step.y) as usize, (1 + step.x) as usize);
        let paces_at = |(y, x): (usize, usize)| &pace[y][x..x + SIDE];
        let heights_at = |(y, x): (usize, usize)| &heights[y][x..x + SIDE];
        let (own_paces, own_heights) = (paces_at(shifted(IVec2::ZERO)), heights_at(shifted(IVec2::ZERO)));
        let mut flags = [flag::USABLE | when(traits.flying, flag::SLOPED); SIDE];
        for step in DIRECTIONS.into_iter().filter(|_| !is_level) {
            let others = heights_at(shifted(step));
            (0..SIDE).for_each(|x| flags[x] |= when(others[x] != own_heights[x], flag::SLOPED));
        }
        for side in SIDES {
            let (other_paces, others) = (paces_at(shifted(DIRECTIONS[side])), heights_at(shifted(DIRECTIONS[side])));
            let mut can_step = [true; SIDE];
            if !is_level {
                (0..SIDE).for_each(|x| can_step[x] = traits.can_step(own_heights[x], others[x]));
            }
            // A side is shared by two cells, and a disc that reaches it touches both: one flag will do.
            let [pace_edge, cliff] = [flag::PACE_EDGE, flag::CLIFF].map(|flag| when(side <= SOUTH, flag));
            for x in 0..SIDE {
                let joined = flag::joined(side) | when(other_paces[x] != own_paces[x], pace_edge);
                flags[x] |= when(other_paces[x] != 0, when(can_step[x], joined) | when(!can_step[x], cliff));
            }
        }
        stored
            .iter_mut()
            .zip(flags.iter().zip(own_paces))
            .for_each(|(to, (&flags, &pace))| *to = when(pace != 0, flags));
    }
}

/// Replaces the flags of the nodes near decks. `layers` holds those of a frame, in rising order.
fn join_decks(view: NavGrid, frame: Area, layers: &mut [Joins]) {
    let (map, stacks, ground) = (view.map, Stacks::new(view, frame), layers[0].place.area);
    if stacks.area.count() == 0 {
        return;
    }
    let mut places = vec![0; layers.last().map_or(0, |last| last.place.layer) + 1];
    layers.iter().zip(0_u16..).for_each(|(joins, place)| places[joins.place.layer] = place);
    for cell in stacks.area.clipped(ground).cells().filter(|&cell| stacks.is_near_deck(cell)) {
        layers[0].flags[ground.index(cell)] = flag::LAYERED;
        for (floor, &(node, _)) in stacks.at(cell).iter().enumerate() {
            let joins = &mut layers[usize::from(places[map.layer_of(node)])];
            let (mut flags, neighbours) = stacks.join(view, cell, floor);
            if !map.is_ground(node) || neighbours.iter().any(|&next| !map.is_ground(next)) {
                flags |= flag::INDIRECT;
                joins.neighbours.push((cell, neighbours));
            }
            joins.flags[joins.place.area.index(cell)] = flags;
        }
    }
}

fn mark_obstacles(view: NavGrid, ground: &mut Joins) {
    let (area, mut touched) = (ground.place.area, [0; SIDE]);
    view.map.obstacles.ground.mark_touched(area, &mut touched);
    for (flags, row) in ground.flags.chunks_mut(area.size().x as usize).zip(touched) {
        bits(row).for_each(|x| flags[x] |= flag::OBSTACLE);
    }
}
