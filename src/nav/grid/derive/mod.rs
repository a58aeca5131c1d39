//! Derives a grid's flags and moves from the map, a frame at a time.

mod joins;
mod moves;
mod sheet;

use glam::IVec2;

use super::place::Place;
use super::view::{Grid, NavGrid, flag};
use crate::geometry::Area;
use crate::map::{Map, Node};
use crate::profile::zone;
use crate::workers::Workers;
use joins::{Joins, derive_joins};
use moves::{Moves, derive_moves};
use sheet::Stencils;

/// The flags that the second stage sets, from those of the first.
const ROOM_FLAGS: u16 = flag::STANDABLE | flag::OPEN | flag::ROOMY | flag::UNWALLED | flag::UNBUILT;
/// The flags that keep a sliding disc from simply passing a usable cell.
const BUSY_FLAGS: u16 = flag::CLIFF | flag::OBSTACLE | flag::LAYERED | flag::PACE_EDGE;

impl Grid {
    /// Brings some frames up to date with the map. Gives the areas in which nodes have come or
    /// gone, or are joined otherwise.
    pub(in crate::nav) fn derive(&mut self, map: &Map, frames: &[IVec2], workers: &Workers) -> Vec<Area> {
        zone!("derive grid");
        let joins = workers.map(frames, |&frame| derive_joins(NavGrid::new(map, self), frame));
        let rejoined = joins.into_iter().flatten().filter_map(|joins| self.store_joins(map, joins)).collect();

        let places: Vec<Place> = frames.iter().flat_map(|&frame| Place::all_in(map, frame)).collect();
        let stencils = Stencils::new(self);
        let moves = workers.map(&places, |&place| derive_moves(NavGrid::new(map, self), &stencils, place));
        places.into_iter().zip(moves).for_each(|(place, moves)| self.store_moves(map, place, moves));
        rejoined
    }

    /// Gives a box round the cells that differ in more than their slope and their obstacles.
    fn store_joins(&mut self, map: &Map, joins: Joins) -> Option<Area> {
        let Joins { place, flags, neighbours } = joins;
        let mut changed: Option<Area> = None;
        let mut note = |cell| changed = Some(changed.map_or(Area::cell(cell), |area| area.union(Area::cell(cell))));
        for ((y, nodes), row) in place.rows(map).zip(flags.chunks(place.area.size().x as usize)) {
            for ((x, node), &new) in (place.area.min.x..).zip(nodes).zip(row) {
                let old = std::mem::replace(&mut self.flags[node], new);
                if (old ^ new) & !(ROOM_FLAGS | flag::SLOPED | flag::OBSTACLE) != 0 {
                    note(IVec2::new(x, y));
                }
                if old & !new & flag::INDIRECT != 0 {
                    self.landing_neighbours.remove(&(node as Node));
                }
                let is_busy = |flags: u16| flags & (flag::USABLE | BUSY_FLAGS) != flag::USABLE;
                if place.layer == 0 && is_busy(old) != is_busy(new) {
                    self.busy.set(x, y, is_busy(new));
                    self.busy_transposed.set(y, x, is_busy(new));
                }
            }
        }
        for (cell, new) in neighbours {
            let node = map.node_on(place.layer, cell);
            let old = match (node as usize).checked_sub(map.heights.len()) {
                Some(index) => &mut self.deck_neighbours[index],
                None => self.landing_neighbours.entry(node).or_default(),
            };
            if std::mem::replace(old, new) != new {
                note(cell);
            }
        }
        changed
    }

    fn store_moves(&mut self, map: &Map, place: Place, derived: Moves) {
        let width = place.area.size().x as usize;
        for (((_, nodes), moves), room) in
            place.rows(map).zip(derived.moves.chunks(width)).zip(derived.room.chunks(width))
        {
            self.gated.clear(nodes.clone());
            self.moves[nodes.clone()].copy_from_slice(moves);
            self.flags[nodes].iter_mut().zip(room).for_each(|(flags, room)| *flags |= room);
        }
        derived.gated.into_iter().for_each(|(node, gated)| self.gated.insert(node, gated));
    }
}
