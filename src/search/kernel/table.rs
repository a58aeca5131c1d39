//! What a fine search knows of each node. It takes memory only where the search has been.

use crate::map::Node;

const PAGE: usize = 64;
const UNSEEN: u64 = u64::MAX;
const CLOSED: u64 = 1 << 4;
/// In place of a direction, for a node at which the search began.
pub(crate) const SEED: usize = 8;
/// The same for one that a link led to.
pub(crate) const LEAP: usize = 9;
const COST_SHIFT: u32 = 5;

#[derive(Debug, Default)]
pub(crate) struct NodeTable {
    /// For each run of nodes, its page. Page 0 is never written, and stands for all unseen ones.
    page_of: Vec<u32>,
    pages: Vec<[u64; PAGE]>,
    used: Vec<u32>,
}

impl NodeTable {
    pub fn reset(&mut self, nodes: usize) {
        self.used.drain(..).for_each(|run| self.page_of[run as usize] = 0);
        self.page_of.resize(nodes.div_ceil(PAGE), 0);
        self.pages.resize(1, [UNSEEN; PAGE]);
    }

    #[inline]
    fn entry(&self, node: Node) -> u64 {
        self.pages[self.page_of[node as usize / PAGE] as usize][node as usize % PAGE]
    }

    pub fn cost(&self, node: Node) -> Option<u64> {
        Some(self.entry(node)).filter(|&entry| entry != UNSEEN).map(|entry| entry >> COST_SHIFT)
    }

    /// The direction of the move that reached a node, [`SEED`] or [`LEAP`].
    pub fn arrival(&self, node: Node) -> usize {
        (self.entry(node) % CLOSED) as usize
    }

    /// Records a way to a node, and says whether it is the cheapest so far.
    #[inline(always)]
    pub fn improve(&mut self, node: Node, cost: u64, arrival: usize) -> bool {
        let mut page = self.page_of[node as usize / PAGE] as usize;
        if page == 0 {
            page = self.add_page(node);
        }
        let entry = &mut self.pages[page][node as usize % PAGE];
        let better = cost < *entry >> COST_SHIFT;
        if better {
            *entry = cost << COST_SHIFT | arrival as u64;
        }
        better
    }

    /// Gives a seen node's cost and arrival, unless it was closed at that cost before.
    #[inline(always)]
    pub fn close(&mut self, node: Node) -> Option<(u64, usize)> {
        let entry = &mut self.pages[self.page_of[node as usize / PAGE] as usize][node as usize % PAGE];
        let known = *entry;
        *entry |= CLOSED;
        (known & CLOSED == 0).then_some((known >> COST_SHIFT, (known % CLOSED) as usize))
    }

    pub fn is_closed(&self, node: Node) -> bool {
        self.entry(node) != UNSEEN && self.entry(node) & CLOSED != 0
    }

    /// The nodes that have been seen and not closed, with their costs.
    pub fn open_nodes(&self) -> impl Iterator<Item = (Node, u64)> {
        let entries = self.used.iter().zip(&self.pages[1..]).flat_map(|(&run, page)| (run * PAGE as Node..).zip(page));
        entries.filter(|&(_, entry)| entry & CLOSED == 0).map(|(node, entry)| (node, entry >> COST_SHIFT))
    }

    /// Lets a seen node be closed once more, and gives its cost.
    pub fn reopen(&mut self, node: Node) -> u64 {
        let entry = &mut self.pages[self.page_of[node as usize / PAGE] as usize][node as usize % PAGE];
        *entry &= !CLOSED;
        *entry >> COST_SHIFT
    }

    #[cold]
    fn add_page(&mut self, node: Node) -> usize {
        self.used.push(node / PAGE as u32);
        self.page_of[node as usize / PAGE] = self.pages.len() as u32;
        self.pages.push([UNSEEN; PAGE]);
        self.pages.len() - 1
    }
}
