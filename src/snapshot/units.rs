//! The units: each column whole, then their routes, and then who is awake.

use super::codec::{Reader, Sink, ensure};
use super::stored::{Stored, stored_enum, stored_struct};
use crate::error::Result;
use crate::limits::{MAX_SIDE, MAX_UNITS};
use crate::map::Map;
use crate::search::{Gear, Hindrance, Leg, Pose};
use crate::sim::routes::{Arena, Lane, Route, Waypoint};
use crate::sim::units::{
    Activity, Anchor, Columns, Crossing, Delay, Duty, Errand, Extras, Gait, Home, Manoeuvre, Phase, Placing, Roster,
    Row, Shove, Task, Tether, UnitState,
};
use crate::sim::world::World;

stored_enum!(UnitState as Bytes {
    0 => Idle, 1 => Holding, 2 => Planning, 3 => Moving, 4 => Queued, 5 => Blocked, 6 => Driven, 7 => InRange,
    8 => Crossing, 9 => Stowed,
});
stored_enum!(Activity {
    0 => Resting, 1 => Holding(grace), 2 => Driven, 3 => Travelling, 4 => MakingWay, 5 => AwaitingTurn, 6 => Barred,
    7 => Waiting, 8 => InRange, 9 => Crossing, 10 => Unfolding, 11 => Stowed(holds),
});
stored_enum!(Placing { 0 => Open, 1 => Wanted, 2 => Place, 3 => Station, 4 => NoRoom });
stored_enum!(Duty { 0 => None, 1 => Task(task), 2 => Home(home) });
stored_enum!(Tether { 0 => Loose, 1 => InRange, 2 => Slot });
stored_enum!(Hindrance { 0 => None, 1 => Avoided, 2 => Occupied, 3 => Blocked, 4 => Unfinished });
stored_struct!(Gait as Floats { aim, beyond, limit, flags, factor, velocity, carry, trend, rolling, slow, best, stalled });
stored_struct!(Delay { blocker, waited, lost, record, retry_at, clear_until, has_turn, is_first });
stored_struct!(Extras { shove, crossing, errand, manoeuvre });
stored_enum!(Phase { 0 => Braking, 1 => Joining, 2 => Parking, 3 => Pivoting, 4 => Parked, 5 => Filling });
stored_enum!(Gear { 0 => Forward, 1 => Reverse });
stored_struct!(Manoeuvre { phase, goal, legs });
stored_struct!(Leg { from, to, gear, length, curvature });
stored_struct!(Pose { spot, heading });
stored_struct!(Shove { step, steps_left });
stored_struct!(Crossing { link, from, elapsed, duration, then_holds });
stored_struct!(Errand { passer, exit, since, depth });
stored_struct!(Task { id, record, number, placing, goal, target, way, reachable, ranged, has_next });
stored_struct!(Anchor { at, party });
stored_struct!(Home { spot, centre, radius, tries, tether, facing, anchor });
stored_struct!(Lane { share, width, two_way_until });
stored_struct!(Waypoint { spot, along, link });
stored_struct!(Route {
    aim, beyond, from, target, link, end, left, lane, exists, bend, hindrance, insists,
} but { next: 0 });

/// Stores the listed columns, which must be all but the routes.
macro_rules! stored_columns {
    ($($column:ident / $field:ident),* $(,)?) => {
        fn write_columns(out: &mut impl Sink, map: &Map, units: &Columns) {
            let Columns { $($column,)* routes: _ } = units;
            $(Stored::write_all($column.as_slice(), out, map);)*
        }

        fn read_columns(input: &mut Reader, map: &Map, count: usize) -> Result<Vec<Row>> {
            $(let mut $column = read_column(input, map, count)?.into_iter();)*
            Ok(std::iter::from_fn(|| Some(Row { $($field: $column.next()?,)* route: Route::NONE })).collect())
        }
    };
}

stored_columns! {
    ids / id, classes / class, teams / team, user_data / user_data,
    positions / position, nodes / node, heights / height, headings / heading, velocities / velocity,
    previous_positions / previous_position, previous_nodes / previous_node, previous_heights / previous_height,
    gaits / gait, facings / facing, states / state, targets / target, needs / needs, activities / activity, duties / duty,
    group_paces / group_pace, waits / wait, delays / delay, extras / extras,
}

fn read_column<T: Stored>(input: &mut Reader, map: &Map, count: usize) -> Result<Vec<T>> {
    (0..count).map(|_| T::read(input, map)).collect()
}

pub(super) fn write(out: &mut impl Sink, map: &Map, roster: &Roster, arena: &Arena) {
    let units = &roster.columns;
    out.u32(units.len() as u32);
    write_columns(out, map, units);
    out.each(
        &units.routes,
        #[inline(always)]
        |out, route| write_route(out, map, route, arena),
    );
    out.flags(roster.awake(), units.len());
}

pub(super) fn read(input: &mut Reader, world: &mut World) -> Result<()> {
    let (count, map) = (input.u32()? as usize, &world.planner.map);
    ensure(count <= MAX_UNITS, "there are more units than there can be")?;
    let mut units = read_columns(input, map, count)?;
    for unit in &mut units {
        unit.route = read_route(input, map, &mut world.state.arena)?;
    }
    for unit in units {
        let row = add(world, unit)?;
        if !input.bool()? {
            put_to_sleep(world, row);
        }
    }
    Ok(())
}

/// Adds a unit, after checking what that relies on. The rest is checked when all are there.
pub(super) fn add(world: &mut World, unit: Row) -> Result<usize> {
    let map = &world.planner.map;
    ensure(world.state.roster.free_id(unit.id.index)? == unit.id, "a unit's id is stale")?;
    map.class(unit.class)?;
    let is_on_map = unit.position.iter().all(|part| (0.0..=MAX_SIDE as f32).contains(part));
    ensure(is_on_map && (unit.node as usize) < map.node_count(), "a unit is off the map")?;
    Ok(world.add_unit(unit))
}

/// It keeps its needs, as one that has got an order while it was stowed must.
pub(super) fn put_to_sleep(world: &mut World, row: usize) {
    let needs = world.units().needs[row];
    world.put_to_sleep(row);
    world.state.roster.columns.needs[row] = needs;
}

/// A route is stored with its own corners, since where they lie in the arena does not matter.
#[inline(always)]
fn write_route(out: &mut impl Sink, map: &Map, route: &Route, arena: &Arena) {
    let is_stored = route.exists || Route { next: 0, ..*route } != Route::NONE;
    out.option(
        is_stored.then_some(route),
        #[inline(always)]
        |out, route| {
            route.write(out, map);
            Waypoint::write_all(route.stored(arena.corners()), out, map);
        },
    );
}

fn read_route(input: &mut Reader, map: &Map, arena: &mut Arena) -> Result<Route> {
    let Some(route) = Option::<Route>::read(input, map)? else { return Ok(Route::NONE) };
    let corners: Vec<Waypoint> = read_column(input, map, route.left.saturating_sub(1) as usize)?;
    Ok(Route { next: arena.add(&corners), ..route })
}
