//! The fighting state of all units, by their indices.

use fixedbitset::FixedBitSet;
use glam::Vec2;

use super::weapon::Arms;
use crate::map::clone_by_fields;
use crate::sim::units::Home;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fighter {
    pub arms: Option<Arms>,
    pub holds_fire: bool,
    /// As a target, on top of its class's.
    pub priority: i32,
    /// Where it left its way for an enemy.
    pub left_at: Vec2,
    /// Having been led too far from there, it goes after nothing far from there before this tick.
    pub wary_until: u64,
    /// The tick before which it searches for no way round to an enemy.
    pub searches_at: u64,
    /// The post of a guard that has left it.
    pub post: Option<Home>,
}

impl Fighter {
    pub const UNARMED: Self = Self {
        arms: None,
        holds_fire: false,
        priority: 0,
        left_at: Vec2::ZERO,
        wary_until: 0,
        searches_at: 0,
        post: None,
    };
}

#[derive(Debug, Default)]
pub(crate) struct Armoury {
    /// Those beyond its end are unarmed.
    fighters: Vec<Fighter>,
    armed: FixedBitSet,
    armed_count: usize,
    /// No unit sees farther, and while this is false none has a priority. They only save work.
    widest_sight: f32,
    has_priorities: bool,
    /// By class. Those beyond its end have 0.
    class_priorities: Vec<i32>,
    /// The armed units that look round in the next tick, out of their turn.
    pub alerted: FixedBitSet,
    /// The units whose orders may breach, and that have yet to learn whether they do.
    pub unsurveyed: FixedBitSet,
    /// The tick at which all such orders are surveyed again.
    pub resurvey_at: Option<u64>,
}

clone_by_fields!(Armoury {
    fighters,
    armed,
    armed_count,
    widest_sight,
    has_priorities,
    class_priorities,
    alerted,
    unsurveyed,
    resurvey_at
});

impl Armoury {
    #[inline]
    pub fn of(&self, index: u32) -> &Fighter {
        self.fighters.get(index as usize).unwrap_or(&Fighter::UNARMED)
    }

    pub fn change(&mut self, index: u32, change: impl FnOnce(&mut Fighter)) {
        let (mut fighter, index) = (*self.of(index), index as usize);
        change(&mut fighter);
        if index >= self.fighters.len() {
            if fighter == Fighter::UNARMED {
                return;
            }
            self.fighters.resize(index + 1, Fighter::UNARMED);
            self.armed.grow(index + 1);
        }
        self.armed_count = self.armed_count + usize::from(fighter.arms.is_some()) - usize::from(self.armed[index]);
        self.armed.set(index, fighter.arms.is_some());
        self.widest_sight = self.widest_sight.max(fighter.arms.map_or(0.0, |arms| arms.sight));
        self.has_priorities |= fighter.priority != 0;
        self.fighters[index] = fighter;
    }

    /// Each that differs from a new unit's, with its index.
    pub fn fighters(&self) -> impl Iterator<Item = (u32, &Fighter)> {
        (0..).zip(&self.fighters).filter(|(_, fighter)| **fighter != Fighter::UNARMED)
    }

    pub fn armed(&self) -> &FixedBitSet {
        &self.armed
    }

    #[inline]
    pub fn is_anyone_armed(&self) -> bool {
        self.armed_count > 0
    }

    pub fn widest_sight(&self) -> f32 {
        self.widest_sight
    }

    pub fn has_priorities(&self) -> bool {
        self.has_priorities
    }

    #[inline]
    pub fn class_priority(&self, class: usize) -> i32 {
        self.class_priorities.get(class).copied().unwrap_or(0)
    }

    pub fn set_class_priority(&mut self, class: usize, priority: i32) {
        self.class_priorities.resize(self.class_priorities.len().max(class + 1), 0);
        self.class_priorities[class] = priority;
        self.has_priorities |= priority != 0;
    }

    /// Has a unit look round in the next tick, if it is armed.
    #[inline]
    pub fn alert(&mut self, index: u32) {
        if self.armed.contains(index as usize) {
            self.alerted.grow_and_insert(index as usize);
        }
    }

    /// Takes that back.
    pub fn calm(&mut self, index: u32) {
        unmark(&mut self.alerted, index);
    }

    pub fn alert_all(&mut self) {
        self.alerted.union_with(&self.armed);
    }

    /// Takes all off a unit that leaves.
    pub fn forget(&mut self, index: u32) {
        self.change(index, |fighter| *fighter = Fighter::UNARMED);
        unmark(&mut self.alerted, index);
        unmark(&mut self.unsurveyed, index);
    }
}

fn unmark(marks: &mut FixedBitSet, index: u32) {
    if marks.contains(index as usize) {
        marks.remove(index as usize);
    }
}
