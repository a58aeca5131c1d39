//! How orders end, and what comes of commands.

use crate::ids::{AvoidanceId, BridgeId, ClassId, LinkId, ObstacleId, OrderId, UnitId};
use crate::status::Status;

/// How an order ended for one unit, or that the unit lost its ground.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum EventKind {
    /// It stands at its goal, or in range, or as near as other units leave room.
    Arrived = 0,
    /// The target cannot be reached, and it stands as near as it could get.
    Nearest = 1,
    /// A later call replaced the order, or removed the unit.
    Cancelled = 2,
    /// An edit left its class no place on the map, and it has left the simulation.
    Failed = 3,
    /// Its deck was destroyed. It dropped to the ground, or else left the simulation.
    LostGround = 4,
    /// The unit or the obstacle that it was sent to is gone.
    TargetLost = 5,
}

/// Why a unit came no nearer to its target.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Reason {
    /// The event is of another kind.
    None = 0,
    /// The map has no way to the target.
    NoWay = 1,
    /// Standing units bar every way.
    Barred = 2,
    /// No place in range is left.
    NoRoom = 3,
}

/// Something that happened to a unit. Every order ends in exactly one for each of its units.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct UnitEvent {
    /// The unit, which may have left the simulation.
    pub unit: UnitId,
    /// The order that it ends, if it has one.
    pub order: OrderId,
    /// What happened.
    pub kind: EventKind,
    /// Why it came no nearer.
    pub reason: Reason,
    /// The nearest of the units that barred its way, if it has one.
    pub blocker: UnitId,
    /// The index of the order's target that it was going to, or -1.
    pub target: i32,
    /// Whether it ends an order.
    pub has_order: bool,
    /// Whether it names a blocker.
    pub has_blocker: bool,
}

impl From<&warpath::Event> for UnitEvent {
    fn from(event: &warpath::Event) -> Self {
        Self {
            unit: event.unit().into(),
            order: event.order().map(OrderId::from).unwrap_or_default(),
            kind: match event.kind() {
                warpath::EventKind::Arrived => EventKind::Arrived,
                warpath::EventKind::Nearest => EventKind::Nearest,
                warpath::EventKind::Cancelled => EventKind::Cancelled,
                warpath::EventKind::LostGround => EventKind::LostGround,
                warpath::EventKind::TargetLost => EventKind::TargetLost,
                _ => EventKind::Failed,
            },
            reason: match event.reason() {
                Some(warpath::Reason::NoWay) => Reason::NoWay,
                Some(warpath::Reason::Barred) => Reason::Barred,
                Some(warpath::Reason::NoRoom) => Reason::NoRoom,
                _ => Reason::None,
            },
            blocker: event.blocker().map(UnitId::from).unwrap_or_default(),
            target: event.target().map_or(-1, |target| target as i32),
            has_blocker: event.blocker().is_some(),
            has_order: event.order().is_some(),
        }
    }
}

/// What came of a command.
#[derive(Clone, Copy, Default)]
#[repr(u32)]
pub enum AppliedKind {
    /// It was carried out, and has no result.
    #[default]
    Done = 0,
    /// All of its units have gone since it was made.
    Skipped = 1,
    /// It was refused, and has changed nothing.
    Refused = 2,
    /// It made `unit`. One that made several has an entry for each.
    Unit = 3,
    /// It gave `order`.
    Order = 4,
    /// It added `unit_class`.
    UnitClass = 5,
    /// It added `bridge`.
    Bridge = 6,
    /// It placed `obstacle`.
    Obstacle = 7,
    /// It added `link`.
    Link = 8,
    /// It added `area`.
    Avoidance = 9,
}

/// One result of a packet of commands.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Applied {
    /// The command's index among those applied.
    pub command: u32,
    /// What came of it, and so which of the other fields counts.
    pub kind: AppliedKind,
    /// Why it was refused.
    pub status: Status,
    /// The new unit.
    pub unit: UnitId,
    /// The new order.
    pub order: OrderId,
    /// The new class.
    pub unit_class: ClassId,
    /// The new bridge.
    pub bridge: BridgeId,
    /// The new obstacle.
    pub obstacle: ObstacleId,
    /// The new link.
    pub link: LinkId,
    /// The new area to avoid.
    pub area: AvoidanceId,
}
