//! What a unit does with the route that was found for it.

use super::solver::Plan;

use crate::nav::flag;
use crate::search::Hindrance;
use crate::sim::orders::Goal;
use crate::sim::places::takes_places;
use crate::sim::routes::{Lane, Route, enter_lane};
use crate::sim::tuning::{ARRIVING, NEAR};
use crate::sim::units::{Activity, Placing, need};
use crate::sim::world::World;

/// `first` is where the corners of the plan's tray lie in the arena.
pub(super) fn take_plan(world: &mut World, plan: &Plan, first: u32) {
    let (row, corners, outcome) = (plan.row as usize, world.state.arena.corners(), plan.outcome);
    let spot = world.units().spot(row);
    let mut route = Route::along(corners, spot, first + plan.corners.start, plan.corners.len() as u32, plan.end);
    (route.hindrance, route.insists) = (outcome.hindrance, plan.insists);
    if route.hindrance == Hindrance::None {
        route.lane = lane_of(world, row, &route);
        // One that is held up at a corner would only go back out to its lane.
        if !world.units().routes[row].exists
            || spot.at.distance(route.target.at) > route.lane.width
            || route.lane.two_way_until.is_some()
        {
            enter_lane(world.view_of(row), corners, &mut route, spot);
        }
    }

    let is_by_a_wall = !world.view_of(row).has(spot.node, flag::OPEN);
    let (tick, mut unit) = (world.state.ticks as u32, world.unit(row));
    // Rule A: one that sets off for home beside a mouth would be inside before it had asked for its turn.
    if is_by_a_wall && !unit.route.exists && unit.duty.task().is_none() {
        unit.begin(Activity::AwaitingTurn);
        unit.set_need(need::TURN, true);
    }
    if plan.is_borrowed {
        return unit.set_route(route);
    }
    let (is_blocked, remaining) = (outcome.hindrance == Hindrance::Blocked, route.remaining(spot.at));
    let stays = match *unit.activity {
        // It may get nearer by another way, and then waits anew.
        Activity::Barred => {
            is_blocked && (remaining < ARRIVING * 0.5 || unit.route.end.at.distance(plan.end.at) < NEAR)
        }
        Activity::Waiting if !outcome.reachable => remaining < ARRIVING,
        Activity::Waiting => {
            outcome.hindrance >= Hindrance::Occupied
                && unit.duty.task().is_some_and(|task| task.reachable)
                && (remaining < ARRIVING || outcome.hindrance == Hindrance::Unfinished)
        }
        Activity::AwaitingTurn => !is_blocked,
        _ => true,
    };
    if !stays {
        unit.begin(Activity::Travelling);
    }
    // The long pause of one that had no way is over once it has one.
    if outcome.reachable && unit.duty.task().is_some_and(|task| !task.reachable) {
        unit.delay.retry_at = tick;
    }
    match (*unit.activity, unit.duty.task_mut()) {
        (Activity::Waiting, Some(task)) => task.placing = Placing::Open,
        _ => unit.set_route(route),
    }
    unit.stop_asking();
    note_outcome(world, row, plan);
}

fn note_outcome(world: &mut World, row: usize, Plan { outcome, .. }: &Plan) {
    let Some(task) = world.state.roster.columns.duties[row].task_mut() else { return };
    let record = &world.state.orders[task.record];
    task.way = None;
    match task.placing {
        Placing::Station | Placing::Wanted => {}
        Placing::Place if outcome.reachable => {}
        // An edit has covered its place or cut it off.
        Placing::Place if takes_places(record, task) && task.reachable => {
            (task.placing, task.reachable) = (Placing::Wanted, false);
            world.state.orders[task.record].wants_places = true;
        }
        Placing::Place if task.ranged => task.placing = Placing::Open,
        Placing::Place => task.reachable = false,
        Placing::Open | Placing::NoRoom => {
            task.reachable = outcome.reachable;
            if record.order.goal == Goal::Nearest && outcome.mark < record.targets.len() {
                task.target = Some(outcome.mark as u16);
                task.ranged = record.is_ranged(task.target);
            }
        }
    }
}

/// A unit keeps the place across its group's front that it had when the group set off.
fn lane_of(world: &World, row: usize, route: &Route) -> Lane {
    let units = world.units();
    let Some(task) = units.task(row).filter(|task| task.placing != Placing::Station) else { return Lane::default() };
    let (front, at) = (world.state.orders[task.record].front, units.at(row));
    if let two_way_until @ Some(_) = front.two_way_until {
        let (lane, by_chance) = (units.routes[row].lane, Lane::share_by_chance(units.ids[row].index));
        return Lane {
            share: if lane.width > 0.0 { lane.share } else { by_chance },
            width: front.width,
            two_way_until,
        };
    }
    if units.routes[row].lane.width > 0.0 || front.width == 0.0 || at.distance(front.centre) > 2.0 * front.spread + NEAR
    {
        return units.routes[row].lane;
    }
    let forward = (route.target.at - front.centre).normalize_or_zero();
    let aside = (forward.perp_dot(at - front.centre) / front.spread).clamp(-1.0, 1.0);
    Lane { share: 0.5 + 0.5 * aside, width: front.width, two_way_until: None }
}
