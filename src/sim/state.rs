//! All that a snapshot holds beside the map.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::clock::Clock;
use super::event::Event;
use super::openings::Openings;
use super::orders::Book;
use super::routes::Arena;
use super::units::{Roster, Task};
use crate::geometry::Area;

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub clock: Clock,
    pub plan_budget: u32,
    pub ticks: u64,
    pub searches: u64,
    pub roster: Roster,
    pub orders: Book,
    /// The tasks that wait behind a unit's present one, by its index. None is empty.
    pub queues: BTreeMap<u32, VecDeque<Task>>,
    pub arena: Arena,
    /// Events that the next tick hands out.
    pub events: Vec<Event>,
    /// Where the map has changed since the last tick.
    pub edited: Vec<Area>,
    pub openings: Openings,
    /// A unit's index, and a team that does not see it.
    pub unseen: BTreeSet<(u32, u32)>,
}

impl State {
    pub fn new(clock: Clock, plan_budget: u32, tag: u32) -> Self {
        Self {
            clock,
            plan_budget,
            ticks: 0,
            searches: 0,
            roster: Roster::with_slots(tag, []),
            orders: Book::default(),
            queues: BTreeMap::new(),
            arena: Arena::default(),
            events: Vec::new(),
            edited: Vec::new(),
            openings: Openings::default(),
            unseen: BTreeSet::new(),
        }
    }

    /// The row of an order's member, if that order is the one that it is on.
    #[inline]
    pub fn member_row(&self, slot: u32, number: usize) -> Option<usize> {
        let row = self.roster.find(self.orders[slot].members[number])?;
        self.roster.columns.task(row).is_some_and(|task| task.order == slot).then_some(row)
    }

    /// The rows of the units that are on an order now, and on the map.
    pub fn member_rows(&self, slot: u32) -> impl Iterator<Item = usize> {
        let rows = (0..self.orders[slot].members.len()).filter_map(move |number| self.member_row(slot, number));
        rows.filter(|&row| self.roster.columns.activities[row].is_on_map())
    }

    /// A unit's share of an order, be it the present one or queued.
    pub fn task_in(&mut self, slot: u32, row: usize) -> Option<&mut Task> {
        let units = &mut self.roster.columns;
        let queued = self.queues.get_mut(&units.ids[row].index).into_iter().flatten();
        units.duties[row].task_mut().into_iter().chain(queued).find(|task| task.order == slot)
    }

    pub fn queue_length(&self, row: usize) -> usize {
        self.queues.get(&self.roster.columns.ids[row].index).map_or(0, VecDeque::len)
    }
}
