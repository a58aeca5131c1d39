//! Finds the goals of an order's members, in one tick or in several.

use super::Places;
use crate::map::Spot;
use crate::plan::{Allowance, Member};
use crate::point::Point;
use crate::search::{Destination, Request};
use crate::sim::orders::{Allotment, Seat};
use crate::sim::standing::Standing;
use crate::sim::tuning::{NEAR, QUERY_WORK};
use crate::sim::world::World;

/// In sixteenths of the budget: the work of the tick at which the search pauses, and the least that it may do.
const SEARCH_END: u64 = 12;
const LEAST_SEARCH: u64 = 1;

impl Places {
    /// Moves the members that have seats to `seated`.
    pub(super) fn take_seats(&mut self, world: &mut World, slot: u32, seats: &[Seat]) {
        self.seated.clear();
        if seats.is_empty() {
            return;
        }
        self.members.retain(|member| {
            let number = world.state.task_in(slot, member.number as usize).map(|task| task.number);
            let seat = seats.binary_search_by_key(&number, |seat| Some(seat.number)).ok().map(|place| seats[place]);
            // An edit may have taken its node, and a new class may not fit there.
            let seat = seat.filter(|seat| world.view_of(member.number as usize).holds(seat.goal));
            let seated =
                seat.map(|Seat { goal, reachable, .. }| Member { goal, reachable, is_placed: true, ..*member });
            self.seated.extend(seated);
            seated.is_none()
        });
    }

    pub(super) fn seats(&self, world: &mut World, slot: u32) -> Vec<Seat> {
        let seat = |member: &Member| {
            let number = world.state.task_in(slot, member.number as usize)?.number;
            Some(Seat { number, goal: member.goal, reachable: member.reachable })
        };
        let mut seats: Vec<Seat> = self.members.iter().filter(|member| member.is_placed).filter_map(seat).collect();
        seats.sort_unstable_by_key(|seat| seat.number);
        seats
    }

    /// Finds goals beside those of the seated, who then rejoin the members. A group that is far minds no claims.
    pub(super) fn find_goals(
        &mut self,
        world: &mut World,
        (point, within): (Point, f32),
        is_near: bool,
        allotment: &mut Allotment,
        standing: &mut Standing,
    ) {
        if self.members.is_empty() {
            allotment.paused = None;
            return self.members.append(&mut self.seated);
        }
        let (team, planner) = (Some(allotment.team), &world.planner);
        let (others, claims) = standing.split(allotment.team);
        self.taken.reset(&planner.map);
        let (taken, claimed) = if is_near { (claims.len(), claims) } else { (0, &mut self.taken) };
        claimed.reserve(self.members.len() + self.seated.len());
        self.seated.iter().for_each(|member| claimed.add(world.disc_of(member.number as usize, member.goal, None)));

        let work = world.sixteenths(SEARCH_END).saturating_sub(world.stats.work).max(world.sixteenths(LEAST_SEARCH));
        let mut allowance = Allowance { work_left: work as u32, paused: allotment.paused.take() };
        if self.parties.is_empty() {
            planner.assign_goals(&mut self.members, (point, within), team, others, claimed, &mut allowance);
        }
        let mut rest = &mut self.members[..];
        for (centre, count) in self.parties.drain(..) {
            let party;
            (party, rest) = rest.split_at_mut(count);
            planner.assign_goals(party, (Point::of(&planner.map, centre), 0.0), team, others, claimed, &mut allowance);
            party.iter_mut().for_each(|member| member.reachable = false);
            if allowance.paused.is_some() {
                break;
            }
        }
        // The claims go back to what they were, whatever places the group has tried.
        claimed.truncate(taken);
        world.stats.work += work - u64::from(allowance.work_left);
        allotment.paused = allowance.paused;
        self.members.append(&mut self.seated);
    }

    /// If nobody can reach a target, sorts the members by the near place that is quickest for each.
    pub(super) fn find_approaches(&mut self, world: &mut World, target: Point) {
        let (mut searcher, map) = (world.planner.searchers.borrow(), &world.planner.map);
        let mut can_reach = |member: &Member| {
            searcher.reach.join(world.network_of(member.number as usize), &mut { member.start }, target).is_some()
        };
        if self.members.iter().any(&mut can_reach) {
            return;
        }
        // One search serves those of a class who stand together, on the same side of the target.
        let company = |member: &Member| {
            let offset = member.start.spot.at - target.at;
            let side = (offset.x < 0.0, offset.y < 0.0, offset.x.abs() < offset.y.abs());
            (member.class, world.network_of(member.number as usize).surface_of(&member.start), side)
        };
        self.members.sort_by_cached_key(company);
        let (mut ends, mut work) = (Vec::<(Spot, Vec<Member>)>::new(), 0);
        for members in self.members.chunk_by(|a, b| company(a) == company(b)) {
            let scout = members[members.len() / 2];
            let request = Request {
                from: Point::of(map, scout.start.spot),
                to: Destination::Point(target, 0.0),
                exact: false,
                bystanders: None,
            };
            searcher.solve(world.network_of(scout.number as usize), request);
            let end = searcher.path.last().map_or(scout.start.spot, |corner| corner.spot());
            work += u64::from(searcher.work()) + QUERY_WORK;
            let is_one = |known: Spot, other: &Member| {
                world.kinds[other.class].flying == world.kinds[scout.class].flying
                    && known.at.distance(end.at) < NEAR
                    && world.view_of(scout.number as usize).sight(known, end).is_some()
            };
            match ends.iter_mut().find(|(known, party)| is_one(*known, &party[0])) {
                Some((_, party)) => party.extend(members),
                None => ends.push((end, members.to_vec())),
            }
        }
        drop(searcher);
        world.stats.work += work;
        self.parties.extend(ends.iter().map(|(end, party)| (*end, party.len())));
        self.members = ends.into_iter().flat_map(|(_, party)| party).collect();
    }
}
