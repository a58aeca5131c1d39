//! Makes as much of each wanted step as walls, neighbours and a leash allow, unit by unit.

use glam::Vec2;

use super::answer::Guards;
use super::bodies::Terrain;
use super::walls::{HalfPlane, advance, slide_freely};
use crate::map::Spot;
use crate::sim::units::{Run, Wish, flag};
use crate::simd::{Line, MOST_LANES};

/// How far inside its leash a unit is kept, so that rounding leaves it there.
const LEASH_SLACK: f32 = 1e-3;

/// The steps that some units of a run want, one in each lane.
pub(super) struct Steps<'a> {
    pub indices: &'a [u16],
    pub wanted: [Line; 2],
    /// One bit for each lane whose step passes a guard or its leash.
    pub hindered: u32,
    pub guards: &'a [Guards],
    /// How far the height of each may rise and fall.
    pub headroom: [Line; 2],
}

/// Where they have ended, and one bit for each lane whose step was refused for a unit on another storey.
pub(super) struct Ends {
    pub at: [Line; 2],
    pub leaning: u32,
}

#[derive(Debug, Default)]
pub(super) struct Planes {
    by_row: Vec<(u32, HalfPlane)>,
    guards: Vec<HalfPlane>,
    walls: Vec<HalfPlane>,
}

#[inline(never)]
pub(super) fn make_steps(terrain: &Terrain, run: &mut Run, steps: &Steps, planes: &mut Planes) -> Ends {
    let (mut run, clock) = (run.levelled(), &terrain.clock);
    let mut ends = Ends { at: [[0.0; MOST_LANES]; 2], leaning: 0 };
    for (lane, index) in (0..MOST_LANES).zip(steps.indices.iter().map(|&index| usize::from(index))) {
        let (view, from) = (terrain.view(run.classes[index].index()), spot_of(&run, index));
        let wanted = Vec2::new(steps.wanted[0][lane], steps.wanted[1][lane]);
        let is_plain = (steps.hindered >> lane & 1 == 0) & (clock.steps == 1);
        let mut end = match slide_freely(view, from, wanted) {
            Some(end) if is_plain => end,
            _ => step_with_care(terrain, &mut run, index, (steps, lane), planes),
        };
        let mut height = view.height_at(end);
        let rise = height - run.heights[index];
        if (rise > steps.headroom[0][lane]) | (-rise > steps.headroom[1][lane]) {
            (end, height, ends.leaning) = (from, run.heights[index], ends.leaning | 1 << lane);
        }
        (run.positions[index], run.nodes[index], run.heights[index]) = (end.at.into(), end.node, height);
        run.velocities[index] = ((end.at - Vec2::from(run.previous_positions[index])) * clock.hz).into();
        (ends.at[0][lane], ends.at[1][lane]) = (end.at.x, end.at.y);
    }
    ends
}

#[inline(always)]
fn spot_of(run: &Run, index: usize) -> Spot {
    Spot { at: run.positions[index].into(), node: run.nodes[index] }
}

#[inline(never)]
fn step_with_care(
    terrain: &Terrain,
    run: &mut Run,
    index: usize,
    (steps, lane): (&Steps, usize),
    planes: &mut Planes,
) -> Spot {
    let (from, wanted) = (spot_of(run, index), Vec2::new(steps.wanted[0][lane], steps.wanted[1][lane]));
    if wanted == Vec2::ZERO {
        return from;
    }
    let (view, gait) = (terrain.view(run.classes[index].index()).for_team(Some(run.teams[index])), &run.gaits[index]);
    let Planes { by_row, guards, walls } = planes;
    let length = wanted.length();
    let listed = steps.guards.iter().filter(|guard| guard.room[lane] < length).map(|guard| {
        let normal = Vec2::new(guard.normal[0][lane], guard.normal[1][lane]);
        (guard.rows[lane], HalfPlane { normal, room: guard.room[lane] })
    });
    by_row.clear();
    by_row.extend(listed);
    // Rounding depends on their order, which must not depend on the index.
    by_row.sort_unstable_by_key(|&(row, _)| row);
    guards.clear();
    guards.extend(by_row.iter().map(|&(_, guard)| guard));

    let mut end = advance(view, from, wanted, guards, walls);
    let most = gait.beyond.max(from.at.distance(gait.aim));
    if !gait.has(flag::GOES) && gait.beyond < Wish::BOUNDLESS && end.at.distance(gait.aim) > most {
        let inside = gait.aim + (end.at - gait.aim).clamp_length_max((most - LEASH_SLACK).max(0.0));
        end = advance(view, from, (inside - from.at).clamp_length_max(length), guards, walls);
        end = if end.at.distance(gait.aim) <= most { end } else { from };
    }
    // The line from one row of a trace to the next must be open too.
    let start = Spot { at: run.previous_positions[index].into(), node: run.previous_nodes[index] };
    let cuts_a_corner = start != from && view.leeway(start, end.at).is_none_or(|slide| slide.node != end.node);
    if cuts_a_corner { from } else { end }
}
