//! One class's search grid: a few bits for each node, with heights, terrain and obstacles folded in.

use std::ops::Range;
use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::altitudes::Altitudes;
use super::bitgrid::BitGrid;
use super::gates::{GatedNodes, STAND};
use super::stencils::Stencils;
use super::traits::Traits;
use crate::geometry::{Area, DIRECTIONS, EAST, NORTH, SOUTH, WEST, bits, cell_of};
use crate::hash::LookupMap;
use crate::map::{Map, Node, Obstacle, Paged, Shape, Shared, Spot, clone_by_fields};

/// Flags of a node. The low four bits say which sides are joined.
pub(crate) mod flag {
    pub const USABLE: u16 = 1 << 4;
    /// Its east or south side is a barrier between two usable nodes.
    pub const CLIFF: u16 = 1 << 5;
    /// An obstacle may touch the cell.
    pub const OBSTACLE: u16 = 1 << 6;
    /// On, under or beside a deck.
    pub const LAYERED: u16 = 1 << 7;
    /// The speed factor changes across its east or south side.
    pub const PACE_EDGE: u16 = 1 << 8;
    /// A neighbour has another height.
    pub const SLOPED: u16 = 1 << 9;
    /// The disc fits on its stand point, with every gate shut.
    pub const STANDABLE: u16 = 1 << 10;
    /// A disc centred within one cell of it meets nothing, and keeps its pace.
    pub const OPEN: u16 = 1 << 11;
    /// A disc centred anywhere in its own cell meets nothing. Every open node is roomy.
    pub const ROOMY: u16 = 1 << 12;
    /// Such a disc meets no barrier, or no obstacle. They save tests where a node is not roomy.
    pub const UNWALLED: u16 = 1 << 13;
    pub const UNBUILT: u16 = 1 << 14;
    /// On a deck or joined to one, so its neighbours are looked up and not an offset away.
    pub const INDIRECT: u16 = 1 << 15;

    #[inline]
    pub const fn joined(side: usize) -> u16 {
        1 << (side / 2)
    }

    /// One bit for each of up to 64 nodes that has a flag.
    #[inline(always)]
    pub(in crate::nav) fn row(flags: &[u16], flag: u16) -> u64 {
        use fearless_simd::{Level, dispatch, prelude::*, u16x8, u16x32};
        let Some(last) = flags.last_chunk::<8>() else {
            return flags.iter().rev().fold(0, |row, flags| row << 1 | u64::from(flags & flag != 0));
        };
        let (mut row, mut done) = (0, 0);
        // Too short to pay for finding the widest lanes.
        dispatch!(Level::baseline(), simd => {
            let of_eight = |flags: &[u16; 8]| (u16x8::load_array_ref(simd, flags) & flag).simd_eq(0).to_bitmask() ^ 0xFF;
            if let Some(first) = flags.first_chunk() {
                (row, done) = ((u16x32::load_array_ref(simd, first) & flag).simd_eq(0).to_bitmask() ^ 0xFFFF_FFFF, 32);
            }
            while done < flags.len() {
                // The last eight overlap those before them.
                row |= flags[done..].first_chunk().map_or_else(|| of_eight(last) << (flags.len() - 8), |flags| of_eight(flags) << done);
                done += 8;
            }
        });
        row
    }
}

/// How far a disc may graze what blocks it. This absorbs rounding, and lets a disc of exactly a
/// gap's width through.
const SKIN: f32 = 5e-4;

#[derive(Debug)]
pub(crate) struct Grid {
    pub traits: Traits,
    /// The radius that passage is tested with.
    pub clearance: f32,
    /// [`Traits::inset`], at hand.
    pub inset: f32,
    pub offsets: [i32; 8],
    /// For each node. Unusable ones that the map does not have yet may follow.
    pub flags: Paged<u16>,
    /// For each node, one bit for each legal move, with every gate shut.
    pub moves: Paged<u8>,
    pub(in crate::nav) gated: GatedNodes,
    /// The cells that a sliding disc cannot simply pass: unwalkable, or in need of a closer look.
    pub(in crate::nav) busy: BitGrid,
    /// The same with x and y swapped, for steep lines.
    pub(in crate::nav) busy_transposed: BitGrid,
    /// The four joined neighbours of each deck node, and of each ground node that leads onto a deck.
    pub(in crate::nav) deck_neighbours: Paged<[Node; 4]>,
    pub(in crate::nav) landing_neighbours: Shared<LookupMap<Node, [Node; 4]>>,
    pub(in crate::nav) altitudes: Option<Shared<Altitudes>>,
    pub(super) stencils: Arc<Stencils>,
}

