//! Takes units onto links, across them, and off them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use crate::geometry::sunflower;
use crate::map::Spot;
use crate::point::Point;
use crate::sim::lifecycle::come_back;
use crate::sim::tuning::{DEADLOCKED, FRIEND_LIMIT, LINK_REACH, MOST_TRIES, PATIENCE, RETRY_TIME, SQUEEZED, TOUCH};
use crate::sim::units::{Activity, Crossing, UnitId, need};
use crate::sim::world::World;

/// A link that is this many times as fast as walking is jumped, not slid along.
const JUMP_SPEED: f32 = 3.0;

/// Has a unit at the foot of a link enter it, queue for it, or look for another way.
pub(super) fn enter_link(world: &mut World, row: usize) {
    let (units, tick, pause) = (world.units(), world.state.ticks, world.state.clock.ticks_in(RETRY_TIME));
    let exit = units.routes[row].after_target(world.state.arena.corners());
    if let Some(holder) = exit.and_then(|exit| holder_of(world, row, exit.spot)) {
        let blocker = units.ids[holder];
        let mut unit = world.unit(row);
        unit.begin(Activity::Barred);
        unit.delay.blocker = blocker;
        if unit.delay.take_retry(tick, pause) {
            unit.ask_for_path();
        }
    } else if capacity_before(world, row).is_some() {
        let mut unit = world.unit(row);
        unit.begin(Activity::AwaitingTurn);
        unit.set_need(need::CARRYING, true);
    } else {
        step_on(world, row);
    }
}

/// The slot and the capacity of the link that a unit heads for, if it has any.
fn capacity_before(world: &World, row: usize) -> Option<(u16, u32)> {
    let slot = world.units().routes[row].link?;
    Some((slot, world.planner.map.link_in_slot(slot.into())?.1.capacity()?))
}

/// Lets those who queue onto their links while there is room, the longest wait first.
fn serve_queues(world: &mut World, rows: &mut Vec<u32>) {
    let units = world.units();
    if rows.iter().all(|&row| units.activities[row as usize] != Activity::AwaitingTurn) {
        return;
    }
    // For each link, the number on it and the last of them.
    let mut loads = BTreeMap::<u16, (u32, UnitId)>::new();
    for (row, crossing) in rows.iter().filter_map(|&row| Some((row as usize, units.crossing(row as usize)?))) {
        let load = loads.entry(crossing.link).or_insert((0, UnitId::NOBODY));
        *load = (load.0 + 1, units.ids[row]);
    }
    rows.retain(|&row| units.activities[row as usize] == Activity::AwaitingTurn);
    rows.sort_unstable_by_key(|&row| (Reverse(units.delays[row as usize].waited.to_bits()), row));
    for row in rows.iter().map(|&row| row as usize) {
        let (units, reach) = (world.units(), world.kind_of(row).radius + LINK_REACH);
        let is_at_the_foot = units.at(row).distance(units.routes[row].target.at) < reach && !units.is_fixed(row);
        let Some((slot, capacity)) = capacity_before(world, row).filter(|_| is_at_the_foot) else {
            world.unit(row).begin(Activity::Travelling);
            continue;
        };
        let load = loads.entry(slot).or_insert((0, UnitId::NOBODY));
        if load.0 < capacity {
            *load = (load.0 + 1, units.ids[row]);
            step_on(world, row);
        } else {
            world.state.roster.columns.delays[row].blocker = load.1;
        }
    }
}

fn step_on(world: &mut World, row: usize) {
    let (corners, mut unit) = (world.state.arena.corners(), world.state.roster.columns.row(row));
    let link = unit.route.link.and_then(|slot| Some((slot, world.planner.map.link_in_slot(slot.into())?.1)));
    let Some((slot, link)) = link.filter(|(_, link)| link.open) else { return unit.set_off() };
    // The leg after the link begins at its far end.
    unit.route.pass_target(corners);
    let (exit, left, had_turn) = (unit.route.target, unit.route.left, unit.delay.has_turn);
    if unit.route.link.is_none() && left > 0 {
        unit.route.pass_target(corners);
    }
    unit.route.from = exit;
    let (from, duration) = (unit.at().extend(*unit.height).into(), world.state.clock.ticks_in(link.seconds));
    unit.begin(Activity::Crossing);
    unit.change_extras(|extras| {
        (extras.crossing, extras.shove) =
            (Some(Crossing { link: slot, from, elapsed: 0, duration, then_holds: false }), None);
    });
    unit.gait.halt();
    // It keeps the passage beyond the link.
    unit.delay.has_turn = had_turn;
    unit.set_need(need::TURN, had_turn);
    world.note_change(row);
}

/// Moves every crossing unit on by a tick.
pub(in crate::sim) fn cross_links(world: &mut World, rows: &mut Vec<u32>) {
    world.state.roster.list_in_need(need::CARRYING, rows);
    for row in rows.iter().map(|&row| row as usize) {
        let Some(mut crossing) = world.units().crossing(row) else { continue };
        crossing.elapsed = crossing.elapsed.saturating_add(1);
        world.unit(row).change_extras(|extras| extras.crossing = Some(crossing));
        let overdue = crossing.elapsed.saturating_sub(crossing.duration) as f32 / world.state.clock.hz;
        let far_end = world.units().footing(row);
        if let Some(exit) =
            (crossing.elapsed > crossing.duration).then(|| room_at(world, row, far_end, overdue)).flatten()
        {
            come_back(world, row, exit, crossing.then_holds, !world.units().needs(row, need::PATH));
        } else if let Some(entry) = way_back(world, row, &crossing, overdue) {
            turn_back(world, row, &crossing, entry);
        } else {
            slide_along_link(world, row, &crossing);
        }
    }
    serve_queues(world, rows);
}

