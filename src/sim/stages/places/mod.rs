//! Gives the units of an order their places.
//!
//! A group that is far from its target gets places that mind only standing units. They are held
//! against the places of other groups when it is near, so many orders to one point cost little.
//! An order whose places need more work than a tick has goes on in the next, from its [`Allotment`].

mod claims;
mod goals;

use glam::Vec2;

use crate::map::Spot;
use crate::plan::Member;
use crate::point::Point;
use crate::profile::zone;
use crate::search::{Disc, Discs, Mark};
use crate::sim::orders::{Allotment, Front, Goal, Wants};
use crate::sim::standing::Standing;
use crate::sim::tuning::*;
use crate::sim::units::{Anchor, Placing};
use crate::sim::world::World;

// These are in sixteenths of the budget.
/// The most that the members of an order spend on looking whether their routes will do.
const MOST_LOOKING: u64 = 2;
/// An order is large if looking once for each member would take more than this.
const LARGE: u64 = 4;
/// The survey of ways waits for the next tick if the search for places has taken this one past this.
const LATEST_SURVEY: u64 = 9;

/// The memory of the stage.
#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Places {
    /// Each is numbered by its row.
    members: Vec<Member>,
    /// Those who got their seats in earlier ticks.
    seated: Vec<Member>,
    taken: Discs,
    /// Where the target cannot be reached: the places that stand for it, each with the number of
    /// members that go there, in the members' order.
    parties: Vec<(Spot, usize)>,
    due: Vec<u32>,
    teams: Vec<u32>,
}

impl Places {
    /// Serves the orders that have asked, oldest first, until half of the budget is spent. The large come after the
    /// others, and one of them always gets on.
    pub fn run(&mut self, world: &mut World, slots: &[u32], standing: &mut Standing) {
        let (state, mut due) = (&world.state, std::mem::take(&mut self.due));
        let is_due = |record: &crate::sim::orders::Record| match record.wants {
            Wants::Nothing => false,
            _ if record.allotment.is_some() => true,
            Wants::NewPlaces => {
                let pause = state.clock.ticks_in(REGROUP_TIME + REGROUP_TIME_EACH * record.live as f32);
                state.ticks.wrapping_sub(record.placed_at) >= pause.into()
            }
            _ => true,
        };
        due.clear();
        due.extend(slots.iter().filter(|&&slot| state.orders[slot].live > 0 && is_due(&state.orders[slot])));
        let is_large = |slot: u32| SIGHT_WORK * u64::from(state.orders[slot].live) > world.sixteenths(LARGE);
        due.sort_unstable_by_key(|&slot| (is_large(slot), state.orders[slot].id));
        let (small, large) = due.split_at(due.partition_point(|&slot| !is_large(slot)));
        for slots in [small, large] {
            for (served, &slot) in slots.iter().enumerate() {
                if served > 0 && world.stats.work >= world.budget() / 2 {
                    break;
                }
                zone!("place a group");
                standing.list_with_claims(world);
                let was_paused = world.state.orders[slot].allotment.is_some();
                self.serve(world, slot, standing);
                // A unit that has changed sides during the pause may have missed its team's turn.
                let is_unplaced = |row: usize| {
                    world.state.roster.columns.task(row).is_some_and(|task| task.placing == Placing::Unplaced)
                };
                let has_missed_one = was_paused && world.state.member_rows(slot).any(is_unplaced);
                let record = &mut world.state.orders[slot];
                if record.allotment.is_none() && !has_missed_one {
                    (record.wants, record.placed_at) = (Wants::Nothing, world.state.ticks);
                }
            }
        }
        self.due = due;
    }

