//! Paths and questions that ignore the units.

use warpath::{ClassId, ObstacleId, Paths, Point, Query, Shape, Shot, Sim};

use super::Tables;
use crate::array::{Column, column};
use crate::call::table;
use crate::object::Options;
use crate::paths::{Batch, OnePath};
use crate::{Failure, Result};

pub const CALLS: Tables = &[table! {
    [Sim] reads(sim: Sim);

    /// A path for a class, which ignores the units. Either point may be blocked or off the map.
    fn find_path(kind: ClassId, from: Point, to: Point, options: Options<Query>) -> OnePath {
        OnePath(solve(sim, &[options.apply(Query::new(kind, from, to))])?)
    }

    /// A path from each of `starts` to the one of `goals` with its index, solved as one batch.
    long find_paths(kind: ClassId, starts: Vec<Point>, goals: Vec<Point>, options: Options<Query>) -> Batch {
        let ends = paired(starts, goals, ["starts", "goals"])?;
        Batch(solve(sim, &ends.map(|(from, to)| options.apply(Query::new(kind, from, to))).collect::<Vec<_>>())?)
    }

    /// The seconds from one point to each of many, or infinity where there is no way.
    long travel_times(kind: ClassId, from: Point, to: Vec<Point>, team: Option<u32>) -> Column<f32> {
        let mut times = vec![None; to.len()];
        sim.planner().travel_times(kind, team, from, &to, &mut times)?;
        column(times.into_iter().map(|time| time.unwrap_or(f32::INFINITY)))
    }

    /// Whether a class's path would end at `to` itself. Without a team, every gate is shut. It needs no search.
    fn reachable(kind: ClassId, from: Point, to: Point, team: Option<u32>) -> bool {
        sim.planner().reachable_for(kind, team, from, to)?
    }

    /// Whether a shot between two places passes no solid cell, no obstacle but its target, and no higher ground, but
    /// for what is low. For a unit, add half of its body height to its position.
    fn is_shot_clear(from: [f32; 3], to: [f32; 3], target: Option<ObstacleId>) -> bool {
        let shot = Shot::new(from, to);
        sim.planner().is_shot_clear(target.map_or(shot, |target| shot.at_obstacle(target)))?
    }

    /// The same for many shots, as 1 or 0. Each of `starts` and `ends` is x, y and height.
    long are_shots_clear(starts: Vec<[f32; 3]>, ends: Vec<[f32; 3]>) -> Column<u8> {
        let shots: Vec<_> = paired(starts, ends, ["starts", "ends"])?.map(|(from, to)| Shot::new(from, to)).collect();
        let mut clear = vec![false; shots.len()];
        sim.planner().are_shots_clear(&shots, &mut clear)?;
        column(clear.into_iter().map(u8::from))
    }

    /// The clear place that is closest to a point, unless the class has no place on the map.
    fn nearest_clear(kind: ClassId, point: Point) -> Option<[f32; 3]> { sim.planner().nearest_clear(kind, point)? }

    /// How far a class gets on a straight line, unless it does not fit at the start.
    fn reach_along(kind: ClassId, from: Point, to: Point, team: Option<u32>) -> Option<[f32; 3]> {
        sim.planner().reach_along(kind, team, from, to)?
    }

    /// Whether an obstacle would leave a class no way between two points that it has now.
    fn would_cut_off(shape: Shape, kind: ClassId, from: Point, to: Point, team: Option<u32>) -> bool {
        sim.planner().would_cut_off(shape, kind, team, from, to)?
    }
}];

fn solve(sim: &Sim, queries: &[Query]) -> Result<Paths> {
    let mut paths = Paths::new();
    sim.planner().solve(queries, &mut paths)?;
    Ok(paths)
}

/// Two lists that must be as long as each other.
pub fn paired<A, B>(first: Vec<A>, second: Vec<B>, [a, b]: [&str; 2]) -> Result<impl Iterator<Item = (A, B)>> {
    if first.len() != second.len() {
        return Err(Failure::invalid(format!("there are {} {a} for {} {b}", first.len(), second.len())));
    }
    Ok(first.into_iter().zip(second))
}
