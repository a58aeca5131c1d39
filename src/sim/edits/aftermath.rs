//! Applies an edit, and deals with what it leaves behind.

use super::rehouse::rehouse;
use super::shortcuts::can_be_walked_round;
use super::witnesses::{Witness, rows_in, witnesses};
use crate::error::Result;
use crate::geometry::{Area, bits};
use crate::map::{Edit, Link, Map, ObstacleId, Terrain};
use crate::nav::ALTITUDE_REACH;
use crate::sim::event::{Event, EventKind};
use crate::sim::lifecycle::{end_orders, leave_off, set_down};
use crate::sim::openings::Cause;
use crate::sim::units::{Activity, UnitId};
use crate::sim::world::World;

/// More edits than this in one tick are looked at as one.
const MOST_AREAS: usize = 64;

pub(in crate::sim) fn apply(world: &mut World, edit: Edit) -> Result<Option<ObstacleId>> {
    crate::profile::zone!("edit");
    let area = world.planner.map.reach_of(edit)?;
    let Bearing { ends, causes, may_cut_or_join } = bearing_on_routes(world, edit, area);
    let may_displace = match edit {
        Edit::Remove(_) => false,
        Edit::SetGate(..) => true,
        _ => may_cut_or_join && world.planner.map.reshapes(edit),
    };
    let (witnesses, regions) = if may_displace { witnesses(world, area) } else { Default::default() };
    let placed = world.planner.apply(edit)?;

    if let Edit::AddBridge(..) = edit {
        // Its lists were laid out for the map's old layers.
        world.standing = Default::default();
    }
    if let Some(ends) = Some(ends.map(|end| end.clipped(world.planner.map.bounds)))
        .filter(|ends| ends.iter().all(|end| end.count() > 0))
    {
        world.state.resurvey_soon();
        let edited = &mut world.state.edited;
        edited.extend(may_cut_or_join.then_some(ends[0]));
        if edited.len() > MOST_AREAS {
            *edited = edited.iter().copied().reduce(Area::union).into_iter().collect();
        }
        causes.into_iter().flatten().for_each(|cause| world.state.openings.add(cause, ends));
    }
    let displaced: Vec<Witness> = witnesses.into_iter().filter(|witness| is_displaced(world, witness.id)).collect();
    if !displaced.is_empty() {
        rehouse(world, &displaced, regions, area);
    }
    if matches!(edit, Edit::Height(..) | Edit::Ramp(..) | Edit::AddBridge(..)) {
        for row in rows_in(world, area.grown(ALTITUDE_REACH), |row| world.kind_of(row).flying) {
            follow_ground(world, row);
        }
    }
    Ok(placed)
}

/// What an edit means for routes.
struct Bearing {
    /// Where it touches them.
    ends: [Area; 2],
    /// How it may give them a better way.
    causes: [Option<Cause>; 2],
    /// Whether it may break a route, or put a goal in reach. Otherwise no unit is looked at for it in this tick.
    may_cut_or_join: bool,
}

