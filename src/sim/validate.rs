//! What is always true of the state between two calls. A snapshot that breaks it is refused.

use glam::Vec2;

use super::orders::{Goal, Record};
use super::routes::Route;
use super::state::State;
use super::units::{Activity, Extras, Gait, Home, Task, flag};
use super::world::World;
use crate::error::{Error, Result};
use crate::limits::{MAX_COORDINATE, MAX_FACTOR, MAX_QUEUED_ORDERS, MAX_SPEED};
use crate::map::Map;
use crate::nav;

/// No unit moves faster, whatever its terrain, its speed factor and its knock-back.
const FASTEST: f32 = 4.0 * MAX_SPEED * MAX_FACTOR * MAX_FACTOR;
/// What rounding may add to the length of a vector.
const ROUNDING: f32 = 1.001;

pub(crate) fn validate(world: &World) -> Result<()> {
    let (state, units) = (&world.state, world.units());
    ensure(units.is_even(), "the columns differ in length")?;
    // For each member of each record, whether a task has named it.
    let mut named: Vec<Vec<bool>> =
        state.orders.records().iter().map(|record| vec![false; record.members.len()]).collect();
    for (row, id) in units.ids.iter().enumerate() {
        check_tasks(state, row, &mut named)
            .and_then(|()| check_place(world, row))
            .and_then(|()| check_motion(world, row))
            .and_then(|()| check_activity(world, row))
            .and_then(|()| check_route(state, &units.routes[row]))
            .map_err(|error| Error::invalid(format!("unit {}: {error}", id.index)))?;
    }
    let is_alive = |index: u32| state.roster.slots.get(index as usize).is_some_and(|slot| slot.row().is_some());
    ensure(state.queues.keys().all(|&index| is_alive(index)), "a queue belongs to no unit")?;
    ensure(state.teams.marks().all(|[index, _]| is_alive(index)), "an unseen unit does not exist")?;
    for (index, fighter) in state.armoury.fighters() {
        ensure(is_alive(index), "a fighter does not exist")?;
        ensure(fighter.post.is_none_or(is_home_sound), "a guard's post is out of range")?;
    }
    let open = (0..).zip(&named).filter(|(_, members)| !members.is_empty());
    ensure(open.clone().map(|(slot, _)| slot).eq(state.orders.slots()), "an open record has no members")?;
    for (slot, members) in open {
        ensure(!members.contains(&false), "a member has no task in it")
            .and_then(|()| check_record(&state.orders[slot]))
            .map_err(|error| Error::invalid(format!("record {slot}: {error}")))?;
    }
    Ok(())
}

fn ensure(holds: bool, fault: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(fault)) }
}

fn is_at_most(vector: impl Into<Vec2>, most: f32) -> bool {
    vector.into().length() <= most * ROUNDING
}

fn is_on_map(map: &Map, at: Vec2) -> bool {
    at.is_finite() && at.min_element() >= 0.0 && map.bounds.contains(at.as_ivec2())
}

fn check_tasks(state: &State, row: usize, named: &mut [Vec<bool>]) -> Result<()> {
    let (id, present) = (state.roster.columns.ids[row], state.roster.columns.task(row));
    let queue = state.queues.get(&id.index);
    let is_queued_well = queue
        .is_none_or(|queue| !queue.is_empty() && state.queued_orders(row) <= MAX_QUEUED_ORDERS && present.is_some());
    ensure(is_queued_well, "its queue is empty, too long, or behind no order")?;
    ensure(!queue.into_iter().flatten().any(Task::is_sortie), "a sortie is queued")?;
    for &Task { record: slot, number, target, .. } in present.iter().chain(queue.into_iter().flatten()) {
        let (slot, number) = (slot as usize, number as usize);
        let record = state.orders.records().get(slot).ok_or_else(|| Error::invalid("its order does not exist"))?;
        ensure(record.members.get(number) == Some(&id), "it is no member of its order")?;
        ensure(!std::mem::replace(&mut named[slot][number], true), "two of its tasks are one")?;
        ensure(has_target(record, target), "its target does not exist")?;
    }
    Ok(())
}

fn has_target(record: &Record, target: Option<u16>) -> bool {
    target.is_none_or(|target| usize::from(target) < record.targets.len())
}

fn check_place(world: &World, row: usize) -> Result<()> {
    let (units, map) = (world.units(), &world.planner.map);
    let spot = units.spot(row);
    ensure(world.find(units.ids[row]) == Some(row), "its id leads elsewhere")?;
    ensure(is_on_map(map, spot.at) && is_on_map(map, units.previous_positions[row].into()), "it is off the map")?;
    let nodes = [spot.node, units.previous_nodes[row]];
    ensure(nodes.iter().all(|&node| (node as usize) < map.node_count()), "its node does not exist")?;
    let is_in_its_cell = map.cell_of(spot.node) == spot.at.as_ivec2();
    let can_use_it = || world.view_of(row).has(spot.node, nav::flag::USABLE);
    match units.activities[row] {
        Activity::Crossing => {}
        Activity::Stowed(_) => ensure(is_in_its_cell, "it is not on its node")?,
        _ => ensure(is_in_its_cell && can_use_it(), "it is on a node that it cannot use")?,
    }
    ensure(units.heights[row].is_finite() && units.previous_heights[row].is_finite(), "its height is not finite")?;
    ensure(units.duties[row].home().is_none_or(is_home_sound), "its home is out of range")
}

