//! Whether one more obstacle would cut one point off from another.
//!
//! A flood goes node by node through the frames that the obstacle could change, and sector by
//! sector through all others.

use fixedbitset::FixedBitSet;
use glam::{IVec2, Vec2};

use crate::geometry::{Area, DIRECTIONS, bits};
use crate::map::{FRAME_SHIFT, Node, Shape, Spot};
use crate::point::Point;
use crate::search::Searcher;
use crate::search::ends::{End, TIE_REACH};
use crate::search::kernel::NodeTable;
use crate::search::network::{Network, link_end};

/// The cells, beyond the disc's radius, that keep the borders of those frames clear of the obstacle.
const MARGIN: i32 = 4;

#[derive(Debug, Default)]
pub(crate) struct CutScratch {
    nodes: NodeTable,
    sectors: FixedBitSet,
    open_nodes: Vec<(Node, IVec2)>,
    open_sectors: Vec<u32>,
    /// The entry and exit of each way that the flood has not taken.
    ways: Vec<[End; 2]>,
}

impl Searcher {
    /// False if there is no way even now.
    pub fn would_cut_off(&mut self, network: Network, shape: &Shape, from: Point, to: Point) -> bool {
        let Some(mut start) = network.start_at(from) else { return false };
        let Some(goal) = self.reach.join(network, &mut start, to) else { return false };
        let view = network.view;
        let frames = shape
            .bounds()
            .grown(view.grid.traits.footprint() as i32 + MARGIN)
            .clipped(view.map.bounds)
            .blocks(FRAME_SHIFT);
        let changed = Area { min: frames.min << FRAME_SHIFT, max: frames.max << FRAME_SHIFT };
        let mut flood = Flood { network, shape, changed, seen: &mut self.cut };
        let (Some(start), Some(goal)) = (flood.tie_again(&start), flood.tie_again(&goal)) else { return true };
        !flood.connects(&start, &goal)
    }
}

struct Flood<'a> {
    network: Network<'a>,
    shape: &'a Shape,
    /// Whole frames.
    changed: Area,
    seen: &'a mut CutScratch,
}

impl Flood<'_> {
    fn connects(&mut self, start: &End, goal: &End) -> bool {
        let network = self.network;
        self.seen.nodes.reset(network.view.map.node_count());
        self.seen.sectors.clear();
        self.seen.sectors.grow(network.graph.sectors.len());
        self.seen.open_nodes.clear();
        self.seen.open_sectors.clear();
        let mut ways = std::mem::take(&mut self.seen.ways);
        ways.clear();
        ways.extend(network.open_ways().filter_map(|way| {
            let ends = network.view.map.links.value(way.slot.into())?.ends;
            let [from, to] = if way.is_reversed { [ends[1], ends[0]] } else { ends };
            Some([self.tie_link_again(&way.entry, from)?, self.tie_link_again(&way.exit, to)?])
        }));
        self.enter(start.via, start.cell);
        while !self.has_reached(goal) {
            if let Some(sector) = self.seen.open_sectors.pop() {
                self.cross_sector(sector);
            } else if let Some((node, cell)) = self.seen.open_nodes.pop() {
                self.leave_node(node, cell);
            } else {
                let before = ways.len();
                ways.retain(|[entry, exit]| {
                    let is_taken = self.has_reached(entry);
                    if is_taken {
                        self.enter(exit.via, exit.cell);
                    }
                    !is_taken
                });
                if ways.len() == before {
                    break;
                }
            }
        }
        self.seen.ways = ways;
        self.has_reached(goal)
    }

    fn has_reached(&self, end: &End) -> bool {
        match self.changed.contains(end.cell) {
            true => self.seen.nodes.cost(end.via).is_some(),
            false => self.seen.sectors[end.sector as usize],
        }
    }

    fn enter(&mut self, node: Node, cell: IVec2) {
        if self.changed.contains(cell) {
            self.seen.open_nodes.extend(self.seen.nodes.improve(node, 0, 0).then_some((node, cell)));
        } else if let Some(sector) = self.network.sector_at(node, cell) {
            self.seen.open_sectors.extend((!self.seen.sectors.put(sector as usize)).then_some(sector));
        }
    }

    fn cross_sector(&mut self, sector: u32) {
        let network = self.network;
        for &side in network.graph.sides_of(sector) {
            if !self.seen.sectors[network.graph.sector_behind(side ^ 1) as usize] && network.is_portal_open(side / 2) {
                let (_, beyond) = network.portal_side(side ^ 1);
                self.enter(beyond.node, beyond.cell);
            }
        }
    }

    fn leave_node(&mut self, node: Node, cell: IVec2) {
        let view = self.network.view;
        let from = Spot { at: view.stand_point(cell), node };
        let is_near = self.shape.covers(from.at, view.grid.clearance + 1.5);
        for direction in bits(view.moves(node)) {
            if !(is_near && self.blocks(from, from.at + DIRECTIONS[direction].as_vec2())) {
                self.enter(view.step(node, direction), cell + DIRECTIONS[direction]);
            }
        }
    }

    /// Whether the obstacle is in the way of a slide. It is not, on a deck.
    fn blocks(&self, from: Spot, to: Vec2) -> bool {
        let view = self.network.view;
        let passes = |node, _, enter: f32, leave: f32| {
            let [enter, leave] = [enter, leave].map(|share| from.at + (to - from.at) * share);
            !view.map.is_ground(node) || !self.shape.blocks(enter, leave, view.grid.clearance)
        };
        view.trace(from, to, passes).is_none()
    }

    fn keeps(&self, end: &End) -> bool {
        !self.blocks(end.spot, self.network.view.stand_point(end.cell))
    }

    /// The same spot, tied to the nearest stand point that it still sees.
    fn tie_again(&self, end: &End) -> Option<End> {
        let (view, spot) = (self.network.view, end.spot);
        if self.keeps(end) {
            return Some(*end);
        }
        let seen = Area::cell(end.cell).grown(TIE_REACH).cells().filter_map(|cell| {
            let via = view.passage(spot, view.stand_point(cell))?.node;
            Some(End { spot, via, cell, sector: self.network.sector_at(via, cell)? }).filter(|end| self.keeps(end))
        });
        seen.min_by_key(|end| view.stand_point(end.cell).distance_squared(spot.at).to_bits())
    }

    fn tie_link_again(&self, end: &End, point: Point) -> Option<End> {
        if !self.changed.contains(end.cell) || self.keeps(end) {
            return Some(*end);
        }
        link_end(self.network.for_team(None), point, |end| self.keeps(end))
    }
}
