//! The units of version 2: first their plain columns whole, and then the rest of each row.

use glam::Vec2;

use super::values::{read_anchor, read_unit_id, read_vector, read_waypoints, unknown_tag};
use crate::error::Result;
use crate::limits::{MAX_QUEUED_ORDERS, MAX_UNITS};
use crate::map::{ClassId, Map, Spot};
use crate::search::Hindrance;
use crate::sim::routes::{Arena, Lane, Route};
use crate::sim::units::{Activity, Crossing, Duty, Home, Placing, Row, Shove, Tether, UnitState, Wish, flag};
use crate::sim::world::World;
use crate::snapshot::codec::{Reader, ensure};
use crate::snapshot::migration::{self, FormerOrder, FormerTask, FormerUnit};

const STATES: [UnitState; 10] = {
    use UnitState::*;
    [Idle, Holding, Planning, Moving, Queued, Blocked, Driven, InRange, Crossing, Stowed]
};
/// What has become of `Target`, `Unplaced`, `Provisional`, `Place`, `Stand`, `Station` and `NoRoom`.
const PLACINGS: [Placing; 7] = {
    use Placing::*;
    [Open, Wanted, Place, Place, Place, Station, NoRoom]
};
/// The last was the way out of a dead end.
const TETHERS: [Tether; 4] = [Tether::Loose, Tether::InRange, Tether::Slot, Tether::Loose];
const HINDRANCES: [Hindrance; 5] =
    [Hindrance::None, Hindrance::Avoided, Hindrance::Occupied, Hindrance::Blocked, Hindrance::Unfinished];

/// The bits of a gait's flags that still mean something.
const JOSTLED: u16 = 1;
const PASSES_FRIENDS: u16 = 1 << 1;

/// The sizes of what has no counterpart: the timers of three activities, a gait's memory of its turns, a rank in the
/// right of way, and a task's count of setbacks.
const RESTING_BYTES: usize = 8;
const TRAVELLING_BYTES: usize = 22;
const BARRED_BYTES: usize = 4;
const TURNS_BYTES: usize = 4;
const RANK_BYTES: usize = 36;
const SETBACKS_BYTES: usize = 9;

pub(super) fn read_all(input: &mut Reader, world: &mut World, orders: &mut [Option<FormerOrder>]) -> Result<()> {
    fn column<'a, T>(input: &mut Reader<'a>, count: usize, read: fn(&mut Reader<'a>) -> Result<T>) -> Result<Vec<T>> {
        (0..count).map(|_| read(input)).collect()
    }
    let count = input.u32()? as usize;
    ensure(count <= MAX_UNITS, "there are more units than there can be")?;
    // An id is its index and then its check word, which is how a `u64` holds their bits too.
    let (ids, classes) = (column(input, count, read_unit_id)?, column(input, count, Reader::u64)?);
    let (teams, waits) = (column(input, count, Reader::u32)?, column(input, count, Reader::u32)?);
    let (nodes, previous_nodes) = (column(input, count, Reader::u32)?, column(input, count, Reader::u32)?);
    let (positions, previous_positions) = (column(input, count, read_vector)?, column(input, count, read_vector)?);
    let (headings, velocities) = (column(input, count, read_vector)?, column(input, count, read_vector)?);
    let (heights, previous_heights) = (column(input, count, Reader::f32)?, column(input, count, Reader::f32)?);
    for index in 0..count {
        let (class, spot) = (ClassId::from_bits(classes[index]), Spot { at: positions[index], node: nodes[index] });
        world.planner.map.class(class)?;
        let row = Row {
            heading: headings[index].into(),
            velocity: velocities[index].into(),
            previous_position: previous_positions[index].into(),
            previous_node: previous_nodes[index],
            previous_height: previous_heights[index],
            ..Row::new(ids[index], class, teams[index], spot, heights[index])
        };
        let unit = read_rest(input, world, row, waits[index])?;
        migration::add_unit(world, orders, unit)?;
    }
    Ok(())
}

fn read_rest(input: &mut Reader, world: &mut World, mut row: Row, wait: u32) -> Result<FormerUnit> {
    row.user_data = input.u64()?;
    let _is_awake = input.bool()?;
    row.state = input.choice(&STATES)?;
    read_activity(input, world, &mut row)?;
    read_gait(input, &mut row)?;
    input.option(|input| input.skip(RANK_BYTES))?;

    let (map, mut task) = (&world.planner.map, None);
    match input.u8()? {
        0 => {}
        1 => task = Some(read_task(input, map)?),
        2 => row.duty = Duty::Home(read_home(input, map)?),
        _ => return unknown_tag(),
    }
    let queue = input.list(MAX_QUEUED_ORDERS, |input| read_task(input, map))?;
    if let Some(route) = input.option(|input| read_route(input, map, &mut world.state.arena))? {
        row.route = route;
    }
    Ok(FormerUnit { row, task, queue, wait })
}

