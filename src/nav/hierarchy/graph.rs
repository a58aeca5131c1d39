//! The portals of the whole map as one graph.
//!
//! Sectors and portals are numbered patch by patch, so their numbers depend on the present map
//! alone. After an edit the rebuilt patches are spliced in, and the numbers behind them shift.

use std::ops::Range;

use crate::geometry::Area;

/// A portal side, numbered so that `side / 2` is its portal and `side ^ 1` the other side.
pub(crate) type PortalSideId = u32;

/// Hops cost whole multiples of this, and at least one. Sums of them are then exact, so a repaired
/// distance equals one that is measured anew.
pub(in crate::nav) const COST_UNIT: f32 = 0.125;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// The side of the next portal on which the hop comes out.
    pub to: PortalSideId,
    pub cost: f32,
}

impl Edge {
    /// The hop to a side of the same sector.
    #[inline(always)]
    fn new(side: PortalSideId, units: i32) -> Self {
        Self { to: side ^ 1, cost: units as f32 * COST_UNIT }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SideInfo {
    pub sector: u32,
    pub lane: u32,
}

/// The gates that must be open for a portal to be passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::nav) enum Gating {
    Free,
    /// The one in this slot.
    One(u32),
    Several,
}

#[derive(Clone, Debug)]
pub(crate) struct SectorInfo {
    pub patch: u32,
    /// Its place among its patch's sectors.
    pub local: u32,
    pub surface: u32,
    /// Its part of the graph's `side_ids`.
    pub(in crate::nav) sides: Range<u32>,
    /// Where its rows begin among the graph's costs.
    pub(in crate::nav) first_cost: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub sides: Vec<SideInfo>,
    pub sectors: Vec<SectorInfo>,
    /// For each surface, a box round its patches. A surface is what is connected with every gate shut.
    pub surfaces: Vec<Area>,
    /// For each patch, and then the number of sectors.
    pub first_sector: Vec<u32>,
    /// The lowest weight anywhere, which keeps heuristics admissible.
    pub fastest: f32,
    /// Whether every usable node has that weight.
    pub even_pace: bool,
    /// For each patch, and then the number of portals. A portal counts with its first side's patch.
    pub(in crate::nav) first_portal: Vec<u32>,
    /// The number of each portal side, sector by sector.
    pub(in crate::nav) side_ids: Vec<PortalSideId>,
    /// What the hops cost in [`COST_UNIT`]s, sector by sector. Patches hold them too, but a search wants them close together.
    pub(in crate::nav) costs: Vec<i32>,
    /// For each surface, the first that it is connected to with every gate open.
    pub(in crate::nav) components: Vec<u32>,
    /// Each surface and each of its sectors from which a gate leads to another surface, sorted.
    pub(super) gateways: Vec<(u32, u32)>,
    /// For each portal. Empty on a map without gates.
    pub(in crate::nav) gating: Vec<Gating>,
}

/// The hops from one portal side across its sector.
#[derive(Clone, Copy)]
pub(crate) struct Edges<'a> {
    pub(in crate::nav) sides: &'a [PortalSideId],
    pub(in crate::nav) costs: &'a [i32],
}

impl<'a> Edges<'a> {
    /// By lane, with the hop back to the side itself.
    #[inline(always)]
    pub fn all(self) -> impl DoubleEndedIterator<Item = Edge> + 'a {
        self.sides.iter().zip(self.costs).map(|(&side, &cost)| Edge::new(side, cost))
    }
}

impl Graph {
    pub fn portal_count(&self) -> usize {
        self.sides.len() / 2
    }

    /// The hops across the sector that a portal side opens on.
    #[inline(always)]
    pub fn edges(&self, side: PortalSideId) -> Edges<'_> {
        let SideInfo { sector, lane } = self.sides[side as usize];
        let (info, sides) = (&self.sectors[sector as usize], self.sides_of(sector));
        let row = info.first_cost as usize + lane as usize * sides.len();
        Edges { sides, costs: &self.costs[row..row + sides.len()] }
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

    /// Sectors share this number if they are connected with every gate open.
    #[inline]
    pub fn component(&self, sector: u32) -> u32 {
        self.components[self.surface(sector) as usize]
    }

    /// Whether any gate leads from one surface to another.
    #[inline]
    pub fn has_gateways(&self) -> bool {
        !self.gateways.is_empty()
    }

    /// The portal sides by which gates lead from a surface to another.
    pub fn gateways_from(&self, surface: u32) -> impl Iterator<Item = PortalSideId> {
        let own = self.gateways[self.gateways.partition_point(|&(other, _)| other < surface)..].iter();
        let sides = own.take_while(move |&&(other, _)| other == surface).flat_map(|&(_, sector)| self.sides_of(sector));
        sides.copied().filter(move |&side| self.surface(self.sector_behind(side ^ 1)) != surface)
    }

    #[inline]
    pub(in crate::nav) fn is_gated(&self, portal: u32) -> bool {
        self.gating(portal) != Gating::Free
    }

    #[inline(always)]
    pub(in crate::nav) fn gating(&self, portal: u32) -> Gating {
        self.gating.get(portal as usize).copied().unwrap_or(Gating::Free)
    }

    /// The sectors of some patches.
    pub(in crate::nav) fn sectors_of(&self, patches: Range<usize>) -> Range<u32> {
        self.first_sector[patches.start]..self.first_sector[patches.end]
    }
}
