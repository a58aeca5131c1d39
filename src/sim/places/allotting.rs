//! Gives places to the members of a record that want one.
//!
//! Places that need more work than a tick has are found over several, from the record's [`Allotment`].

use super::sending::{send_to_place, takes_places};
use super::ways::{front_of, share_ways};
use crate::map::Spot;
use crate::plan::Member;
use crate::point::Point;
use crate::search::{Disc, Discs, Mark};
use crate::sim::orders::{Allotment, Goal};
use crate::sim::tuning::{HALF_SHARE, HELD_TIME, LARGE_ORDER, LEAST_SHARE, PLACES_SHARE, SIDE_SHARE, SIGHT_WORK};
use crate::sim::units::{Anchor, Placing, need};
use crate::sim::world::World;

/// Those who had places get others no more often than a unit is held, plus this for each member.
const REGROUP_TIME_EACH: f32 = 0.002;

#[derive(Debug, Default)]
pub(super) struct Allotting {
    /// Each has its number in the record.
    pub members: Vec<Member>,
    /// Those who got their seats in earlier ticks.
    pub seated: Vec<Member>,
    /// The places of the other members.
    pub taken: Discs,
    /// Where the target cannot be reached: the places that stand for it, each with the number of
    /// members that go there, in the members' order.
    pub parties: Vec<(Spot, usize)>,
    due: Vec<u32>,
}

/// Serves the records that have asked until half of the budget is spent. The large come after the others, and one of
/// them always gets on.
pub(in crate::sim) fn place_groups(world: &mut World, slots: &[u32], scratch: &mut super::Scratch) {
    let (allotting, orders) = (&mut scratch.allotting, &world.state.orders);
    let mut due = std::mem::take(&mut allotting.due);
    due.clear();
    due.extend(slots.iter().filter(|&&slot| orders[slot].wants_places && orders[slot].formation.is_none()));
    let is_large = |slot: u32| SIGHT_WORK * orders[slot].members.len() as u64 > world.sixteenths(SIDE_SHARE);
    due.sort_unstable_by_key(|&slot| {
        (is_large(slot), orders[slot].allotment.is_none(), orders[slot].regroups_at, slot)
    });
    let (small, large) = due.split_at(due.partition_point(|&slot| !is_large(slot)));
    for slots in [small, large] {
        let before = world.stats.work;
        for &slot in slots {
            if world.stats.work > before && world.stats.work >= world.budget() / 2 {
                break;
            }
            allotting.serve(world, slot);
        }
    }
    allotting.due = due;
}

impl Allotting {
    fn serve(&mut self, world: &mut World, slot: u32) {
        crate::profile::zone!("place a group");
        let mut resumed = world.state.orders[slot].allotment.take();
        let record = &world.state.orders[slot];
        let (is_point, targets) = (matches!(record.order.goal, Goal::Point(_)), record.targets.len() as u16);
        let is_early = resumed.is_none() && world.state.ticks < record.regroups_at;
        let targets = is_point.then_some(None).into_iter().chain((0..targets).map(Some));
        let (done, mut is_served) = (resumed.as_ref().map(|resumed| resumed.target), resumed.is_none());
        for target in targets.filter(|&target| Some(target) >= done) {
            let mut allotment = resumed.take().map_or(Allotment { target, ..Allotment::default() }, |resumed| *resumed);
            let Some((point, fresh)) = self.list_members(world, slot, target) else { continue };
            if is_early && fresh == 0 {
                is_served = false;
            } else if !self.place(world, slot, (point, fresh), &mut allotment) {
                return world.state.orders[slot].allotment = Some(Box::new(allotment));
            }
        }
        // After a pause it looks once more, for those who have come meanwhile.
        world.state.orders[slot].wants_places = !is_served;
    }

