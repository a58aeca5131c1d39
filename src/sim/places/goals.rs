//! Finds the goals of a record's members, in one tick or in several.

use super::allotting::Allotting;
use crate::map::Spot;
use crate::plan::{Allowance, Member};
use crate::point::Point;
use crate::search::{Destination, Disc, Request};
use crate::sim::orders::{Allotment, Seat};
use crate::sim::tuning::{LEAST_SHARE, NEAR, PLACES_SHARE, QUERY_WORK};
use crate::sim::world::World;

impl Allotting {
    /// Moves the members that have seats to `seated`.
    pub fn take_seats(&mut self, world: &World, slot: u32, seats: &[Seat]) {
        self.seated.clear();
        let mut next = 0;
        self.members.retain(|member| {
            let unit = world.state.orders[slot].members[member.number as usize];
            // Members mostly come in the order of their ids.
            let place = Some(next).filter(|&next| seats.get(next).is_some_and(|seat| seat.unit == unit));
            let place = place.or_else(|| seats.binary_search_by_key(&unit, |seat| seat.unit).ok());
            next = place.map_or(next, |place| place + 1);
            let seat = place.map(|place| seats[place]);
            // An edit may have taken its node, and a new class may not fit there.
            let seat = seat.filter(|seat| world.planner.view(member.class).holds(seat.goal));
            let seated =
                seat.map(|Seat { goal, reachable, .. }| Member { goal, reachable, is_placed: true, ..*member });
            self.seated.extend(seated);
            seated.is_none()
        });
    }

    pub fn seats(&self, world: &World, slot: u32) -> Vec<Seat> {
        let units = &world.state.orders[slot].members;
        let seat = |member: &Member| Seat {
            unit: units[member.number as usize],
            goal: member.goal,
            reachable: member.reachable,
        };
        let mut seats: Vec<Seat> = self.members.iter().filter(|member| member.is_placed).map(seat).collect();
        seats.sort_by_key(|seat| seat.unit);
        seats.dedup_by_key(|seat| seat.unit);
        seats
    }

    /// Finds goals beside those of the seated, who then rejoin the members.
    pub fn find_goals(
        &mut self,
        world: &mut World,
        slot: u32,
        (point, within): (Point, f32),
        allotment: &mut Allotment,
    ) {
        if self.members.is_empty() {
            allotment.paused = None;
            return self.members.append(&mut self.seated);
        }
        let (team, planner, taken) = (world.state.orders[slot].team, &world.planner, &mut self.taken);
        let (others, team) = (world.standing.seen_by(team), Some(team));
        taken.reserve(self.members.len() + self.seated.len());
        for member in &self.seated {
            taken.add(Disc::new(planner.view(member.class), member.goal, world.kinds[member.class].body_height, None));
        }

        let work = world.sixteenths(PLACES_SHARE).saturating_sub(world.stats.work).max(world.sixteenths(LEAST_SHARE));
        let mut allowance = Allowance { work_left: work as u32, paused: allotment.paused.take() };
        if self.parties.is_empty() {
            planner.assign_goals(&mut self.members, (point, within), team, others, taken, &mut allowance);
        }
        let mut rest = &mut self.members[..];
        for (centre, count) in self.parties.drain(..) {
            let party;
            (party, rest) = rest.split_at_mut(count);
            planner.assign_goals(party, (Point::of(&planner.map, centre), 0.0), team, others, taken, &mut allowance);
            party.iter_mut().for_each(|member| member.reachable = false);
            if allowance.paused.is_some() {
                break;
            }
        }
        world.stats.work += work - u64::from(allowance.work_left);
        allotment.paused = allowance.paused;
        self.members.append(&mut self.seated);
    }

    /// If nobody can reach a target, sorts the members by the near place that is quickest for each.
    pub fn find_approaches(&mut self, world: &mut World, slot: u32, target: Point) {
        let (mut searcher, map, team) =
            (world.planner.searchers.borrow(), &world.planner.map, world.state.orders[slot].team);
        let network_of = |member: &Member| world.planner.network(member.class, Some(team));
        if self
            .members
            .iter()
            .any(|member| searcher.reach.join(network_of(member), &mut { member.start }, target).is_some())
        {
            return;
        }
        // One search serves those of a class who stand together, on the same side of the target.
        let company = |member: &Member| {
            let offset = member.start.spot.at - target.at;
            let side = (offset.x < 0.0, offset.y < 0.0, offset.x.abs() < offset.y.abs());
            (member.class, network_of(member).surface_of(&member.start), side)
        };
        self.members.sort_by_cached_key(company);
        let (mut ends, mut work) = (Vec::<(Spot, Vec<Member>)>::new(), 0);
        for members in self.members.chunk_by(|a, b| company(a) == company(b)) {
            let (scout, to) = (&members[members.len() / 2], Destination::Point(target, 0.0));
            searcher.solve(
                network_of(scout),
                Request { from: Point::of(map, scout.start.spot), to, exact: false, bystanders: None },
            );
            let end = searcher.path.last().map_or(scout.start.spot, |corner| corner.spot());
            work += u64::from(searcher.work()) + QUERY_WORK;
            let is_one = |known: Spot, other: &Member| {
                world.kinds[other.class].flying == world.kinds[scout.class].flying
                    && known.at.distance(end.at) < NEAR
                    && network_of(scout).view.sight(known, end).is_some()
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
