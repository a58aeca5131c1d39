//! What areas to avoid add to the hops between portals.
//!
//! Working a toll out takes far longer than the hop takes to search, so each thread remembers them. A memory counts
//! only while its patch and the areas on it are what they were, so it never shows in a result.

use std::sync::{Arc, Weak};

use crate::hash::LookupMap;
use crate::nav::{Patch, PortalSideId};
use crate::search::network::{Hazard, Network};

/// With more patches than this in memory, it begins anew.
const MOST_PATCHES: usize = 1 << 14;
const UNKNOWN: u32 = u32::MAX;

#[derive(Debug, Default)]
struct Memory {
    /// It keeps any other patch from having the address that this is remembered by.
    patch: Weak<Patch>,
    hazards: Vec<Hazard>,
    /// The last search that has found those to be as they were.
    checked: u64,
    /// For each of the patch's portal sides, where its row of tolls begins.
    rows: Vec<u32>,
    tolls: Vec<f32>,
}

#[derive(Debug, Default)]
pub(crate) struct HopTolls {
    /// By the address of the patch, and the team.
    memories: LookupMap<(usize, Option<u32>), Memory>,
    search: u64,
    near: Vec<Hazard>,
}

impl HopTolls {
    pub(super) fn begin_search(&mut self) {
        self.search += 1;
        if self.memories.len() > MOST_PATCHES {
            self.memories.clear();
        }
    }

    /// The toll on each hop from a portal side, by lane. Empty if no area touches its patch.
    pub(super) fn row(&mut self, network: Network, side: PortalSideId) -> &[f32] {
        let info = network.graph.sides[side as usize];
        let shared = &network.patches[network.graph.sectors[info.sector as usize].patch as usize];
        let (patch, sector) = network.patch_of(info.sector);
        let memory = self.memories.entry((Arc::as_ptr(shared).addr(), network.team)).or_default();
        if std::mem::replace(&mut memory.checked, self.search) != self.search {
            network.tolls.gather(patch.place.area.grown(2), &mut self.near);
            if memory.hazards != self.near || memory.patch.strong_count() == 0 {
                memory.patch = Arc::downgrade(shared);
                memory.hazards.clone_from(&self.near);
                memory.rows.clear();
                memory.tolls.clear();
            }
        }
        if memory.hazards.is_empty() {
            return &[];
        }
        let sides = patch.sectors[sector].portal_sides.clone();
        memory.rows.resize(patch.portal_sides.len(), UNKNOWN);
        let first = &mut memory.rows[sides.start + info.lane as usize];
        if *first == UNKNOWN {
            *first = memory.tolls.len() as u32;
            memory.tolls.extend((0..sides.len()).map(|lane| {
                let mut from = network.anchor(side);
                patch.hop_corners(network.view, sector, info.lane as usize, lane).fold(0.0, |sum, corner| {
                    sum + network.tolls.on_leg(std::mem::replace(&mut from, corner.at), corner.at)
                })
            }));
        }
        &memory.tolls[*first as usize..][..sides.len()]
    }
}
