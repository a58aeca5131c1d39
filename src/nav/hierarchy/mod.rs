//! What stands above a class's grid: patches, their sectors, and the graph of their portals.

mod field;
mod graph;
mod nearby;
mod patch;
mod portals;
mod sector;
mod splice;
mod surfaces;
mod sweep;
mod thinning;

use std::sync::Arc;

use super::grid::{NavGrid, Place, frame_round};
use crate::geometry::{Area, at_least, at_most};
use crate::profile::zone;
use crate::workers::Workers;
pub(super) use graph::{COST_UNIT, Gating};
pub(crate) use graph::{Edge, Graph, PortalSideId};
pub(crate) use patch::Patch;
pub(super) use portals::PortalSide;
pub(crate) use sector::Sector;
pub(super) use splice::Renumbering;

/// Once more than one patch in this many is rebuilt, labelling all surfaces anew is quicker than finding out whether to.
const COMPARED_SHARE: usize = 16;

/// What a rebuild did to the graph.
#[derive(Debug)]
pub(super) struct Change {
    pub renumbering: Renumbering,
    /// Every portal that is new, or one of whose hops has come, gone or changed its cost.
    pub touched: Vec<u32>,
    /// Whether sectors have come or gone, or have other neighbours.
    pub is_reconnected: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Hierarchy {
    pub patches: Vec<Arc<Patch>>,
    /// Each patch's cells and weights again, close together for the passes over all of them.
    pub areas: Vec<Area>,
    weights: Vec<Option<(f32, f32)>>,
    pub graph: Graph,
}

impl Hierarchy {
    /// Adds patches with nothing in them, up to a count.
    fn grow(&mut self, count: usize) {
        if self.patches.len() < count {
            self.patches.resize(count, Arc::default());
            self.areas.resize(count, Area::default());
            self.weights.resize(count, None);
            self.graph.grow(count);
        }
    }

    /// Rebuilds the patches of the frames that hold some boxes, and mends the rest where that changes it.
    pub fn rebuild(&mut self, view: NavGrid, stale: &[Area], workers: &Workers) -> Change {
        zone!("rebuild frames");
        let is_first_build = self.patches.is_empty();
        self.grow(view.map.patch_count());
        let mut places: Vec<Place> =
            stale.iter().flat_map(|part| Place::all_in(view.map, frame_round(*part))).collect();
        places.sort_unstable_by_key(|place| place.patch(view.map));
        let numbers: Vec<usize> = places.iter().map(|place| place.patch(view.map)).collect();
        // The old patches go first, so that the new ones get their memory.
        let blank = Arc::<Patch>::default();
        let retire =
            |&number: &usize| (number, std::mem::replace(&mut self.patches[number], blank.clone()).first_sides.clone());
        let replaced: Vec<_> = numbers.iter().map(retire).collect();
        let rebuilt = workers.map(&places, |&place| {
            let mut patch = Patch::build(view, place);
            if is_first_build {
                patch.pull_hops(view);
            }
            Some(Arc::new(patch))
        });
        for (&number, patch) in numbers.iter().zip(rebuilt.into_iter().flatten()) {
            (self.areas[number], self.weights[number]) = (patch.place.area, patch.weights);
            self.patches[number] = patch;
        }

        let graph = &mut self.graph;
        let weights = self.weights.iter().flatten().copied();
        let (fastest, slowest) = weights.reduce(|a, b| (at_most(a.0, b.0), at_least(a.1, b.1))).unwrap_or((1.0, 1.0));
        (graph.fastest, graph.even_pace) = (fastest, fastest == slowest);

        // After many edits something is all but sure to be connected otherwise.
        let is_worth_comparing = numbers.len() * COMPARED_SHARE <= self.patches.len().max(COMPARED_SHARE.pow(2));
        let before = is_worth_comparing.then(|| graph.adjacency(&numbers));
        let renumbering = graph.splice(view, &self.patches, &replaced);
        let is_reconnected = before.is_none_or(|before| graph.adjacency(&numbers) != before);
        if is_reconnected {
            graph.label_surfaces(&self.areas);
        }

        let sectors = numbers.iter().flat_map(|&patch| graph.sectors_of(patch..patch + 1));
        let mut touched: Vec<u32> = sectors.flat_map(|sector| graph.sides_of(sector)).map(|side| side / 2).collect();
        touched.sort_unstable();
        touched.dedup();
        Change { renumbering, touched, is_reconnected }
    }
}
