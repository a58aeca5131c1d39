//! One record for each destination that some unit still has. Orders to one place find the same record.

use std::hash::Hasher;

use fixedbitset::FixedBitSet;

use super::order::{Brief, Goal, Order};
use super::record::{Quarry, Record};
use crate::geometry::{WORD, bits};
use crate::growth::reserve_closely;
use crate::hash::{LookupMap, Mixer};
use crate::map::clone_by_fields;
use crate::plan::Target;
use crate::point::Point;
use crate::sim::tuning::JOB;
use crate::sim::units::UnitId;
use crate::workers::Workers;

/// The records, in slots that are used again.
#[derive(Debug, Default)]
pub(crate) struct Book {
    records: Vec<Record>,
    /// The number of orders given so far.
    pub given: u64,
    is_open: FixedBitSet,
    /// The slots of the records that orders may share, by the hash of their destination. No two are alike.
    shared: LookupMap<u64, u32>,
    /// The slots that a tick looks at. It holds all that need it, so plain orders cost nothing.
    attended: FixedBitSet,
    /// Those of the open records that [follow](Record::follows).
    following: FixedBitSet,
}

clone_by_fields!(Book { records, given, is_open, shared, attended, following });

impl Book {
    /// A record without members leaves its slot free.
    pub fn restore(records: Vec<Record>, given: u64) -> Self {
        let mut book = Self { records, given, ..Self::default() };
        for (slot, record) in book.records.iter().enumerate().filter(|(_, record)| !record.members.is_empty()) {
            book.is_open.grow_and_insert(slot);
            book.attended.grow_and_insert(slot);
            book.following.extend(record.follows().then_some(slot));
            book.shared.extend(key_of(record.brief(), record.team).map(|key| (key, slot as u32)));
        }
        book
    }

    /// Free ones too.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// The slots of the records that have members.
    pub fn slots(&self) -> impl Iterator<Item = u32> {
        self.is_open.ones().map(|slot| slot as u32)
    }

    /// The record that an order to a team's units would share, if there is one.
    pub fn find(&self, brief: Brief, team: u32) -> Option<u32> {
        self.find_by(key_of(brief, team)?, brief, team)
    }

    fn find_by(&self, key: u64, brief: Brief, team: u32) -> Option<u32> {
        self.shared.get(&key).copied().filter(|&slot| {
            let record = &self.records[slot as usize];
            record.order == brief.order.queued(false) && record.team == team && record.targets == brief.targets
        })
    }

    /// The record for an order to a team's units, which is new unless they can share one. If nobody joins it, it must
    /// be [closed](Self::close_if_empty).
    pub fn open(&mut self, brief: Brief, team: u32) -> u32 {
        let key = key_of(brief, team);
        if let Some(slot) = key.and_then(|key| self.find_by(key, brief, team)) {
            return slot;
        }
        let slot = self.is_open.zeroes().next().unwrap_or(self.is_open.len());
        match self.records.get_mut(slot) {
            Some(old) => *old = Record { members: std::mem::take(&mut old.members), ..Record::new(brief, team) },
            None => {
                reserve_closely(&mut self.records, 1);
                self.records.push(Record::new(brief, team));
            }
        }
        self.shared.extend(key.map(|key| (key, slot as u32)));
        self.is_open.grow_and_insert(slot);
        self.attended.grow_and_insert(slot);
        self.following.extend(self.records[slot].follows().then_some(slot));
        slot as u32
    }

    /// Gives the new member's number.
    pub fn join(&mut self, slot: u32, unit: UnitId) -> u32 {
        let members = &mut self.records[slot as usize].members;
        members.push(unit);
        members.len() as u32 - 1
    }

    /// Takes a member out. Gives the one that takes over its number, with the number that this had.
    pub fn leave(&mut self, slot: u32, number: u32) -> Option<(UnitId, u32)> {
        let record = &mut self.records[slot as usize];
        record.members.swap_remove(number as usize);
        if let Some(march) = &mut record.march {
            march.slots.swap_remove(number as usize);
        }
        record.members.get(number as usize).map(|&moved| (moved, record.members.len() as u32))
    }

