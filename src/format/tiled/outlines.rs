//! Turns the shapes that Tiled draws into the rectangles and circles that obstacles are.

use std::f64::consts::{PI, TAU};

use glam::{DAffine2, DVec2};

use super::model::{Object, Outline};
use crate::Shape;
use crate::limits::MAX_SIDE;

/// How far a ramp or a bridge may be off the grid, or a circle from round, in cells.
pub(super) const TOLERANCE: f64 = 0.01;
/// The area that a shape may gain by being widened to one rectangle or circle, in cells. Others are traced.
const MOST_WIDENING: f64 = 1.0;
/// The thickness of a line, in cells.
const LINE: f64 = 1.0 / 16.0;
/// The height of the strips that fill a traced shape. Units stand on cell centres and corners, which are so far apart.
const STRIP: f64 = 0.5;
const ELLIPSE_SIDES: u32 = 32;
const MAX_POINTS: usize = 1024;
/// Below this, a sine or a cosine is 0 but for rounding.
const ROUNDING: f64 = 1e-9;

/// Collects the obstacles that stand for shapes.
pub(super) struct Outlines {
    pub shapes: Vec<Shape>,
    /// The object's rotation as the file states it, which a rectangle that lies that way keeps to the bit.
    degrees: f32,
}

impl Outlines {
    pub fn turned_by(degrees: f32) -> Self {
        Self { shapes: Vec::new(), degrees }
    }

    /// `to_cells` places the shape's own coordinates. Points, texts and shapes of no size add nothing.
    pub fn add(&mut self, object: &Object, to_cells: DAffine2) -> Result<(), String> {
        let size = object.size;
        let square = |corner, size| to_cells * DAffine2::from_translation(corner) * DAffine2::from_scale(size);
        let placed =
            |points: &[DVec2]| points.iter().map(|&point| to_cells.transform_point2(point)).collect::<Vec<_>>();
        match &object.outline {
            Outline::Rectangle => self.add_box(square(DVec2::ZERO, size)),
            Outline::Ellipse => self.add_ellipse(square(DVec2::ZERO, size)),
            Outline::Capsule => {
                let cap = DVec2::splat(size.min_element());
                let travel = size - cap;
                self.add_ellipse(square(DVec2::ZERO, cap))?;
                if travel == DVec2::ZERO {
                    return Ok(());
                }
                let along = travel.normalize() * cap;
                self.add_box(square(along / 2.0, size - along))?;
                self.add_ellipse(square(travel, cap))
            }
            Outline::Polygon(points) => self.add_polygon(&placed(points)),
            Outline::Polyline(points) => {
                placed(points).windows(2).for_each(|ends| self.add_line(ends[0], ends[1]));
                Ok(())
            }
            Outline::Mark => Ok(()),
        }
    }

    /// `square` places a unit square.
    pub fn add_box(&mut self, square: DAffine2) -> Result<(), String> {
        let (along, across) = (square.matrix2.x_axis, square.matrix2.y_axis);
        let size = DVec2::new(along.length(), across.length());
        if size.min_element() < TOLERANCE / 10.0 || along.dot(across).abs() > ROUNDING * size.x * size.y {
            let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
            return self.add_polygon(&corners.map(|corner| square.transform_point2(corner)));
        }
        self.add_rectangle(square.transform_point2(DVec2::splat(0.5)), size, along / size.x);
        Ok(())
    }

    fn add_ellipse(&mut self, square: DAffine2) -> Result<(), String> {
        let (centre, sides) = (square.transform_point2(DVec2::splat(0.5)), square.matrix2);
        // The sum and the difference of its two diameters follow from the matrix's norm and determinant.
        let (norm, product) =
            (sides.x_axis.length_squared() + sides.y_axis.length_squared(), sides.determinant().abs());
        let (sum, difference) = ((norm + 2.0 * product).sqrt(), (norm - 2.0 * product).max(0.0).sqrt());
        let diameter = if difference <= TOLERANCE { sides.x_axis.length() } else { sum.midpoint(difference) };
        let circle_area = PI / 4.0 * diameter * diameter;
        let is_round_enough = circle_area <= product && circle_area - PI / 4.0 * product <= MOST_WIDENING;
        if product > 0.0 && (difference <= TOLERANCE || is_round_enough) {
            self.shapes.push(Shape::circle(centre.as_vec2(), (diameter / 2.0) as f32));
            return Ok(());
        }
        let step = TAU / f64::from(ELLIPSE_SIDES);
        let corner = |index| {
            let (sin, cos) = libm::sincos((f64::from(index) + 0.5) * step);
            centre + sides * DVec2::new(cos, sin) * (0.5 / libm::cos(step / 2.0))
        };
        self.add_polygon(&(0..ELLIPSE_SIDES).map(corner).collect::<Vec<_>>())
    }

