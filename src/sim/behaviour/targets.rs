//! Keeps track of what orders make for: a followed unit, an obstacle, the next point of a patrol.

use glam::Vec2;

use crate::point::Point;
use crate::sim::event::EventKind;
use crate::sim::lifecycle::{finish, take_next_target};
use crate::sim::orders::{Goal, Quarry};
use crate::sim::tuning::SLOW_SHARE;
use crate::sim::units::{Activity, flag};
use crate::sim::world::World;

/// Ends the orders whose target has gone. `slots` lists those that follow a unit.
pub(in crate::sim) fn track_targets(world: &mut World, slots: &[u32]) {
    // The next order of a unit may have lost its target too.
    while look_and_end(world, slots) {}
}

/// Looks where every followed unit is.
pub(in crate::sim) fn look_at_quarries(world: &mut World, slots: &[u32]) {
    for &slot in slots {
        if let Goal::Unit(target) = world.state.orders[slot].order.goal {
            world.state.orders[slot].quarry = world.find(target).and_then(|row| quarry(world, row));
        }
    }
}

/// Says whether it has ended the order of a unit that has another.
fn look_and_end(world: &mut World, slots: &[u32]) -> bool {
    look_at_quarries(world, slots);
    let is_lost = |&slot: &u32| world.state.orders[slot].follows() && world.state.orders[slot].quarry.is_none();
    let mut bereft: Vec<u32> = slots.iter().copied().filter(is_lost).collect();
    if !world.state.edited.is_empty() {
        let has_obstacles = |&slot: &u32| {
            let record = &world.state.orders[slot];
            matches!(record.order.goal, Goal::Obstacle(_)) || !record.targets.is_empty()
        };
        bereft.extend(world.state.orders.slots().filter(has_obstacles));
    }
    let mut has_next = false;
    for slot in bereft {
        let rows: Vec<usize> = (0..world.state.orders[slot].members.len())
            .filter_map(|number| world.state.member_row(slot, number))
            .collect();
        for row in rows {
            let (Some(task), record, map) = (world.units().task(row), &world.state.orders[slot], &world.planner.map)
            else {
                continue;
            };
            let has_yet_to_choose =
                task.target.is_none() && record.targets.iter().any(|target| target.mark(map).is_ok());
            if task.record != slot || has_yet_to_choose || record.mark(&task, map).is_some() {
                continue;
            }
            if record.targets.iter().any(|target| target.mark(map).is_ok()) {
                take_next_target(world, row);
            } else {
                has_next |= task.has_next;
                finish(world, row, EventKind::TargetLost, None, None);
            }
        }
    }
    has_next
}

fn quarry(world: &World, row: usize) -> Option<Quarry> {
    let (units, kind) = (world.units(), world.kind_of(row));
    let (spot, gait) = (units.footing(row), &units.gaits[row]);
    let point = if kind.flying { spot.at.into() } else { Point::of(&world.planner.map, spot) };
    // A unit that is only jostled is not going anywhere.
    let least = kind.speed * gait.factor * SLOW_SHARE;
    let is_going =
        gait.has(flag::GOES) && gait.slow == 0.0 && (!gait.has(flag::JOSTLED) || gait.velocity.length() > least);
    let velocity = if is_going && units.activities[row].is_on_map() { gait.velocity } else { Vec2::ZERO };
    let is_settled = units.task(row).is_none();
    (!matches!(units.activities[row], Activity::Stowed(_))).then_some(Quarry {
        point,
        radius: kind.radius,
        velocity,
        is_settled,
    })
}
