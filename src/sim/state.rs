//! All that a snapshot holds beside the map.

use std::collections::{BTreeMap, VecDeque};

use super::clock::Clock;
use super::event::Event;
use super::openings::Openings;
use super::orders::Book;
use super::routes::Arena;
use super::teams::Teams;
use super::units::{Roster, Task};
use crate::geometry::Area;
use crate::map::clone_by_fields;

#[derive(Debug)]
pub(crate) struct State {
    pub clock: Clock,
    pub plan_budget: u32,
    pub ticks: u64,
    pub searches: u64,
    pub roster: Roster,
    pub teams: Teams,
    pub orders: Book,
    /// The tasks that wait behind a unit's present one, by its index. None is empty.
    pub queues: BTreeMap<u32, VecDeque<Task>>,
    pub arena: Arena,
    /// Events that the next tick hands out, and those that the last one did.
    pub events: Vec<Event>,
    pub last_events: Vec<Event>,
    /// Where the map has changed since the last tick.
    pub edited: Vec<Area>,
    pub openings: Openings,
}

clone_by_fields!(State {
    clock,
    plan_budget,
    ticks,
    searches,
    roster,
    teams,
    orders,
    queues,
    arena,
    events,
    last_events,
    edited,
    openings
});

impl State {
    pub fn new(clock: Clock, plan_budget: u32, tag: u32) -> Self {
        Self {
            clock,
            plan_budget,
            ticks: 0,
            searches: 0,
            roster: Roster::with_slots(tag, []),
            teams: Teams::default(),
            orders: Book::default(),
            queues: BTreeMap::new(),
            arena: Arena::default(),
            events: Vec::new(),
            last_events: Vec::new(),
            edited: Vec::new(),
            openings: Openings::default(),
        }
    }

    /// The row of a record's member, if that is the task that it is on.
    #[inline]
    pub fn member_row(&self, slot: u32, number: usize) -> Option<usize> {
        let row = self.roster.find(self.orders[slot].members[number])?;
        self.roster
            .columns
            .task(row)
            .is_some_and(|task| (task.record, task.number) == (slot, number as u32))
            .then_some(row)
    }

    /// The rows of the units that are on a record's order now, and on the map.
    pub fn member_rows(&self, slot: u32) -> impl Iterator<Item = usize> {
        let rows = (0..self.orders[slot].members.len()).filter_map(move |number| self.member_row(slot, number));
        rows.filter(|&row| self.roster.columns.activities[row].is_on_map())
    }

    /// The row of a record's member and its task, be that the present one or queued.
    pub fn member(&mut self, slot: u32, number: usize) -> Option<(usize, &mut Task)> {
        let row = self.roster.find(*self.orders[slot].members.get(number)?)?;
        self.task_of(row, slot, number as u32).map(|task| (row, task))
    }

    pub fn task_of(&mut self, row: usize, slot: u32, number: u32) -> Option<&mut Task> {
        let (units, is_it) =
            (&mut self.roster.columns, |task: &&mut Task| (task.record, task.number) == (slot, number));
        let index = units.ids[row].index;
        units.duties[row].task_mut().filter(is_it).or_else(|| self.queues.get_mut(&index)?.iter_mut().find(is_it))
    }

    pub fn queue_length(&self, row: usize) -> usize {
        self.queues.get(&self.roster.columns.ids[row].index).map_or(0, VecDeque::len)
    }
}
