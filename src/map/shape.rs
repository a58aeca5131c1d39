//! The outline of an obstacle.

use glam::Vec2;

use crate::error::{Result, check_range};
use crate::geometry::{Area, capsule_hits_box};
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

    pub(crate) fn check(&self) -> Result<()> {
        let far = 2.0 * MAX_SIDE as f32;
        self.centre().into_iter().try_for_each(|value| check_range("an obstacle's centre", value, -far, far))?;
        check_range("an obstacle's angle", self.degrees, -1e6, 1e6)?;
        match self.radius() {
            Some(radius) => check_range("an obstacle's radius", radius, 0.001, far),
            None => self.size().into_iter().try_for_each(|side| check_range("an obstacle's size", side, 0.001, far)),
        }
    }

    /// The cells that it may touch.
    pub(crate) fn bounds(&self) -> Area {
        let extent = self.axis.abs() * self.half.x + self.axis.perp().abs() * self.half.y;
        Area::around(self.centre - extent, self.centre + extent, self.rim + 0.01)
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
    pub(crate) fn clearance(&self, point: Vec2) -> Option<(Vec2, f32)> {
        let local = self.local(point);
        let away = local - local.clamp(-self.half, self.half);
        let distance = away.length();
        (distance > 1e-6).then(|| (self.axis.rotate(away / distance), distance - self.rim))
    }
}
