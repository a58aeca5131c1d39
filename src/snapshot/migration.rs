//! Turns the orders and units of format versions 1 and 2 into today's.
//!
//! Those had a record for each order, where orders to one destination now share one. Their timers and ranks have no
//! counterpart, and begin afresh. Their sleepers are woken, since they have no wishes yet.

use std::collections::VecDeque;

use super::units;
use crate::error::{Error, Result};
use crate::map::Spot;
use crate::sim::orders::{March, Record};
use crate::sim::units::{Activity, Duty, OrderId, Placing, Row, Task, UnitId, need};
use crate::sim::world::World;

/// One order, with all that was worked out for it.
pub(super) struct FormerOrder {
    pub id: OrderId,
    /// Without members. The slots of its march are by the numbers that its tasks had.
    pub record: Record,
    /// The team and the slot of the record that its last task has joined.
    joined: Option<(u32, u32)>,
}

/// A unit's share of a [`FormerOrder`]. The fields are those of a [`Task`].
pub(super) struct FormerTask {
    /// Its order's place in the list of them.
    pub order: usize,
    pub number: u32,
    pub placing: Placing,
    pub goal: Spot,
    pub target: Option<u16>,
    pub way: Option<u8>,
    pub reachable: bool,
    pub ranged: bool,
    pub has_next: bool,
}

pub(super) struct FormerUnit {
    /// Without its task.
    pub row: Row,
    pub task: Option<FormerTask>,
    pub queue: Vec<FormerTask>,
    /// 0, or for how many ticks it had been asking for a path.
    pub wait: u32,
}

impl FormerOrder {
    pub fn new(id: OrderId, record: Record) -> Result<Self> {
        record.brief().check().map(|()| Self { id, record, joined: None })
    }

    /// The slot of the record that its units of a team join. The first order to a destination decides what that holds.
    fn slot_for(&mut self, world: &mut World, team: u32) -> u32 {
        let (book, former) = (&mut world.state.orders, &self.record);
        let is_bound = former.formation.is_some() || former.order.keep_together;
        if let Some((_, slot)) = self.joined.filter(|&(known, _)| known == team || is_bound) {
            return slot;
        }
        let slot = book.open(former.brief(), team);
        if book[slot].members.is_empty() {
            let march = former.march.as_deref().map(|march| Box::new(March { slots: Vec::new(), ..march.clone() }));
            book[slot] = Record { team, march, ..former.clone() };
        }
        self.joined = Some((team, slot));
        slot
    }

    fn enlist(&mut self, world: &mut World, unit: UnitId, team: u32, task: &FormerTask) -> Task {
        let slot = self.slot_for(world, team);
        let (number, record) = (world.state.orders.join(slot, unit), &mut world.state.orders[slot]);
        let station = self.record.march.as_ref().and_then(|march| march.slots.get(task.number as usize).copied());
        if let Some(march) = &mut record.march {
            march.slots.push(station.unwrap_or_default());
        }
        let has_lost_station = task.placing == Placing::Station && station.and(record.march.as_ref()).is_none();
        let placing = if has_lost_station { Placing::Place } else { task.placing };
        record.wants_places |= placing == Placing::Wanted;
        record.is_outdated |= self.record.is_outdated;
        let way = task.way.filter(|&way| usize::from(way) < record.ways.len() && record.ways == self.record.ways);
        let FormerTask { goal, target, reachable, ranged, has_next, .. } = *task;
        Task { id: self.id, record: slot, number, placing, goal, target, way, reachable, ranged, has_next }
    }
}

/// Gives a unit the next row. `orders` has `None` for a free slot.
pub(super) fn add_unit(world: &mut World, orders: &mut [Option<FormerOrder>], unit: FormerUnit) -> Result<()> {
    let FormerUnit { mut row, task, queue, wait } = unit;
    let (id, team, activity, state) = (row.id, row.team, row.activity, row.state);
    let mut enlist = |task: &FormerTask| -> Result<Task> {
        let order = orders.get_mut(task.order).and_then(Option::as_mut);
        Ok(order.ok_or_else(|| Error::invalid("a unit's order does not exist"))?.enlist(world, id, team, task))
    };
    if let Some(task) = &task {
        row.duty = Duty::Task(enlist(task)?);
    }
    let queue = queue.iter().map(enlist).collect::<Result<VecDeque<Task>>>()?;
    world.state.queues.extend((!queue.is_empty()).then_some((id.index, queue)));

    let row = units::add(world, row)?;
    let mut unit = world.unit(row);
    unit.begin(activity);
    unit.set_need(need::PATH, wait > 0);
    (*unit.state, *unit.wait) = (state, wait.saturating_sub(1).try_into().unwrap_or(u16::MAX));
    if matches!(activity, Activity::Stowed(_)) {
        units::put_to_sleep(world, row);
    }
    Ok(())
}

/// The activity of one that holds, with so many steps left to part from others.
pub(super) fn holding(world: &World, steps: u32) -> Activity {
    match world.fresh_hold() {
        Activity::Holding(most) => Activity::Holding(steps.min(most.into()) as u16),
        other => other,
    }
}
