//! How units take up an order, and carry over what they can from the last.

use super::ending::{begin_task, cancel_queue, note_new_duty, release, resume};
use crate::point::Point;
use crate::sim::event::{Event, EventKind};
use crate::sim::orders::{Brief, Goal, Order};
use crate::sim::routes::Route;
use crate::sim::tuning::{CLOSE_BY, DRIFT, NEAR};
use crate::sim::units::{Activity, Anchor, Duty, OrderId, Placing, Task, UnitId, Wish};
use crate::sim::world::World;

/// A group keeps its places for a click within this share of its own width, or for now of the way that it has left.
const SAME_CLICK_SHARE: f32 = 0.1;

/// Gives an order that has been checked to units that exist.
pub(crate) fn give(world: &mut World, units: &[UnitId], brief: Brief) -> OrderId {
    let (id, kept) = (OrderId(world.state.orders.given), kept_anchor(world, units, &brief));
    world.state.orders.given = id.0.wrapping_add(1);
    // An order that binds its units to each other has one record, whatever their teams.
    let is_bound = brief.formation.is_some() || brief.order.keep_together;
    let mut opened: Option<(u32, u32)> = None;
    for &unit in units {
        let Some(row) = world.find(unit) else { continue };
        let team = world.units().teams[row];
        let slot = match opened {
            Some((known, slot)) if known == team || is_bound => slot,
            _ => world.state.orders.open(brief, team),
        };
        if opened.replace((team, slot)).is_none() {
            kept.into_iter().for_each(|anchor| take_over_places(world, row, slot, anchor));
        }
        if world.units().task(row).is_some_and(|task| task.is_sortie()) {
            if goes_on_fighting(world, row, &brief) {
                let task = join(world, row, slot, id, units.len() > 1);
                replace_suspended(world, row, task);
                continue;
            }
            if !brief.order.queued || world.state.ordered_task(row).is_none() {
                resume(world, row);
            }
        }
        let present = world.units().task(row);
        if present.is_some_and(|task| task.record == slot && !brief.order.queued && brief.order.goal != Goal::Patrol) {
            repeat(world, row, id);
            continue;
        }
        // It joins before it leaves, so that the record stays open.
        let task = join(world, row, slot, id, units.len() > 1);
        let queue = world.state.queues.entry(unit.index).or_default();
        match world.state.roster.columns.duties[row].task_mut().filter(|_| brief.order.queued) {
            Some(present) => {
                queue.back_mut().unwrap_or(present).has_next = true;
                queue.push_back(task);
            }
            None => {
                queue.push_back(task);
                replace_task(world, row, kept.is_some());
                note_new_duty(world, row);
            }
        }
    }
    id
}

pub(super) fn join(world: &mut World, row: usize, slot: u32, id: OrderId, is_group: bool) -> Task {
    let (unit, goal) = (world.units().ids[row], world.units().footing(row));
    let (number, record) = (world.state.orders.join(slot, unit), &world.state.orders[slot]);
    let target = (record.order.goal == Goal::Patrol).then_some(0);
    let has_company = is_group || record.formation.is_some() || number > 0 && record.order.within == 0.0;
    let placing =
        if has_company && matches!(record.order.goal, Goal::Point(_)) { Placing::Wanted } else { Placing::Open };
    let (ranged, has_next) = (record.is_ranged(target), target.is_some());
    Task { id, record: slot, number, placing, goal, target, way: None, reachable: true, ranged, has_next }
}

/// Whether a unit on a sortie would only take it up again under a new order.
fn goes_on_fighting(world: &World, row: usize, brief: &Brief) -> bool {
    let replaces = !brief.order.queued || world.state.ordered_task(row).is_none();
    replaces && brief.order.fight && brief.formation.is_none() && world.state.besieged(row).is_none()
}

/// Has a task wait for the end of a unit's sortie, in place of all its orders.
fn replace_suspended(world: &mut World, row: usize, task: Task) {
    let (index, at) = (world.units().ids[row].index, world.units().at(row));
    world.state.queues.entry(index).or_default().push_back(task);
    cancel_queue(world, row, 1);
    world.state.armoury.change(index, |fighter| (fighter.post, fighter.left_at, fighter.wary_until) = (None, at, 0));
}

/// The unit goes on just as it was, under another name.
fn repeat(world: &mut World, row: usize, id: OrderId) {
    let unit = world.state.roster.columns.row(row);
    let Some(task) = unit.duty.task_mut() else { return };
    world.state.events.push(Event { target: task.target, ..Event::new(*unit.id, EventKind::Cancelled, Some(task.id)) });
    (task.id, task.has_next) = (id, false);
    if *unit.activity == Activity::Barred {
        unit.delay.lost = 0.0;
    }
    cancel_queue(world, row, 0);
}

