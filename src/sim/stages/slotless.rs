//! Finds places for the members of a formation whose slots are blocked, taken or out of reach.

use glam::Vec2;

use crate::map::Spot;
use crate::plan::{Allowance, Member, PlaceSearch, WORK_PER_PLACE_NODE};
use crate::point::Point;
use crate::search::{Discs, End};
use crate::sim::tuning::SIGHT_WORK;
use crate::sim::world::World;

/// The work that looking beside single slots may take in all. In a packed formation each such search passes every
/// place, so those who are left then share one.
const MOST_WORK_BESIDE_SLOTS: u64 = 8000;
/// The shares of the way from the centre to a slot at which a search for a place tries to begin.
const SHARES: [f32; 3] = [0.75, 0.5, 0.25];

/// A member without a slot.
pub(super) struct Slotless {
    /// Its place in the formation's list.
    pub index: usize,
    pub row: usize,
    pub start: End,
    pub slot: Vec2,
}

/// Where a formation stands.
pub(super) struct Ground<'a> {
    pub leader: usize,
    pub centre: Spot,
    /// The places of its members, and of others who stand there.
    pub taken: &'a mut Discs,
}

impl World {
    /// Calls `give` with each one's index, its place, and whether that is with the formation. Gives the work done.
    pub(super) fn place_slotless(
        &self,
        slotless: &mut [Slotless],
        mut ground: Ground,
        mut give: impl FnMut(usize, Spot, bool),
    ) -> u64 {
        let (mut work, mut served) = (0, 0);
        for member in slotless.iter() {
            let Some((place, is_joined)) = self.place_beside_slot(member, &mut ground, &mut work) else { break };
            give(member.index, place, is_joined);
            served += 1;
        }

        let (rest, teams) = (&mut slotless[served..], &self.state.roster.columns.teams);
        let centre = Point { at: ground.centre.at, height: Some(self.view_of(ground.leader).height_at(ground.centre)) };
        let (mut allowance, nobody) = (Allowance { work_left: u32::MAX, paused: None }, Discs::default());
        rest.sort_by_key(|member| teams[member.row]);
        for team in rest.chunk_by(|a, b| teams[a.row] == teams[b.row]) {
            let as_member =
                |member: &Slotless| Member::new(member.index as u32, self.class_of(member.row), member.start);
            let (mut members, team): (Vec<_>, _) = (team.iter().map(as_member).collect(), Some(teams[team[0].row]));
            self.planner.assign_goals(&mut members, (centre, 0.0), team, &nobody, ground.taken, &mut allowance);
            members.iter().for_each(|member| give(member.number as usize, member.goal, member.reachable));
        }
        work + u64::from(u32::MAX - allowance.work_left)
    }

    /// As near to its slot as the map and other units let it stand. `None` if the work for that has run out.
    fn place_beside_slot(&self, member: &Slotless, ground: &mut Ground, work: &mut u64) -> Option<(Spot, bool)> {
        let (network, view, centre) = (self.network_of(member.row), self.view_of(ground.leader), ground.centre);
        *work += SIGHT_WORK * SHARES.len() as u64;
        let nodes_left = MOST_WORK_BESIDE_SLOTS.checked_sub(*work)? as u32 / WORK_PER_PLACE_NODE;
        let mut on_the_way = SHARES.into_iter().map(|share| centre.at.lerp(member.slot, share));
        let at = on_the_way.find(|&at| view.passage(centre, at).is_some()).unwrap_or(centre.at);
        let (mut searcher, mut start) = (self.planner.searchers.borrow(), member.start);
        let seen = Point { at, height: Some(view.height_at(centre)) };
        let (from, is_joined) = searcher.reach.goal_for(network, &mut start, seen);

        let (nobody, mut places) = (Discs::default(), Vec::new());
        let bystanders = self.bystanders_of(member.row, &nobody);
        let mut search = PlaceSearch { bystanders, taken: ground.taken, places: &mut places, wanted: 1, range: None };
        searcher.fine.work = 0;
        let has_run_out = search.run_until(nodes_left, &mut searcher.fine, &from, None).is_some();
        *work += u64::from(searcher.fine.work * WORK_PER_PLACE_NODE);
        places.first().copied().or((!has_run_out).then_some(from.spot)).map(|place| (place, is_joined))
    }
}
