//! Finds what the units of an order with `breach` have to break first, and sends them against it.
//!
//! Their own paths never lead through anything. Units that stand together share one search that may.

use std::collections::BTreeMap;

use crate::map::ObstacleId;
use crate::point::Point;
use crate::search::{Destination, Mark, Request};
use crate::sim::event::{EventKind, Reason};
use crate::sim::lifecycle::{end_task, resume, sally};
use crate::sim::orders::{Goal, Order};
use crate::sim::tuning::WIDE;
use crate::sim::units::{Activity, Task};
use crate::sim::world::World;

/// The searches of one tick.
const MOST_SURVEYS: usize = 32;
/// The range from which an unarmed unit works on an obstacle.
const UNARMED_RANGE: f32 = 0.5;

/// What units must have in common to share a search.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Party {
    record: u32,
    target: Option<u16>,
    class: usize,
    team: u32,
    surface: Option<u32>,
    block: [i32; 2],
    besieged: Option<ObstacleId>,
}

#[derive(Clone, Copy, Default)]
struct Finding {
    first_breach: Option<ObstacleId>,
    is_reachable: bool,
    work: u32,
}

pub(in crate::sim) fn survey_breaches(world: &mut World) {
    let armoury = &world.state.armoury;
    if armoury.resurvey_at.is_some_and(|tick| tick <= world.state.ticks) && armoury.unsurveyed.is_clear() {
        call_all_besiegers(world);
    }
    if world.state.armoury.unsurveyed.is_clear() {
        return;
    }
    crate::profile::zone!("survey breaches");
    let parties = form_parties(world);
    let findings = world.planner.workers.map(&parties, |rows| survey(world, rows[0]));
    for (rows, finding) in parties.iter().zip(findings) {
        world.state.searches = world.state.searches.wrapping_add(1);
        world.stats.searches += 1;
        world.stats.work += u64::from(finding.work);
        for &row in rows {
            let (index, record) = (world.units().ids[row].index, world.state.ordered_task(row).map(|task| task.record));
            act_on(world, row, finding);
            // The order may have ended, and the next needs a survey of its own.
            if world.state.ordered_task(row).map(|task| task.record) == record {
                world.state.armoury.unsurveyed.remove(index as usize);
            }
        }
    }
}

fn call_all_besiegers(world: &mut World) {
    let state = &mut world.state;
    state.armoury.resurvey_at = None;
    for record in state.orders.slots().map(|slot| &state.orders[slot]).filter(|record| record.order.breach) {
        record.members.iter().for_each(|unit| state.armoury.unsurveyed.grow_and_insert(unit.index()));
    }
}

/// The rows of as many parties as a tick surveys. Units that need no survey now lose their marks.
fn form_parties(world: &mut World) -> Vec<Vec<usize>> {
    let (mut parties, mut marks) =
        (BTreeMap::<Party, Vec<usize>>::new(), std::mem::take(&mut world.state.armoury.unsurveyed));
    let mut excused = Vec::new();
    for index in marks.ones() {
        let row = world.state.roster.slots[index].row();
        match row.and_then(|row| Some((row, party_of(world, row)?))) {
            Some((_, party)) if parties.len() == MOST_SURVEYS && !parties.contains_key(&party) => break,
            Some((row, party)) => parties.entry(party).or_default().push(row),
            None => excused.push(index),
        }
    }
    if !excused.is_empty() || !parties.is_empty() {
        // A target that moves on, and a unit that is off the map for now, change the answer without any edit.
        let moves_on =
            |party: &Party| matches!(world.state.orders[party.record].order.goal, Goal::Unit(_) | Goal::Patrol);
        let is_away = |&index: &usize| {
            let row = world.state.roster.slots[index].row();
            row.is_some_and(|row| world.units().activities[row] == Activity::Crossing)
        };
        if parties.keys().any(moves_on) || excused.iter().any(is_away) {
            world.state.resurvey_soon();
        }
    }
    excused.into_iter().for_each(|index| marks.remove(index));
    world.state.armoury.unsurveyed = marks;
    parties.into_values().collect()
}

fn party_of(world: &World, row: usize) -> Option<Party> {
    let (units, state) = (world.units(), &world.state);
    let (present, task, besieged) = (units.task(row)?, state.ordered_task(row)?, state.besieged(row));
    let is_fighting = present.is_sortie() && besieged.is_none();
    if !state.orders[task.record].order.breach || is_fighting || !units.activities[row].is_on_map() {
        return None;
    }
    let (network, spot) = (world.network_of(row), units.spot(row));
    Some(Party {
        record: task.record,
        target: task.target,
        class: world.class_of(row),
        team: units.teams[row],
        surface: network.tie(spot, None).map(|end| network.surface_of(&end)),
        block: (spot.at / WIDE).as_ivec2().to_array(),
        besieged,
    })
}

fn survey(world: &World, row: usize) -> Finding {
    let (map, Some(task)) = (&world.planner.map, world.state.ordered_task(row)) else { return Finding::default() };
    let (record, marks) = (&world.state.orders[task.record], marks_of(world, &task));
    let Some(first) = marks.first() else { return Finding::default() };
    let to = match (record.order.goal, record.sight(world.kind_of(row))) {
        (_, Some(sight)) => Destination::InSight(&marks, record.range(first), sight),
        (Goal::Point(point), _) => Destination::Point(point, record.order.within),
        _ => Destination::Quickest(&marks, record.range(first)),
    };
    let request = Request { from: Point::of(map, world.units().spot(row)), to, exact: false, bystanders: None };
    let mut searcher = world.planner.searchers.borrow();
    let outcome = searcher.solve(world.network_of(row).breaching(true), request);
    let id_of = |slot: u32| Some(map.obstacles.id(slot, map.obstacles.in_slot(slot)?.shape()));
    Finding {
        first_breach: searcher.breaches.first().and_then(|breach| id_of(breach.slot)),
        is_reachable: outcome.is_some_and(|outcome| outcome.reachable),
        work: searcher.work(),
    }
}

fn marks_of(world: &World, task: &Task) -> Vec<Mark> {
    let (record, map) = (&world.state.orders[task.record], &world.planner.map);
    match record.order.goal {
        Goal::Nearest => record.targets.iter().filter_map(|target| target.mark(map).ok()).collect(),
        _ => record.mark(task, map).into_iter().collect(),
    }
}

fn act_on(world: &mut World, row: usize, finding: Finding) {
    let Some(task) = world.state.ordered_task(row) else { return };
    let record = &world.state.orders[task.record];
    let is_stranded = world.units().activities[row] == Activity::Waiting && !task.reachable;
    match finding.first_breach {
        Some(obstacle) => {
            let arms = world.state.armoury.of(world.units().ids[row].index).arms;
            let (within, clear_shot) = arms.map_or((UNARMED_RANGE, false), |arms| (arms.within, arms.clear_shot));
            sally(world, row, Order::besiege(obstacle).within(within).clear_shot(clear_shot));
        }
        None if world.state.besieged(row).is_some() => resume(world, row),
        None if !is_stranded || record.order.persist || record.follows() => {}
        None if finding.is_reachable => world.unit(row).set_off(),
        None => end_task(world, row, EventKind::Nearest, Some(Reason::NoWay), None),
    }
}
