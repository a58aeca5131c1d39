//! A sortie is a task that no order gave: going for an enemy, or for what is to be breached.
//!
//! Meanwhile the unit's order waits at the front of its queue, with its record, its place and its station. A sortie
//! ends in no event.

use super::ending::{begin_task, release};
use super::giving::join;
use crate::sim::orders::Order;
use crate::sim::quarry::look_at_quarry;
use crate::sim::tuning::NEAR;
use crate::sim::units::{Activity, Duty, Home, OrderId, Tether};
use crate::sim::world::World;

/// Sends a unit on a sortie, in place of any that it is on.
pub(crate) fn sally(world: &mut World, row: usize, order: Order) {
    let units = world.units();
    let (index, team, duty) = (units.ids[row].index, units.teams[row], units.duties[row]);
    let slot = world.state.orders.open(order.into(), team);
    match duty {
        Duty::Task(present) if present.is_sortie() && present.record == slot => return,
        Duty::Task(present) if present.is_sortie() => {
            world.state.roster.columns.duties[row] = Duty::None;
            release(world, &present, false);
        }
        Duty::Task(present) => world.state.queues.entry(index).or_default().push_front(present),
        _ => {
            let post = post_of(world, row);
            world.state.armoury.change(index, |guard| guard.post = Some(post));
        }
    }
    let task = join(world, row, slot, OrderId::SORTIE, false);
    begin_task(world, row, task);
    look_at_quarry(world, slot);
}

/// The home that a unit without an order comes back to after a sortie.
#[inline]
pub(crate) fn post_of(world: &World, row: usize) -> Home {
    let (units, spot) = (world.units(), world.units().spot(row));
    let home = world.state.armoury.of(units.ids[row].index).post.or(units.duties[row].home());
    match home.unwrap_or(Home::loose(spot)) {
        home if home.tether == Tether::Slot => home,
        // It cannot park on a point.
        home if world.kind_of(row).has_turning_circle() => Home { radius: home.radius.min(NEAR), ..home },
        home if units.activities[row] == Activity::Resting => Home { spot, tether: Tether::Slot, ..home },
        home => Home { tether: Tether::Slot, ..home },
    }
}
