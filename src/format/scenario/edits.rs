//! The commands that edit the map.

use crate::format::scenery::{Editable, Scenery};
use crate::{BridgeId, Command, Result};

/// Things are given by their indices in the [`Scenery`].
#[derive(Debug)]
pub(super) enum Edit {
    Destroy(BridgeId),
    Repair(BridgeId),
    Place(Thing),
    Remove(Thing),
    Gate(usize, Vec<u32>),
    Open(usize),
    Close(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Thing {
    Obstacle(usize),
    Link(usize),
    Area(usize),
}

impl Edit {
    pub fn apply(&self, scenery: &mut Scenery, map: &mut impl Editable) -> Result<()> {
        match *self {
            Self::Destroy(bridge) => map.edit(Command::DestroyBridge { bridge }).map(drop),
            Self::Repair(bridge) => map.edit(Command::RepairBridge { bridge }).map(drop),
            Self::Place(Thing::Obstacle(site)) => scenery.sites[site].place(map),
            Self::Place(Thing::Link(link)) => scenery.links[link].place(map),
            Self::Place(Thing::Area(area)) => scenery.areas[area].place(map),
            Self::Remove(Thing::Obstacle(site)) => scenery.sites[site].remove(map),
            Self::Remove(Thing::Link(link)) => scenery.links[link].remove(map),
            Self::Remove(Thing::Area(area)) => scenery.areas[area].remove(map),
            Self::Gate(site, ref open_to) => scenery.sites[site].set_gate(map, open_to),
            Self::Open(link) => scenery.links[link].set_open(map, true),
            Self::Close(link) => scenery.links[link].set_open(map, false),
        }
    }
}
