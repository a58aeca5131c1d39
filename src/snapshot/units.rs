//! The units: first their plain columns whole, and then the rest of each row.

use bytemuck::cast_slice;

use super::codec::{Reader, Sink, ensure};
use super::stored::{Stored, stored_enum, stored_struct};
use crate::error::Result;
use crate::limits::MAX_UNITS;
use crate::map::{ClassId, Map, Spot};
use crate::search::Hindrance;
use crate::sim::routes::{Arena, Lane, Route, Waypoint};
use crate::sim::state::State;
use crate::sim::units::*;
use crate::sim::world::World;

stored_enum!(UnitState {
    0 => Idle, 1 => Holding, 2 => Planning, 3 => Moving, 4 => Queued, 5 => Blocked, 6 => Driven, 7 => InRange,
    8 => Crossing, 9 => Stowed,
});
stored_enum!(Activity {
    0 => Resting(rest), 1 => Holding(grace), 2 => Driven(direction), 3 => Travelling(travel), 4 => Barred(waited),
    5 => AwaitingRoom, 6 => InRange, 7 => Crossing(crossing), 8 => Unfolding(place), 9 => Stowed(holds),
});
stored_enum!(Placing { 0 => Target, 1 => Unplaced, 2 => Provisional, 3 => Place, 4 => Stand, 5 => Station, 6 => NoRoom });
stored_enum!(Duty { 0 => None, 1 => Task(task), 2 => Home(home) });
stored_enum!(Tether { 0 => Loose, 1 => InRange, 2 => Slot, 3 => WayOut });
stored_enum!(Hindrance { 0 => None, 1 => Avoided, 2 => Occupied, 3 => Blocked, 4 => Unfinished });
stored_struct!(Rest { quiet, wedged });
stored_struct!(Travel { best, recent, without_progress, without_flow, retry_in, retries, new_places });
stored_struct!(Crossing { link, from, elapsed, duration, then_holds });
stored_struct!(Gait { velocity, carry, factor, group_pace, slow, rolling, trend, against, askew, flags, shoved });
stored_struct!(Yielding { rank, direction, seconds_left });
stored_struct!(Precedence { since, order, demoted, committed, cornered, yielding, borrowed });
stored_struct!(Task { order, number, placing, goal, target, way, reachable, ranged, has_next, setbacks });
stored_struct!(Setbacks { cell, count });
stored_struct!(Anchor { at, within, party });
stored_struct!(Home { spot, centre, radius, returns, far_returns, has_arrived, tether, facing, anchor });
stored_struct!(Lane { share, width });
stored_struct!(Waypoint { spot, along, link });

pub(super) fn write(out: &mut impl Sink, map: &Map, state: &State) {
    let units = &state.roster.columns;
    out.u32(units.len() as u32);
    for column in [
        cast_slice(&units.ids),
        cast_slice(&units.classes),
        &units.teams[..],
        &units.waits,
        &units.nodes,
        &units.previous_nodes,
    ] {
        out.words(column);
    }
    for column in [&units.positions, &units.previous_positions, &units.headings, &units.velocities] {
        out.floats(cast_slice(column));
    }
    [&units.heights, &units.previous_heights].into_iter().for_each(|column| out.floats(column));
    for row in 0..units.len() {
        out.u64(units.user_data[row]);
        out.u8(state.roster.awake()[row].into());
        units.states[row].write(out, map);
        units.activities[row].write(out, map);
        units.gaits[row].write(out, map);
        Some(units.shoves[row]).filter(|_| units.gaits[row].shoved > 0).write(out, map);
        Some(units.precedences[row]).filter(|precedence| *precedence != Precedence::NEW).write(out, map);
        units.duties[row].write(out, map);
        out.list(state.queues.get(&units.ids[row].index).unwrap_or(&Default::default()), |out, task| {
            task.write(out, map)
        });
        out.option(Some(&units.routes[row]).filter(|route| route.exists), |out, route| {
            write_route(out, map, route, &state.arena)
        });
    }
}

