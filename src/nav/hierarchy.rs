//! All that stands above a class's grid: patches, the graph of their portals, and landmarks.

use glam::IVec2;

use super::distances::{Change, Distances};
use super::graph::{Gating, Graph, PortalSideId};
use super::grid::NavGrid;
use super::landmark_sites::Sites;
use super::patch::Patch;
use super::place::Place;
use super::portals::PortalSide;
use super::sector::Sector;
use crate::geometry::{Area, at_least, at_most};
use crate::map::{Map, Node};
use crate::profile::zone;
use crate::workers::Workers;

#[derive(Clone, Debug)]
pub(super) struct Hierarchy {
    patches: Vec<Patch>,
    /// Each patch's cells and weights again, close together for the passes over all of them.
    areas: Vec<Area>,
    weights: Vec<Option<(f32, f32)>>,
    graph: Graph,
    sites: Vec<Sites>,
    distances: Distances,
}

impl Hierarchy {
    /// One with nothing in its patches.
    pub fn blank(map: &Map) -> Self {
        let count = map.patch_count();
        Self {
            patches: vec![Patch::default(); count],
            areas: vec![Area::default(); count],
            weights: vec![None; count],
            graph: Graph::blank(count),
            sites: Vec::new(),
            distances: Distances::default(),
        }
    }

    /// Rebuilds the patches of some frames, and mends the rest where that changes it.
    pub fn rebuild(&mut self, view: NavGrid, frames: &[IVec2], workers: &Workers) {
        zone!("rebuild frames");
        let mut places: Vec<Place> = frames.iter().flat_map(|&frame| Place::all_in(view.map, frame)).collect();
        places.sort_unstable_by_key(|place| place.patch(view.map));
        let numbers: Vec<usize> = places.iter().map(|place| place.patch(view.map)).collect();
        let rebuilt = workers.map(&places, |&place| Patch::build(view, place));
        let replace = |(&number, patch): (&usize, Patch)| {
            (self.areas[number], self.weights[number]) = (patch.place.area, patch.weights);
            (number, std::mem::replace(&mut self.patches[number], patch))
        };
        let replaced: Vec<_> = numbers.iter().zip(rebuilt).map(replace).collect();

        let graph = &mut self.graph;
        let weights = self.weights.iter().flatten().copied();
        let (fastest, slowest) = weights.reduce(|a, b| (at_most(a.0, b.0), at_least(a.1, b.1))).unwrap_or((1.0, 1.0));
        (graph.fastest, graph.even_pace) = (fastest, fastest == slowest);

        let before = graph.adjacency(&numbers);
        let renumbering = graph.splice(view, &self.patches, &replaced);
        if graph.adjacency(&numbers) != before {
            graph.label_surfaces(&self.areas);
            self.sites = Sites::choose(graph, &self.areas);
        }

        let sectors = numbers.iter().flat_map(|&patch| graph.sectors_of(patch..patch + 1));
        let mut touched: Vec<u32> = sectors.flat_map(|sector| graph.sides_of(sector)).map(|side| side / 2).collect();
        touched.sort_unstable();
        touched.dedup();
        let landmarks: Vec<_> = self.sites.iter().map(|sites| sites.portals(graph, &self.patches)).collect();
        let change = Change { renumbering: &renumbering, touched: &touched, landmarks: &landmarks };
        self.distances.repair(graph, change, workers);
    }

    #[inline]
    pub fn over<'a>(&'a self, view: NavGrid<'a>) -> NavHierarchy<'a> {
        NavHierarchy { view, patches: &self.patches, graph: &self.graph }
    }
}

/// A [`NavGrid`] together with the hierarchy above it.
#[derive(Clone, Copy)]
pub(crate) struct NavHierarchy<'a> {
    pub view: NavGrid<'a>,
    pub patches: &'a [Patch],
    pub graph: &'a Graph,
}

impl<'a> NavHierarchy<'a> {
    /// The same with a team's gates open, or with all shut.
    #[inline]
    pub fn for_team(self, team: Option<u32>) -> Self {
        Self { view: self.view.for_team(team), ..self }
    }

    /// The sector of a node in `cell`, if the disc fits on it.
    #[inline]
    pub fn sector_at(self, node: Node, cell: IVec2) -> Option<u32> {
        let index = self.view.map.patch_of(node, cell);
        let patch = &self.patches[index];
        let local = patch.sector_at(cell).filter(|&local| patch.sectors[local].is_open(self.view))?;
        Some(self.graph.first_sector[index] + local as u32)
    }

    /// Whether no gate that is shut to the team covers a sector.
    pub fn is_sector_open(self, sector: u32) -> bool {
        let (patch, local) = self.patch_of(sector);
        patch.sectors[local].is_open(self.view)
    }

    /// Whether no gate that is shut to the team blocks a portal.
    #[inline(always)]
    pub fn is_portal_open(self, portal: u32) -> bool {
        match self.graph.gating(portal) {
            Gating::Free => true,
            Gating::One(slot) => !self.view.is_blocked_by(slot),
            Gating::Several => self.has_move(2 * portal),
        }
    }

    #[inline(never)]
    fn has_move(self, side: PortalSideId) -> bool {
        let (_, side) = self.portal_side(side);
        self.view.moves(side.node) >> side.direction & 1 == 1
    }

    /// A sector's patch, and its place among that patch's sectors.
    #[inline]
    pub fn patch_of(self, sector: u32) -> (&'a Patch, usize) {
        let info = &self.graph.sectors[sector as usize];
        (&self.patches[info.patch as usize], info.local as usize)
    }

    /// The patch that a portal side is in, and what that patch knows of it.
    pub fn portal_side(self, side: PortalSideId) -> (&'a Patch, &'a PortalSide) {
        let info = &self.graph.sides[side as usize];
        let (patch, sector) = self.patch_of(info.sector);
        (patch, &patch.portal_sides[patch.sectors[sector].portal_sides.start + info.lane as usize])
    }

    /// Every sector of a frame that is open to the team, with its number and patch.
    #[inline]
    pub fn sectors_in(self, frame: IVec2) -> impl Iterator<Item = (u32, &'a Patch, &'a Sector)> {
        self.view.map.layers_in(frame).flat_map(move |layer| {
            let index = self.view.map.patch_on(layer, frame);
            let patch = &self.patches[index];
            let sectors = (self.graph.first_sector[index]..).zip(&patch.sectors);
            sectors
                .filter(move |(_, sector)| sector.is_open(self.view))
                .map(move |(number, sector)| (number, patch, sector))
        })
    }
}
