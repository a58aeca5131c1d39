//! Reading one unit.

use warpath::Aim;

use crate::geometry::{MaybePlace, Point, Vec3};
use crate::ids::{BridgeId, LinkId, ObstacleId, OrderId, UnitId};
use crate::paths::Target;
use crate::pointers::{Buffer, Out, Ref};
use crate::status::Status;
use crate::world::{World, ask};

/// What an order makes for.
#[derive(Default)]
#[repr(u32)]
pub enum AimKind {
    /// The unit has no order.
    #[default]
    NoOrder = 0,
    /// It has not chosen the nearest of its targets yet.
    Undecided = 1,
    /// A point, also one of a patrol or of several targets.
    Point = 2,
    /// The unit that it follows.
    Unit = 3,
    /// The rim of an obstacle.
    Obstacle = 4,
    /// Away from a point.
    Away = 5,
}

/// The order that a unit is on.
#[derive(Default)]
#[repr(C)]
pub struct UnitOrder {
    /// As its event will give it.
    pub id: OrderId,
    /// Whether there is one, and which of the next three fields counts.
    pub aim: AimKind,
    /// The point that it goes to, or away from.
    pub point: Point,
    /// The unit that it follows.
    pub unit: UnitId,
    /// The obstacle that it goes to.
    pub obstacle: ObstacleId,
    /// Its range.
    pub within: f32,
    /// The number of orders that are queued behind it.
    pub queued: u32,
    /// The heading that it ends with, in degrees.
    pub facing: f32,
    /// Whether the facing counts.
    pub has_facing: bool,
    /// As the order was given.
    pub keep_together: bool,
    /// As the order was given.
    pub fight: bool,
    /// As the order was given.
    pub breach: bool,
    /// As the order was given.
    pub persist: bool,
    /// As the order was given.
    pub clear_shot: bool,
}

impl From<warpath::UnitOrder> for UnitOrder {
    fn from(order: warpath::UnitOrder) -> Self {
        let rest = Self {
            id: order.id.into(),
            within: order.within,
            queued: order.queued as u32,
            facing: order.facing.unwrap_or(0.0),
            has_facing: order.facing.is_some(),
            keep_together: order.keep_together,
            fight: order.fight,
            breach: order.breach,
            persist: order.persist,
            clear_shot: order.clear_shot,
            ..Self::default()
        };
        match order.aim {
            Some(Aim::Point(point)) => Self { aim: AimKind::Point, point: point.into(), ..rest },
            Some(Aim::Unit(unit)) => Self { aim: AimKind::Unit, unit: unit.into(), ..rest },
            Some(Aim::Obstacle(obstacle)) => Self { aim: AimKind::Obstacle, obstacle: obstacle.into(), ..rest },
            Some(Aim::Away([x, y])) => Self { aim: AimKind::Away, point: Point { x, y, ..Point::ORIGIN }, ..rest },
            _ => Self { aim: AimKind::Undecided, ..rest },
        }
    }
}

/// A unit's way over a link.
#[derive(Default)]
#[repr(C)]
pub struct Crossing {
    /// The link, unless it has been removed meanwhile.
    pub link: LinkId,
    /// From 0 to 1, where it stays while it waits for room at the far end.
    pub progress: f32,
    /// Where it entered.
    pub from: Vec3,
    /// The far end.
    pub to: Vec3,
    /// Whether the unit is on a link at all.
    pub is_crossing: bool,
    /// Whether that link is still there.
    pub has_link: bool,
}

impl From<warpath::Crossing> for Crossing {
    fn from(way: warpath::Crossing) -> Self {
        let (link, has_link) = (way.link.map(LinkId::from).unwrap_or_default(), way.link.is_some());
        Self { link, progress: way.progress, from: way.from.into(), to: way.to.into(), is_crossing: true, has_link }
    }
}

/// Why a unit is held up.
#[derive(Default)]
#[repr(u32)]
pub enum WaitReason {
    /// It queues behind another.
    #[default]
    Queue = 0,
    /// It makes way for another.
    MakingWay = 1,
    /// It waits for its turn at a passage.
    Turn = 2,
    /// Standing units bar its way.
    Barred = 3,
    /// The map has no way.
    NoWay = 4,
}

/// What holds a unit up.
#[derive(Default)]
#[repr(C)]
pub struct Wait {
    /// The unit that it waits for.
    pub unit: UnitId,
    /// Why.
    pub reason: WaitReason,
    /// For how long so far.
    pub seconds: f32,
    /// Whether it names a unit.
    pub has_unit: bool,
    /// Whether it is held up at all.
    pub exists: bool,
}