    fn add_polygon(&mut self, points: &[DVec2]) -> Result<(), String> {
        if points.len() > MAX_POINTS {
            return Err(format!("a polygon of {} points is past the limit of {MAX_POINTS}", points.len()));
        }
        let far = 2.0 * f64::from(MAX_SIDE);
        if !points.iter().all(|point| point.abs().cmple(DVec2::splat(far)).all()) {
            return Err(format!("a shape reaches more than {far} cells from the map's origin"));
        }
        // A side must beat the map's own axes by more than rounding, so that half a tile becomes that tile.
        let directions = sides(points).filter_map(|(from, to)| (to - from).try_normalize());
        let area_along = |direction| fit(points, direction).1.element_product();
        let better = |best, next| if area_along(next) < area_along(best) - ROUNDING { next } else { best };
        let direction = directions.fold(DVec2::X, better);
        let area = sides(points).map(|(from, to)| from.perp_dot(to)).sum::<f64>().abs() / 2.0;
        let (centre, size) = fit(points, direction);
        if size.element_product() - area > MOST_WIDENING {
            sides(points).for_each(|(from, to)| self.add_line(from, to));
            self.fill(points);
        } else if size.max_element() > 0.0 {
            self.add_rectangle(centre, size.max(DVec2::splat(LINE)), direction);
        }
        Ok(())
    }

    /// Lays strips inside a polygon, so that no unit can stand there.
    fn fill(&mut self, points: &[DVec2]) {
        let (centre, size) = fit(points, DVec2::X);
        let [first, last] = [-0.5, 0.5].map(|share| ((centre.y + share * size.y) / STRIP).floor() as i32);
        for top in (first..=last).map(|strip| f64::from(strip) * STRIP) {
            let lower = spans(points, top + STRIP - ROUNDING);
            for (above, below) in spans(points, top + ROUNDING).iter().flat_map(|a| lower.iter().map(move |b| (a, b))) {
                let (left, right) = (above[0].max(below[0]), above[1].min(below[1]));
                if right - left >= LINE {
                    let centre = DVec2::new(left.midpoint(right), top + STRIP / 2.0);
                    self.add_rectangle(centre, DVec2::new(right - left, STRIP), DVec2::X);
                }
            }
        }
    }

    fn add_line(&mut self, from: DVec2, to: DVec2) {
        if from != to {
            let size = DVec2::new(from.distance(to).max(LINE), LINE);
            self.add_rectangle(from.midpoint(to), size, (to - from) / from.distance(to));
        }
    }

    fn add_rectangle(&mut self, centre: DVec2, size: DVec2, direction: DVec2) {
        let (sin, cos) = libm::sincos(f64::from(self.degrees).to_radians());
        let degrees = match direction.perp_dot(DVec2::new(cos, sin)).abs() < ROUNDING {
            true => self.degrees,
            false => libm::atan2(direction.y, direction.x).to_degrees() as f32,
        };
        self.shapes.push(Shape::rectangle(centre.as_vec2(), size.as_vec2(), degrees));
    }
}

fn sides(points: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

/// The centre and size of the least rectangle along `direction` that holds the points.
fn fit(points: &[DVec2], direction: DVec2) -> (DVec2, DVec2) {
    let turned = points.iter().map(|&point| DVec2::new(direction.dot(point), direction.perp_dot(point)));
    let (low, high) = turned.fold((DVec2::MAX, DVec2::MIN), |(low, high), point| (low.min(point), high.max(point)));
    (direction.rotate(low.midpoint(high)), high - low)
}

/// The stretches of x in which a polygon covers the line at `y`.
fn spans(points: &[DVec2], y: f64) -> Vec<[f64; 2]> {
    let crossing = sides(points).filter(|(from, to)| (from.y < y) != (to.y < y));
    let mut xs: Vec<f64> = crossing.map(|(from, to)| from.lerp(to, (y - from.y) / (to.y - from.y)).x).collect();
    xs.sort_by(f64::total_cmp);
    xs.as_chunks().0.to_vec()
}
