//! Has units ask for places, and hands these to them.

use crate::map::Spot;
use crate::search::{Hindrance, Mark};
use crate::sim::orders::{Goal, Record};
use crate::sim::tuning::NEAR;
use crate::sim::units::{Activity, Placing, Task, need};
use crate::sim::world::World;

/// Whether a task's unit is given its place, and does not pick one in a range.
pub(in crate::sim) fn takes_places(record: &Record, task: &Task) -> bool {
    !task.ranged && record.formation.is_none() && matches!(record.order.goal, Goal::Point(_) | Goal::Nearest)
}

pub(in crate::sim) fn want_place(world: &mut World, row: usize) {
    if let Some(task) = world.state.roster.columns.duties[row].task_mut() {
        task.placing = Placing::Wanted;
        world.state.orders[task.record].wants_places = true;
    }
}

/// Has all who share a unit's record ask for new places.
pub(in crate::sim) fn renew(world: &mut World, row: usize) {
    let Some(Task { record: slot, .. }) = world.units().task(row) else { return };
    if !std::mem::take(&mut world.state.orders[slot].is_outdated) {
        return;
    }
    world.state.orders[slot].deserters = 0;
    for number in 0..world.state.orders[slot].members.len() {
        let Some(row) = world.state.member_row(slot, number) else { continue };
        let (record, map) = (&world.state.orders[slot], &world.planner.map);
        let has_place =
            |task: Task| task.placing == Placing::Place && matches!(record.mark(&task, map), Some(Mark::Point(_)));
        if world.units().task(row).is_some_and(has_place) {
            want_place(world, row);
        }
    }
}

/// Gives a member its place. If it `may_look`, one that has moved a little gets only a new last leg.
pub(in crate::sim) fn send_to_place(
    world: &mut World,
    slot: u32,
    number: usize,
    goal: Spot,
    placing: Placing,
    reachable: bool,
    may_look: bool,
) {
    let Some((_, task)) = world.state.member(slot, number) else { return };
    (task.placing, task.goal, task.reachable) = (placing, goal, reachable);
    let Some(row) = world.state.member_row(slot, number) else { return };
    let (spot, mut route) = (world.units().spot(row), world.units().routes[row]);
    let may_bend = may_look
        && placing.has_goal()
        && route.exists
        && route.hindrance == Hindrance::None
        && matches!(world.units().activities[row], Activity::Travelling | Activity::AwaitingTurn)
        && !world.units().needs(row, need::PATH)
        && route.end.at.distance(goal.at) < 2.0 * NEAR + world.state.orders[slot].front.spread;
    if may_bend {
        world.list_standing();
        let (corners, bystanders) = (world.state.arena.corners(), world.bystanders_of(row));
        let sees_it = |from: Spot| bystanders.passage(from, goal.at).is_some_and(|slide| slide.node == goal.node);
        if route.last_corner(corners, spot).is_some_and(sees_it) {
            route.move_end(corners, spot, goal);
            return world.unit(row).set_route(route);
        }
    }
    world.unit(row).ask_for_path();
}
