//! How orders end.

use super::{OrderId, UnitId};

/// How an order ended for one unit, or that the unit lost its ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// It stands at its goal, or in range, or as near as other units leave room.
    Arrived,
    /// The target cannot be reached, and it stands as near as it could get.
    Nearest,
    /// A later call replaced the order, or removed the unit.
    Cancelled,
    /// An edit left its class no place on the map, and it has left the simulation.
    Failed,
    /// Its deck was destroyed. It dropped to a node below, or else left the simulation. Units
    /// without an order get this one too.
    LostGround,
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
        }
    }
}

/// Something that happened to a unit. Every order ends in exactly one for each of its units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Event {
    pub(crate) unit: UnitId,
    pub(crate) kind: EventKind,
    pub(crate) order: Option<OrderId>,
}

impl Event {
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
}
