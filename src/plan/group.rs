//! Gives each unit of a group a goal of its own around one target.

use glam::Vec2;

use super::Planner;
use super::pairing::pair_up;
use super::places::{PausedSearch, PlaceSearch};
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
    /// Whether those two have been set.
    pub is_placed: bool,
}

impl Member {
    pub fn new(number: u32, class: usize, start: End) -> Self {
        Self { number, class, start, goal: start.spot, reachable: true, is_placed: false }
    }
}

/// Finding a place is worth this many expansions of a path search.
const WORK_PER_NODE: u32 = 4;

/// The work that giving goals may still take, and where it stopped when it had none left.
pub(crate) struct Allowance {
    pub work_left: u32,
    pub paused: Option<PausedParty>,
}

/// Units of one size and surface whose places are not all found yet.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PausedParty {
    /// The class of its first member and where that stood, by which the party is known again.
    pub class: u8,
    pub start: Spot,
    /// Where the search began, and whether that is at the target.
    pub centre: Spot,
    pub reachable: bool,
    pub search: PausedSearch,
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
        let allowance = &mut Allowance { work_left: u32::MAX, paused: None };
        self.assign_goals(&mut members, (target, within), team, &self.standing, &mut taken, allowance);
        let mut goals = vec![None; units.len()];
        for member in members {
            goals[member.number as usize] = Some(self.view(member.class).position(member.goal));
        }
        Ok(goals)
    }

    /// Sets the goals of as many members as it has work for, and reorders them.
    pub(crate) fn assign_goals(
        &self,
        members: &mut [Member],
        (target, within): (Point, f32),
        team: Option<u32>,
        standing: &Discs,
        taken: &mut Discs,
        allowance: &mut Allowance,
    ) {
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
            member.is_placed = true;
        }
        'kinds: for mut rest in away.chunk_by_mut(|a, b| kind(a) == kind(b)) {
            while let Some(first) = rest.first().copied() {
                // Units on the far side of a target come into range on their own side.
                let bearing = |member: &Member| member.start.spot.at - target.at;
                let is_opposite = |member: &Member| within > 0.0 && bearing(member).dot(bearing(&first)) < 0.0;
                rest.sort_unstable_by_key(|member| (is_opposite(member), member.number));
                let (party, others) = rest.split_at_mut(rest.partition_point(|member| !is_opposite(member)));
                let bystanders = self.bystanders(first.class, team, standing);
                let placer = Placer { network: self.network(first.class, team), bystanders, target, within };
                placer.place(party, &mut searcher, &mut scratch, allowance);
                if allowance.paused.is_some() {
                    break 'kinds;
                }
                rest = others;
            }
        }
        std::mem::swap(taken, &mut scratch.taken);
    }
}

/// Places units that share a size and a surface.
struct Placer<'a> {
    network: Network<'a>,
    bystanders: Bystanders<'a>,
    target: Point,
    within: f32,
}

impl Placer<'_> {
    /// The party is not empty.
    fn place(
        &self,
        party: &mut [Member],
        searcher: &mut Searcher,
        scratch: &mut GroupScratch,
        allowance: &mut Allowance,
    ) {
        searcher.fine.work = 0;
        let (first, GroupScratch { taken, places }) = (party[0], scratch);
        let resumed = allowance.paused.take().filter(|paused| self.is_same_party(paused, &first)).and_then(|paused| {
            let centre = self.network.start_at(Point::of(self.network.view.map, paused.centre))?;
            Some(((centre, paused.reachable), Some(paused.search)))
        });
        let ((centre, reachable), paused) = resumed.unwrap_or_else(|| (self.centre_for(party, searcher), None));

        let range = Some((self.target.at, self.within)).filter(|_| reachable && self.within > 1.0);
        let mut search = PlaceSearch { bystanders: self.bystanders, taken, places, wanted: party.len(), range };
        let paused = search.run_until(allowance.work_left / WORK_PER_NODE, &mut searcher.fine, &centre, paused);
        allowance.work_left = allowance.work_left.saturating_sub(searcher.fine.work.saturating_mul(WORK_PER_NODE));
        let (class, start) = (first.class as u8, first.start.spot);
        allowance.paused = paused.map(|search| PausedParty { class, start, centre: centre.spot, reachable, search });
        if allowance.paused.is_none() {
            // On a full surface, the rest press in as far as they can.
            places.resize(party.len(), centre.spot);
            pair_up(party, places);
            party.iter_mut().for_each(|member| (member.reachable, member.is_placed) = (reachable, true));
        }
    }

    /// Members move, die and come into range while a search is paused.
    fn is_same_party(&self, paused: &PausedParty, first: &Member) -> bool {
        let (network, bearing) = (self.network, |spot: Spot| spot.at - self.target.at);
        let is_on_its_surface = |start: End| network.surface_of(&start) == network.surface_of(&first.start);
        usize::from(paused.class) == first.class
            && (self.within == 0.0 || bearing(paused.start).dot(bearing(first.start.spot)) >= 0.0)
            && network.start_at(Point::of(network.view.map, paused.start)).is_some_and(is_on_its_surface)
    }

    /// Where the search for a party's places begins, and whether that is at the target.
    fn centre_for(&self, party: &[Member], searcher: &mut Searcher) -> (End, bool) {
        let Self { network, target, within, .. } = *self;
        let middle = party.iter().fold(Vec2::ZERO, |sum, member| sum + member.start.spot.at) / party.len() as f32;
        let leader = party.iter().min_by_key(|member| member.start.spot.at.distance_squared(middle).to_bits());
        let mut leader = leader.unwrap_or(&party[0]).start;
        let surface = network.surface_of(&leader);
        let (centre, reachable) = searcher.reach.goal_for(network, &mut leader, target);
        if within == 0.0 {
            return (centre, reachable);
        }
        // Aim a little inside, so that the flood starts in range.
        let from = Point::of(network.view.map, leader.spot);
        let request =
            Request { from, to: Destination::Point(target, (within - 1.0).max(0.0)), exact: false, bystanders: None };
        searcher.solve(network, request);
        let reach = searcher.reach.begin(surface);
        let end = searcher.path.last().and_then(|end| network.tie_where(end.spot(), |to| reach.holds(network, to)));
        let centre = end.filter(|end| reach.holds(network, network.surface_of(end))).unwrap_or(centre);
        (centre, reachable || centre.spot.at.distance(target.at) <= within)
    }
}
