//! Hands out a formation's places, and begins and ends its march.

use glam::Vec2;

use super::frame::{half_width, point_along, widened};
use super::gaps::gaps_on;
use super::parade::{Parade, lay_out};
use super::shapes::{slots_for, untangle};
use crate::map::Spot;
use crate::sim::orders::{Formation, Goal, Layout, March};
use crate::sim::places::send_to_place;
use crate::sim::tuning::{CLOSE_BY, HORIZON};
use crate::sim::units::{Activity, Placing, Wish};
use crate::sim::world::World;

/// The numbers and rows of the members that keep stations now.
pub(super) fn marchers(world: &World, slot: u32) -> impl Iterator<Item = (usize, usize)> {
    let numbers = 0..world.state.orders[slot].members.len();
    let present = numbers.filter_map(move |number| Some((number, world.state.member_row(slot, number)?)));
    present.filter(|&(_, row)| world.units().task(row).is_some_and(|task| task.placing == Placing::Station))
}

pub(super) fn hand_out_places(world: &mut World, slot: u32, may_march: bool) {
    world.list_standing();
    let record = &mut world.state.orders[slot];
    (record.wants_places, record.march) = (false, None);
    let record = &world.state.orders[slot];
    let (Goal::Point(target), Some(formation)) = (record.order.goal, record.formation.as_deref()) else { return };
    let found = record.members.iter().enumerate().filter_map(|(number, &unit)| Some((number, world.find(unit)?)));
    let (numbers, rows): (Vec<usize>, Vec<usize>) = found.unzip();
    let mut parade = lay_out(world, &rows, target, record.facing, formation);
    let mut present: Vec<usize> = world.state.member_rows(slot).collect();
    present.sort_unstable();
    parade.body.retain(|row| may_march && present.binary_search(row).is_ok());
    parade.body.sort_unstable();
    let mut work = parade.work;
    let march = plan_march(world, slot, &parade, formation, &mut work);
    let facing = if formation.layout == Layout::Keep { record.facing } else { parade.front };
    world.stats.work += work;
    world.stats.searches += 1;

    let body = if march.is_some() { &parade.body[..] } else { &[] };
    let record = &mut world.state.orders[slot];
    (record.march, record.facing) = (march.map(Box::new), facing);
    for ((number, row), place) in numbers.into_iter().zip(rows).zip(&parade.places) {
        let marches = body.binary_search(&row).is_ok();
        let placing = if marches { Placing::Station } else { Placing::Place };
        send_to_place(world, slot, number, place.spot, placing, place.reachable, !marches);
        if present.binary_search(&row).is_ok() {
            let mut unit = world.unit(row);
            *unit.group_pace = Wish::BOUNDLESS;
            if marches && *unit.activity == Activity::Travelling {
                unit.drop_route();
            }
        }
    }
}

/// `None` if the way is too short to march in shape.
fn plan_march(world: &World, slot: u32, parade: &Parade, formation: &Formation, work: &mut u64) -> Option<March> {
    let (path, end) = (&parade.route, parade.route.last().filter(|_| parade.body.len() > 1)?);
    let first_way = (point_along(path, HORIZON) - path[0].spot.at).normalize_or(parade.front);
    let dealt = slots_for(world, &parade.body, first_way, formation);
    let half_width = half_width(&dealt);
    (end.along >= CLOSE_BY + half_width).then(|| {
        let (view, members) = (world.view_of(parade.leader), world.state.orders[slot].members.len());
        let (gaps, looks) = gaps_on(view, path, half_width);
        let (route, slots) = (widened(view, path, &gaps, half_width), vec![Vec2::ZERO; members]);
        let mut march = March { route, slots, gaps, has_stragglers: parade.body.len() < members, ..March::default() };
        note_slots(world, &mut march, &parade.body, &dealt);
        *work += looks;
        march
    })
}

pub(super) fn note_slots(world: &World, march: &mut March, rows: &[usize], dealt: &[Vec2]) {
    march.strength = rows.len() as u32;
    for (&row, &slot) in rows.iter().zip(dealt) {
        world.units().task(row).into_iter().for_each(|task| march.slots[task.number as usize] = slot);
    }
}

/// Sends the marchers to their places.
pub(super) fn end_march(world: &mut World, slot: u32, keeps_shape: bool, has_stragglers: bool) {
    // Those who went by themselves may stand in their places by now, so the shape is laid out anew only if none did.
    if !keeps_shape && !has_stragglers {
        return hand_out_places(world, slot, false);
    }
    if !keeps_shape {
        trade_places(world, slot);
    }
    (0..world.state.orders[slot].members.len()).for_each(|number| leave_march(world, slot, number));
}

/// The march has changed who stands where, and so which place is nearest to each.
fn trade_places(world: &mut World, slot: u32) {
    let (units, rows): (_, Vec<usize>) = (world.units(), marchers(world, slot).map(|(_, row)| row).collect());
    let mut goals: Vec<Spot> = rows.iter().filter_map(|&row| Some(units.task(row)?.goal)).collect();
    let sort = |unit: usize| {
        (world.class_of(rows[unit]), units.teams[rows[unit]], units.task(rows[unit]).map(|task| task.reachable))
    };
    untangle(&mut goals, |unit| units.at(rows[unit]), |goal| goal.at, |a, b| sort(a) == sort(b));
    for (row, goal) in rows.into_iter().zip(goals) {
        world.unit(row).duty.task_mut().into_iter().for_each(|task| task.goal = goal);
    }
}

/// Has a member go to its place by itself, if it still marches.
pub(super) fn leave_march(world: &mut World, slot: u32, number: usize) {
    let Some((row, &mut task)) = world.state.member(slot, number) else { return };
    if task.placing == Placing::Station {
        if world.state.member_row(slot, number).is_some() {
            *world.unit(row).group_pace = Wish::BOUNDLESS;
        }
        send_to_place(world, slot, number, task.goal, Placing::Place, task.reachable, true);
    }
}
