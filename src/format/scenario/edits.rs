//! The commands that edit the map, and what they need to remember.

use crate::format::site::{Editable, Site};
use crate::{BridgeId, Result};

/// Obstacles are given by their indices in the [`Scenery`].
#[derive(Debug)]
pub(super) enum Edit {
    Destroy(BridgeId),
    Repair(BridgeId),
    Place(usize),
    Remove(usize),
    Gate(usize, Vec<u32>),
}

/// The named things whose ids change as commands place and remove them.
#[derive(Clone, Debug)]
pub(super) struct Scenery {
    pub sites: Vec<Site>,
}

impl Scenery {
    pub fn apply(&mut self, edit: &Edit, map: &mut impl Editable) -> Result<()> {
        match *edit {
            Edit::Destroy(bridge) => map.destroy_bridge(bridge),
            Edit::Repair(bridge) => map.repair_bridge(bridge),
            Edit::Place(site) => self.sites[site].place(map),
            Edit::Remove(site) => self.sites[site].remove(map),
            Edit::Gate(site, ref open_to) => self.sites[site].set_gate(map, open_to),
        }
    }
}
