//! The commands that edit the map.

use crate::format::scenery::{Change, Editable, Scenery};
use crate::{Command, Result};

/// Things are given by their indices in the [`Scenery`].
#[derive(Debug)]
pub(super) enum Edit {
    Place(Thing),
    Remove(Thing),
    Change(Vec<usize>, Change),
    Low([u32; 4], bool),
    Open(usize),
    Close(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Thing {
    Bridge(usize),
    Obstacle(usize),
    Link(usize),
    Area(usize),
}

impl Edit {
    pub fn apply(&self, scenery: &mut Scenery, map: &mut impl Editable) -> Result<()> {
        match *self {
            Self::Place(Thing::Bridge(bridge)) => scenery.bridges[bridge].place(map),
            Self::Place(Thing::Obstacle(site)) => scenery.sites[site].place(map, &scenery.bridges),
            Self::Place(Thing::Link(link)) => scenery.links[link].place(map),
            Self::Place(Thing::Area(area)) => scenery.areas[area].place(map),
            Self::Remove(Thing::Bridge(bridge)) => scenery.bridges[bridge].remove(map),
            Self::Remove(Thing::Obstacle(site)) => scenery.sites[site].remove(map),
            Self::Remove(Thing::Link(link)) => scenery.links[link].remove(map),
            Self::Remove(Thing::Area(area)) => scenery.areas[area].remove(map),
            Self::Change(ref sites, ref change) => {
                sites.iter().try_for_each(|&site| scenery.sites[site].change(map, change))
            }
            Self::Low(rect, low) => map.edit(Command::SetLow { rect, low }).map(drop),
            Self::Open(link) => scenery.links[link].set_open(map, true),
            Self::Close(link) => scenery.links[link].set_open(map, false),
        }
    }
}
