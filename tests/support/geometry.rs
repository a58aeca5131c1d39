//! Distances on the ground plane, in double precision and with none of the library's code.

use glam::DVec2;
use warpath::Shape;

pub type Segment = [DVec2; 2];

/// The x and y of a point of two or three numbers.
pub fn plane(point: &[f32]) -> DVec2 {
    DVec2::new(point[0].into(), point[1].into())
}

/// The distance between two points on the ground plane.
pub fn apart(a: &[f32], b: &[f32]) -> f64 {
    plane(a).distance(plane(b))
}

pub fn point_gap(point: DVec2, [a, b]: Segment) -> f64 {
    let share = if a == b { 0.0 } else { (point - a).dot(b - a) / a.distance_squared(b) };
    point.distance(a.lerp(b, share.clamp(0.0, 1.0)))
}

pub fn segment_gap(one: Segment, other: Segment) -> f64 {
    let straddles = |[a, b]: Segment, [p, q]: Segment| (b - a).perp_dot(p - a) * (b - a).perp_dot(q - a) < 0.0;
    if straddles(one, other) && straddles(other, one) {
        return 0.0;
    }
    let gaps = one.map(|end| point_gap(end, other)).into_iter().chain(other.map(|end| point_gap(end, one)));
    gaps.fold(f64::INFINITY, f64::min)
}

/// An obstacle as a circle, or as four sides within one.
pub struct Outline {
    pub centre: DVec2,
    pub reach: f64,
    sides: Option<[Segment; 4]>,
}

impl Outline {
    pub fn of(shape: &Shape) -> Self {
        let (centre, half) = (plane(&shape.centre()), plane(&shape.size()) / 2.0);
        if let Some(radius) = shape.radius() {
            return Self { centre, reach: radius.into(), sides: None };
        }
        let turn = DVec2::from_angle(f64::from(shape.degrees()).to_radians());
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|signs| centre + turn.rotate(half * DVec2::from(signs)));
        Self { centre, reach: half.length(), sides: Some([0, 1, 2, 3].map(|at| [corners[at], corners[(at + 1) % 4]])) }
    }

    /// 0 if the segment enters it.
    pub fn gap(&self, segment: Segment) -> f64 {
        let Some(sides) = self.sides else { return (point_gap(self.centre, segment) - self.reach).max(0.0) };
        if sides.iter().all(|&[a, b]| (b - a).perp_dot(segment[0] - a) >= 0.0) {
            return 0.0;
        }
        sides.iter().map(|&side| segment_gap(segment, side)).fold(f64::INFINITY, f64::min)
    }
}
