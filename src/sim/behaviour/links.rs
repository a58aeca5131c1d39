//! Takes units onto links, across them, and off them.

use glam::{Vec2, Vec3};

use crate::geometry::sunflower;
use crate::map::Spot;
use crate::point::Point;
use crate::sim::lifecycle::come_back;
use crate::sim::tuning::{FRIEND_LIMIT, LINK_REACH, SQUEEZED};
use crate::sim::units::{Activity, Crossing, need};
use crate::sim::world::World;

/// The places round a link's end that a unit tries.
const EXITS: u32 = 24;
/// How long it waits on a link for room at the far end, before it squeezes out among friends.
const LINK_PATIENCE: f32 = 1.0;
/// A link that is this many times as fast as walking is jumped, not slid along.
const JUMP_SPEED: f32 = 3.0;

pub(super) fn enter_link(world: &mut World, row: usize) {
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
        let has_waited =
            crossing.elapsed.saturating_sub(crossing.duration) >= world.state.clock.ticks_in(LINK_PATIENCE);
        match (crossing.elapsed > crossing.duration).then(|| room_at_exit(world, row, has_waited)).flatten() {
            Some(exit) => come_back(world, row, exit, crossing.then_holds, !world.units().needs(row, need::PATH)),
            None => slide_along_link(world, row, &crossing),
        }
    }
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

/// The free place nearest to the far end, or if it `must` the one where it overlaps least.
/// Even then it lets traffic pass first, if they would have too much overlap to part in time.
fn room_at_exit(world: &World, row: usize, must: bool) -> Option<Spot> {
    let (units, view, kind) = (world.units(), world.view_of(row), world.kind_of(row));
    let exit = units.footing(row);
    let exit = if view.is_clear(exit) { exit } else { view.closest_clear(Point::of(&world.planner.map, exit))? };
    let spacing = (kind.radius + LINK_REACH) * 0.8 / sunflower(EXITS).length();
    let mut places = (0..EXITS).filter_map(|seed| {
        let at = exit.at + if seed == 0 { Vec2::ZERO } else { sunflower(seed) * spacing };
        view.passage(exit, at).map(|slide| Spot { at, node: slide.node })
    });
    let crowding = |spot: &Spot| {
        let (mut deepest, mut has_traffic) = (0.0_f32, false);
        world.for_each_within(spot.at, kind.radius * SQUEEZED, |other, gap| {
            if world.disc_of(other, units.spot(other)).shares_layer(view, spot.node, kind.body_height) {
                deepest = deepest.max((kind.radius - gap) / (kind.radius + world.kind_of(other).radius));
                has_traffic |= units.activities[other] == Activity::Travelling;
            }
        });
        (deepest, has_traffic)
    };
    if !must {
        return places.find(|spot| crowding(spot).0 == 0.0);
    }
    let best = places.min_by_key(|spot| crowding(spot).0.to_bits()).unwrap_or(exit);
    let (deepest, has_traffic) = crowding(&best);
    (!has_traffic || deepest <= 1.0 - FRIEND_LIMIT).then_some(best)
}
