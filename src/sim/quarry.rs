//! What followers make for, as it is in this step.

use glam::Vec2;

use super::orders::{Goal, Quarry};
use super::tuning::SLOW_SHARE;
use super::units::{Activity, flag};
use super::world::World;
use crate::point::Point;

/// Renews the quarry of a record, if it has one. It is `None` once that has gone.
#[inline]
pub(super) fn look_at_quarry(world: &mut World, slot: u32) {
    let order = &world.state.orders[slot].order;
    world.state.orders[slot].quarry = match order.goal {
        Goal::Unit(target) => {
            let row = world.find(target).filter(|&row| !matches!(world.units().activities[row], Activity::Stowed(_)));
            row.map(|row| quarry_of(world, row))
        }
        Goal::Obstacle(obstacle) if order.besieges => world.planner.map.obstacle(obstacle).ok().map(|shape| Quarry {
            point: shape.centre().into(),
            radius: 0.0,
            middle: None,
            velocity: Vec2::ZERO,
            is_settled: true,
        }),
        _ => return,
    };
}

#[inline]
pub(super) fn quarry_of(world: &World, row: usize) -> Quarry {
    let (units, kind, map) = (world.units(), world.kind_of(row), &world.planner.map);
    let (spot, gait) = (units.footing(row), &units.gaits[row]);
    let point = if kind.flying { spot.at.into() } else { Point::of(map, spot) };
    let altitude = if kind.flying { units.heights[row] - map.node_height(spot.node) } else { 0.0 };
    // A unit that is only jostled is not going anywhere.
    let least = kind.speed * gait.factor * SLOW_SHARE;
    let is_going =
        gait.has(flag::GOES) && gait.slow == 0.0 && (!gait.has(flag::JOSTLED) || gait.velocity.length() > least);
    let velocity = if is_going && units.activities[row].is_on_map() { gait.velocity } else { Vec2::ZERO };
    let (middle, is_settled) = (Some(altitude + kind.body_height / 2.0), units.task(row).is_none());
    Quarry { point, radius: kind.radius, middle, velocity, is_settled }
}
