//! Marches a formation: a frame moves along one route, at the pace of those who can keep their stations in it.

use glam::Vec2;

use super::forming::{end_march, hand_out_places, leave_march, marchers, note_slots};
use super::frame::Frame;
use super::shapes::{slots_for, untangle};
use super::stations::{Stride, keep_station};
use crate::geometry::sort_key;
use crate::limits::MAX_SPEED;
use crate::search::Hindrance;
use crate::sim::orders::{Layout, March};
use crate::sim::tuning::{HORIZON, LINING_UP, MOST_ASKED, SIGHT_WORK, SLACK, SLOW_SHARE, WIDE};
use crate::sim::units::{Activity, Placing, Wish};
use crate::sim::world::World;

/// The share of its slowest member's speed at which a formation marches, so that stragglers catch up.
const MARCH_PACE: f32 = 0.92;
/// The frame moves once in so many beats, and a member makes for where its station will be after two such strides.
const BEATS_IN_A_STRIDE: u32 = 3;

/// Those who keep their stations.
#[derive(Default)]
struct Roll {
    /// The number and the row of each.
    members: Vec<(usize, usize)>,
    lag: f32,
    /// Somebody lags, and is a diameter off its station.
    is_in_disorder: bool,
}

/// The pace of the slowest member that is still on its way.
pub(crate) fn slowest_pace(world: &World, slot: u32) -> f32 {
    let units = world.units();
    let can_come = |row: usize| units.task(row).is_some_and(|task| task.reachable);
    let is_anyone_able = world.state.member_rows(slot).any(can_come);
    let is_on_its_way = |&row: &usize| (can_come(row) || !is_anyone_able) && units.activities[row].is_under_way();
    slowest_of(world, world.state.member_rows(slot).filter(is_on_its_way))
}

pub(crate) fn slowest_of(world: &World, rows: impl Iterator<Item = usize>) -> f32 {
    rows.map(|row| world.pace_of(row)).filter(|&pace| pace > 0.0).fold(Wish::BOUNDLESS, f32::min)
}

/// Gives every member of a formation order its place, and sets those marching who can go there together.
pub(crate) fn form_up(world: &mut World, slot: u32) {
    hand_out_places(world, slot, true);
    if world.state.orders[slot].march.is_some() {
        take_a_stride(world, slot);
    }
}

/// Must be called in each beat of a record that has a march.
pub(crate) fn march_on(world: &mut World, slot: u32) {
    let beats = world.state.ticks.wrapping_add(slot.into()) / u64::from(world.state.clock.ticks_in_a_beat());
    if beats.is_multiple_of(BEATS_IN_A_STRIDE.into()) {
        take_a_stride(world, slot);
    }
}

/// Moves the frame on, and sends the members to their stations.
fn take_a_stride(world: &mut World, slot: u32) {
    let Some(mut march) = world.state.orders[slot].march.take() else { return };
    world.list_standing();
    let keeps_shape =
        world.state.orders[slot].formation.as_ref().is_none_or(|formation| formation.layout == Layout::Keep);
    let Roll { members, lag, is_in_disorder } = call_the_roll(world, slot, &mut march, keeps_shape);
    let waits =
        members.len() < march.slots.len() && (0..march.slots.len()).any(|number| is_suspended(world, slot, number));

    let clock = &world.state.clock;
    let seconds = (BEATS_IN_A_STRIDE * clock.ticks_in_a_beat()) as f32 / clock.hz;
    let full_pace = slowest_of(world, members.iter().map(|&(_, row)| row)).min(MAX_SPEED) * MARCH_PACE;
    let share = if waits { 0.0 } else { (1.0 - (lag - SLACK) / (HORIZON - SLACK)).clamp(SLOW_SHARE, 1.0) };
    let (pace, lead_time) = (full_pace * share, 2.0 * seconds);
    let stride = Stride { ahead: march.progress + pace * lead_time, lead_time, pace };
    march.progress += pace * seconds;
    let frame = Frame::of(&march, keeps_shape);
    if !waits && (members.is_empty() || stride.ahead + last_stretch(world, slot, &frame, &members) >= frame.length()) {
        return end_march(world, slot, keeps_shape, march.has_stragglers);
    }
    match world.state.orders[slot].formation.as_deref().filter(|_| !keeps_shape && !waits) {
        Some(formation) if members.len() != march.strength as usize => {
            let rows: Vec<usize> = members.iter().map(|&(_, row)| row).collect();
            let dealt = slots_for(world, &rows, frame.way_at(stride.ahead, frame.half_width), formation);
            march.slots.fill(Vec2::ZERO);
            note_slots(world, &mut march, &rows, &dealt);
        }
        Some(_) if is_in_disorder => trade_slots(world, &mut march, &members),
        _ => {}
    }
    let frame = Frame::of(&march, keeps_shape);
    for &(number, row) in &members {
        if world.units().activities[row] == Activity::Travelling {
            keep_station(world, row, &frame, march.slots[number], &stride);
        }
    }
    world.stats.work += SIGHT_WORK * members.len() as u64;
    world.state.orders[slot].march = Some(march);
}

