//! The calls that give, end and replace orders.

use glam::Vec2;

use super::mind::{Goal, Home, Mode, Task};
use super::order::check_unit_list;
use super::{Event, EventKind, Order, OrderId, OrderSender, Sim, UnitId};
use crate::error::{Error, Result, check_count, check_range};
use crate::limits::{MAX_COORDINATE, MAX_FACTOR, MAX_QUEUED_ORDERS, MAX_SPEED};

/// The ticks in which a unit that begins to hold may still part from those it overlaps.
const HOLD_GRACE: u32 = 19;

impl Sim {
    /// Gives one order to some units, of any mix of classes. Each gets a goal of its own around the
    /// target, and its path in the next tick that has the budget for it.
    ///
    /// # Errors
    /// If the list is empty or names a unit twice, an id is stale, a number is not finite, the range
    /// is negative, or a unit's queue is full.
    pub fn order(&mut self, units: &[UnitId], order: Order) -> Result<OrderId> {
        order.check()?;
        self.check_units(units)?;
        if order.queued {
            let longest = self.rows(units).map(|row| self.state.roster.columns.queues[row].len()).max();
            check_count("queued orders", longest.unwrap_or(0) + 1, MAX_QUEUED_ORDERS)?;
        }
        let id = OrderId(self.state.orders);
        self.state.orders = self.state.orders.wrapping_add(1);
        let speeds =
            self.rows(units).map(|row| self.map().classes[self.state.roster.columns.classes[row].index()].1.speed);
        let speed_limit = speeds.filter(|_| order.keep_together).fold(MAX_SPEED * MAX_FACTOR, f32::min);
        let task = Task::new(id, order, speed_limit, if units.len() > 1 { Goal::Unplaced } else { Goal::Target });
        for &unit in units {
            let row = self.state.roster.row_of(unit)?;
            let columns = &mut self.state.roster.columns;
            if order.queued && columns.minds[row].task().is_some() {
                columns.queues[row].push_back(task);
            } else {
                self.end_orders(row, EventKind::Cancelled);
                self.begin_task(row, task);
            }
        }
        Ok(id)
    }

    /// Cancels the units' orders, and leaves them idle.
    ///
    /// # Errors
    /// If the list is empty or names a unit twice, or an id is stale.
    pub fn stop(&mut self, units: &[UnitId]) -> Result<()> {
        self.for_each_unit(units, |sim, row| sim.replace_orders(row, Mode::Idle))
    }

    /// Cancels the units' orders, and has them stand their ground. They part from those they
    /// overlap for up to 20 ticks, and then nothing moves them.
    ///
    /// # Errors
    /// If the list is empty or names a unit twice, or an id is stale.
    pub fn hold(&mut self, units: &[UnitId]) -> Result<()> {
        self.for_each_unit(units, |sim, row| {
            if !matches!(sim.state.roster.columns.minds[row].mode, Mode::Holding(_)) {
                sim.replace_orders(row, Mode::Holding(HOLD_GRACE));
            }
        })
    }

    /// Cancels the units' orders, and takes them out of the simulation.
    ///
    /// # Errors
    /// If the list is empty or names a unit twice, or an id is stale.
    pub fn remove(&mut self, units: &[UnitId]) -> Result<()> {
        self.for_each_unit(units, |sim, row| {
            sim.end_orders(row, EventKind::Cancelled);
            sim.state.roster.remove(row);
        })
    }

    /// Cancels a unit's orders, and drives it in a direction until it is told otherwise. A length of
    /// 1 or more is full speed, and zero leaves it idle.
    ///
    /// # Errors
    /// If the id is stale, or the direction is not finite.
    pub fn drive(&mut self, unit: UnitId, direction: impl Into<[f32; 2]>) -> Result<()> {
        let direction = direction.into();
        direction.iter().try_for_each(|&part| check_range("a direction", part, -MAX_COORDINATE, MAX_COORDINATE))?;
        let (row, direction) = (self.state.roster.row_of(unit)?, Vec2::from(direction).clamp_length_max(1.0));
        self.replace_orders(row, if direction.length() > 0.0 { Mode::Driven(direction) } else { Mode::Idle });
        Ok(())
    }

    /// A handle through which other threads send orders.
    pub fn sender(&self) -> OrderSender {
        OrderSender(self.inbox.queue.clone())
    }

    pub(super) fn apply_inbox(&mut self) {
        for mut letter in self.inbox.take() {
            let roster = &self.state.roster;
            let has_room = |row: usize| !letter.order.queued || roster.columns.queues[row].len() < MAX_QUEUED_ORDERS;
            letter.units.retain(|&unit| roster.row_of(unit).is_ok_and(has_room));
            // It was checked when sent, so it is refused only if no unit is left.
            _ = self.order(&letter.units, letter.order);
        }
    }

    /// Ends a unit's current order, and begins its next.
    pub(super) fn finish_order(&mut self, row: usize, task: &Task, kind: EventKind) {
        let mut unit = self.state.roster.columns.row(row);
        self.state.events.push(Event { unit: *unit.id, kind, order: Some(task.order) });
        unit.mind.route.clear();
        match unit.queue.pop_front() {
            Some(task) => self.begin_task(row, task),
            None => {
                unit.begin(Mode::Idle);
                unit.mind.home = Some(Home::new(unit.spot(), task));
            }
        }
    }

    /// Ends a unit's current order with `kind`, and cancels those behind it. The caller gives it
    /// something else to do.
    pub(super) fn end_orders(&mut self, row: usize, kind: EventKind) {
        let unit = self.state.roster.columns.row(row);
        let event = |kind, task: Option<&Task>| Event { unit: *unit.id, kind, order: task.map(|task| task.order) };
        if unit.mind.task().is_some() || kind == EventKind::LostGround {
            self.state.events.push(event(kind, unit.mind.task()));
        }
        self.state.events.extend(unit.queue.drain(..).map(|task| event(EventKind::Cancelled, Some(&task))));
    }

    fn replace_orders(&mut self, row: usize, mode: Mode) {
        self.end_orders(row, EventKind::Cancelled);
        self.state.roster.columns.row(row).begin(mode);
    }

    fn begin_task(&mut self, row: usize, task: Task) {
        let needs_places = task.goal == Goal::Unplaced || !task.reachable;
        if needs_places && self.state.regroup.last() != Some(&task.order) {
            self.state.regroup.push(task.order);
        }
        self.state.roster.columns.row(row).begin(Mode::Ordered(task));
    }

    fn rows(&self, units: &[UnitId]) -> impl Iterator<Item = usize> {
        units.iter().filter_map(|&unit| self.state.roster.row_of(unit).ok())
    }

    fn check_units(&mut self, units: &[UnitId]) -> Result<()> {
        check_unit_list(units, &mut self.scratch.ids)?;
        units.iter().enumerate().try_for_each(|(place, &unit)| match self.state.roster.row_of(unit) {
            Ok(_) => Ok(()),
            Err(error) => Err(Error::new(error.kind(), format!("entry {place} of the list: {error}"))),
        })
    }

    fn for_each_unit(&mut self, units: &[UnitId], mut change: impl FnMut(&mut Self, usize)) -> Result<()> {
        self.check_units(units)?;
        units.iter().try_for_each(|&unit| self.state.roster.row_of(unit).map(|row| change(self, row)))
    }
}
