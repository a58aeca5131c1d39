//! Rule C: what a held unit does about the head of its chain, and when it gives up.

use super::bays::is_cork;
use super::chains::{Chains, Head, is_in_bay};
use super::clearing::clear_the_way;
use super::errands::{is_over, resume};
use super::homing::{is_in_a_stream, waits_out_a_stream};
use crate::search::Hindrance;
use crate::sim::clock::in_turn;
use crate::sim::event::{EventKind, Reason};
use crate::sim::lifecycle::{finish, take_next_target};
use crate::sim::orders::Goal;
use crate::sim::places;
use crate::sim::tuning::{
    ARRIVING, CLOSE_BY, DEADLOCKED, DOUBT, FORBEARANCE, HALF_SHARE, HELD_TIME, NEAR, PATIENCE, RETRY_TIME, WIDE,
};
use crate::sim::units::{Activity, Placing, Task, UnitId, UnitState, need};
use crate::sim::world::World;

/// Adds the units that have come as near as they will to `stoppers`.
pub(super) fn look_after(world: &mut World, chains: &Chains, stoppers: &mut Vec<u32>) {
    let beat = world.state.clock.ticks_in_a_beat() as f32 / world.state.clock.hz;
    for &row in in_turn(&chains.rows, world.state.ticks) {
        let (head, row) = (chains.head_of(row), row as usize);
        if !world.units().needs(row, need::HELP) {
            continue;
        }
        count_time(world, row, head, beat);
        super::sides::share_the_road(world, row);
        let activity = world.units().activities[row];
        let goes_on = match activity {
            Activity::Waiting => {
                forget_fellow(world, row);
                false
            }
            _ if has_run_out_of_patience(world, row, head) => {
                give_up(world, row, head);
                false
            }
            Activity::MakingWay => keep_making_way(world, row, head),
            _ if waits_out_a_stream(world, row) => false,
            _ => keep_going(world, row, head, stoppers),
        };
        if goes_on && world.stats.work < world.sixteenths(HALF_SHARE) {
            clear_the_way(world, row, head, stoppers);
        }
    }
}

fn count_time(world: &mut World, row: usize, head: Head, seconds: f32) {
    let units = &mut world.state.roster.columns;
    let (activity, task) = (units.activities[row], units.task(row));
    let is_barred = activity == Activity::Barred
        || units.routes[row].hindrance == Hindrance::Blocked && head != Head::Advances
        || matches!(head, Head::Firm(_));
    let share = match head {
        _ if is_barred => 1.0,
        Head::Advances => 0.0,
        _ if task.is_none() => 1.0,
        _ => FORBEARANCE,
    };
    units.delays[row].waited += seconds;
    units.delays[row].lost += seconds * share;
    if let Some(task) = task.filter(|_| matches!(activity, Activity::Travelling | Activity::Waiting)) {
        let has_no_way = activity == Activity::Waiting && !task.reachable;
        units.states[row] = if is_barred || has_no_way { UnitState::Blocked } else { UnitState::Queued };
    }
}

/// After a long way round, or on an errand, one short halt does not end the order.
fn has_run_out_of_patience(world: &World, row: usize, head: Head) -> bool {
    let (units, delay) = (world.units(), &world.units().delays[row]);
    let gets_on = units.gaits[row].stalled < HELD_TIME && !matches!(head, Head::Firm(_));
    let is_brief = delay.waited <= RETRY_TIME || gets_on || units.activities[row] == Activity::MakingWay;
    let patience = if is_brief && units.task(row).is_some() { 2.0 * PATIENCE } else { PATIENCE };
    delay.lost > patience && head != Head::Advances
        || delay.lost > PATIENCE && units.activities[row] == Activity::Barred
}

/// Those who wait for room do not wait for each other, whoever was in whose way as they came.
fn forget_fellow(world: &mut World, row: usize) {
    let blocker = world.find(world.units().delays[row].blocker);
    if blocker.is_some_and(|blocker| world.units().activities[blocker] == Activity::Waiting) {
        world.state.roster.columns.delays[row].blocker = UnitId::NOBODY;
    }
}

/// Says whether it still is.
fn keep_making_way(world: &mut World, row: usize, head: Head) -> bool {
    let is_in_vain = head != Head::Advances && world.units().gaits[row].stalled > PATIENCE * 0.5;
    if is_over(world, row) || is_in_vain {
        resume(world, row);
        return false;
    }
    if is_in_bay(world, row) {
        world.state.roster.columns.delays[row].blocker =
            world.units().errand(row).map_or(UnitId::NOBODY, |errand| errand.passer);
    }
    true
}

/// Says whether it is still on its way.
fn keep_going(world: &mut World, row: usize, head: Head, stoppers: &mut Vec<u32>) -> bool {
    let (units, activity) = (world.units(), world.units().activities[row]);
    let (delay, task) = (units.delays[row], units.task(row));
    if activity == Activity::Travelling && task.is_some_and(|task| stop_short(world, row, &task, head, stoppers)) {
        return false;
    }
    let (tick, clock) = (world.state.ticks, world.state.clock);
    let is_due = match head {
        // The members of an order ask together, so that one search serves them all.
        _ if activity == Activity::Barred => {
            let beats = tick / u64::from(clock.ticks_in_a_beat()) + u64::from(task.map_or(0, |task| task.record));
            beats.is_multiple_of((clock.ticks_in(RETRY_TIME) / clock.ticks_in_a_beat()).into())
        }
        _ if activity == Activity::AwaitingTurn && !matches!(head, Head::Firm(_)) => false,
        Head::Advances => false,
        Head::Stuck(stuck) if stuck as usize != row && delay.lost < DOUBT => false,
        Head::Friend(_) | Head::Circle(_) if delay.lost < DOUBT => false,
        _ => world.unit(row).delay.take_retry(tick, clock.ticks_in((HELD_TIME + delay.waited).min(2.0 * RETRY_TIME))),
    };
    // It stops before it touches what bars it, so steering has named nobody.
    if activity == Activity::Barred && (is_due || delay.waited < HELD_TIME) {
        world.state.roster.columns.delays[row].blocker = firm_unit_by(world, row).unwrap_or(UnitId::NOBODY);
    }
    if is_due {
        reveal_round(world, row);
        world.unit(row).ask_for_path();
        world.stats.replans += 1;
    }
    true
}

