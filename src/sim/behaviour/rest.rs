//! Units without an order: they part, go back to where their last one ended, and fall asleep.

use glam::Vec2;

use super::{Thinker, Verdict};
use crate::sim::steer::felt;
use crate::sim::tuning::{DEADLOCKED, HELD_TIME, HOME_RADIUS, ON_POINT, PATIENCE, SLACK, TOUCH};
use crate::sim::units::{Activity, Home, Tether, flag};

impl Thinker<'_, '_> {
    fn is_still(&self) -> bool {
        self.unit.gait.velocity == Vec2::ZERO && self.unit.gait.rolling == 0.0 && *self.unit.velocity == [0.0; 2]
    }

    fn has_turned(&self) -> bool {
        let facing = *self.unit.facing;
        facing == Vec2::ZERO || facing.distance(Vec2::from(*self.unit.heading)) < ON_POINT
    }

    pub(super) fn hold(&mut self, steps_left: u16) {
        *self.unit.activity = Activity::Holding(steps_left.saturating_sub(1));
        if steps_left == 0 {
            self.doze(Verdict::Sleep);
        }
    }

    pub(super) fn unfold(&mut self) {
        if self.unit.remaining() < TOUCH || self.unit.gait.slow > HELD_TIME || self.unit.gait.factor == 0.0 {
            self.unit.drop_route();
            self.unit.begin(Activity::Resting);
        }
    }

    pub(super) fn rest(&mut self) {
        let (gait, home) = (*self.unit.gait, self.unit.duty.home());
        let (is_squeezed, is_claimed) = (self.felt.has(felt::SQUEEZED), home.is_none_or(|home| home.is_claimed()));
        let away = home.filter(|home| self.is_away_from(home));
        match away {
            _ if gait.factor == 0.0 => self.doze(Verdict::Sleep),
            _ if is_claimed && self.felt.has(felt::PILED) && gait.has(flag::FRESH) => self.say(Verdict::Piled),
            None if !is_squeezed => self.doze(Verdict::Sleep),
            // It leaves the others time to settle before it takes what room they have left.
            _ if !is_claimed && gait.stalled > PATIENCE => self.doze(Verdict::LastLook { is_squeezed }),
            _ if !is_claimed => {}
            // Near by, it lets the last of those that it made way for go by first. From afar it has a turn to wait for.
            Some(home) if !is_squeezed && (gait.stalled > HELD_TIME || home.calls_back(self.unit.at())) => {
                self.say(Verdict::Displaced)
            }
            _ if !is_squeezed => {}
            _ if gait.slow > DEADLOCKED && !self.felt.has(felt::MOVER_NEAR) => self.say(Verdict::Wedged),
            _ => {}
        }
    }

    fn doze(&mut self, verdict: Verdict) {
        if self.is_still() && self.has_turned() {
            self.say(verdict);
        }
    }

    fn is_away_from(&self, home: &Home) -> bool {
        let spot = self.unit.spot();
        let is_off = match home.tether {
            Tether::Loose => home.excess(spot.at) > SLACK,
            Tether::InRange => home.excess(spot.at) > 1e-3,
            Tether::Slot => {
                spot.at.distance(home.spot.at) > TOUCH + if self.kind.is_vehicle { self.kind.radius } else { 0.0 }
            }
        };
        is_off || self.is_on_another_storey(home)
    }

    fn is_on_another_storey(&self, home: &Home) -> bool {
        let (map, node) = (self.view.map, *self.unit.node);
        // A few cells from a place on a wall top may be down its stairs.
        let is_on_an_edge = !self.view.has(home.spot.node, crate::nav::flag::ROOMY);
        let is_below = map.node_height(home.spot.node) - map.node_height(node) > self.kind.max_step * 0.25;
        !self.view.is_level(home.spot.node, node) && map.layer_of(home.spot.node) != map.layer_of(node)
            || is_on_an_edge && is_below
    }

    pub(super) fn is_well_inside(&self, home: &Home) -> bool {
        let has_no_room = self.felt.has(felt::TOUCHES_STANDING) && home.excess(self.unit.at()) < 0.0;
        let is_inside = self.unit.at().distance(home.centre) < home.radius / 2.0 && self.unit.remaining() < HOME_RADIUS;
        home.tether != Tether::Slot && (is_inside || has_no_room) && !self.is_on_another_storey(home)
    }
}
