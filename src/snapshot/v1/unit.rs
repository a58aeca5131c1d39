//! One unit of version 1, turned into today's columns.
//!
//! Version 1 kept a copy of the order in each unit, and counted its timers in ticks. Its measures of
//! progress and its ranks have no counterpart, and begin afresh.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::error::{Error, Result, check_range};
use crate::limits::{MAX_COORDINATE, MAX_FACTOR, MAX_QUEUED_ORDERS, MAX_SPEED, MIN_SPEED};
use crate::map::{Map, Spot};
use crate::search::Hindrance;
use crate::sim::orders::{Record, Wants};
use crate::sim::routes::{Arena, Route, Waypoint};
use crate::sim::tuning::{HOLD_GRACE, HOME_RETURNS};
use crate::sim::units::{Activity, Duty, Home, Placing, Row, Task, Travel, UnitId, UnitState};
use crate::sim::world::World;
use crate::sim::{Order, OrderId};
use crate::snapshot::codec::{Reader, ensure};

const STATES: [UnitState; 7] = {
    use UnitState::*;
    [Idle, Holding, Planning, Moving, Queued, Blocked, Driven]
};
const HINDRANCES: [Hindrance; 4] = [Hindrance::None, Hindrance::Avoided, Hindrance::Occupied, Hindrance::Blocked];
/// Also the speed limit of an order that did not keep together.
const FASTEST: f32 = MAX_SPEED * MAX_FACTOR;

/// The slot of each order's record, by its number.
pub(super) type Slots = BTreeMap<u64, u32>;

pub(super) fn read(input: &mut Reader, world: &mut World, slots: &mut Slots) -> Result<()> {
    let (map, id) = (&world.planner.map, world.state.roster.free_id(input.u32()?)?);
    let class = map.classes.get(input.u32()? as usize).ok_or_else(|| Error::unknown("class"))?.0;
    let (team, wait, spot) = (input.u32()?, input.u32()?, input.spot(map)?);
    let view = world.planner.view(class.index());
    ensure(view.has(spot.node, crate::nav::flag::USABLE), "a unit is on a node that it cannot use")?;
    let mut unit = Row { wait, ..Row::new(id, class, team, spot, view.height_at(spot)) };
    (unit.heading, unit.gait.velocity) = (input.vector(1.0)?.into(), input.vector(2.0 * FASTEST)?);
    (unit.velocity, unit.state) = (unit.gait.velocity.into(), input.choice(&STATES)?);

    let clock = world.state.clock;
    unit.activity = match input.choice(&[0, 1, 2, 3, 4])? {
        0 => Activity::IDLE,
        1 => {
            unit.duty = Duty::Task(read_task(input, world, slots, id, spot)?);
            Activity::Travelling(Travel::FRESH)
        }
        2 => Activity::Holding(input.u32()?.min(HOLD_GRACE) * clock.steps),
        3 => Activity::Driven(input.vector(1.0)?),
        _ => Activity::Travelling(Travel::FRESH),
    };
    let map = &world.planner.map;
    unit.route = read_route(input, map, &mut world.state.arena)?;
    let barred = read_progress(input)?;
    if barred > 0 && unit.duty.task().is_some() && unit.state == UnitState::Blocked {
        unit.activity = Activity::Barred(barred as f32 / clock.hz);
    }
    // Its intent, and for whom it made way.
    _ = (input.vector(1.0)?, input.option(|input| Ok((input.u64()?, input.u32()?)))?);
    if let (Some(home), Duty::None) = (input.option(|input| read_home(input, map))?, unit.duty) {
        unit.duty = Duty::Home(home);
    }
    let is_awake = input.option(Reader::u32)?.is_some();
    // Its place in a group that had no paths yet.
    _ = (input.vector(MAX_COORDINATE)?, input.f32()?);

    let mut queue = input.list(MAX_QUEUED_ORDERS, |input| read_task(input, world, slots, id, spot))?;
    unit.duty.task_mut().into_iter().chain(&mut queue).rev().skip(1).for_each(|task| task.has_next = true);
    world.state.queues.extend((!queue.is_empty()).then(|| (id.index, queue.into())));
    if let Some(task) = unit.duty.task() {
        unit.precedence.order = world.state.orders[task.order].id.0 as u8;
    }
    match unit.activity {
        Activity::Travelling(_) | Activity::Barred(_) => unit.wait = wait.max((!unit.route.exists).into()),
        _ => (unit.route, unit.wait) = (Route::NONE, 0),
    }
    if let (Activity::Holding(grace), false) = (&mut unit.activity, is_awake) {
        *grace = 0;
    }
    let sleeps = !is_awake && matches!(unit.activity, Activity::Resting(_)) || unit.activity == Activity::Holding(0);
    if sleeps {
        unit.gait.velocity = Vec2::ZERO;
    }
    let row = world.add_unit(unit);
    if sleeps {
        world.state.roster.put_to_sleep(row);
    }
    Ok(())
}

