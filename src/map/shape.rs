//! The outline of an obstacle.

use glam::{IVec2, Vec2};

use crate::error::{Result, check_range};
use crate::geometry::{Area, at_least, at_most, capsule_hits_box};
use crate::limits::MAX_SIDE;

/// The outline of an obstacle: a turned rectangle or a circle.
///
/// Its values are checked when it is placed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub(crate) centre: Vec2,
    /// A circle is a box of no size with a rounded rim.
    half: Vec2,
    rim: f32,
    degrees: f32,
    axis: Vec2,
    round: bool,
}

impl Shape {
    /// A rectangle of `size` cells about `centre`, turned by `degrees` from +x towards +y.
    pub fn rectangle(centre: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>, degrees: f32) -> Self {
        // `libm` gives the same bits on every platform, which the system's `sin` does not.
        let (sin, cos) = libm::sincos(f64::from(degrees) * (std::f64::consts::PI / 180.0));
        let (half, axis) = (Vec2::from(size.into()) * 0.5, Vec2::new(cos as f32, sin as f32));
        Self { centre: Vec2::from(centre.into()), half, rim: 0.0, degrees, axis, round: false }
    }

    /// A circle of `radius` cells.
    pub fn circle(centre: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self {
            centre: Vec2::from(centre.into()),
            half: Vec2::ZERO,
            rim: radius,
            degrees: 0.0,
            axis: Vec2::X,
            round: true,
        }
    }

    /// Its centre.
    pub fn centre(&self) -> [f32; 2] {
        self.centre.into()
    }

    /// Its width and length before it is turned. A circle gives its diameter twice.
    pub fn size(&self) -> [f32; 2] {
        ((self.half + self.rim) * 2.0).into()
    }

    /// Its angle in degrees, from +x towards +y.
    pub fn degrees(&self) -> f32 {
        self.degrees
    }

    /// Its radius, if it is a circle.
    pub fn radius(&self) -> Option<f32> {
        self.round.then_some(self.rim)
    }

    /// The square of one cell.
    pub(crate) fn of_cell(cell: IVec2) -> Self {
        let (centre, half) = (cell.as_vec2() + 0.5, Vec2::splat(0.5));
        Self { centre, half, rim: 0.0, degrees: 0.0, axis: Vec2::X, round: false }
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.check_as(["an obstacle's centre", "an obstacle's angle", "an obstacle's radius", "an obstacle's size"])
    }

    /// Errors call its values by these names.
    pub(crate) fn check_as(&self, [centre, angle, radius, size]: [&str; 4]) -> Result<()> {
        let far = 2.0 * MAX_SIDE as f32;
        self.centre().into_iter().try_for_each(|value| check_range(centre, value, -far, far))?;
        check_range(angle, self.degrees, -1e6, 1e6)?;
        match self.radius() {
            Some(value) => check_range(radius, value, 0.001, far),
            None => self.size().into_iter().try_for_each(|side| check_range(size, side, 0.001, far)),
        }
    }

    /// The same with its outline moved inward, but to no less than half its size.
    pub(crate) fn shrunk(self, by: f32) -> Self {
        Self { half: (self.half - by).max(self.half * 0.5), rim: (self.rim - by).max(self.rim * 0.5), ..self }
    }

    /// How far it reaches from its centre along a direction, without its rim.
    fn spread(&self, along: Vec2) -> f32 {
        self.axis.dot(along).abs() * self.half.x + self.axis.perp_dot(along).abs() * self.half.y
    }

    /// The north-west and south-east corners of the box round it.
    pub(crate) fn extent(&self) -> (Vec2, Vec2) {
        let spread = Vec2::new(self.spread(Vec2::X), self.spread(Vec2::Y)) + self.rim;
        (self.centre - spread, self.centre + spread)
    }

    /// The cells that it may touch.
    pub(crate) fn bounds(&self) -> Area {
        let (low, high) = self.extent();
        Area::around(low, high, 0.01)
    }

    /// Its cells, if it is a rectangle that covers each of them whole.
    pub(crate) fn whole_cells(&self) -> Option<Area> {
        let (low, high) = self.extent();
        let (min, max) = (low.as_ivec2(), high.as_ivec2());
        let is_whole = !self.round && (min.as_vec2(), max.as_vec2()) == (low, high) && self.degrees % 90.0 == 0.0;
        is_whole.then_some(Area { min, max })
    }

    /// The cells that it may have ground in common with.
    pub(crate) fn cells(&self) -> Area {
        self.whole_cells().unwrap_or_else(|| self.bounds())
    }

    /// Whether the two have any ground in common.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        if self.round || other.round {
            let (circle, rest) = if self.round { (self, other) } else { (other, self) };
            return rest.covers(circle.centre, circle.rim);
        }
        let axes = [self.axis, self.axis.perp(), other.axis, other.axis.perp()];
        axes.into_iter().all(|axis| axis.dot(other.centre - self.centre).abs() < self.spread(axis) + other.spread(axis))
    }

    /// How much of the line from `p` to `q` lies inside it.
    #[inline]
    pub(crate) fn length_inside(&self, p: Vec2, q: Vec2) -> f32 {
        let (p, q, outer) = (self.local(p), self.local(q), self.half + self.rim);
        if p.min(q).cmpge(outer).any() || p.max(q).cmple(-outer).any() {
            return 0.0;
        }
        let (along, length) = (q - p).normalize_and_length();
        let (mut enter, mut leave) = (0.0, length);
        let mut clip = |middle: f32, half: f32| {
            (enter, leave) = (at_least(middle - half, enter), at_most(middle + half, leave));
        };
        if self.round {
            let aside = along.perp_dot(p);
            clip(-along.dot(p), at_least(self.rim * self.rim - aside * aside, 0.0).sqrt());
        } else {
            for axis in (0..2).filter(|&axis| along[axis].abs() > 1e-6) {
                clip(-p[axis] / along[axis], self.half[axis] / along[axis].abs());
            }
        }
        at_least(leave - enter, 0.0)
    }

    #[inline]
    fn local(&self, point: Vec2) -> Vec2 {
        let offset = point - self.centre;
        Vec2::new(offset.dot(self.axis), self.axis.perp_dot(offset))
    }

    /// Whether a disc that slides from `p` to `q` enters it.
    #[inline]
    pub(crate) fn blocks(&self, p: Vec2, q: Vec2, radius: f32) -> bool {
        capsule_hits_box(self.local(p), self.local(q), radius + self.rim, self.half)
    }

    /// Whether a disc at rest enters it.
    #[inline]
    pub(crate) fn covers(&self, at: Vec2, radius: f32) -> bool {
        let reach = radius + self.rim;
        (self.local(at).abs() - self.half).max(Vec2::ZERO).length_squared() < reach * reach
    }

    /// The outward direction at `point` and the distance from the outline, unless it is deep inside.
    #[inline]
    pub(crate) fn clearance(&self, point: Vec2) -> Option<(Vec2, f32)> {
        let local = self.local(point);
        let away = local - local.clamp(-self.half, self.half);
        let distance = away.length();
        (distance > 1e-6).then(|| (self.axis.rotate(away / distance), distance - self.rim))
    }
}
