//! How a unit ends an order, and begins the next or comes to rest.

use crate::geometry::Area;
use crate::sim::event::{Event, EventKind, Reason};
use crate::sim::orders::Goal;
use crate::sim::tuning::{HOME_RADIUS, NEAR, RETRY_TIME, ROUNDING};
use crate::sim::units::{Activity, Anchor, Delay, Duty, Home, Placing, Task, Tether, UnitId, UnitState, Wish};
use crate::sim::world::World;

/// A record's places are outdated once one in this many members has left without taking one.
const DESERTION: usize = 8;

pub(super) fn begin_task(world: &mut World, row: usize, mut task: Task) {
    world.vacate(row);
    let (record, mut unit) = (&mut world.state.orders[task.record], world.state.roster.columns.row(row));
    // It was judged against a map that may have changed since.
    if !task.reachable && task.placing == Placing::Place {
        (task.placing, task.reachable) = (Placing::Wanted, true);
    }
    record.wants_places |= task.placing == Placing::Wanted;
    // Its target may have gone while it was queued. Such targets are looked for after an edit.
    let map = &world.planner.map;
    let has_lost_its_target = match record.order.goal {
        Goal::Obstacle(_) | Goal::Patrol => record.mark(&task, map).is_none(),
        Goal::Nearest => record.targets.iter().all(|target| target.mark(map).is_err()),
        _ => false,
    };
    world.state.edited.extend(has_lost_its_target.then(|| Area::cell(unit.at().as_ivec2())));
    (*unit.duty, *unit.group_pace, *unit.delay) = (Duty::Task(task), Wish::BOUNDLESS, Delay::NONE);
    unit.gait.trend = glam::Vec2::ZERO;
    unit.set_off();
    world.wake(row);
    note_new_duty(world, row);
}

/// Must follow each change of what a unit is to do, so that it looks anew for an enemy and for what to breach.
#[inline]
pub(super) fn note_new_duty(world: &mut World, row: usize) {
    let (armoury, units) = (&mut world.state.armoury, &mut world.state.roster.columns);
    units.targets[row] = UnitId::NOBODY;
    armoury.alert(units.ids[row].index);
    if units.task(row).is_some_and(|task| world.state.orders[task.record].order.breach) {
        armoury.unsurveyed.grow_and_insert(units.ids[row].index());
    }
}

/// Takes a task that its unit no longer holds out of its record.
pub(crate) fn release(world: &mut World, task: &Task, deserts: bool) {
    let (state, slot) = (&mut world.state, task.record);
    if let Some((moved, number)) = state.orders.leave(slot, task.number) {
        let row = state.roster.find(moved);
        row.and_then(|row| state.task_of(row, slot, number)).into_iter().for_each(|moved| moved.number = task.number);
    }
    if deserts && task.placing == Placing::Place && !task.ranged {
        let record = &mut state.orders[slot];
        record.deserters = record.deserters.saturating_add(1);
        record.is_outdated |=
            record.deserters as usize * DESERTION > record.members.len() && record.formation.is_none();
    }
    state.orders.close_if_empty(slot);
}

/// Cancels a unit's queued orders, but for so many at the end.
pub(super) fn cancel_queue(world: &mut World, row: usize, kept: usize) {
    let id = world.units().ids[row];
    while world.state.queue_length(row) > kept
        && let Some(task) = world.state.queues.get_mut(&id.index).and_then(|queue| queue.pop_front())
    {
        world.state.events.push(Event { target: task.target, ..Event::new(id, EventKind::Cancelled, Some(task.id)) });
        release(world, &task, true);
    }
    if kept == 0 {
        world.state.queues.remove(&id.index);
    }
}

/// Takes a unit's sortie away, and makes the order that waited for that its present one. Says whether it had a sortie.
pub(super) fn drop_sortie(world: &mut World, row: usize) -> bool {
    let Some(sortie) = world.units().task(row).filter(Task::is_sortie) else { return false };
    let index = world.units().ids[row].index;
    world.state.roster.columns.duties[row] = Duty::None;
    release(world, &sortie, false);
    let post = world.state.armoury.of(index).post.map_or(Duty::None, |post| Duty::Home(post.renewed()));
    world.state.armoury.change(index, |guard| guard.post = None);
    world.state.roster.columns.duties[row] = world.state.take_next_task(row).map_or(post, Duty::Task);
    true
}

