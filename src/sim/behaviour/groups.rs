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
    }
    places::place_groups(world, slots, scratch);
}

fn keep_together(world: &mut World, slot: u32) {
    let pace = formations::slowest_pace(world, slot);
    for number in 0..world.state.orders[slot].members.len() {
        if let Some(row) = world.state.member_row(slot, number).filter(|&row| world.units().group_paces[row] != pace) {
            let units = &mut world.state.roster.columns;
            (units.group_paces[row], units.needs[row]) = (pace, units.needs[row] | need::WISH);
        }
    }
}
