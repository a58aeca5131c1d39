//! Finds the places of those members of a group that share a size and a surface.

use glam::Vec2;

use super::pairing::pair_up;
use super::places::{PausedSearch, PlaceSearch};
use crate::map::Spot;
use crate::point::Point;
use crate::search::{Bystanders, Destination, Discs, End, Network, Request, Searcher};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    /// The caller's own number for it.
    pub number: u32,
    pub class: usize,
    pub start: End,
    /// Set by [`Placer::place`], like `reachable`.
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
pub(crate) const WORK_PER_PLACE_NODE: u32 = 4;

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

pub(super) struct Placer<'a> {
    pub network: Network<'a>,
    pub bystanders: Bystanders<'a>,
    pub target: Point,
    pub within: f32,
}

impl Placer<'_> {
    /// The party is not empty.
    pub fn place(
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
        let paused = search.run_until(allowance.work_left / WORK_PER_PLACE_NODE, &mut searcher.fine, &centre, paused);
        allowance.work_left =
            allowance.work_left.saturating_sub(searcher.fine.work.saturating_mul(WORK_PER_PLACE_NODE));
        let (class, start) = (first.class as u8, first.start.spot);
        allowance.paused = paused.map(|search| PausedParty { class, start, centre: centre.spot, reachable, search });
        if allowance.paused.is_none() {
            // On a full surface, the rest press in as far as they can.
            places.resize(party.len(), centre.spot);
            let pairs = pair_up(party.iter().map(|member| (member.start.spot.at, member.number)), places);
            let placed: Vec<Member> =
                pairs.map(|(index, goal)| Member { goal, reachable, is_placed: true, ..party[index] }).collect();
            party.copy_from_slice(&placed);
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
