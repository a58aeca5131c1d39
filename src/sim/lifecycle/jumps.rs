//! Puts units somewhere without their having walked there. They keep their orders.

use crate::map::Spot;
use crate::sim::units::{Activity, Wish, flag};
use crate::sim::world::World;

pub(crate) fn set_down(world: &mut World, row: usize, spot: Spot) {
    world.vacate(row);
    let (view, route, hold) = (world.view_of(row), &world.units().routes[row], world.fresh_hold());
    let keeps_route = route.exists
        && world.units().activities[row] == Activity::Travelling
        && view.leeway(spot, route.aim.at).is_some_and(|slide| slide.node == route.aim.node);
    let (height, mut unit) = (view.height_at(spot), world.unit(row));
    unit.jump_to(spot, height);
    unit.duty.forget_home();
    unit.gait.set(flag::JOSTLED, true);
    (unit.delay.record, unit.delay.clear_until, unit.delay.has_turn) = (Wish::BOUNDLESS, Wish::BOUNDLESS, false);
    match *unit.activity {
        Activity::Driven | Activity::Crossing | Activity::Stowed(_) => {}
        // It needs time to part from those that it is set on.
        Activity::Holding(_) => unit.begin(hold),
        _ if unit.duty.task().is_some() && keeps_route => unit.begin(Activity::Travelling),
        _ if unit.duty.task().is_some() => unit.set_off(),
        _ => {
            unit.drop_route();
            unit.begin(Activity::Resting);
        }
    }
    world.wake(row);
    world.note_change(row);
}

/// Puts a unit that was off the map on a spot, where it takes up its order if it has one.
pub(crate) fn come_back(world: &mut World, row: usize, spot: Spot, holds: bool, keeps_route: bool) {
    let resting = if holds { world.fresh_hold() } else { Activity::Resting };
    let mut unit = world.unit(row);
    let (has_order, had_turn) = (unit.duty.task().is_some(), unit.delay.has_turn);
    unit.begin(if has_order { Activity::Travelling } else { resting });
    if !keeps_route || !has_order {
        unit.drop_route();
    }
    set_down(world, row, spot);
    world.unit(row).delay.has_turn = had_turn && keeps_route;
}