    fn serve(&mut self, world: &mut World, slot: u32, standing: &mut Standing) {
        let mut resumed = world.state.orders[slot].allotment.take();
        let record = &world.state.orders[slot];
        if record.formation.is_some() {
            return world.form_up(slot, true, standing);
        }
        if record.wants == Wants::Check && resumed.is_none() && world.are_places_free(slot, standing) {
            return world.confirm_places(slot, standing);
        }
        // Gates and fog make the map another for each team.
        let rows = record.members.iter().filter_map(|&unit| world.state.roster.find(unit));
        let mut teams = std::mem::take(&mut self.teams);
        teams.extend(rows.map(|row| world.state.roster.columns.teams[row]));
        teams.sort_unstable();
        teams.dedup();
        let (is_point, targets) = (matches!(record.order.goal, Goal::Point(_)), record.targets.len() as u16);
        let targets = is_point.then_some(None).into_iter().chain((0..targets).map(Some).filter(|_| !is_point));
        let done = resumed.as_ref().map(|resumed| (resumed.team, resumed.target));
        let parts = teams.drain(..).flat_map(|team| targets.clone().map(move |target| (team, target)));
        for (team, target) in parts.filter(|&part| Some(part) >= done) {
            let resumed = resumed.take().filter(|_| Some((team, target)) == done);
            let mut allotment = resumed.map_or(Allotment { team, target, ..Allotment::default() }, |resumed| *resumed);
            if !self.place(world, slot, &mut allotment, standing) {
                world.state.orders[slot].allotment = Some(Box::new(allotment));
                break;
            }
        }
        self.teams = teams;
    }

    /// Lists a team's members that go to one of the order's targets, and gives that target.
    fn list_members(&mut self, world: &mut World, slot: u32, team: u32, target: Option<u16>) -> Option<Point> {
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
        let Mark::Point(point) = world.state.orders[slot].mark(&sample?, &world.planner.map)? else { return None };
        Some(point)
    }

    /// Places the members that an allotment is for. Says whether that is done.
    fn place(&mut self, world: &mut World, slot: u32, allotment: &mut Allotment, standing: &mut Standing) -> bool {
        let (team, target) = (allotment.team, allotment.target);
        let Some(point) = self.list_members(world, slot, team, target) else { return true };
        let record = &world.state.orders[slot];
        let (within, is_first, first_row) =
            (record.order.within, record.wants == Wants::Places, self.members[0].number as usize);
        let front = front_of(&self.members, world);
        let size = world.kind_of(first_row).diameter() * (self.members.len() as f32).sqrt();
        let is_near = !is_first || front.centre.distance(point.at) < ARRIVING + front.spread + within;

        let (is_surveyed, before) = (is_first && self.members.len() >= SURVEYED_ORDER, world.stats.work);
        self.take_seats(world, slot, &allotment.seats);
        if within == 0.0 {
            self.find_approaches(world, point);
        }
        self.find_goals(world, (point, within), is_near, allotment, standing);
        // Dealing the places out takes its time too.
        let done = world.stats.work + self.members.len() as u64;
        let is_late = world.stats.work > before && done > world.sixteenths(LATEST_SURVEY);
        if allotment.paused.is_some() || is_surveyed && is_late {
            allotment.seats = self.seats(world, slot);
            return false;
        }
        let is_there = |disc: &Disc| disc.at.distance(point.at) < within + size;
        let crowded = standing.seen_by(team).any_near(point.at, point.at, within + size, is_there);
        let mut looks = (self.members.len() as u64).min(world.sixteenths(MOST_LOOKING) / SIGHT_WORK);
        world.stats.work += SIGHT_WORK * looks;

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
            world.send_to_place(
                slot,
                member.number as usize,
                (member.goal, placing, member.reachable),
                &mut looks,
                standing,
            );
        }
        if is_surveyed {
            world.share_ways(slot, &mut self.members, standing);
        }
        true
    }
}

fn front_of(members: &[Member], world: &World) -> Front {
    let (count, starts) = (members.len() as f32, members.iter().map(|member| member.start.spot.at));
    let centre = starts.clone().sum::<Vec2>() / count;
    let spread = (2.0 * starts.map(|at| at.distance_squared(centre)).sum::<f32>() / count).sqrt().max(ON_POINT);
    let diameter = members.iter().map(|member| world.kinds[member.class].diameter()).sum::<f32>() / count;
    Front { centre, spread, width: (2.0 * spread).min(FRONT_WIDTH * diameter * count.sqrt()) }
}