pub(super) fn read(input: &mut Reader, world: &mut World) -> Result<()> {
    let (count, map) = (input.u32()? as usize, &world.planner.map);
    ensure(count <= MAX_UNITS.min(input.rest.len()), "there are more units than there can be")?;
    fn columns<T: Stored, const N: usize>(input: &mut Reader, map: &Map, count: usize) -> Result<[Vec<T>; N]> {
        let mut columns = [const { Vec::new() }; N];
        for column in &mut columns {
            *column = (0..count).map(|_| T::read(input, map)).collect::<Result<_>>()?;
        }
        Ok(columns)
    }
    let ([ids], [classes]) = (columns::<[u32; 2], 1>(input, map, count)?, columns::<[u32; 2], 1>(input, map, count)?);
    let [teams, waits, nodes, previous_nodes] = columns(input, map, count)?;
    let [positions, previous_positions, headings, velocities] = columns::<[f32; 2], 4>(input, map, count)?;
    let [heights, previous_heights] = columns(input, map, count)?;
    for row in 0..count {
        let (map, state) = (&world.planner.map, &mut world.state);
        let (id, class): (UnitId, ClassId) = (bytemuck::cast(ids[row]), bytemuck::cast(classes[row]));
        ensure(state.roster.free_id(id.index)? == id, "a unit's id is stale")?;
        map.class(class)?;
        let (user_data, is_awake) = (input.u64()?, input.bool()?);
        let mut unit = Row {
            user_data,
            heading: headings[row],
            velocity: velocities[row],
            previous_position: previous_positions[row],
            previous_node: previous_nodes[row],
            previous_height: previous_heights[row],
            wait: waits[row],
            state: Stored::read(input, map)?,
            activity: Stored::read(input, map)?,
            gait: Stored::read(input, map)?,
            shove: Option::read(input, map)?.unwrap_or_default(),
            precedence: Option::read(input, map)?.unwrap_or(Precedence::NEW),
            duty: Stored::read(input, map)?,
            ..Row::new(id, class, teams[row], Spot { at: positions[row].into(), node: nodes[row] }, heights[row])
        };
        ensure(
            unit.position.iter().all(|part| (0.0..=crate::limits::MAX_SIDE as f32).contains(part)),
            "a unit is off the map",
        )?;
        let queue: Vec<Task> = Stored::read(input, map)?;
        state.queues.extend((!queue.is_empty()).then(|| (id.index, queue.into())));
        unit.route = input.option(|input| read_route(input, map, &mut state.arena))?.unwrap_or(Route::NONE);
        world.add_unit(unit);
        if !is_awake {
            world.state.roster.put_to_sleep(row);
        }
    }
    Ok(())
}

/// A route is stored with its own corners, since where they lie in the arena does not matter.
fn write_route(out: &mut impl Sink, map: &Map, route: &Route, arena: &Arena) {
    let Route { aim, beyond, from, target, link, end, next: _, left, lane, exists: _, bend, hindrance, insists } =
        route;
    [*aim, *from, *target, *end].write(out, map);
    out.f32(*beyond);
    link.write(out, map);
    lane.write(out, map);
    bend.write(out, map);
    hindrance.write(out, map);
    [*insists, *left > 0].write(out, map);
    out.list(route.stored(arena.corners()), |out, corner| corner.write(out, map));
}

fn read_route(input: &mut Reader, map: &Map, arena: &mut Arena) -> Result<Route> {
    let ([aim, from, target, end], beyond) = (Stored::read(input, map)?, input.f32()?);
    let (link, lane) = (Stored::read(input, map)?, Stored::read(input, map)?);
    let (bend, hindrance) = (Stored::read(input, map)?, Stored::read(input, map)?);
    let ([insists, has_more], corners): ([bool; 2], Vec<Waypoint>) =
        (Stored::read(input, map)?, Stored::read(input, map)?);
    let (next, left) = (arena.add(&corners), corners.len() as u32 + u32::from(has_more));
    Ok(Route { aim, beyond, from, target, link, end, next, left, lane, exists: true, bend, hindrance, insists })
}
