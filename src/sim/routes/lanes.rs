//! Keeps a group abreast: each unit takes a corner at its own distance from it.

use std::f32::consts::SQRT_2;

use glam::Vec2;

use super::arena::Waypoint;
use super::route::Route;
use super::sight::along_ground;
use crate::map::Spot;
use crate::nav::{NavGrid, flag};
use crate::sim::tuning::{ALIKE, HORIZON, MARKEDLY, TOUCH, WIDE};

/// Moves the corner that a unit on `spot` heads for outward, by its distance from the inner edge of
/// its group. The front is cut to the room that there is.
pub(crate) fn enter_lane(view: NavGrid, corners: &[Waypoint], route: &mut Route, spot: Spot) {
    if route.lane.width == 0.0 || route.link.is_some() {
        return;
    }
    // From an outer lane, the second corner of a wall's end is no longer in the way.
    while let Some(after) = route.after_target(corners)
        && route.from.at.distance(route.target.at) < route.lane.width
        && route.link.is_none()
        && is_shortcut(view, spot, route.target, after.spot)
    {
        route.pass_target(corners);
        route.from = spot;
    }
    let (corner, Some(Waypoint { spot: after, .. }), None) = (route.target, route.after_target(corners), route.link)
    else {
        return;
    };
    let coming = (corner.at - route.from.at).normalize_or_zero();
    let going = (end_of_bend(corners, route, coming).unwrap_or(after.at) - corner.at).normalize_or_zero();
    let sine = coming.perp_dot(going);
    let (side, from_inside) = if sine > 0.0 { (-1.0, 1.0 - route.lane.share) } else { (1.0, route.lane.share) };
    // Only a part of the front wheels round a slight bend.
    let bend = if coming.dot(going) > 0.0 { (sine.abs() / ALIKE).min(1.0) } else { 1.0 };

    let (front, from_inside) = match route.is_two_way() {
        true => ((2.0 * route.lane.width).min(WIDE), {
            // Across a sharp bend the way is wider than on either side of it.
            let diagonal = (2.0 / (coming + going).length().max(SQRT_2)).max(1.0);
            (from_inside + f32::from(sine <= 0.0)) * diagonal / 2.0
        }),
        false => (route.lane.width, from_inside),
    };
    let mut width = (front * bend).max(front.min(HORIZON));
    // Just past the corner may be a gate, whose width counts and not that of the yard before it.
    let outward = (coming + going).perp().normalize_or_zero() * side;
    for (beside, across) in [(Vec2::ZERO, outward), (going, going.perp() * side), (-coming, coming.perp() * side)] {
        if width * from_inside < TOUCH {
            return;
        }
        if let Some((start, _)) = along_ground(view, corner, corner.at + beside) {
            width = room(view, start, across, width);
        }
    }
    let slowest = view.weight(spot.node).max(view.weight(corner.node)).max(view.weight(after.node));
    let shifted = |shift: f32| {
        let at = corner.at + outward * shift;
        let there = view.passage(spot, at)?;
        let moved = Spot { at, node: there.node };
        let length = spot.at.distance(at) + at.distance(after.at);
        (there.cost + view.sight(moved, after)? <= length * slowest * MARKEDLY).then_some(moved)
    };
    if let Some(moved) = Some(width * from_inside).filter(|&shift| shift >= TOUCH).and_then(shifted) {
        route.from = spot;
        route.head_for(corners, moved);
    }
}

/// The first point past the bend that begins at a route's target. For a wide front, corners farther
/// apart make one bend too, if they turn the same way.
fn end_of_bend(corners: &[Waypoint], route: &Route, coming: Vec2) -> Option<Vec2> {
    let (corner, mut points) = (route.target.at, route.points(corners).map(|corner| corner.spot.at).peekable());
    while let Some(at) = points.next() {
        let (leg, distance) = (at - corner, at.distance(corner));
        let turns_on = points.peek().is_some_and(|&next| coming.perp_dot(leg) * leg.perp_dot(next - at) > 0.0);
        if distance > HORIZON && !(turns_on && distance < route.lane.width / 2.0) {
            return Some(at);
        }
    }
    None
}

/// Whether the way past a corner is open, and over no slower ground.
fn is_shortcut(view: NavGrid, from: Spot, corner: Spot, to: Spot) -> bool {
    let fastest = view.weight(corner.node).min(view.weight(to.node));
    view.sight(from, to).is_some_and(|cost| cost <= from.at.distance(to.at) * fastest * MARKEDLY)
}

/// About how far a disc can slide from a spot in a direction, up to `most`.
pub(crate) fn room(view: NavGrid, from: Spot, direction: Vec2, most: f32) -> f32 {
    let (radius, mut reached) = (view.grid.traits.radius, 0.0);
    let length = most + radius;
    // The wall that the corner goes round is near its first cells too.
    let is_free = |node, enter: f32| {
        view.has(node, flag::STANDABLE) || enter * length < 1.0 + radius && !view.has(node, flag::OBSTACLE)
    };
    let is_open = view.trace(from, from.at + direction * length, |node, _, enter, leave| {
        let is_free = is_free(node, enter);
        reached = if is_free { leave } else { enter };
        is_free
    });
    if is_open.is_some() { most } else { (reached * length - radius.min(0.5)).max(0.0) }
}
