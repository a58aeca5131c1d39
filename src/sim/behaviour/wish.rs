//! What each unit would do if it were alone.

use glam::Vec2;

use super::{Mind, wheels};
use crate::search::Hindrance;
use crate::sim::tuning::{ARRIVING, FAR, HELD_TIME, NEAR, ON_POINT, PATIENCE, RANGE_MARGIN, REACTION_TIME, ROUNDING};
use crate::sim::units::{Activity, Home, Placing, RowMut, Run, Task, UnitId, Wish, flag, need};

/// Renews the wishes that may be out of date, among some rows of a run.
pub(in crate::sim) fn renew_wishes(mind: &Mind, run: &mut Run, awake: &[u16]) {
    let mut run = run.levelled();
    for index in awake.iter().map(|&index| usize::from(index)) {
        if run.needs[index] & need::WISH != 0 {
            renew_wish(mind, &mut run.row(index));
        }
    }
}

/// One that depends on where the unit or its target is stays due for the next step.
#[inline]
fn renew_wish(mind: &Mind, unit: &mut RowMut) {
    let (mut wish, at) = (wish_of(mind, unit), unit.at());
    let manoeuvres =
        (mind.kind(unit).has_turning_circle() || unit.extras.is_some()) && wheels::adapt(mind, unit, &mut wish);
    unit.gait.wish(&wish, at);
    *unit.facing = wish.facing;
    unit.set_need(need::WISH, manoeuvres || matches!(*unit.activity, Activity::InRange | Activity::Driven));
}

fn wish_of(mind: &Mind, unit: &RowMut) -> Wish {
    let firm = Wish::STAND.with(flag::FIRM, true);
    let wish = match *unit.activity {
        Activity::Crossing | Activity::Stowed(_) => return Wish::STAND.with(flag::ABSENT, true),
        Activity::Holding(left) => {
            Wish { facing: facing_enemy(unit), ..firm }.with(flag::FRESH | flag::EAGER, left > 0)
        }
        Activity::Driven if unit.gait.factor == 0.0 => Wish { facing: *unit.facing, ..firm },
        _ if unit.gait.factor == 0.0 => firm,
        Activity::Resting => rest(unit),
        Activity::Driven => {
            let wish = at_velocity(unit.at(), *unit.facing * pace(mind, unit));
            Wish { facing: *unit.facing, ..wish }.with(flag::STRAIGHT, true)
        }
        Activity::Unfolding => along_route(mind, unit).with(flag::GHOST | flag::STRAIGHT | flag::WATCHFUL, true),
        Activity::MakingWay if unit.remaining() <= ON_POINT => Wish::STAND,
        Activity::MakingWay => along_route(mind, unit).with(flag::FIRST | flag::INSISTS | flag::WATCHFUL, true),
        // It keeps its direction, so that those behind it queue.
        Activity::AwaitingTurn | Activity::Barred => {
            Wish { limit: 0.0, ..along_route(mind, unit) }.with(flag::WATCHFUL, true)
        }
        Activity::Travelling => travel(mind, unit),
        Activity::Waiting => Wish { facing: facing_target(mind, unit), ..Wish::STAND },
        Activity::InRange => unit.duty.task().map_or(Wish::STAND, |task| keep_range(mind, unit, &task)),
    };
    match unit.extras.as_ref().and_then(|extras| extras.shove) {
        Some(shove) => {
            let flags = wish.flags & flag::FIRM | flag::GOES | flag::STRAIGHT | flag::SHOVED | flag::EAGER;
            Wish {
                aim: unit.at() + shove.step,
                beyond: 0.0,
                limit: shove.step.length() / mind.terrain.clock.step,
                flags,
                ..wish
            }
        }
        None => wish,
    }
}

fn pace(mind: &Mind, unit: &RowMut) -> f32 {
    mind.kind(unit).paces[mind.terrain.map.node_terrain(*unit.node)] * unit.gait.factor
}

/// A holder keeps the facing that it was given along with its target.
fn facing_enemy(unit: &RowMut) -> Vec2 {
    if *unit.target == UnitId::NOBODY { Vec2::ZERO } else { *unit.facing }
}

fn rest(unit: &RowMut) -> Wish {
    let leash = |home: &Home| if home.is_claimed() { home.radius } else { Wish::BOUNDLESS };
    let in_home = unit.duty.home().map(|home| Wish {
        aim: home.centre,
        beyond: leash(&home),
        facing: home.facing,
        ..Wish::STAND
    });
    // One that is wedged keeps its neighbours awake for longer, so that they pass its pressure on.
    let fresh_time = if unit.gait.slow > 0.0 { PATIENCE } else { HELD_TIME };
    in_home.unwrap_or(Wish::STAND).with(flag::FRESH, unit.gait.stalled < fresh_time || unit.gait.has(flag::GOES))
}

fn at_velocity(at: Vec2, velocity: Vec2) -> Wish {
    let (direction, limit) = velocity.normalize_and_length();
    Wish { aim: at + direction * FAR, beyond: 0.0, limit, facing: Vec2::ZERO, flags: flag::GOES | flag::ROLLS_ON }
}

