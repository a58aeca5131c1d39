//! How nodes and patches are numbered.
//!
//! Ground nodes come first, row by row with a solid border, so that a neighbour is an offset away.
//! Deck nodes follow, bridge by bridge. A *patch* is the part of one layer that lies in one frame.

use glam::{IVec2, Vec2};

use super::{Bridge, LOW, Map, SOLID};
use crate::geometry::{Area, DIRECTIONS};
use crate::point::Point;

pub(crate) type Node = u32;

/// A frame is `1 << FRAME_SHIFT` cells a side.
pub(crate) const FRAME_SHIFT: i32 = 5;

/// A point together with the node under it, which tells the layers apart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spot {
    pub at: Vec2,
    pub node: Node,
}

impl Point {
    /// The point that names a spot.
    pub(crate) fn of(map: &Map, spot: Spot) -> Self {
        Self { at: spot.at, height: Some(map.node_height(spot.node)) }
    }
}

impl Map {
    #[inline]
    pub(crate) fn stride(&self) -> i32 {
        self.bounds.max.x + 2
    }

    /// What to add to a ground node to step in each direction.
    pub(crate) fn offsets(&self) -> [i32; 8] {
        DIRECTIONS.map(|step| step.y * self.stride() + step.x)
    }

    /// The ground node of a cell on the map or on its border.
    #[inline]
    pub(crate) fn ground_node(&self, cell: IVec2) -> Node {
        ((cell.y + 1) * self.stride() + cell.x + 1) as Node
    }

    #[inline]
    pub(crate) fn is_ground(&self, node: Node) -> bool {
        (node as usize) < self.cells.len()
    }

    pub(crate) fn node_count(&self) -> usize {
        self.bridges.last().map_or(self.cells.len(), |last| last.first_node as usize + last.area.count())
    }

    /// Its nodes and patches come after all others, so no number changes.
    pub(super) fn push_bridge(&mut self, bridge: Bridge) {
        let (first, area) = (self.node_count() - self.cells.len(), bridge.area);
        self.bridges.edit().push(bridge);
        let (layer, frames) = (self.bridges.len() as u16, self.frames());
        self.deck_layers.reserve(first + area.count(), first, 0);
        self.deck_layers.edit().run(first..first + area.count()).fill(layer);
        let frame_decks = self.frame_decks.edit();
        area.blocks(FRAME_SHIFT).cells().for_each(|frame| frame_decks[frames.index(frame)].push(layer));
    }

    /// 0 for the ground, else one more than the index of the node's bridge.
    #[inline]
    pub(crate) fn layer_of(&self, node: Node) -> usize {
        self.deck_layers.get((node as usize).wrapping_sub(self.cells.len())).map_or(0, |&layer| layer.into())
    }

    #[inline]
    pub(crate) fn bridge_of(&self, node: Node) -> Option<&Bridge> {
        self.layer_of(node).checked_sub(1).map(|index| &self.bridges[index])
    }

    /// The cells of a layer.
    pub(crate) fn layer_area(&self, layer: usize) -> Option<Area> {
        layer.checked_sub(1).map_or(Some(self.bounds), |index| self.bridges.get(index).map(|bridge| bridge.area))
    }

    /// The nodes of a layer.
    pub(crate) fn layer_nodes(&self, layer: usize) -> std::ops::Range<Node> {
        match layer.checked_sub(1).map(|index| &self.bridges[index]) {
            None => 0..self.cells.len() as Node,
            Some(bridge) => bridge.first_node..bridge.first_node + bridge.area.count() as Node,
        }
    }

    /// The node of a layer in one of that layer's cells.
    #[inline]
    pub(crate) fn node_on(&self, layer: usize, cell: IVec2) -> Node {
        match layer.checked_sub(1).map(|index| &self.bridges[index]) {
            None => self.ground_node(cell),
            Some(bridge) => bridge.first_node + bridge.area.index(cell) as Node,
        }
    }

    #[inline]
    pub(crate) fn cell_of(&self, node: Node) -> IVec2 {
        let (index, width, origin) = match self.bridge_of(node) {
            None => (node, self.stride() as u32, IVec2::NEG_ONE),
            Some(bridge) => (node - bridge.first_node, bridge.area.size().x as u32, bridge.area.min),
        };
        origin + IVec2::new((index % width) as i32, (index / width) as i32)
    }

