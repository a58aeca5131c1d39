//! The rules of a fine search among standing units.

use glam::IVec2;

use super::standing::{Bystanders, FRIEND_TOLL};
use crate::geometry::{Area, DIRECTIONS, bits};
use crate::map::{Node, Spot};
use crate::nav::{Corner, flag};
use crate::search::ends::Zone;
use crate::search::kernel::{CELL, Corridor, Leap, Ruler, Rules};
use crate::search::network::Network;

/// How far, in cells, a search may begin or end from a stand point.
pub(super) const STEP_REACH: f32 = 2.5;
/// Detours need not be the shortest, and smoothing mends most of the difference.
const GREED: f32 = 1.1;

/// A fine search among standing units.
pub(super) struct Detour<'a> {
    pub network: Network<'a>,
    pub bystanders: Bystanders<'a>,
    pub to: Spot,
    to_cell: IVec2,
    /// Stands in for `to`, if any place in range will do.
    pub range: Option<Zone>,
    ruler: Ruler,
    /// The sectors that it must stay in, if any.
    pub corridor: Option<&'a mut Corridor>,
    brushing: u8,
    is_unhindered: bool,
    /// The nodes that it has expanded beside standing units.
    pub crowded: u32,
    /// The expanded node that is nearest to `to`, with its distance.
    pub closest: Option<(f32, Node)>,
}

impl<'a> Detour<'a> {
    pub fn new(network: Network<'a>, bystanders: Bystanders<'a>, from: Spot, to: Spot, range: Option<Zone>) -> Self {
        let ruler = Ruler::new(network.fastest_in(Area::around(from.at, to.at, 4.0)) * GREED);
        let to_cell = network.stand_cell(to.at);
        Self {
            network,
            bystanders,
            to,
            to_cell,
            range,
            ruler,
            corridor: None,
            brushing: 0,
            is_unhindered: false,
            crowded: 0,
            closest: None,
        }
    }

    /// The end of a path that comes to a stand point in a zone, or a free step from it.
    pub fn step_in(&self, zone: &Zone, stand: Spot) -> Option<Corner> {
        let view = self.network.view;
        match zone.excess(stand.at) {
            ..=0.0 => zone.holds(view, stand).then_some(Corner::new(stand, 0.0)),
            ..1.5 => zone.step_in(view, stand).filter(|end| self.bystanders.brushed(stand, end.at).is_some()),
            _ => None,
        }
    }
}

impl Rules for Detour<'_> {
    #[inline(always)]
    fn estimate(&self, cell: IVec2) -> u64 {
        match &self.range {
            Some(zone) => self.ruler.straight(zone.excess(self.network.view.stand_point(cell))),
            None => self.ruler.octile(cell, self.to_cell),
        }
    }

    #[inline]
    fn finish(&mut self, node: Node, cell: IVec2) -> Option<u64> {
        let stand = Spot { at: self.network.view.stand_point(cell), node };
        let distance = stand.at.distance(self.to.at);
        if self.closest.is_none_or(|closest| distance < closest.0) {
            self.closest = Some((distance, node));
        }
        if let Some(range) = &self.range {
            return self.step_in(range, stand).map(|end| (end.cost * CELL) as u64);
        }
        if distance >= STEP_REACH {
            return None;
        }
        let slide = self.bystanders.passage(stand, self.to.at)?;
        (slide.node == self.to.node).then_some((slide.cost * CELL) as u64)
    }

    #[inline]
    fn allow(&mut self, node: Node, cell: IVec2, mut moves: u8) -> u8 {
        let view = self.network.view;
        let may_leave = view.has(node, flag::LAYERED) || ((cell + 1) & 31).min_element() < 2;
        if let Some(corridor) = self.corridor.as_mut().filter(|_| may_leave) {
            for direction in bits(moves) {
                let sector = self.network.sector_at(view.step(node, direction), cell + DIRECTIONS[direction]);
                moves &= !(u8::from(!sector.is_some_and(|sector| corridor.admits(node, sector))) << direction);
            }
        }
        if let Some(corridor) = self.corridor.as_mut().filter(|_| self.network.has_links()) {
            let ways = &self.network.overlay.ways;
            self.network.leaps(node, |leap| _ = corridor.admits(node, ways[leap.number as usize].exit.sector));
        }
        let hindered = self.bystanders.hindered(Spot { at: view.stand_point(cell), node }, moves);
        self.brushing = hindered.brushing;
        self.crowded += u32::from(hindered.is_anyone_near);
        self.is_unhindered = !(hindered.is_anyone_near || may_leave && self.corridor.is_some());
        moves & !hindered.blocked
    }

    #[inline]
    fn is_unhindered(&self) -> bool {
        self.is_unhindered
    }

    #[inline]
    fn toll(&self, direction: usize, _next: Node) -> u64 {
        u64::from(self.brushing >> direction & 1) * (FRIEND_TOLL * CELL) as u64
    }

    #[inline]
    fn leaps(&self, node: Node, mut offer: impl FnMut(Leap)) {
        if !self.network.has_links() {
            return;
        }
        self.network.leaps(node, |leap| {
            let way = &self.network.overlay.ways[leap.number as usize];
            let is_inside = self.corridor.as_ref().is_none_or(|corridor| corridor.sectors[way.exit.sector as usize]);
            if is_inside && self.bystanders.leave_open(way) {
                offer(leap);
            }
        });
    }
}
