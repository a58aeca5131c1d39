//! Measures a group, and shares a large one between passages.

use glam::Vec2;

use crate::geometry::{compare, sort_key};
use crate::plan::{Member, share_between};
use crate::sim::orders::Front;
use crate::sim::tuning::{ARRIVING, LARGE_ORDER, ON_POINT, PACKING, PLACES_SHARE};
use crate::sim::world::World;

/// An order shares itself between no more passages.
const MOST_WAYS: usize = 8;

/// Finds the passages that are worth taking, and deals the members out to them from left to right.
pub(super) fn share_ways(world: &mut World, slot: u32, members: &mut [Member]) {
    crate::profile::zone!("survey ways");
    world.state.orders[slot].ways.clear();
    let front = front_of(members, world);
    // Units that are spread far beyond their front come from several sides.
    if front.spread < 2.0 * front.width + ARRIVING {
        return share_ways_of_company(world, slot, members);
    }
    let mut order_of = |member: &Member| world.state.member(slot, member.number as usize).map(|(_, task)| task.id);
    let mut listed: Vec<_> = members.iter().map(|member| (order_of(member), *member)).collect();
    listed.sort_by_key(|(order, _)| *order);
    for company in listed.chunk_by(|a, b| a.0 == b.0).filter(|company| company.len() >= LARGE_ORDER).take(MOST_WAYS) {
        let members = &mut members[..company.len()];
        members.iter_mut().zip(company).for_each(|(member, listed)| *member = listed.1);
        share_ways_of_company(world, slot, members);
    }
}

fn share_ways_of_company(world: &mut World, slot: u32, members: &mut [Member]) {
    let (centre, target) = (front_of(members, world).centre, world.state.orders[slot].anchor.at);
    let widest = members.iter().map(|member| member.class).max_by_key(|&class| world.kinds[class].radius.to_bits());
    let scouts = || members.iter().filter(|member| Some(member.class) == widest && member.reachable);
    let from = scouts().min_by_key(|member| member.start.spot.at.distance(centre).to_bits());
    let to = scouts().min_by_key(|member| member.goal.at.distance(target).to_bits());
    let Some((from, to)) = from.zip(to) else { return };
    let (class, team) = (from.class, world.state.orders[slot].team);
    let (from, to, mut ways) = (from.start.spot, to.goal, Vec::new());
    // Ways are gauged for the widest, of which the company takes the room of so many.
    let size = |member: &Member| world.kinds[member.class].radius / world.kinds[class].radius;
    let bulk = members.iter().map(size).map(|size| size * size).sum::<f32>().ceil() as usize;
    let mut work_left = world.budget() as u32 / 2;
    while ways.len() < MOST_WAYS && work_left > 0 && world.stats.work < world.sixteenths(PLACES_SHARE) {
        let (limits, others) =
            ([work_left, (world.sixteenths(PLACES_SHARE) - world.stats.work) as u32], world.standing.seen_by(team));
        let (way, work) = world.planner.next_way(class, Some(team), from, to, bulk, &ways, others, limits);
        (world.stats.work, work_left) = (world.stats.work + u64::from(work), work_left.saturating_sub(work));
        let Some(way) = way else { break };
        ways.push(way);
    }
    if ways.len() < 2 {
        return;
    }

    let (across, first, mut shares) = ((to.at - from.at).perp(), world.state.orders[slot].ways.len(), Vec::new());
    ways.sort_by(|a, b| compare(a.narrow.at.dot(across), b.narrow.at.dot(across)));
    members.sort_by_cached_key(|member| sort_key(member.start.spot.at.dot(across)));
    ways.iter_mut().for_each(|way| way.flow *= members.len() as f32 / bulk as f32);
    share_between(&ways, members.len(), &mut shares);
    let dealt = shares.iter().enumerate().flat_map(|(way, &share)| std::iter::repeat_n(way, share));
    for (member, way) in members.iter().zip(dealt) {
        // A unit that is past its passage already goes its own way.
        let is_before = member.start.spot.at.distance(to.at) > ways[way].narrow.at.distance(to.at) * 0.5;
        if let Some((_, task)) =
            world.state.member(slot, member.number as usize).filter(|(_, task)| task.reachable && is_before)
        {
            task.way = Some((first + way) as u8);
        }
    }
    world.state.orders[slot].ways.extend(ways.iter().map(|way| way.narrow));
}

pub(super) fn front_of(members: &[Member], world: &World) -> Front {
    let (count, starts) = (members.len() as f32, members.iter().map(|member| member.start.spot.at));
    let centre = starts.clone().sum::<Vec2>() / count;
    let spread = (2.0 * starts.map(|at| at.distance_squared(centre)).sum::<f32>() / count).sqrt().max(ON_POINT);
    let diameter = members.iter().map(|member| world.kinds[member.class].diameter()).sum::<f32>() / count;
    Front { centre, spread, width: (2.0 * spread).min(PACKING * diameter * count.sqrt()), two_way_until: None }
}
