//! Gives each unit a slot that it keeps, whatever the simulation does with rows and indices.

use crate::hash::LookupMap;
use crate::sim::UnitId;

#[derive(Default)]
pub struct Roster {
    slots: LookupMap<UnitId, usize>,
    ids: Vec<UnitId>,
}

impl Roster {
    pub fn enrol(&mut self, id: UnitId) -> usize {
        *self.slots.entry(id).or_insert_with(|| {
            self.ids.push(id);
            self.ids.len() - 1
        })
    }

    /// New units take their slots in the order of their ids, which keeps the units of one group
    /// side by side, where they compress well.
    pub fn enrol_all(&mut self, ids: &[UnitId]) -> Vec<usize> {
        let mut newcomers: Vec<_> = ids.iter().copied().filter(|id| !self.slots.contains_key(id)).collect();
        newcomers.sort_unstable();
        for id in newcomers {
            self.enrol(id);
        }
        ids.iter().map(|id| self.slots[id]).collect()
    }

    /// By slot.
    pub fn ids(&self) -> &[UnitId] {
        &self.ids
    }
}
