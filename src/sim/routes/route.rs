//! One unit's cursor on its way.

use glam::Vec2;

use super::arena::Waypoint;
use crate::hash::Mixer;
use crate::map::Spot;
use crate::search::Hindrance;
use crate::sim::tuning::{FAR_ROUND, NEAR, STRAIGHT};

/// A unit's place across its group's front.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lane {
    /// From 0 on the left to 1 on the right.
    pub share: f32,
    /// Of the whole front, or 0 for a unit on its own.
    pub width: f32,
    /// While it has more than this left, its group meets another and keeps to the right half of each bend.
    pub two_way_until: Option<f32>,
}

impl Lane {
    /// A share for the unit with an index, where it has none from its place in a group.
    pub fn share_by_chance(index: u32) -> f32 {
        f32::from(Mixer::of_words([index]) as u8) / f32::from(u8::MAX)
    }
}

/// The way runs from the unit to `aim`, to `target`, along some corners of the arena, and to `end`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Route {
    /// The point that it walks to. That is `target`, except while it is led back to its line.
    pub aim: Spot,
    /// The length of the way after `aim`.
    pub beyond: f32,
    /// The two ends of its present leg.
    pub from: Spot,
    pub target: Spot,
    /// The slot of the link that leads on from `target`.
    pub link: Option<u16>,
    pub end: Spot,
    /// The place of the first corner after `target`.
    pub next: u32,
    /// The points after `target`, with `end`.
    pub left: u32,
    pub lane: Lane,
    pub exists: bool,
    /// The turn after `target`: 1 to the right, -1 to the left, or 0 for none to speak of.
    pub bend: i8,
    pub hindrance: Hindrance,
    /// There is no way round the heavy friends on it, so they must step aside.
    pub insists: bool,
}

impl Route {
    const NOWHERE: Spot = Spot { at: Vec2::ZERO, node: 0 };

    pub const NONE: Self = Self {
        aim: Self::NOWHERE,
        beyond: 0.0,
        from: Self::NOWHERE,
        target: Self::NOWHERE,
        link: None,
        end: Self::NOWHERE,
        next: 0,
        left: 0,
        lane: Lane { share: 0.0, width: 0.0, two_way_until: None },
        exists: false,
        bend: 0,
        hindrance: Hindrance::None,
        insists: false,
    };

    pub fn straight(from: Spot, end: Spot) -> Self {
        Self { aim: end, from, target: end, end, exists: true, ..Self::NONE }
    }

    /// The way by `count` of the `corners`, from place `first` on.
    pub fn along(corners: &[Waypoint], from: Spot, first: u32, count: u32, end: Spot) -> Self {
        let mut route = Self { next: first, left: count + 1, target: from, ..Self::straight(from, end) };
        route.pass_target(corners);
        route
    }

    #[inline]
    pub fn on_last_leg(&self) -> bool {
        self.left == 0 && self.aim == self.target
    }

    /// Whether it leads a unit `at` a point far round standing units.
    pub fn goes_far_round(&self, at: Vec2) -> bool {
        self.hindrance == Hindrance::Avoided && self.remaining(at) > FAR_ROUND * at.distance(self.end.at) + NEAR
    }

    /// Whether it has to keep to its right for now.
    #[inline]
    pub fn is_two_way(&self) -> bool {
        self.lane.two_way_until.is_some_and(|until| self.beyond > until)
    }

    /// The length that is left for a unit at `at`.
    #[inline]
    pub fn remaining(&self, at: Vec2) -> f32 {
        if self.exists { at.distance(self.aim.at) + self.beyond } else { 0.0 }
    }