    #[inline]
    pub(crate) fn node_height(&self, node: Node) -> f32 {
        match self.heights.get(node as usize) {
            // This spares a level map the cache misses.
            Some(_) if self.heights.is_known_even() => self.heights[0],
            Some(&height) => height,
            None => self.bridge_of(node).map_or(0.0, |bridge| bridge.height),
        }
    }

    /// The index of a node's terrain.
    #[inline]
    pub(crate) fn node_terrain(&self, node: Node) -> usize {
        self.cells.get(node as usize).map_or(0, |&cell| usize::from(cell) % super::TERRAIN_COUNT)
    }

    /// Whether the node is there now: not solid, and not part of a fallen deck.
    pub(crate) fn node_exists(&self, node: Node) -> bool {
        self.bridge_of(node).map_or_else(|| self.cells[node as usize] & SOLID == 0, |bridge| bridge.intact)
    }

    /// Whether shots pass over a ground node's cell while it is solid.
    #[inline]
    pub(crate) fn is_low(&self, node: Node) -> bool {
        self.cells[node as usize] & LOW != 0
    }

    /// The intact decks over a cell of the map.
    #[inline]
    pub(crate) fn decks_at(&self, cell: IVec2) -> impl Iterator<Item = Node> + Clone {
        let layers = self.frame_decks[self.frames().index(cell >> FRAME_SHIFT)].iter();
        layers.filter_map(move |&layer| {
            let bridge = &self.bridges[usize::from(layer) - 1];
            (bridge.intact && bridge.area.contains(cell)).then(|| self.node_on(layer.into(), cell))
        })
    }

    /// Every node in a cell of the map: the ground first, then decks in the order added.
    #[inline]
    pub(crate) fn stack_at(&self, cell: IVec2) -> impl Iterator<Item = Node> + Clone {
        let ground = self.ground_node(cell);
        (self.cells[ground as usize] & SOLID == 0).then_some(ground).into_iter().chain(self.decks_at(cell))
    }

    /// Whether an intact deck lies over any cell of an area.
    pub(crate) fn has_deck_in(&self, area: Area) -> bool {
        self.bridges_in(area).any(|bridge| bridge.intact)
    }

    /// The bridges, fallen or not, over any cell of an area. One can come up several times.
    pub(crate) fn bridges_in(&self, area: Area) -> impl Iterator<Item = &Bridge> {
        let frames = area.clipped(self.bounds).blocks(FRAME_SHIFT).cells();
        let bridges = frames.flat_map(|frame| self.layers_in(frame).skip(1)).map(|layer| &self.bridges[layer - 1]);
        bridges.filter(move |bridge| bridge.area.overlaps(area))
    }

    #[inline]
    pub(crate) fn frames(&self) -> Area {
        self.bounds.blocks(FRAME_SHIFT)
    }

    /// The ground and every bridge, fallen or not, that reaches into a frame.
    #[inline]
    pub(crate) fn layers_in(&self, frame: IVec2) -> impl Iterator<Item = usize> {
        std::iter::once(0).chain(self.frame_decks[self.frames().index(frame)].iter().map(|&layer| layer.into()))
    }

    pub(crate) fn patch_count(&self) -> usize {
        let after = |last: &Bridge| last.first_patch as usize + last.area.blocks(FRAME_SHIFT).count();
        self.bridges.last().map_or(self.frames().count(), after)
    }

    #[inline]
    pub(crate) fn patch_on(&self, layer: usize, frame: IVec2) -> usize {
        match layer.checked_sub(1).map(|index| &self.bridges[index]) {
            None => self.frames().index(frame),
            Some(bridge) => bridge.first_patch as usize + bridge.area.blocks(FRAME_SHIFT).index(frame),
        }
    }

    /// The patch of a node that lies in `cell`.
    #[inline]
    pub(crate) fn patch_of(&self, node: Node, cell: IVec2) -> usize {
        self.patch_on(self.layer_of(node), cell >> FRAME_SHIFT)
    }
}
