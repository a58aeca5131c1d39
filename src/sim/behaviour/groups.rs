//! What the members of an order need as a whole: places, a common pace, a formation's march.

use crate::sim::units::need;
use crate::sim::world::World;
use crate::sim::{formations, places};

/// Looks after the records in some slots.
pub(in crate::sim) fn tend_groups(world: &mut World, slots: &[u32], scratch: &mut places::Scratch) {
    crate::profile::zone!("tend groups");
    let mut has_formed = false;
    for &slot in slots {
        let (record, is_beat) = (&world.state.orders[slot], world.state.clock.is_beat(world.state.ticks, slot));
        if record.formation.is_some() && record.wants_places {
            if !std::mem::replace(&mut has_formed, true) || world.stats.work < world.budget() / 2 {
                formations::form_up(world, slot);
            }
        } else if record.march.is_some() {
            if is_beat {
                formations::march_on(world, slot);
            }
        } else if record.order.keep_together && (is_beat || record.wants_places) {
            keep_together(world, slot);
        }
        if is_beat && world.state.orders[slot].breaches_together() {
            breach_together(world, slot);
        }
    }
    places::place_groups(world, slots, scratch);
}

fn keep_together(world: &mut World, slot: u32) {
    let pace = formations::slowest_pace(world, slot);
    for number in 0..world.state.orders[slot].members.len() {
        world.state.member_row(slot, number).into_iter().for_each(|row| set_pace(world, row, pace));
    }
}

fn breach_together(world: &mut World, slot: u32) {
    let state = &world.state;
    let is_on_its_way = |&row: &usize| {
        state.besieged(row).is_some()
            && state.ordered_task(row).is_some_and(|task| task.record == slot)
            && world.units().activities[row].is_under_way()
    };
    let rows: Vec<usize> =
        state.orders[slot].members.iter().filter_map(|&unit| world.find(unit)).filter(is_on_its_way).collect();
    let pace = formations::slowest_of(world, rows.iter().copied());
    rows.into_iter().for_each(|row| set_pace(world, row, pace));
}

fn set_pace(world: &mut World, row: usize, pace: f32) {
    let units = &mut world.state.roster.columns;
    if std::mem::replace(&mut units.group_paces[row], pace) != pace {
        units.needs[row] |= need::WISH;
    }
}
