//! What a search reads of one class: its grid, its hierarchy and its landmarks.

use std::sync::Arc;

use glam::IVec2;

use super::grid::NavGrid;
use super::hierarchy::{Gating, Graph, Patch, PortalSide, PortalSideId, Sector};
use super::landmarks::Survey;
use crate::map::Node;

/// A [`NavGrid`] together with the hierarchy above it.
#[derive(Clone, Copy)]
pub(crate) struct NavHierarchy<'a> {
    pub view: NavGrid<'a>,
    pub patches: &'a [Arc<Patch>],
    pub graph: &'a Graph,
    /// Its landmarks are measured with every gate open, so that they hold for every team.
    pub survey: &'a Survey,
}

impl<'a> NavHierarchy<'a> {
    /// The same with a team's gates open, or with all shut.
    #[inline]
    pub fn for_team(self, team: Option<u32>) -> Self {
        Self { view: self.view.for_team(team), ..self }
    }

    /// The same [as a team plans on it](NavGrid::for_planning).
    #[inline]
    pub fn for_planning(self, team: Option<u32>, breach: bool) -> Self {
        Self { view: self.view.for_planning(team, breach), ..self }
    }

    /// The seconds to break what is entered on leaving a sector by a portal side.
    #[inline]
    pub fn breach_seconds(self, side: PortalSideId) -> f32 {
        if self.graph.gating(side / 2) == Gating::Free {
            return 0.0;
        }
        let (_, side) = self.portal_side(side);
        self.view.breach_seconds(side.node, side.direction)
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
            let patch = &*self.patches[index];
            let sectors = (self.graph.first_sector[index]..).zip(&patch.sectors);
            sectors
                .filter(move |(_, sector)| sector.is_open(self.view))
                .map(move |(number, sector)| (number, patch, sector))
        })
    }
}