fn is_home_sound(home: Home) -> bool {
    is_at_most(home.facing, 1.0) && (0.0..=MAX_COORDINATE).contains(&home.radius)
}

fn check_motion(world: &World, row: usize) -> Result<()> {
    let (units, gait) = (world.units(), &world.units().gaits[row]);
    let Gait { aim, beyond, limit, flags, factor, velocity, carry, trend, rolling, slow, best, stalled } = *gait;
    let directions = [units.headings[row].into(), units.facings[row], carry, trend];
    ensure(directions.iter().all(|&direction| is_at_most(direction, 1.0)), "a direction is too long")?;
    let shove = units.extras[row].as_ref().and_then(|extras| extras.shove).map_or(Vec2::ZERO, |shove| shove.step);
    let shoved_speed = if gait.has(flag::SHOVED) { limit } else { 0.0 };
    let velocities = [units.velocities[row].into(), velocity, shove, Vec2::X * rolling, Vec2::X * shoved_speed];
    ensure(velocities.iter().all(|&velocity| is_at_most(velocity, FASTEST)), "it is too fast")?;
    let is_in_range = (0.0..=MAX_FACTOR).contains(&factor) && limit >= 0.0 && units.group_paces[row] >= 0.0;
    ensure(is_in_range && flags < flag::FREE && is_at_most(aim, 2.0 * MAX_COORDINATE), "its gait is out of range")?;
    let (delay, pace) = (&units.delays[row], units.group_paces[row]);
    let numbers = [beyond, limit, slow, best, stalled, pace, delay.waited, delay.lost, delay.record, delay.clear_until];
    ensure(numbers.iter().all(|number| number.is_finite()), "a length or a time is not finite")
}

fn check_activity(world: &World, row: usize) -> Result<()> {
    let units = world.units();
    let (activity, has_order) = (units.activities[row], units.task(row).is_some());
    let is_idle = matches!(activity, Activity::Resting | Activity::Holding(_) | Activity::Driven);
    ensure(!(is_idle && has_order), "what it does contradicts its order")?;
    let must_be_awake = matches!(activity, Activity::Travelling | Activity::Crossing);
    ensure(!must_be_awake || world.state.roster.awake()[row], "it is asleep with work to do")?;
    let Extras { crossing, errand, manoeuvre, .. } = units.extras[row].as_deref().cloned().unwrap_or_default();
    let is_leg_sound = |leg: &crate::search::Leg| {
        (0.0..=MAX_COORDINATE).contains(&leg.length)
            && (leg.curvature * leg.length).abs() < std::f32::consts::PI
            && leg.curvature.abs() <= MAX_COORDINATE
            && [leg.from, leg.to].iter().all(|pose| is_at_most(pose.heading, 1.0))
    };
    ensure(manoeuvre.is_none_or(|manoeuvre| manoeuvre.legs.iter().all(is_leg_sound)), "its manoeuvre is out of range")?;
    let is_crossing_sound = crossing.is_some_and(|crossing| {
        let from = Vec2::from_slice(&crossing.from);
        units.routes[row].exists && crossing.duration > 0 && is_on_map(&world.planner.map, from)
    });
    ensure(activity != Activity::Crossing || is_crossing_sound, "its crossing has no ends or no duration")?;
    ensure(errand.is_none_or(|errand| is_at_most(errand.exit, 2.0 * MAX_COORDINATE)), "it makes way for nowhere")
}

fn check_route(state: &State, route: &Route) -> Result<()> {
    let is_stored = route.left <= 1 || route.next as usize + route.left as usize - 1 <= state.arena.corners().len();
    ensure(is_stored && (route.exists || route.left == 0), "its route has lost its corners")?;
    let is_lane_sound = (0.0..=1.0).contains(&route.lane.share) && (0.0..=MAX_COORDINATE).contains(&route.lane.width);
    ensure(is_lane_sound && route.beyond.is_finite(), "its lane or its length is out of range")
}

fn check_record(record: &Record) -> Result<()> {
    record.brief().check()?;
    let is_front_sound = is_at_most(record.facing, 1.0) && (record.front.width == 0.0 || record.front.spread > 0.0);
    ensure(is_front_sound, "its front is out of range")?;
    let allotted = record.allotment.as_ref().and_then(|allotment| allotment.target);
    ensure(has_target(record, allotted), "its places are for a target that does not exist")?;
    let is_march_sound = record.march.as_ref().is_none_or(|march| {
        matches!(record.order.goal, Goal::Point(_))
            && march.route.len() >= 2
            && march.slots.len() == record.members.len()
    });
    ensure(is_march_sound, "its march has no route or no slots")
}