/// Ends a unit's sortie, if it is on one. It takes up its order again, or walks back to its post.
pub(crate) fn resume(world: &mut World, row: usize) {
    if !drop_sortie(world, row) {
        return;
    }
    let (duty, spot) = (world.units().duties[row], world.units().spot(row));
    if let Duty::Task(suspended) = duty {
        return begin_task(world, row, suspended);
    }
    let is_away = duty.home().is_some_and(|post| post.spot != spot);
    if is_away {
        world.vacate(row);
    }
    leave_off(world, row, Activity::Resting, duty.home());
    if is_away {
        world.unit(row).set_off();
    }
}

/// Ends a unit's present order with `kind`, and cancels those behind it. The caller gives it something else to do.
pub(crate) fn end_orders(world: &mut World, row: usize, kind: EventKind) {
    drop_sortie(world, row);
    let id = world.units().ids[row];
    match world.state.roster.columns.duties[row].take_task() {
        Some(task) => {
            world.state.events.push(Event { target: task.target, ..Event::new(id, kind, Some(task.id)) });
            release(world, &task, true);
        }
        None if kind != EventKind::Cancelled => world.state.events.push(Event::new(id, kind, None)),
        None => {}
    }
    cancel_queue(world, row, 0);
}

/// Cancels a unit's orders for something that is no order.
pub(crate) fn replace_orders(world: &mut World, row: usize, activity: Activity) {
    let (units, was) = (world.units(), world.units().activities[row]);
    // To stop a unit that rests at home changes nothing, so it still comes back after making way.
    let rests = (was, activity) == (Activity::Resting, Activity::Resting);
    let home = units.duties[row].home().filter(|home| rests && home.excess(units.at(row)) <= 0.0);
    if matches!(was, Activity::Holding(_)) || !activity.stands() {
        world.vacate(row);
    }
    end_orders(world, row, EventKind::Cancelled);
    leave_off(world, row, activity, home);
}

/// Gives a unit that has no order left something else to do.
pub(crate) fn leave_off(world: &mut World, row: usize, activity: Activity, home: Option<Home>) {
    let mut unit = world.unit(row);
    (*unit.duty, *unit.delay, *unit.group_pace) = (home.map_or(Duty::None, Duty::Home), Delay::NONE, Wish::BOUNDLESS);
    unit.drop_route();
    unit.take_up(activity);
    world.wake(row);
    note_new_duty(world, row);
}

/// Ends the order of a unit that has come as near as it will, in the event that is true of it.
pub(crate) fn arrive(world: &mut World, row: usize) {
    let Some(task) = world.units().task(row) else { return };
    let (view, spot) = (world.view_of(row), world.units().spot(row));
    let zone = world.state.orders[task.record].zone(&task, &world.planner.map, world.kind_of(row));
    let is_there = if task.ranged { zone.is_some_and(|zone| zone.holds(view, spot)) } else { task.reachable };
    match (is_there, task.reachable) {
        (true, _) => finish(world, row, EventKind::Arrived, None, None),
        (false, true) => finish(world, row, EventKind::Nearest, Some(Reason::NoRoom), None),
        (false, false) => finish(world, row, EventKind::Nearest, Some(Reason::NoWay), None),
    }
}

/// Ends a unit's present task, unless that is an order which waits for a way.
pub(crate) fn finish(world: &mut World, row: usize, kind: EventKind, reason: Option<Reason>, blocker: Option<UnitId>) {
    let Some(task) = world.units().task(row) else { return };
    let order = world.state.orders[task.record].order;
    match reason {
        _ if task.is_sortie() => resume(world, row),
        Some(Reason::Barred) if order.persist => world.unit(row).delay.lost = 0.0,
        // One that may breach waits for the survey that says whether it can.
        Some(Reason::NoWay) if order.persist || order.breach => {
            let mut unit = world.unit(row);
            unit.drop_route();
            unit.begin(Activity::Waiting);
            *unit.state = UnitState::Blocked;
            note_new_duty(world, row);
        }
        _ => end_task(world, row, kind, reason, blocker),
    }
}

