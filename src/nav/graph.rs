//! The map-wide tables: portals joined by hops, and the surfaces that they make.
//!
//! They depend on the patches alone, so an edited map and a fresh one get the same tables.

use std::ops::Range;

use super::grid::NavGrid;
use super::landmarks::Landmarks;
use super::patch::Patch;
use crate::geometry::{Area, DIRECTIONS};
use crate::profile::zone;

/// A portal side, numbered so that `portal side / 2` is its portal and `portal side ^ 1` the portal's other side.
pub(crate) type PortalSideId = u32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// The side of the next portal on which the hop comes out.
    pub to: PortalSideId,
    pub cost: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SideInfo {
    pub sector: u32,
    pub lane: u32,
    edges: Range<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct SectorInfo {
    pub patch: u32,
    /// Its place among its patch's sectors.
    pub local: u32,
    pub surface: u32,
    sides: Range<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub sides: Vec<SideInfo>,
    pub sectors: Vec<SectorInfo>,
    /// For each surface, a box round its patches.
    pub surfaces: Vec<Area>,
    /// For each patch.
    pub first_sector: Vec<u32>,
    pub landmarks: Landmarks,
    /// The lowest weight anywhere, which keeps heuristics admissible.
    pub fastest: f32,
    /// Whether every usable node has that weight.
    pub even_pace: bool,
    edges: Vec<Edge>,
    /// The portal side of each portal side, patch by patch.
    side_ids: Vec<PortalSideId>,
}

impl Graph {
    pub(super) fn build(view: NavGrid, patches: &[Patch]) -> Self {
        zone!("renew graph");
        let weights = patches.iter().filter_map(|patch| patch.weights);
        let (fastest, slowest) = weights.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((1.0, 1.0));
        let mut graph =
            Self { fastest, even_pace: fastest == slowest, side_ids: pair_sides(view, patches), ..Self::default() };
        graph.sides.resize(graph.side_ids.len(), SideInfo::default());

        let mut first_side = 0;
        for (index, patch) in patches.iter().enumerate() {
            graph.first_sector.push(graph.sectors.len() as u32);
            for (local, sector) in patch.sectors.iter().enumerate() {
                let portal_sides = first_side + sector.portal_sides.start..first_side + sector.portal_sides.end;
                let sides = &graph.side_ids[portal_sides.clone()];
                for (lane, &side) in sides.iter().enumerate() {
                    let start = graph.edges.len() as u32;
                    let others = sides.iter().enumerate().filter(|&(other, _)| other != lane);
                    graph.edges.extend(
                        others.map(|(other, &to)| Edge { to: to ^ 1, cost: patch.hop(local, lane, other).cost }),
                    );
                    graph.sides[side as usize] = SideInfo {
                        sector: graph.sectors.len() as u32,
                        lane: lane as u32,
                        edges: start..graph.edges.len() as u32,
                    };
                }
                let sides = portal_sides.start as u32..portal_sides.end as u32;
                graph.sectors.push(SectorInfo { patch: index as u32, local: local as u32, surface: u32::MAX, sides });
            }
            first_side += patch.portal_sides.len();
        }
        graph.edges.shrink_to_fit();
        graph.label_surfaces(patches);
        graph.landmarks = Landmarks::build(&graph);
        graph
    }

    pub fn portal_count(&self) -> usize {
        self.sides.len() / 2
    }

    /// The hops across the sector that a portal side opens on.
    #[inline]
    pub fn edges(&self, side: PortalSideId) -> &[Edge] {
        let edges = &self.sides[side as usize].edges;
        &self.edges[edges.start as usize..edges.end as usize]
    }

    /// A sector's portal sides, by lane.
    #[inline]
    pub fn sides_of(&self, sector: u32) -> &[PortalSideId] {
        let sides = &self.sectors[sector as usize].sides;
        &self.side_ids[sides.start as usize..sides.end as usize]
    }

    #[inline]
    pub fn sector_behind(&self, side: PortalSideId) -> u32 {
        self.sides[side as usize].sector
    }

    #[inline]
    pub fn surface(&self, sector: u32) -> u32 {
        self.sectors[sector as usize].surface
    }

    fn label_surfaces(&mut self, patches: &[Patch]) {
        let mut todo = Vec::new();
        for seed in 0..self.sectors.len() as u32 {
            let mut area: Option<Area> = None;
            todo.push(seed);
            while let Some(sector) = todo.pop() {
                let info = &mut self.sectors[sector as usize];
                if info.surface == u32::MAX {
                    info.surface = self.surfaces.len() as u32;
                    let own = patches[info.patch as usize].place.area;
                    area = Some(area.map_or(own, |area| area.union(own)));
                    todo.extend(self.sides_of(sector).iter().map(|side| self.sector_behind(side ^ 1)));
                }
            }
            self.surfaces.extend(area);
        }
    }
}

fn pair_sides(view: NavGrid, patches: &[Patch]) -> Vec<PortalSideId> {
    let mut count = 0;
    let first_side: Vec<usize> = patches.iter().map(|patch| (count, count += patch.portal_sides.len()).0).collect();
    let (mut sides, mut next) = (vec![0; count], 0);
    for (patch, first) in patches.iter().zip(&first_side) {
        for (index, portal_side) in
            patch.portal_sides.iter().enumerate().filter(|(_, portal_side)| portal_side.direction < 4)
        {
            let beyond = view.step(portal_side.node, portal_side.direction);
            let other = view.map.patch_of(beyond, portal_side.cell + DIRECTIONS[portal_side.direction]);
            let twin = patches[other]
                .portal_sides
                .iter()
                .position(|twin| (twin.node, twin.direction) == (beyond, portal_side.direction ^ 4));
            debug_assert!(twin.is_some(), "the portal_side at {} has no other side", portal_side.cell);
            sides[first + index] = next;
            sides[twin.map_or(first + index, |twin| first_side[other] + twin)] = next + 1;
            next += 2;
        }
    }
    debug_assert_eq!(next as usize, count, "a portal_side has no other side");
    sides
}
