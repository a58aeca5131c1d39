//! One class's search grid: a few bits for each node, with heights, terrain and obstacles folded in.

use std::ops::Range;

use glam::{IVec2, Vec2};

use super::altitudes::Altitudes;
use super::bitgrid::BitGrid;
use super::gates::{GatedNodes, STAND};
use crate::geometry::{DIRECTIONS, EAST, NORTH, SOUTH, WEST, bits, cell_of};
use crate::hash::LookupMap;
use crate::map::{Class, Map, Node, Spot, TERRAIN_COUNT};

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
    #[inline]
    pub(in crate::nav) fn row(flags: &[u16], flag: u16) -> u64 {
        let (eights, rest) = flags.as_chunks::<8>();
        let lacking = |flags: &[u16; 8]| {
            let masked = bytemuck::cast::<_, wide::i16x8>(*flags) & wide::i16x8::splat(flag as i16);
            masked.simd_eq(wide::i16x8::ZERO).to_bitmask() as u8
        };
        let last = rest.iter().rev().fold(0, |row, flags| row << 1 | u64::from(flags & flag != 0));
        eights.iter().rev().fold(last, |row, flags| row << 8 | u64::from(!lacking(flags)))
    }
}

/// How far a disc may graze what blocks it. This absorbs rounding, and lets a disc of exactly a
/// gap's width through.
const SKIN: f32 = 5e-4;

/// All that decides where a class can go. Classes with equal traits share one grid.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Traits {
    pub radius: f32,
    pub max_step: f32,
    pub(in crate::nav) headroom: f32,
    pub flying: bool,
    /// The cost of a cell of each terrain: 1 on the fastest, and 0 where it cannot go.
    pub weights: [f32; TERRAIN_COUNT],
}

impl Traits {
    /// Also gives the class's speed at weight 1.
    pub fn of(class: &Class, map: &Map) -> (Self, f32) {
        if class.is_flying() {
            let weights = [1.0; TERRAIN_COUNT];
            let traits =
                Self { radius: class.radius, max_step: f32::MAX, headroom: class.height, flying: true, weights };
            return (traits, class.speed);
        }
        let factors = class.all_factors();
        let best = factors.into_iter().fold(crate::limits::MIN_FACTOR, f32::max);
        let traits = Self {
            radius: class.radius,
            max_step: class.max_step,
            headroom: if map.bridges.is_empty() { 0.0 } else { class.height },
            flying: false,
            weights: factors.map(|factor| if factor > 0.0 { best / factor } else { 0.0 }),
        };
        (traits, class.speed * best)
    }

    /// The radius that keeps clear of barriers. A flyer's centre goes right up to the map's edge.
    pub fn footprint(&self) -> f32 {
        if self.flying { crate::limits::MIN_RADIUS } else { self.radius }
    }

    /// The cells round a node that can bear on its moves.
    pub(in crate::nav) fn reach(&self) -> i32 {
        self.footprint().ceil() as i32 + 1
    }

    /// The cells round a patch that are read to derive its moves.
    pub(in crate::nav) fn derive_margin(&self) -> i32 {
        self.footprint() as i32 + 3
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub traits: Traits,
    /// The radius that passage is tested with.
    pub clearance: f32,
    /// From a cell's corner to its stand point: 0.5 for odd widths, 0 for even ones.
    pub inset: f32,
    pub offsets: [i32; 8],
    pub flags: Vec<u16>,
    /// For each node, one bit for each legal move, with every gate shut.
    pub moves: Vec<u8>,
    pub(in crate::nav) gated: GatedNodes,
    /// The cells that a sliding disc cannot simply pass: unwalkable, or in need of a closer look.
    pub(in crate::nav) busy: BitGrid,
    /// The same with x and y swapped, for steep lines.
    pub(in crate::nav) busy_transposed: BitGrid,
    /// The four joined neighbours of each deck node, and of each ground node that leads onto a deck.
    pub(in crate::nav) deck_neighbours: Vec<[Node; 4]>,
    pub(in crate::nav) landing_neighbours: LookupMap<Node, [Node; 4]>,
    pub(in crate::nav) altitudes: Option<Altitudes>,
}

impl Grid {
    /// A grid on which nothing is usable yet.
    pub fn blank(map: &Map, traits: Traits) -> Self {
        let size = map.bounds.size();
        let diameter = 2.0 * traits.footprint();
        let width = diameter as u32 + u32::from((diameter as u32 as f32) < diameter);
        Self {
            clearance: traits.footprint() - SKIN,
            inset: if width % 2 == 1 { 0.5 } else { 0.0 },
            offsets: map.offsets(),
            flags: vec![0; map.node_count()],
            moves: vec![0; map.node_count()],
            busy: BitGrid::full(size.x, size.y),
            busy_transposed: BitGrid::full(size.y, size.x),
            deck_neighbours: vec![[0; 4]; map.node_count() - map.heights.len()],
            landing_neighbours: LookupMap::default(),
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
    /// The team whose gates are open.
    team: Option<u32>,
}

/// What two heights may be off by after rounding to `f32`.
fn rounding(a: f32, b: f32) -> f32 {
    1e-6 + 2e-7 * a.abs().max(b.abs())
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
        Self { map, grid, team: None }
    }

    /// The same with a team's gates open, or with all shut.
    #[inline]
    pub fn for_team(self, team: Option<u32>) -> Self {
        Self { team: team.filter(|_| self.map.obstacles.has_gates()), ..self }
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
        if self.team.is_some() && self.is_near_gate(node) {
            self.team_moves(node)
        } else {
            self.grid.moves[node as usize]
        }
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
            || self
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

    /// Whether the obstacle in a slot exists for the team.
    #[inline]
    pub fn is_blocked_by(self, slot: u32) -> bool {
        !self.map.obstacles.admits(slot, self.team)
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
        if self.has(node, flag::LAYERED) {
            return self.toward(node, direction).unwrap_or(node);
        }
        node.wrapping_add_signed(self.grid.offsets[direction % 8])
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
        let miss =
            |node| height.map_or(-self.map.node_height(node), |height| (self.map.node_height(node) - height).abs());
        self.usable_at(cell).reduce(|best, node| if miss(node) < miss(best) { node } else { best })
    }

    pub fn locate(self, at: Vec2, height: Option<f32>) -> Option<Spot> {
        self.locate_in(cell_of(at), height).map(|node| Spot { at, node })
    }

    /// Whether `other` leaves no room for the body on `own`. Both are a node of one cell and its height.
    #[inline]
    pub(in crate::nav) fn is_too_low(self, (own, height): (Node, f32), (other, above): (Node, f32)) -> bool {
        (above, other) > (height, own) && above - height < self.grid.traits.headroom - rounding(above, height)
    }

    #[inline]
    pub(in crate::nav) fn can_step(self, from: f32, to: f32) -> bool {
        (from - to).abs() <= self.grid.traits.max_step + rounding(from, to)
    }
}