impl From<warpath::Wait> for Wait {
    fn from(wait: warpath::Wait) -> Self {
        let reason = match wait.reason {
            warpath::WaitReason::MakingWay => WaitReason::MakingWay,
            warpath::WaitReason::Turn => WaitReason::Turn,
            warpath::WaitReason::Barred => WaitReason::Barred,
            warpath::WaitReason::NoWay => WaitReason::NoWay,
            _ => WaitReason::Queue,
        };
        let (unit, has_unit) = (wait.unit.map(UnitId::from).unwrap_or_default(), wait.unit.is_some());
        Self { unit, reason, seconds: wait.seconds, has_unit, exists: true }
    }
}

/// Gives where a unit stands.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_position(sim: Ref<World>, unit: UnitId, position: Out<Vec3>) -> Status {
    ask(sim, "position", position, |sim| Ok(sim.sim()?.position(unit.into())?.into()))
}

/// Gives where a unit's order takes it, if it has one and that is known yet.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_goal(sim: Ref<World>, unit: UnitId, goal: Out<MaybePlace>) -> Status {
    ask(sim, "goal", goal, |sim| Ok(sim.sim()?.goal(unit.into())?.into()))
}

/// Lists what is left of a unit's path, from where it stands.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_unit_path(
    sim: Ref<World>,
    unit: UnitId,
    points: Buffer<Vec3>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    ask(sim, "count", count, |sim| {
        // SAFETY: the capacity is this buffer's.
        let room = unsafe { points.room("points", capacity) }?;
        Ok(room.write(sim.sim()?.path(unit.into())?))
    })
}

/// Says whether a unit is on a deck, and if so gives its bridge.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_deck(sim: Ref<World>, unit: UnitId, on_deck: Out<bool>, bridge: Out<BridgeId>) -> Status {
    ask(sim, "on_deck", on_deck, |sim| Ok(sim.sim()?.deck(unit.into())?.map(|id| bridge.offer(id.into())).is_some()))
}

/// Gives the order that a unit is on.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_order_of(sim: Ref<World>, unit: UnitId, order: Out<UnitOrder>) -> Status {
    ask(sim, "order", order, |sim| Ok(sim.sim()?.order_of(unit.into())?.map(UnitOrder::from).unwrap_or_default()))
}

/// Gives which link a unit is crossing, and how far along it is.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_crossing(sim: Ref<World>, unit: UnitId, crossing: Out<Crossing>) -> Status {
    ask(sim, "crossing", crossing, |sim| Ok(sim.sim()?.crossing(unit.into())?.map(Crossing::from).unwrap_or_default()))
}

/// Gives the factor on a unit's speed.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_speed_factor(sim: Ref<World>, unit: UnitId, factor: Out<f32>) -> Status {
    ask(sim, "factor", factor, |sim| Ok(sim.sim()?.speed_factor(unit.into())?))
}

/// Says whether a unit is hidden from a team.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_is_unseen(sim: Ref<World>, unit: UnitId, team: u32, unseen: Out<bool>) -> Status {
    ask(sim, "unseen", unseen, |sim| Ok(sim.sim()?.is_unseen(unit.into(), team)?))
}

/// Gives whom a unit waits for, why and for how long, if it is held up.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_waits_for(sim: Ref<World>, unit: UnitId, wait: Out<Wait>) -> Status {
    ask(sim, "wait", wait, |sim| Ok(sim.sim()?.waits_for(unit.into())?.map(Wait::from).unwrap_or_default()))
}

/// Lists the order that a unit is on, and then those that are queued.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_orders_of(
    sim: Ref<World>,
    unit: UnitId,
    orders: Buffer<UnitOrder>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    ask(sim, "count", count, |sim| {
        // SAFETY: the capacity is this buffer's.
        let room = unsafe { orders.room("orders", capacity) }?;
        Ok(room.write(sim.sim()?.orders_of(unit.into())?))
    })
}

/// Lists the targets of one of a unit's orders.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_order_targets(
    sim: Ref<World>,
    unit: UnitId,
    order: OrderId,
    targets: Buffer<Target>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    ask(sim, "count", count, |sim| {
        // SAFETY: the capacity is this buffer's.
        let room = unsafe { targets.room("targets", capacity) }?;
        Ok(room
            .write(sim.sim()?.order_targets(unit.into(), warpath::OrderId::from_bits(order.number))?.iter().copied()))
    })
}