#[inline]
fn along_route(mind: &Mind, unit: &RowMut) -> Wish {
    let route = &*unit.route;
    if !route.exists {
        return Wish::STAND;
    }
    let onward = || Some((route.after_target(mind.corners)?.spot.at - route.target.at).normalize_or_zero());
    let facing = mind.kind(unit).is_vehicle.then(onward).flatten().filter(|_| route.aim == route.target);
    Wish {
        aim: route.aim.at,
        beyond: route.beyond,
        limit: *unit.group_pace,
        facing: facing.unwrap_or_default(),
        flags: flag::GOES,
    }
    .with(flag::BENDS_LEFT, route.bend < 0 || route.is_two_way())
    .with(flag::BENDS_RIGHT, route.bend > 0)
    .with(flag::INSISTS, route.insists)
}

#[inline]
fn travel(mind: &Mind, unit: &RowMut) -> Wish {
    let Some(task) = unit.duty.task() else { return along_route(mind, unit).with(flag::WATCHFUL, true) };
    let wish = if unit.route.exists { along_route(mind, unit) } else { set_off(mind, unit, &task) };
    let (remaining, record) = (unit.remaining(), &mind.orders[task.record]);
    let glance = pace(mind, unit) * mind.terrain.clock.glance();
    let is_watchful = unit.needs(need::HELP | need::TURN | need::PATH)
        || task.ranged
        || remaining < ARRIVING + glance && task.placing != Placing::Station
        || remaining
            < unit.delay.clear_until + glance + crate::sim::traffic::approach(mind.kind(unit), unit.gait.factor)
        || unit.route.link.is_some()
        || unit.route.hindrance != Hindrance::None;
    let is_at_the_range = |zone: crate::search::Zone| zone.excess(unit.at()) < glance;
    wish.with(flag::WATCHFUL, is_watchful)
        .with(flag::EAGER, task.placing != Placing::Place && mind.zone(unit, &task).is_some_and(is_at_the_range))
        .with(flag::FIRST, unit.delay.is_first)
        .with(flag::MERGES, unit.needs(need::TURN))
        .with(flag::IN_FILE, unit.needs(need::TURN) && mind.kind(unit).has_turning_circle())
        .with(
            flag::ROLLS_ON,
            task.has_next
                || task.placing == Placing::Station
                || task.ranged && record.quarry.is_some_and(|quarry| quarry.velocity != Vec2::ZERO),
        )
}

/// A unit that has no path yet makes straight for its goal.
fn set_off(mind: &Mind, unit: &RowMut, task: &Task) -> Wish {
    let zone = mind.orders[task.record].zone(task, mind.terrain.map, mind.kind(unit));
    let aim = match zone.map(|zone| (zone, zone.excess(unit.at()))) {
        _ if task.placing.has_goal() => task.goal.at,
        Some((zone, excess)) if excess > 0.0 => unit.at() + zone.inward(unit.at()) * excess.min(FAR),
        _ => return Wish::STAND,
    };
    Wish { aim, beyond: 0.0, limit: *unit.group_pace, facing: Vec2::ZERO, flags: flag::GOES }
}

fn facing_target(mind: &Mind, unit: &RowMut) -> Vec2 {
    unit.duty.task().and_then(|task| mind.zone(unit, &task)).map_or(Vec2::ZERO, |zone| zone.inward(unit.at()))
}

/// A follower in range moves only when its target is about to leave it, or to come too close.
fn keep_range(mind: &Mind, unit: &RowMut, task: &Task) -> Wish {
    let (record, at) = (&mind.orders[task.record], unit.at());
    let Some(zone) = mind.zone(unit, task) else { return Wish::STAND };
    let (inward, excess) = (zone.inward(at), zone.excess(at));
    let (aim, beyond) = (at + inward * (excess + zone.reach()), zone.reach() - ROUNDING);
    let standing =
        Wish { aim, beyond, limit: 0.0, facing: inward, flags: flag::ENGAGED }.with(flag::EAGER, excess > 0.0);
    let Some(quarry) = record.quarry.filter(|quarry| quarry.velocity != Vec2::ZERO) else { return standing };

    let (depth, parting) = (record.depth(task, mind.terrain.map), quarry.velocity.dot(inward));
    let margin = depth * RANGE_MARGIN;
    let speed = if parting > 0.0 {
        // It closes in, which leaves room for those behind it.
        let margin = margin.max((depth - margin).min(NEAR));
        (parting + (excess + margin) / REACTION_TIME).max(0.0)
    } else if record.order.beyond > 0.0 {
        (parting + (excess + depth - margin) / REACTION_TIME).min(0.0)
    } else {
        0.0
    };
    if speed == 0.0 {
        return standing;
    }
    Wish { facing: inward, ..at_velocity(at, inward * speed) }.with(flag::ENGAGED, true).with(flag::EAGER, excess > 0.0)
}