/// The cells before the end at which the members make for their places, so that they have room to turn to its front.
fn last_stretch(world: &World, slot: u32, frame: &Frame, members: &[(usize, usize)]) -> f32 {
    let (front, way) = (world.state.orders[slot].facing, frame.way_at(frame.length(), frame.half_width));
    let wheeling = if front == Vec2::ZERO { 0.0 } else { frame.half_width * front.perp_dot(way).abs() };
    wheeling + LINING_UP * members.iter().map(|&(_, row)| world.kind_of(row).limits.turn_radius).fold(0.0, f32::max)
}

/// Members that have been shuffled take each other's slots, and do not push past each other to their own.
fn trade_slots(world: &World, march: &mut March, members: &[(usize, usize)]) {
    let (units, frame, mut members) = (world.units(), Frame::of(march, false), members.to_vec());
    let way = frame.way_at(march.progress, frame.half_width);
    let long_side = if frame.reach > frame.half_width * std::f32::consts::SQRT_2 { way } else { way.perp() };
    members.sort_by_key(|&(_, row)| sort_key(units.at(row).dot(long_side)));
    let with_station =
        |&(number, _): &(usize, usize)| (march.slots[number], frame.station(march.progress, march.slots[number]).at());
    let mut slots: Vec<(Vec2, Vec2)> = members.iter().map(with_station).collect();
    for (members, slots) in members.chunks(MOST_ASKED).zip(slots.chunks_mut(MOST_ASKED)) {
        let are_alike = |a: usize, b: usize| units.classes[members[a].1] == units.classes[members[b].1];
        untangle(slots, |member| units.at(members[member].1), |&(_, station)| station, are_alike);
    }
    members.iter().zip(slots).for_each(|(&(number, _), (slot, _))| march.slots[number] = slot);
}

/// Whether a marcher's task waits behind another.
fn is_suspended(world: &mut World, slot: u32, number: usize) -> bool {
    world.state.member_row(slot, number).is_none()
        && world.state.member(slot, number).is_some_and(|(_, task)| task.placing == Placing::Station)
}

/// Lets those go who cannot keep a station.
fn call_the_roll(world: &mut World, slot: u32, march: &mut March, keeps_shape: bool) -> Roll {
    let (units, frame) = (world.units(), Frame::of(march, keeps_shape));
    let (mut roll, mut lost) = (Roll { members: Vec::with_capacity(march.slots.len()), ..Roll::default() }, Vec::new());
    let (mut total, mut most, mut least_lead, farthest) = (0.0, 0.0_f32, f32::MAX, WIDE + frame.reach);
    for (number, row) in marchers(world, slot) {
        let (station, activity) = (frame.station(march.progress, march.slots[number]), units.activities[row]);
        let offset = units.at(row) - station.at();
        let is_stopped = units.is_fixed(row) || !activity.is_on_map() || activity == Activity::Barred;
        let is_cut_off =
            units.routes[row].hindrance >= Hindrance::Blocked || units.routes[row].beyond > farthest + WIDE;
        if is_stopped || is_cut_off || offset.length() > farthest {
            lost.push(number);
            continue;
        }
        let lead = offset.dot(station.way);
        let lag = (-lead).clamp(0.0, HORIZON);
        (total, most, least_lead) = (total + lag, most.max(lag), least_lead.min(lead));
        roll.is_in_disorder |= offset.length() > world.kind_of(row).diameter() && lag > SLACK;
        roll.members.push((number, row));
    }
    // If all are ahead of the frame, it is the frame that is late.
    if !roll.members.is_empty() && least_lead > 0.0 {
        march.progress += least_lead;
    }
    march.has_stragglers |= !lost.is_empty();
    lost.into_iter().for_each(|number| leave_march(world, slot, number));
    Roll { lag: 0.5 * (total / roll.members.len().max(1) as f32 + most), ..roll }
}
