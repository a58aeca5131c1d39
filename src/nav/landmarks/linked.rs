//! Landmark distances that allow for one class's links.
//!
//! Each end of a link is one more node after the portals, a *hub*. Every link counts as open both ways, so opening
//! or closing one changes nothing here.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::Survey;
use super::distances::{Distances, Net};
use super::sites::Sites;
use super::table::Landmarks;
use crate::nav::hierarchy::{COST_UNIT, Graph, Patch};

/// More hubs than this in one sector count as being in one place, so that their pairs stay few.
const MOST_PAIRED: usize = 8;
/// A dearer link counts as costing so many cells, which keeps the table fine enough for the rest.
const MOST_COST: f32 = 1024.0;

/// An end of a link. Hub `n ^ 1` is the other end of hub `n`.
#[derive(Clone, Debug)]
pub(crate) struct Hub {
    at: Vec2,
    cell: IVec2,
    /// That of crossing the link.
    cost: f32,
    patch: Arc<Patch>,
    /// The number of that patch, and the place of the hub's sector among its own.
    place: [u32; 2],
}

impl Hub {
    /// `cell` is the one of `sector` that the end is tied to.
    pub fn new(graph: &Graph, patches: &[Arc<Patch>], (at, cell, sector): (Vec2, IVec2, u32), cost: f32) -> Self {
        let info = &graph.sectors[sector as usize];
        Self { at, cell, cost, patch: patches[info.patch as usize].clone(), place: [info.patch, info.local] }
    }

    /// Its sector, unless its patch has been rebuilt.
    pub fn sector(&self, graph: &Graph, patches: &[Arc<Patch>]) -> Option<u32> {
        Arc::ptr_eq(&self.patch, &patches[self.place[0] as usize]).then(|| self.sector_in(graph))
    }

    fn sector_in(&self, graph: &Graph) -> u32 {
        graph.first_sector[self.place[0] as usize] + self.place[1]
    }

    fn units_to_side(&self, lane: usize) -> u32 {
        units(self.patch.cost_to_side(self.place[1] as usize, lane, self.cell))
    }
}

impl PartialEq for Hub {
    fn eq(&self, other: &Self) -> bool {
        (self.at, self.cell, self.cost, self.place) == (other.at, other.cell, other.cost, other.place)
            && Arc::ptr_eq(&self.patch, &other.patch)
    }
}

fn units(cost: f32) -> u32 {
    ((cost.min(MOST_COST) / COST_UNIT) as u32).max(1)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LinkedLandmarks {
    pub table: Landmarks,
    pub hubs: Vec<Option<Hub>>,
    /// The rebuilds of the hierarchy that it has caught up with.
    rebuilds: u64,
    /// For each of the graph's components, the first that links join it to.
    groups: Vec<u32>,
    sites: Vec<Sites>,
    distances: Distances,
}

impl LinkedLandmarks {
    /// Catches up with the hierarchy that `survey` is of, and with new hubs. These are no fewer than before.
    pub fn repair(&mut self, survey: &Survey, graph: &Graph, patches: &[Arc<Patch>], hubs: Vec<Option<Hub>>) {
        let net = Linked::new(graph, &hubs);
        let (mut suspects, mut is_reconnected) = (Vec::new(), false);
        match survey.changes_since(self.rebuilds).filter(|_| !self.hubs.is_empty()) {
            Some(changes) => {
                for change in changes {
                    self.distances.renumber(&change.renumbering, &mut self.table);
                    suspects = suspects.into_iter().filter_map(|portal| change.renumbering.get(portal)).collect();
                    suspects.extend(&change.touched);
                    is_reconnected |= change.is_reconnected;
                }
            }
            // The distances on foot are a good start.
            None => {
                *self = Self { table: survey.table.clone(), distances: survey.distances.clone(), ..Self::default() };
                is_reconnected = true;
            }
        }
        self.suspect_hubs(&net, patches, &mut suspects);
        let groups = net.groups();
        if is_reconnected || groups != self.groups {
            self.sites = Sites::choose(graph, &survey.areas, |component| groups[component as usize]);
        }
        let landmarks: Vec<_> = self.sites.iter().map(|sites| sites.portals(graph, patches)).collect();
        self.distances.repair(&net, &suspects, &landmarks, &mut self.table);
        (self.hubs, self.groups, self.rebuilds) = (hubs, groups, survey.rebuilds);
    }

    /// Adds each hub that has changed, and every node that it has or had a hop to. Those of a patch that has been
    /// rebuilt are suspects already.
    fn suspect_hubs(&self, net: &Linked, patches: &[Arc<Patch>], suspects: &mut Vec<u32>) {
        let (first_hub, mut sectors) = (net.graph.portal_count() as u32, Vec::new());
        for (number, hub) in (0..).zip(net.hubs) {
            let former = self.hubs.get(number as usize);
            if former != Some(hub) {
                suspects.extend([first_hub + number, first_hub + (number ^ 1)]);
                let both = former.into_iter().flatten().chain(hub);
                sectors.extend(both.filter_map(|hub| hub.sector(net.graph, patches)));
            }
        }
        sectors.sort_unstable();
        sectors.dedup();
        for sector in sectors {
            suspects.extend(net.graph.sides_of(sector).iter().map(|side| side / 2));
            suspects.extend(net.hubs_in(sector).map(|(number, _)| first_hub + number as u32));
        }
    }
}

/// The graph with the hubs.
struct Linked<'a> {
    graph: &'a Graph,
    hubs: &'a [Option<Hub>],
    /// Each hub's sector and number, sorted.
    by_sector: Vec<(u32, usize)>,
    /// Those sectors.
    has_hub: fixedbitset::FixedBitSet,
}

