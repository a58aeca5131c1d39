//! Orders.

use warpath::Sim;

use crate::geometry::{Point, Vec2};
use crate::growable::Growable;
use crate::ids::{ObstacleId, UnitId, converted};
use crate::paths::Target;
use crate::pointers::{List, Mut, Out, Ref};
use crate::status::{Outcome, Status, choose, guard};
use crate::world::{World, add, change};

/// Names an order in its events.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct OrderId {
    /// Orders count up from 0.
    pub number: u64,
}

impl From<warpath::OrderId> for OrderId {
    fn from(id: warpath::OrderId) -> Self {
        Self { number: id.to_bits() }
    }
}

/// What an order asks for.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum OrderKind {
    /// Go to `point`, or as near to it as possible.
    MoveTo = 0,
    /// Go into range of `unit`, stay there and face it.
    Follow = 1,
    /// Go to the rim of `obstacle`.
    MoveToObstacle = 2,
    /// Get at least `beyond` away from `point`.
    Flee = 3,
    /// Go to whichever target of `warpath_order_with_targets` is quickest to reach.
    MoveToNearest = 4,
    /// Visit the targets of `warpath_order_with_targets` in turn, again and again.
    Patrol = 5,
}

/// An order, for one unit or a group.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Order {
    /// Set by `warpath_order_init`.
    pub size: u32,
    /// A `WarpathOrderKind`.
    pub kind: u32,
    /// The point to go to, or to flee from.
    pub point: Point,
    /// The unit to follow.
    pub unit: UnitId,
    /// The obstacle to go to.
    pub obstacle: ObstacleId,
    /// Stops as soon as a point is this near to the unit's centre, or a unit or an obstacle to its rim.
    pub within: f32,
    /// The gap to which a follower backs off, or the distance to flee.
    pub beyond: f32,
    /// The heading to end with, in degrees from +x towards +y. It is also a formation's front.
    pub facing: f32,
    /// Whether the facing counts.
    pub has_facing: bool,
    /// Keeps to the pace of the group's slowest unit.
    pub keep_together: bool,
    /// Follows the units' earlier orders, instead of cancelling them.
    pub queued: bool,
}

// SAFETY: it is `repr(C)`, and begins with its size.
unsafe impl Growable for Order {
    const NAME: &str = "order";
    const DEFAULT: Self = Self {
        size: 0,
        kind: OrderKind::MoveTo as u32,
        point: Point::ORIGIN,
        unit: UnitId { index: 0, check: 0 },
        obstacle: ObstacleId { index: 0, check: 0 },
        within: 0.0,
        beyond: 0.0,
        facing: 0.0,
        has_facing: false,
        keep_together: false,
        queued: false,
    };
}

impl Order {
    pub fn to_order(self) -> Outcome<warpath::Order> {
        use OrderKind::{Flee, Follow, MoveTo, MoveToNearest, MoveToObstacle, Patrol};
        let kinds = [MoveTo, Follow, MoveToObstacle, Flee, MoveToNearest, Patrol];
        let order = match choose("kind of order", self.kind, &kinds)? {
            MoveTo => warpath::Order::move_to(self.point),
            Follow => warpath::Order::follow(self.unit.into()),
            MoveToObstacle => warpath::Order::move_to_obstacle(self.obstacle.into()),
            Flee => warpath::Order::flee([self.point.x, self.point.y], self.beyond),
            MoveToNearest => warpath::Order::move_to_nearest(),
            Patrol => warpath::Order::patrol(),
        };
        let order = order.within(self.within).beyond(self.beyond).keep_together(self.keep_together).queued(self.queued);
        Ok(if self.has_facing { order.facing(self.facing) } else { order })
    }
}

/// Runs a call that changes some units. Their list is copied, since it may be the simulation's own column of ids.
///
/// # Safety
/// `count` is the length that the caller gave for `units`.
pub unsafe fn command<T>(
    world: &mut World,
    units: List<UnitId>,
    count: usize,
    call: impl FnOnce(&mut Sim, &[warpath::UnitId]) -> warpath::Result<T>,
) -> Outcome<T> {
    // SAFETY: the caller of this function promises it.
    let units = converted(unsafe { units.get("units", count) }?);
    Ok(call(world.sim_mut()?, &units)?)
}

/// Fills in an order to move to a point. `size` is `sizeof *order`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_order_init(order: Out<Order>, size: usize, point: Point) -> Status {
    // SAFETY: the size is this struct's.
    guard(|| unsafe { Order { point, ..Order::DEFAULT }.write(order, size) })
}

/// Gives one order to some units. Each gets a goal of its own, and one event when the order ends.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_order(
    sim: Mut<World>,
    units: List<UnitId>,
    count: usize,
    order: Ref<Order>,
    id: Out<OrderId>,
) -> Status {
    add(sim, id, |sim| {
        let order = Order::read(&order)?.to_order()?;
        // SAFETY: the count is this list's.
        unsafe { command(sim, units, count, |sim, units| sim.order(units, order)) }.map(OrderId::from)
    })
}

/// Gives an order that has a list of targets: to the nearest of them, or to patrol them.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_order_with_targets(
    sim: Mut<World>,
    units: List<UnitId>,
    count: usize,
    order: Ref<Order>,
    targets: List<Target>,
    target_count: usize,
    id: Out<OrderId>,
) -> Status {
    add(sim, id, |sim| {
        let order = Order::read(&order)?.to_order()?;
        // SAFETY: the count is this list's.
        let targets = converted(unsafe { targets.get("targets", target_count) }?);
        // SAFETY: the count is this list's.
        unsafe { command(sim, units, count, |sim, units| sim.order_with_targets(units, order, &targets)) }
            .map(OrderId::from)
    })
}

/// Cancels the units' orders, and leaves them idle.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_stop(sim: Mut<World>, units: List<UnitId>, count: usize) -> Status {
    // SAFETY: the count is this list's.
    change(sim, |sim| unsafe { command(sim, units, count, Sim::stop) })
}

/// Cancels the units' orders, and has them stand their ground.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_hold(sim: Mut<World>, units: List<UnitId>, count: usize) -> Status {
    // SAFETY: the count is this list's.
    change(sim, |sim| unsafe { command(sim, units, count, Sim::hold) })
}

/// Cancels the units' orders, and takes them out of the simulation.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_remove(sim: Mut<World>, units: List<UnitId>, count: usize) -> Status {
    // SAFETY: the count is this list's.
    change(sim, |sim| unsafe { command(sim, units, count, Sim::remove) })
}

/// Cancels a unit's orders, and drives it in a direction. A length of 1 is full speed, and 0 leaves it idle.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_drive(sim: Mut<World>, unit: UnitId, direction: Vec2) -> Status {
    change(sim, |sim| Ok(sim.sim_mut()?.drive(unit.into(), direction)?))
}
