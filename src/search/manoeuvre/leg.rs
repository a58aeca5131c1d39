//! How a vehicle can move, and the arcs and straights that it drives.

use glam::Vec2;

use crate::map::{Class, Spot};

/// The cells before a corner, in turning radii, that it takes to swing wide or to line up for a gap.
const RUN_UP: f32 = 3.2;
/// The least run-up, in cells, which is what a tight circle needs for its body.
const LEAST_RUN_UP: f32 = 2.0;
/// What a cell in reverse may cost. Below this range a vehicle would back up for no gain that a player sees, and above
/// it would rather circle the town.
const REVERSE_COSTS: (f32, f32) = (1.25, 4.0);
/// What a cell of arc costs, so that of two equal ways the straighter wins.
const ARC_COST: f32 = 1.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub spot: Spot,
    /// Of length 1.
    pub heading: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gear {
    Forward,
    Reverse,
}

impl Gear {
    /// 1 forwards, and -1 in reverse.
    #[inline]
    pub fn sign(self) -> f32 {
        if self == Self::Forward { 1.0 } else { -1.0 }
    }
}

/// A straight, or an arc of at most a right angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leg {
    pub from: Pose,
    pub to: Pose,
    pub gear: Gear,
    pub length: f32,
    /// The radians that a cell forwards turns the heading, from +x towards +y. A cell in reverse turns it back.
    pub curvature: f32,
}

impl Leg {
    /// The place and the heading so many cells along it.
    pub fn after(&self, cells: f32) -> (Vec2, Vec2) {
        let (Pose { spot, heading }, rolled) = (self.from, cells * self.gear.sign());
        if cells >= self.length {
            (self.to.spot.at, self.to.heading)
        } else if self.curvature == 0.0 {
            (spot.at.lerp(self.to.spot.at, cells / self.length), heading)
        } else {
            let turned = heading.rotate(rotation(rolled * self.curvature));
            (spot.at + (heading - turned).perp() / self.curvature, turned)
        }
    }
}

/// The vector that turns others by an angle. `libm` gives the same bits on every platform.
#[inline]
pub(super) fn rotation(radians: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(radians);
    Vec2::new(cos, sin)
}

/// The radians from one direction to another, between -π and π.
#[inline]
pub(super) fn angle_between(from: Vec2, to: Vec2) -> f32 {
    // Adding zero drops the sign of a zero, which snapshots do not keep.
    libm::atan2f(from.perp_dot(to) + 0.0, from.dot(to) + 0.0)
}

/// What a manoeuvre needs to know of a class. Its costs are in cells driven forwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Chassis {
    pub(super) radius: f32,
    /// That of a cell in reverse, if it can back up.
    pub(super) reverse_cost: Option<f32>,
}

impl Chassis {
    /// `None` for a class that can pivot.
    pub fn of(class: &Class) -> Option<Self> {
        let reverse_speed = Some(class.reverse_speed()).filter(|&speed| speed > 0.0);
        let reverse_cost = reverse_speed.map(|speed| (class.speed() / speed).clamp(REVERSE_COSTS.0, REVERSE_COSTS.1));
        (class.turn_radius() > 0.0).then_some(Self { radius: class.turn_radius(), reverse_cost })
    }

    /// The same with a wider circle, which leaves a driver some lock to correct with.
    pub fn eased(self, factor: f32) -> Self {
        Self { radius: self.radius * factor, ..self }
    }

    /// A manoeuvre takes in the corners that lie within so many cells along the route.
    pub fn run_up(self) -> f32 {
        (RUN_UP * self.radius).max(LEAST_RUN_UP)
    }

    pub(super) fn gears(self) -> impl Iterator<Item = Gear> + Clone {
        [Gear::Forward, Gear::Reverse].into_iter().take(1 + usize::from(self.reverse_cost.is_some()))
    }

    /// The cost of stopping to change gear, if that is needed.
    #[inline]
    pub(super) fn shift_cost(self, from: Option<Gear>, to: Gear) -> f32 {
        if from.is_some_and(|from| from != to) { self.radius.max(1.0) } else { 0.0 }
    }

    #[inline]
    pub(super) fn rolling_cost(self, gear: Gear, length: f32, is_arc: bool) -> f32 {
        let rate = if gear == Gear::Forward { 1.0 } else { self.reverse_cost.unwrap_or(f32::INFINITY) };
        length * rate * if is_arc { ARC_COST } else { 1.0 }
    }
}
