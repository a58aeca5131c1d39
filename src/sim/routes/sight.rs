//! The rule of passage for a part of the disc, as a unit in a crowd needs it.

use glam::Vec2;

use crate::map::Spot;
use crate::nav::{NavGrid, Slide};
use crate::sim::tuning::{HORIZON, SLACK};

/// The share of a disc that must pass for a unit to be on its way at all. Sliding along walls makes up for the rest.
pub(crate) const PART_OF_IT: f32 = 0.6;

#[inline]
fn glimpse(view: NavGrid, from: Spot, to: Vec2, share: f32) -> Option<Slide> {
    view.passage_with(from, to, view.grid.clearance - (view.grid.clearance * (1.0 - share)).min(SLACK))
}

/// The cost of the way, if a `share` of the disc passes.
#[inline]
pub(crate) fn sees(view: NavGrid, from: Spot, to: Spot, share: f32) -> Option<f32> {
    glimpse(view, from, to.at, share).filter(|slide| slide.node == to.node).map(|slide| slide.cost)
}

/// Sight as far as the horizon.
#[inline]
pub(crate) fn sets_off(view: NavGrid, from: Spot, to: Spot, share: f32) -> bool {
    match from.at.distance(to.at) > HORIZON {
        true => glimpse(view, from, from.at.move_towards(to.at, HORIZON), share).is_some(),
        false => sees(view, from, to, share).is_some(),
    }
}

/// The spot that a point comes to along the ground from another, whatever its disc would meet.
#[inline]
pub(crate) fn along_ground(view: NavGrid, from: Spot, at: Vec2) -> Option<(Spot, f32)> {
    view.trace(from, at, |_, _, _, _| true).map(|slide| (Spot { at, node: slide.node }, slide.cost))
}
