//! What players tell their units, and how that reaches the simulation from other threads.

use std::sync::Arc;

use crossbeam::queue::SegQueue;

use super::UnitId;
use crate::error::{Error, ErrorKind, Result, check_count};
use crate::limits::MAX_UNITS;
use crate::plan::check_goal;
use crate::point::Point;

/// Names an order in its events. Orders count up from 0 as they apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct OrderId(pub(crate) u64);

impl OrderId {
    /// The id as a number, for a saved game.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The reverse of [`to_bits`](Self::to_bits).
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

/// An order to move, for one unit or a group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub(crate) target: Point,
    pub(crate) within: f32,
    pub(crate) keep_together: bool,
    pub(crate) queued: bool,
}

impl Order {
    /// Go to a point, or as near to it as possible.
    pub fn move_to(target: impl Into<Point>) -> Self {
        Self { target: target.into(), within: 0.0, keep_together: false, queued: false }
    }

    /// Stop as soon as the target is this many cells away on the ground plane.
    #[must_use]
    pub fn within(mut self, range: f32) -> Self {
        self.within = range;
        self
    }

    /// Keep to the speed of the group's slowest unit.
    #[must_use]
    pub fn keep_together(mut self, keep_together: bool) -> Self {
        self.keep_together = keep_together;
        self
    }

    /// Follow the unit's earlier orders as a waypoint, instead of cancelling them.
    #[must_use]
    pub fn queued(mut self, queued: bool) -> Self {
        self.queued = queued;
        self
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_goal(self.target, self.within)
    }
}

/// An order that waits for the next tick.
#[derive(Clone, Debug)]
pub(crate) struct Letter {
    pub player: u32,
    pub sequence: u64,
    pub units: Vec<UnitId>,
    pub order: Order,
}

impl Letter {
    /// Its contents break ties, so that timing never does.
    fn sort_key(&self) -> impl Ord {
        let Order { target, within, keep_together, queued } = self.order;
        let place = ([target.at.x, target.at.y, within].map(f32::to_bits), target.height.map(f32::to_bits));
        (self.player, self.sequence, &self.units, place, keep_together, queued)
    }
}

/// Sends orders to a [`Sim`](crate::Sim) from any thread.
///
/// They apply at the start of the next tick, sorted by player and then by sequence number, so the
/// timing of the threads does not matter. Units that have gone by then, or whose queue is full, are
/// left out.
#[derive(Clone, Debug)]
pub struct OrderSender(pub(crate) Arc<SegQueue<Letter>>);

impl OrderSender {
    /// Posts an order.
    ///
    /// # Errors
    /// If the list is empty or names a unit twice, a number is not finite, or the range is negative.
    pub fn send(&self, player: u32, sequence: u64, units: &[UnitId], order: Order) -> Result<()> {
        order.check()?;
        check_unit_list(units, &mut Vec::new())?;
        self.0.push(Letter { player, sequence, units: units.to_vec(), order });
        Ok(())
    }
}

/// The orders that have been sent and not yet applied.
#[derive(Debug, Default)]
pub(crate) struct Inbox {
    pub queue: Arc<SegQueue<Letter>>,
    /// Keeps two readers from each seeing a part of the queue.
    reading: std::sync::Mutex<()>,
}

impl Inbox {
    /// Takes the letters out, in the order in which they apply.
    pub fn take(&self) -> Vec<Letter> {
        let mut letters: Vec<Letter> = (0..self.queue.len()).map_while(|_| self.queue.pop()).collect();
        letters.sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));
        letters
    }

    /// A copy of the letters, which stay.
    pub fn read(&self) -> Vec<Letter> {
        let _alone = self.reading.lock();
        let letters = self.take();
        letters.iter().for_each(|letter| self.queue.push(letter.clone()));
        letters
    }
}

/// A copy has the same letters, and senders of its own.
impl Clone for Inbox {
    fn clone(&self) -> Self {
        let copy = Self::default();
        self.read().into_iter().for_each(|letter| copy.queue.push(letter));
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