    pub fn close_if_empty(&mut self, slot: u32) {
        let Some(record) = self.records.get(slot as usize) else { return };
        if record.members.is_empty() && self.is_open[slot as usize] {
            if let Some(key) = key_of(record.brief(), record.team).filter(|key| self.shared.get(key) == Some(&slot)) {
                self.shared.remove(&key);
            }
            self.is_open.remove(slot as usize);
            if record.follows() {
                self.following.remove(slot as usize);
            }
        }
    }

    /// Forgets the free slots at the end.
    pub fn trim(&mut self) {
        self.records.truncate(self.is_open.maximum().map_or(0, |slot| slot + 1));
    }

    /// Sets the quarry of each record that follows, in parallel. Gives the slots of those whose quarry has gone.
    pub fn renew_quarries(&mut self, workers: &Workers, look: impl Fn(&Order) -> Option<Quarry> + Sync) -> FixedBitSet {
        if self.following.is_clear() {
            return FixedBitSet::new();
        }
        let mut lost = self.following.clone();
        let jobs = self.records.chunks_mut(JOB).zip(lost.as_mut_slice().chunks_mut(JOB / WORD));
        workers.unless(self.following.count_ones(..) < 2 * JOB).run(jobs, |(records, words)| {
            for (records, word) in records.chunks_mut(WORD).zip(words) {
                for bit in bits(*word as u64) {
                    records[bit].quarry = look(&records[bit].order);
                    *word ^= usize::from(records[bit].quarry.is_some()) << bit;
                }
            }
        });
        lost
    }

    /// Lists the slots of the records that a tick has to look after.
    pub fn list_attended(&mut self, slots: &mut Vec<u32>) {
        slots.clear();
        slots.extend(self.attended.ones().map(|slot| slot as u32));
        slots.retain(|&slot| {
            let is_attended = self.records.get(slot as usize).is_some_and(Record::needs_tending);
            self.attended.set(slot as usize, is_attended);
            is_attended
        });
    }
}

/// `None` for an order that binds its own units to each other.
fn key_of(brief: Brief, team: u32) -> Option<u64> {
    let Order { goal, within, beyond, facing, keep_together, queued: _, fight, breach, persist, clear_shot, besieges } =
        brief.order;
    if keep_together || brief.formation.is_some() {
        return None;
    }
    let bits = |value: f32| u64::from((value + 0.0).to_bits());
    let of_point =
        |point: Point| (bits(point.at.x) << 32 | bits(point.at.y)) ^ point.height.map_or(1, bits).rotate_left(13);
    let (kind, aim) = match goal {
        Goal::Point(point) => (0, of_point(point)),
        Goal::Unit(unit) => (1, unit.to_bits()),
        Goal::Obstacle(obstacle) => (2, obstacle.to_bits()),
        Goal::Away(from) => (3, of_point(from.into())),
        Goal::Nearest => (4, 0),
        Goal::Patrol => (5, 0),
    };
    let options = [fight, breach, persist, clear_shot, besieges];
    let kind = options.into_iter().fold(kind, |kind, option| kind << 1 | u64::from(option));
    let mut mixer = Mixer::default();
    [kind, aim, team.into(), bits(within), bits(beyond), facing.map_or(1, bits)]
        .into_iter()
        .for_each(|word| mixer.word(word));
    for target in brief.targets {
        mixer.word(match target {
            Target::Point(point) => of_point(*point),
            Target::Obstacle(obstacle) => obstacle.to_bits(),
        });
    }
    Some(mixer.finish())
}

impl std::ops::Index<u32> for Book {
    type Output = Record;

    #[inline]
    fn index(&self, slot: u32) -> &Record {
        &self.records[slot as usize]
    }
}

impl std::ops::IndexMut<u32> for Book {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut Record {
        self.attended.grow_and_insert(slot as usize);
        &mut self.records[slot as usize]
    }
}
