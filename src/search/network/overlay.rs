//! Ties one class's links to its hierarchy, and keeps them tied through edits.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use fixedbitset::FixedBitSet;

use super::way::Way;
use crate::geometry::{Area, cell_of};
use crate::map::{ClassId, Link, LinkId, Node, Spot};
use crate::nav::{Hub, LinkedLandmarks, NavHierarchy};
use crate::point::Point;
use crate::profile::zone;
use crate::search::ends::{End, TIE_REACH};

/// How far from a link's end, in cells, the rim of a unit that uses it may be planned to stand.
/// Movement is allowed half a cell more.
const LINK_REACH: f32 = 1.0;

/// Far more than the links of a usual map.
const SIEVE: usize = 8191;

/// A link from one surface to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Junction {
    pub from: u32,
    pub to: u32,
    pub slot: u16,
}

/// What links add to one class's hierarchy. It holds for every team, and whichever of
/// them are open, so opening or closing one rebuilds nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overlay {
    /// By the sector of their entry.
    pub(crate) ways: Vec<Way>,
    pub(crate) has_one_way_links: bool,
    /// For each end of a link, the cost between it and each portal side of its sector, by lane.
    walks: Vec<f32>,
    /// For each sector up to the last in which one begins, its first way. Then their number.
    first_way: Vec<u32>,
    /// The sector in which each way ends, and its number, sorted.
    by_exit: Vec<(u32, u32)>,
    /// The node on which each way begins, and its number, sorted.
    by_node: Vec<(Node, u32)>,
    /// Those nodes, modulo [`SIEVE`]. It spares nearly all look-ups.
    sieve: FixedBitSet,
    /// By the surface that they leave.
    pub(super) junctions: Vec<Junction>,
    /// For each slot, how its link was last tied.
    ties: Vec<Option<Tie>>,
    /// For each hub, the way that comes out there.
    way_to_hub: Vec<u32>,
    /// In place of the graph's own, if there are ways.
    pub(super) landmarks: LinkedLandmarks,
}

#[derive(Clone, Copy, Debug)]
struct Tie {
    link: LinkId,
    /// Unless the class cannot use it.
    ends: Option<[End; 2]>,
}

impl Overlay {
    fn renew(&mut self, hierarchy: NavHierarchy, class: ClassId, speed: f32, edited: Option<Area>) {
        let links = &hierarchy.view.map.links;
        if links.slots().is_empty() {
            return;
        }
        zone!("tie links");
        let Self { ties, mut landmarks, .. } = std::mem::take(self);
        let mut hubs = vec![None; 2 * links.slots().len()];
        self.ties.resize(links.slots().len(), None);
        for (id, link) in hierarchy.view.map.links().filter(|(_, link)| link.admits(class)) {
            let (slot, cost) = (id.index as usize, link.seconds * speed);
            let kept =
                ties.get(slot).copied().flatten().filter(|tie| tie.link == id && !is_near(hierarchy, link, edited));
            let ends = match kept {
                // Sectors are numbered anew by any edit.
                Some(tie) => tie.ends.and_then(|ends| {
                    both(ends, |end| Some(End { sector: hierarchy.sector_at(end.via, end.cell)?, ..end }))
                }),
                None => both(link.ends, |point| link_end(hierarchy, point, |_| true)),
            };
            self.ties[slot] = Some(Tie { link: id, ends });
            let Some([entry, exit]) = ends else { continue };
            let first_walks = [entry, exit].map(|end| {
                let first = self.walks.len() as u32;
                self.walks.extend(hierarchy.side_costs(&end).map(|(_, cost)| cost));
                first
            });
            let way = Way { entry, exit, cost, slot: slot as u16, is_reversed: false, first_walks };
            self.ways.push(way);
            self.has_one_way_links |= !link.both_ways;
            self.ways.extend(link.both_ways.then(|| way.reversed()));
            for (hub, end) in hubs[2 * slot..].iter_mut().zip([entry, exit]) {
                *hub = Some(Hub::new(hierarchy.graph, hierarchy.patches, (end.spot.at, end.cell, end.sector), cost));
            }
        }
        if !self.ways.is_empty() {
            self.index_ways(hierarchy, hubs.len());
            landmarks.repair(hierarchy.survey, hierarchy.graph, hierarchy.patches, hubs);
            self.landmarks = landmarks;
        }
    }

    fn index_ways(&mut self, hierarchy: NavHierarchy, hubs: usize) {
        self.ways.sort_by_key(|way| way.entry.sector);
        self.way_to_hub.resize(hubs, u32::MAX);
        self.sieve.grow(SIEVE);
        for (number, way) in (0..).zip(&self.ways) {
            self.by_exit.push((way.exit.sector, number));
            self.by_node.push((way.entry.via, number));
            self.way_to_hub[way.hub()] = number;
            self.sieve.insert(way.entry.via as usize % SIEVE);
            self.first_way.resize(way.entry.sector as usize + 1, number);
            let (from, to) = (hierarchy.surface_of(&way.entry), hierarchy.surface_of(&way.exit));
            self.junctions.extend((from != to).then_some(Junction { from, to, slot: way.slot }));
        }
        self.first_way.push(self.ways.len() as u32);
        self.by_exit.sort_unstable();
        self.by_node.sort_unstable();
        self.junctions.sort_unstable();
    }

