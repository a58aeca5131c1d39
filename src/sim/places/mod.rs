//! Rule D: where each unit ends up. Goals are soft: one that is taken is swapped for another, or given up near by.
//!
//! The members of a record keep off each other's places and off standing units. Nothing is claimed beyond that.

mod allotting;
mod chase;
mod crowd;
mod goals;
mod leads;
mod ring;
mod rivals;
mod sending;
mod stands;
mod trade;
mod ways;

pub(super) use allotting::place_groups;
pub(super) use crowd::{has_joined_the_crowd, is_against_the_crowd, is_on_its_level, may_stop_against};
pub(super) use leads::{lead_into_ranges, picking_distance};
pub(super) use sending::{renew, send_to_place, takes_places, want_place};
pub(super) use trade::{move_on, trade_routes};

#[derive(Debug, Default)]
pub(super) struct Scratch {
    allotting: allotting::Allotting,
    leads: leads::Scratch,
}