clone_by_fields!(Grid {
    traits,
    clearance,
    inset,
    offsets,
    flags,
    moves,
    gated,
    busy,
    busy_transposed,
    deck_neighbours,
    landing_neighbours,
    altitudes,
    stencils
});

impl Grid {
    /// A grid on which nothing is usable yet.
    pub fn blank(map: &Map, traits: Traits) -> Self {
        let size = map.bounds.size();
        let (clearance, inset) = (traits.footprint() - SKIN, traits.inset());
        Self {
            clearance,
            inset,
            stencils: Arc::new(Stencils::new(inset, clearance, traits.footprint(), traits.derive_margin())),
            offsets: map.offsets(),
            flags: Paged::new(0, map.node_count()),
            moves: Paged::new(0, map.node_count()),
            busy: BitGrid::full(size.x, size.y),
            busy_transposed: BitGrid::full(size.y, size.x),
            deck_neighbours: Paged::new([0; 4], map.node_count() - map.heights.len()),
            landing_neighbours: Shared::default(),
            altitudes: None,
            gated: GatedNodes::default(),
            traits,
        }
    }
}

/// The map as one class meets it.
#[derive(Clone, Copy)]
pub(crate) struct NavGrid<'a> {
    /// For a flying class, an empty map of the same size.
    pub map: &'a Map,
    pub grid: &'a Grid,
    team: u32,
    /// Which gates are open, as bits of [`pass`].
    passes: u8,
}

mod pass {
    /// Those that are open to the team.
    pub const OWN: u8 = 1;
    /// Those that are hidden from it.
    pub const HIDDEN: u8 = 2;
    pub const BREAKABLE: u8 = 4;
}

impl Grid {
    #[inline(never)]
    fn beside_landing(&self, node: Node) -> Option<&[Node; 4]> {
        self.landing_neighbours.get(&node)
    }
}

impl<'a> NavGrid<'a> {
    /// With every gate shut.
    #[inline]
    pub(in crate::nav) fn new(map: &'a Map, grid: &'a Grid) -> Self {
        Self { map, grid, team: 0, passes: 0 }
    }

    /// The same as a unit of a team moves on it: with the team's gates open, or with all shut.
    #[inline]
    pub fn for_team(self, team: Option<u32>) -> Self {
        self.passing(team, if team.is_some() { pass::OWN } else { 0 })
    }

    /// The same as a team plans on it: also without what is hidden from the team, and with `breach`
    /// without what can be broken.
    #[inline]
    pub fn for_planning(self, team: Option<u32>, breach: bool) -> Self {
        let known = if team.is_some() { pass::OWN | pass::HIDDEN } else { 0 };
        self.passing(team, known | if breach && self.map.obstacles.has_breakable() { pass::BREAKABLE } else { 0 })
    }

    /// Whether it passes what can be broken, and the map has any such thing.
    #[inline]
    pub fn breaches(self) -> bool {
        self.passes & pass::BREAKABLE != 0
    }

    #[inline]
    pub fn without_breach(self) -> Self {
        Self { passes: self.passes & !pass::BREAKABLE, ..self }
    }

    #[inline]
    fn passing(self, team: Option<u32>, passes: u8) -> Self {
        Self { team: team.unwrap_or(0), passes: if self.map.obstacles.has_gates() { passes } else { 0 }, ..self }
    }

    #[inline]
    pub fn flags(self, node: Node) -> u16 {
        self.grid.flags[node as usize]
    }

    #[inline]
    pub fn has(self, node: Node, flag: u16) -> bool {
        self.flags(node) & flag != 0
    }

    #[inline]
    pub fn moves(self, node: Node) -> u8 {
        if self.passes != 0 && self.is_near_gate(node) { self.team_moves(node) } else { self.grid.moves[node as usize] }
    }

    #[inline(never)]
    fn team_moves(self, node: Node) -> u8 {
        match self.grid.gated.get(node) {
            Some(gated) => gated.moves & !(gated.blocked(|gate| self.is_blocked_by(gate)) as u8),
            None => self.grid.moves[node as usize],
        }
    }

    /// Whether the disc fits on a node's stand point.
    #[inline]
    pub fn is_standable(self, node: Node) -> bool {
        self.has(node, flag::STANDABLE)
            || self.passes != 0
                && self
                    .grid
                    .gated
                    .get(node)
                    .is_some_and(|gated| gated.blocked(|gate| self.is_blocked_by(gate)) & STAND == 0)
    }

    /// Whether a spot that may come from another class or an older map is on a node that the class can use.
    pub fn holds(self, spot: Spot) -> bool {
        self.grid.flags.get(spot.node as usize).is_some_and(|flags| flags & flag::USABLE != 0)
    }

    /// Whether a gate, open or shut, reaches a node or one of its moves.
    #[inline]
    pub fn is_near_gate(self, node: Node) -> bool {
        self.grid.gated.holds(node)
    }

