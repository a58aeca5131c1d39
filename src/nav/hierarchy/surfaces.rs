//! Which sectors are connected: with every gate shut, and with every gate open.

use super::graph::Graph;
use crate::geometry::Area;
use crate::profile::zone;

const UNLABELLED: u32 = u32::MAX;

/// How some patches tie into the graph. While this stays the same, so do the surfaces.
#[derive(PartialEq)]
pub(super) struct Adjacency {
    sector_counts: Vec<usize>,
    /// Two sectors with a portal between them, and whether a gate can block it.
    pairs: Vec<(u32, u32, bool)>,
}

impl Graph {
    pub(super) fn adjacency(&self, patches: &[usize]) -> Adjacency {
        let sectors = patches.iter().map(|&patch| self.sectors_of(patch..patch + 1));
        let pairs_of = |sector| {
            self.sides_of(sector)
                .iter()
                .map(move |&side| (sector, self.sector_behind(side ^ 1), self.is_gated(side / 2)))
        };
        let mut pairs: Vec<_> = sectors.clone().flatten().flat_map(pairs_of).collect();
        pairs.sort_unstable();
        pairs.dedup();
        Adjacency { sector_counts: sectors.map(|sectors| sectors.len()).collect(), pairs }
    }

    /// Numbers the surfaces in the order of their first sectors. `areas` holds each patch's cells.
    pub(super) fn label_surfaces(&mut self, areas: &[Area]) {
        zone!("label surfaces");
        let mut sets = Sets::new(self.sectors.len());
        for (portal, [a, b]) in (0..).zip(self.sides.as_chunks::<2>().0) {
            if !self.is_gated(portal) {
                sets.join(a.sector, b.sector);
            }
        }
        self.surfaces.clear();
        for sector in 0..self.sectors.len() {
            let (first, area) = (sets.first(sector as u32) as usize, areas[self.sectors[sector].patch as usize]);
            let mut surface = if first == sector { UNLABELLED } else { self.sectors[first].surface };
            match self.surfaces.get_mut(surface as usize) {
                Some(known) => *known = known.union(area),
                None => {
                    surface = self.surfaces.len() as u32;
                    self.surfaces.push(area);
                }
            }
            self.sectors[sector].surface = surface;
        }

        let mut sets = Sets::new(self.surfaces.len());
        let mut is_gateway = vec![false; if self.gating.is_empty() { 0 } else { self.sectors.len() }];
        for portal in (0..self.gating.len() as u32).filter(|&portal| self.is_gated(portal)) {
            let sectors = [2 * portal, 2 * portal + 1].map(|side| self.sector_behind(side));
            let [a, b] = sectors.map(|sector| self.surface(sector));
            sets.join(a, b);
            sectors.into_iter().for_each(|sector| is_gateway[sector as usize] |= a != b);
        }
        let gateways = (0..).zip(is_gateway).filter(|&(_, is_gateway)| is_gateway);
        self.gateways = gateways.map(|(sector, _)| (self.surface(sector), sector)).collect();
        self.gateways.sort_unstable();
        self.components = (0..self.surfaces.len() as u32).map(|surface| sets.first(surface)).collect();
    }
}

/// Disjoint sets of numbers. Each number leads to a lower one of its set, or to itself.
struct Sets(Vec<u32>);

impl Sets {
    fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    #[inline]
    fn first(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let skipped = self.0[self.0[member as usize] as usize];
            (self.0[member as usize], member) = (skipped, skipped);
        }
        member
    }

    #[inline]
    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.first(a), self.first(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}
