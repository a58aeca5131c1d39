//! Finds places for the members of a formation whose slots are blocked, taken or out of reach.

use glam::Vec2;

use super::company::Comer;
use crate::map::Spot;
use crate::plan::{Allowance, Member, PlaceSearch, WORK_PER_PLACE_NODE};
use crate::point::Point;
use crate::search::Discs;
use crate::sim::tuning::{LONG_SEARCH, SHORTENINGS, SIGHT_WORK};
use crate::sim::world::World;

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub spot: Spot,
    /// Whether that counts as the target.
    pub reachable: bool,
}

/// Where a formation stands.
pub(super) struct Ground {
    pub leader: usize,
    pub centre: Spot,
    pub height: Option<f32>,
    /// The places of its members, and of others who stand there.
    pub taken: Discs,
}

/// Places members as near to their slots as the map and other units let them stand. Gives the work done.
pub(super) fn place_beside_slots(
    world: &World,
    slotless: &[(Comer, Vec2)],
    ground: &mut Ground,
    places: &mut [Place],
) -> u64 {
    let (mut work, mut served) = (0, 0);
    while let Some(&(comer, slot)) = slotless.get(served)
        && let Some(place) = place_beside(world, comer, slot, ground, &mut work)
    {
        places[comer.index] = place;
        served += 1;
    }
    let (rest, centre) =
        (slotless[served..].iter().map(|&(comer, _)| comer), Point { at: ground.centre.at, height: ground.height });
    work + gather(world, rest.collect(), centre, &mut ground.taken, places)
}

/// Places members round a point as a plain order would. Gives the work done.
pub(super) fn gather(
    world: &World,
    mut comers: Vec<Comer>,
    point: Point,
    taken: &mut Discs,
    places: &mut [Place],
) -> u64 {
    let team_of = |comer: &Comer| world.units().teams[comer.row];
    let (mut allowance, nobody) = (Allowance { work_left: u32::MAX, paused: None }, Discs::default());
    comers.sort_by_key(team_of);
    for team in comers.chunk_by(|a, b| team_of(a) == team_of(b)) {
        let as_member = |comer: &Comer| Member::new(comer.index as u32, world.class_of(comer.row), comer.start);
        let mut members: Vec<Member> = team.iter().map(as_member).collect();
        world.planner.assign_goals(&mut members, (point, 0.0), Some(team_of(&team[0])), &nobody, taken, &mut allowance);
        for member in members {
            places[member.number as usize] = Place { spot: member.goal, reachable: member.reachable };
        }
    }
    u64::from(u32::MAX - allowance.work_left)
}

/// `None` once such searches have done the work of a long one. In a packed formation each passes every place.
fn place_beside(world: &World, mut comer: Comer, slot: Vec2, ground: &mut Ground, work: &mut u64) -> Option<Place> {
    let (view, centre) = (world.view_of(ground.leader), ground.centre);
    *work += SIGHT_WORK * SHORTENINGS.len() as u64;
    let nodes_left = u64::from(LONG_SEARCH).checked_sub(*work)? as u32 / WORK_PER_PLACE_NODE;
    let mut on_the_way = SHORTENINGS.into_iter().rev().map(|share| slot.lerp(centre.at, share));
    let at = on_the_way.find(|&at| view.passage(centre, at).is_some()).unwrap_or(centre.at);
    let (mut searcher, seen) = (world.planner.searchers.borrow(), Point { at, height: ground.height });
    let (from, reachable) = searcher.reach.goal_for(world.network_of(comer.row), &mut comer.start, seen);

    let (nobody, mut found) = (Discs::default(), Vec::new());
    let bystanders = world.bystanders_among(comer.row, &nobody);
    let mut search = PlaceSearch { bystanders, taken: &mut ground.taken, places: &mut found, wanted: 1, range: None };
    searcher.fine.work = 0;
    let has_run_out = search.run_until(nodes_left, &mut searcher.fine, &from, None).is_some();
    *work += u64::from(searcher.fine.work * WORK_PER_PLACE_NODE);
    found.first().copied().or((!has_run_out).then_some(from.spot)).map(|spot| Place { spot, reachable })
}
