//! One unit's part of a snapshot.

use super::codec::{Reader, Sink, ensure};
use crate::error::{Error, Result, check_range};
use crate::limits::{MAX_COORDINATE, MAX_FACTOR, MAX_QUEUED_ORDERS, MAX_SPEED, MIN_SPEED};
use crate::map::Map;
use crate::plan::Planner;
use crate::search::Hindrance;
use crate::sim::mind::{Goal, Home, Mind, Mode, Progress, Task};
use crate::sim::route::Route;
use crate::sim::units::{Columns, Row, Slot};
use crate::sim::{OrderId, UnitId, UnitState};

const STATES: [UnitState; 7] = {
    use UnitState::*;
    [Idle, Holding, Planning, Moving, Queued, Blocked, Driven]
};
const HINDRANCES: [Hindrance; 4] = [Hindrance::None, Hindrance::Avoided, Hindrance::Occupied, Hindrance::Blocked];
const FASTEST: f32 = MAX_SPEED * MAX_FACTOR;

/// The byte that [`Reader::choice`] turns back into `value`.
pub(super) fn tag<T: PartialEq>(options: &[T], value: T) -> u8 {
    options.iter().position(|option| *option == value).unwrap_or_default() as u8
}

pub(super) fn write(out: &mut impl Sink, map: &Map, units: &Columns, row: usize) {
    [units.ids[row].index, units.classes[row].index, units.teams[row], units.waits[row]]
        .into_iter()
        .for_each(|value| out.u32(value));
    out.spot(map, units.spot(row));
    out.pair(units.headings[row]);
    out.pair(units.velocities[row]);
    out.u8(tag(&STATES, units.states[row]));
    write_mind(out, map, &units.minds[row]);
    out.list(&units.queues[row], |out, task| write_task(out, map, task));
}

pub(super) fn read(input: &mut Reader, planner: &Planner, slots: &[Slot]) -> Result<Row> {
    let (map, index) = (&planner.map, input.u32()?);
    let slot = slots.get(index as usize).filter(|slot| slot.row.is_none()).ok_or_else(|| Error::unknown("unit"))?;
    let class = map.classes.get(input.u32()? as usize).ok_or_else(|| Error::unknown("class"))?.0;
    let (team, wait, spot) = (input.u32()?, input.u32()?, input.spot(map)?);
    let view = planner.view(class.index());
    ensure(view.has(spot.node, crate::nav::flag::USABLE), "a unit is on a node that it cannot use")?;
    Ok(Row {
        id: UnitId { index, check: slot.check },
        class,
        team,
        wait,
        position: spot.at.into(),
        node: spot.node,
        height: view.height_at(spot),
        heading: input.vector(1.0)?.into(),
        velocity: input.vector(2.0 * FASTEST)?.into(),
        state: input.choice(&STATES)?,
        mind: read_mind(input, map)?,
        queue: input.list(MAX_QUEUED_ORDERS, |input| read_task(input, map))?.into(),
    })
}

fn write_mind(out: &mut impl Sink, map: &Map, mind: &Mind) {
    let Mind { mode, route, progress, intent, yielding, home, restless, lane } = mind;
    match mode {
        Mode::Idle => out.u8(0),
        Mode::Ordered(task) => (out.u8(1), write_task(out, map, task)).1,
        Mode::Holding(grace) => (out.u8(2), out.u32(*grace)).1,
        Mode::Driven(direction) => (out.u8(3), out.pair((*direction).into())).1,
        Mode::Returning => out.u8(4),
    }
    out.list(&route.points, |out, point| out.spot(map, point.spot));
    out.u32(route.next as u32);
    out.u8(tag(&HINDRANCES, route.hindrance));
    let &Progress {
        record,
        retried_at,
        since_flow,
        slow,
        barred,
        cooldown,
        retries,
        best,
        wasted,
        demotions,
        detours,
        jostled,
    } = progress;
    out.f32(record);
    out.pair(retried_at.into());
    out.f32(best);
    [since_flow, slow, barred, cooldown, retries, wasted, demotions, detours]
        .into_iter()
        .for_each(|count| out.u32(count));
    out.u8(jostled.into());
    out.pair((*intent).into());
    out.option(*yielding, |out, (rank, ticks)| (out.u64(rank), out.u32(ticks)).1);
    out.option(*home, |out, Home { spot, centre, radius, returns }| {
        out.spot(map, spot);
        out.pair(centre.into());
        out.f32(radius);
        out.u32(returns);
    });
    out.option(*restless, Sink::u32);
    out.pair(lane.0.into());
    out.f32(lane.1);
}

fn read_mind(input: &mut Reader, map: &Map) -> Result<Mind> {
    let mode = match input.choice(&[0, 1, 2, 3, 4])? {
        0 => Mode::Idle,
        1 => Mode::Ordered(read_task(input, map)?),
        2 => Mode::Holding(input.u32()?),
        3 => Mode::Driven(input.vector(1.0)?),
        _ => Mode::Returning,
    };
    let (spots, next) = (input.list(usize::MAX, |input| input.spot(map))?, input.u32()? as usize);
    ensure((1..spots.len()).contains(&next) || spots.is_empty() && next == 0, "a unit is off its route")?;
    let mut route = Route::default();
    route.set(spots.into_iter(), input.choice(&HINDRANCES)?);
    route.next = next;
    route.measure();
    let progress = Progress {
        record: input.f32()?,
        retried_at: input.vector(MAX_COORDINATE)?,
        best: input.f32()?,
        since_flow: input.u32()?,
        slow: input.u32()?,
        barred: input.u32()?,
        cooldown: input.u32()?,
        retries: input.u32()?,
        wasted: input.u32()?,
        demotions: input.u32()?,
        detours: input.u32()?,
        jostled: input.bool()?,
    };
    Ok(Mind {
        mode,
        route,
        progress,
        intent: input.vector(1.0)?,
        yielding: input.option(|input| Ok((input.u64()?, input.u32()?)))?,
        home: input.option(|input| {
            let (spot, centre) = (input.spot(map)?, input.vector(MAX_COORDINATE)?);
            Ok(Home { spot, centre, radius: input.f32()?, returns: input.u32()? })
        })?,
        restless: input.option(Reader::u32)?,
        lane: (input.vector(MAX_COORDINATE)?, input.f32()?),
    })
}

fn write_task(out: &mut impl Sink, map: &Map, task: &Task) {
    let &Task { order, target, within, speed_limit, goal, reachable } = task;
    out.u64(order.0);
    out.point(target);
    out.pair([within, speed_limit]);
    match goal {
        Goal::Target => out.u8(0),
        Goal::Unplaced => out.u8(1),
        Goal::Place(spot) => (out.u8(2), out.spot(map, spot)).1,
    }
    out.u8(reachable.into());
}

fn read_task(input: &mut Reader, map: &Map) -> Result<Task> {
    let (order, target, within, speed_limit) = (OrderId(input.u64()?), input.point()?, input.f32()?, input.f32()?);
    crate::plan::check_goal(target, within)?;
    check_range("a speed limit", speed_limit, MIN_SPEED, FASTEST)?;
    let goal = match input.choice(&[Some(Goal::Target), Some(Goal::Unplaced), None])? {
        Some(goal) => goal,
        None => Goal::Place(input.spot(map)?),
    };
    Ok(Task { order, target, within, speed_limit, goal, reachable: input.bool()? })
}
