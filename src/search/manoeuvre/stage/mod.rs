//! One stage of a manoeuvre: from a pose, past the corners near by, until the vehicle faces a farther one.
//!
//! A single turn nearly always does. Otherwise a greedy search over poses tries shots from each that it comes to.

mod shots;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::{FRAC_PI_8, TAU};

use glam::Vec2;

use super::Ending;
use super::course::Course;
use super::curves::{Piece, SIDES};
use super::leg::{Chassis, Gear, angle_between, rotation};
use super::track::Track;
use super::tree::Tree;
use crate::geometry::cell_of;
use crate::hash::{LookupMap, Mixer};
use crate::search::network::Network;
use shots::Shot;

/// The work after which a stage counts as having no manoeuvre. One that takes longer to find is mostly one of so
/// many shunts that pivoting looks better.
const MOST_WORK: u32 = 20_000;
/// The radians that one step of the search turns.
const STEP: f32 = FRAC_PI_8;
/// A step that a wall cuts short counts if this share of it is left.
const LEAST_STEP: f32 = 0.25;
/// The least length of a straight step, in cells.
const LEAST_STRAIGHT: f32 = 0.5;
/// Poses count as one if they share one of so many headings, and a square of this share of a straight step.
const HEADINGS: f32 = 48.0;
const SQUARE: f32 = 0.4;
/// What the search takes a turning radius of arc that is still to be turned to cost. It is more than shunting costs,
/// so that it turns where there is room, and backs up only where there is none.
const TURN_GREED: f32 = 6.0;
/// The same for a cell of the route, as a share of what one costs in reverse, so that backing up is progress.
const ROUTE_GREED: f32 = 1.05;
/// The shots that are tested from the start, and from any other pose.
const FIRST_TRIES: usize = 12;
const LATER_TRIES: usize = 4;
/// Shots at the route's lines are dear, so only one pose in so many tries them.
const LINE_INTERVAL: u32 = 4;
/// The poses that it goes on for after finding a manoeuvre, for a better one.
const PATIENCE: u32 = 16;
/// Looking at a pose is worth so many fine expansions, beside its tests.
const WORK_PER_POSE: u32 = 10;
/// A vehicle is on a corner within so many cells of it.
pub(super) const ON_CORNER: f32 = 0.01;

/// A twig, and the corner that the vehicle heads for from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub twig: usize,
    pub next: usize,
}

#[derive(Debug, Default)]
pub(super) struct Memory {
    pub tree: Tree,
    shots: Vec<Shot>,
    open: BinaryHeap<Reverse<(u32, Place)>>,
    seen: LookupMap<u64, ()>,
}

pub(super) struct Stage<'a> {
    pub network: Network<'a>,
    pub track: &'a Track<'a>,
    pub chassis: Chassis,
    pub course: Course<'a>,
    /// The cells of the last line on which standing units count.
    pub watched: f32,
    /// Its tree has the start as its root.
    pub memory: &'a mut Memory,
    /// The best manoeuvre so far, with its cost to the route's end.
    pub best: Option<(f32, Place)>,
    /// The place on the farthest corner that it has got to, or the start.
    pub farthest: Place,
}