/// Ends a unit's present order, and begins its next.
pub(crate) fn end_task(
    world: &mut World,
    row: usize,
    kind: EventKind,
    reason: Option<Reason>,
    blocker: Option<UnitId>,
) {
    let (id, Some(task)) = (world.units().ids[row], world.state.roster.columns.duties[row].take_task()) else { return };
    world.state.events.push(Event { reason, blocker, target: task.target, ..Event::new(id, kind, Some(task.id)) });
    let home = (kind != EventKind::TargetLost).then(|| home_after(world, row, &task, kind == EventKind::Arrived));
    release(world, &task, false);
    match world.state.take_next_task(row) {
        Some(next) => begin_task(world, row, next),
        None => leave_off(world, row, Activity::Resting, home),
    }
}

fn home_after(world: &World, row: usize, task: &Task, has_arrived: bool) -> Home {
    let (record, spot, kind) = (&world.state.orders[task.record], world.units().spot(row), world.kind_of(row));
    let zone = record.zone(task, &world.planner.map, kind).filter(|_| has_arrived);
    let at_work = || match record.mark(task, &world.planner.map) {
        Some(crate::search::Mark::Obstacle(shape)) => (glam::Vec2::from(shape.centre()) - spot.at).try_normalize(),
        _ => None,
    };
    let home = Home {
        facing: record.facing.try_normalize().or_else(at_work).unwrap_or_default(),
        anchor: if has_arrived { record.anchor } else { Anchor::default() },
        ..Home::loose(spot)
    };
    match zone.filter(|_| task.ranged) {
        Some(zone) => {
            // The largest disc in the range that the unit stands in, within limits. Later units can push it inward there.
            let depth = (-zone.excess(spot.at) - ROUNDING).max(0.0);
            let size = depth.clamp(NEAR.min(zone.reach() - ROUNDING).max(0.0), HOME_RADIUS);
            let centre = spot.at + zone.inward(spot.at) * (size - depth).max(0.0);
            Home { centre, radius: size, tether: Tether::InRange, ..home }
        }
        None if record.formation.is_some()
            && has_arrived
            && !kind.has_turning_circle()
            && task.goal.at.distance(spot.at) < NEAR =>
        {
            Home { spot: task.goal, tether: Tether::Slot, ..home }
        }
        None => home,
    }
}

/// A unit has come as near as it will. That ends its order, unless it is on patrol.
pub(crate) fn end_leg(world: &mut World, row: usize) {
    let Some(task) = world.units().task(row) else { return };
    let record = &world.state.orders[task.record];
    if record.order.goal != Goal::Patrol {
        return arrive(world, row);
    }
    // A patrol that has nowhere to go must not search in every tick.
    let (tick, pause) = (world.state.ticks, world.state.clock.ticks_in(RETRY_TIME));
    if task.reachable && record.targets.len() > 1 || world.unit(row).delay.take_retry(tick, pause) {
        take_next_target(world, row);
    }
}

/// Sends a unit on patrol to its next point, and has one that goes to the nearest target choose again.
pub(crate) fn take_next_target(world: &mut World, row: usize) {
    let (mut unit, map) = (world.state.roster.columns.row(row), &world.planner.map);
    let Some(task) = unit.duty.task_mut() else { return };
    let record = &world.state.orders[task.record];
    let (after, count) = (task.target.map_or(0, |target| usize::from(target) + 1), record.targets.len());
    let next = (after..after + count).map(|next| next % count).find(|&next| record.targets[next].mark(map).is_ok());
    task.target = next.filter(|_| record.order.goal == Goal::Patrol).map(|next| next as u16);
    (task.placing, task.reachable, task.ranged) = (Placing::Open, true, record.is_ranged(task.target));
    (unit.delay.lost, unit.delay.record) = (0.0, Wish::BOUNDLESS);
    unit.set_off();
}
