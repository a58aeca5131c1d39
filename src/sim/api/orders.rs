//! The calls that give, end and replace orders.

use glam::Vec2;

use super::simulation::Sim;
use crate::error::{Error, ErrorKind, Result, check_count, check_range};
use crate::limits::{MAX_COORDINATE, MAX_QUEUED_ORDERS};
use crate::plan::Target;
use crate::sim::commands::{Command, Entry, OrderSender, Posted};
use crate::sim::event::{Event, EventKind};
use crate::sim::formations;
use crate::sim::lifecycle::{end_orders, give, replace_orders};
use crate::sim::orders::{Brief, Formation, Goal, Order, check_unit_list};
use crate::sim::units::{Activity, OrderId, UnitId};
use crate::sim::world::World;

impl Sim {
    /// Gives one order to some units, of any mix of classes. Each gets a goal of its own around the
    /// target, and its path in the next tick that has the budget for it. A unit that is stowed or on
    /// a link begins when it is back on the map.
    ///
    /// # Errors
    /// If the list is empty or names a unit twice, an id is stale, a number is not finite, the range
    /// is negative, a unit is to follow itself, or a unit's queue is full.
    pub fn order(&mut self, units: &[UnitId], order: Order) -> Result<OrderId> {
        self.note(|| Command::Order { units: units.to_vec(), order });
        self.give(units, order.into())
    }

    /// Gives an order that has a list of targets: [`Order::move_to_nearest`] or [`Order::patrol`].
    ///
    /// # Errors
    /// As [`order`](Self::order), or if the order takes no targets, or there are none or too many.
    pub fn order_with_targets(&mut self, units: &[UnitId], order: Order, targets: &[Target]) -> Result<OrderId> {
        self.note(|| Command::OrderWithTargets { units: units.to_vec(), order, targets: targets.to_vec() });
        self.give(units, Brief { targets, ..order.into() })
    }

    /// Gives an [`Order::move_to`] that the units march to in a formation, and end in.
    ///
    /// # Errors
    /// As [`order`](Self::order), or if the order is of another kind or has a range, or the formation
    /// has no ranks, a spacing out of range or too few offsets.
    pub fn order_in_formation(&mut self, units: &[UnitId], order: Order, formation: &Formation) -> Result<OrderId> {
        self.note(|| Command::OrderInFormation { units: units.to_vec(), order, formation: formation.clone() });
        self.give(units, Brief { formation: Some(formation), ..order.into() })
    }

    /// The places that [`order_in_formation`](Self::order_in_formation) would give the units now, in
    /// their order, as x, y and height. After a march they may take the same places in another order.
    ///
    /// # Errors
    /// As that call.
    pub fn formation_places(&self, units: &[UnitId], order: Order, formation: &Formation) -> Result<Vec<[f32; 3]>> {
        Brief { formation: Some(formation), ..order.into() }.check()?;
        formation.check_size(units.len())?;
        check_units(&self.world, units, &mut Vec::new())?;
        let Goal::Point(target) = order.goal else { return Ok(Vec::new()) };
        let rows: Vec<usize> = units.iter().filter_map(|&unit| self.world.find(unit)).collect();
        let places = formations::places_for(&self.world, &rows, target, order.front().unwrap_or_default(), formation);
        Ok(rows.iter().zip(places).map(|(&row, place)| self.world.view_of(row).position(place)).collect())
    }

    fn give(&mut self, units: &[UnitId], brief: Brief) -> Result<OrderId> {
        brief.check()?;
        brief.formation.map_or(Ok(()), |formation| formation.check_size(units.len()))?;
        check_units(&self.world, units, &mut self.sorted_ids)?;
        let (state, map) = (&self.world.state, self.map());
        match brief.order.goal {
            Goal::Unit(target) if units.contains(&target) => {
                return Err(Error::new(ErrorKind::BadUnitList, format!("unit {} cannot follow itself", target.index)));
            }
            Goal::Unit(target) => {
                state.roster.find(target).map(drop).ok_or_else(|| Error::unknown("followed unit's"))?
            }
            Goal::Obstacle(target) => map.obstacle(target).map(drop)?,
            _ => brief.targets.iter().try_for_each(|target| target.mark(map).map(drop))?,
        }
        if brief.order.queued {
            let longest =
                units.iter().filter_map(|&unit| state.roster.find(unit)).map(|row| state.queued_orders(row)).max();
            check_count("queued orders", longest.unwrap_or(0) + 1, MAX_QUEUED_ORDERS)?;
        }
        Ok(give(&mut self.world, units, brief))
    }

