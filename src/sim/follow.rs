//! Where a unit wants to go in this tick, and how it keeps to its route.

use glam::Vec2;

use super::body::Body;
use super::mind::{Goal, Mode};
use super::route::{Route, Waypoint};
use super::units::RowMut;
use crate::geometry::{DIRECTIONS, closest_on_segment};
use crate::map::Spot;
use crate::nav::{NavGrid, Slide, flag};
use crate::search::Hindrance;

/// A unit this near to a point is on it.
pub(crate) const ON_POINT: f32 = 0.01;
/// How far ahead a unit looks for walls, unless it is farther from its line than the next.
const HORIZON: f32 = 6.0;
const ASTRAY: f32 = 8.0;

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
pub(crate) fn wish(view: NavGrid, unit: &mut RowMut, pace: f32, dt: f32, glance: bool) -> Wish {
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
    let crowding = (glance && mind.progress.jostled).then_some(if mind.progress.slow > 0 { 2.5 } else { 0.7 });
    let Some(point) = turn_corners(view, &mut mind.route, spot, speed * dt, crowding) else {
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
fn turn_corners(view: NavGrid, route: &mut Route, spot: Spot, step: f32, crowding: Option<f32>) -> Option<Waypoint> {
    loop {
        let point = route.heading_for()?;
        let Some(after) = route.points.get(route.next + 1) else { return Some(point) };
        let (offset, radius) = (point.spot.at - spot.at, view.grid.traits.radius);
        let distance = offset.length();
        // A corner that goes round standing units is not there for the walls' sake.
        let near =
            crowding.filter(|_| route.hindrance == Hindrance::None).map_or(0.0, |room| radius + room).max(1.5 * step);
        let passed = crowding.is_some() && distance < radius + 6.0 && offset.dot(after.spot.at - point.spot.at) < 0.0;
        let on_it = distance < ON_POINT && view.map.layer_of(spot.node) == view.map.layer_of(point.spot.node);
        if !(on_it || (distance < near || passed) && may_cut(view, spot, point.spot, after.spot)) {
            return Some(point);
        }
        route.pass_point();
    }
}

/// Whether the way past a corner is open, and does not trade a road for slow ground.
fn may_cut(view: NavGrid, from: Spot, corner: Spot, to: Spot) -> bool {
    // Far from the corner the two ways are as one.
    let near = corner.at.move_towards(to.at, HORIZON);
    let to = view.trace(corner, near, |_, _, _, _| true).map_or(to, |slide| Spot { at: near, node: slide.node });
    sight(view, from, to, 0.85).is_some_and(|cost| {
        let by_corner = || view.trace(corner, to.at, |_, _, _, _| true).map_or(f32::MAX, |slide| slide.cost);
        let lead = from.at.distance(corner.at) * view.weight(from.node);
        cost <= from.at.distance(to.at) * 1.001 || cost <= (lead + by_corner()) * 1.001
    })
}

/// Sight for a share of the disc. Sliding along walls makes up for the rest.
#[inline]
fn glimpse(view: NavGrid, from: Spot, to: Vec2, share: f32) -> Option<Slide> {
    view.passage_with(from, to, view.grid.clearance - (view.grid.clearance * (1.0 - share)).min(0.3))
}

#[inline]
pub(crate) fn sight(view: NavGrid, from: Spot, to: Spot, share: f32) -> Option<f32> {
    glimpse(view, from, to.at, share).filter(|slide| slide.node == to.node).map(|slide| slide.cost)
}

/// Sight as far as the horizon.
#[inline]
pub(crate) fn sets_off(view: NavGrid, from: Spot, to: Spot, share: f32) -> bool {
    match from.at.distance(to.at) > HORIZON {
        true => glimpse(view, from, from.at.move_towards(to.at, HORIZON), share).is_some(),
        false => sight(view, from, to, share).is_some(),
    }
}

/// What a jostled unit finds when it looks where it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bearing {
    OnLine,
    /// Beside its line, with the way ahead open.
    Beside,
    Lost,
}

/// Looks ahead, and leads the unit back to its route if a wall or slow ground has come between.
pub(crate) fn take_bearing(view: NavGrid, route: &mut Route, spot: Spot, minds_terrain: bool) -> Bearing {
    let Some((from, to)) = route.legs().next() else { return Bearing::OnLine };
    let on_line = closest_on_segment(spot.at, from.at, to.at);
    let off = on_line.distance(spot.at);
    if off < 0.002 && view.map.is_ground(spot.node) && view.map.is_ground(from.node) {
        return Bearing::OnLine;
    }
    let is_open = if off < ASTRAY { sets_off(view, spot, to, 0.5) } else { sight(view, spot, to, 0.5).is_some() };
    let line_node = view.map.ground_node(on_line.as_ivec2());
    let is_slower =
        minds_terrain && view.has(line_node, flag::USABLE) && view.weight(spot.node) > view.weight(line_node) * 1.2;
    let wants_back = !is_open || is_slower && view.map.is_ground(spot.node) && on_line.distance(to.at) > 3.0;
    if wants_back && rejoin(view, route, spot) || is_open { Bearing::Beside } else { Bearing::Lost }
}

fn rejoin(view: NavGrid, route: &mut Route, spot: Spot) -> bool {
    for leg in (route.next.saturating_sub(2).max(1)..=route.next).rev() {
        let (from, to) = (route.points[leg - 1].spot, route.points[leg].spot);
        let closest = closest_on_segment(spot.at, from.at, to.at);
        for at in [closest.move_towards(to.at, 1.5), closest, closest.move_towards(from.at, 1.5)] {
            let on_route = view.trace(from, at, |_, _, _, _| true).map(|slide| Spot { at, node: slide.node });
            let is_near = |&back: &Spot| at.distance(spot.at) < HORIZON && sight(view, spot, back, 0.85).is_some();
            if let Some(back) = on_route.filter(is_near) {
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

/// The direction in which a unit best gets out of another's way. `None` if it cannot step aside,
/// and the other may yet squeeze by.
pub(crate) fn way_out(view: NavGrid, spot: Spot, other: &Body, is_idle: bool) -> Option<Vec2> {
    let away = (spot.at - other.at).normalize_or(other.intent);
    let right = other.intent.perp();
    let aside = if right.dot(away) > 0.05 { right } else { -right };
    let best = (aside + away * if other.stuck { 0.6 } else { 0.1 }).normalize_or(away);
    let is_open = |direction: &Vec2| view.leeway(spot, spot.at + *direction * 0.5).is_some();
    if view.has(spot.node, flag::OPEN) || is_open(&best) {
        return Some(best);
    }
    if is_idle && !other.stuck {
        return None;
    }
    let score = |direction: &Vec2| ((direction.dot(away) + direction.dot(best) * 0.5) * 1024.0) as i32;
    let directions = DIRECTIONS.iter().map(|step| step.as_vec2().normalize());
    directions.filter(|direction| direction.dot(away) > -0.35).filter(is_open).max_by_key(score).or(Some(away))
}
