//! What a search runs on: one class's hierarchy, with the links, gates and areas to avoid of one team.

mod breach;
mod potentials;
mod reach;
mod tolls;
mod way;

use std::ops::{Deref, Range};

use fixedbitset::FixedBitSet;
use glam::Vec2;

pub(crate) use breach::Breach;
pub(crate) use reach::Reach;
pub(crate) use tolls::{Hazard, Hazards};
pub(crate) use way::Way;

use super::ends::End;
use super::kernel::{Fine, Leap};
use crate::geometry::Area;
use crate::map::{ClassId, Node, Spot};
use crate::nav::{Corner, Landmarks, NavHierarchy, extend_to};
use crate::point::Point;
use crate::profile::zone;
use tolls::Tolls;

/// How far from a link's end, in cells, the rim of a unit that uses it may be planned to stand.
/// Movement is allowed half a cell more.
const LINK_REACH: f32 = 1.0;

/// Far more than the links of a usual map.
const SIEVE: usize = 8191;

/// A link from one surface to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Junction {
    pub from: u32,
    pub to: u32,
    pub slot: u16,
}

/// What links add to one class's hierarchy. It holds for every team, and whichever of
/// them are open, so opening or closing one rebuilds nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overlay {
    /// By the sector of their entry.
    pub(super) ways: Vec<Way>,
    /// For each sector up to the last in which one begins, its first way. Then their number.
    first_way: Vec<u32>,
    /// The sector in which each way ends, and its number, sorted.
    by_exit: Vec<(u32, u32)>,
    /// The node on which each way begins, and its number, sorted.
    by_node: Vec<(Node, u32)>,
    /// Those nodes, modulo [`SIEVE`]. It spares nearly all look-ups.
    sieve: FixedBitSet,
    /// By the surface that they leave.
    junctions: Vec<Junction>,
    /// In place of the graph's own, if there are ways. Each way has lanes after the portals'.
    landmarks: Option<Landmarks>,
}

impl Overlay {
    /// `hierarchy` has every gate shut, and `speed` is the class's at weight 1.
    pub fn build(hierarchy: NavHierarchy, class: ClassId, speed: f32) -> Self {
        zone!("tie links");
        let mut overlay = Self::default();
        for (id, link) in hierarchy.view.map.links().filter(|(_, link)| link.admits(class)) {
            if let [Some(entry), Some(exit)] = link.ends.map(|end| link_end(hierarchy, end, |_| true)) {
                let way = Way { entry, exit, cost: link.seconds * speed, slot: id.index as u16, is_reversed: false };
                overlay.ways.push(way);
                overlay.ways.extend(link.both_ways.then_some(Way {
                    entry: exit,
                    exit: entry,
                    is_reversed: true,
                    ..way
                }));
            }
        }
        overlay.ways.sort_by_key(|way| way.entry.sector);
        for (number, way) in (0..).zip(&overlay.ways) {
            overlay.by_exit.push((way.exit.sector, number));
            overlay.by_node.push((way.entry.via, number));
            overlay.sieve.grow_and_insert(way.entry.via as usize % SIEVE);
            overlay.first_way.resize(way.entry.sector as usize + 1, number);
            let (from, to) = (hierarchy.surface_of(&way.entry), hierarchy.surface_of(&way.exit));
            overlay.junctions.push(Junction { from, to, slot: way.slot });
        }
        overlay.first_way.push(overlay.ways.len() as u32);
        overlay.by_exit.sort_unstable();
        overlay.by_node.sort_unstable();
        overlay.junctions.retain(|junction| junction.from != junction.to);
        overlay.junctions.sort_unstable();
        overlay.junctions.dedup();
        if !overlay.ways.is_empty() {
            let landmarks = potentials::lowered(hierarchy, &overlay.ways, |sector| overlay.ways_from(sector));
            overlay.landmarks = Some(landmarks);
        }
        overlay
    }

    /// The numbers of the ways that begin in a sector.
    #[inline]
    pub(super) fn ways_from(&self, sector: u32) -> Range<usize> {
        let bounds = self.first_way.get(sector as usize..sector as usize + 2);
        bounds.map_or(0..0, |bounds| bounds[0] as usize..bounds[1] as usize)
    }

    /// The ways that end in a sector, with their numbers.
    pub(super) fn ways_into(&self, sector: u32) -> impl Iterator<Item = (usize, &Way)> {
        numbers_under(&self.by_exit, sector).map(|number| (number as usize, &self.ways[number as usize]))
    }

    pub(super) fn junctions_from(&self, surface: u32) -> impl Iterator<Item = &Junction> {
        let first = self.junctions.partition_point(|junction| junction.from < surface);
        self.junctions[first..].iter().take_while(move |junction| junction.from == surface)
    }
}

fn numbers_under(sorted: &[(u32, u32)], key: u32) -> impl Iterator<Item = u32> {
    let first = sorted.partition_point(|pair| pair.0 < key);
    sorted[first..].iter().take_while(move |pair| pair.0 == key).map(|pair| pair.1)
}

/// The clear place from which a class uses one end of a link, of those that `is_free` accepts.
pub(super) fn link_end(hierarchy: NavHierarchy, point: Point, is_free: impl Fn(&End) -> bool) -> Option<End> {
    let view = hierarchy.view;
    let spot = view.locate(point.at, point.height)?;
    let reach = view.grid.traits.radius + LINK_REACH;
    let serves = |end: &End| {
        let back = || view.trace(end.spot, spot.at, |_, _, _, _| true);
        end.spot.at.distance(spot.at) <= reach && is_free(end) && back().is_some_and(|slide| slide.node == spot.node)
    };
    let tie = |spot: Spot| hierarchy.tie(spot, None).filter(serves);
    tie(spot).or_else(|| tie(view.pushed_clear(spot)?)).or_else(|| {
        let stands = Area::around(spot.at, spot.at, reach + 1.0).cells().filter_map(|cell| {
            let at = view.stand_point(cell);
            let via = view.map.bounds.contains(cell).then(|| view.trace(spot, at, |_, _, _, _| true))??.node;
            tie(Spot { at, node: via })
        });
        stands.min_by_key(|end| end.spot.at.distance_squared(spot.at).to_bits())
    })
}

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

    /// Offers the fine search each open way that begins on a node.
    #[inline(always)]
    pub(super) fn leaps(&self, node: Node, mut leap: impl FnMut(Leap)) {
        if !self.overlay.sieve.contains(node as usize % SIEVE) {
            return;
        }
        for number in numbers_under(&self.overlay.by_node, node) {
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
        self.overlay.landmarks.as_ref().unwrap_or(self.hierarchy.landmarks)
    }

    /// Whether a path from a point that takes a link could cost less than `cost`.
    pub(super) fn may_link_beat(self, from: Vec2, cost: f32) -> bool {
        self.overlay.ways.iter().any(|way| {
            let cells = (cost - way.cost) / self.graph.fastest;
            cells > 0.0 && from.distance_squared(way.entry.spot.at) < cells * cells && self.is_link_open(way.slot)
        })
    }
}
