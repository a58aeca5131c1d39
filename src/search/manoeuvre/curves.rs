//! The ways from a pose to a point or another pose on open ground: up to three arcs and straights, each in either gear.

use std::f32::consts::TAU;

use glam::Vec2;

use super::leg::{Chassis, Gear, Pose, angle_between};

/// A turn by fewer radians, or a straight of fewer cells, is left out.
const NEGLIGIBLE: f32 = 1e-3;
/// The two ways to steer. With 1, driving forwards turns the heading from +x towards +y.
pub(super) const SIDES: [f32; 2] = [1.0, -1.0];

/// An arc or a straight that has not been tested, by where it ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub to: Vec2,
    pub heading: Vec2,
    /// One of the [`SIDES`], or 0 for a straight.
    pub side: f32,
    pub gear: Gear,
    pub length: f32,
}

impl Piece {
    /// Backwards if `length` is negative.
    #[inline]
    pub fn straight(to: Vec2, heading: Vec2, length: f32) -> Self {
        let gear = if length < 0.0 { Gear::Reverse } else { Gear::Forward };
        Self { to, heading, side: 0.0, gear, length: length.abs() }
    }

    #[inline]
    pub fn is_negligible(&self, chassis: Chassis) -> bool {
        self.length < NEGLIGIBLE * if self.side == 0.0 { 1.0 } else { chassis.radius }
    }
}

/// A turning circle. Its centre is measured from the start, so that far corners of a large map keep their precision.
#[derive(Clone, Copy)]
struct Circle {
    centre: Vec2,
    side: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Curves {
    pub chassis: Chassis,
    pub from: Pose,
}

impl Curves {
    /// Offers each arc after which the nose or the tail points at `point`, with the straight that leads there.
    pub fn to_point(self, point: Vec2, straight_gear: Gear, mut offer: impl FnMut([Piece; 2])) {
        let target = Circle { centre: point - self.from.spot.at, side: 0.0 };
        for first in SIDES.map(|side| self.circle(Vec2::ZERO, self.from.heading, side)) {
            if let Some((heading, length)) = self.tangent(first, target, straight_gear) {
                let straight = Piece::straight(point, heading, length);
                self.arcs(first, self.from.heading, heading).for_each(|arc| offer([arc, straight]));
            }
        }
    }

    /// Offers the ways to a pose that are an arc, a straight or another arc, and a last arc.
    pub fn to_pose(self, at: Vec2, heading: Vec2, mut offer: impl FnMut([Piece; 3])) {
        for first in SIDES.map(|side| self.circle(Vec2::ZERO, self.from.heading, side)) {
            for last in SIDES.map(|side| self.circle(at - self.from.spot.at, heading, side)) {
                let mut join = |enter: Vec2, middle: &[Option<Piece>], leave: Vec2| {
                    let closing = self.arcs(last, leave, heading).map(|arc| Piece { to: at, ..arc });
                    for opening in self.arcs(first, self.from.heading, enter) {
                        for &middle in middle.iter().flatten() {
                            closing.clone().for_each(|closing| offer([opening, middle, closing]));
                        }
                    }
                };
                for (along, length) in self.chassis.gears().filter_map(|gear| self.tangent(first, last, gear)) {
                    join(along, &[Some(Piece::straight(self.point_on(last, along), along, length))], along);
                }
                for between in self.circles_between(first, last).into_iter().flatten() {
                    let [enter, leave] = [first, last]
                        .map(|outer| (between.centre - outer.centre).perp() * (outer.side * 0.5 / self.chassis.radius));
                    let mut arcs = self.arcs(between, enter, leave);
                    join(enter, &[arcs.next(), arcs.next()], leave);
                }
            }
        }
    }

    #[inline]
    fn circle(self, offset: Vec2, heading: Vec2, side: f32) -> Circle {
        Circle { centre: offset + heading.perp() * (side * self.chassis.radius), side }
    }

    #[inline]
    fn point_on(self, circle: Circle, heading: Vec2) -> Vec2 {
        self.from.spot.at + (circle.centre - heading.perp() * (circle.side * self.chassis.radius))
    }

    /// The heading on the straight that leads from one circle to another in a gear, and its length, which is negative
    /// in reverse.
    #[inline]
    fn tangent(self, from: Circle, to: Circle, gear: Gear) -> Option<(Vec2, f32)> {
        let (apart, aside) = (to.centre - from.centre, (to.side - from.side) * self.chassis.radius);
        let square = apart.length_squared() - aside * aside;
        if square < -NEGLIGIBLE * self.chassis.radius {
            return None;
        }
        let length = square.max(0.0).sqrt() * gear.sign();
        Some(((apart * length - apart.perp() * aside).normalize_or(self.from.heading), length))
    }

    /// The two circles that touch both, and turn the other way.
    fn circles_between(self, first: Circle, last: Circle) -> Option<[Circle; 2]> {
        let (along, apart) = (last.centre - first.centre).normalize_and_length();
        let square = 4.0 * self.chassis.radius * self.chassis.radius - 0.25 * apart * apart;
        let middle = first.centre.midpoint(last.centre);
        let circle = |side: f32| Circle { centre: middle + along.perp() * (side * square.sqrt()), side: -first.side };
        (first.side == last.side && square > 0.0 && apart > NEGLIGIBLE).then(|| SIDES.map(circle))
    }

    /// The arcs of a circle from one heading to another: forwards, and in reverse if that is the short way round.
    #[inline]
    fn arcs(self, circle: Circle, from: Vec2, to: Vec2) -> impl Iterator<Item = Piece> + Clone + use<> {
        let (turn, radius) = (angle_between(from, to) * circle.side, self.chassis.radius);
        let arc = |gear, turn: f32| Piece {
            to: self.point_on(circle, to),
            heading: to,
            side: circle.side,
            gear,
            length: turn * radius,
        };
        let is_behind = turn <= -NEGLIGIBLE;
        let backwards = (is_behind && self.chassis.reverse_cost.is_some()).then(|| arc(Gear::Reverse, -turn));
        [arc(Gear::Forward, if is_behind { turn + TAU } else { turn.abs() })].into_iter().chain(backwards)
    }
}
