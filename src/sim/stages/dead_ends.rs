//! Lets out the friends that a unit has driven into a corner, where they bar its way and cannot give any.

use std::collections::{BTreeSet, VecDeque};

use glam::Vec2;

use crate::geometry::{Area, bits, segment_gap_squared};
use crate::hash::Mixer;
use crate::map::Spot;
use crate::nav::NavGrid;
use crate::search::Discs;
use crate::sim::tuning::{FRIEND_LIMIT, HOME_RADIUS, SHUFFLE_TIME, STUCK_TIME};
use crate::sim::units::{Activity, Duty, Home, Tether, Travel};
use crate::sim::world::World;

/// How far from the unit's rim it looks for such friends.
const REACH: f32 = 1.5;
/// How far from the unit it sends them.
const FARTHEST: f32 = 20.0;

impl World {
    /// Gives them the right of way. Idle ones are sent behind the unit, or on to places beside its route. Either may
    /// only lead to the same jam again, so a coin is tossed.
    pub(super) fn let_friends_out(&mut self, row: usize) {
        let (units, mut wedged) = (&self.state.roster.columns, Vec::new());
        let at = units.spot(row).at;
        let ahead = (units.routes[row].aim.at - at).normalize_or_zero();
        self.for_each_within(at, self.kind_of(row).radius + REACH, None, |other, _| {
            let is_stuck = units.precedences[other].yielding.is_on() && units.gaits[other].slow >= STUCK_TIME;
            let is_oncoming =
                units.task(other).is_some() && (units.routes[other].aim.at - units.spot(other).at).dot(ahead) < 0.0;
            let bars = match units.activities[other] {
                Activity::Resting(_) => true,
                Activity::Travelling(travel) => is_oncoming && travel.without_progress > SHUFFLE_TIME,
                _ => false,
            };
            if bars && is_stuck && units.teams[other] == units.teams[row] {
                wedged.extend(((units.spot(other).at - at).dot(ahead) > 0.0).then_some(other));
            }
        });
        if wedged.is_empty() {
            return;
        }
        wedged.sort_unstable();
        self.state.roster.columns.precedences[row].cornered = false;
        let sends_on = Mixer::of_words([self.state.ticks as u32]).is_multiple_of(2);
        let mut taken = Discs::default();
        self.list_units_in(Area::around(at, at, FARTHEST), |_| true, &mut taken);
        for friend in wedged {
            let units = &mut self.state.roster.columns;
            if units.task(friend).is_some() {
                (units.precedences[friend].cornered, units.precedences[friend].committed) = (true, true);
                continue;
            }
            let home = units.duties[friend].home().map_or(Home::loose(units.spot(friend)), Home::widened);
            let beside = sends_on.then(|| self.place_beside(friend, row, &taken)).flatten();
            let Some(spot) = beside.or_else(|| self.place_behind(friend, &home, at, ahead, &taken)) else { continue };
            taken.add(self.disc_of(friend, spot, None));
            let mut unit = self.state.roster.columns.row(friend);
            *unit.duty = Duty::Home(Home { spot, tether: Tether::WayOut, ..home });
            unit.begin(Activity::Travelling(Travel::FRESH));
            (unit.precedence.since, unit.gait.slow) = (self.state.ticks as u32, 0.0);
            unit.ask_for_path();
        }
    }

    /// A place in a friend's home that is not ahead of a unit `at` a point. Free ones come first, and then those
    /// farthest from the unit's line.
    fn place_behind(&self, friend: usize, home: &Home, at: Vec2, ahead: Vec2, taken: &Discs) -> Option<Spot> {
        let (view, kind) = (self.view_of(friend), self.kind_of(friend));
        let places = places_round(view, home.spot, |place| place.distance(home.centre) <= HOME_RADIUS);
        places.filter(|spot| (spot.at - at).dot(ahead) < 0.0).max_by_key(|&spot| {
            let is_free = !taken.overlap(view, spot, kind.radius, kind.body_height);
            (is_free, ahead.perp_dot(spot.at - at).abs().to_bits())
        })
    }

    /// The nearest free place beside a unit's route that a friend can walk to without passing it.
    fn place_beside(&self, friend: usize, row: usize, taken: &Discs) -> Option<Spot> {
        let (units, view, kind) = (&self.state.roster.columns, self.view_of(friend), self.kind_of(friend));
        let (spot, contact) = (units.spot(row), kind.radius + self.kind_of(row).radius);
        let is_on_route = |at: Vec2| {
            let mut legs = units.routes[row].legs(self.state.arena.corners(), spot);
            legs.any(|(from, to)| segment_gap_squared(at, from.spot.at, to.at) < contact * contact)
        };
        let is_open = |place: Vec2| (contact * FRIEND_LIMIT..FARTHEST).contains(&place.distance(spot.at));
        places_round(view, units.spot(friend), is_open)
            .find(|&place| !is_on_route(place.at) && !taken.overlap(view, place, kind.radius, kind.body_height))
    }
}

/// The stand points that connect to a spot over open ones, by the number of steps.
fn places_round(view: NavGrid, from: Spot, is_open: impl Fn(Vec2) -> bool) -> impl Iterator<Item = Spot> {
    let mut queue = VecDeque::from_iter(view.nearest_stand(from));
    let mut seen = BTreeSet::from_iter(queue.iter().copied());
    std::iter::from_fn(move || {
        let node = queue.pop_front()?;
        let steps = bits(view.moves(node)).map(|direction| view.step(node, direction));
        queue.extend(steps.filter(|&next| is_open(view.stand(next).at) && seen.insert(next)));
        Some(view.stand(node))
    })
}