    /// Lists the members that want a place at one of the record's targets, and the places of the others.
    ///
    /// Gives that target, and how many have no way there yet.
    fn list_members(&mut self, world: &mut World, slot: u32, target: Option<u16>) -> Option<(Point, usize)> {
        let (mut sample, mut fresh, mut wanted) = (None, 0, 0);
        self.members.clear();
        self.taken.empty_for(&world.planner.map);
        for number in 0..world.state.orders[slot].members.len() {
            let Some((row, &mut task)) = world.state.member(slot, number).filter(|(_, task)| task.target == target)
            else {
                continue;
            };
            if task.placing == Placing::Place && !task.has_next && world.view_of(row).holds(task.goal) {
                self.taken.add(world.disc_of(row, task.goal));
            }
            // The first to be sent to a point may have set off before it had company.
            let joins =
                task.placing == Placing::Open && target.is_none() && takes_places(&world.state.orders[slot], &task);
            if task.placing != Placing::Wanted && !joins {
                continue;
            }
            let (units, from) = (world.units(), Point::of(&world.planner.map, world.units().footing(row)));
            match world.network_of(row).start_at(from) {
                Some(start) => {
                    let is_queued = world.state.member_row(slot, number).is_none();
                    fresh +=
                        usize::from(!joins && (is_queued || !units.routes[row].exists || units.needs(row, need::PATH)));
                    (sample, wanted) = (Some(task), wanted + usize::from(!joins));
                    self.members.push(Member::new(number as u32, world.class_of(row), start));
                }
                None => send_to_place(world, slot, number, task.goal, Placing::Open, task.reachable, false),
            }
        }
        match world.state.orders[slot].mark(&sample?, &world.planner.map) {
            Some(Mark::Point(point)) => (wanted > 0).then_some((point, fresh)),
            _ => None,
        }
    }

    /// Places the listed members. Says whether that is done.
    fn place(
        &mut self,
        world: &mut World,
        slot: u32,
        (point, fresh): (Point, usize),
        allotment: &mut Allotment,
    ) -> bool {
        world.list_standing();
        let (within, count, before) = (world.state.orders[slot].order.within, self.members.len(), world.stats.work);
        let (sets_off, diameter) = (2 * fresh >= count, world.kinds[self.members[0].class].diameter());
        let is_surveyed = sets_off && count >= LARGE_ORDER;
        self.take_seats(world, slot, &allotment.seats);
        if within == 0.0 {
            self.find_approaches(world, slot, point);
        }
        self.find_goals(world, slot, (point, within), allotment);
        // Dealing the places out takes its time too.
        let is_late = world.stats.work > before && world.stats.work + count as u64 > world.sixteenths(HALF_SHARE);
        if allotment.paused.is_some() || is_surveyed && is_late {
            allotment.seats = self.seats(world, slot);
            return false;
        }
        self.note_places(world, slot, point, allotment.target, sets_off);
        let looks = if sets_off { 0 } else { (count as u64).min(world.sixteenths(LEAST_SHARE) / SIGHT_WORK) };
        world.stats.work += SIGHT_WORK * looks + world.state.orders[slot].members.len() as u64 / SIGHT_WORK;

        // Places lie on the search grid, so a thin ring has fewer of them than it has stands.
        let lacks_room =
            |member: &Member| within > 0.0 && member.reachable && member.goal.at.distance(point.at) > within;
        let with_room = self.members.iter().filter(|member| !lacks_room(member)).count();
        let all_seek = with_room < count && (with_room as f32) < std::f32::consts::TAU * within / diameter;
        for (turn, member) in (0..).zip(&self.members) {
            let placing = if all_seek || lacks_room(member) { Placing::Open } else { Placing::Place };
            send_to_place(world, slot, member.number as usize, member.goal, placing, member.reachable, turn < looks);
        }
        if is_surveyed {
            share_ways(world, slot, &mut self.members);
        }
        // Dealing cannot be split, and counts only so far as leaves work for paths.
        let left = world.sixteenths(PLACES_SHARE).saturating_sub(world.stats.work);
        world.stats.work += left.min(SIGHT_WORK * count as u64 / 2);
        true
    }

    /// Keeps in the record what its new places were made for.
    fn note_places(&self, world: &mut World, slot: u32, point: Point, target: Option<u16>, sets_off: bool) {
        let record = &world.state.orders[slot];
        let size = record.order.within + record.crowd_radius(world.kinds[self.members[0].class].radius);
        let is_there = |disc: &Disc| disc.at.distance(point.at) < size;
        let crowded = world.standing.seen_by(record.team).any_near(point.at, point.at, size, is_there);
        let party = if target.is_none() && record.order.within == 0.0 { record.members.len() as u32 } else { 0 };
        let front = if sets_off && 2 * self.members.len() >= record.members.len() {
            front_of(&self.members, world)
        } else {
            record.front
        };
        let pause = world.state.clock.ticks_in(HELD_TIME + REGROUP_TIME_EACH * record.members.len() as f32);
        let record = &mut world.state.orders[slot];
        (record.crowded, record.anchor, record.front) = (crowded, Anchor { at: point.at, party }, front);
        record.regroups_at = world.state.ticks.saturating_add(pause.into());
    }
}
