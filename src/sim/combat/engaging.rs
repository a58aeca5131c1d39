//! Has a share of the armed units look round in each tick, and carries out what they choose.

use glam::Vec2;

use super::choice::{Choice, Decision, Prospect, Sighted};
use super::muster::Muster;
use super::stance::Lookout;
use crate::geometry::{WORD, bits};
use crate::plan::Pool;
use crate::sim::clock::STRIPE;
use crate::sim::lifecycle::{resume, sally};
use crate::sim::tuning::{HELD_TIME, JOB, PATIENCE, RETRY_TIME};
use crate::sim::units::{Activity, UnitId};
use crate::sim::world::World;

#[derive(Debug, Default)]
pub(in crate::sim) struct Scratch {
    muster: Muster,
    rows: Vec<u32>,
    /// For each job, the decisions that change anything, with their rows.
    decisions: Vec<Vec<(u32, Decision)>>,
    sighted: Pool<Sighted>,
}

pub(in crate::sim) fn pick_targets(world: &mut World, scratch: &mut Scratch) {
    if !world.state.armoury.is_anyone_armed() {
        return;
    }
    crate::profile::zone!("pick targets");
    let Scratch { muster, rows, decisions, sighted } = scratch;
    list_lookouts(world, rows);
    muster.take(world, rows.len());
    decisions.resize_with(decisions.len().max(rows.len().div_ceil(JOB)), Vec::new);
    let (seen, muster) = (&*world, &*muster);
    world.planner.workers.unless(rows.len() <= JOB).run_from_both_ends(
        rows.chunks(JOB).zip(decisions.iter_mut()),
        || sighted.borrow(),
        |sighted, (rows, decisions)| {
            for lookout in rows.iter().filter_map(|&row| Lookout::of(seen, row as usize)) {
                let decision = lookout.decide(muster, sighted);
                if !matches!(decision, Decision { choice: Choice::Keep, search: None }) {
                    decisions.push((lookout.row as u32, decision));
                }
            }
        },
    );
    for (row, decision) in decisions.iter_mut().flat_map(|decisions| decisions.drain(..)) {
        carry_out(world, row as usize, decision);
    }
}

/// The rows of those whose turn it is and of the alerted, in the order of their indices.
fn list_lookouts(world: &mut World, rows: &mut Vec<u32>) {
    let (state, stripe) = (&mut world.state, STRIPE as usize);
    let (period, armoury) = (state.clock.ticks_in(HELD_TIME) as usize, &state.armoury);
    let mut next_stripe = (state.ticks % period as u64) as usize;
    rows.clear();
    for (number, &armed) in armoury.armed().as_slice().iter().enumerate() {
        let mut due = armoury.alerted.as_slice().get(number).copied().unwrap_or(0);
        while next_stripe * stripe < (number + 1) * WORD {
            due |= ((1 << stripe) - 1) << (next_stripe * stripe % WORD);
            next_stripe += period;
        }
        let slots = bits((armed & due) as u64).map(|bit| state.roster.slots[number * WORD + bit]);
        rows.extend(slots.filter_map(|slot| slot.row()).map(|row| row as u32));
    }
    state.armoury.alerted.clear();
}

fn carry_out(world: &mut World, row: usize, Decision { choice, search }: Decision) {
    let (index, state) = (world.units().ids[row].index, &mut world.state);
    if let Some((work, was_in_vain)) = search {
        let pause = if was_in_vain { state.clock.ticks_in(RETRY_TIME) } else { 0 };
        state.armoury.change(index, |fighter| fighter.searches_at = state.ticks.saturating_add(pause.into()));
        state.searches = state.searches.wrapping_add(1);
        world.stats.searches += 1;
        world.stats.work += u64::from(work);
    }
    match choice {
        Choice::Keep => {}
        Choice::Face(target) => face(world, row, target),
        Choice::TurnBack => turn_back(world, row),
        Choice::Engage(prospects) => engage(world, row, &prospects),
    }
}

fn face(world: &mut World, row: usize, target: UnitId) {
    if Lookout::of(world, row).is_some_and(|lookout| lookout.engaged().is_some()) {
        resume(world, row);
    }
    world.state.roster.columns.targets[row] = target;
    if let Activity::Holding(_) = world.units().activities[row] {
        let towards = |other: usize| (world.units().at(other) - world.units().at(row)).normalize_or_zero();
        let facing = world.find(target).map_or(Vec2::ZERO, towards);
        if facing != world.units().facings[row] {
            *world.unit(row).facing = facing;
            world.wake(row);
        }
        // No follower's rule watches a holder's target, so it does so itself.
        if target != UnitId::NOBODY {
            world.state.armoury.alert(world.units().ids[row].index);
        }
    }
}

fn turn_back(world: &mut World, row: usize) {
    let Some(leash) = Lookout::of(world, row).map(|lookout| lookout.leash()) else { return };
    let ticks = world.state.clock.ticks_in((leash / world.pace_of(row)).min(PATIENCE));
    let (index, until) = (world.units().ids[row].index, world.state.ticks.saturating_add(ticks.into()));
    world.state.armoury.change(index, |fighter| fighter.wary_until = until);
    resume(world, row);
}

/// Those who chose before it in this tick count too.
fn engage(world: &mut World, row: usize, prospects: &[Option<Prospect>]) {
    let Some(lookout) = Lookout::of(world, row) else { return };
    let costed = prospects.iter().flatten().map(|&prospect| (lookout.cost_of(prospect), prospect.row as usize));
    let Some((_, enemy)) = costed.reduce(|best, next| if next.0 < best.0 { next } else { best }) else { return };
    let (order, is_on_its_way) = (lookout.order_against(enemy), lookout.engaged().is_none());
    let (index, at) = (world.units().ids[row].index, world.units().at(row));
    if is_on_its_way && world.state.ticks >= lookout.fighter.wary_until {
        world.state.armoury.change(index, |fighter| fighter.left_at = at);
    }
    sally(world, row, order);
    world.state.armoury.calm(index);
    world.state.roster.columns.targets[row] = world.units().ids[enemy];
}
