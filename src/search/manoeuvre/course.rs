//! The route that a manoeuvre is to join.

use glam::Vec2;

use super::leg::{Chassis, angle_between};
use crate::map::Spot;
use crate::search::network::Network;

/// A line to a corner may cost this share of the route's own leg to it, so that a vehicle keeps to the road.
const LINE_TOLERANCE: f32 = 1.1;

/// Corners are numbered as in the route. Its length stands for having arrived.
pub(super) struct Course<'a> {
    pub corners: &'a [Spot],
    /// For each corner, the cells from there to the end.
    pub beyond: &'a [f32],
    pub facing: Option<Vec2>,
    /// The manoeuvre is over once it faces this corner or a later one.
    pub far: usize,
}

impl<'a> Course<'a> {
    /// For a vehicle at `from` that heads for corner `next`.
    pub fn new(
        corners: &'a [Spot],
        beyond: &'a [f32],
        facing: Option<Vec2>,
        from: Vec2,
        next: usize,
        run_up: f32,
    ) -> Self {
        let to_go = from.distance(corners[next].at) + beyond[next];
        let far = (next..corners.len()).find(|&corner| to_go - beyond[corner] > run_up).unwrap_or(corners.len());
        Self { corners, beyond, facing, far }
    }

    /// Sets the cells from each corner to the end.
    pub fn measure(corners: &[Spot], beyond: &mut Vec<f32>) {
        beyond.clear();
        beyond.resize(corners.len(), 0.0);
        for index in (1..corners.len()).rev() {
            beyond[index - 1] = beyond[index] + corners[index - 1].at.distance(corners[index].at);
        }
    }

    pub fn last(&self) -> usize {
        self.corners.len() - 1
    }

    /// The cells from a point to the end, by way of a corner.
    #[inline]
    pub fn to_go(&self, at: Vec2, next: usize) -> f32 {
        self.corners.get(next).map_or(0.0, |corner| at.distance(corner.at) + self.beyond[next])
    }

    /// The direction in which the route leaves a corner.
    #[inline]
    pub fn onward(&self, corner: usize) -> Option<Vec2> {
        let next = self.corners.get(corner + 1);
        next.map_or(self.facing, |next| (next.at - self.corners[corner].at).try_normalize())
    }

    /// About what the turn at a corner will cost a vehicle that comes to it with a heading.
    #[inline]
    pub fn bend_cost(&self, chassis: Chassis, corner: usize, heading: Vec2) -> f32 {
        self.onward(corner).map_or(0.0, |onward| (1.0 - heading.dot(onward)) * chassis.radius)
    }

    /// The radians that a vehicle turns in following the route from a point until the manoeuvre is over.
    pub fn turning(&self, at: Vec2, mut heading: Vec2, next: usize) -> f32 {
        let first = (self.corners[next].at - at).try_normalize();
        let directions = first.into_iter().chain((next..self.far).filter_map(|corner| self.onward(corner)));
        directions.fold(0.0, |sum, direction| {
            sum + angle_between(std::mem::replace(&mut heading, direction), direction).abs()
        })
    }

    /// Whether a line to a corner, at a cost, is about as good as the route's leg to it. `slack` is in cells.
    pub fn accepts_line(&self, network: Network, from: Spot, corner: usize, cost: f32, slack: f32) -> bool {
        let (before, to) = (self.corners[corner - 1], self.corners[corner].at);
        let cost = cost + network.toll(from, to);
        let leg_cost = || {
            let slide = network.view.trace(before, to, |_, _, _, _| true);
            slide.map_or(f32::INFINITY, |slide| slide.cost + network.toll(before, to))
        };
        cost <= from.at.distance(to) * network.graph.fastest * LINE_TOLERANCE
            || cost <= leg_cost() * LINE_TOLERANCE + slack * network.view.weight(from.node)
    }
}
