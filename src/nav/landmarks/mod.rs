//! Lower bounds on the cost between portals, which guide the coarse search.

mod distances;
mod linked;
mod marks;
mod sites;
mod table;

use std::collections::VecDeque;
use std::sync::Arc;

use super::hierarchy::{Change, Hierarchy};
use crate::geometry::Area;
use distances::Distances;
pub(crate) use linked::{Hub, LinkedLandmarks};
use sites::Sites;
pub(crate) use table::{GoalBounds, Landmarks, Lanes};

/// A class with links that has slept through more rebuilds than this measures its distances anew.
const REMEMBERED_CHANGES: usize = 16;

/// The table of a hierarchy's landmarks, and what it takes to keep it up to date.
#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    pub table: Landmarks,
    sites: Vec<Sites>,
    distances: Distances,
    /// The cells of each patch that has a sector.
    areas: Vec<Area>,
    /// How many there have been, and what the last few did.
    rebuilds: u64,
    changes: VecDeque<Arc<Change>>,
}

impl Survey {
    /// Catches up with a rebuild.
    pub(super) fn repair(&mut self, hierarchy: &Hierarchy, change: Change) {
        let Hierarchy { graph, patches, areas, .. } = hierarchy;
        if change.is_reconnected {
            self.areas.clone_from(areas);
            self.sites = Sites::choose(graph, areas, |component| component);
        }
        let landmarks: Vec<_> = self.sites.iter().map(|sites| sites.portals(graph, patches)).collect();
        self.distances.renumber(&change.renumbering, &mut self.table);
        self.distances.repair(graph, &change.touched, &landmarks, &mut self.table);
        if self.changes.len() == REMEMBERED_CHANGES {
            self.changes.pop_front();
        }
        self.changes.push_back(Arc::new(change));
        self.rebuilds += 1;
    }

    /// What the rebuilds after the first so many did, if it still knows.
    fn changes_since(&self, rebuilds: u64) -> Option<impl Iterator<Item = &Arc<Change>>> {
        let first = (self.changes.len() as u64).checked_sub(self.rebuilds.checked_sub(rebuilds)?)?;
        Some(self.changes.range(first as usize..))
    }
}
