//! Derives a grid's flags and moves from the map, for the whole of it or for an edited area.

use glam::IVec2;

use super::grid::{Grid, NavGrid, flag};
use crate::geometry::{Area, DIRECTIONS, EAST, NORTH, SIDES, SOUTH, WEST};
use crate::map::{FRAME_SHIFT, Map, Node, SOLID};
use crate::profile::zone;
use crate::workers::Workers;

/// The cells of one layer and one frame that are to be derived.
type Tile = (usize, Area);

fn tiles(map: &Map, area: Area) -> Vec<Tile> {
    let area = area.clipped(map.bounds);
    let in_frame = |frame| {
        let cells = Area::of_block(frame, FRAME_SHIFT).clipped(area);
        map.layers_in(frame).filter_map(move |layer| Some((layer, cells.clipped(map.layer_area(layer)?))))
    };
    area.blocks(FRAME_SHIFT).cells().flat_map(in_frame).filter(|(_, cells)| cells.count() > 0).collect()
}

impl Grid {
    /// The cells round a node that can bear on its moves.
    fn reach(&self) -> i32 {
        self.traits.footprint().ceil() as i32 + 1
    }

    /// Brings the grid up to date after the map changed in `changed`. Gives the cells whose flags
    /// or moves may differ.
    pub(super) fn derive(&mut self, map: &Map, changed: Area, workers: &Workers) -> Area {
        zone!("derive grid");
        let linked = tiles(map, changed.grown(1));
        let links = workers.map(&linked, |&tile| NavGrid::new(map, self).derive_links(tile));
        for (&(layer, area), (flags, layer_links)) in linked.iter().zip(links) {
            for (cell, flags) in area.cells().zip(flags) {
                let node = map.node_on(layer, cell);
                if std::mem::replace(&mut self.flags[node as usize], flags) & flag::INDIRECT != 0 {
                    self.landing_links.remove(&node);
                }
                if layer == 0 {
                    let busy = (flags ^ flag::USABLE)
                        & (flag::USABLE | flag::CLIFF | flag::OBSTACLE | flag::LAYERED | flag::PACE_EDGE)
                        != 0;
                    self.busy.set(cell.x, cell.y, busy);
                    self.busy_transposed.set(cell.y, cell.x, busy);
                }
            }
            for (node, links) in layer_links {
                match (node as usize).checked_sub(map.heights.len()) {
                    Some(index) => self.deck_links[index] = links,
                    None => _ = self.landing_links.insert(node, links),
                }
            }
        }

        let affected = changed.grown(1 + self.reach());
        let moved = tiles(map, affected);
        // A stale OPEN flag would let the rule of passage skip a new barrier.
        for &(layer, area) in &moved {
            for y in area.min.y..area.max.y {
                let first = map.node_on(layer, IVec2::new(area.min.x, y)) as usize;
                let open = if layer == 0 { self.open_cells(area.min.x, y) } else { 0 };
                for (x, flags) in self.flags[first..][..area.size().x as usize].iter_mut().enumerate() {
                    let clear = flag::OPEN | flag::ROOMY;
                    *flags = *flags & !(clear | flag::STANDABLE | flag::UNWALLED | flag::UNBUILT)
                        | if open >> x & 1 == 1 { clear } else { 0 };
                }
            }
        }
        let moves = workers.map(&moved, |&(layer, area)| {
            let view = NavGrid::new(map, self);
            let mut moves = Vec::with_capacity(area.count());
            moves.extend(area.cells().map(|cell| view.derive_node(map.node_on(layer, cell), cell)));
            moves
        });
        for (&(layer, area), moves) in moved.iter().zip(moves) {
            for (cell, derived) in area.cells().zip(moves) {
                let node = map.node_on(layer, cell) as usize;
                (self.moves[node], self.flags[node]) = derived;
            }
        }
        affected
    }

    /// One bit for each of 32 cells from `x` on that has no busy cell within reach.
    fn open_cells(&self, x: i32, y: i32) -> u32 {
        let reach = self.reach();
        let busy = (y - reach..=y + reach).fold(0, |busy, row| busy | self.busy.span(x - reach, row));
        !(0..=2 * reach).fold(0, |near, shift| near | busy >> shift) as u32
    }
}

