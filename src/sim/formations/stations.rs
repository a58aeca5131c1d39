//! Sends a member of a marching formation to its station.

use glam::Vec2;

use super::frame::Frame;
use crate::map::Spot;
use crate::point::Point;
use crate::sim::routes::Route;
use crate::sim::tuning::{CLOSE_BY, LINING_UP, SHORTENINGS, SLOW_SHARE};
use crate::sim::units::{Wish, need};
use crate::sim::world::World;

/// What the frame does until it next moves.
pub(super) struct Stride {
    /// Where its centre will be after `lead_time`, at `pace`.
    pub ahead: f32,
    pub lead_time: f32,
    pub pace: f32,
}

/// It is never sent back: one that is ahead of its station goes on slowly.
pub(super) fn keep_station(world: &mut World, row: usize, frame: &Frame, slot: Vec2, stride: &Stride) {
    let (units, view, radius) = (world.units(), world.view_of(row), world.kind_of(row).limits.turn_radius);
    if units.extras[row].as_ref().is_some_and(|extras| extras.manoeuvre.is_some()) {
        *world.unit(row).group_pace = Wish::BOUNDLESS;
        return;
    }
    let (spot, mut station) = (units.spot(row), frame.station(stride.ahead, slot));
    let early = (stride.pace * stride.lead_time * SLOW_SHARE - (station.at() - spot.at).dot(station.way)).max(0.0);
    if early > 0.0 && stride.pace > 0.0 {
        station = frame.station(stride.ahead + early, slot);
    }
    let (pace, ahead) = (station.at().distance(spot.at) / stride.lead_time, stride.ahead + early + LINING_UP * radius);
    let aim = if radius > 0.0 { frame.station(ahead, slot).at() } else { station.at() };
    let pace = if stride.pace == 0.0 && radius > 0.0 && early > 0.0 { 0.0 } else { pace };
    if let Some(slide) = world.bystanders_of(row).passage(spot, aim) {
        return head_for(world, row, Spot { at: aim, node: slide.node }, pace);
    }

    // It steps round standing units as any unit does, and keeps a detour that it has got.
    let (later, route) = (frame.station(ahead + CLOSE_BY, slot), &units.routes[row]);
    let is_on_a_detour = route.left > 0 || route.exists && units.needs(row, need::PATH);
    let sight = |at: Vec2| view.passage(spot, at).map(|slide| Spot { at, node: slide.node });
    let pace = if stride.pace > 0.0 { Wish::BOUNDLESS } else { pace };
    if is_on_a_detour {
        *world.unit(row).group_pace = pace;
    } else if let Some(goal) =
        SHORTENINGS.into_iter().chain([0.0]).find_map(|share| sight(later.base + later.offset * share))
    {
        head_for(world, row, goal, pace);
    } else {
        let goal = view.closest_clear(Point { at: later.base, height: Some(units.heights[row]) }).unwrap_or(spot);
        head_for(world, row, goal, pace);
        world.unit(row).ask_for_path();
    }
}

fn head_for(world: &mut World, row: usize, goal: Spot, pace: f32) {
    let mut unit = world.unit(row);
    unit.set_route(Route::straight(unit.spot(), goal));
    unit.stop_asking();
    *unit.group_pace = pace;
}
