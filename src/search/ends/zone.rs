//! The ground on which a unit counts as being there: in range of something, or far enough from it.

use glam::Vec2;

use super::shot::Ray;
use crate::geometry::{Area, cell_of};
use crate::map::{Map, Node, Shape, Spot};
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

/// The heights between which a shot at a mark flies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sight {
    /// Above the shooter's feet.
    pub eye: f32,
    /// Above a unit's point, or the ground at any other mark.
    pub aim: f32,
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
    /// Given if only places with a clear shot count, with the team whose knowledge of the map that goes by.
    sight: Option<(Sight, Option<u32>)>,
}

impl Zone {
    /// Where a unit of `radius` has a mark within a range.
    #[inline]
    pub fn around(mark: Mark, within: f32, radius: f32) -> Self {
        let rule = if within < ARMS_REACH { Rule::Touching } else { Rule::Within };
        match mark {
            Mark::Point(_) => Self { mark, reach: within, rule: Rule::Within, sight: None },
            Mark::Obstacle(_) => Self { mark, reach: within.max(TOUCH) + radius, rule, sight: None },
            Mark::Unit(_, other) => Self { mark, reach: within.max(TOUCH) + radius + other, rule, sight: None },
        }
    }

    /// A lower bound on the [excess](Self::excess) of a point over such a zone, which is far quicker than making it.
    #[inline(always)]
    pub(crate) fn least_excess(mark: &Mark, within: f32, radius: f32, at: Vec2) -> f32 {
        let (centre, reach) = match *mark {
            Mark::Point(point) => (point.at, within),
            Mark::Obstacle(shape) => {
                let outer = shape.radius().unwrap_or(Vec2::from(shape.size()).length() * 0.5);
                (shape.centre, within + TOUCH + radius + outer)
            }
            Mark::Unit(point, other) => (point.at, within + TOUCH + radius + other),
        };
        at.distance(centre) - reach
    }

    /// All that is at least `distance` from a point.
    pub fn away(from: Vec2, distance: f32) -> Self {
        Self { mark: Mark::Point(from.into()), reach: distance, rule: Rule::Beyond, sight: None }
    }

    /// The part of it from which the shot at its mark is clear. What is hidden from the team `unseen_by` stops none.
    #[must_use]
    pub fn in_sight(self, sight: Sight, unseen_by: Option<u32>) -> Self {
        Self { sight: Some((sight, unseen_by)), ..self }
    }

    pub(crate) fn needs_sight(&self) -> bool {
        self.sight.is_some()
    }

    /// The same with its edge no farther than this from its mark.
    pub(crate) fn limited(self, reach: f32) -> Self {
        Self { reach: self.reach.min(reach), ..self }
    }

    /// How far its edge lies from its mark.
    pub fn reach(&self) -> f32 {
        self.reach
    }

    /// The same with its edge moved outward, whatever lies in between.
    pub(crate) fn widened(self, by: f32) -> Self {
        match self.rule {
            Rule::Beyond => Self { reach: self.reach - by, ..self },
            _ => Self { reach: self.reach + by, rule: Rule::Within, sight: None, ..self },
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
    #[inline]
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
                None => (self.rule != Rule::Touching || self.touches(view, spot)) && self.sees(view, spot),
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

    #[inline]
    fn sees(&self, view: NavGrid, spot: Spot) -> bool {
        self.sight.is_none_or(|(sight, unseen_by)| {
            let (at, feet, target) = match self.mark {
                Mark::Unit(Point { at, height: Some(height) }, _) => (at, Some(height), None),
                Mark::Point(point) | Mark::Unit(point, _) => (point.at, ground_at(view.map, point), None),
                Mark::Obstacle(shape) => {
                    let node = node_under(view.map, &shape);
                    (shape.centre, node.map(|node| view.map.node_height(node)), Some(shape))
                }
            };
            let height = view.height_at(spot);
            let (from, to) = (spot.at.extend(height + sight.eye), at.extend(feet.unwrap_or(height) + sight.aim));
            Ray { target, unseen_by, ..Ray::new(from, to) }.is_clear(view.map)
        })
    }

    /// Whether a line from a spot to the mark crosses no barrier and no other obstacle.
    fn touches(&self, view: NavGrid, spot: Spot) -> bool {
        let feel = |to: Vec2| view.without_breach().passage_with(spot, to, FEELER.0).map(|slide| slide.node);
        match self.mark {
            Mark::Point(centre) | Mark::Unit(centre, _) => {
                feel(centre.at).is_some_and(|node| view.is_near_height(node, centre.height))
            }
            Mark::Obstacle(shape) => {
                let (outward, distance) = shape.clearance(spot.at).unwrap_or_default();
                feel(spot.at - outward * (distance - FEELER.1).max(0.0))
                    .is_some_and(|node| view.map.layer_of(node) == layer_of(view.map, &shape))
            }
        }
    }
}

/// The height of the node that a point names, whichever classes can use it.
fn ground_at(map: &Map, point: Point) -> Option<f32> {
    let stack = Some(cell_of(point.at)).filter(|&cell| map.bounds.contains(cell)).map(|cell| map.stack_at(cell))?;
    let miss = |height: f32| point.height.map_or(-height, |wanted| (height - wanted).abs());
    stack.map(|node| map.node_height(node)).min_by(|&a, &b| miss(a).total_cmp(&miss(b)))
}

/// The layer that the obstacle of this shape stands on.
fn layer_of(map: &Map, shape: &Shape) -> usize {
    if map.bridges.is_empty() {
        return 0;
    }
    let mut near = map.obstacles.all_near(Area::cell(cell_of(shape.centre)));
    near.find(|(_, obstacle)| obstacle.shape() == shape).map_or(0, |(_, obstacle)| obstacle.layer())
}

/// The node under that obstacle's centre.
fn node_under(map: &Map, shape: &Shape) -> Option<Node> {
    let (layer, cell) = (layer_of(map, shape), cell_of(shape.centre));
    Some(layer)
        .filter(|&layer| map.layer_area(layer).is_some_and(|area| area.contains(cell)))
        .map(|layer| map.node_on(layer, cell))
}
