//! Units without an order: they part, go back to where their last one ended, and fall asleep.

use glam::Vec2;

use super::{Thinker, Verdict};
use crate::sim::steer::felt;
use crate::sim::tuning::{DEADLOCKED, HELD_TIME, HOME_RADIUS, ON_POINT, TOUCH};
use crate::sim::units::{Activity, Duty, Home, Tether, flag};

/// A unit this far outside a loose home walks back. Together they stay within the promised 5 cells.
const HOME_SLACK: f32 = 0.7;
/// On its way back it stops this share of its home's radius from the centre.
const WELL_INSIDE: f32 = 0.75;
/// The cells by which its home then grows in each beat, if it finds none.
const LOOSENING: f32 = 0.05;
/// A walk within its home, to the very spot, counts as this many returns.
const TIDYING_COST: u8 = 3;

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
        if steps_left == 0 && self.is_still() && self.has_turned() {
            self.say(Verdict::Sleep);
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
        let (can_walk, may_try) = (gait.factor > 0.0, home.is_none_or(|home| home.moves > 0));
        if self.felt.has(felt::PILED) && gait.has(flag::FRESH) && can_walk && may_try {
            return self.say(Verdict::Piled);
        }
        if self.felt.has(felt::SQUEEZED) && can_walk && may_try {
            if gait.slow > DEADLOCKED && !self.felt.has(felt::MOVER_NEAR) {
                self.say(Verdict::Wedged);
            }
            return;
        }
        if can_walk && self.felt.has(felt::SQUEEZED) && self.loosen_home() {
            return;
        }
        // It walks back only while it could move again, should it find no room there.
        if let Some(home) = home.filter(|home| can_walk && may_try && home.returns > 0 && self.is_away_from(home)) {
            // Near by, it lets the last of those that it made way for go by first. From afar it has a turn to wait for.
            if gait.stalled > HELD_TIME || home.excess(self.unit.at()) > HOME_SLACK {
                let cost = if home.excess(self.unit.at()) > 0.0 { 1 } else { TIDYING_COST };
                *self.unit.duty = Duty::Home(Home { returns: home.returns.saturating_sub(cost), ..home });
                self.unit.set_off();
            }
            return;
        }
        let presses_on = can_walk && self.felt.has(felt::SQUEEZED) && gait.has(flag::FRESH);
        if self.is_still() && self.has_turned() && !presses_on {
            self.say(Verdict::Sleep);
        }
    }

    /// With no free place in reach, it lets itself be pushed farther from home rather than overlap. Says whether it has.
    fn loosen_home(&mut self) -> bool {
        let spot = self.unit.spot();
        match self.unit.duty.home_mut() {
            Some(home) if home.radius < HOME_RADIUS + HOME_SLACK => {
                home.radius = (home.radius + LOOSENING).min(HOME_RADIUS + HOME_SLACK);
            }
            Some(home) if home.excess(spot.at) > TOUCH => (home.spot, home.centre) = (spot, spot.at),
            _ => return false,
        }
        true
    }

    fn is_away_from(&self, home: &Home) -> bool {
        let spot = self.unit.spot();
        let is_off = match home.tether {
            Tether::Loose => home.excess(spot.at) > HOME_SLACK,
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
        let is_inside =
            self.unit.at().distance(home.centre) < home.radius * WELL_INSIDE && self.unit.remaining() < HOME_RADIUS;
        home.tether != Tether::Slot && (is_inside || has_no_room) && !self.is_on_another_storey(home)
    }
}