fn slide_along_link(world: &mut World, row: usize, crossing: &Crossing) {
    let (from, hz) = (Vec3::from(crossing.from), world.state.clock.hz);
    let to = Vec3::from(world.view_of(row).position(world.units().footing(row)));
    let is_jumped =
        (to - from).truncate().length() * hz > JUMP_SPEED * world.kind_of(row).speed * crossing.duration as f32;
    let place =
        from.lerp(to, if is_jumped { 0.0 } else { (crossing.elapsed as f32 / crossing.duration as f32).min(1.0) });
    let unit = world.unit(row);
    (*unit.position, *unit.height) = (place.truncate().into(), place.z);
    *unit.velocity = ((place.truncate() - Vec2::from(*unit.previous_position)) * hz).into();
    world.stats.moving += usize::from(!is_jumped && crossing.elapsed > 1 && crossing.elapsed <= crossing.duration);
}

/// The places where a unit may leave a link, from its end outward.
fn places_round(world: &World, row: usize, exit: Spot) -> impl Iterator<Item = Spot> {
    let view = world.view_of(row);
    let exit = if view.is_clear(exit) { Some(exit) } else { view.closest_clear(Point::of(&world.planner.map, exit)) };
    let spacing = (world.kind_of(row).radius + LINK_REACH - TOUCH) / sunflower(MOST_TRIES as u32).length();
    (0..MOST_TRIES as u32).filter_map(move |seed| {
        let at = exit?.at + if seed == 0 { Vec2::ZERO } else { sunflower(seed) * spacing };
        view.passage(exit?, at).map(|slide| Spot { at, node: slide.node })
    })
}

/// Whom a unit would overlap on a spot.
#[derive(Default)]
struct Crowding {
    /// As a share of contact.
    deepest: f32,
    has_traffic: bool,
    /// The first of those that would not give way.
    holder: Option<usize>,
}

fn crowding_at(world: &World, row: usize, spot: Spot) -> Crowding {
    let (units, view, kind, mut crowding) =
        (world.units(), world.view_of(row), world.kind_of(row), Crowding::default());
    world.for_each_within(spot.at, kind.radius * SQUEEZED, |other, gap| {
        if other != row && world.disc_of(other, units.spot(other)).shares_layer(view, spot.node, kind.body_height) {
            crowding.deepest = crowding.deepest.max((kind.radius - gap) / (kind.radius + world.kind_of(other).radius));
            crowding.has_traffic |= units.activities[other] == Activity::Travelling;
            if world.is_firm_to(other, row) {
                crowding.holder = Some(crowding.holder.map_or(other, |holder| holder.min(other)));
            }
        }
    });
    crowding
}

/// One of the units that leave no room round a link's end, and will not give way.
fn holder_of(world: &World, row: usize, exit: Spot) -> Option<usize> {
    let mut holders = places_round(world, row, exit).map(|spot| crowding_at(world, row, spot).holder);
    holders.next().flatten().filter(|_| holders.all(|holder| holder.is_some()))
}

/// The free place nearest to an end. One that is `overdue` for long enough takes the place among friends where it
/// overlaps least, but even then lets traffic pass first, if they would have too much overlap to part in time.
fn room_at(world: &World, row: usize, end: Spot, overdue: f32) -> Option<Spot> {
    let mut places = places_round(world, row, end).map(|spot| (spot, crowding_at(world, row, spot)));
    if overdue < DEADLOCKED {
        return places.find(|(_, crowding)| crowding.deepest == 0.0).map(|(spot, _)| spot);
    }
    let (best, crowding) =
        places.min_by_key(|(_, crowding)| (crowding.holder.is_some(), crowding.deepest.to_bits()))?;
    let can_part = !crowding.has_traffic || crowding.deepest <= 1.0 - FRIEND_LIMIT;
    // With both ends held, the ground has no room for it.
    (can_part && (crowding.holder.is_none() || overdue >= 2.0 * PATIENCE)).then_some(best)
}

/// Rule C: one that finds the far end held for all its patience goes back, if there is room where it went in.
fn way_back(world: &World, row: usize, crossing: &Crossing, overdue: f32) -> Option<Spot> {
    let entry = (overdue >= PATIENCE).then(|| world.view_of(row).closest_clear(Point::from_xyz(crossing.from)))??;
    room_at(world, row, entry, overdue)
}

fn turn_back(world: &mut World, row: usize, crossing: &Crossing, entry: Spot) {
    let from = world.view_of(row).position(world.units().footing(row));
    let mut unit = world.unit(row);
    unit.change_extras(|extras| extras.crossing = Some(Crossing { from, elapsed: 0, ..*crossing }));
    unit.route.from = entry;
    unit.drop_route();
    if unit.duty.task().is_some() {
        unit.ask_for_path();
    }
}