    /// The walks of a way's entry, and those of its exit. Those of other ends follow each.
    #[inline(always)]
    pub(crate) fn walks(&self, way: &Way) -> [&[f32]; 2] {
        [&self.walks[way.first_walks[0] as usize..], &self.walks[way.first_walks[1] as usize..]]
    }

    /// The way that comes out at a hub.
    #[inline]
    pub(crate) fn way_to(&self, hub: usize) -> Option<&Way> {
        self.ways.get(*self.way_to_hub.get(hub)? as usize)
    }

    /// The numbers of the ways that begin on a node.
    #[inline(always)]
    pub(super) fn ways_on(&self, node: Node) -> impl Iterator<Item = u32> {
        numbers_under(if self.sieve.contains(node as usize % SIEVE) { &self.by_node } else { &[] }, node)
    }

    /// The numbers of the ways that begin in a sector.
    #[inline]
    pub(crate) fn ways_from(&self, sector: u32) -> Range<usize> {
        let bounds = self.first_way.get(sector as usize..sector as usize + 2);
        bounds.map_or(0..0, |bounds| bounds[0] as usize..bounds[1] as usize)
    }

    /// The ways that end in a sector, with their numbers.
    pub(crate) fn ways_into(&self, sector: u32) -> impl Iterator<Item = (usize, &Way)> {
        numbers_under(&self.by_exit, sector).map(|number| (number as usize, &self.ways[number as usize]))
    }

    pub(crate) fn junctions_from(&self, surface: u32) -> impl Iterator<Item = &Junction> {
        let first = self.junctions.partition_point(|junction| junction.from < surface);
        self.junctions[first..].iter().take_while(move |junction| junction.from == surface)
    }
}

fn both<T, U>([first, second]: [T; 2], map: impl Fn(T) -> Option<U>) -> Option<[U; 2]> {
    Some([map(first)?, map(second)?])
}

/// Whether an edit of some cells can bear on where a link is tied.
fn is_near(hierarchy: NavHierarchy, link: &Link, edited: Option<Area>) -> bool {
    /// The cells that a change can bear on the moves round it, beyond the disc.
    const RIPPLE: i32 = 8;
    let traits = &hierarchy.view.grid.traits;
    let reach = (traits.radius + traits.footprint() + LINK_REACH) as i32 + TIE_REACH + RIPPLE;
    edited.is_some_and(|edited| link.ends.iter().any(|end| edited.grown(reach).contains(cell_of(end.at))))
}

#[inline(always)]
fn numbers_under(sorted: &[(u32, u32)], key: u32) -> impl Iterator<Item = u32> {
    let first = sorted.partition_point(|pair| pair.0 < key);
    sorted[first..].iter().take_while(move |pair| pair.0 == key).map(|pair| pair.1)
}

/// The clear place from which a class uses one end of a link, of those that `is_free` accepts.
pub(crate) fn link_end(hierarchy: NavHierarchy, point: Point, is_free: impl Fn(&End) -> bool) -> Option<End> {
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

/// A class's overlay, which the first search after an edit brings up to date.
#[derive(Debug, Default)]
pub(crate) struct Links {
    current: OnceLock<Arc<Overlay>>,
    former: Mutex<Option<Arc<Overlay>>>,
    /// A box round the cells that have been edited since that was current.
    edited: Option<Area>,
}

impl Links {
    /// Notes an edit of some cells, or else of the links.
    #[inline]
    pub fn outdate(&mut self, cells: Option<Area>) {
        if let Some(overlay) = self.current.take() {
            (self.former, self.edited) = (Mutex::new(Some(overlay)), None);
        }
        self.edited = self.edited.into_iter().chain(cells).reduce(Area::union);
    }

    pub fn is_current(&self) -> bool {
        self.current.get().is_some()
    }

    /// `hierarchy` has every gate shut, and `speed` is the class's at weight 1.
    #[inline]
    pub fn get(&self, hierarchy: NavHierarchy, class: ClassId, speed: f32) -> &Overlay {
        self.current.get_or_init(|| {
            let mut overlay = self.former.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or_default();
            Arc::make_mut(&mut overlay).renew(hierarchy, class, speed, self.edited);
            overlay
        })
    }
}

impl Clone for Links {
    fn clone(&self) -> Self {
        let former = Mutex::new(self.former.lock().unwrap_or_else(PoisonError::into_inner).clone());
        Self { current: self.current.clone(), former, edited: self.edited }
    }
}
