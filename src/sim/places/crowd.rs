//! Tells whether a unit has come up against the crowd that stands on its goal.

use crate::sim::orders::Record;
use crate::sim::tuning::{LONGEST_DETOUR, MOST_ASKED, NEAR, PATIENCE, TOUCH};
use crate::sim::units::{Placing, Task};
use crate::sim::world::World;

/// Whether a unit is at the height of its route's end, or has waited too long to mind.
pub(in crate::sim) fn is_on_its_level(world: &World, row: usize) -> bool {
    let (units, map, kind) = (world.units(), &world.planner.map, world.kind_of(row));
    let rise = map.node_height(units.routes[row].end.node) - map.node_height(units.nodes[row]);
    kind.flying || rise.abs() <= kind.max_step * 0.5 || units.delays[row].waited + units.delays[row].lost > PATIENCE
}

/// Whether standing friends that it cannot pass between lead from the unit to the end of its route.
pub(in crate::sim) fn is_against_the_crowd(world: &World, row: usize) -> bool {
    let (units, kind, Some(task)) = (world.units(), world.kind_of(row), world.units().task(row)) else { return false };
    let (distance, record) = (units.at(row).distance(units.routes[row].end.at), &world.state.orders[task.record]);
    // The others lie along its way, and not behind a wall that it has to walk round.
    let is_direct = units.remaining(row) < LONGEST_DETOUR * distance + NEAR + record.crowd_radius(kind.radius);
    is_direct && is_on_its_level(world, row) && crowd_leads_to_its_end(world, row, [TOUCH, kind.diameter()], |_| true)
}

/// Whether a straggler may as well stop among those who have arrived at its target. They stand beside it and all the
/// way to about its place, and it would have to go far round them, cannot move them, or is so deep among them that the
/// crowd does not grow if it stays.
pub(in crate::sim) fn has_joined_the_crowd(world: &World, row: usize) -> bool {
    let (units, kind, Some(task)) = (world.units(), world.kind_of(row), world.units().task(row)) else { return false };
    let record = &world.state.orders[task.record];

    let is_deep_in_it = || {
        let reach = (kind.radius * (record.anchor.party as f32).sqrt()).max(task.goal.at.distance(record.anchor.at));
        units.at(row).distance(record.anchor.at) < reach
            && world.view_of(row).has(units.nodes[row], crate::nav::flag::OPEN)
            && is_on_its_level(world, row)
    };
    let is_shut_out = || {
        let mut meets_heavy = false;
        world.for_each_within(units.at(row), kind.diameter() + NEAR, |other, _| {
            meets_heavy |= units.activities[other].stands() && world.kind_of(other).outweighs(kind);
        });
        meets_heavy
    };
    takes_any_place(record, &task)
        && (units.routes[row].goes_far_round(units.at(row))
            || is_deep_in_it()
            || world.has_a_class_that_outweighs(row) && is_shut_out())
        && crowd_leads_to_its_end(world, row, [kind.radius, 2.0 * kind.diameter() + NEAR], |other| {
            has_arrived(world, record, other)
        })
}

/// Whether a unit would stand against the crowd round its target, if it stopped at a friend.
pub(in crate::sim) fn may_stop_against(world: &World, row: usize, friend: usize) -> bool {
    world.units().task(row).is_some_and(|task| {
        let record = &world.state.orders[task.record];
        takes_any_place(record, &task) && has_arrived(world, record, friend) && is_on_its_level(world, row)
    })
}

fn takes_any_place(record: &Record, task: &Task) -> bool {
    task.placing == Placing::Place && record.formation.is_none() && !task.ranged && task.reachable && !task.has_next
}

/// Whether a unit has arrived as one of a group at a record's target.
fn has_arrived(world: &World, record: &Record, row: usize) -> bool {
    let anchor = world.units().duties[row].home().map(|home| home.anchor);
    anchor.is_some_and(|anchor| anchor.party > 0 && anchor.at.distance(record.anchor.at) < NEAR)
}

/// The first of them is no more than `gap` from the unit, and the last has its rim `within` so much of the end.
fn crowd_leads_to_its_end(
    world: &World,
    row: usize,
    [mut gap, within]: [f32; 2],
    counts: impl Fn(usize) -> bool,
) -> bool {
    let (units, view, kind) = (world.units(), world.view_of(row), world.kind_of(row));
    let end = units.routes[row].end;
    if !has_anyone_at_its_end(world, row, within) {
        return false;
    }
    // The nearest to the end is looked at first.
    let (mut met, mut open) =
        (smallvec::SmallVec::<[usize; 32]>::new(), smallvec::SmallVec::<[(u32, usize); 32]>::new());
    let mut from = row;
    while met.len() < MOST_ASKED {
        let (here, radius) = (units.spot(from), world.kind_of(from).radius);
        if counts(from)
            && here.at.distance(end.at) < radius + within
            && view.leeway(here, end.at).is_some_and(|slide| slide.node == end.node)
        {
            return true;
        }
        world.for_each_within(here.at, radius + gap, |other, _| {
            let is_new = units.activities[other].stands()
                && world.are_friends(row, other)
                && counts(other)
                && !met.contains(&other);
            let is_joined = || {
                world.view_of(from).leeway(here, units.at(other)).is_some_and(|slide| slide.node == units.nodes[other])
            };
            if is_new && world.kind_of(other).flying == kind.flying && is_joined() {
                met.push(other);
                open.push((units.at(other).distance(end.at).to_bits(), other));
            }
        });
        let Some(nearest) = (0..open.len()).min_by_key(|&place| open[place]) else { break };
        (from, gap) = (open.swap_remove(nearest).1, kind.diameter() + TOUCH);
    }
    false
}

/// Whether the unit or a standing one is near enough to the end of its route to be the last link.
fn has_anyone_at_its_end(world: &World, row: usize, within: f32) -> bool {
    let (units, mut has_anyone) = (world.units(), false);
    world.for_each_within(units.routes[row].end.at, within + TOUCH, |other, _| {
        has_anyone |= other == row || units.activities[other].stands();
    });
    has_anyone
}