impl Stage<'_> {
    /// Gives how it ends, and at which twig. It stops when the track has taken `work_end`.
    pub fn run(mut self, work_end: u32) -> (Ending, usize) {
        let root = Place { twig: 0, next: self.farthest.next.min(self.course.last()) };
        let give_up = self.track.work().saturating_add(MOST_WORK);
        self.aim(root);
        let hit = self.fire(root.twig, FIRST_TRIES);
        hit.into_iter().for_each(|(place, _)| self.note(place));
        if !hit.is_some_and(|(_, is_cheapest)| is_cheapest) {
            self.follow(root);
            self.search(root, work_end.min(give_up));
        }
        match self.best {
            Some((_, Place { twig, next })) if next > self.course.last() => (Ending::Arrived, twig),
            Some((_, Place { twig, next })) => (Ending::Joined(next), twig),
            None if work_end < give_up && !self.memory.open.is_empty() => {
                (Ending::OutOfWork(self.farthest.next), self.farthest.twig)
            }
            None => (Ending::BoxedIn(self.farthest.next), self.farthest.twig),
        }
    }

    /// Lists the shots that would end the stage at once.
    fn aim(&mut self, Place { twig, next }: Place) {
        self.aim_at_corner(twig, next.max(self.course.far).min(self.course.last()));
    }

    /// Drives forwards to each near corner, and turns there.
    fn follow(&mut self, mut place: Place) {
        while place.next < self.course.far.min(self.course.last()) {
            let Some(reached) = self.head_for_corner(place, Gear::Forward, f32::INFINITY) else { return };
            place = reached;
        }
        if place.twig != 0 {
            self.aim(place);
            self.fire(place.twig, LATER_TRIES).into_iter().for_each(|(place, _)| self.note(place));
        }
    }

    fn search(&mut self, root: Place, work_end: u32) {
        let start = self.memory.tree.twigs[0].pose;
        let turning = self.course.turning(start.spot.at, start.heading, root.next);
        let good_enough = self.course.to_go(start.spot.at, root.next) + (turning + 1.0) * self.chassis.radius;
        let (mut count, mut patience) = (0, PATIENCE);
        self.memory.open.clear();
        self.memory.seen.clear();
        self.offer(root);
        while self.bound() > good_enough
            && patience > 0
            && self.track.work() < work_end
            && let Some(Reverse((_, place))) = self.memory.open.pop()
        {
            patience -= u32::from(self.best.is_some());
            if self.least_cost(place) < self.bound() {
                self.expand(place, count % LINE_INTERVAL == 0);
                count += 1;
            }
        }
    }

    fn expand(&mut self, mut place: Place, aims_at_lines: bool) {
        self.track.charge(WORK_PER_POSE);
        let (twig, from) = (place.twig, self.memory.tree.twigs[place.twig].pose);
        if let [corner, after, ..] = self.course.corners[place.next..]
            && from.spot.at.distance(corner.at) < self.chassis.run_up()
            && self.track.slide(from.spot, after.at, 0.0).is_some_and(|slide| slide.node == after.node)
        {
            place.next += 1;
        }
        if twig != 0 {
            self.aim(place);
            self.fire(twig, LATER_TRIES).into_iter().for_each(|(place, _)| self.note(place));
        }
        let last_leg = (place.next + 1).min(self.course.far.max(place.next)).min(self.course.last());
        for corner in (place.next..=last_leg).filter(|_| aims_at_lines) {
            self.aim_at_leg(twig, corner);
            match self.fire(twig, if twig == 0 { FIRST_TRIES } else { LATER_TRIES }) {
                Some((place, _)) if corner >= self.course.far => self.note(place),
                Some((place, _)) => self.offer(place),
                None => {}
            }
        }
        for gear in self.chassis.gears() {
            if let Some(reached) = self.head_for_corner(place, gear, self.chassis.run_up()) {
                self.offer(reached);
            }
            for side in SIDES.into_iter().chain([0.0]) {
                self.step(place, gear, side);
            }
        }
    }

    fn straight_step(&self) -> f32 {
        (STEP * self.chassis.radius).max(LEAST_STRAIGHT)
    }

    /// Offers the place that one step leads to, or as much of one as is open.
    fn step(&mut self, place: Place, gear: Gear, side: f32) {
        let (from, radius) = (self.memory.tree.twigs[place.twig].pose, self.chassis.radius);
        let piece = if side == 0.0 {
            let length = self.straight_step() * gear.sign();
            Piece::straight(from.spot.at + from.heading * length, from.heading, length)
        } else {
            let heading = from.heading.rotate(rotation(STEP * side * gear.sign()));
            let to = from.spot.at + (from.heading - heading).perp() * (side * radius);
            Piece { to, heading, side, gear, length: STEP * radius }
        };
        let reached = self.track.roll(from, &piece);
        if reached.1 >= LEAST_STEP * piece.length {
            let twig = self.memory.tree.add(self.chassis, place.twig, &piece, reached);
            self.offer(Place { twig, ..place });
        }
    }

    /// Makes the short turn that points the nose or the tail at the next corner, and drives up to `stride` cells
    /// there. This is what gets it along a lane in which no whole step fits.
    fn head_for_corner(&mut self, Place { twig, next }: Place, gear: Gear, stride: f32) -> Option<Place> {
        let (corner, mut shortest) = (self.course.corners[next], None::<[Piece; 2]>);
        self.curves(twig).to_point(corner.at, gear, |pieces| {
            shortest = shortest.filter(|best| best[0].length <= pieces[0].length).or(Some(pieces));
        });
        let [arc, mut straight] = shortest.filter(|[arc, _]| arc.length <= TAU / 4.0 * self.chassis.radius)?;
        let gets_there = straight.length <= stride;
        if !gets_there {
            straight = Piece { to: arc.to.lerp(corner.at, stride / straight.length), length: stride, ..straight };
        }
        let twig = self.memory.tree.grow(self.track, self.chassis, twig, &[arc, straight])?;
        if !gets_there {
            return Some(Place { twig, next });
        }
        if !self.is_on(twig, next) {
            return None;
        }
        let place = Place { twig, next: next + 1 };
        if place.next > self.farthest.next {
            self.farthest = place;
        }
        if place.next > self.course.last() && self.course.facing.is_none() {
            self.note(place);
        }
        Some(Place { twig, next: place.next.min(self.course.last()) })
    }

    /// Whether a twig is on a corner, and not above or below it.
    fn is_on(&self, twig: usize, corner: usize) -> bool {
        let (spot, corner) = (self.memory.tree.twigs[twig].pose.spot, self.course.corners[corner]);
        spot == corner || self.network.view.sight(spot, corner).is_some()
    }

    /// Whether a vehicle that faces its next corner can drive straight there.
    pub fn has_open_line(&self, Place { twig, next }: Place) -> bool {
        let Some(corner) = self.course.corners.get(next) else { return self.is_on(twig, self.course.last()) };
        let from = self.memory.tree.twigs[twig].pose.spot;
        self.track.slide(from, corner.at, self.watched).is_some_and(|slide| {
            slide.node == corner.node
                && self.course.accepts_line(self.network, from, next, slide.cost, self.chassis.run_up())
        })
    }

    fn offer(&mut self, place: Place) {
        let (twig, chassis) = (self.memory.tree.twigs[place.twig], self.chassis);
        let (at, heading) = (twig.pose.spot.at, twig.pose.heading);
        let square = cell_of(at / (SQUARE * self.straight_step()));
        let bearing = ((angle_between(Vec2::X, heading) / TAU + 1.0) * HEADINGS + 0.5) as u32 % HEADINGS as u32;
        let is_on_ground = self.network.view.map.is_ground(twig.pose.spot.node);
        let key = Mixer::of_words([square.x as u32, square.y as u32, bearing, is_on_ground.into(), place.next as u32]);
        // A pose on the route's line may be the only one of its square that gets through a gap.
        let corner = self.course.corners[place.next].at;
        let is_aimed = heading.perp_dot(corner - at).abs() < ON_CORNER;
        if self.memory.seen.insert(key ^ u64::from(is_aimed), ()).is_some() {
            return;
        }
        let to_go = self.course.to_go(at, place.next);
        let is_parking = self.course.far > self.course.last() && self.course.facing.is_some();
        let onward =
            self.course.onward(place.next).filter(|_| is_parking || at.distance(corner) < self.straight_step());
        let turn = angle_between(heading, onward.unwrap_or(corner - at)).abs();
        let rest = to_go * chassis.reverse_cost.unwrap_or(1.0) * ROUTE_GREED + turn * chassis.radius * TURN_GREED;
        self.memory.open.push(Reverse(((twig.cost + rest).to_bits(), place)));
    }

    /// Takes a whole manoeuvre, if it is the best so far.
    fn note(&mut self, place: Place) {
        let twig = &self.memory.tree.twigs[place.twig];
        let cost = twig.cost + self.cost_onward(twig.pose.spot.at, twig.pose.heading, twig.gear, place.next);
        self.best = self.best.filter(|best| best.0 <= cost).or(Some((cost, place)));
    }

    /// What a manoeuvre must cost less than.
    #[inline]
    pub fn bound(&self) -> f32 {
        self.best.map_or(f32::INFINITY, |best| best.0)
    }

    fn least_cost(&self, Place { twig, next }: Place) -> f32 {
        let twig = &self.memory.tree.twigs[twig];
        twig.cost + self.course.to_go(twig.pose.spot.at, next.max(self.course.far).min(self.course.last()))
    }

    /// The cost to the route's end for a vehicle that faces corner `next`.
    #[inline]
    pub fn cost_onward(&self, at: Vec2, heading: Vec2, gear: Option<Gear>, next: usize) -> f32 {
        if next > self.course.last() {
            return 0.0;
        }
        let setting_off = self.chassis.shift_cost(gear, Gear::Forward);
        setting_off + self.course.to_go(at, next) + self.course.bend_cost(self.chassis, next, heading)
    }
}
