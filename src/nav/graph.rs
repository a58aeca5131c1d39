//! The map-wide tables: portals joined by hops, and the surfaces that they make.
//!
//! They depend on the patches alone, so an edited map and a fresh one get the same tables.

use std::ops::Range;

use super::grid::View;
use super::landmarks::Landmarks;
use super::patch::Patch;
use crate::geometry::{Area, DIRECTIONS};
use crate::profile::zone;

/// A door, numbered so that `gate / 2` is its portal and `gate ^ 1` the portal's other side.
pub(crate) type Gate = u32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// The side of the next portal on which the hop comes out.
    pub to: Gate,
    pub cost: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct GateInfo {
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
    gates: Range<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub gates: Vec<GateInfo>,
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
    /// The gate of each door, patch by patch.
    door_gates: Vec<Gate>,
}

impl Graph {
    pub(super) fn build(view: View, patches: &[Patch]) -> Self {
        zone!("renew graph");
        let weights = patches.iter().filter_map(|patch| patch.weights);
        let (fastest, slowest) = weights.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((1.0, 1.0));
        let mut graph =
            Self { fastest, even_pace: fastest == slowest, door_gates: pair_doors(view, patches), ..Self::default() };
        graph.gates.resize(graph.door_gates.len(), GateInfo::default());

        let mut first_door = 0;
        for (index, patch) in patches.iter().enumerate() {
            graph.first_sector.push(graph.sectors.len() as u32);
            for (local, sector) in patch.sectors.iter().enumerate() {
                let doors = first_door + sector.doors.start..first_door + sector.doors.end;
                let gates = &graph.door_gates[doors.clone()];
                for (lane, &gate) in gates.iter().enumerate() {
                    let start = graph.edges.len() as u32;
                    let others = gates.iter().enumerate().filter(|&(other, _)| other != lane);
                    graph.edges.extend(
                        others.map(|(other, &to)| Edge { to: to ^ 1, cost: patch.hop(local, lane, other).cost }),
                    );
                    graph.gates[gate as usize] = GateInfo {
                        sector: graph.sectors.len() as u32,
                        lane: lane as u32,
                        edges: start..graph.edges.len() as u32,
                    };
                }
                let gates = doors.start as u32..doors.end as u32;
                graph.sectors.push(SectorInfo { patch: index as u32, local: local as u32, surface: u32::MAX, gates });
            }
            first_door += patch.doors.len();
        }
        graph.edges.shrink_to_fit();
        graph.label_surfaces(patches);
        graph.landmarks = Landmarks::build(&graph);
        graph
    }

    pub fn portal_count(&self) -> usize {
        self.gates.len() / 2
    }

    /// The hops across the sector that a gate opens on.
    #[inline]
    pub fn edges(&self, gate: Gate) -> &[Edge] {
        let edges = &self.gates[gate as usize].edges;
        &self.edges[edges.start as usize..edges.end as usize]
    }

    /// A sector's gates, by lane.
    #[inline]
    pub fn gates_of(&self, sector: u32) -> &[Gate] {
        let gates = &self.sectors[sector as usize].gates;
        &self.door_gates[gates.start as usize..gates.end as usize]
    }

    #[inline]
    pub fn sector_behind(&self, gate: Gate) -> u32 {
        self.gates[gate as usize].sector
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
                    todo.extend(self.gates_of(sector).iter().map(|gate| self.sector_behind(gate ^ 1)));
                }
            }
            self.surfaces.extend(area);
        }
    }
}

fn pair_doors(view: View, patches: &[Patch]) -> Vec<Gate> {
    let mut count = 0;
    let first_door: Vec<usize> = patches.iter().map(|patch| (count, count += patch.doors.len()).0).collect();
    let (mut gates, mut next) = (vec![0; count], 0);
    for (patch, first) in patches.iter().zip(&first_door) {
        for (index, door) in patch.doors.iter().enumerate().filter(|(_, door)| door.direction < 4) {
            let beyond = view.step(door.node, door.direction);
            let other = view.map.patch_of(beyond, door.cell + DIRECTIONS[door.direction]);
            let twin = patches[other]
                .doors
                .iter()
                .position(|twin| (twin.node, twin.direction) == (beyond, door.direction ^ 4));
            debug_assert!(twin.is_some(), "the door at {} has no other side", door.cell);
            gates[first + index] = next;
            gates[twin.map_or(first + index, |twin| first_door[other] + twin)] = next + 1;
            next += 2;
        }
    }
    debug_assert_eq!(next as usize, count, "a door has no other side");
    gates
}
