//! Rule B: who does what about the head of a chain.

use super::bays::{are_jammed, is_cork};
use super::chains::{Head, is_in_bay};
use super::errands::{break_circle, make_way, offer_of, send};
use crate::sim::places;
use crate::sim::tuning::{DEADLOCKED, DOUBT, RETRY_TIME, SETBACK, SQUEEZED, WIDE};
use crate::sim::units::Activity;
use crate::sim::world::World;

/// Has the unit that is next to the head of a chain do something about it.
pub(super) fn clear_the_way(world: &mut World, row: usize, head: Head, stoppers: &mut Vec<u32>) {
    let (units, blocker) = (world.units(), world.find(world.units().delays[row].blocker));
    let is_in_contact = units.activities[row] == Activity::Travelling
        || units.activities[row] == Activity::MakingWay && !is_in_bay(world, row);
    let is_wedged = |other: usize| {
        let contact = world.kind_of(row).radius + world.kind_of(other).radius;
        units.delays[other].lost > DEADLOCKED && units.at(row).distance(units.at(other)) < contact * SQUEEZED
    };
    match head {
        Head::Friend(friend) if blocker == Some(friend as usize) && is_in_contact => {
            let has_gone =
                units.activities[friend as usize] == Activity::MakingWay && !is_in_bay(world, friend as usize);
            if !has_gone {
                ask_to_pass(world, row, friend as usize, stoppers);
            }
        }
        Head::Circle(member) if member as usize == row && may_squeeze_by(world, row, blocker) => {
            world.unit(row).delay.is_first = true
        }
        Head::Circle(member) if member as usize == row => break_circle(world, row),
        // It may be what wedges that one in, although it is not before it.
        Head::Stuck(stuck) if blocker == Some(stuck as usize) && is_in_contact && is_wedged(stuck as usize) => {
            make_way(world, row, stuck as usize);
        }
        Head::Stuck(stuck) if stuck as usize == row && units.activities[row] == Activity::Travelling => {
            world.unit(row).delay.is_first = true
        }
        _ => {}
    }
}

/// One place in a crowd is not worth backing out of a blind lane for, so that those who have arrived there can leave it.
fn ask_to_pass(world: &mut World, row: usize, friend: usize, stoppers: &mut Vec<u32>) {
    let mut work = 0;
    let offer = offer_of(world, friend, row, &mut work);
    world.stats.work += work;
    let has_no_bay_ahead = offer.as_ref().is_none_or(|(bay, _)| bay.cost >= WIDE);
    match offer {
        _ if has_no_bay_ahead && is_cork(world, row, friend) && places::may_stop_against(world, row, friend) => {
            stoppers.push(row as u32)
        }
        Some((bay, errand)) => send(world, friend, &bay, errand),
        None => look_for_a_way_round(world, row, friend),
    }
}

/// There is no more to wait for from a friend that has no bay. A path round it cannot begin inside it.
fn look_for_a_way_round(world: &mut World, row: usize, friend: usize) {
    let delay = &mut world.state.roster.columns.delays[row];
    if delay.waited > RETRY_TIME && delay.lost <= DEADLOCKED {
        delay.lost = DEADLOCKED + SETBACK;
        if are_jammed(world, row, friend) {
            make_way(world, row, friend);
        }
    }
}

/// Between friends with room beside them, a retreat into the crowd would hold up more than it frees.
fn may_squeeze_by(world: &World, row: usize, blocker: Option<usize>) -> bool {
    let units = world.units();
    blocker.is_some_and(|blocker| {
        [row, blocker].iter().all(|&row| units.activities[row] == Activity::Travelling)
            && world.are_friends(row, blocker)
            && units.delays[row].lost < DOUBT
            && !is_cork(world, row, blocker)
    })
}
