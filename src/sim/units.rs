//! The units, as dense columns behind generation-checked ids.

use std::collections::{BTreeSet, VecDeque};

use glam::Vec2;

use super::mind::{Mind, Mode, Task};
use crate::error::{Error, Result};
use crate::map::{ClassId, Node, Spot, define_id};

define_id! {
    /// Names a unit. It goes stale when the unit leaves the simulation, and the lowest free index
    /// is used again.
    UnitId
}

/// What a unit is doing, or why it stands still.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UnitState {
    /// It has no order, and steps aside for its own team.
    Idle,
    /// It stands its ground, and blocks everybody.
    Holding,
    /// It waits for a path, and meanwhile keeps its old one or sets off toward its goal.
    Planning,
    /// It follows its path.
    Moving,
    /// It waits behind other moving units, or makes way for them.
    Queued,
    /// Standing units bar its way. It retries, and gives up after 10 seconds.
    Blocked,
    /// A player drives it.
    Driven,
}

impl UnitState {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Holding => "holding",
            Self::Planning => "planning",
            Self::Moving => "moving",
            Self::Queued => "queued",
            Self::Blocked => "blocked",
            Self::Driven => "driven",
        }
    }
}

/// Declares the columns, one row of them, and a run of rows that a job may change.
macro_rules! columns {
    ($($column:ident / $field:ident: $kind:ty,)*) => {
        #[derive(Clone, Debug, Default)]
        pub(crate) struct Columns {
            $(pub $column: Vec<$kind>,)*
        }

        pub(crate) struct Row {
            $(pub $field: $kind,)*
        }

        #[allow(dead_code, reason = "not every column is changed by row")]
        pub(crate) struct RowMut<'a> {
            $(pub $field: &'a mut $kind,)*
        }

        pub(crate) struct Run<'a> {
            $($column: &'a mut [$kind],)*
        }

        impl Columns {
            fn push(&mut self, row: Row) {
                $(self.$column.push(row.$field);)*
            }

            fn swap_remove(&mut self, row: usize) {
                $(self.$column.swap_remove(row);)*
            }

            pub fn row(&mut self, row: usize) -> RowMut<'_> {
                RowMut { $($field: &mut self.$column[row],)* }
            }

            pub fn runs(&mut self, length: usize) -> impl Iterator<Item = Run<'_>> {
                $(let mut $column = self.$column.chunks_mut(length);)*
                std::iter::from_fn(move || Some(Run { $($column: $column.next()?,)* }))
            }
        }

        impl Run<'_> {
            /// The same rows. The compiler then knows that one range check serves all columns.
            #[inline(always)]
            pub fn levelled(&mut self) -> Run<'_> {
                let length = self.ids.len();
                Run { $($column: &mut self.$column[..length],)* }
            }

            pub fn len(&self) -> usize {
                self.ids.len()
            }

            #[inline(always)]
            pub fn row(&mut self, row: usize) -> RowMut<'_> {
                RowMut { $($field: &mut self.$column[row],)* }
            }
        }
    };
}

columns! {
    ids / id: UnitId,
    classes / class: ClassId,
    teams / team: u32,
    positions / position: Vec2Array,
    nodes / node: Node,
    heights / height: f32,
    headings / heading: Vec2Array,
    velocities / velocity: Vec2Array,
    states / state: UnitState,
    // 0, or for how many ticks the unit has been asking for a path.
    waits / wait: u32,
    minds / mind: Mind,
    queues / queue: VecDeque<Task>,
}

type Vec2Array = [f32; 2];

impl Columns {
    #[inline]
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    #[inline]
    pub fn spot(&self, row: usize) -> Spot {
        Spot { at: self.positions[row].into(), node: self.nodes[row] }
    }
}

impl RowMut<'_> {
    #[inline]
    pub fn spot(&self) -> Spot {
        Spot { at: Vec2::from(*self.position), node: *self.node }
    }

    pub fn begin(&mut self, mode: Mode) {
        self.mind.begin(mode);
        *self.state = self.mind.first_state();
        *self.wait = if self.mind.task().is_some() { (*self.wait).max(1) } else { 0 };
    }

    pub fn ask_for_path(&mut self) {
        *self.wait = (*self.wait).max(1);
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    /// Changes each time the slot is freed.
    pub check: u32,
    pub row: Option<u32>,
}

/// The columns, and the slots that lead from ids to their rows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    pub columns: Columns,
    pub slots: Vec<Slot>,
    pub free: BTreeSet<u32>,
    /// The first check word of every slot. It comes from the map, so that another map's ids fail.
    pub tag: u32,
}

impl Roster {
    pub fn row_of(&self, id: UnitId) -> Result<usize> {
        let slot = self.slots.get(id.index()).filter(|slot| slot.check == id.check);
        slot.and_then(|slot| slot.row).map(|row| row as usize).ok_or_else(|| Error::unknown("unit"))
    }

    /// The id that the next unit gets.
    pub fn next_id(&mut self) -> UnitId {
        if self.free.is_empty() {
            self.free.insert(self.slots.len() as u32);
            self.slots.push(Slot { check: self.tag, row: None });
        }
        let index = self.free.first().copied().unwrap_or_default();
        UnitId { index, check: self.slots[index as usize].check }
    }

    /// Adds a row whose id names a free slot.
    pub fn insert(&mut self, row: Row) {
        self.free.remove(&row.id.index);
        self.slots[row.id.index()].row = Some(self.columns.len() as u32);
        self.columns.push(row);
    }

    pub fn remove(&mut self, row: usize) {
        let id = self.columns.ids[row];
        self.slots[id.index()] = Slot { check: id.check.wrapping_add(1), row: None };
        self.free.insert(id.index);
        self.columns.swap_remove(row);
        if let Some(moved) = self.columns.ids.get(row) {
            self.slots[moved.index()].row = Some(row as u32);
        }
    }
}

/// Every unit, as slices that a renderer can use without copying.
///
/// All slices share one order of rows. Any call that changes the simulation may reorder them, so
/// keep [ids](Self::ids), not row numbers.
#[derive(Clone, Copy, Debug)]
pub struct Units<'a>(pub(super) &'a Roster);

impl<'a> Units<'a> {
    /// The number of units.
    pub fn len(&self) -> usize {
        self.0.columns.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A unit's row, or `None` if the id is stale.
    pub fn row_of(&self, unit: UnitId) -> Option<usize> {
        self.0.row_of(unit).ok()
    }

    /// Who is in each row.
    pub fn ids(&self) -> &'a [UnitId] {
        &self.0.columns.ids
    }

    /// Their classes.
    pub fn classes(&self) -> &'a [ClassId] {
        &self.0.columns.classes
    }

    /// Their teams.
    pub fn teams(&self) -> &'a [u32] {
        &self.0.columns.teams
    }

    /// x and y, in cells.
    pub fn positions(&self) -> &'a [[f32; 2]] {
        &self.0.columns.positions
    }

    /// The heights of their feet, which change smoothly over ramps and stairs.
    pub fn heights(&self) -> &'a [f32] {
        &self.0.columns.heights
    }

    /// Where they face, as vectors of length 1 that turn smoothly. A new unit faces east.
    pub fn headings(&self) -> &'a [[f32; 2]] {
        &self.0.columns.headings
    }

    /// How they moved in the last tick, in cells a second.
    pub fn velocities(&self) -> &'a [[f32; 2]] {
        &self.0.columns.velocities
    }

    /// What they are doing.
    pub fn states(&self) -> &'a [UnitState] {
        &self.0.columns.states
    }
}
