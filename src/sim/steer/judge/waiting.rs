//! The units that are not on their way on an order: idle, holding, barred or in range.

use super::Judge;
use glam::Vec2;

use crate::point::Point;
use crate::sim::steer::frame::Verdict;
use crate::sim::tuning::*;
use crate::sim::units::{Activity, Duty, Home, Rest, Tether, Travel};

/// A unit that is this far outside its home walks back.
const HOME_SLACK: f32 = 0.02;
/// The share of its home's radius at which it then stops, and that at which it does if it meets standing units.
const WELL_INSIDE: f32 = 0.3;
const JUST_INSIDE: f32 = 0.9;

impl Judge<'_, '_> {
    pub(super) fn otherwise(&mut self) -> Option<Verdict> {
        let is_shoved = self.unit.gait.shoved > 0;
        if let Some(home) = self.unit.duty.home_mut().filter(|_| self.response.order_near) {
            (home.returns, home.far_returns) = (HOME_RETURNS, FAR_RETURNS);
        }
        match *self.unit.activity {
            Activity::Resting(rest) => return self.at_rest(rest).filter(|_| !is_shoved),
            Activity::Holding(_) if is_shoved => {}
            Activity::Holding(left) => {
                *self.unit.activity = Activity::Holding(left.saturating_sub(1));
                return (left <= 1).then_some(Verdict::Sleep);
            }
            Activity::Travelling(travel) => {
                self.on_way_home(travel);
                return self.has_wedged_friends_in().then_some(Verdict::LetOut);
            }
            Activity::Unfolding(place)
                if place.distance(self.unit.spot().at) < PARKING || self.me.is_stuck() || self.wish.pace == 0.0 =>
            {
                self.unit.begin(Activity::IDLE);
            }
            Activity::InRange if !self.is_in_range() => {
                self.unit.begin(Activity::Travelling(Travel::FRESH));
                self.unit.ask_for_path();
            }
            Activity::AwaitingRoom if self.is_in_range() && !self.response.squeezed => {
                self.engage();
            }
            Activity::Barred(waited) => return self.barred(waited + self.frame.clock.step),
            _ => {}
        }
        None
    }

    fn at_rest(&mut self, mut rest: Rest) -> Option<Verdict> {
        let (response, is_still) =
            (self.response, self.unit.gait.velocity == Vec2::ZERO && self.unit.gait.rolling == 0.0);
        let speed = self.unit.gait.velocity.length() / self.me.radius;
        let is_new = rest.quiet == 0.0;
        let must_get_free = rest.count(self.frame.clock.step, speed, response.squeezed, response.mover_near);
        *self.unit.activity = Activity::Resting(rest);
        if is_new && response.piled as usize >= PILE {
            return Some(Verdict::Piled);
        }
        if response.squeezed && !response.mover_near {
            self.give_up_a_crowded_home(rest.quiet);
        }
        let can_walk = self.wish.pace > 0.0;
        match self.unit.duty.home().filter(|_| can_walk).and_then(|home| self.next_return(home, must_get_free)) {
            Some(home) if rest.quiet > QUIET_TIME => {
                *self.unit.duty = Duty::Home(home);
                self.unit.begin(Activity::Travelling(Travel::FRESH));
                (self.unit.precedence.since, self.unit.precedence.demoted) = (self.frame.tick as u32, false);
                self.unit.ask_for_path();
                None
            }
            Some(_) => None,
            None if must_get_free => None,
            None => {
                let facing = self.unit.duty.home().map_or(Vec2::ZERO, |home| home.facing);
                let is_turning =
                    can_walk && facing != Vec2::ZERO && facing.distance(Vec2::from(*self.unit.heading)) > 0.01;
                (is_still && !is_turning && !self.unit.precedence.yielding.is_on()).then_some(Verdict::Sleep)
            }
        }
    }

    /// Its home with one return less, if it is to walk back.
    fn next_return(&self, home: Home, must_get_free: bool) -> Option<Home> {
        let is_far = self.unit.spot().at.distance(home.widened().centre) > TOO_FAR_FROM_HOME;
        match home.returns {
            0 => (is_far && home.has_arrived && home.far_returns > 0)
                .then(|| Home { far_returns: home.far_returns - 1, ..home }),
            _ if must_get_free => None,
            returns => self.is_away_from(&home, 1.0).then_some(Home { returns: returns - 1, ..home }),
        }
    }

