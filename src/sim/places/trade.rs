//! Units with one destination trade places, so that nobody has to fight through those who stand.

use glam::Vec2;

use crate::geometry::segment_gap_squared;
use crate::nav::flag;
use crate::search::Hindrance;
use crate::sim::routes::{PART_OF_IT, Route, sees, sets_off};
use crate::sim::tuning::{DESPERATE, FAR, HORIZON, MARKEDLY, MOST_ASKED, NEAR};
use crate::sim::units::{Activity, Duty, Placing, Task, need};
use crate::sim::world::World;

/// A unit's task, if it is on a plain way to a place that it could trade.
fn tradable(world: &World, row: usize) -> Option<Task> {
    let (units, route) = (world.units(), &world.units().routes[row]);
    let is_plain = route.exists
        && route.hindrance <= Hindrance::Avoided
        && !units.needs(row, need::PATH)
        && units.delays[row].lost < DESPERATE;
    let task = units
        .task(row)
        .filter(|task| task.placing == Placing::Place && is_plain && units.activities[row] == Activity::Travelling)?;
    world.state.orders[task.record].formation.is_none().then_some(task)
}

fn may_trade(world: &World, a: usize, b: usize) -> bool {
    let is_alike =
        (world.units().classes[a], world.units().teams[a]) == (world.units().classes[b], world.units().teams[b]);
    is_alike
        && tradable(world, a)
            .zip(tradable(world, b))
            .is_some_and(|(a, b)| (a.record, a.has_next) == (b.record, b.has_next))
}

/// Swaps two units' goals, and gives each a route to its new one.
fn swap_goals(world: &mut World, rows: [usize; 2], routes: [Route; 2]) {
    let [Some(first), Some(second)] = rows.map(|row| world.units().task(row)) else { return };
    for ((row, route), (own, other)) in rows.into_iter().zip(routes).zip([(first, second), (second, first)]) {
        let mut unit = world.unit(row);
        *unit.duty = Duty::Task(Task { id: own.id, number: own.number, ..other });
        // Trading to and fro must not pass for ground gained.
        let change = route.remaining(unit.at()) - unit.remaining();
        unit.delay.record += if change < NEAR { change.min(0.0) } else { change };
        unit.set_route(route);
    }
}

/// Two neighbours trade routes if that evens out what they have left. The unit in front then takes the farther place.
pub(in crate::sim) fn trade_routes(world: &mut World, a: usize, b: usize) {
    let (units, view) = (world.units(), world.view_of(a));
    let (spots, routes) = ([units.spot(a), units.spot(b)], [&units.routes[a], &units.routes[b]]);
    let lengths = |a: usize| Vec2::new(routes[0].remaining(spots[a].at), routes[1].remaining(spots[1 - a].at));
    let (now, traded) = (lengths(0), lengths(1));
    // Without a margin, two would trade to and fro.
    let margin = world.kind_of(a).radius * (MARKEDLY - 1.0) * (1.0 + now.max_element());
    let sees_other = |unit: usize| sets_off(view, spots[unit], routes[1 - unit].aim, PART_OF_IT);
    if traded.length_squared() < now.length_squared() - margin
        && may_trade(world, a, b)
        && sees_other(0)
        && sees_other(1)
    {
        swap_goals(world, [a, b], [*routes[1], *routes[0]]);
    }
}

/// The rows of those who share a unit's record. Of very many, they are only those near by.
fn fellows_of(world: &World, row: usize, slot: u32) -> impl Iterator<Item = usize> {
    let (units, are_many, mut near) = (world.units(), world.state.orders[slot].members.len() > MOST_ASKED, Vec::new());
    if are_many {
        world.for_each_within(units.at(row), HORIZON, |other, _| {
            near.extend(units.task(other).is_some_and(|task| task.record == slot).then_some(other));
        });
        near.sort_unstable();
    }
    (!are_many).then(|| world.state.member_rows(slot)).into_iter().flatten().chain(near)
}

/// Sends a unit that has reached its place, and would plug the way there, on to the farthest one beyond it. That place's
/// owner gets its own. Says whether there was one.
pub(in crate::sim) fn move_on(world: &mut World, row: usize) -> bool {
    let (units, view, corners) = (world.units(), world.view_of(row), world.state.arena.corners());
    let may_plug = |task: &Task| !task.has_next && (task.ranged || !view.has(units.nodes[row], flag::OPEN));
    let Some(task) = tradable(world, row).filter(may_plug) else { return false };
    let (here, reach) = (units.spot(row), world.kind_of(row).radius * MARKEDLY);
    let is_asked = |&other: &usize| other != row && units.routes[other].exists && units.remaining(other) < FAR;
    let mut best: Option<(f32, usize, u32, Route)> = None;
    for other in fellows_of(world, row, task.record).filter(is_asked) {
        let (mut onward, mut from) = (units.routes[other], units.spot(other));
        onward.aim = onward.target;
        for passed in 0.. {
            let to = onward.target;
            let is_ahead = passed > 0 || (here.at - from.at).dot(to.at - from.at) > 0.0;
            if is_ahead && segment_gap_squared(here.at, from.at, to.at) < reach * reach {
                onward.measure(corners);
                let beyond = onward.remaining(here.at);
                let is_open = || sees(view, here, to, PART_OF_IT).and(sees(view, from, here, PART_OF_IT)).is_some();
                if beyond > best.map_or(2.0 * reach, |best| best.0) && may_trade(world, row, other) && is_open() {
                    best = Some((beyond, other, passed, Route { from: here, ..onward }));
                }
            }
            if onward.left == 0 || onward.link.is_some() {
                break;
            }
            onward.pass_target(corners);
            from = to;
        }
    }
    let Some((_, other, passed, onward)) = best else { return false };
    let mut shortened = Route { left: passed, link: None, ..units.routes[other] };
    shortened.move_end(corners, units.spot(other), here);
    *world.unit(row).duty = Duty::Task(Task { goal: here, ..task });
    swap_goals(world, [row, other], [onward, shortened]);
    true
}
