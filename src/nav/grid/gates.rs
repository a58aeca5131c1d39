//! Which gates stand in the way of a node and its moves. Here a gate is any obstacle that blocks on
//! terms: it may be open to a team, hidden from one, or broken. Nothing here knows those terms, so they
//! change without a rebuild.

use std::ops::Range;

use crate::geometry::bits;
use crate::map::{Chunks, Node};

const GROUP: usize = u64::BITS as usize;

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

    pub fn lies_in(&self, gate: u32) -> bool {
        self.gates.iter().any(|&(slot, blocked)| slot == gate && blocked & STAND != 0)
    }

    /// The gates that a move meets and the node does not lie in.
    #[inline]
    pub fn entered(&self, direction: usize) -> impl Iterator<Item = u32> {
        let is_entered = move |blocked: u16| blocked & (STAND | 1 << direction) == 1 << direction;
        self.gates.iter().filter(move |&&(_, blocked)| is_entered(blocked)).map(|&(slot, _)| slot)
    }

    /// The moves that meet no gate but those that the node lies in.
    pub fn moves_entering_none(&self) -> u8 {
        let entered = self.gates.iter().filter(|(_, blocked)| blocked & STAND == 0);
        entered.fold(self.moves, |moves, &(_, blocked)| moves & !(blocked as u8))
    }
}

/// Those among a word's worth of nodes.
#[derive(Clone, Debug, Default)]
struct Group {
    listed: u64,
    /// In rising order.
    nodes: Vec<GatedNode>,
}

impl Group {
    /// How many are listed before a node.
    #[inline]
    fn rank(&self, node: usize) -> usize {
        (self.listed & !(!0 << (node % GROUP))).count_ones() as usize
    }
}

/// Empty on a map without gates.
#[derive(Clone, Debug, Default)]
pub(in crate::nav) struct GatedNodes(Chunks<Group>);

impl GatedNodes {
    /// Whether it has never held a node.
    #[inline]
    pub fn is_unused(&self) -> bool {
        self.0.get(0).is_none()
    }

    #[inline]
    fn group_holding(&self, node: Node) -> Option<&Group> {
        self.0.get(node as usize / GROUP).filter(|group| group.listed >> (node as usize % GROUP) & 1 == 1)
    }

    #[inline]
    pub fn holds(&self, node: Node) -> bool {
        self.group_holding(node).is_some()
    }

    #[inline]
    pub fn get(&self, node: Node) -> Option<&GatedNode> {
        self.group_holding(node).map(|group| &group.nodes[group.rank(node as usize)])
    }

    /// Those listed among a run of fewer nodes than a group.
    #[inline]
    pub fn among(&self, nodes: Range<usize>) -> impl Iterator<Item = Node> + use<> {
        let listed = |group: usize| u128::from(self.0.get(group).map_or(0, |group| group.listed));
        let both = listed(nodes.start / GROUP) | listed(nodes.start / GROUP + 1) << GROUP;
        bits((both >> (nodes.start % GROUP)) as u64 & !(!0 << nodes.len())).map(move |x| (nodes.start + x) as Node)
    }

    /// Puts new ones in place of those in some rows of a patch.
    pub fn replace(&mut self, rows: impl Iterator<Item = Range<usize>>, new: Vec<(Node, GatedNode)>) {
        for row in rows.take(if self.is_unused() { 0 } else { usize::MAX }) {
            for node in self.among(row).map(|node| node as usize) {
                let group = self.0.edit(node / GROUP);
                group.nodes.remove(group.rank(node));
                group.listed &= !(1 << (node % GROUP));
            }
        }
        for (node, gated) in new {
            self.0.grow(node as usize / GROUP + 1);
            let group = self.0.edit(node as usize / GROUP);
            group.nodes.insert(group.rank(node as usize), gated);
            group.listed |= 1 << (node as usize % GROUP);
        }
    }
}
