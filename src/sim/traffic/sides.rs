//! Rule A for wide passages: two armies that meet keep to their right, or both would want the inside of each bend.

use crate::sim::tuning::{FAR, LARGE_ORDER, OPPOSED};
use crate::sim::units::{Activity, Placing};
use crate::sim::world::World;

/// Notes what holds a unit up.
pub(super) fn share_the_road(world: &mut World, row: usize) {
    let units = world.units();
    let Some(other) = world.find(units.delays[row].blocker) else { return };
    let army_of = |row: usize| {
        let task = units
            .task(row)
            .filter(|task| units.activities[row] == Activity::Travelling && task.placing == Placing::Place)?;
        let record = &world.state.orders[task.record];
        (record.members.len() >= LARGE_ORDER && record.front.width > 0.0 && units.routes[row].left > 0)
            .then_some(task.record)
    };
    let direction = |row: usize| (units.routes[row].aim.at - units.at(row)).normalize_or_zero();
    let Some((slot, others)) = army_of(row).zip(army_of(other)) else { return };
    let (remaining, until) = (units.remaining(row), world.state.orders[slot].front.two_way_until);
    if slot == others
        || direction(row).dot(direction(other)) > OPPOSED
        || until.is_some_and(|until| remaining > until + FAR / 3.0)
    {
        return;
    }
    world.state.orders[slot].front.two_way_until = Some(remaining - FAR);
    for number in 0..world.state.orders[slot].members.len() {
        let is_on_its_way =
            |&row: &usize| world.units().activities[row] == Activity::Travelling && world.units().routes[row].left > 0;
        if let Some(row) = world.state.member_row(slot, number).filter(is_on_its_way) {
            world.unit(row).ask_for_path();
        }
    }
}
