//! Gives each unit of a group a goal of its own around one target.

use glam::Vec2;

use super::Planner;
use super::places::PlaceSearch;
use super::query::check_goal;
use crate::error::{Result, check_count};
use crate::limits::MAX_UNITS;
use crate::map::{ClassId, Spot};
use crate::point::Point;
use crate::profile::zone;
use crate::search::{Bystanders, Destination, Disc, Discs, End, Network, Request, Searcher};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    /// The caller's own number for it.
    pub number: u32,
    pub class: usize,
    pub start: End,
    /// Set by [`Planner::assign_goals`], like `reachable`.
    pub goal: Spot,
    /// Whether it can reach the target itself.
    pub reachable: bool,
    /// Whether it got a place of its own: with a range, one in range.
    pub has_room: bool,
}

impl Member {
    pub fn new(number: u32, class: usize, start: End) -> Self {
        Self { number, class, start, goal: start.spot, reachable: true, has_room: true }
    }
}

#[derive(Debug, Default)]
pub(crate) struct GroupScratch {
    pub taken: Discs,
    pub places: Vec<Spot>,
}

impl Planner {
    /// A goal for each unit of a group, given its class and where it stands.
    ///
    /// The target itself is taken first, then the places nearest to it by foot, on its level while
    /// there is room. Places of [standing units](Self::set_standing) are left out, and units keep
    /// their places relative to each other. With `within` above 0, goals lie just inside that
    /// range. Units that cannot reach the target gather as near as they can. A goal is x, y and
    /// height, or `None` for a class with no place on the map.
    ///
    /// # Errors
    /// If a class belongs to another map, or a number is not finite or `within` is negative.
    pub fn group_goals(
        &self,
        units: &[(ClassId, Point)],
        target: impl Into<Point>,
        within: f32,
    ) -> Result<Vec<Option<[f32; 3]>>> {
        self.group_goals_for(None, units, target, within)
    }

    /// As [`group_goals`](Self::group_goals), through the gates that are open to a team.
    ///
    /// # Errors
    /// If a class belongs to another map, or a number is not finite or `within` is negative.
    pub fn group_goals_for(
        &self,
        team: Option<u32>,
        units: &[(ClassId, Point)],
        target: impl Into<Point>,
        within: f32,
    ) -> Result<Vec<Option<[f32; 3]>>> {
        let target = target.into();
        check_goal(target, within)?;
        check_count("units", units.len(), MAX_UNITS)?;
        let mut members = Vec::with_capacity(units.len());
        for (number, &(class, at)) in (0..).zip(units) {
            at.check("a unit's place")?;
            let start = self.checked_network(class, team)?.start_at(at);
            members.extend(start.map(|start| Member::new(number, class.index(), start)));
        }
        let mut taken = Discs::default();
        taken.reset(&self.map);
        self.assign_goals(&mut members, target, within, team, &self.standing, &mut taken);
        let mut goals = vec![None; units.len()];
        for member in members {
            goals[member.number as usize] = Some(self.view(member.class).position(member.goal));
        }
        Ok(goals)
    }

