//! Gives the units of an order their places.
//!
//! A group that is far from its target gets places that mind only standing units. They are held
//! against the places of other groups when it is near, so many orders to one point cost little.

use glam::Vec2;

use crate::map::Spot;
use crate::plan::Member;
use crate::point::Point;
use crate::profile::zone;
use crate::search::{Destination, Discs, Hindrance, Mark, Request};
use crate::sim::lifecycle::same_click;
use crate::sim::orders::{Front, Goal, Wants};
use crate::sim::standing::Standing;
use crate::sim::tuning::*;
use crate::sim::units::{Activity, Anchor, Placing, Task, Travel};
use crate::sim::world::World;

/// The memory of the stage.
#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Places {
    /// Each is numbered by its row.
    members: Vec<Member>,
    taken: Discs,
    /// Where the target cannot be reached: the places that stand for it, each with the number of
    /// members that go there, in the members' order.
    parties: Vec<(Spot, usize)>,
    due: Vec<u32>,
    teams: Vec<u32>,
}

impl Places {
    /// Serves the orders that have asked, oldest first, within half of the budget.
    pub fn run(&mut self, world: &mut World, slots: &[u32], standing: &mut Standing) {
        let (state, mut due) = (&world.state, std::mem::take(&mut self.due));
        let is_due = |record: &crate::sim::orders::Record| match record.wants {
            Wants::Nothing => false,
            Wants::NewPlaces => {
                let pause = state.clock.ticks_in(REGROUP_TIME + REGROUP_TIME_EACH * record.live as f32);
                state.ticks.wrapping_sub(record.placed_at) >= pause.into()
            }
            _ => true,
        };
        due.clear();
        due.extend(slots.iter().filter(|&&slot| state.orders[slot].live > 0 && is_due(&state.orders[slot])));
        due.sort_unstable_by_key(|&slot| state.orders[slot].id);
        for (served, &slot) in due.iter().enumerate() {
            if served > 0 && world.stats.work >= world.budget() / 2 {
                break;
            }
            zone!("place a group");
            standing.list_with_claims(world);
            self.serve(world, slot, standing);
            let record = &mut world.state.orders[slot];
            (record.wants, record.placed_at) = (Wants::Nothing, world.state.ticks);
        }
        self.due = due;
    }

    fn serve(&mut self, world: &mut World, slot: u32, standing: &mut Standing) {
        let record = &world.state.orders[slot];
        if record.formation.is_some() {
            return world.form_up(slot, true, standing);
        }
        if record.wants == Wants::Check && world.are_places_free(slot, standing) {
            return world.confirm_places(slot, standing);
        }
        // Gates and fog make the map another for each team.
        let rows = record.members.iter().filter_map(|&unit| world.state.roster.find(unit));
        let mut teams = std::mem::take(&mut self.teams);
        teams.extend(rows.map(|row| world.state.roster.columns.teams[row]));
        teams.sort_unstable();
        teams.dedup();
        let targets = if let Goal::Point(_) = record.order.goal { None } else { Some(record.targets.len() as u16) };
        for team in teams.drain(..) {
            match targets {
                None => self.place(world, slot, None, team, standing),
                Some(count) => (0..count).for_each(|target| self.place(world, slot, Some(target), team, standing)),
            }
        }
        self.teams = teams;
    }

    /// Places a team's members that go to one of the order's targets.
    fn place(&mut self, world: &mut World, slot: u32, target: Option<u16>, team: u32, standing: &mut Standing) {
        let mut sample = None;
        self.members.clear();
        for number in 0..world.state.orders[slot].members.len() {
            let Some(row) = world.state.roster.find(world.state.orders[slot].members[number]) else { continue };
            if world.state.roster.columns.teams[row] != team {
                continue;
            }
            let Some(&mut task) = world.state.task_in(slot, row).filter(|task| task.target == target) else { continue };
            let from = Point::of(&world.planner.map, world.state.roster.columns.footing(row));
            let start = world.network_of(row).start_at(from).filter(|_| !task.seeks_stand());
            match (start, world.state.task_in(slot, row)) {
                (Some(start), _) => {
                    self.members.push(Member::new(row as u32, world.class_of(row), start));
                    sample = Some(task);
                }
                (None, Some(task)) => task.placing = Placing::Target,
                (None, None) => {}
            }
        }
        let record = &world.state.orders[slot];
        let Some(Mark::Point(point)) = sample.and_then(|task| record.mark(&task, &world.planner.map)) else { return };
        let (within, is_first, first_row) =
            (record.order.within, record.wants == Wants::Places, self.members[0].number as usize);
        let front = front_of(&self.members, world);
        let size = world.kind_of(first_row).diameter() * (self.members.len() as f32).sqrt();
        let is_near = !is_first || front.centre.distance(point.at) < ARRIVING + front.spread + within;

        if within == 0.0 {
            self.find_approaches(world, point);
        }

        // The claims go back to what they were, whatever places the group tries.
        let (others, claims) = standing.split(team);
        self.taken.reset(&world.planner.map);
        let (taken, claimed) = if is_near { (claims.len(), claims) } else { (0, &mut self.taken) };
        let mut work = 0;
        if self.parties.is_empty() {
            work = world.planner.assign_goals(&mut self.members, point, within, Some(team), others, claimed);
        }
        let mut rest = &mut self.members[..];
        for (centre, count) in self.parties.drain(..) {
            let party;
            (party, rest) = rest.split_at_mut(count);
            work += world.planner.assign_goals(
                party,
                Point::of(&world.planner.map, centre),
                0.0,
                Some(team),
                others,
                claimed,
            );
            party.iter_mut().for_each(|member| member.reachable = false);
        }
        claimed.truncate(taken);
        let crowded =
            others.any_near(point.at, point.at, within + size, |disc| disc.at.distance(point.at) < within + size);
        world.stats.work += u64::from(work) + SIGHT_WORK * self.members.len() as u64;

        let record = &mut world.state.orders[slot];
        record.crowded = crowded;
        record.anchor =
            Anchor { at: point.at, within, party: if target.is_none() { record.members.len() as u32 } else { 0 } };
        if is_first {
            record.front = front;
        }
        // Places lie on the search grid, so a thin ring has fewer of them than it has stands.
        let rim = std::f32::consts::TAU * within / world.kind_of(first_row).diameter();
        let lacks_room = |member: &Member| member.goal.at.distance(point.at) > within;
        let with_room = self.members.iter().filter(|member| !lacks_room(member)).count();
        let all_seek = with_room < self.members.len() && (with_room as f32) < rim;
        for member in &self.members {
            let placing = match is_near {
                _ if within > 0.0 && (all_seek || lacks_room(member) && is_near) => Placing::Target,
                true => Placing::Place,
                false => Placing::Provisional,
            };
            world.send_to_place(slot, member.number as usize, member.goal, placing, member.reachable, standing);
        }
        if is_first && self.members.len() >= SURVEYED_ORDER {
            world.share_ways(slot, &mut self.members, standing);
        }
    }

