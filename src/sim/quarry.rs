//! What followers make for, as it is in this step.

use fixedbitset::FixedBitSet;
use glam::Vec2;

use super::kinds::Kind;
use super::orders::{Goal, Order, Quarry};
use super::tuning::SLOW_SHARE;
use super::units::{Activity, Columns, Roster, flag};
use super::world::World;
use crate::map::Map;
use crate::point::Point;

/// Looks where all that is followed is. Gives the slots of the records whose quarry has gone.
pub(super) fn look_at_quarries(World { planner, state, kinds, .. }: &mut World) -> FixedBitSet {
    state.orders.renew_quarries(&planner.workers, |order| quarry_for(order, &state.roster, kinds, &planner.map))
}

/// Renews the quarry of one record.
#[inline]
pub(super) fn look_at_quarry(World { planner, state, kinds, .. }: &mut World, slot: u32) {
    let record = &mut state.orders[slot];
    record.quarry = quarry_for(&record.order, &state.roster, kinds, &planner.map);
}

#[inline]
fn quarry_for(order: &Order, roster: &Roster, kinds: &[Kind], map: &Map) -> Option<Quarry> {
    match order.goal {
        Goal::Unit(target) => {
            let row = roster.find(target).filter(|&row| !matches!(roster.columns.activities[row], Activity::Stowed(_)));
            row.map(|row| as_quarry(&roster.columns, row, kinds, map))
        }
        Goal::Obstacle(obstacle) if order.besieges => map.obstacle(obstacle).ok().map(|shape| Quarry {
            point: shape.centre().into(),
            radius: 0.0,
            middle: None,
            velocity: Vec2::ZERO,
            is_settled: true,
        }),
        _ => None,
    }
}

#[inline(always)]
pub(super) fn quarry_of(world: &World, row: usize) -> Quarry {
    as_quarry(world.units(), row, &world.kinds, &world.planner.map)
}

#[inline(always)]
fn as_quarry(units: &Columns, row: usize, kinds: &[Kind], map: &Map) -> Quarry {
    let kind = &kinds[units.classes[row].index()];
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