impl<'a> Linked<'a> {
    fn new(graph: &'a Graph, hubs: &'a [Option<Hub>]) -> Self {
        let numbered = hubs.iter().enumerate();
        let mut by_sector: Vec<_> =
            numbered.filter_map(|(number, hub)| Some((hub.as_ref()?.sector_in(graph), number))).collect();
        by_sector.sort_unstable();
        Self { graph, hubs, has_hub: by_sector.iter().map(|hub| hub.0 as usize).collect(), by_sector }
    }

    #[inline]
    fn hubs_in(&self, sector: u32) -> impl Iterator<Item = (usize, &'a Hub)> + Clone {
        let first = match self.has_hub.contains(sector as usize) {
            true => self.by_sector.partition_point(|hub| hub.0 < sector),
            false => self.by_sector.len(),
        };
        let numbers = self.by_sector[first..].iter().take_while(move |hub| hub.0 == sector);
        numbers.filter_map(|&(_, number)| Some((number, self.hubs[number].as_ref()?)))
    }

    fn groups(&self) -> Vec<u32> {
        let mut groups: Vec<u32> = (0..self.graph.surfaces.len() as u32).collect();
        let first_of = |groups: &mut [u32], mut member: u32| {
            while groups[member as usize] != member {
                groups[member as usize] = groups[groups[member as usize] as usize];
                member = groups[member as usize];
            }
            member
        };
        for ends in self.hubs.as_chunks::<2>().0 {
            if let [Some(from), Some(to)] = ends {
                let [a, b] =
                    [from, to].map(|hub| first_of(&mut groups, self.graph.component(hub.sector_in(self.graph))));
                groups[a.max(b) as usize] = a.min(b);
            }
        }
        (0..groups.len()).for_each(|member| groups[member] = groups[groups[member] as usize]);
        groups
    }
}

impl Net for Linked<'_> {
    fn len(&self) -> usize {
        self.graph.portal_count() + self.hubs.len()
    }

    #[inline(always)]
    fn for_each_hop(&self, node: usize, mut visit: impl FnMut(usize, u32)) {
        let first_hub = self.graph.portal_count();
        let Some(own) = node.checked_sub(first_hub) else {
            self.graph.for_each_hop(node, &mut visit);
            for side in &self.graph.sides[2 * node..2 * node + 2] {
                for (number, hub) in self.hubs_in(side.sector) {
                    visit(first_hub + number, hub.units_to_side(side.lane as usize));
                }
            }
            return;
        };
        let Some(hub) = &self.hubs[own] else { return };
        let sector = hub.sector_in(self.graph);
        visit(first_hub + (own ^ 1), units(hub.cost));
        for (lane, &side) in self.graph.sides_of(sector).iter().enumerate() {
            visit(side as usize / 2, hub.units_to_side(lane));
        }
        let (beside, weight) = (self.hubs_in(sector), hub.patch.weights.map_or(1.0, |weights| weights.0));
        let is_crowd = beside.clone().nth(MOST_PAIRED).is_some();
        // In a crowd, the first has a hop to each of the others.
        let is_first = beside.clone().next().is_some_and(|(first, _)| first == own);
        for (number, other) in beside.take(if is_crowd && !is_first { 1 } else { usize::MAX }) {
            visit(first_hub + number, units(if is_crowd { 0.0 } else { hub.at.distance(other.at) * weight }));
        }
    }
}
