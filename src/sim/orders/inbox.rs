//! How orders reach the simulation from other threads.

use std::sync::{Arc, Mutex};

use crossbeam::queue::SegQueue;

use super::formation::{Formation, Layout};
use super::order::{Brief, Goal, Order};
use crate::error::{Error, ErrorKind, Result, check_count};
use crate::limits::MAX_UNITS;
use crate::plan::Target;
use crate::point::Point;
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
    pub fn brief(&self) -> Brief<'_> {
        Brief { order: self.order, targets: &self.targets, formation: self.formation.as_ref() }
    }

    /// Its contents break ties, so that timing never does.
    fn tie_breaker(&self) -> impl Ord {
        let Order {
            goal,
            within,
            beyond,
            facing,
            keep_together,
            queued,
            fight,
            breach,
            persist,
            clear_shot,
            besieges: _,
        } = self.order;
        let goal = match goal {
            Goal::Point(point) => (0, Some(key_of_point(point)), 0),
            Goal::Unit(unit) => (1, None, unit.to_bits()),
            Goal::Obstacle(obstacle) => (2, None, obstacle.to_bits()),
            Goal::Away(from) => (3, Some(key_of_point(from.into())), 0),
            Goal::Nearest => (4, None, 0),
            Goal::Patrol => (5, None, 0),
        };
        let key_of_target = |target: &Target| match *target {
            Target::Point(point) => (Some(key_of_point(point)), 0),
            Target::Obstacle(obstacle) => (None, obstacle.to_bits()),
        };
        let options = (
            key_of(within),
            key_of(beyond),
            facing.map(key_of),
            [keep_together, queued, fight, breach, persist, clear_shot],
        );
        let targets: Vec<_> = self.targets.iter().map(key_of_target).collect();
        (&self.units, goal, options, targets, self.formation.as_ref().map(key_of_formation))
    }
}

/// Adding 0 makes −0 the 0 that a snapshot holds.
fn key_of(value: f32) -> u32 {
    (value + 0.0).to_bits()
}

fn key_of_point(point: Point) -> ([u32; 2], Option<u32>) {
    (point.at.to_array().map(key_of), point.height.map(key_of))
}

fn key_of_formation(formation: &Formation) -> impl Ord + use<> {
    let Formation { layout, spacing, in_front, behind } = formation;
    let layout = match layout {
        Layout::Line(ranks) => (0, vec![*ranks]),
        Layout::Column => (1, Vec::new()),
        Layout::Square => (2, Vec::new()),
        Layout::Wedge => (3, Vec::new()),
        Layout::Keep => (4, Vec::new()),
        Layout::Offsets(offsets) => (5, offsets.iter().flat_map(|offset| offset.to_array().map(key_of)).collect()),
    };
    let classes = [in_front, behind].map(|classes| classes.iter().map(|class| class.to_bits()).collect::<Vec<_>>());
    (layout, spacing.map(key_of), classes)
}

/// Sends orders to a [`Sim`](crate::Sim) from any thread.
///
/// They apply at the start of the next tick, sorted by player and then by sequence number, so the
/// timing of the threads does not matter. Units that have gone by then are left out. For one whose
/// queue is full, or that is to follow itself, the order ends in
/// [`Cancelled`](crate::EventKind::Cancelled). An order whose target has gone ends in
/// [`TargetLost`](crate::EventKind::TargetLost).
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
        self.post(player, sequence, units, Brief { targets, ..order.into() })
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
        self.post(player, sequence, units, Brief { formation: Some(formation), ..order.into() })
    }

    pub(crate) fn post(&self, player: u32, sequence: u64, units: &[UnitId], brief: Brief) -> Result<()> {
        brief.check()?;
        brief.formation.map_or(Ok(()), |formation| formation.check_size(units.len()))?;
        check_unit_list(units, &mut Vec::new())?;
        let (units, targets, formation) = (units.to_vec(), brief.targets.to_vec(), brief.formation.cloned());
        self.0.push(PostedOrder { player, sequence, units, order: brief.order, targets, formation });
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

/// A copy has the same orders, and senders of its own. One that is overwritten keeps its senders.
impl Clone for Inbox {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        (0..self.queue.len()).for_each(|_| drop(self.queue.pop()));
        source.read().into_iter().for_each(|order| self.queue.push(order));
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
