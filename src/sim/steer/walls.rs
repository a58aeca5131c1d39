//! Slides one step along walls and guards.
//!
//! Planned, driven and pushed units all move through here.

use glam::Vec2;

use crate::geometry::cell_of;
use crate::map::Spot;
use crate::nav::{NavGrid, flag};
use crate::sim::tuning::NEAR;

/// How far a wall gives, which lets a disc slide into a gap of exactly its width.
const GIVE: f32 = 3e-4;

/// The step may go at most `room` along `normal`. Standing still always satisfies it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HalfPlane {
    pub normal: Vec2,
    pub room: f32,
}

/// The allowed step that is nearest to the wanted one.
#[inline(always)]
fn nearest_allowed(wanted: Vec2, guards: &[HalfPlane]) -> Vec2 {
    let first = guards.iter().position(|guard| wanted.dot(guard.normal) > guard.room + 1e-6);
    first.map_or(wanted, |first| along_guards(wanted, guards, first))
}

/// The same, for a step that passes guard number `first` and none before.
#[inline(never)]
fn along_guards(wanted: Vec2, guards: &[HalfPlane], first: usize) -> Vec2 {
    let mut step = wanted;
    for (index, guard) in guards.iter().enumerate().skip(first) {
        if step.dot(guard.normal) <= guard.room + 1e-6 {
            continue;
        }
        // The answer now lies on this guard's line, between the earlier guards.
        let (base, along) = (guard.normal * guard.room, guard.normal.perp());
        let (mut low, mut high) = (f32::MIN, f32::MAX);
        for earlier in &guards[..index] {
            let (rate, slack) = (along.dot(earlier.normal), earlier.room - base.dot(earlier.normal));
            if rate > 1e-5 {
                high = high.min(slack / rate);
            } else if rate < -1e-5 {
                low = low.max(slack / rate);
            }
        }
        step = base + along * wanted.dot(along).max(low).min(high);
    }
    shortened(step.clamp_length_max(wanted.length()), guards)
}

/// As much of a step as keeps to every guard.
#[inline]
fn shortened(step: Vec2, guards: &[HalfPlane]) -> Vec2 {
    guards.iter().fold(step, |step, guard| {
        let closing = step.dot(guard.normal);
        if closing > guard.room + 1e-5 { step * (guard.room / closing) } else { step }
    })
}

/// Most steps are short, and far from any wall. Whether one leaves its cell is a toss of a coin, so no branch asks.
#[inline(always)]
pub(super) fn slide_freely(view: NavGrid, from: Spot, step: Vec2) -> Option<Spot> {
    let (at, flags) = (from.at + step, view.flags(from.node));
    if (flags & flag::ROOMY == 0) | (step.abs().max_element() >= 1.0) {
        return None;
    }
    let cells = cell_of(at) - cell_of(from.at);
    let node = from.node.wrapping_add_signed(cells.y * view.map.stride() + cells.x);
    let is_roomy = view.grid.flags.get(node as usize).is_some_and(|next| next & flag::ROOMY != 0);
    let crosses_a_side = (flags & flag::INDIRECT == 0) & ((cells.x == 0) | (cells.y == 0)) & is_roomy;
    ((flags & flag::OPEN != 0) | (node == from.node) | crosses_a_side).then_some(Spot { at, node })
}

/// A step by the rule of passage.
#[inline(never)]
pub(super) fn slide(view: NavGrid, from: Spot, step: Vec2) -> Option<Spot> {
    let at = from.at + step;
    let is_roomy = |node, _, _, _| view.has(node, flag::ROOMY);
    let roomy = view.has(from.node, flag::ROOMY).then(|| view.trace(from, at, is_roomy)).flatten();
    roomy.or_else(|| view.passage(from, at)).map(|slide| Spot { at, node: slide.node })
}

/// Where a unit ends up. `guards` holds those of its neighbours.
#[inline(always)]
pub(super) fn advance(
    view: NavGrid,
    from: Spot,
    wanted: Vec2,
    guards: &[HalfPlane],
    spare: &mut Vec<HalfPlane>,
) -> Spot {
    let step = nearest_allowed(wanted, guards);
    slide_freely(view, from, step).unwrap_or_else(|| near_walls(view, from, [wanted, step], guards, spare))
}

/// `step` is what the guards leave of the wanted one.
#[inline(never)]
fn near_walls(
    view: NavGrid,
    from: Spot,
    [wanted, step]: [Vec2; 2],
    guards: &[HalfPlane],
    spare: &mut Vec<HalfPlane>,
) -> Spot {
    if step == Vec2::ZERO {
        return from;
    }
    slide(view, from, step).unwrap_or_else(|| along_walls(view, from, wanted, guards, spare))
}

/// Where a unit ends up whose step meets a wall.
#[inline(never)]
pub(super) fn along_walls(
    view: NavGrid,
    from: Spot,
    wanted: Vec2,
    neighbours: &[HalfPlane],
    guards: &mut Vec<HalfPlane>,
) -> Spot {
    guards.clear();
    guards.extend(neighbours);
    // A longer step looks only this far for walls, and so is cut short at them.
    let (radius, wanted) = (view.grid.traits.radius, wanted.clamp_length_max(NEAR));
    let units = guards.len();
    view.for_each_wall(from, radius + wanted.length(), |away, room| guards.push(HalfPlane { normal: -away, room }));
    drop_hidden(guards, units);
    let mut sunk = Vec2::ZERO;
    for wall in &mut guards[units..] {
        // Rounding would let a unit that presses on a wall creep into it.
        sunk -= wall.normal * (radius - wall.room + sunk.dot(wall.normal)).clamp(0.0, 1e-3);
        wall.room = (wall.room - radius + GIVE).max(0.0);
    }
    let tried =
        |step: Vec2| view.leeway(from, from.at + step).map(|slide| Spot { at: from.at + step, node: slide.node });
    let step = nearest_allowed(wanted, guards);
    let sliding = tried(step + sunk.clamp_length_max(step.length() * 0.03));
    let gain = sliding.map_or(0.0, |_| step.dot(wanted));

    // Guards take round corners for flat walls, so one axis alone may get farther.
    let (across, down) = (shortened(wanted * Vec2::X, &guards[..units]), shortened(wanted * Vec2::Y, &guards[..units]));
    let axes = if across.x.abs() >= down.y.abs() { [across, down] } else { [down, across] };
    axes.into_iter().filter(|axis| axis.dot(wanted) > gain * 2.0).find_map(tried).or(sliding).unwrap_or(from)
}

/// Drops the walls from `first` on that lie behind nearer ones. The joints of a straight wall would
/// otherwise count as corners. Their `room` is their distance.
fn drop_hidden(guards: &mut Vec<HalfPlane>, first: usize) {
    let mut kept = first;
    while let Some(nearest) = (kept..guards.len()).min_by_key(|&wall| guards[wall].room.to_bits()) {
        guards.swap(kept, nearest);
        let wall = guards[kept];
        kept += 1;
        for other in (kept..guards.len()).rev() {
            if guards[other].normal.dot(wall.normal) * guards[other].room >= wall.room - 1e-3 {
                guards.swap_remove(other);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_slides_along_one_guard_and_stops_in_a_wedge() {
        let east = HalfPlane { normal: Vec2::X, room: 0.25 };
        assert_eq!(nearest_allowed(Vec2::ONE, &[east]), Vec2::new(0.25, 1.0));
        let south = HalfPlane { normal: Vec2::Y, room: 0.0 };
        assert_eq!(nearest_allowed(Vec2::ONE, &[east, south]), Vec2::new(0.25, 0.0));
    }
}
