//! Which gates stand in the way of a node and its moves. Nothing here knows a team, so a gate
//! opens and shuts without a rebuild.

use fixedbitset::FixedBitSet;

use crate::hash::LookupMap;
use crate::map::Node;

/// Beside the eight bits of the moves: the disc on the stand point itself.
pub(in crate::nav) const STAND: u16 = 1 << 8;

/// A node that a gate keeps a disc from, or from one of whose moves.
#[derive(Clone, Debug, Default)]
pub(in crate::nav) struct GatedNode {
    /// Its moves with every gate open.
    pub moves: u8,
    /// Each gate's slot, in rising order, and what that gate blocks while it is shut.
    pub gates: Vec<(u32, u16)>,
}

impl GatedNode {
    /// What the gates that `is_shut` names block between them.
    #[inline]
    pub fn blocked(&self, is_shut: impl Fn(u32) -> bool) -> u16 {
        self.gates.iter().filter(|&&(slot, _)| is_shut(slot)).fold(0, |all, (_, blocked)| all | blocked)
    }

    /// The moves that meet no gate but those that the node lies in.
    pub fn moves_entering_none(&self) -> u8 {
        let entered = self.gates.iter().filter(|(_, blocked)| blocked & STAND == 0);
        entered.fold(self.moves, |moves, &(_, blocked)| moves & !(blocked as u8))
    }
}

/// Empty on a map without gates.
#[derive(Clone, Debug, Default)]
pub(in crate::nav) struct GatedNodes {
    /// Spares the other nodes a look in the hash map.
    listed: FixedBitSet,
    nodes: LookupMap<Node, GatedNode>,
}

impl GatedNodes {
    #[inline]
    pub fn holds(&self, node: Node) -> bool {
        self.listed.contains(node as usize)
    }

    #[inline]
    pub fn get(&self, node: Node) -> Option<&GatedNode> {
        if self.holds(node) { self.nodes.get(&node) } else { None }
    }

    /// Those listed among a run of nodes.
    pub fn among(&self, nodes: std::ops::Range<usize>) -> impl Iterator<Item = Node> {
        let end = nodes.end.min(self.listed.len());
        let has_any = nodes.start < end && self.listed.contains_any_in_range(nodes.start..end);
        (nodes.start..if has_any { end } else { 0 }).filter(|&node| self.listed[node]).map(|node| node as Node)
    }

    pub fn insert(&mut self, node: Node, gated: GatedNode) {
        self.listed.grow_and_insert(node as usize);
        self.nodes.insert(node, gated);
    }

    pub fn clear(&mut self, nodes: std::ops::Range<usize>) {
        for node in self.among(nodes).collect::<Vec<_>>() {
            self.listed.remove(node as usize);
            self.nodes.remove(&node);
        }
    }
}
