//! All that decides where a class can go.

use crate::limits::{MIN_FACTOR, MIN_RADIUS};
use crate::map::{Class, Map, Node, SOLID, TERRAIN_COUNT};

/// The degrees by which a slope may pass a class's limit, so that one built to that very angle is used.
const SLOPE_SLACK: f64 = 1e-3;

/// Classes with equal traits share one grid.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Traits {
    /// Against units, and in ranges.
    pub radius: f32,
    footprint: f32,
    pub max_step: f32,
    /// The square of the steepest rise for each cell, if that is limited.
    pub(in crate::nav) steepest: Option<f64>,
    pub(in crate::nav) headroom: f32,
    pub flying: bool,
    /// The cost of a cell of each terrain: 1 on the fastest, and 0 where it cannot go.
    pub weights: [f32; TERRAIN_COUNT],
}

/// What two heights may be off by after rounding to `f32`.
#[inline]
fn rounding(a: f32, b: f32) -> f32 {
    1e-6 + 2e-7 * crate::geometry::at_least(a.abs(), b.abs())
}

impl Traits {
    /// Also gives the class's speed at weight 1.
    pub fn of(class: &Class, map: &Map) -> (Self, f32) {
        let (radius, headroom) = (class.radius, class.height);
        if class.is_flying() {
            let (footprint, weights) = (MIN_RADIUS, [1.0; TERRAIN_COUNT]);
            let traits =
                Self { radius, footprint, max_step: f32::MAX, steepest: None, headroom, flying: true, weights };
            return (traits, class.speed);
        }
        let factors = class.all_factors();
        let best = factors.into_iter().fold(MIN_FACTOR, f32::max);
        let slope = class.max_slope.map(|degrees| f64::from(degrees) + SLOPE_SLACK).filter(|&degrees| degrees < 90.0);
        // `libm` gives the same bits on every platform.
        let rise = slope.map(|degrees| libm::tan(degrees * (std::f64::consts::PI / 180.0)));
        let traits = Self {
            radius,
            footprint: class.wall_radius(),
            max_step: class.max_step,
            steepest: rise.map(|rise| rise * rise),
            headroom: if map.bridges.is_empty() { 0.0 } else { headroom },
            flying: false,
            weights: factors.map(|factor| if factor > 0.0 { best / factor } else { 0.0 }),
        };
        (traits, class.speed * best)
    }

    /// The radius that keeps clear of barriers and obstacles. A flyer's centre goes right up to the map's edge.
    #[inline]
    pub fn footprint(&self) -> f32 {
        self.footprint
    }

    /// The highest weight of any terrain that it can cross.
    pub fn slowest(&self) -> f32 {
        self.weights.into_iter().fold(1.0, crate::geometry::at_least)
    }

    /// From a cell's corner to its stand point: 0.5 for odd widths, 0 for even ones.
    pub(in crate::nav) fn inset(&self) -> f32 {
        if (2.0 * self.footprint).ceil() % 2.0 == 1.0 { 0.5 } else { 0.0 }
    }

    /// The cells round a node that can bear on its moves.
    pub fn reach(&self) -> i32 {
        self.footprint.ceil() as i32 + 1
    }

    /// The cells round a patch that are read to derive its moves.
    pub(in crate::nav) fn derive_margin(&self) -> i32 {
        self.footprint as i32 + 3
    }

    /// Whether a node at `above` leaves no room for the body on one at `height`.
    #[inline]
    pub(super) fn is_too_low(&self, height: f32, above: f32) -> bool {
        above - height < self.headroom - rounding(above, height)
    }

    #[inline]
    pub(super) fn can_step(&self, from: f32, to: f32) -> bool {
        (from - to).abs() <= self.max_step + rounding(from, to)
    }

    /// Whether the slope of a ground node on the map keeps the class off it.
    #[inline]
    pub(super) fn is_too_steep(&self, map: &Map, node: Node) -> bool {
        let Some(steepest) = self.steepest else { return false };
        let (node, height) = (node as usize, map.heights[node as usize]);
        // On each axis the gentler step counts, so the brink and the foot of a cliff are level.
        let rise = |offset: usize| {
            let beside = |other: usize| (map.cells[other] & SOLID == 0).then(|| map.heights[other]);
            let step = match (beside(node - offset), beside(node + offset)) {
                (Some(before), Some(after)) if (before < height) == (height < after) => {
                    (height - before).abs().min((after - height).abs())
                }
                (Some(other), None) | (None, Some(other)) => (other - height).abs(),
                _ => 0.0,
            };
            f64::from((step - rounding(height, height)).max(0.0))
        };
        let (across, down) = (rise(1), rise(map.stride() as usize));
        across * across + down * down > steepest
    }
}