fn read_route(input: &mut Reader, map: &Map, arena: &mut Arena) -> Result<Route> {
    let (mut points, next) =
        (input.list(usize::MAX, |input| input.spot(map).map(Waypoint::at))?, input.u32()? as usize);
    ensure((1..points.len()).contains(&next) || points.is_empty() && next == 0, "a unit is off its route")?;
    let hindrance = input.choice(&HINDRANCES)?;
    Waypoint::measure(&mut points);
    let Some((end, corners)) = points[next..].split_last() else { return Ok(Route::NONE) };
    let first = arena.add(corners);
    Ok(Route {
        hindrance,
        ..Route::along(arena.corners(), points[next - 1].spot, first, corners.len() as u32, end.spot)
    })
}

/// Gives the ticks for which standing units have barred its way.
fn read_progress(input: &mut Reader) -> Result<u32> {
    _ = (input.f32()?, input.vector(MAX_COORDINATE)?, input.f32()?, input.u32()?, input.u32()?);
    let barred = input.u32()?;
    (0..5).try_for_each(|_| input.u32().map(drop))?;
    input.bool().map(|_| barred)
}

fn read_home(input: &mut Reader, map: &Map) -> Result<Home> {
    let (spot, centre, radius) = (input.spot(map)?, input.vector(MAX_COORDINATE)?, input.f32()?);
    let returns = input.u32()?.min(HOME_RETURNS.into()) as u8;
    Ok(Home { centre, radius, returns, ..Home::loose(spot) })
}

fn read_task(input: &mut Reader, world: &mut World, slots: &mut Slots, unit: UnitId, spot: Spot) -> Result<Task> {
    let (id, target, within, speed_limit) = (input.u64()?, input.point()?, input.f32()?, input.f32()?);
    check_range("a speed limit", speed_limit, MIN_SPEED, FASTEST)?;
    let order = Order::move_to(target).within(within).keep_together(speed_limit < FASTEST);
    let placing = input.choice(&[Placing::Target, Placing::Unplaced, Placing::Place])?;
    let goal = if placing == Placing::Place { input.spot(&world.planner.map)? } else { spot };

    let records = &mut world.state.orders.records;
    let slot = *slots.entry(id).or_insert_with(|| {
        records.push(Record::new(OrderId(id), order));
        records.len() as u32 - 1
    });
    let record = &mut records[slot as usize];
    ensure(record.order == order, "two units differ on what their order is")?;
    record.members.push(unit);
    record.live += 1;
    if placing == Placing::Unplaced {
        record.wants = Wants::Places;
    }
    let (number, reachable) = (record.live - 1, input.bool()?);
    Ok(Task {
        order: slot,
        number,
        placing,
        goal,
        target: None,
        way: None,
        reachable,
        ranged: within > 0.0,
        has_next: false,
        setbacks: Default::default(),
    })
}