impl NavGrid<'_> {
    fn derive_links(self, (layer, area): Tile) -> (Vec<u16>, Vec<(Node, [Node; 4])>) {
        let map = self.map;
        let has_decks = layer > 0 || map.has_deck_in(area.grown(1));
        let has_obstacles = layer == 0 && map.obstacles.near(area).next().is_some();
        let (mut all_flags, mut layer_links) = (Vec::with_capacity(area.count()), Vec::new());
        for cell in area.cells() {
            let node = map.node_on(layer, cell);
            let mut flags = if layer > 0 || has_decks && map.has_deck_in(Area::cell(cell).grown(1)) {
                let (flags, links) = self.layered_flags(node, cell);
                let is_indirect = layer > 0 || links.iter().any(|&link| !map.is_ground(link));
                layer_links.extend(is_indirect.then_some((node, links)));
                flags | if is_indirect { flag::INDIRECT } else { 0 }
            } else {
                self.ground_flags(node as usize)
            };
            if has_obstacles {
                let centre = cell.as_vec2() + 0.5;
                let touches =
                    |shape: &crate::Shape| shape.blocks(centre, centre, 0.72) && shape.bounds().contains(cell);
                flags |= if map.obstacles.at(cell).any(|(_, shape)| touches(shape)) { flag::OBSTACLE } else { 0 };
            }
            all_flags.push(flags);
        }
        (all_flags, layer_links)
    }

    #[inline]
    fn ground_flags(self, node: usize) -> u16 {
        let (map, grid) = (self.map, self.grid);
        let weight_of = |node: usize| if map.cells[node] & SOLID == 0 { self.weight(node as Node) } else { 0.0 };
        let (weight, height) = (weight_of(node), map.heights[node]);
        if weight == 0.0 {
            return 0;
        }
        let neighbour = |direction: usize| node.wrapping_add_signed(grid.offsets[direction] as isize);
        let sloped =
            (0..8).fold(grid.traits.flying, |sloped, direction| sloped | (map.heights[neighbour(direction)] != height));
        let mut flags = flag::USABLE | if sloped { flag::SLOPED } else { 0 };
        for side in SIDES {
            let other_weight = weight_of(neighbour(side));
            // A side is shared by two cells, and a disc that reaches it touches both: one flag will do.
            let own = |flag| if side <= SOUTH { flag } else { 0 };
            if other_weight == 0.0 {
            } else if !sloped || self.can_step(height, map.heights[neighbour(side)]) {
                flags |= flag::link(side) | if other_weight == weight { 0 } else { own(flag::PACE_EDGE) };
            } else {
                flags |= own(flag::CLIFF);
            }
        }
        flags
    }

    fn layered_flags(self, node: Node, cell: IVec2) -> (u16, [Node; 4]) {
        let (mut flags, mut links) = (flag::LAYERED, [0; 4]);
        if self.map.node_exists(node) && self.is_usable(node, cell) {
            flags |= flag::USABLE | flag::SLOPED;
            let height = self.map.node_height(node);
            for side in SIDES {
                let Some(other) = self.locate_in(cell + DIRECTIONS[side], Some(height)) else { continue };
                let other_height = self.map.node_height(other);
                if self.can_step(height, other_height) && self.locate_in(cell, Some(other_height)) == Some(node) {
                    flags |= flag::link(side);
                    links[side / 2] = other;
                }
            }
        }
        (flags, links)
    }

    /// A node's moves, and its flags with those that depend on its neighbours' links.
    #[inline]
    fn derive_node(self, node: Node, cell: IVec2) -> (u8, u16) {
        let mut flags = self.flags(node);
        if flags & flag::LAYERED != 0 {
            let is_level = |next: Node| self.map.node_height(next) == self.map.node_height(node);
            let sloped = !(0..8).all(|direction| self.linked(node, direction).is_some_and(is_level));
            flags = flags & !flag::SLOPED | if sloped { flag::SLOPED } else { 0 };
        }
        let Some(moves) = self.derive_moves(node) else { return (0, flags) };
        if flags & flag::OPEN != 0 {
            return (moves, flags | flag::STANDABLE);
        }
        let (radius, centre) = (self.grid.traits.footprint(), cell.as_vec2() + 0.5);
        let mut obstacles = self.map.obstacles.near(Area::cell(cell).grown(radius as i32 + 1));
        let is_built = self.map.is_ground(node) && obstacles.any(|shape| shape.blocks(centre, centre, radius + 0.72));
        let is_walled = moves != 0xFF && !is_built || self.barrier_in_reach(node, cell, radius, |_, _| true);
        let room = match (is_walled, is_built) {
            (false, false) => flag::ROOMY,
            (false, true) => flag::UNWALLED,
            (true, false) => flag::UNBUILT,
            (true, true) => 0,
        };
        (moves, flags | flag::STANDABLE | room)
    }

    /// The legal moves from a node, or `None` if the disc does not fit on it.
    #[inline]
    fn derive_moves(self, node: Node) -> Option<u8> {
        let flags = self.flags(node);
        if flags & flag::OPEN != 0 {
            return Some(0xFF);
        }
        if flags & flag::USABLE == 0 {
            return None;
        }
        if self.grid.traits.footprint() <= 0.5 && flags & flag::LAYERED == 0 {
            let around = self.grid.offsets.map(|offset| self.flags(node.wrapping_add_signed(offset)));
            if around.iter().fold(flags, |all, flags| all | flags) & (flag::OBSTACLE | flag::LAYERED) == 0 {
                return Some(narrow_moves(flags, around));
            }
        }
        self.tested_moves(node)
    }

    fn tested_moves(self, node: Node) -> Option<u8> {
        let here = self.stand(node);
        self.passage(here, here.at)?;
        let legal = |&direction: &usize| {
            let Some(next) = self.linked(node, direction) else { return false };
            let there = crate::map::Spot { at: here.at + DIRECTIONS[direction].as_vec2(), node: next };
            // Both ends ask the same question, so that every move has its reverse.
            let (from, to) = if direction < 4 { (here, there) } else { (there, here) };
            let layered = self.has(node, flag::LAYERED) || self.has(next, flag::LAYERED);
            self.sight(from, to).is_some()
                && self.passage(there, there.at).is_some()
                && (!layered || self.sight(to, from).is_some() && self.linked(next, direction ^ 4) == Some(node))
        };
        Some((0..8).filter(legal).fold(0, |moves, direction| moves | 1 << direction))
    }
}

/// A disc of one cell's width needs only links: all four round a corner for a diagonal.
#[inline]
fn narrow_moves(flags: u16, around: [u16; 8]) -> u8 {
    let linked = |flags: u16, side: usize| flags & flag::link(side) != 0;
    [(EAST, SOUTH), (SOUTH, WEST), (WEST, NORTH), (NORTH, EAST)].into_iter().fold(0, |moves, (side, next)| {
        let diagonal =
            linked(flags, side) & linked(flags, next) & linked(around[side], next) & linked(around[next], side);
        moves | u8::from(linked(flags, side)) << side | u8::from(diagonal) << (side + 1)
    })
}
