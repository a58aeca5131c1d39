//! How a unit keeps to its route: it turns corners, and finds its way back when it is pushed off.

use super::arena::Waypoint;
use super::lanes::enter_lane;
use super::route::Route;
use super::sight::{PART_OF_IT, along_ground, sees, sets_off};
use crate::geometry::closest_on_segment;
use crate::map::Spot;
use crate::nav::{NavGrid, flag};
use crate::search::Hindrance;
use crate::sim::tuning::{BRUSHING, HORIZON, MARKEDLY, NEAR, ON_POINT, ROUNDING, SLACK};

/// Moves on to the next point once the unit is at, past or, in a crowd, near the present one and
/// sees beyond it. `reach` is its longest step, and `crowding` how near is near.
pub(crate) fn turn_corners(
    view: NavGrid,
    corners: &[Waypoint],
    route: &mut Route,
    spot: Spot,
    reach: f32,
    crowding: Option<f32>,
) {
    loop {
        let (point, is_rejoining) = (route.aim, route.aim != route.target);
        let (offset, radius) = (point.at - spot.at, view.grid.traits.radius);
        let distance = offset.length();

        let after = match route.after_target(corners) {
            _ if is_rejoining => route.target,
            Some(after) if route.link.is_none() => after.spot,
            _ => return,
        };
        // A corner that goes round standing units is not there for the walls' sake.
        let room = crowding.filter(|_| route.hindrance == Hindrance::None).map_or(0.0, |room| radius + room);
        // Sight does not tell of them, so it is not skipped from afar either.
        let is_for_a_wall = route.hindrance == Hindrance::None || !view.has(point.node, flag::OPEN);
        let is_near = distance < radius + if is_for_a_wall { HORIZON } else { SLACK };
        let is_past = crowding.is_some() && is_near && offset.dot(after.at - point.at) < 0.0;
        let is_on_it = distance < ON_POINT && view.map.layer_of(spot.node) == view.map.layer_of(point.node);
        if !(is_on_it || (distance < room.max(reach) || is_past) && may_cut(view, spot, point, after)) {
            return;
        }
        if is_rejoining {
            route.head_for(corners, after);
        } else {
            route.pass_target(corners);
            enter_lane(view, corners, route, spot);
        }
    }
}

/// Whether the way past a corner is open, and does not trade a road for slow ground.
fn may_cut(view: NavGrid, from: Spot, corner: Spot, to: Spot) -> bool {
    // Far from the corner the two ways are as one.
    let (to, onward) = along_ground(view, corner, corner.at.move_towards(to.at, HORIZON)).unwrap_or((to, f32::MAX));
    let lead = from.at.distance(corner.at) * view.weight(from.node);
    sees(view, from, to, BRUSHING)
        .is_some_and(|cost| cost <= from.at.distance(to.at).max(lead + onward) * (1.0 + ROUNDING))
}

/// What a jostled unit finds when it looks where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bearing {
    OnLine,
    /// Beside its line, with the way ahead open.
    Beside,
    /// It is being led back to its line.
    LedBack,
    Lost,
}

/// Looks ahead, and leads the unit back to its line if a wall or slow ground has come between.
pub(crate) fn take_bearing(
    view: NavGrid,
    corners: &[Waypoint],
    route: &mut Route,
    spot: Spot,
    minds_terrain: bool,
) -> Bearing {
    let (from, aim) = (route.from, route.aim);
    let on_line = closest_on_segment(spot.at, from.at, route.target.at);
    let (off, on_ground) = (on_line.distance(spot.at), view.map.is_ground(spot.node));
    if off < ROUNDING && on_ground && view.map.is_ground(from.node) {
        return Bearing::OnLine;
    }
    let is_open = match off < HORIZON {
        true => sets_off(view, spot, aim, PART_OF_IT),
        false => sees(view, spot, aim, PART_OF_IT).is_some(),
    };
    let line_node = view.map.ground_node(on_line.as_ivec2());
    let is_slower = view.has(line_node, flag::USABLE) && view.weight(spot.node) > view.weight(line_node) * MARKEDLY;
    let leaves_a_road = minds_terrain && is_slower && on_ground && on_line.distance(aim.at) > 2.0 * NEAR;
    if is_open && !leaves_a_road {
        return Bearing::Beside;
    }
    let points = [on_line.move_towards(route.target.at, NEAR), on_line, on_line.move_towards(from.at, NEAR)];
    let on_route = points.into_iter().filter_map(|at| along_ground(view, from, at)).map(|(back, _)| back);
    let mut near = on_route.filter(|back| back.at.distance(spot.at) < HORIZON);
    match near.find(|&back| sees(view, spot, back, BRUSHING).is_some()) {
        Some(back) => {
            route.aim = back;
            route.measure(corners);
            Bearing::LedBack
        }
        None if is_open => Bearing::Beside,
        None => Bearing::Lost,
    }
}
