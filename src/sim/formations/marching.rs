//! Marches a formation: a frame moves along one route, and each member makes for its station in it.

use glam::Vec2;

use super::forming::{end_march, leave_march, note_slots};
use super::frame::{Frame, half_width};
use super::shapes::slots_for;
use crate::limits::MAX_SPEED;
use crate::map::Spot;
use crate::point::Point;
use crate::search::Hindrance;
use crate::sim::orders::{Layout, March};
use crate::sim::routes::Route;
use crate::sim::tuning::SIGHT_WORK;
use crate::sim::units::{Activity, Placing, Wish, need};
use crate::sim::world::World;

/// The share of its slowest member's speed at which a formation marches, so that stragglers catch up.
const MARCH_PACE: f32 = 0.92;
/// The least share of that which it keeps while it waits for them.
const LEAST_PACE: f32 = 0.25;
/// A member makes for where its station will be in so long.
const LEAD_TIME: f32 = 0.7;
/// The frame slows down once members lag by this, and is slowest at the next.
const LAG: f32 = 0.75;
const MOST_LAG: f32 = 4.0;
/// A member goes by itself if its station is this much farther off than the formation reaches.
const LOST: f32 = 18.0;
/// One that is ahead of its station goes on at this share of the frame's pace.
const DAWDLE: f32 = 0.4;
/// A member looks out for gaps as far ahead as it is from the route, but no farther than this.
const FARTHEST_LOOK: f32 = 16.0;
/// The shares of its distance from the route that a member tries, where something is in the way.
const NARROWINGS: [f32; 4] = [1.0, 0.6, 0.3, 0.0];

/// What the frame does in a beat.
struct Stride {
    /// Where its centre will be after `lead_time`, at `pace`.
    ahead: f32,
    lead_time: f32,
    pace: f32,
}

/// The numbers and rows of the members that keep stations now.
pub(super) fn marchers(world: &World, slot: u32) -> impl Iterator<Item = (usize, usize)> {
    let numbers = 0..world.state.orders[slot].members.len();
    let present = numbers.filter_map(move |number| Some((number, world.state.member_row(slot, number)?)));
    present.filter(|&(_, row)| world.units().task(row).is_some_and(|task| task.placing == Placing::Station))
}

/// The pace of the slowest member that is still on its way.
pub(crate) fn slowest_pace(world: &World, slot: u32) -> f32 {
    let units = world.units();
    let can_come = |row: usize| units.task(row).is_some_and(|task| task.reachable);
    let is_anyone_able = world.state.member_rows(slot).any(can_come);
    let is_on_its_way = |&row: &usize| (can_come(row) || !is_anyone_able) && units.activities[row].is_under_way();
    slowest_of(world, world.state.member_rows(slot).filter(is_on_its_way))
}

fn slowest_of(world: &World, rows: impl Iterator<Item = usize>) -> f32 {
    rows.map(|row| world.pace_of(row)).filter(|&pace| pace > 0.0).fold(Wish::BOUNDLESS, f32::min)
}

/// Moves the frame on by a beat.
pub(crate) fn march_on(world: &mut World, slot: u32) {
    let Some(mut march) = world.state.orders[slot].march.take() else { return };
    world.list_standing();
    let keeps_shape =
        world.state.orders[slot].formation.as_ref().is_none_or(|formation| formation.layout == Layout::Keep);
    let (members, lag) = call_the_roll(world, slot, &mut march, keeps_shape);
    let absent = (0..march.slots.len()).filter(|&number| is_suspended(world, slot, number)).count();

    let clock = &world.state.clock;
    let beat = clock.ticks_in_a_beat() as f32 / clock.hz;
    let full_pace = slowest_of(world, members.iter().map(|&(_, row)| row)).min(MAX_SPEED) * MARCH_PACE;
    let share = if absent > 0 { 0.0 } else { (1.0 - (lag - LAG) / (MOST_LAG - LAG)).clamp(LEAST_PACE, 1.0) };
    let (pace, lead_time) = (full_pace * share, LEAD_TIME.max(2.0 * beat));
    let stride = Stride { ahead: march.progress + pace * lead_time, lead_time, pace };
    march.progress += pace * beat;
    if members.len() + absent == 0 || stride.ahead >= frame_of(&march, keeps_shape).length() {
        return end_march(world, slot, keeps_shape);
    }
    let has_gaps = absent == 0 && members.len() != march.strength as usize && !keeps_shape;
    if let Some(formation) = world.state.orders[slot].formation.as_deref().filter(|_| has_gaps) {
        let rows: Vec<usize> = members.iter().map(|&(_, row)| row).collect();
        let dealt = slots_for(world, &rows, frame_of(&march, keeps_shape).way_at(stride.ahead), formation);
        note_slots(world, &mut march, &rows, &dealt);
    }
    let frame = frame_of(&march, keeps_shape);
    for &(number, row) in &members {
        if world.units().activities[row] == Activity::Travelling {
            keep_station(world, row, &frame, march.slots[number], &stride);
        }
    }
    world.stats.work += SIGHT_WORK * members.len() as u64;
    world.state.orders[slot].march = Some(march);
}