fn read_activity(input: &mut Reader, world: &World, row: &mut Row) -> Result<()> {
    row.activity = match input.u8()? {
        0 => input.skip(RESTING_BYTES).map(|()| Activity::Resting)?,
        1 => migration::holding(world, input.u32()?),
        2 => {
            row.facing = input.vector(1.0)?;
            Activity::Driven
        }
        3 => input.skip(TRAVELLING_BYTES).map(|()| Activity::Travelling)?,
        4 => input.skip(BARRED_BYTES).map(|()| Activity::Barred)?,
        5 => Activity::Waiting,
        6 => Activity::InRange,
        7 => {
            row.extras.get_or_insert_default().crossing = Some(read_crossing(input)?);
            Activity::Crossing
        }
        8 => unfold(world, row, read_vector(input)?),
        9 => Activity::Stowed(input.bool()?),
        _ => return unknown_tag(),
    };
    Ok(())
}

/// Has a unit walk out of a pile to a point, if that is still ground for it.
fn unfold(world: &World, row: &mut Row, to: Vec2) -> Activity {
    let is_on_map = world.planner.map.bounds.contains(crate::geometry::cell_of(to));
    let place = is_on_map.then(|| world.planner.view(row.class.index()).locate(to, Some(row.height))).flatten();
    let Some(place) = place else { return Activity::Resting };
    row.route = Route::straight(Spot { at: row.position.into(), node: row.node }, place);
    Activity::Unfolding
}

fn read_crossing(input: &mut Reader) -> Result<Crossing> {
    Ok(Crossing {
        link: input.small()?,
        from: [input.f32()?, input.f32()?, input.f32()?],
        elapsed: input.u32()?,
        duration: input.u32()?,
        then_holds: input.bool()?,
    })
}

/// With the knock-back that follows it.
fn read_gait(input: &mut Reader, row: &mut Row) -> Result<()> {
    let gait = &mut row.gait;
    (gait.velocity, gait.carry, gait.factor) = (read_vector(input)?, read_vector(input)?, input.f32()?);
    // A tiny speed factor could leave these two infinite, or no number at all.
    let (group_pace, _slow) = (f32::from_bits(input.u32()?), input.u32()?);
    row.group_pace = if group_pace < Wish::BOUNDLESS { group_pace } else { Wish::BOUNDLESS };
    gait.rolling = input.f32()?;
    input.skip(TURNS_BYTES)?;
    let (flags, steps_left) = (input.small()?, u32::from(input.small()?));
    gait.set(flag::JOSTLED, flags & JOSTLED != 0);
    gait.set(flag::PASSES_FRIENDS, flags & PASSES_FRIENDS != 0);
    if let Some(step) = input.option(read_vector)?.filter(|_| steps_left > 0) {
        row.extras.get_or_insert_default().shove = Some(Shove { step, steps_left });
    }
    Ok(())
}

fn read_task(input: &mut Reader, map: &Map) -> Result<FormerTask> {
    let task = FormerTask {
        order: input.u32()? as usize,
        number: input.u32()?,
        placing: input.choice(&PLACINGS)?,
        goal: input.spot(map)?,
        target: input.option(Reader::small)?,
        way: input.option(Reader::u8)?,
        reachable: input.bool()?,
        ranged: input.bool()?,
        has_next: input.bool()?,
    };
    input.skip(SETBACKS_BYTES).map(|()| task)
}

fn read_home(input: &mut Reader, map: &Map) -> Result<Home> {
    let (spot, centre, radius, returns) = (input.spot(map)?, read_vector(input)?, input.f32()?, input.u8()?);
    let (_far_returns, _has_arrived) = (input.u8()?, input.bool()?);
    let mut home = Home { centre, radius, ..Home::loose(spot).claimed_for(returns) };
    (home.tether, home.facing, home.anchor) = (input.choice(&TETHERS)?, read_vector(input)?, read_anchor(input)?);
    Ok(home)
}

fn read_route(input: &mut Reader, map: &Map, arena: &mut Arena) -> Result<Route> {
    let (aim, from, target, end) = (input.spot(map)?, input.spot(map)?, input.spot(map)?, input.spot(map)?);
    let mut route = Route { aim, target, ..Route::straight(from, end) };
    (route.beyond, route.link) = (input.f32()?, input.option(Reader::small)?);
    route.lane = Lane { share: input.f32()?, width: input.f32()?, two_way_until: None };
    (route.bend, route.hindrance) = (input.u8()?.cast_signed(), input.choice(&HINDRANCES)?);
    route.insists = input.bool()?;
    let (has_more, corners) = (input.bool()?, read_waypoints(input, map)?);
    Ok(Route { next: arena.add(&corners), left: corners.len() as u32 + u32::from(has_more), ..route })
}