    /// If nobody can reach a target, sorts the members by the near place that is quickest for each.
    fn find_approaches(&mut self, world: &mut World, target: Point) {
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

fn front_of(members: &[Member], world: &World) -> Front {
    let (count, starts) = (members.len() as f32, members.iter().map(|member| member.start.spot.at));
    let centre = starts.clone().sum::<Vec2>() / count;
    let spread = (2.0 * starts.map(|at| at.distance_squared(centre)).sum::<f32>() / count).sqrt().max(ON_POINT);
    let diameter = members.iter().map(|member| world.kinds[member.class].diameter()).sum::<f32>() / count;
    Front { centre, spread, width: (2.0 * spread).min(FRONT_WIDTH * diameter * count.sqrt()) }
}

impl World {
    fn are_places_free(&self, slot: u32, standing: &Standing) -> bool {
        let (record, units) = (&self.state.orders[slot], &self.state.roster.columns);
        let is_free = |row: usize| {
            let (view, kind) = (self.view_of(row), self.kind_of(row));
            let is_taken = |task: Task| {
                let discs = [standing.seen_by(units.teams[row]), &standing.claims];
                discs.iter().any(|discs| discs.overlap(view, task.goal, kind.radius * SQUEEZED, kind.body_height))
            };
            !units.task(row).is_some_and(|task| !task.has_next && is_taken(task))
        };
        let has_not_moved = |at: Vec2| at.distance(record.anchor.at) <= same_click(record.anchor.party);
        matches!(record.order.goal, Goal::Point(point) if has_not_moved(point.at))
            && self.state.member_rows(slot).all(is_free)
    }

    fn confirm_places(&mut self, slot: u32, standing: &mut Standing) {
        for number in 0..self.state.orders[slot].members.len() {
            let Some(row) = self.state.member_row(slot, number) else { continue };
            let Some(task) = self.state.roster.columns.duties[row].task_mut().filter(|task| task.placing.has_goal())
            else {
                continue;
            };
            task.placing = Placing::Place;
            if let Task { has_next: false, goal, .. } = *task {
                standing.claims.add(self.disc_of(row, goal, None));
            }
        }
        self.stats.work += self.state.orders[slot].members.len() as u64;
    }

    /// Gives a unit its place. One that has moved a little needs only a new last leg.
    pub(super) fn send_to_place(
        &mut self,
        slot: u32,
        row: usize,
        goal: Spot,
        placing: Placing,
        reachable: bool,
        standing: &mut Standing,
    ) {
        let Some(task) = self.state.task_in(slot, row) else { return };
        (task.placing, task.goal, task.reachable) = (placing, goal, reachable);
        if placing.is_claim() && !task.has_next {
            standing.claims.add(self.disc_of(row, goal, None));
        }
        let (units, corners) = (&self.state.roster.columns, self.state.arena.corners());
        if units.task(row).is_none_or(|task| task.order != slot) {
            return;
        }
        let (spot, mut route) = (units.spot(row), units.routes[row]);
        let is_near = route.end.at.distance(goal.at) < SAME_JOURNEY + self.state.orders[slot].front.spread;
        let is_plain = route.exists
            && route.hindrance == Hindrance::None
            && matches!(units.activities[row], Activity::Travelling(_));
        let bystanders = self.bystanders_of(row, standing.seen_by(units.teams[row]));
        let sees_it = |from: Spot| bystanders.passage(from, goal.at).is_some_and(|slide| slide.node == goal.node);
        let bends = placing.has_goal()
            && is_plain
            && is_near
            && units.waits[row] == 0
            && route.last_corner(corners, spot).is_some_and(sees_it);
        let mut unit = self.state.roster.columns.row(row);
        if bends {
            route.move_end(corners, spot, goal);
            unit.set_route(route);
        } else {
            unit.ask_for_path();
        }
        if let Activity::Travelling(Travel { without_progress, .. }) = unit.activity {
            *without_progress = 0.0;
        }
    }
}