    /// Whether the obstacle in a slot exists in this view.
    #[inline]
    pub fn is_blocked_by(self, slot: u32) -> bool {
        let passes =
            |gate: &Obstacle| self.is_free_to_pass(gate) || self.passes & pass::BREAKABLE != 0 && gate.breach.is_some();
        self.passes == 0 || !self.map.obstacles.in_slot(slot).is_some_and(passes)
    }

    #[inline]
    fn is_free_to_pass(self, gate: &Obstacle) -> bool {
        self.passes & pass::OWN != 0 && gate.is_open_to(self.team)
            || self.passes & pass::HIDDEN != 0 && gate.is_hidden_from(self.team)
    }

    /// The seconds to break the obstacle in a slot, if this view passes it in no other way.
    #[inline]
    pub fn must_break(self, slot: u32) -> Option<f32> {
        let gate = self.map.obstacles.in_slot(slot).filter(|_| self.passes & pass::BREAKABLE != 0)?;
        gate.breach.filter(|_| !self.is_free_to_pass(gate))
    }

    /// The seconds to break what a move enters.
    #[inline]
    pub fn breach_seconds(self, node: Node, direction: usize) -> f32 {
        let gated = if self.passes & pass::BREAKABLE == 0 { None } else { self.grid.gated.get(node) };
        let entered = gated.into_iter().flat_map(|gated| gated.entered(direction));
        entered.filter_map(|slot| self.must_break(slot)).fold(0.0, |sum, seconds| sum + seconds)
    }

