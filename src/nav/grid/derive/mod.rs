//! Derives a grid's flags and moves from the map, a frame at a time.

mod cells;
mod joins;
mod moves;
mod obstacles;
mod sheet;
mod stacks;

use glam::IVec2;

use super::place::{Place, SIDE, copy_row, frame_round};
use super::view::{Grid, NavGrid, flag};
use crate::geometry::{Area, bits};
use crate::map::{Map, Node};
use crate::profile::zone;
use crate::workers::Workers;
use joins::{Joins, Paces, derive_joins};
use moves::{Moves, derive_moves};

/// The flags that the second stage sets, from those of the first.
const ROOM_FLAGS: u16 = flag::STANDABLE | flag::OPEN | flag::ROOMY | flag::UNWALLED | flag::UNBUILT;
/// The flags that keep a sliding disc from simply passing a usable cell.
const BUSY_FLAGS: u16 = flag::CLIFF | flag::OBSTACLE | flag::LAYERED | flag::PACE_EDGE;

/// A lone thread derives so many frames before it stores them. Several do all at once, so that they are woken once.
const FRAMES_A_BATCH: usize = 6;

impl Grid {
    /// Brings a box in each of some frames up to date with the map. Gives the areas in which nodes have come or
    /// gone, or are joined otherwise.
    pub(in crate::nav) fn derive(&mut self, map: &Map, stale: &[Area], workers: &Workers) -> Vec<Area> {
        zone!("derive grid");
        self.make_room_for_decks(map);
        // What a patch's layer is joined to is followed from its landings, so near a deck all of it is derived.
        let is_near_deck = |frame: Area| map.bridges_in(frame.grown(self.traits.derive_margin() + 1)).next().is_some();
        let widen = |&part: &Area| if is_near_deck(frame_round(part)) { frame_round(part) } else { part };
        let parts: Vec<Area> = stale.iter().map(widen).collect();
        let paces = Paces::of(&self.traits);
        // What is derived is stored while it is still in the cache.
        let (batch, mut rejoined) = (if workers.threads() == 1 { FRAMES_A_BATCH } else { usize::MAX }, Vec::new());
        for parts in parts.chunks(batch) {
            let joins = workers.map(parts, |&part| derive_joins(NavGrid::new(map, self), &paces, part));
            rejoined.extend(joins.into_iter().flatten().filter_map(|joins| self.store_joins(map, joins)));
        }
        let places: Vec<Place> = parts.iter().flat_map(|&part| Place::all_in(map, part)).collect();
        for places in places.chunks(batch) {
            let moves = workers.map(places, |&place| derive_moves(NavGrid::new(map, self), place));
            places.iter().zip(moves).for_each(|(&place, moves)| self.store_moves(map, place, moves));
        }
        rejoined
    }

    /// Each new bridge would copy the arrays, so they get room for as many deck nodes again.
    fn make_room_for_decks(&mut self, map: &Map) {
        let decks = map.node_count() - map.heights.len();
        self.flags.reserve(map.node_count(), decks, 0);
        self.moves.reserve(map.node_count(), decks, 0);
        self.deck_neighbours.reserve(decks, decks, [0; 4]);
    }

    /// Gives a box round the cells that differ in more than their slope and their obstacles.
    fn store_joins(&mut self, map: &Map, joins: Joins) -> Option<Area> {
        let Joins { place, flags, neighbours } = joins;
        let (mut changed, mut stored) = (None::<Area>, self.flags.edit());
        let mut is_busy_changed = false;
        let mut note = |cell| changed = Some(changed.map_or(Area::cell(cell), |area| area.union(Area::cell(cell))));
        for ((y, nodes), new) in place.rows(map).zip(flags.chunks(place.area.size().x as usize)) {
            let (old, mut differing) = (stored.run(nodes.clone()), [0; SIDE]);
            differing.iter_mut().zip(old.iter().zip(new)).for_each(|(differing, (old, new))| *differing = old ^ new);
            let rejoined = flag::row(&differing, !(ROOM_FLAGS | flag::SLOPED | flag::OBSTACLE));
            is_busy_changed |= differing.iter().fold(0, |all, flags| all | flags) & (flag::USABLE | BUSY_FLAGS) != 0;
            if rejoined != 0 {
                let ends = [rejoined.trailing_zeros(), rejoined.ilog2()];
                ends.into_iter().for_each(|x| note(IVec2::new(place.area.min.x + x as i32, y)));
                let former_landings = flag::row(&differing, flag::INDIRECT) & flag::row(old, flag::INDIRECT);
                for x in bits(former_landings).filter(|_| place.layer == 0) {
                    self.landing_neighbours.edit().remove(&((nodes.start + x) as Node));
                }
            }
            copy_row(old, new);
        }
        if place.layer == 0 {
            if is_busy_changed {
                self.mark_busy(map, frame_round(place.area).clipped(map.bounds));
            }
            for (cell, new) in neighbours {
                let node = map.ground_node(cell);
                if self.landing_neighbours.get(&node) != Some(&new) {
                    self.landing_neighbours.edit().insert(node, new);
                    note(cell);
                }
            }
        } else {
            let mut stored = self.deck_neighbours.edit();
            for (cell, new) in neighbours {
                let index = map.node_on(place.layer, cell) as usize - map.heights.len();
                if std::mem::replace(&mut stored.run(index..index + 1)[0], new) != new {
                    note(cell);
                }
            }
        }
        changed
    }

    fn mark_busy(&mut self, map: &Map, frame: Area) {
        let mut busy = [!0; SIDE];
        for ((_, nodes), busy) in map.ground_rows(frame).zip(&mut busy) {
            let flags = &self.flags[nodes];
            *busy = (!flag::row(flags, flag::USABLE) | flag::row(flags, BUSY_FLAGS)) as u32;
        }
        self.busy.set_frame(frame, &busy);
        self.busy_transposed.set_frame_transposed(frame, busy);
    }

    fn store_moves(&mut self, map: &Map, place: Place, derived: Moves) {
        let (mut flags, mut stored) = (self.flags.edit(), self.moves.edit());
        for ((_, nodes), (moves, room)) in place.rows(map).zip(&derived.rows) {
            copy_row(stored.run(nodes.clone()), moves);
            flags.run(nodes).iter_mut().zip(room).for_each(|(flags, room)| *flags |= room);
        }
        self.gated.replace(place.rows(map).map(|(_, nodes)| nodes), derived.gated);
    }
}
