//! One unit of version 1, which kept a copy of the order in each unit.

use std::collections::BTreeMap;

use crate::error::{Error, Result, check_range};
use crate::limits::{MAX_COORDINATE, MAX_FACTOR, MAX_QUEUED_ORDERS, MAX_SPEED, MIN_SPEED};
use crate::map::{Map, Spot};
use crate::search::Hindrance;
use crate::sim::orders::Record;
use crate::sim::routes::{Arena, Route, Waypoint};
use crate::sim::units::{Activity, Duty, Home, Placing, Row, UnitState};
use crate::sim::world::World;
use crate::sim::{Order, OrderId};
use crate::snapshot::codec::{Reader, ensure};
use crate::snapshot::migration::{self, FormerOrder, FormerTask, FormerUnit};

const STATES: [UnitState; 7] = {
    use UnitState::*;
    [Idle, Holding, Planning, Moving, Queued, Blocked, Driven]
};
const HINDRANCES: [Hindrance; 4] = [Hindrance::None, Hindrance::Avoided, Hindrance::Occupied, Hindrance::Blocked];
/// Also the speed limit of an order that did not keep together.
const FASTEST: f32 = MAX_SPEED * MAX_FACTOR;

/// The orders that the units have named so far.
#[derive(Default)]
pub(super) struct Orders {
    pub list: Vec<Option<FormerOrder>>,
    /// Each one's place in that list, and what it is, by its id.
    known: BTreeMap<u64, (usize, Order)>,
}

impl Orders {
    fn place_of(&mut self, id: u64, order: Order) -> Result<usize> {
        let (place, known) = *self.known.entry(id).or_insert((self.list.len(), order));
        if place == self.list.len() {
            self.list.push(Some(FormerOrder::new(OrderId::from_bits(id), Record::new(order.into(), 0))?));
        }
        ensure(known == order, "two units differ on what their order is").map(|()| place)
    }

    /// Notes that an order waited for new places.
    pub fn outdate(&mut self, id: u64) {
        if let Some(order) = self.known.get(&id).and_then(|&(place, _)| self.list[place].as_mut()) {
            order.record.is_outdated = true;
        }
    }
}

pub(super) fn read(input: &mut Reader, world: &mut World, orders: &mut Orders) -> Result<FormerUnit> {
    let (map, id) = (&world.planner.map, world.state.roster.free_id(input.u32()?)?);
    let class = map.classes.get(input.u32()? as usize).ok_or_else(|| Error::unknown("class"))?.0;
    let (team, mut wait, spot) = (input.u32()?, input.u32()?, input.spot(map)?);
    let view = world.planner.view(class.index());
    ensure(view.has(spot.node, crate::nav::flag::USABLE), "a unit is on a node that it cannot use")?;
    let (mut row, mut task) = (Row::new(id, class, team, spot, view.height_at(spot)), None);
    (row.heading, row.gait.velocity) = (input.vector(1.0)?.into(), input.vector(2.0 * FASTEST)?);
    (row.velocity, row.state) = (row.gait.velocity.into(), input.choice(&STATES)?);

    row.activity = match input.choice(&[0, 1, 2, 3, 4])? {
        0 => Activity::Resting,
        1 => {
            task = Some(read_task(input, map, orders, spot)?);
            Activity::Travelling
        }
        2 => migration::holding(world, input.u32()?.saturating_mul(world.state.clock.steps)),
        3 => {
            row.facing = input.vector(1.0)?;
            Activity::Driven
        }
        _ => Activity::Travelling,
    };
    row.route = read_route(input, map, &mut world.state.arena)?;
    if read_progress(input)? > 0 && task.is_some() && row.state == UnitState::Blocked {
        row.activity = Activity::Barred;
    }
    // Its intent, and for whom it made way.
    _ = (input.vector(1.0)?, input.option(|input| Ok((input.u64()?, input.u32()?)))?);
    row.duty = input.option(|input| read_home(input, map))?.map_or(Duty::None, Duty::Home);
    let is_awake = input.option(Reader::u32)?.is_some();
    // Its place in a group that had no paths yet.
    _ = (input.vector(MAX_COORDINATE)?, input.f32()?);

    let mut queue = input.list(MAX_QUEUED_ORDERS, |input| read_task(input, map, orders, spot))?;
    task.iter_mut().chain(&mut queue).rev().skip(1).for_each(|task| task.has_next = true);
    match row.activity {
        Activity::Travelling | Activity::Barred => wait = wait.max((!row.route.exists).into()),
        _ => (row.route, wait) = (Route::NONE, 0),
    }
    match &mut row.activity {
        Activity::Holding(grace) if !is_awake => (*grace, row.gait.velocity) = Default::default(),
        Activity::Resting if !is_awake => row.gait.halt(),
        _ => {}
    }
    Ok(FormerUnit { row, task, queue, wait })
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
    let returns = input.u32()?.min(u8::MAX.into()) as u8;
    Ok(Home { centre, radius, ..Home::loose(spot).claimed_for(returns) })
}

fn read_task(input: &mut Reader, map: &Map, orders: &mut Orders, spot: Spot) -> Result<FormerTask> {
    let (id, target, within, speed_limit) = (input.u64()?, input.point()?, input.f32()?, input.f32()?);
    check_range("a speed limit", speed_limit, MIN_SPEED, FASTEST)?;
    let order = Order::move_to(target).within(within).keep_together(speed_limit < FASTEST);
    let placing = input.choice(&[Placing::Open, Placing::Wanted, Placing::Place])?;
    Ok(FormerTask {
        order: orders.place_of(id, order)?,
        number: 0,
        placing,
        goal: if placing == Placing::Place { input.spot(map)? } else { spot },
        target: None,
        way: None,
        reachable: input.bool()?,
        ranged: within > 0.0,
        has_next: false,
    })
}