/// Has the last task of a unit's queue replace all its others.
fn replace_task(world: &mut World, row: usize, keeps_place: bool) {
    let (old, home, spot) = (world.units().task(row), world.units().duties[row].home(), world.units().footing(row));
    let old_goal = old.map(|old| world.state.orders[old.record].order.goal);
    let Some(mut task) = end_orders_but_last(world, row) else { return };
    let (record, activity) = (&mut world.state.orders[task.record], world.state.roster.columns.activities[row]);
    let is_same_journey = match (old_goal, record.order.goal) {
        (Some(Goal::Point(from)), Goal::Point(to)) => from.at.distance(to.at) < NEAR + DRIFT * spot.at.distance(to.at),
        (Some(Goal::Unit(_)), Goal::Unit(_)) => activity != Activity::InRange,
        (old, new) => old == Some(new) && activity != Activity::InRange,
    };
    let mut unit = world.state.roster.columns.row(row);
    if !record.order.keep_together {
        *unit.group_pace = Wish::BOUNDLESS;
    }
    match (old, home) {
        (Some(old), _) if keeps_place => {
            let way = old.way.filter(|&way| usize::from(way) < record.ways.len());
            *unit.duty =
                Duty::Task(Task { placing: old.placing, goal: old.goal, reachable: old.reachable, way, ..task });
        }
        (None, Some(home)) if keeps_place && activity.is_on_map() => {
            let is_home = home.excess(spot.at) <= 0.0;
            (task.placing, task.goal) = (Placing::Place, if is_home { spot } else { home.spot });
            begin_task(world, row, task);
            if is_home {
                world.unit(row).set_route(Route::straight(spot, spot));
                world.unit(row).stop_asking();
            }
        }
        // It keeps its old route until it has a new one, and its turn at a passage.
        _ if is_same_journey && activity != Activity::Barred && activity.is_on_map() => {
            *unit.duty = Duty::Task(task);
            record.wants_places |= task.placing == Placing::Wanted;
            match activity {
                Activity::Waiting if record.follows() => unit.set_need(crate::sim::units::need::LEAD, true),
                Activity::Waiting => unit.set_off(),
                Activity::MakingWay => {}
                _ => unit.ask_for_path(),
            }
        }
        _ => begin_task(world, row, task),
    }
}

fn end_orders_but_last(world: &mut World, row: usize) -> Option<Task> {
    let (id, old) = (world.units().ids[row], world.state.roster.columns.duties[row].take_task());
    if let Some(old) = old {
        world.state.events.push(Event { target: old.target, ..Event::new(id, EventKind::Cancelled, Some(old.id)) });
        release(world, &old, true);
    }
    cancel_queue(world, row, 1);
    world.state.queues.remove(&id.index)?.pop_back()
}

/// What a group's places were made for, if they will do for a new order too.
fn kept_anchor(world: &World, units: &[UnitId], brief: &Brief) -> Option<Anchor> {
    let (Order { goal: Goal::Point(target), within: 0.0, queued: false, .. }, None) = (brief.order, brief.formation)
    else {
        return None;
    };
    let (columns, orders) = (world.units(), &world.state.orders);
    let anchor_of = |&unit: &UnitId| {
        let row = world.find(unit)?;
        match columns.task(row) {
            Some(task) => (task.placing == Placing::Place && !task.has_next).then(|| orders[task.record].anchor),
            None => columns.duties[row].home().map(|home| home.anchor),
        }
    };
    let (anchor, row) =
        (anchor_of(&units[0]).filter(|anchor| anchor.party as usize == units.len())?, world.find(units[0])?);
    let on_the_way = columns.task(row).map_or(0.0, |_| SAME_CLICK_SHARE * columns.at(row).distance(anchor.at));
    let is_kept = anchor.at.distance(target.at) <= on_the_way.max(same_click(anchor.party))
        && is_near_on_foot(world, row, anchor.at, target)
        && units.iter().all(|unit| anchor_of(unit) == Some(anchor));
    is_kept.then_some(anchor)
}

/// Whether a unit could walk straight from one click to the next, and no deck makes them ambiguous.
fn is_near_on_foot(world: &World, row: usize, last: glam::Vec2, next: Point) -> bool {
    let view = world.view_of(row);
    let has_one_storey = |at: glam::Vec2| view.usable_at(at.as_ivec2()).count() == 1;
    let from = view.locate(last, None).filter(|_| has_one_storey(last) && has_one_storey(next.at));
    from.is_some_and(|from| view.leeway(from, next.at).is_some())
}

/// How far a click may be from the last for a group of this size to keep its places.
fn same_click(party: u32) -> f32 {
    SAME_CLICK_SHARE * (CLOSE_BY + (party as f32).sqrt())
}

fn take_over_places(world: &mut World, row: usize, slot: u32, anchor: Anchor) {
    let old = world.units().task(row).map(|task| &world.state.orders[task.record]);
    let (front, ways, crowded) = old.map(|old| (old.front, old.ways.clone(), old.crowded)).unwrap_or_default();
    let record = &mut world.state.orders[slot];
    (record.anchor, record.front, record.ways, record.crowded) = (anchor, front, ways, crowded);
    if let Goal::Point(target) = record.order.goal {
        record.is_outdated |= target.at.distance(anchor.at) > same_click(anchor.party);
    }
}

/// Moves the tasks of a unit that has changed sides to the records of its new team. It keeps its orders.
pub(crate) fn change_records(world: &mut World, row: usize) {
    let (id, team) = (world.units().ids[row], world.units().teams[row]);
    for place in 0..=world.state.queue_length(row) {
        let queued = || world.state.queues.get(&id.index)?.get(place - 1).copied();
        let Some(old) = (if place == 0 { world.units().task(row) } else { queued() }) else { continue };
        let record = &world.state.orders[old.record];
        if record.team == team || record.formation.is_some() || record.order.keep_together {
            continue;
        }
        let (order, targets) = (record.order, record.targets.clone());
        let slot = world.state.orders.open(Brief { order, targets: &targets, formation: None }, team);
        let new = Task {
            target: old.target,
            ranged: old.ranged,
            has_next: old.has_next,
            ..join(world, row, slot, old.id, false)
        };
        world.state.orders[slot].wants_places |= new.placing == Placing::Wanted;
        world.state.task_of(row, old.record, old.number).into_iter().for_each(|task| *task = new);
        release(world, &old, true);
    }
}
