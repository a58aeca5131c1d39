//! All that a snapshot holds beside the map.

use std::collections::VecDeque;

use super::arms::Armoury;
use super::clock::Clock;
use super::event::Event;
use super::openings::Openings;
use super::orders::{Book, Goal};
use super::routes::Arena;
use super::teams::Teams;
use super::tuning::REVIEW_TIME;
use super::units::{Roster, Task};
use crate::geometry::Area;
use crate::hash::LookupMap;
use crate::map::{ObstacleId, clone_by_fields};

#[derive(Debug)]
pub(crate) struct State {
    pub clock: Clock,
    pub plan_budget: u32,
    pub ticks: u64,
    pub searches: u64,
    pub roster: Roster,
    pub teams: Teams,
    pub armoury: Armoury,
    pub orders: Book,
    /// The tasks that wait behind a unit's present one, by its index. None is empty.
    pub queues: LookupMap<u32, VecDeque<Task>>,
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
    armoury,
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
            armoury: Armoury::default(),
            orders: Book::default(),
            queues: LookupMap::default(),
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

    /// Takes the first task out of a unit's queue.
    pub fn take_next_task(&mut self, row: usize) -> Option<Task> {
        let index = self.roster.columns.ids[row].index;
        let queue = self.queues.get_mut(&index)?;
        let next = queue.pop_front();
        if queue.is_empty() {
            self.queues.remove(&index);
        }
        next
    }

    /// The tasks that orders gave a unit: the one that it is on, or that waits for its sortie to end, and then the queued.
    pub fn ordered_tasks(&self, row: usize) -> impl Iterator<Item = Task> {
        let (units, queue) = (&self.roster.columns, self.queues.get(&self.roster.columns.ids[row].index));
        units.task(row).filter(|task| !task.is_sortie()).into_iter().chain(queue.into_iter().flatten().copied())
    }

    /// The first of them.
    #[inline]
    pub fn ordered_task(&self, row: usize) -> Option<Task> {
        self.roster
            .columns
            .task(row)
            .and_then(|task| if task.is_sortie() { self.ordered_tasks(row).next() } else { Some(task) })
    }

    /// The number of the others.
    pub fn queued_orders(&self, row: usize) -> usize {
        let is_on_a_sortie = self.roster.columns.task(row).is_some_and(|task| task.is_sortie());
        self.queue_length(row).saturating_sub(is_on_a_sortie.into())
    }

    /// The obstacle that a unit is on a sortie against.
    pub fn besieged(&self, row: usize) -> Option<ObstacleId> {
        let sortie = self.roster.columns.task(row).filter(Task::is_sortie)?;
        if let Goal::Obstacle(obstacle) = self.orders[sortie.record].order.goal { Some(obstacle) } else { None }
    }

    pub fn resurvey_soon(&mut self) {
        self.armoury.resurvey_at.get_or_insert(self.ticks.saturating_add(self.clock.ticks_in(REVIEW_TIME).into()));
    }

    pub fn queue_length(&self, row: usize) -> usize {
        self.queues.get(&self.roster.columns.ids[row].index).map_or(0, VecDeque::len)
    }
}
