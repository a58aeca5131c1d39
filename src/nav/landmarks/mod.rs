//! Lower bounds on the cost between portals, which guide the coarse search.

mod distances;
mod sites;
mod table;

use super::hierarchy::{Change, Hierarchy};
use distances::Distances;
use sites::Sites;
pub(crate) use table::{GoalBounds, Landmarks, Lanes};

/// The table of a hierarchy's landmarks, and what it takes to keep it up to date.
#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    pub table: Landmarks,
    sites: Vec<Sites>,
    distances: Distances,
}

impl Survey {
    /// Catches up with a rebuild.
    pub fn repair(&mut self, hierarchy: &Hierarchy, change: &Change) {
        let Hierarchy { graph, patches, areas, .. } = hierarchy;
        if change.is_reconnected {
            self.sites = Sites::choose(graph, areas);
        }
        let landmarks: Vec<_> = self.sites.iter().map(|sites| sites.portals(graph, patches)).collect();
        let Change { renumbering, touched, .. } = change;
        let change = distances::Change { renumbering, touched, landmarks: &landmarks };
        self.distances.repair(graph, change, &mut self.table);
    }
}
