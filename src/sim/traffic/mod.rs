//! Three of the four rules that keep armies from jamming. All run on one thread, once in a beat.
//!
//! - A, `passages`: a unit enters narrows only if it fits beside those who come the other way.
//! - B, `chains`, `clearing`, `errands` and `bays`: each held unit waits for one other. Where a chain ends at an idle
//!   friend, or goes round in a circle, somebody makes way.
//! - C, `patience`: one clock, which stands while the head of the chain gets on, plans again and then ends the order.
//!
//! The fourth is that of `places`. Its part for units that have arrived, `homing`, is here because it needs bays.

mod bays;
mod chains;
mod clearing;
mod errands;
mod homing;
mod passages;
mod patience;
mod sides;
mod single_file;

pub(super) use homing::{go_back, make_room, slip_home};
pub(super) use passages::{approach, look_for_narrows};

use super::lifecycle::end_leg;
use super::units::{Activity, need};
use super::world::World;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    passages: passages::Scratch,
    chains: chains::Chains,
    /// The rows of the held units that are to stop where this tick leaves them.
    stoppers: Vec<u32>,
}

pub(super) fn direct(world: &mut World, scratch: &mut Scratch) {
    if !world.state.clock.is_beat(world.state.ticks, 0) {
        return;
    }
    crate::profile::zone!("traffic");
    passages::give_turns(world, &mut scratch.passages);
    scratch.chains.follow(world);
    patience::look_after(world, &scratch.chains, &mut scratch.stoppers);
}

/// Follows the tick's steps, so that each event is true of the place where the game finds its unit.
pub(super) fn end_held_journeys(world: &mut World, scratch: &mut Scratch) {
    for row in scratch.stoppers.drain(..).map(|row| row as usize) {
        // One that has begun anything else since is no longer held.
        if world.units().activities[row] == Activity::Travelling && world.units().needs(row, need::HELP) {
            end_leg(world, row);
        }
    }
}
