//! Orders.

use warpath::Command;

use crate::geometry::{Point, Vec2};
use crate::growable::{Growable, growable};
use crate::ids::{ObstacleId, OrderId, UnitId};
use crate::paths::Target;
use crate::perform::{create, perform};
use crate::pointers::{List, Mut, Out, Ref};
use crate::status::{Outcome, Status, choose, guard};
use crate::world::World;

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

growable! {
    /// An order, for one unit or a group.
    pub struct Order as "order" builds warpath::Order {
        /// A `WarpathOrderKind`.
        pub kind: u32 = OrderKind::MoveTo as u32,
        /// The point to go to, or to flee from.
        pub point: Point = Point::ORIGIN,
        /// The unit to follow.
        pub unit: UnitId = UnitId { index: 0, check: 0 },
        /// The obstacle to go to.
        pub obstacle: ObstacleId = ObstacleId { index: 0, check: 0 },
        /// Stops as soon as a point is this near to the unit's centre, or a unit or an obstacle to its rim.
        pub within: f32 = 0.0 => within,
        /// The gap to which a follower backs off, or the distance to flee.
        pub beyond: f32 = 0.0 => beyond,
        /// The heading to end with, in degrees from +x towards +y. It is also a formation's front.
        pub facing: f32 = 0.0,
        /// Whether the facing counts.
        pub has_facing: bool = false,
        /// Keeps to the pace of the group's slowest unit.
        pub keep_together: bool = false => keep_together,
        /// Follows the units' earlier orders, instead of cancelling them.
        pub queued: bool = false => queued,
        /// Padding, which no later field may take.
        pub unused: u8 = 0,
        /// Armed units engage what they meet, and then go on.
        pub fight: bool = false => fight,
        /// The way may lead through what can be broken.
        pub breach: bool = false => breach,
        /// It waits for a way to open, instead of ending for want of one.
        pub persist: bool = false => persist,
        /// Its range counts only where the shot is clear.
        pub clear_shot: bool = false => clear_shot,
    }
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
        let order = self.refine(order);
        Ok(if self.has_facing { order.facing(self.facing) } else { order })
    }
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
    create(sim, id, || {
        let order = Order::read(&order)?.to_order()?;
        // SAFETY: the count is this list's.
        Ok(Command::Order { units: unsafe { units.copy("units", count) }?, order })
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
    create(sim, id, || {
        let order = Order::read(&order)?.to_order()?;
        // SAFETY: each count is its list's.
        let (units, targets) = unsafe { (units.copy("units", count)?, targets.copy("targets", target_count)?) };
        Ok(Command::OrderWithTargets { units, order, targets })
    })
}

/// Cancels the units' orders, and leaves them idle.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_stop(sim: Mut<World>, units: List<UnitId>, count: usize) -> Status {
    // SAFETY: the count is this list's.
    perform(sim, || Ok(Command::Stop { units: unsafe { units.copy("units", count) }? }))
}

/// Cancels the units' orders, and has them stand their ground.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_hold(sim: Mut<World>, units: List<UnitId>, count: usize) -> Status {
    // SAFETY: the count is this list's.
    perform(sim, || Ok(Command::Hold { units: unsafe { units.copy("units", count) }? }))
}

/// Cancels the units' orders, and takes them out of the simulation.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_remove(sim: Mut<World>, units: List<UnitId>, count: usize) -> Status {
    // SAFETY: the count is this list's.
    perform(sim, || Ok(Command::Remove { units: unsafe { units.copy("units", count) }? }))
}

/// Cancels a unit's orders, and drives it in a direction. A length of 1 is full speed, and 0 leaves it idle.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_drive(sim: Mut<World>, unit: UnitId, direction: Vec2) -> Status {
    perform(sim, || Ok(Command::Drive { unit: unit.into(), direction: direction.into() }))
}
