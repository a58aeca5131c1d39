//! What a search runs on: one class's hierarchy, with the links, gates and areas to avoid of one team.

mod breach;
mod overlay;
mod reach;
mod tolls;
mod way;

use std::ops::Deref;

use glam::Vec2;

pub(crate) use breach::Breach;
pub(crate) use overlay::{Links, Overlay, link_end};
pub(crate) use reach::Reach;
pub(crate) use tolls::{Hazard, Hazards};
pub(crate) use way::Way;

use super::kernel::{Fine, Leap};
use crate::geometry::Area;
use crate::map::{Node, Spot};
use crate::nav::{Corner, Landmarks, NavHierarchy, extend_to};
use crate::point::Point;
use tolls::Tolls;

/// A [`NavHierarchy`] as its team knows it, and all else that routes depend on.
#[derive(Clone, Copy)]
pub(crate) struct Network<'a> {
    pub hierarchy: NavHierarchy<'a>,
    pub(super) overlay: &'a Overlay,
    pub(super) tolls: Tolls<'a>,
    pub(super) is_rough: bool,
    pub(super) team: Option<u32>,
    /// The class's, in cells a second at weight 1.
    pub(super) speed: f32,
}

impl<'a> Deref for Network<'a> {
    type Target = NavHierarchy<'a>;

    fn deref(&self) -> &Self::Target {
        &self.hierarchy
    }
}

impl<'a> Network<'a> {
    #[inline]
    pub fn new(
        hierarchy: NavHierarchy<'a>,
        overlay: &'a Overlay,
        hazards: &'a Hazards,
        team: Option<u32>,
        speed: f32,
    ) -> Self {
        let (hierarchy, tolls) = (hierarchy.for_planning(team, false), hazards.for_team(team, hierarchy.view.map));
        Self { hierarchy, overlay, tolls, is_rough: false, team, speed }
    }

    /// For a crowd, which strays farther from its path than portals do. Long paths are then taken without proof.
    #[inline]
    pub fn rough(self, is_rough: bool) -> Self {
        Self { is_rough, ..self }
    }

    /// Whether the class has links, open or not.
    #[inline]
    pub fn has_links(&self) -> bool {
        !self.overlay.ways.is_empty()
    }

    /// Whether any gate or link leads from one surface to another.
    #[inline]
    pub fn joins_surfaces(&self) -> bool {
        !self.overlay.junctions.is_empty() || self.graph.has_gateways()
    }

    /// Whether a way can cost more than its time: the team avoids an area, or may break something.
    #[inline]
    pub fn has_tolls(&self) -> bool {
        !self.tolls.is_empty() || self.view.breaches()
    }

    /// What a leg costs beyond its time.
    #[inline]
    pub(super) fn toll(&self, from: Spot, to: Vec2) -> f32 {
        self.tolls.on_leg(from.at, to) + if self.view.breaches() { self.leg_price(from, to) } else { 0.0 }
    }

    /// Whether a leg crosses an area to avoid that lies within some cells.
    pub fn avoids_part_of(&self, from: Vec2, to: Vec2, cells: Area) -> bool {
        let mut is_crossed = false;
        if Area::around(from, to, 0.0).overlaps(cells) {
            let is_there = |hazard: &Hazard| {
                hazard.shape.bounds().clipped(cells) == hazard.shape.bounds().clipped(self.view.map.bounds)
            };
            self.tolls.for_each_crossed(from, to, |hazard, _| is_crossed |= is_there(hazard));
        }
        is_crossed
    }

    #[inline]
    pub(super) fn path_toll(&self, path: &[Corner]) -> f32 {
        if !self.has_tolls() {
            return 0.0;
        }
        let walked = path.windows(2).filter(|leg| leg[1].link().is_none());
        walked.fold(0.0, |sum, leg| sum + self.toll(leg[0].spot(), leg[1].at))
    }

    #[inline]
    pub(super) fn is_link_open(&self, slot: u16) -> bool {
        self.view.map.links.value(slot.into()).is_some_and(|link| link.open)
    }

    pub(super) fn open_ways(self) -> impl Iterator<Item = &'a Way> {
        self.overlay.ways.iter().filter(move |way| self.is_link_open(way.slot))
    }

    /// The surfaces that each open link leads from and to.
    #[cfg(feature = "replay")]
    pub fn linked_surfaces(self) -> impl Iterator<Item = [u32; 2]> {
        self.open_ways().map(move |way| [self.surface_of(&way.entry), self.surface_of(&way.exit)])
    }

    /// Offers the fine search each open way that begins on a node.
    #[inline(always)]
    pub(super) fn leaps(&self, node: Node, mut leap: impl FnMut(Leap)) {
        for number in self.overlay.ways_on(node) {
            let way = &self.overlay.ways[number as usize];
            if self.is_link_open(way.slot) {
                let cost = way.entry.tie_cost(self.view) + way.cost + way.exit.tie_cost(self.view);
                leap(Leap { number, to: way.exit.via, cost });
            }
        }
    }

    /// Extends a path by a fine search's way to `end`, over the links that it took.
    pub(super) fn unroll(self, fine: &mut Fine, end: Node, path: &mut Vec<Corner>) {
        fine.unroll(self.view, end, path, |path, way| {
            let way = &self.overlay.ways[way as usize];
            extend_to(self.view, path, way.entry.spot);
            path.push(way.crossed());
        });
    }

    /// The exit of an open link that the class enters on `entry` and leaves at `exit`.
    pub fn link_between(self, entry: Spot, exit: Point) -> Option<Spot> {
        let fits = |way: &&Way| {
            (way.entry.spot, way.exit.spot.at) == (entry, exit.at)
                && self.view.is_near_height(way.exit.spot.node, exit.height)
        };
        self.open_ways().find(fits).map(|way| way.exit.spot)
    }

    #[inline]
    pub(super) fn landmarks(self) -> &'a Landmarks {
        if self.has_links() { &self.overlay.landmarks.table } else { &self.hierarchy.survey.table }
    }

    /// Whether a path from a point that takes a link could cost less than `cost`.
    pub(super) fn may_link_beat(&self, from: Vec2, cost: f32) -> bool {
        self.overlay.ways.iter().any(|way| {
            let cells = (cost - way.cost) / self.graph.fastest;
            cells > 0.0 && from.distance_squared(way.entry.spot.at) < cells * cells && self.is_link_open(way.slot)
        })
    }
}
