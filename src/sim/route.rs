//! The path that a unit follows, and how far along it is.

use glam::Vec2;

use crate::map::Spot;
use crate::search::Hindrance;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Waypoint {
    pub spot: Spot,
    /// The length of the route from here on.
    pub tail: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    /// Empty, or at least a start and an end.
    pub points: Vec<Waypoint>,
    /// The point that the unit is heading for, from 1 on.
    pub next: usize,
    pub hindrance: Hindrance,
    /// A copy of the next point, which saves every unit a cache miss in every tick.
    ahead: Option<Waypoint>,
}

impl Route {
    pub fn clear(&mut self) {
        self.points.clear();
        (self.next, self.hindrance, self.ahead) = (0, Hindrance::None, None);
    }

    pub fn set(&mut self, spots: impl Iterator<Item = Spot>, hindrance: Hindrance) {
        self.points.clear();
        self.points.extend(spots.map(|spot| Waypoint { spot, tail: 0.0 }));
        if let [only] = self.points[..] {
            self.points.push(only);
        }
        (self.next, self.hindrance) = (usize::from(!self.points.is_empty()), hindrance);
        self.measure();
    }

    /// Must follow every change to the points, or to which one is next.
    pub fn measure(&mut self) {
        let mut after: Option<Waypoint> = None;
        for point in self.points.iter_mut().rev() {
            point.tail = after.map_or(0.0, |after| after.tail + point.spot.at.distance(after.spot.at));
            after = Some(*point);
        }
        self.ahead = self.points.get(self.next).copied();
    }

    pub fn pass_point(&mut self) {
        self.next += 1;
        self.ahead = self.points.get(self.next).copied();
    }

    #[inline]
    pub fn heading_for(&self) -> Option<Waypoint> {
        debug_assert_eq!(self.ahead, self.points.get(self.next).copied());
        self.ahead
    }

    #[inline]
    pub fn on_last_leg(&self) -> bool {
        self.next + 1 >= self.points.len()
    }

    pub fn end(&self) -> Option<Spot> {
        self.points.last().map(|point| point.spot)
    }

    /// The length that is left for a unit at `at`.
    #[inline]
    pub fn remaining(&self, at: Vec2) -> f32 {
        self.heading_for().map_or(0.0, |point| at.distance(point.spot.at) + point.tail)
    }

    /// The current leg and those after it.
    pub fn legs(&self) -> impl Iterator<Item = (Spot, Spot)> {
        self.points[self.next.saturating_sub(1)..].windows(2).map(|leg| (leg[0].spot, leg[1].spot))
    }
}