/// Rule D: says whether a held unit has come as near as others let it.
fn stop_short(world: &mut World, row: usize, task: &Task, head: Head, stoppers: &mut Vec<u32>) -> bool {
    let (units, record, kind) = (world.units(), &world.state.orders[task.record], world.kind_of(row));
    let (route, remaining, waited) = (&units.routes[row], units.remaining(row), units.delays[row].waited);
    if !route.exists || matches!(task.placing, Placing::Station | Placing::Wanted) {
        return false;
    }
    if record.follows() {
        let is_at_the_ring =
            remaining < places::picking_distance(record, kind) || route.hindrance == Hindrance::Blocked;
        let waits = head != Head::Advances && is_at_the_ring && !matches!(head, Head::Stuck(_));
        if waits {
            let mut unit = world.unit(row);
            unit.drop_route();
            unit.duty.task_mut().into_iter().for_each(|task| task.placing = Placing::Open);
            unit.begin(Activity::Waiting);
        }
        return waits;
    }
    if route.hindrance == Hindrance::Blocked {
        let is_barred = head != Head::Advances && !units.needs(row, need::PATH);
        if is_barred {
            world.unit(row).begin(Activity::Barred);
        }
        return is_barred;
    }
    let is_close = route.on_last_leg()
        && places::is_on_its_level(world, row)
        && remaining < kind.diameter() + NEAR * (waited * 0.5).min(1.0);
    let has_come = match task.ranged && task.reachable && task.placing != Placing::NoRoom {
        true => false,
        false if units.needs(row, need::PATH) => false,
        false if is_close => head != Head::Advances || waited > RETRY_TIME,
        false => match head {
            // A few cells nearer to a target that it cannot reach are not worth clearing a lane for.
            Head::Friend(friend) if !task.reachable && remaining < WIDE && is_cork(world, row, friend as usize) => true,
            // Far from its place it gets past friends, or a whole stream would stop where the first has.
            Head::Friend(friend)
                if task.reachable
                    && remaining > ARRIVING + kind.diameter()
                    && !is_cork(world, row, friend as usize)
                    && (units.delays[row].lost <= DEADLOCKED || is_in_a_stream(world, row)) =>
            {
                places::has_joined_the_crowd(world, row)
            }
            Head::Friend(_) | Head::Firm(_) => {
                places::has_joined_the_crowd(world, row) || places::is_against_the_crowd(world, row)
            }
            _ => false,
        },
    };
    stoppers.extend(has_come.then_some(row as u32));
    has_come
}

fn give_up(world: &mut World, row: usize, head: Head) {
    if world.units().activities[row] == Activity::MakingWay {
        resume(world, row);
    }
    let Some(task) = world.units().task(row) else {
        resume(world, row);
        let unit = world.unit(row);
        unit.duty.home_mut().into_iter().for_each(|home| *home = home.claimed_for(1));
        return unit.delay.lost = 0.0;
    };
    match world.state.orders[task.record].order.goal {
        _ if world.state.orders[task.record].follows() => return world.unit(row).delay.lost = 0.0,
        Goal::Patrol => return take_next_target(world, row),
        _ => {}
    }
    let blocker = match head {
        Head::Firm(blocker) | Head::Friend(blocker) if world.units().routes[row].hindrance < Hindrance::Blocked => {
            Some(world.units().ids[blocker as usize])
        }
        _ => firm_unit_by(world, row),
    };
    let is_without_room = task.ranged && world.units().remaining(row) < ARRIVING && !matches!(head, Head::Firm(_));
    let reason = match world.units().routes[row].hindrance {
        _ if !task.reachable => Reason::NoWay,
        Hindrance::Blocked => Reason::Barred,
        _ if is_without_room || blocker.is_none() => Reason::NoRoom,
        _ => Reason::Barred,
    };
    finish(world, row, EventKind::Nearest, Some(reason), blocker.filter(|_| reason == Reason::Barred));
}

/// The standing unit that does not give way to this one, and is nearest to where its route stops.
fn firm_unit_by(world: &World, row: usize) -> Option<UnitId> {
    let (units, route, mut best) = (world.units(), &world.units().routes[row], None);
    let at = if route.hindrance >= Hindrance::Blocked { route.end.at } else { units.at(row) };
    world.for_each_within(at, CLOSE_BY + world.kind_of(row).radius, |other, gap| {
        if other != row && world.is_firm_to(other, row) {
            best = best.into_iter().chain([(gap.max(0.0).to_bits(), units.ids[other])]).min();
        }
    });
    best.map(|(_, id)| id)
}

/// A unit that is held up sees the hidden units round it.
fn reveal_round(world: &mut World, row: usize) {
    let (units, team, mut met) = (world.units(), world.units().teams[row], Vec::new());
    if world.state.teams.unseen_by(team).is_some() {
        world.for_each_within(units.at(row), CLOSE_BY + world.kind_of(row).radius, |other, _| {
            met.push(units.ids[other].index)
        });
    }
    for index in met {
        world.state.teams.set_unseen(index, team, false);
        world.standing.note(index);
    }
}
