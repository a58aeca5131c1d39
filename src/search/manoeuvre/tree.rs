//! The poses that a search has come to, each with the leg that led there.

use std::f32::consts::FRAC_PI_2;

use super::curves::Piece;
use super::leg::{Chassis, Gear, Leg, Pose};
use super::track::Track;

/// Rounding may take a right angle this far.
const RIGHT_ANGLE: f32 = FRAC_PI_2 * 1.001;

#[derive(Clone, Copy, Debug)]
pub(super) struct Twig {
    pub pose: Pose,
    /// That of its leg. At the root, how the vehicle rolls.
    pub gear: Option<Gear>,
    pub cost: f32,
    parent: usize,
    side: f32,
    length: f32,
}

/// Twig 0 is its root.
#[derive(Debug, Default)]
pub(super) struct Tree {
    pub twigs: Vec<Twig>,
}

impl Tree {
    pub fn plant(&mut self, pose: Pose, gear: Option<Gear>) {
        self.twigs.clear();
        self.twigs.push(Twig { pose, gear, cost: 0.0, parent: 0, side: 0.0, length: 0.0 });
    }

    /// Adds the twig at which `length` cells of a piece end.
    pub fn add(&mut self, chassis: Chassis, parent: usize, piece: &Piece, (pose, length): (Pose, f32)) -> usize {
        let (Twig { gear, cost, .. }, side) = (self.twigs[parent], piece.side);
        let cost = cost + chassis.shift_cost(gear, piece.gear) + chassis.rolling_cost(piece.gear, length, side != 0.0);
        self.twigs.push(Twig { pose, gear: Some(piece.gear), cost, parent, side, length });
        self.twigs.len() - 1
    }

    /// Drives some pieces from a twig, and gives the twig at their end if they are open.
    pub fn grow(&mut self, track: &Track, chassis: Chassis, mut twig: usize, pieces: &[Piece]) -> Option<usize> {
        let quarter = FRAC_PI_2 * chassis.radius;
        for mut rest in pieces.iter().copied().filter(|piece| !piece.is_negligible(chassis)) {
            while rest.length > 0.0 {
                let (from, mut piece) = (self.twigs[twig].pose, rest);
                if rest.side != 0.0 && rest.length > RIGHT_ANGLE * chassis.radius {
                    let heading = from.heading.perp() * (rest.side * rest.gear.sign());
                    let to = from.spot.at + (from.heading - heading).perp() * (rest.side * chassis.radius);
                    piece = Piece { to, heading, length: quarter, ..rest };
                }
                let reached = Some(track.roll(from, &piece)).filter(|reached| reached.1 == piece.length)?;
                twig = self.add(chassis, twig, &piece, reached);
                rest.length -= piece.length;
            }
        }
        Some(twig)
    }

    /// Adds the legs from the root to a twig, with those that go on alike made one.
    pub fn unroll(&self, chassis: Chassis, mut twig: usize, legs: &mut Vec<Leg>) {
        let first = legs.len();
        while let Twig { pose: to, gear: Some(gear), parent, side, length, .. } = self.twigs[twig]
            && twig != 0
        {
            let mut from = self.twigs[parent].pose;
            // A negligible turn before a straight was left out.
            from.heading = if side == 0.0 { to.heading } else { from.heading };
            let leg = Leg { from, to, gear, length, curvature: side / chassis.radius };
            let goes_on = |next: &&mut Leg| {
                (next.gear, next.curvature, next.from) == (gear, leg.curvature, to)
                    && (length + next.length) * leg.curvature.abs() <= RIGHT_ANGLE
            };
            match legs[first..].last_mut().filter(goes_on) {
                Some(next) => (next.from, next.length) = (from, length + next.length),
                None => legs.push(leg),
            }
            twig = parent;
        }
        legs[first..].reverse();
    }
}
