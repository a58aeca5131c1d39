//! Makes as much of each wanted step as walls, neighbours and a leash allow.
//!
//! Most steps stay in a cell of plain ground, and are made in lanes. The others go unit by unit.

use glam::Vec2;

use super::answer::{Answers, Guards};
use super::bodies::Terrain;
use super::group::Group;
use super::seats::Indices;
use super::walls::{HalfPlane, advance, along_walls, slide, slide_freely};
use crate::geometry::bits;
use crate::map::Spot;
use crate::nav::flag as ground;
use crate::sim::spatial::seen;
use crate::sim::tuning::{CRAWL, ROUNDING};
use crate::sim::units::{Run, Wish, flag};
use crate::simd::{Floats, Line, MOST_LANES, Mask, Simd, Vectors};

/// What the ground has left of some steps.
pub(super) struct Ends<S: Simd> {
    pub at: Vectors<S>,
    /// The lanes whose step was refused for a unit on another storey.
    pub leaning: Mask<S>,
}

/// The steps that need a closer look.
struct Steps<'a> {
    indices: &'a Indices,
    wanted: [Line; 2],
    /// One bit for each lane that needs it, and one for each whose step passes a guard or its leash.
    doubtful: u32,
    hindered: u32,
    guards: &'a [Guards],
    /// How far the height of each may rise and fall.
    headroom: [Line; 2],
}

#[derive(Debug, Default)]
pub(super) struct Planes {
    by_row: Vec<(u32, HalfPlane)>,
    guards: Vec<HalfPlane>,
    walls: Vec<HalfPlane>,
}

/// Moves each unit's node and height on, and gives where it ends. `guards` has one for each of its neighbours.
#[inline(always)]
pub(super) fn make_steps<S: Simd>(
    (terrain, run): (&Terrain, &mut Run),
    group: &Group<S>,
    wanted: Vectors<S>,
    (answers, guards): (&Answers<S>, &[Guards]),
    planes: &mut Planes,
) -> Ends<S> {
    let (me, simd) = (&group.units.me, wanted.x.simd());
    let (end, hindered) = (me.at + wanted, hindered(group, wanted, guards));
    let keeps_its_cell = end.x.floor().equals(me.at.x.floor()) & end.y.floor().equals(me.at.y.floor());
    // After the first of several steps, the line from the tick's start must be looked at too.
    let hindered = if terrain.clock.steps == 1 { hindered } else { !Mask::none(simd) };
    let is_plain = wanted.is_zero() | me.has(seen::ON_PLAIN_GROUND) & keeps_its_cell & !hindered;
    let doubtful = (group.seats.used() & !is_plain).to_bits();
    if doubtful == 0 {
        return Ends { at: end, leaning: Mask::none(simd) };
    }
    let (headroom, hindered) = ([answers.headroom[0].to_line(), answers.headroom[1].to_line()], hindered.to_bits());
    let steps =
        Steps { indices: &group.seats.indices, wanted: wanted.to_lines(), doubtful, hindered, guards, headroom };
    let mut ends = end.to_lines();
    let leaning = step_one_by_one(terrain, run, &steps, planes, &mut ends);
    Ends { at: Vectors::load(simd, &ends), leaning: Mask::from_bits(simd, leaning) }
}

/// The lanes whose step passes a guard, or would take a unit that stands off its leash.
#[inline(always)]
fn hindered<S: Simd>(Group { units, gaits, .. }: &Group<S>, step: Vectors<S>, guards: &[Guards]) -> Mask<S> {
    let (me, simd) = (&units.me, step.x.simd());
    let mut hindered =
        !me.has(flag::GOES) & (me.at + step - gaits.aim).length_squared().above(gaits.beyond * gaits.beyond);
    for guard in guards {
        hindered |= step.dot(Vectors::load(simd, &guard.normal)).above(Floats::load(simd, &guard.room));
    }
    hindered
}

/// Gives one bit for each lane that leans.
#[inline(never)]
fn step_one_by_one(terrain: &Terrain, run: &mut Run, steps: &Steps, planes: &mut Planes, ends: &mut [Line; 2]) -> u32 {
    let mut leaning = 0;
    for lane in bits(steps.doubtful).map(|lane| lane % MOST_LANES) {
        let index = steps.indices[lane];
        let (view, from) = (terrain.view(run.classes[index].index()), spot_of(run, index));
        let wanted = Vec2::new(steps.wanted[0][lane], steps.wanted[1][lane]);
        let is_hindered = steps.hindered >> lane & 1 == 1;
        let free = if is_hindered { None } else { slide_freely(view, from, wanted) };
        let free =
            free.or_else(|| (!is_hindered).then(|| slide(view.for_team(Some(run.teams[index])), from, wanted))?);
        let mut end = free.unwrap_or_else(|| step_with_care(terrain, run, index, (steps, lane), planes));
        let is_level = end.node == from.node && !view.has(end.node, ground::SLOPED);
        let height = if is_level { run.heights[index] } else { view.height_at(end) };
        let rise = height - run.heights[index];
        if (rise > steps.headroom[0][lane]) | (-rise > steps.headroom[1][lane]) {
            (end, leaning) = (from, leaning | 1 << lane);
        } else {
            (run.nodes[index], run.heights[index]) = (end.node, height);
        }
        (ends[0][lane], ends[1][lane]) = (end.at.x, end.at.y);
    }
    leaning
}

#[inline(always)]
fn spot_of(run: &Run, index: usize) -> Spot {
    Spot { at: run.positions[index].into(), node: run.nodes[index] }
}

#[inline(never)]
fn step_with_care(
    terrain: &Terrain,
    run: &Run,
    index: usize,
    (steps, lane): (&Steps, usize),
    planes: &mut Planes,
) -> Spot {
    let (from, wanted) = (spot_of(run, index), Vec2::new(steps.wanted[0][lane], steps.wanted[1][lane]));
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

    let mut end = match steps.hindered >> lane & 1 {
        // Only a wall is in its way.
        0 => along_walls(view, from, wanted, guards, walls),
        _ => advance(view, from, wanted, guards, walls),
    };
    let most = gait.beyond.max(from.at.distance(gait.aim));
    if !gait.has(flag::GOES) && gait.beyond < Wish::BOUNDLESS && end.at.distance(gait.aim) > most {
        // Rounding must leave it inside.
        let inside = gait.aim + (end.at - gait.aim).clamp_length_max((most - ROUNDING).max(0.0));
        end = advance(view, from, (inside - from.at).clamp_length_max(length), guards, walls);
        end = if end.at.distance(gait.aim) <= most { end } else { from };
    }
    // One that stands would creep along a wall or its leash for ever, each step a little shorter than the last.
    if !gait.has(flag::GOES) && gait.rolling == 0.0 && end.at.distance(from.at) < length * CRAWL {
        return from;
    }
    // The line from one row of a trace to the next must be open too.
    let start = Spot { at: run.previous_positions[index].into(), node: run.previous_nodes[index] };
    let cuts_a_corner = start != from && view.leeway(start, end.at).is_none_or(|slide| slide.node != end.node);
    if cuts_a_corner { from } else { end }
}