    /// The obstacles that exist in this view, block on a node's layer and may touch an area. One can
    /// come up several times.
    #[inline]
    pub fn obstacles_near(self, node: Node, area: Area) -> impl Iterator<Item = &'a Shape> {
        let near = self.map.obstacles.near_on(self.map.layer_of(node), area);
        near.filter(move |&(slot, _)| self.is_blocked_by(slot)).map(|(_, shape)| shape)
    }

    /// A node's moves with every gate open.
    #[inline]
    pub(in crate::nav) fn moves_through_gates(self, node: Node) -> u8 {
        self.grid.gated.get(node).map_or(self.grid.moves[node as usize], |gated| gated.moves)
    }

    /// Those of them that neither enter a gate nor leave one.
    #[inline]
    pub(in crate::nav) fn moves_within_gates(self, node: Node) -> u8 {
        let Some(gated) = self.grid.gated.get(node) else { return self.grid.moves[node as usize] };
        let leaves_none = |&direction: &usize| {
            let back = self.grid.gated.get(self.step(node, direction));
            back.is_none_or(|back| back.moves_entering_none() >> (direction ^ 4) & 1 == 1)
        };
        bits(gated.moves_entering_none()).filter(leaves_none).fold(0, |moves, direction| moves | 1 << direction)
    }

    /// The slots of the gates that must be open for a move, in rising order.
    #[inline]
    pub(in crate::nav) fn gates_of(self, node: Node, direction: usize) -> impl Iterator<Item = u32> {
        let gates = self.grid.gated.get(node).map_or(&[][..], |gated| &gated.gates);
        gates.iter().filter(move |(_, blocked)| blocked >> direction & 1 == 1).map(|&(slot, _)| slot)
    }

    /// How many those are, and how many of them do not hold both its ends.
    pub(in crate::nav) fn count_gates(self, node: Node, direction: usize) -> (usize, usize) {
        let holds = |node, gate| self.grid.gated.get(node).is_some_and(|gated| gated.lies_in(gate));
        let is_crossed = |&gate: &u32| !holds(node, gate) || !holds(self.step(node, direction), gate);
        (self.gates_of(node, direction).count(), self.gates_of(node, direction).filter(is_crossed).count())
    }

    /// Whether a node that is [`INDIRECT`](flag::INDIRECT) is joined to one outside its layer's.
    #[inline]
    pub(in crate::nav) fn leads_off(self, node: Node, layer: &Range<Node>) -> bool {
        let on_deck = self.grid.deck_neighbours.get((node as usize).wrapping_sub(self.map.heights.len()));
        on_deck.is_none_or(|neighbours| neighbours.iter().any(|next| *next != 0 && !layer.contains(next)))
    }

    #[inline]
    pub fn weight(self, node: Node) -> f32 {
        self.grid.traits.weights[self.map.node_terrain(node)]
    }

    #[inline]
    pub fn stand_point(self, cell: IVec2) -> Vec2 {
        cell.as_vec2() + self.grid.inset
    }

    pub fn stand(self, node: Node) -> Spot {
        Spot { at: self.stand_point(self.map.cell_of(node)), node }
    }

    /// The node across a side, if the side is joined.
    #[inline(always)]
    pub fn across(self, node: Node, side: usize) -> Option<Node> {
        let flags = self.flags(node);
        if flags & flag::joined(side) == 0 {
            None
        } else if flags & flag::INDIRECT == 0 {
            Some(node.wrapping_add_signed(self.grid.offsets[side % 8]))
        } else {
            let on_deck = self.grid.deck_neighbours.get((node as usize).wrapping_sub(self.map.heights.len()));
            on_deck.or_else(|| self.grid.beside_landing(node)).map(|neighbours| neighbours[side / 2 % 4])
        }
    }

    /// The nodes across all four sides. One across a side that is not joined is some node of the map.
    #[inline(always)]
    pub(in crate::nav) fn neighbours(self, node: Node) -> [Node; 4] {
        let flags = self.flags(node);
        if flags & (flag::USABLE | flag::INDIRECT) == flag::USABLE {
            return [EAST, SOUTH, WEST, NORTH].map(|side| node.wrapping_add_signed(self.grid.offsets[side]));
        }
        let on_deck = self.grid.deck_neighbours.get((node as usize).wrapping_sub(self.map.heights.len()));
        on_deck.or_else(|| self.grid.beside_landing(node)).copied().unwrap_or_default()
    }

    /// The node that joins lead to in a direction: x first, but north before east. From corner to
    /// corner, a move to the north-east lies in the northern cell, as its reverse does.
    pub fn toward(self, node: Node, direction: usize) -> Option<Node> {
        if direction == 7 {
            return self.across(self.across(node, NORTH)?, EAST);
        }
        let step = DIRECTIONS[direction];
        let node = if step.x == 0 { node } else { self.across(node, if step.x > 0 { EAST } else { WEST })? };
        if step.y == 0 { Some(node) } else { self.across(node, if step.y > 0 { SOUTH } else { NORTH }) }
    }

    /// Where a legal move ends.
    #[inline]
    pub fn step(self, node: Node, direction: usize) -> Node {
        // Without decks the flags need not be read, which are seldom in the cache.
        if !self.grid.deck_neighbours.is_empty() && self.has(node, flag::LAYERED) {
            return self.toward(node, direction).unwrap_or(node);
        }
        node.wrapping_add_signed(self.grid.offsets[direction % 8])
    }

    /// How many legal moves in one direction follow each other from a node, up to `most`.
    #[inline]
    pub fn moves_in_a_row(self, mut node: Node, direction: usize, most: u32) -> u32 {
        let mut count = 0;
        if self.passes == 0 && self.grid.deck_neighbours.is_empty() {
            let (moves, offset): (&[u8], _) = (&self.grid.moves, self.grid.offsets[direction % 8]);
            while count < most && moves[node as usize] >> direction & 1 == 1 {
                (node, count) = (node.wrapping_add_signed(offset), count + 1);
            }
        }
        while count < most && self.moves(node) >> direction & 1 == 1 {
            (node, count) = (self.step(node, direction), count + 1);
        }
        count
    }

    /// The mean weight under the disc's centre during a legal move from `node` to `next`.
    #[inline(always)]
    pub fn move_weight(self, node: Node, direction: usize, next: Node) -> f32 {
        if self.grid.inset > 0.0 {
            return (self.weight(node) + self.weight(next)) * 0.5;
        }
        // From corner to corner, the centre is in the cell that lies farthest north-west.
        self.weight(match direction {
            0..=2 => node,
            3 => self.step(node, WEST),
            7 => self.step(node, NORTH),
            _ => next,
        })
    }

    /// The usable nodes of a cell, which may be off the map.
    #[inline]
    pub fn usable_at(self, cell: IVec2) -> impl Iterator<Item = Node> {
        let stack = self.map.bounds.contains(cell).then(|| self.map.stack_at(cell));
        stack.into_iter().flatten().filter(move |&node| self.has(node, flag::USABLE))
    }

    /// The usable node nearest to a height, or the topmost.
    #[inline]
    pub fn locate_in(self, cell: IVec2, height: Option<f32>) -> Option<Node> {
        if self.map.bridges.is_empty() {
            let ground = self.map.bounds.contains(cell).then(|| self.map.ground_node(cell));
            return ground.filter(|&node| self.has(node, flag::USABLE));
        }
        let miss =
            |node| height.map_or(-self.map.node_height(node), |height| (self.map.node_height(node) - height).abs());
        self.usable_at(cell).reduce(|best, node| if miss(node) < miss(best) { node } else { best })
    }

    pub fn locate(self, at: Vec2, height: Option<f32>) -> Option<Spot> {
        self.locate_in(cell_of(at), height).map(|node| Spot { at, node })
    }
}
