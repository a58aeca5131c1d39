//! The ground on which a unit counts as being there: in range of something, or far enough from it.

use glam::Vec2;

use crate::geometry::Area;
use crate::map::{Shape, Spot};
use crate::nav::{Corner, NavGrid};
use crate::point::Point;

/// A range between rims that is shorter than this counts only across ground that can be walked.
const ARMS_REACH: f32 = 1.0;
/// The least range between rims. It leaves room for rounding between the range and the obstacle.
const TOUCH: f32 = 0.01;
/// The radius of the line along which a unit reaches out, and how far short of an obstacle it ends.
const FEELER: (f32, f32) = (0.001, 0.005);

/// Something to go to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mark {
    /// A range to it is from the unit's centre.
    Point(Point),
    /// A range to it is the gap between the rims.
    Obstacle(Shape),
    /// A disc of this radius, on any layer. A range to it is the gap between the rims.
    Unit(Point, f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rule {
    Within,
    /// Within, with nothing in between.
    Touching,
    Beyond,
}

/// The places that a unit's centre may end on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Zone {
    pub(crate) mark: Mark,
    /// From the mark's centre, or an obstacle's outline, to the edge of the zone.
    reach: f32,
    rule: Rule,
}

impl Zone {
    /// Where a unit of `radius` has a mark within a range.
    pub fn around(mark: Mark, within: f32, radius: f32) -> Self {
        let rule = if within < ARMS_REACH { Rule::Touching } else { Rule::Within };
        match mark {
            Mark::Point(_) => Self { mark, reach: within, rule: Rule::Within },
            Mark::Obstacle(_) => Self { mark, reach: within.max(TOUCH) + radius, rule },
            Mark::Unit(_, other) => Self { mark, reach: within.max(TOUCH) + radius + other, rule },
        }
    }

    /// All that is at least `distance` from a point.
    pub fn away(from: Vec2, distance: f32) -> Self {
        Self { mark: Mark::Point(from.into()), reach: distance, rule: Rule::Beyond }
    }

    /// How far its edge lies from its mark.
    pub fn reach(&self) -> f32 {
        self.reach
    }

    /// The same with its edge moved outward, whatever lies in between.
    pub(crate) fn widened(self, by: f32) -> Self {
        match self.rule {
            Rule::Beyond => Self { reach: self.reach - by, ..self },
            _ => Self { reach: self.reach + by, rule: Rule::Within, ..self },
        }
    }

    /// The point, if the zone is no more than that.
    pub(crate) fn sole_point(&self) -> Option<Point> {
        self.centre().filter(|_| self.reach == 0.0)
    }

    /// The point in the middle, if the zone is a disc.
    pub(crate) fn centre(&self) -> Option<Point> {
        match self.mark {
            Mark::Point(centre) | Mark::Unit(centre, _) if self.rule != Rule::Beyond => Some(centre),
            _ => None,
        }
    }

    /// The cells that its edge may pass, and those within `margin` of them.
    pub(crate) fn edge_bounds(&self, margin: f32) -> Area {
        let (low, high) = match self.mark {
            Mark::Point(centre) | Mark::Unit(centre, _) => (centre.at, centre.at),
            Mark::Obstacle(shape) => (shape.bounds().min.as_vec2(), shape.bounds().max.as_vec2()),
        };
        Area::around(low, high, self.reach.max(0.0) + margin)
    }

    /// How far a point lies outside its edge, on the ground plane. Negative inside.
    #[inline]
    pub fn excess(&self, at: Vec2) -> f32 {
        let distance = match &self.mark {
            Mark::Point(centre) | Mark::Unit(centre, _) => at.distance(centre.at),
            Mark::Obstacle(shape) => shape.clearance(at).map_or(0.0, |(_, distance)| distance),
        };
        if self.rule == Rule::Beyond { self.reach - distance } else { distance - self.reach }
    }

    /// The direction in which the excess falls fastest.
    pub fn inward(&self, at: Vec2) -> Vec2 {
        match &self.mark {
            Mark::Point(centre) if self.rule == Rule::Beyond => (at - centre.at).normalize_or(Vec2::X),
            Mark::Point(centre) | Mark::Unit(centre, _) => (centre.at - at).normalize_or_zero(),
            Mark::Obstacle(shape) => shape.clearance(at).map_or(Vec2::ZERO, |(outward, _)| -outward),
        }
    }

    /// Whether a unit on a spot is there.
    #[inline]
    pub fn holds(&self, view: NavGrid, spot: Spot) -> bool {
        self.excess(spot.at) <= 0.0
            && match self.sole_point() {
                Some(point) => view.locate(point.at, point.height) == Some(spot),
                None => self.rule != Rule::Touching || self.touches(view, spot),
            }
    }

    /// How far inside the edge a path ends, so that rounding leaves it there.
    pub(crate) fn margin(&self) -> f32 {
        1e-3 + self.reach * 1e-6
    }

    /// The straight way in from a spot outside, if it is open.
    pub fn step_in(&self, view: NavGrid, from: Spot) -> Option<Corner> {
        let at = match self.centre() {
            Some(centre) => centre.at - self.inward(from.at) * (self.reach - self.margin()).max(0.0),
            None => from.at + self.inward(from.at) * (self.excess(from.at) + self.margin()),
        };
        let slide = view.passage(from, at)?;
        let end = Spot { at, node: slide.node };
        self.holds(view, end).then(|| Corner::new(end, slide.cost))
    }

    /// Whether a line from a spot to the mark crosses no barrier and no other obstacle.
    fn touches(&self, view: NavGrid, spot: Spot) -> bool {
        let feel = |to: Vec2| view.passage_with(spot, to, FEELER.0).map(|slide| slide.node);
        match self.mark {
            Mark::Point(centre) | Mark::Unit(centre, _) => {
                feel(centre.at).is_some_and(|node| view.is_near_height(node, centre.height))
            }
            Mark::Obstacle(shape) => {
                let (outward, distance) = shape.clearance(spot.at).unwrap_or_default();
                feel(spot.at - outward * (distance - FEELER.1).max(0.0)).is_some_and(|node| view.map.is_ground(node))
            }
        }
    }
}
