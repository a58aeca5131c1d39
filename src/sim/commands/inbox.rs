//! How commands reach the simulation from other threads.

use std::sync::{Arc, Mutex};

use crossbeam::queue::SegQueue;

use super::value::Command;
use super::wire::{Input, Wire};
use crate::error::{Error, Result};
use crate::plan::Target;
use crate::sim::orders::{Brief, Formation, Order, check_unit_list};
use crate::sim::units::UnitId;

/// A command that waits for the next tick.
#[derive(Clone, Debug)]
pub(crate) struct Posted {
    pub player: u32,
    pub sequence: u64,
    pub command: Command,
    /// The command's byte form. It breaks ties, so that timing never does.
    pub bytes: Vec<u8>,
}

/// Sends orders and other commands to a [`Sim`](crate::Sim) from any thread.
///
/// They apply at the start of the next tick, sorted by player and then by sequence number, so the
/// timing of the threads does not matter. Units that have gone by then are left out. For one whose
/// queue is full, or that is to follow itself, the order ends in
/// [`Cancelled`](crate::EventKind::Cancelled). An order whose target has gone ends in
/// [`TargetLost`](crate::EventKind::TargetLost).
#[derive(Clone, Debug)]
pub struct OrderSender(Arc<SegQueue<Posted>>);

impl OrderSender {
    /// Posts an order.
    ///
    /// # Errors
    /// If the list is empty or names a unit twice, a number is not finite, or the range is negative.
    pub fn send(&self, player: u32, sequence: u64, units: &[UnitId], order: Order) -> Result<()> {
        self.post(player, sequence, Command::Order { units: units.to_vec(), order })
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
        self.post(
            player,
            sequence,
            Command::OrderWithTargets { units: units.to_vec(), order, targets: targets.to_vec() },
        )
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
        self.post(
            player,
            sequence,
            Command::OrderInFormation { units: units.to_vec(), order, formation: formation.clone() },
        )
    }

    /// Posts an order from a snapshot of an older format.
    pub(crate) fn send_brief(&self, player: u32, sequence: u64, units: &[UnitId], brief: Brief) -> Result<()> {
        brief.check()?;
        match brief.formation {
            Some(formation) => self.send_in_formation(player, sequence, units, brief.order, formation),
            None if brief.targets.is_empty() => self.send(player, sequence, units, brief.order),
            None => self.send_with_targets(player, sequence, units, brief.order, brief.targets),
        }
    }

    /// Posts any command. One that is no order applies as by [`Sim::apply_delayed`](crate::Sim::apply_delayed), and
    /// nobody hears of its result.
    ///
    /// # Errors
    /// If a number is not finite, or it is an order that the calls above refuse.
    pub fn post(&self, player: u32, sequence: u64, command: Command) -> Result<()> {
        if let Some(order) = command.as_order() {
            order.check()?;
            order.formation.map_or(Ok(()), |formation| formation.check_size(command.units().len()))?;
            check_unit_list(command.units(), &mut Vec::new())?;
        }
        let mut bytes = Vec::new();
        command.write(&mut bytes);
        // It applies as a snapshot would give it back.
        let command = Input { rest: &bytes }.read().map_err(|error| Error::invalid(error.to_string()))?;
        self.0.push(Posted { player, sequence, command, bytes });
        Ok(())
    }
}

/// The commands that have been sent and not yet applied.
#[derive(Debug, Default)]
pub(crate) struct Inbox {
    queue: Arc<SegQueue<Posted>>,
    /// Keeps two readers from each seeing a part of the queue.
    reading: Mutex<()>,
}

impl Inbox {
    pub fn sender(&self) -> OrderSender {
        OrderSender(self.queue.clone())
    }

    /// Takes the commands out, in the order in which they apply.
    pub fn take(&self) -> Vec<Posted> {
        let mut posted: Vec<Posted> = (0..self.queue.len()).map_while(|_| self.queue.pop()).collect();
        posted.sort_by(|a, b| (a.player, a.sequence, &a.bytes).cmp(&(b.player, b.sequence, &b.bytes)));
        posted
    }

    /// A copy of the commands, which stay.
    pub fn read(&self) -> Vec<Posted> {
        let _alone = self.reading.lock();
        let posted = self.take();
        posted.iter().for_each(|posted| self.queue.push(posted.clone()));
        posted
    }
}

/// A copy has the same commands, and senders of its own. One that is overwritten keeps its senders.
impl Clone for Inbox {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        (0..self.queue.len()).for_each(|_| drop(self.queue.pop()));
        source.read().into_iter().for_each(|posted| self.queue.push(posted));
    }
}