fn bearing_on_routes(world: &World, edit: Edit, area: Area) -> Bearing {
    let map = &world.planner.map;
    let last = (map.bounds.max - 1).as_vec2();
    let ends_of = |link: &Link| link.ends.map(|end| Area::cell(end.at.clamp(glam::Vec2::ZERO, last).as_ivec2()));
    let avoided =
        |id| map.avoidances().find(|(known, _)| *known == id).map_or(area, |(_, avoided)| avoided.shape.bounds());
    let (ends, cause) = match edit {
        Edit::Terrain(_, terrain) => return bearing_of_terrain(map, area, terrain),
        Edit::AddLink(link) => (ends_of(link), Some(Cause::Cleared)),
        Edit::SetLink { id, open } => (map.link(id).map_or([area; 2], ends_of), open.then_some(Cause::Cleared)),
        Edit::RemoveLink(id) => (map.link(id).map_or([area; 2], ends_of), None),
        Edit::AddAvoidance(avoidance) => ([avoidance.shape.bounds(); 2], Some(Cause::Repriced)),
        Edit::RemoveAvoidance(id) => ([avoided(id); 2], Some(Cause::Cleared)),
        Edit::SetGate(id, _) => ([map.obstacle(id).map_or(area, |shape| shape.bounds()); 2], Some(Cause::Cleared)),
        Edit::Low(..) | Edit::SetObstacleLow(..) => ([Area::default(); 2], None),
        Edit::Place(obstacle) if obstacle.is_walkable() => ([Area::default(); 2], None),
        Edit::SetHidden { hidden: false, .. } => ([area; 2], None),
        Edit::SetBreach(..) => ([area; 2], Some(Cause::Repriced)),
        Edit::Place(_) | Edit::Solid(_, true) => ([area; 2], None),
        Edit::Remove(_) | Edit::Solid(..) if can_be_walked_round(world, area) => ([area; 2], Some(Cause::Widened)),
        _ => ([area; 2], Some(Cause::Cleared)),
    };
    let may_cut_or_join = !matches!(edit, Edit::AddAvoidance(_) | Edit::RemoveAvoidance(_));
    Bearing { ends, causes: [cause, None], may_cut_or_join }
}

/// For each class, new terrain opens ground, shuts it, changes its pace, or does nothing.
fn bearing_of_terrain(map: &Map, area: Area, terrain: Terrain) -> Bearing {
    let replaced = area.cells().fold(0_u64, |all, cell| all | 1 << map.node_terrain(map.ground_node(cell)));
    let (mut opens, mut shuts, mut reprices) = (false, false, false);
    for factors in map.classes().filter(|(_, class)| !class.is_flying()).map(|(_, class)| class.all_factors()) {
        let new = factors[terrain.index()];
        for old in bits(replaced).map(|old| factors[old]).filter(|&old| old != new) {
            opens |= old == 0.0;
            shuts |= new == 0.0;
            reprices |= old > 0.0 && new > 0.0;
        }
    }
    let causes = [opens.then_some(Cause::Cleared), reprices.then_some(Cause::Repriced)];
    Bearing { ends: [area; 2], causes, may_cut_or_join: opens || shuts }
}

/// Drops a unit whose deck has gone, and says whether it now needs another place.
fn is_displaced(world: &mut World, id: UnitId) -> bool {
    let Some(row) = world.find(id) else { return false };
    let (map, view, mut spot) = (&world.planner.map, world.view_of(row), world.units().spot(row));
    if !map.is_ground(spot.node) && !map.node_exists(spot.node) {
        let below =
            view.usable_at(spot.at.as_ivec2()).filter(|&node| map.node_height(node) <= map.node_height(spot.node));
        let landing = below.max_by(|&a, &b| map.node_height(a).total_cmp(&map.node_height(b)));
        let had_order = world.units().task(row).is_some();
        let persists = world.state.ordered_task(row).is_some_and(|task| world.state.orders[task.record].order.persist);
        let keeps_orders = persists && landing.is_some();
        match keeps_orders {
            true => world.state.events.push(Event::new(id, EventKind::LostGround, None)),
            false => end_orders(world, row, EventKind::LostGround),
        }
        let Some(node) = landing else {
            world.remove_unit(row);
            return false;
        };
        if had_order && !keeps_orders {
            leave_off(world, row, Activity::Resting, None);
        }
        spot.node = node;
        set_down(world, row, spot);
    }
    follow_ground(world, row);
    world.view_of(row).leeway(spot, spot.at).is_none()
}

/// Sets a unit's height anew. A new one can bring it level with others.
fn follow_ground(world: &mut World, row: usize) {
    let height = world.view_of(row).height_at(world.units().spot(row));
    if height != world.units().heights[row] {
        *world.unit(row).height = height;
        world.wake(row);
        world.note_change(row);
    }
}
