//! Landmark distances that allow for links.
//!
//! The coarse search needs only that the distances of two neighbours differ by no more than the cost
//! between them. A link breaks that, so a copy of the distances is lowered until it holds again. All
//! lanes move at once, and every link counts as open both ways.

use std::collections::VecDeque;
use std::ops::Range;

use fixedbitset::FixedBitSet;
use wide::i16x8;

use super::way::Way;
use crate::nav::{Graph, Landmarks, Lanes, NavHierarchy};

/// More ways than this from one sector count as being in one place, so that their pairs stay few.
const MOST_PAIRED: usize = 8;

/// The graph's landmarks, with lanes for the exit of each way after those of the portals.
pub(crate) fn lowered(hierarchy: NavHierarchy, ways: &[Way], ways_from: impl Fn(u32) -> Range<usize>) -> Landmarks {
    let graph = hierarchy.graph;
    let mut landmarks = hierarchy.landmarks.clone();
    let count = graph.portal_count() + ways.len();
    landmarks.distances.resize(count, [i16x8::MAX; 2]);
    let edges = link_edges(hierarchy, ways, ways_from);
    let [mut linked, aligned, queued] = [(); 3].map(|()| FixedBitSet::with_capacity(count));
    linked.extend(edges.iter().map(|edge| edge.0 as usize));
    let mut lowering = Lowering { graph, landmarks, linked: &linked, aligned, queued, queue: VecDeque::new() };
    for portal in linked.ones().filter(|&node| node < graph.portal_count()) {
        if !lowering.aligned[portal] {
            lowering.align(portal as u32, [i16x8::ZERO; 2]);
            lowering.run(&edges);
        }
    }
    lowering.landmarks
}

/// Each with its two nodes and its cost, in both directions and sorted by the first node.
fn link_edges(hierarchy: NavHierarchy, ways: &[Way], ways_from: impl Fn(u32) -> Range<usize>) -> Vec<(u32, u32, f32)> {
    let node = |way: usize| (hierarchy.graph.portal_count() + way) as u32;
    let mut edges = Vec::new();
    for (number, way) in ways.iter().enumerate() {
        let mut join = |other: u32, cost: f32| edges.extend([(node(number), other, cost), (other, node(number), cost)]);
        hierarchy.side_costs(&way.entry).for_each(|(side, cost)| join(side / 2, cost + way.cost));
        hierarchy.side_costs(&way.exit).for_each(|(side, cost)| join(side / 2, cost));
        let (beside, onward) = (ways_from(way.entry.sector), ways_from(way.exit.sector));
        for crowd in [&beside, &onward].into_iter().filter(|crowd| crowd.len() > MOST_PAIRED) {
            join(node(crowd.start), 0.0);
        }
        for next in onward.clone().filter(|_| onward.len() <= MOST_PAIRED) {
            let walk = way.exit.spot.at.distance(ways[next].entry.spot.at) * hierarchy.graph.fastest;
            join(node(next), walk + ways[next].cost);
        }
    }
    edges.sort_by_key(|edge| edge.0);
    edges
}

struct Lowering<'a> {
    graph: &'a Graph,
    landmarks: Landmarks,
    /// The nodes that have an edge of a link.
    linked: &'a FixedBitSet,
    /// The portals whose lanes have been shifted to agree with the links that lead to them.
    aligned: FixedBitSet,
    queued: FixedBitSet,
    queue: VecDeque<u32>,
}

impl Lowering<'_> {
    fn run(&mut self, link_edges: &[(u32, u32, f32)]) {
        let graph = self.graph;
        while let Some(node) = self.queue.pop_front() {
            self.queued.remove(node as usize);
            let lanes = self.landmarks.distances[node as usize];
            if (node as usize) < graph.portal_count() {
                for side in [node * 2, node * 2 + 1] {
                    graph.edges(side).iter().for_each(|edge| self.lower(edge.to / 2, self.beyond(lanes, edge.cost)));
                }
            }
            if !self.linked[node as usize] {
                continue;
            }
            let first = link_edges.partition_point(|edge| edge.0 < node);
            for &(_, to, cost) in link_edges[first..].iter().take_while(|edge| edge.0 == node) {
                let most = self.beyond(lanes, cost);
                if (to as usize) < graph.portal_count() && !self.aligned[to as usize] {
                    let own = self.landmarks.distances[to as usize];
                    // Half the range is left for the island's own distances.
                    self.align(
                        to,
                        [0, 1].map(|half| most[half].min(i16x8::splat(i16::MAX / 2)).saturating_sub(own[half])),
                    );
                }
                self.lower(to, most);
            }
        }
    }

    #[inline]
    fn beyond(&self, lanes: Lanes, cost: f32) -> Lanes {
        // Rounded up, so that rounding alone lowers nothing.
        let cost = i16x8::splat((cost / self.landmarks.cost_per_unit + 1.0) as i16);
        lanes.map(|half| half.saturating_add(cost))
    }

    #[inline]
    fn lower(&mut self, node: u32, most: Lanes) {
        let lanes = &mut self.landmarks.distances[node as usize];
        let lowered = [0, 1].map(|half| lanes[half].min(most[half]));
        if lowered != *lanes {
            *lanes = lowered;
            self.enqueue(node);
        }
    }

    fn enqueue(&mut self, node: u32) {
        if !self.queued.put(node as usize) {
            self.queue.push_back(node);
        }
    }

    /// Shifts all portals that can be walked to from one. An island has landmarks of its own, which
    /// would otherwise drag the mainland's distances down to theirs.
    fn align(&mut self, portal: u32, shift: Lanes) {
        let (graph, mut todo) = (self.graph, vec![portal]);
        self.aligned.insert(portal as usize);
        while let Some(portal) = todo.pop() {
            let lanes = &mut self.landmarks.distances[portal as usize];
            *lanes = [0, 1].map(|half| lanes[half].saturating_add(shift[half]));
            if self.linked[portal as usize] {
                self.enqueue(portal);
            }
            let next = graph.edges(portal * 2).iter().chain(graph.edges(portal * 2 + 1).iter()).map(|edge| edge.to / 2);
            todo.extend(next.filter(|&next| !self.aligned.put(next as usize)));
        }
    }
}