    /// Sets each member's goal, and reorders them. Gives the work that it took.
    pub(crate) fn assign_goals(
        &self,
        members: &mut [Member],
        target: Point,
        within: f32,
        team: Option<u32>,
        standing: &Discs,
        taken: &mut Discs,
    ) -> u32 {
        zone!("group goals");
        let (mut searcher, mut scratch) = (self.searchers.borrow(), self.group_scratch.borrow());
        std::mem::swap(taken, &mut scratch.taken);
        // Small units take the middle: they can pass between large ones, and not the other way round.
        let kind = |member: &Member| {
            let radius = self.map.classes[member.class].1.radius;
            (radius.to_bits(), self.movers[member.class].nav, self.hierarchy(member.class).surface_of(&member.start))
        };
        let is_away = |member: &Member| within == 0.0 || member.start.spot.at.distance(target.at) > within;
        members.sort_unstable_by_key(|member| (is_away(member), kind(member), member.number));
        let (there, away) = members.split_at_mut(members.partition_point(|member| !is_away(member)));
        for member in there {
            let body_height = self.map.classes[member.class].1.height;
            scratch.taken.add(Disc::new(self.view(member.class), member.goal, body_height, None));
        }
        let mut work = 0_u32;
        for mut rest in away.chunk_by_mut(|a, b| kind(a) == kind(b)) {
            while let Some(first) = rest.first().copied() {
                // Units on the far side of a target come into range on their own side.
                let bearing = |member: &Member| member.start.spot.at - target.at;
                let is_opposite = |member: &Member| within > 0.0 && bearing(member).dot(bearing(&first)) < 0.0;
                rest.sort_unstable_by_key(|member| (is_opposite(member), member.number));
                let (party, others) = rest.split_at_mut(rest.partition_point(|member| !is_opposite(member)));
                let bystanders = self.bystanders(first.class, team, standing);
                searcher.fine.work = 0;
                place_party(
                    self.network(first.class, team),
                    bystanders,
                    party,
                    (target, within),
                    &mut searcher,
                    &mut scratch,
                );
                (rest, work) = (others, work.saturating_add(searcher.fine.work.saturating_mul(4)));
            }
        }
        std::mem::swap(taken, &mut scratch.taken);
        work
    }
}

/// Places units that share a size and a surface.
fn place_party(
    network: Network,
    bystanders: Bystanders,
    party: &mut [Member],
    (target, within): (Point, f32),
    searcher: &mut Searcher,
    scratch: &mut GroupScratch,
) {
    let middle = party.iter().fold(Vec2::ZERO, |sum, member| sum + member.start.spot.at) / party.len() as f32;
    let leader = party.iter().min_by_key(|member| member.start.spot.at.distance_squared(middle).to_bits());
    let Some(mut leader) = leader.map(|member| member.start) else { return };
    let surface = network.surface_of(&leader);
    let (mut centre, mut reachable) = searcher.reach.goal_for(network, &mut leader, target);
    let mut range = None;
    if within > 0.0 {
        // Aim a little inside, so that the flood starts in range.
        let from = Point::of(network.view.map, leader.spot);
        let request =
            Request { from, to: Destination::Point(target, (within - 1.0).max(0.0)), exact: false, bystanders: None };
        searcher.solve(network, request);
        let reach = searcher.reach.begin(surface);
        let end = searcher.path.last().and_then(|end| network.tie_where(end.spot(), |to| reach.holds(network, to)));
        centre = end.filter(|end| reach.holds(network, network.surface_of(end))).unwrap_or(centre);
        reachable |= centre.spot.at.distance(target.at) <= within;
        range = Some((target.at, within)).filter(|_| reachable && within > 1.0);
    }
    let GroupScratch { taken, places } = scratch;
    PlaceSearch { bystanders, taken, places, wanted: party.len(), range }.run(&mut searcher.fine, &centre);
    party.iter_mut().enumerate().for_each(|(index, member)| member.has_room = index < places.len());
    // On a full surface, the rest press in as far as they can.
    places.resize(party.len(), centre.spot);
    party.iter_mut().for_each(|member| member.reachable = reachable);
    pair_up(party, places);
}

/// Halves units and places alike, across the longer side of the places, down to single pairs.
fn pair_up(members: &mut [Member], places: &mut [Spot]) {
    if let ([member], [place]) = (&mut *members, &*places) {
        member.goal = *place;
        return;
    }
    let (low, high) =
        places.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), spot| (low.min(spot.at), high.max(spot.at)));
    let (axis, half) = (usize::from(high.y - low.y > high.x - low.x), places.len() / 2);
    // No coordinate is negative, so their bits sort as they do.
    let key = |spot: &Spot, last: u32| {
        let both = u64::from(spot.at.x.to_bits()) << 32 | u64::from(spot.at.y.to_bits());
        u128::from(both.rotate_left(32 * axis as u32)) << 32 | u128::from(last)
    };
    members.select_nth_unstable_by_key(half, |member| key(&member.start.spot, member.number));
    places.select_nth_unstable_by_key(half, |spot| key(spot, spot.node));
    let (members, places) = (members.split_at_mut(half), places.split_at_mut(half));
    pair_up(members.0, places.0);
    pair_up(members.1, places.1);
}
