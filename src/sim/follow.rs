//! Where a unit wants to go in this tick, and how it keeps to its route.

use glam::Vec2;

use super::body::Body;
use super::mind::{Goal, Mode};
use super::route::{Route, Waypoint};
use super::units::RowMut;
use crate::geometry::{DIRECTIONS, closest_on_segment};
use crate::map::Spot;
use crate::nav::{View, flag};
use crate::search::Hindrance;

/// A unit this near to a point is on it.
pub(crate) const ON_POINT: f32 = 0.01;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wish {
    /// Of length 1, or zero.
    pub direction: Vec2,
    pub speed: f32,
    /// To the point that it is heading for.
    pub distance: f32,
    /// The end of its route, once that is near.
    pub goal: Option<Vec2>,
}

impl Wish {
    #[inline]
    fn toward(from: Vec2, to: Vec2, speed: f32) -> Self {
        let (direction, distance) = (to - from).normalize_and_length();
        if distance > 0.0 { Self { direction, speed, distance, goal: None } } else { Self::default() }
    }
}

/// `pace` is the unit's speed on its terrain. `glance` is set in every few ticks.
#[inline]
pub(crate) fn wish(view: View, unit: &mut RowMut, pace: f32, dt: f32, glance: bool) -> Wish {
    let (spot, mind) = (unit.spot(), &mut *unit.mind);
    let speed = match &mind.mode {
        Mode::Idle | Mode::Holding(_) => return Wish::default(),
        Mode::Driven(direction) => {
            return Wish { distance: f32::MAX, ..Wish::toward(Vec2::ZERO, *direction, pace * direction.length()) };
        }
        Mode::Ordered(_) if mind.progress.barred > 0 => return Wish::default(),
        Mode::Ordered(task) => pace.min(task.speed_limit),
        Mode::Returning => pace,
    };
    let Some(point) = turn_corners(view, &mut mind.route, spot, speed * dt, glance && mind.progress.jostled) else {
        let Some(task) = mind.task() else { return Wish::default() };
        let goal = if let Goal::Place(place) = task.goal { place.at } else { task.target.at };
        return if task.is_in_range(spot.at) { Wish::default() } else { Wish::toward(spot.at, goal, speed) };
    };
    let mut wish = Wish::toward(spot.at, point.spot.at, speed);
    if wish.distance + point.tail < 3.0 + 4.0 * view.grid.traits.radius {
        wish.goal = mind.route.end().map(|end| end.at);
    }
    wish
}

/// Moves on to the next point once the unit is at, past or, in a crowd, near the current one and
/// sees beyond it.
#[inline]
fn turn_corners(view: View, route: &mut Route, spot: Spot, step: f32, crowded: bool) -> Option<Waypoint> {
    loop {
        let point = route.heading_for()?;
        let Some(after) = route.points.get(route.next + 1) else { return Some(point) };
        let (offset, radius) = (point.spot.at - spot.at, view.grid.traits.radius);
        let distance = offset.length();
        // A corner that goes round standing units is not there for the walls' sake.
        let near = if crowded && route.hindrance == Hindrance::None { radius + 2.5 } else { 1.5 * step };
        let passed = crowded && offset.dot(after.spot.at - point.spot.at) < 0.0 && distance < radius + 6.0;
        let on_it = distance < ON_POINT && view.map.layer_of(spot.node) == view.map.layer_of(point.spot.node);
        if !(on_it || (distance < near || passed) && sees(view, spot, after.spot, 0.85)) {
            return Some(point);
        }
        route.next += 1;
    }
}

/// Sight for a share of the disc. Sliding along walls makes up for the rest.
#[inline]
pub(crate) fn sees(view: View, from: Spot, to: Spot, share: f32) -> bool {
    let radius = view.grid.clearance - (view.grid.clearance * (1.0 - share)).min(0.3);
    view.passage_with(from, to.at, radius).is_some_and(|slide| slide.node == to.node)
}

/// Makes sure that a jostled unit sees its way, if need be by leading it back to its route. Says
/// whether it could.
pub(crate) fn keep_in_sight(view: View, route: &mut Route, spot: Spot) -> bool {
    let Some(point) = route.heading_for() else { return true };
    if sees(view, spot, point.spot, 0.5) {
        return true;
    }
    for leg in (route.next.saturating_sub(2).max(1)..=route.next).rev() {
        let (from, to) = (route.points[leg - 1].spot, route.points[leg].spot);
        let closest = closest_on_segment(spot.at, from.at, to.at);
        for at in [closest.move_towards(to.at, 1.5), closest, closest.move_towards(from.at, 1.5)] {
            let on_route = view.trace(from, at, |_, _, _, _| true).map(|slide| Spot { at, node: slide.node });
            if let Some(back) = on_route.filter(|&back| at.distance(spot.at) < 8.0 && sees(view, spot, back, 0.85)) {
                // The points behind it are no longer needed, but for the start of its new leg.
                route.points.splice(..leg, [spot, back].map(|spot| Waypoint { spot, tail: 0.0 }));
                route.next = 1;
                route.measure();
                return true;
            }
        }
    }
    false
}

/// The direction in which a unit best gets out of another's way.
pub(crate) fn way_out(view: View, spot: Spot, other: &Body) -> Vec2 {
    let away = (spot.at - other.at).normalize_or(other.intent);
    let right = other.intent.perp();
    let aside = if right.dot(away) > 0.05 { right } else { -right };
    let best = (aside + away * 0.6).normalize_or(away);
    let is_open = |direction: &Vec2| view.leeway(spot, spot.at + *direction * 0.5).is_some();
    if view.has(spot.node, flag::OPEN) || is_open(&best) {
        return best;
    }
    let score = |direction: &Vec2| ((direction.dot(away) + direction.dot(best) * 0.5) * 1024.0) as i32;
    let directions = DIRECTIONS.iter().map(|step| step.as_vec2().normalize());
    directions.filter(|direction| direction.dot(away) > -0.35).filter(is_open).max_by_key(score).unwrap_or(away)
}