    /// A unit that is squeezed out of its home would only squeeze another out, so it goes back only from afar.
    fn give_up_a_crowded_home(&mut self, quiet: f32) {
        let may_go =
            |home: &Home| home.tether == Tether::Loose || home.tether == Tether::InRange && quiet > RANGE_PATIENCE;
        let Some(home) = self.unit.duty.home().filter(|home| may_go(home) && self.is_away_from(home, 1.0)) else {
            return;
        };
        *self.unit.duty = Duty::Home(Home { returns: home.returns.min(1), ..home.widened() });
    }

    /// `share` is below 1 for a unit on its way back, which goes well inside.
    fn is_away_from(&self, home: &Home, share: f32) -> bool {
        let (spot, is_vehicle) = (self.unit.spot(), self.frame.kind(self.me.class.into()).vehicle.is_some());
        let is_off = match home.tether {
            Tether::WayOut => true,
            // To swing round would take wheels farther than they are.
            _ if self.frame.kind(self.me.class.into()).has_turning_circle() => {
                spot.at.distance(home.spot.at) > (HOME_RADIUS + HOME_SLACK) * (0.75 + 0.25 * share)
            }
            Tether::Slot => {
                spot.at.distance(home.spot.at) > SLOT_SLACK * share + if is_vehicle { self.me.radius } else { 0.0 }
            }
            Tether::Loose => spot.at.distance(home.centre) > (home.radius + HOME_SLACK) * share,
            Tether::InRange => spot.at.distance(home.centre) > home.radius * (0.75 + 0.25 * share) + HOME_SLACK * 0.01,
        };
        is_off
            || !self.view.is_level(home.spot.node, spot.node)
                && self.view.map.layer_of(home.spot.node) != self.view.map.layer_of(spot.node)
    }

    fn on_way_home(&mut self, mut travel: Travel) {
        if *self.unit.wait > 0 {
            return;
        }
        let remaining = self.unit.route.remaining(self.unit.spot().at);
        travel.count(self.stride(remaining, f32::MAX));
        *self.unit.activity = Activity::Travelling(travel);
        // To plough on through a crowd would only push others out of their homes.
        let depth = if self.response.touching > 0 { JUST_INSIDE } else { WELL_INSIDE };
        let is_back =
            remaining < self.on_point() || self.unit.duty.home().is_none_or(|home| !self.is_away_from(&home, depth));
        let is_at_a_link = self.unit.route.link.is_some();
        let is_urgent = self.unit.duty.is_urgent_return();
        // To press on would only squeeze another out.
        let is_full = !is_back
            && !is_urgent
            && self.wish.is_near
            && self.response.squeezed
            && travel.without_progress > RETURN_STUCK_TIME;
        if is_back
            || is_full
            || is_at_a_link
            || self.unit.gait.slow > RETURN_STUCK_TIME && !is_urgent
            || travel.without_flow > RETURN_PATIENCE
            || travel.without_progress > RETURN_PATIENCE + if self.is_excused { SHUFFLE_TIME } else { 0.0 }
        {
            // A way home that is barred is likely to stay so.
            if let Some(home) = self.unit.duty.home_mut() {
                home.returns = if is_full { 0 } else { home.returns >> u8::from(!is_back) };
                if home.tether == Tether::WayOut {
                    let outside =
                        (home.excess(home.spot.at) > 0.0).then_some(Point::at_height(home.centre, *self.unit.height));
                    home.spot = outside.and_then(|centre| self.view.closest_clear(centre)).unwrap_or(home.spot);
                    home.tether = Tether::Loose;
                }
            }
            self.unit.drop_route();
            self.unit.begin(Activity::IDLE);
        } else if self.is_lost(self.frame.clock.beat_of(self.frame.step, self.unit.id.index), &travel) {
            self.unit.ask_for_path();
        }
    }

    /// One try from afar has failed, and the next is stuck too. It has more left for when the way is clear.
    fn has_wedged_friends_in(&self) -> bool {
        let is_second_try = |home: Home| home.far_returns == FAR_RETURNS - 2 && home.tether != Tether::WayOut;
        matches!(*self.unit.activity, Activity::Travelling(travel) if travel.without_flow > RETURN_STUCK_TIME)
            && self.unit.duty.home().is_some_and(is_second_try)
    }

    fn barred(&mut self, waited: f32) -> Option<Verdict> {
        *self.unit.activity = Activity::Barred(waited);
        if waited > PATIENCE {
            return Some(Verdict::GaveUp);
        }
        // The members of an order ask together, so that one search serves them all.
        let order = self.unit.duty.task().map_or(0, |task| task.order);
        let is_due = self.frame.clock.is_due(self.frame.tick, BARRED_RETRY_TIME, order) && *self.unit.wait == 0;
        is_due.then(|| self.replan())
    }
}
