//! Leads from ids to rows, and knows who is awake.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;

use super::columns::{Columns, Row};
use super::id::UnitId;
use crate::error::{Error, Result};
use crate::geometry::WORD;
use crate::growth::{reserve_closely, trim};
use crate::map::clone_by_fields;
use crate::sim::tuning::JOB;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    /// Changes each time the slot is freed.
    pub check: u32,
    /// [`Slot::FREE`] if it holds no unit.
    row: u32,
}

impl Slot {
    const FREE: u32 = u32::MAX;

    #[inline]
    pub fn row(&self) -> Option<usize> {
        (self.row != Self::FREE).then_some(self.row as usize)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Roster {
    pub columns: Columns,
    pub slots: Vec<Slot>,
    free: BTreeSet<u32>,
    /// The first check word of every slot. It comes from the map, so that another map's ids fail.
    pub tag: u32,
    /// The rows that are steered. It may be longer than the columns.
    awake: FixedBitSet,
}

clone_by_fields!(Roster { columns, slots, free, tag, awake });

impl Roster {
    /// No units, and free slots with these check words.
    pub fn with_slots(tag: u32, checks: impl IntoIterator<Item = u32>) -> Self {
        let slots: Vec<Slot> = checks.into_iter().map(|check| Slot { check, row: Slot::FREE }).collect();
        Self { free: (0..slots.len() as u32).collect(), slots, tag, ..Self::default() }
    }

    #[inline]
    pub fn find(&self, id: UnitId) -> Option<usize> {
        self.slots.get(id.index()).filter(|slot| slot.check == id.check)?.row()
    }

    pub fn row_of(&self, id: UnitId) -> Result<usize> {
        self.find(id).ok_or_else(|| Error::unknown("unit"))
    }

    /// The id that the next unit gets.
    pub fn next_id(&mut self) -> UnitId {
        if self.free.is_empty() {
            self.free.insert(self.slots.len() as u32);
            reserve_closely(&mut self.slots, 1);
            self.slots.push(Slot { check: self.tag, row: Slot::FREE });
        }
        let index = self.free.first().copied().unwrap_or_default();
        UnitId { index, check: self.slots[index as usize].check }
    }

    /// The id of a free slot.
    pub fn free_id(&self, index: u32) -> Result<UnitId> {
        let slot = self.slots.get(index as usize).filter(|slot| slot.row().is_none());
        slot.map(|slot| UnitId { index, check: slot.check }).ok_or_else(|| Error::unknown("unit"))
    }

    /// Adds an awake unit whose id names a free slot, and gives its row.
    pub fn insert(&mut self, unit: Row) -> usize {
        let row = self.columns.len();
        self.free.remove(&unit.id.index);
        self.slots[unit.id.index()].row = row as u32;
        self.columns.push(unit);
        self.awake.grow_and_insert(row);
        row
    }

    /// The last row takes the place of this one.
    pub fn remove(&mut self, row: usize) {
        let (id, last) = (self.columns.ids[row], self.columns.len() - 1);
        self.slots[id.index()] = Slot { check: id.check.wrapping_add(1), row: Slot::FREE };
        self.free.insert(id.index);
        self.columns.swap_remove(row);
        self.awake.copy_bit(last, row);
        self.awake.remove(last);
        if let Some(moved) = self.columns.ids.get(row) {
            self.slots[moved.index()].row = row as u32;
        }
    }

    #[inline]
    pub fn awake(&self) -> &FixedBitSet {
        &self.awake
    }

    /// The columns to change, and who is awake.
    pub fn split(&mut self) -> (&mut Columns, &FixedBitSet) {
        (&mut self.columns, &self.awake)
    }

    /// Says whether it was asleep.
    #[inline]
    pub fn wake(&mut self, row: usize) -> bool {
        !self.awake.put(row)
    }

    pub fn put_to_sleep(&mut self, row: usize) {
        self.awake.remove(row);
    }

    /// Lists the awake rows that have one of some [needs](super::need).
    pub fn list_in_need(&self, needs: u8, rows: &mut Vec<u32>) {
        rows.clear();
        for (first, words) in (0..).step_by(JOB).zip(self.awake.as_slice().chunks(JOB / WORD)) {
            if words.iter().fold(0, |all, word| all | word) == 0 {
                continue;
            }
            for (first, _) in (first..).step_by(WORD).zip(words).filter(|(_, word)| **word != 0) {
                let marks = &self.columns.needs[first..self.columns.len().min(first + WORD)];
                if marks.iter().fold(0, |all, marks| all | marks) & needs != 0 {
                    let marked = (first as u32..).zip(marks).filter(|(_, marks)| *marks & needs != 0);
                    rows.extend(marked.map(|(row, _)| row));
                }
            }
        }
        trim(rows, rows.len().max(JOB));
    }

    /// Has each row of `targets`, which rise, take the unit from the same place in `sources`. Both list the same rows.
    pub fn rearrange(&mut self, targets: &[u32], sources: &[u32]) {
        let were_awake: Vec<bool> = sources.iter().map(|&row| self.awake[row as usize]).collect();
        self.columns.rearrange(targets, sources);
        for (&row, is_awake) in targets.iter().zip(were_awake) {
            self.slots[self.columns.ids[row as usize].index()].row = row;
            self.awake.set(row as usize, is_awake);
        }
    }
}
