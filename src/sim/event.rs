//! How orders end.

use super::units::{OrderId, UnitId};

/// How an order ended for one unit, or that the unit lost its ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// It stands at its goal, or in range, or as near as other units leave room.
    Arrived,
    /// The target cannot be reached, or no place in range is left. It stands as near as it could get.
    Nearest,
    /// A later call replaced the order, or removed the unit.
    Cancelled,
    /// An edit left its class no place on the map, and it has left the simulation.
    Failed,
    /// Its deck was destroyed. It dropped to a node below, or else left the simulation. Units
    /// without an order get this one too, and so do those whose order [persists](crate::Order::persist).
    LostGround,
    /// The unit or the obstacle that it was sent to is gone.
    TargetLost,
}

/// Why an order ended in [`EventKind::Nearest`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The map has no way to the target.
    NoWay,
    /// Standing units bar every way. [`Event::blocker`] names one.
    Barred,
    /// No place in range is left.
    NoRoom,
}

impl EventKind {
    /// Its name in snake case, as the command line writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Arrived => "arrived",
            Self::Nearest => "nearest",
            Self::Cancelled => "cancelled",
            Self::Failed => "failed",
            Self::LostGround => "lost_ground",
            Self::TargetLost => "target_lost",
        }
    }
}

/// Something that happened to a unit. Every order ends in exactly one for each of its units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Event {
    pub(crate) unit: UnitId,
    pub(crate) kind: EventKind,
    pub(crate) order: Option<OrderId>,
    pub(crate) reason: Option<Reason>,
    pub(crate) blocker: Option<UnitId>,
    pub(crate) target: Option<u16>,
}

impl Event {
    pub(crate) fn new(unit: UnitId, kind: EventKind, order: Option<OrderId>) -> Self {
        Self { unit, kind, order, reason: None, blocker: None, target: None }
    }

    /// The unit, which may have left the simulation.
    pub fn unit(&self) -> UnitId {
        self.unit
    }

    /// What happened.
    pub fn kind(&self) -> EventKind {
        self.kind
    }

    /// The order that it ends, if the unit had one.
    pub fn order(&self) -> Option<OrderId> {
        self.order
    }

    /// Why it came no nearer, for [`EventKind::Nearest`].
    pub fn reason(&self) -> Option<Reason> {
        self.reason
    }

    /// The nearest of the units that barred its way, for [`Reason::Barred`].
    pub fn blocker(&self) -> Option<UnitId> {
        self.blocker
    }

    /// The place in the order's list of targets of the one that it was going to.
    pub fn target(&self) -> Option<usize> {
        self.target.map(usize::from)
    }
}