    /// Cancels the units' orders, and leaves them idle.
    ///
    /// # Errors
    /// If the list is empty or names a unit twice, or an id is stale.
    pub fn stop(&mut self, units: &[UnitId]) -> Result<()> {
        self.note(|| Command::Stop { units: units.to_vec() });
        self.for_each_unit(units, |world, row| replace_orders(world, row, Activity::Resting))
    }

    /// Cancels the units' orders, and has them stand their ground. They part from those they
    /// overlap for up to 20 ticks, and then nothing moves them.
    ///
    /// # Errors
    /// If the list is empty or names a unit twice, or an id is stale.
    pub fn hold(&mut self, units: &[UnitId]) -> Result<()> {
        self.note(|| Command::Hold { units: units.to_vec() });
        self.for_each_unit(units, |world, row| {
            if !matches!(world.units().activities[row], Activity::Holding(_)) {
                let hold = world.fresh_hold();
                replace_orders(world, row, hold);
            }
        })
    }

    /// Cancels the units' orders, and takes them out of the simulation.
    ///
    /// # Errors
    /// If the list is empty or names a unit twice, or an id is stale.
    pub fn remove(&mut self, units: &[UnitId]) -> Result<()> {
        self.note(|| Command::Remove { units: units.to_vec() });
        self.for_each_unit(units, |world, row| {
            end_orders(world, row, EventKind::Cancelled);
            world.remove_unit(row);
        })
    }

    /// Cancels a unit's orders, and drives it in a direction until it is told otherwise. A length of
    /// 1 or more is full speed, and zero leaves it idle.
    ///
    /// # Errors
    /// If the id is stale, or the direction is not finite.
    pub fn drive(&mut self, unit: UnitId, direction: impl Into<[f32; 2]>) -> Result<()> {
        let direction = direction.into();
        self.note(|| Command::Drive { unit, direction });
        direction.iter().try_for_each(|&part| check_range("a direction", part, -MAX_COORDINATE, MAX_COORDINATE))?;
        let (row, direction) = (self.world.state.roster.row_of(unit)?, Vec2::from(direction).clamp_length_max(1.0));
        replace_orders(
            &mut self.world,
            row,
            if direction.length() > 0.0 { Activity::Driven } else { Activity::Resting },
        );
        if self.world.units().activities[row] == Activity::Driven {
            *self.world.unit(row).facing = direction;
        }
        Ok(())
    }

    /// A handle through which other threads send orders.
    pub fn sender(&self) -> OrderSender {
        self.inbox.sender()
    }

    /// Gives the posted orders. For a unit that cannot take one, it is cancelled at once.
    pub(super) fn apply_inbox(&mut self) {
        crate::profile::zone!("posted orders");
        // They are noted as posted, and not again as the calls that they make.
        let mut journal = self.journal.take();
        for Posted { command, .. } in self.inbox.take() {
            match command.as_order() {
                Some(brief) => give_posted(&mut self.world, command.units(), brief),
                None => _ = self.apply_delayed(&command),
            }
            if let Some(journal) = &mut journal {
                journal.add(&Entry::Posted(command));
            }
        }
        self.journal = journal;
    }

    pub(super) fn for_each_unit(&mut self, units: &[UnitId], mut change: impl FnMut(&mut World, usize)) -> Result<()> {
        check_units(&self.world, units, &mut self.sorted_ids)?;
        units.iter().try_for_each(|&unit| self.world.state.roster.row_of(unit).map(|row| change(&mut self.world, row)))
    }
}

/// Nobody can be told of a refusal, so a unit that cannot take the order has it end at once.
fn give_posted(world: &mut World, units: &[UnitId], brief: Brief) {
    let can_take = |unit: &UnitId| {
        let has_room = |row| !brief.order.queued || world.state.queued_orders(row) < MAX_QUEUED_ORDERS;
        world.find(*unit).is_some_and(has_room) && !brief.order.follows(*unit)
    };
    let present = units.iter().copied().filter(|&unit| world.find(unit).is_some());
    let (takers, others): (Vec<UnitId>, Vec<UnitId>) = present.partition(can_take);
    let id = OrderId(world.state.orders.given);
    if !takers.is_empty() {
        give(world, &takers, brief);
    } else if !others.is_empty() {
        world.state.orders.given = id.0.wrapping_add(1);
    }
    world.state.events.extend(others.iter().map(|&unit| Event::new(unit, EventKind::Cancelled, Some(id))));
}

fn check_units(world: &World, units: &[UnitId], sorted: &mut Vec<UnitId>) -> Result<()> {
    check_unit_list(units, sorted)?;
    units.iter().enumerate().try_for_each(|(place, &unit)| match world.state.roster.row_of(unit) {
        Ok(_) => Ok(()),
        Err(error) => Err(Error::new(error.kind(), format!("entry {place} of the list: {error}"))),
    })
}
