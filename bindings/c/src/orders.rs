//! Orders.

use warpath::Sim;

use crate::geometry::{Point, Vec2};
use crate::growable::Growable;
use crate::ids::{UnitId, converted};
use crate::pointers::{List, Mut, Out, Ref};
use crate::status::{Outcome, Status, guard};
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

/// An order, for one unit or a group.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Order {
    /// Set by `warpath_order_init`.
    pub size: u32,
    /// Where to go.
    pub point: Point,
    /// Stops as soon as the target is this near.
    pub within: f32,
    /// Keeps to the pace of the group's slowest unit.
    pub keep_together: bool,
    /// Follows the units' earlier orders, instead of cancelling them.
    pub queued: bool,
}

// SAFETY: it is `repr(C)`, and begins with its size.
unsafe impl Growable for Order {
    const NAME: &str = "order";
    const DEFAULT: Self = Self { size: 0, point: Point::ORIGIN, within: 0.0, keep_together: false, queued: false };
}

impl Order {
    pub fn to_order(self) -> Outcome<warpath::Order> {
        Ok(warpath::Order::move_to(self.point)
            .within(self.within)
            .keep_together(self.keep_together)
            .queued(self.queued))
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
