//! Tries the ways onto the route that open ground would allow, the cheapest first.

use glam::Vec2;

use super::{Place, Stage};
use crate::search::manoeuvre::curves::{Curves, Piece};
use crate::search::manoeuvre::leg::Gear;

/// Where a vehicle may come onto a leg: in turning radii along it, from the point that is abreast of it.
const JOINS: [f32; 3] = [-1.0, 0.7, 2.5];
/// The same for a vehicle that has not come to the leg yet. A gap often begins at the corner.
const JOINS_AT_CORNER: [f32; 3] = [-1.0, 0.0, 0.4];
/// A shot may cost this many turning radii more than the cheapest of its kind. That allows for a loop the other way
/// round, and not for backing down a whole street.
const WORST_EXCESS: f32 = 8.0;
/// Working out the shots at a point, or at a pose, is worth so many fine expansions.
const WORK_PER_POINT: u32 = 3;
const WORK_PER_POSE: u32 = 30;

/// An untested way from a twig.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shot {
    /// From the root to the route's end.
    cost: f32,
    pieces: [Piece; 3],
    count: usize,
    /// The corner that it ends facing.
    next: usize,
}

impl Stage<'_> {
    /// Lists the turns after which the vehicle faces a corner. At the route's end, those that arrive too.
    pub(super) fn aim_at_corner(&mut self, twig: usize, corner: usize) {
        let (curves, at) = (self.curves(twig), self.course.corners[corner].at);
        let (is_last, arrived) = (corner == self.course.last(), self.course.corners.len());
        self.track.charge(WORK_PER_POINT);
        if corner >= self.course.far {
            curves.to_point(at, Gear::Forward, |[arc, _]| self.list(twig, &[arc], corner));
        }
        if is_last && self.course.facing.is_none() {
            for gear in self.chassis.gears().skip(usize::from(corner >= self.course.far)) {
                curves.to_point(at, gear, |pieces| self.list(twig, &pieces, arrived));
            }
        }
        if let Some(facing) = self.course.facing.filter(|_| is_last && self.course.far == arrived) {
            self.aim_at_pose(twig, at, facing, arrived);
        }
    }

    /// Lists the ways onto the line of the leg that leads to a corner.
    pub(super) fn aim_at_leg(&mut self, twig: usize, corner: usize) {
        let start = self.course.corners[corner - 1].at;
        let (along, length) = (self.course.corners[corner].at - start).normalize_and_length();
        let abreast = (self.curves(twig).from.spot.at - start).dot(along).clamp(0.0, length);
        let joins = if abreast < self.chassis.radius * JOINS[1] {
            JOINS_AT_CORNER
        } else {
            JOINS.map(|radii| radii + abreast / self.chassis.radius)
        };
        let joins = joins.map(|radii| (radii * self.chassis.radius).min(length));
        for same in joins.chunk_by(|a, b| a == b).filter(|_| length > 0.0) {
            self.aim_at_pose(twig, start + along * same[0], along, corner);
        }
    }

    fn aim_at_pose(&mut self, twig: usize, at: Vec2, heading: Vec2, next: usize) {
        self.track.charge(WORK_PER_POSE);
        self.curves(twig).to_pose(at, heading, |pieces| self.list(twig, &pieces, next));
    }

    pub(super) fn curves(&self, twig: usize) -> Curves {
        Curves { chassis: self.chassis, from: self.memory.tree.twigs[twig].pose }
    }

    #[inline]
    fn list(&mut self, twig: usize, pieces: &[Piece], next: usize) {
        let (chassis, end, from) = (self.chassis, pieces[pieces.len() - 1], &self.memory.tree.twigs[twig]);
        let (mut cost, mut gear) = (from.cost, from.gear);
        for piece in pieces.iter().filter(|piece| !piece.is_negligible(chassis)) {
            cost += chassis.shift_cost(gear.replace(piece.gear), piece.gear);
            cost += chassis.rolling_cost(piece.gear, piece.length, piece.side != 0.0);
        }
        cost += self.cost_onward(end.to, end.heading, gear, next);
        if cost < self.bound() {
            let mut shot = Shot { cost, pieces: [end; 3], count: pieces.len(), next };
            shot.pieces[..pieces.len()].copy_from_slice(pieces);
            self.memory.shots.push(shot);
        }
    }

    /// Tests up to `tries` of the listed shots, and forgets them all. Gives where the first open one leads, and
    /// whether it was the cheapest.
    pub(super) fn fire(&mut self, twig: usize, tries: usize) -> Option<(Place, bool)> {
        let (mut cheapest, mut hit) = (None, None);
        for _ in 0..tries {
            let shots = &mut self.memory.shots;
            let Some(index) = (0..shots.len()).min_by_key(|&index| shots[index].cost.to_bits()) else { break };
            let shot = shots.swap_remove(index);
            let excess = shot.cost - *cheapest.get_or_insert(shot.cost);
            if excess > WORST_EXCESS * self.chassis.radius.max(1.0) {
                break;
            }
            hit = self.test(twig, &shot).map(|place| (place, excess == 0.0));
            if hit.is_some() {
                break;
            }
        }
        self.memory.shots.clear();
        hit
    }

    fn test(&mut self, from: usize, shot: &Shot) -> Option<Place> {
        let count = self.memory.tree.twigs.len();
        let twig = self.memory.tree.grow(self.track, self.chassis, from, &shot.pieces[..shot.count]);
        let place = twig.map(|twig| Place { twig, next: shot.next }).filter(|&place| self.has_open_line(place));
        if place.is_none() {
            self.memory.tree.twigs.truncate(count);
        }
        place
    }
}