fn frame_of(march: &March, keeps_shape: bool) -> Frame<'_> {
    Frame { route: &march.route, half_width: half_width(&march.slots), keeps_shape }
}

/// Whether a marcher's task waits behind another.
fn is_suspended(world: &mut World, slot: u32, number: usize) -> bool {
    world.state.member_row(slot, number).is_none()
        && world.state.member(slot, number).is_some_and(|(_, task)| task.placing == Placing::Station)
}

/// Lets those go who cannot keep a station. Gives the others, and how far they lag.
fn call_the_roll(world: &mut World, slot: u32, march: &mut March, keeps_shape: bool) -> (Vec<(usize, usize)>, f32) {
    let (units, frame) = (world.units(), frame_of(march, keeps_shape));
    let farthest = LOST + march.slots.iter().map(|slot| slot.length_squared()).fold(0.0, f32::max).sqrt();
    let (mut members, mut lost) = (Vec::with_capacity(march.slots.len()), Vec::new());
    let (mut total, mut most, mut least_lead) = (0.0, 0.0_f32, f32::MAX);
    for (number, row) in marchers(world, slot) {
        let (station, route, activity) =
            (frame.station(march.progress, march.slots[number]), &units.routes[row], units.activities[row]);
        let offset = units.at(row) - station.at();
        let is_stopped = units.is_fixed(row) || !activity.is_on_map() || activity == Activity::Barred;
        let is_cut_off = route.hindrance >= Hindrance::Blocked || units.remaining(row) > farthest + FARTHEST_LOOK;
        if is_stopped || is_cut_off || offset.length() > farthest {
            lost.push(number);
            continue;
        }
        let lead = offset.dot(station.way);
        let lag = (-lead).clamp(0.0, MOST_LAG);
        (total, most, least_lead) = (total + lag, most.max(lag), least_lead.min(lead));
        members.push((number, row));
    }
    // If all are ahead of the frame, it is the frame that is late.
    if !members.is_empty() && least_lead > 0.0 {
        march.progress += least_lead;
    }
    lost.into_iter().for_each(|number| leave_march(world, slot, number));
    let lag = 0.5 * (total / members.len().max(1) as f32 + most);
    (members, lag)
}

/// Sends a member to its station, or towards the route where the way narrows. It is never sent back.
fn keep_station(world: &mut World, row: usize, frame: &Frame, slot: Vec2, stride: &Stride) {
    let (units, view, bystanders) = (world.units(), world.view_of(row), world.bystanders_of(row));
    let (spot, mut station) = (units.spot(row), frame.station(stride.ahead, slot));
    let early = (stride.pace * stride.lead_time * DAWDLE - (station.at() - spot.at).dot(station.way)).max(0.0);
    if early > 0.0 && stride.pace > 0.0 {
        station = frame.station(stride.ahead + early, slot);
    }
    let look = station.offset.length().min(FARTHEST_LOOK).min(frame.length() - stride.ahead - early).max(0.0);
    let later = frame.station(stride.ahead + early + look, slot);
    let narrows = look > 0.0 && stride.pace > 0.0 && view.passage(spot, later.at()).is_none();

    let aim = if narrows { later } else { station };
    let sight = |at: Vec2| bystanders.passage(spot, at).map(|slide| Spot { at, node: slide.node });
    let seen = NARROWINGS.into_iter().find_map(|share| sight(aim.base + aim.offset * share));
    let is_on_a_detour = units.routes[row].left > 0 || units.needs(row, need::PATH) && units.routes[row].exists;
    let hidden = (seen.is_none() && !is_on_a_detour)
        .then(|| view.closest_clear(Point { at: later.base, height: Some(units.heights[row]) }));
    let has_route = units.routes[row].exists;
    let mut unit = world.unit(row);
    *unit.group_pace = match seen {
        Some(goal) if !narrows => goal.at.distance(spot.at) / stride.lead_time,
        _ => Wish::BOUNDLESS,
    };
    if let Some(goal) = seen {
        unit.set_route(Route::straight(spot, goal));
        unit.stop_asking();
    } else if let Some(goal) = hidden.flatten().or((!has_route).then_some(spot)) {
        unit.set_route(Route::straight(spot, goal));
        unit.ask_for_path();
    }
}
