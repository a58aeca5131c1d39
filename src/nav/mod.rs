//! What one class can do on the map: links, moves, the rule of passage, sectors, portals and
//! surfaces. All of it is derived from the map, and rebuilt frame by frame.

mod altitudes;
mod bitgrid;
mod derive;
mod field;
mod graph;
mod grid;
mod height;
mod landmarks;
mod passage;
mod patch;
mod portal_sides;
mod set;
mod smooth;

use std::sync::OnceLock;

use glam::IVec2;

pub(crate) use graph::{Graph, PortalSideId};
pub(crate) use grid::{NavGrid, flag};
pub(crate) use landmarks::GoalBounds;
pub(crate) use passage::Slide;
pub(crate) use patch::{Patch, Sector, extend_to, reverse};
pub(crate) use set::Navs;
pub(crate) use smooth::{Corner, Smoother, total_cost};

use crate::geometry::Area;
use crate::map::{FRAME_SHIFT, Map, Node};
use crate::profile::zone;
use crate::workers::Workers;
use altitudes::Altitudes;
use grid::{Grid, Traits};
use patch::Place;
use portal_sides::PortalSide;

#[derive(Clone, Debug)]
pub(crate) struct Nav {
    /// What a flying class moves on, in place of the map.
    sky: Option<Map>,
    grid: Grid,
    patches: Vec<Patch>,
    /// Renewed when first needed, so that many edits in a row pay for it once.
    graph: OnceLock<Graph>,
}

impl Nav {
    pub fn build(map: &Map, traits: Traits, workers: &Workers) -> Self {
        if traits.flying {
            let sky = Map::level(map.bounds);
            let mut nav = Self::build_on(&sky, traits, workers);
            nav.grid.altitudes = Some(Altitudes::new(map));
            return Self { sky: Some(sky), ..nav };
        }
        Self::build_on(map, traits, workers)
    }

    fn build_on(map: &Map, traits: Traits, workers: &Workers) -> Self {
        let patches = vec![Patch::default(); map.patch_count()];
        let mut nav = Self { sky: None, grid: Grid::blank(map, traits), patches, graph: OnceLock::new() };
        nav.update(map, map.bounds, workers);
        nav
    }

    /// Rebuilds what a change to the map's cells in `changed` can affect.
    pub fn update(&mut self, map: &Map, changed: Area, workers: &Workers) {
        zone!("rebuild frames");
        if let Some(altitudes) = &mut self.grid.altitudes {
            return altitudes.update(map, changed);
        }
        // Doors look one move past the border, and the hops to them end there.
        let affected = self.grid.derive(map, changed, workers).grown(2).clipped(map.bounds);
        let mut stale = Vec::new();
        for frame in affected.blocks(FRAME_SHIFT).cells() {
            for layer in map.layers_in(frame) {
                let area = Area::of_block(frame, FRAME_SHIFT).clipped(map.layer_area(layer).unwrap_or_default());
                stale.push((map.patch_on(layer, frame), Place { layer, area }));
            }
        }
        let view = NavGrid::new(map, &self.grid);
        let rebuilt = workers.map(&stale, |&(_, place)| Patch::build(view, place));
        stale.iter().zip(rebuilt).for_each(|(&(index, _), patch)| self.patches[index] = patch);
        self.graph.take();
    }

    pub fn traits(&self) -> &Traits {
        &self.grid.traits
    }

    #[inline]
    pub fn view<'a>(&'a self, map: &'a Map) -> NavGrid<'a> {
        NavGrid::new(self.sky.as_ref().unwrap_or(map), &self.grid)
    }

    pub fn is_current(&self) -> bool {
        self.graph.get().is_some()
    }

    #[inline]
    pub fn hierarchy<'a>(&'a self, map: &'a Map) -> NavHierarchy<'a> {
        let view = self.view(map);
        NavHierarchy {
            view,
            patches: &self.patches,
            graph: self.graph.get_or_init(|| Graph::build(view, &self.patches)),
        }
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
        let patch = self.view.map.patch_of(node, cell);
        self.patches[patch].sector_at(cell).map(|local| self.graph.first_sector[patch] + local as u32)
    }

    /// A sector's patch, and its place among that patch's sectors.
    #[inline]
    pub fn patch_of(self, sector: u32) -> (&'a Patch, usize) {
        let info = &self.graph.sectors[sector as usize];
        (&self.patches[info.patch as usize], info.local as usize)
    }

    /// A portal side's portal side, and the patch that it is in.
    pub fn portal_side(self, side: PortalSideId) -> (&'a Patch, &'a PortalSide) {
        let info = &self.graph.sides[side as usize];
        let (patch, sector) = self.patch_of(info.sector);
        (patch, &patch.portal_sides[patch.sectors[sector].portal_sides.start + info.lane as usize])
    }

    /// Every sector of a frame, with its number and patch.
    #[inline]
    pub fn sectors_in(self, frame: IVec2) -> impl Iterator<Item = (u32, &'a Patch, &'a Sector)> {
        self.view.map.layers_in(frame).flat_map(move |layer| {
            let index = self.view.map.patch_on(layer, frame);
            let patch = &self.patches[index];
            (self.graph.first_sector[index]..).zip(&patch.sectors).map(move |(number, sector)| (number, patch, sector))
        })
    }
}
