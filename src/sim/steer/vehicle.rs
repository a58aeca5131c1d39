//! Drives a class that has limits: it brakes in time, pivots or swings wide, and backs and fills.
//!
//! Turns are given as the tangent of half their angle, which needs no trigonometry.

use glam::Vec2;

use super::frame::Wish;
use crate::geometry::signed;
use crate::map::Spot;
use crate::nav::NavGrid;
use crate::sim::kinds::Vehicle;
use crate::sim::routes::{Route, Waypoint};
use crate::sim::tuning::{ALIGNED, BEHIND, BOXED_IN_TIME, CORNER_SPEED, FEELER, PARKING, PIVOT_BELOW, SHUNT_TIME};
use crate::sim::units::Gait;

/// Below this turn a vehicle that stands faces the right way.
const SETTLED: f32 = 2e-3;
/// The share of its speed at which it turns on the spot by going to and fro.
const SHUNT_SPEED: f32 = 0.35;

/// The speed from which a vehicle can still take its next corner, and stop at its end.
pub(super) fn route_speed(
    limits: &Vehicle,
    route: &Route,
    corners: &[Waypoint],
    wish: &Wish,
    rolls_on: bool,
    step: f32,
) -> f32 {
    let to_end = if rolls_on { f32::MAX } else { limits.approach_speed(wish.distance + route.beyond, 0.0, step) };
    if wish.distance * 2.0 * limits.acceleration > wish.speed * wish.speed * 2.0 {
        return to_end;
    }
    let Some(after) = route.after_target(corners).filter(|_| route.aim == route.target) else { return to_end };
    let cosine = wish.direction.dot((after.spot.at - route.target.at).normalize_or(wish.direction));
    let share = if route.link.is_some() { CORNER_SPEED } else { alignment(cosine).max(CORNER_SPEED) };
    let on_wheels = (limits.turn_rate * limits.turn_radius).min(wish.pace * 0.6);
    to_end.min(limits.approach_speed(wish.distance, (wish.pace * share).max(on_wheels), step))
}

/// From 0 where tracks pivot to 1 where they drive at full speed.
#[inline]
fn alignment(cosine: f32) -> f32 {
    ((cosine - PIVOT_BELOW) / (ALIGNED - PIVOT_BELOW)).clamp(0.0, 1.0)
}

/// The turn from one direction to another.
#[inline]
fn turn_to(from: Vec2, to: Vec2) -> f32 {
    let (ahead, aside) = (from.dot(to), from.perp_dot(to));
    if ahead > -0.999 { aside / (1.0 + ahead) } else { signed(f32::MAX, aside) }
}

#[inline]
pub(super) fn rotated(heading: Vec2, turn: f32) -> Vec2 {
    if turn == 0.0 { heading } else { heading.rotate(Vec2::new(1.0 - turn * turn, 2.0 * turn)).normalize_or(heading) }
}

/// What the driver does in one step.
#[derive(Clone, Copy, Default)]
pub(super) struct Controls {
    /// Negative in reverse.
    pub speed: f32,
    pub turn: f32,
    /// It turns whether it rolls or not.
    pub pivots: bool,
}

pub(super) struct Driver<'a> {
    pub limits: &'a Vehicle,
    pub view: NavGrid<'a>,
    pub spot: Spot,
    pub heading: Vec2,
    pub step: f32,
}

