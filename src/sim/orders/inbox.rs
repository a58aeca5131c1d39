//! How orders reach the simulation from other threads.

use std::sync::{Arc, Mutex};

use crossbeam::queue::SegQueue;

use super::formation::Formation;
use super::order::{Command, Goal, Order};
use crate::error::{Error, ErrorKind, Result, check_count};
use crate::limits::MAX_UNITS;
use crate::plan::Target;
use crate::sim::units::UnitId;

/// An order that waits for the next tick.
#[derive(Clone, Debug)]
pub(crate) struct PostedOrder {
    pub player: u32,
    pub sequence: u64,
    pub units: Vec<UnitId>,
    pub order: Order,
    pub targets: Vec<Target>,
    pub formation: Option<Formation>,
}

impl PostedOrder {
    pub fn command(&self) -> Command<'_> {
        Command { order: self.order, targets: &self.targets, formation: self.formation.as_ref() }
    }

    /// Its contents break ties, so that timing never does. Adding 0 makes −0 the 0 that a snapshot holds.
    fn tie_breaker(&self) -> impl Ord {
        let Order { goal, within, keep_together, queued, .. } = self.order;
        let bits = |value: f32| (value + 0.0).to_bits();
        let place = match goal {
            Goal::Point(point) => Some(([point.at.x, point.at.y, within].map(bits), point.height.map(bits))),
            _ => None,
        };
        // Printed numbers tell all values apart.
        let rest =
            format!("{:?}", self.command()).replace("-0.0,", "0.0,").replace("-0.0)", "0.0)").replace("-0.0 ", "0.0 ");
        (&self.units, place, keep_together, queued, rest)
    }
}

/// Sends orders to a [`Sim`](crate::Sim) from any thread.
///
/// They apply at the start of the next tick, sorted by player and then by sequence number, so the
/// timing of the threads does not matter. Units that have gone by then, or whose queue is full, are
/// left out. An order whose target has gone ends in [`TargetLost`](crate::EventKind::TargetLost).
#[derive(Clone, Debug)]
pub struct OrderSender(Arc<SegQueue<PostedOrder>>);

impl OrderSender {
    /// Posts an order.
    ///
    /// # Errors
    /// If the list is empty or names a unit twice, a number is not finite, or the range is negative.
    pub fn send(&self, player: u32, sequence: u64, units: &[UnitId], order: Order) -> Result<()> {
        self.post(player, sequence, units, order.into())
    }

    /// Posts what [`Sim::order_with_targets`](crate::Sim::order_with_targets) gives.
    ///
    /// # Errors
    /// As [`send`](Self::send), or if the order takes no targets, or there are none or too many.
    pub fn send_with_targets(
        &self,
        player: u32,
        sequence: u64,
        units: &[UnitId],
        order: Order,
        targets: &[Target],
    ) -> Result<()> {
        self.post(player, sequence, units, Command { targets, ..order.into() })
    }

    /// Posts what [`Sim::order_in_formation`](crate::Sim::order_in_formation) gives.
    ///
    /// # Errors
    /// As [`send`](Self::send), or if the order or the group does not suit the formation.
    pub fn send_in_formation(
        &self,
        player: u32,
        sequence: u64,
        units: &[UnitId],
        order: Order,
        formation: &Formation,
    ) -> Result<()> {
        self.post(player, sequence, units, Command { formation: Some(formation), ..order.into() })
    }

    pub(crate) fn post(&self, player: u32, sequence: u64, units: &[UnitId], command: Command) -> Result<()> {
        command.check()?;
        command.formation.map_or(Ok(()), |formation| formation.check_size(units.len()))?;
        check_unit_list(units, &mut Vec::new())?;
        let (units, targets, formation) = (units.to_vec(), command.targets.to_vec(), command.formation.cloned());
        self.0.push(PostedOrder { player, sequence, units, order: command.order, targets, formation });
        Ok(())
    }
}

/// The orders that have been sent and not yet applied.
#[derive(Debug, Default)]
pub(crate) struct Inbox {
    queue: Arc<SegQueue<PostedOrder>>,
    /// Keeps two readers from each seeing a part of the queue.
    reading: Mutex<()>,
}

impl Inbox {
    pub fn sender(&self) -> OrderSender {
        OrderSender(self.queue.clone())
    }

    /// Takes the orders out, in the order in which they apply.
    pub fn take(&self) -> Vec<PostedOrder> {
        let mut posted: Vec<PostedOrder> = (0..self.queue.len()).map_while(|_| self.queue.pop()).collect();
        posted.sort_by(|a, b| {
            (a.player, a.sequence).cmp(&(b.player, b.sequence)).then_with(|| a.tie_breaker().cmp(&b.tie_breaker()))
        });
        posted
    }

    /// A copy of the orders, which stay.
    pub fn read(&self) -> Vec<PostedOrder> {
        let _alone = self.reading.lock();
        let posted = self.take();
        posted.iter().for_each(|order| self.queue.push(order.clone()));
        posted
    }
}

/// A copy has the same orders, and senders of its own.
impl Clone for Inbox {
    fn clone(&self) -> Self {
        let copy = Self::default();
        self.read().into_iter().for_each(|order| copy.queue.push(order));
        copy
    }
}

/// Refuses an empty list and a repeated unit. Leaves the units in `sorted`.
pub(crate) fn check_unit_list(units: &[UnitId], sorted: &mut Vec<UnitId>) -> Result<()> {
    check_count("units", units.len(), MAX_UNITS)?;
    sorted.clear();
    sorted.extend_from_slice(units);
    sorted.sort_unstable();
    let fault = match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => format!("the list names unit {} twice", pair[0].index),
        None if units.is_empty() => "the list of units is empty".into(),
        None => return Ok(()),
    };
    Err(Error::new(ErrorKind::BadUnitList, fault))
}