    /// The corners between `target` and `end`.
    #[inline]
    pub fn stored<'a>(&self, corners: &'a [Waypoint]) -> &'a [Waypoint] {
        if self.left > 1 { &corners[self.next as usize..][..self.left as usize - 1] } else { &[] }
    }

    /// The point after `target`.
    #[inline]
    pub fn after_target(&self, corners: &[Waypoint]) -> Option<Waypoint> {
        match self.left {
            0 => None,
            1 => Some(Waypoint::at(self.end)),
            _ => Some(corners[self.next as usize]),
        }
    }

    /// Every point ahead, in order.
    pub fn points<'a>(&self, corners: &'a [Waypoint]) -> impl Iterator<Item = Waypoint> + Clone + use<'a> {
        let aim = (self.aim != self.target).then(|| Waypoint::at(self.aim));
        let target = self.exists.then(|| Waypoint { link: self.link, ..Waypoint::at(self.target) });
        let end = (self.left > 0).then(|| Waypoint::at(self.end));
        aim.into_iter().chain(target).chain(self.stored(corners).iter().copied()).chain(end)
    }

    /// The legs that a unit on `spot` still has to walk or cross.
    pub fn legs<'a>(&self, corners: &'a [Waypoint], spot: Spot) -> impl Iterator<Item = (Waypoint, Spot)> + use<'a> {
        self.points(corners).scan(Waypoint::at(spot), |from, to| Some((std::mem::replace(from, to), to.spot)))
    }

    /// The point from which the last leg begins, for a unit on `spot`. `None` if that leg is a link.
    pub fn last_corner(&self, corners: &[Waypoint], spot: Spot) -> Option<Spot> {
        match self.stored(corners).last() {
            Some(corner) => corner.link.is_none().then_some(corner.spot),
            None if self.left == 0 => Some(spot),
            None => self.link.is_none().then_some(self.target),
        }
    }

    /// Begins the next leg.
    pub fn pass_target(&mut self, corners: &[Waypoint]) {
        if let Some(after) = self.after_target(corners) {
            (self.from, self.link) = (self.target, after.link);
            (self.next, self.left) = (self.next + 1, self.left - 1);
            self.head_for(corners, after.spot);
        }
    }

    /// Moves the end of the present leg.
    pub fn head_for(&mut self, corners: &[Waypoint], target: Spot) {
        (self.aim, self.target) = (target, target);
        self.measure(corners);
    }

    /// Moves the end of the last leg, for a unit on `spot`.
    pub fn move_end(&mut self, corners: &[Waypoint], spot: Spot, end: Spot) {
        self.end = end;
        if self.left == 0 {
            (self.from, self.aim, self.target) = (spot, end, end);
        }
        self.measure(corners);
    }

    /// Must follow every change to its points.
    pub fn measure(&mut self, corners: &[Waypoint]) {
        let target = Waypoint { link: self.link, ..Waypoint::at(self.target) };
        let stored = self.stored(corners);
        let onward = match stored.first().zip(stored.last()) {
            Some((first, last)) => target.length_to(first.spot) + (last.along - first.along) + last.length_to(self.end),
            None => target.length_to(self.end),
        };
        self.beyond = self.aim.at.distance(self.target.at) + onward;
        let (coming, going) =
            (self.target.at - self.from.at, stored.first().map_or(self.end, |first| first.spot).at - self.target.at);
        let is_straight = coming.dot(going) >= STRAIGHT * (coming.length_squared() * going.length_squared()).sqrt();
        self.bend = if is_straight { 0 } else { coming.perp_dot(going).signum() as i8 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spot(x: f32, y: f32) -> Spot {
        Spot { at: Vec2::new(x, y), node: 0 }
    }

    #[test]
    fn two_units_share_corners_and_keep_their_own_ends() {
        let mut corners = [spot(3.0, 0.0), spot(3.0, 4.0), spot(6.0, 4.0)].map(Waypoint::at);
        Waypoint::measure(&mut corners);
        let mut whole = Route::along(&corners, spot(0.0, 0.0), 0, 3, spot(6.0, 9.0));
        let part = Route::along(&corners, spot(3.0, 1.0), 1, 1, spot(1.0, 4.0));
        assert_eq!([whole.remaining(Vec2::ZERO), part.remaining(Vec2::new(3.0, 1.0))], [15.0, 5.0]);
        assert_eq!([whole, part].map(|route| route.points(&corners).count()), [4, 2]);
        (0..3).for_each(|_| whole.pass_target(&corners));
        assert!(whole.on_last_leg() && (whole.from, whole.aim) == (spot(6.0, 4.0), spot(6.0, 9.0)));
    }
}