impl Driver<'_> {
    /// Drives as near to a wish as the limits allow. `gives_up` has wheels pivot.
    pub fn drive(&self, wish: &Wish, gait: &mut Gait, gives_up: bool) -> Controls {
        let (limits, ahead) = (self.limits, self.heading.dot(wish.direction));
        let on_wheels = limits.turn_radius > 0.0 && !gives_up && gait.slow < BOXED_IN_TIME;
        let was_filling = gait.has(Gait::FILLING);
        gait.set(Gait::FILLING, false);
        let controls = if ahead < BEHIND && !was_filling && self.should_reverse(wish, gait, on_wheels) {
            let share = if on_wheels { 1.0 } else { alignment(-ahead) };
            let speed = -wish.speed.min(limits.reverse_speed) * share;
            Controls { speed, turn: turn_to(-self.heading, wish.direction), pivots: !on_wheels }
        } else if on_wheels {
            self.on_wheels(wish, gait, was_filling)
        } else {
            // Any faster, and it would circle the point.
            let circling =
                limits.turn_rate * wish.distance / (2.0 * self.heading.perp_dot(wish.direction).abs() + 1e-6);
            let speed = (wish.speed * alignment(ahead)).min(circling);
            Controls { speed, turn: turn_to(self.heading, wish.direction), pivots: true }
        };
        self.limited(controls, gait.rolling)
    }

    /// Brakes, and turns to face a direction unless that is zero. `clock` is the time in seconds.
    pub fn stand(&self, facing: Vec2, pace: f32, gait: &Gait, clock: f32) -> Controls {
        let turn = if facing == Vec2::ZERO { 0.0 } else { turn_to(self.heading, facing) };
        let speed = (pace * SHUNT_SPEED).min(self.limits.reverse_speed);
        let controls = match turn.abs() < SETTLED {
            true => Controls::default(),
            false if self.limits.turn_radius == 0.0 || speed == 0.0 || gait.slow >= BOXED_IN_TIME => {
                Controls { speed: 0.0, turn, pivots: true }
            }
            false => {
                let goes_forward = ((clock / SHUNT_TIME) as u32).is_multiple_of(2);
                Controls { speed: if goes_forward { speed } else { -speed }, turn, pivots: false }
            }
        };
        self.limited(controls, gait.rolling)
    }

    /// Whether backing up all the way is quicker than turning round, or there is no room for that.
    fn should_reverse(&self, wish: &Wish, gait: &Gait, on_wheels: bool) -> bool {
        let Vehicle { turn_rate, turn_radius, reverse_speed, .. } = *self.limits;
        if reverse_speed == 0.0 {
            return false;
        }
        let turning = std::f32::consts::PI * (1.0 / turn_rate).max(turn_radius / wish.pace);
        let has_room = |side: Vec2| self.view.passage(self.spot, self.spot.at + side * turn_radius).is_some();
        let is_hemmed_in = || ![self.heading.perp(), -self.heading.perp()].into_iter().any(has_room);
        // Once it backs out of an alley, it goes on to the corner.
        let is_backing_out = gait.rolling < 0.0 && wish.distance < 2.0 * turn_radius;
        wish.distance / reverse_speed < turning + wish.distance / wish.pace
            || on_wheels && (is_backing_out || is_hemmed_in())
    }

    fn on_wheels(&self, wish: &Wish, gait: &mut Gait, was_filling: bool) -> Controls {
        let Vehicle { turn_rate, turn_radius, reverse_speed, acceleration, .. } = *self.limits;
        let (ahead, aside) = (self.heading.dot(wish.direction), self.heading.perp_dot(wish.direction));
        let turn = turn_to(self.heading, wish.direction);
        // It cannot reach a point that lies inside its turning circle.
        let distance = wish.distance.min(4.0 * turn_radius);
        let from_centre = Vec2::new(ahead * distance, aside.abs() * distance - turn_radius).length();
        let is_inside = from_centre < turn_radius - if was_filling { 0.0 } else { PARKING * 0.7 };
        if ahead > ALIGNED && !is_inside {
            return Controls { speed: wish.speed, turn, pivots: false };
        }
        let is_open = |sign: f32| {
            let braking = (gait.rolling * sign).max(0.0).powi(2) / (2.0 * acceleration);
            let reach = FEELER + braking.min(turn_radius) + gait.rolling.abs() * self.step;
            let way = rotated(self.heading, signed((reach / (4.0 * turn_radius)).min(1.0), turn)) * sign;
            let is_held_up = gait.slow >= BOXED_IN_TIME * 0.25 && was_filling == (sign < 0.0);
            !is_held_up && self.view.leeway(self.spot, self.spot.at + way * reach).is_some()
        };
        let (speed, can_go_on) = (wish.speed.min(turn_rate * turn_radius), is_open(1.0));
        if reverse_speed > 0.0 && (was_filling || is_inside || !can_go_on) && is_open(-1.0) {
            gait.set(Gait::FILLING, true);
            return Controls { speed: -speed.min(reverse_speed), turn, pivots: false };
        }
        match can_go_on {
            true => Controls { speed, turn: if is_inside && reverse_speed == 0.0 { 0.0 } else { turn }, pivots: false },
            false => Controls { speed: speed * alignment(ahead), turn, pivots: true },
        }
    }

    fn limited(&self, controls: Controls, rolling: f32) -> Controls {
        let (change, most) = (self.limits.acceleration * self.step, (0.5 * self.limits.turn_rate * self.step).min(1e3));
        let speed = controls.speed.clamp(rolling - change, rolling + change);
        let most = if controls.pivots { most } else { most.min(self.turn_over(speed.abs() * self.step)) };
        Controls { speed, turn: controls.turn.clamp(-most, most), ..controls }
    }

    /// The most that wheels turn over a distance.
    #[inline]
    pub fn turn_over(&self, distance: f32) -> f32 {
        if self.limits.turn_radius > 0.0 { distance / (2.0 * self.limits.turn_radius) } else { f32::MAX }
    }
}
