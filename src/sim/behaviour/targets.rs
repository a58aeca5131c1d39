//! Keeps track of what orders make for: a followed unit, an obstacle, the next point of a patrol.

use crate::sim::event::EventKind;
use crate::sim::lifecycle::{finish, take_next_target};
use crate::sim::orders::Goal;
use crate::sim::quarry::look_at_quarries;
use crate::sim::world::World;

/// Ends the orders whose target has gone.
pub(in crate::sim) fn track_targets(world: &mut World) {
    // The next order of a unit may have lost its target too.
    while look_and_end(world) {}
}

/// Says whether it has ended the order of a unit that has another.
fn look_and_end(world: &mut World) -> bool {
    let mut bereft: Vec<u32> = look_at_quarries(world).ones().map(|slot| slot as u32).collect();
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
