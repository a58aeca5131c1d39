//! What a planner or a simulation answers without giving a path.

use crate::geometry::{MaybePlace, Point, Shape, Vec3};
use crate::ids::{ClassId, ObstacleId, converted, team_of};
use crate::pointers::{Buffer, List, Out, Ref};
use crate::status::Status;
use crate::world::{World, ask, read};

/// A unit of a group that needs goals.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct GroupMember {
    /// Its class.
    pub unit_class: ClassId,
    /// Where it stands.
    pub at: Point,
}

/// A straight line through the air. For a unit, add half of its body height to its position.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Shot {
    /// x, y and height of its start.
    pub from: Vec3,
    /// The same of its end.
    pub to: Vec3,
    /// The obstacle that it is aimed at, which does not stop it.
    pub target: ObstacleId,
    /// Whether the target counts.
    pub has_target: bool,
}

impl From<Shot> for warpath::Shot {
    fn from(Shot { from, to, target, has_target }: Shot) -> Self {
        if has_target { Self::new(from, to).at_obstacle(target.into()) } else { Self::new(from, to) }
    }
}

/// Says whether a shot passes no solid cell, no obstacle and no higher ground, but for what is low.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_is_shot_clear(world: Ref<World>, shot: Shot, clear: Out<bool>) -> Status {
    ask(world, "clear", clear, |world| Ok(world.planner()?.is_shot_clear(shot.into())?))
}

/// Writes 1 for each of `count` shots that is clear, and 0 for the others. They are tested in parallel.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_are_shots_clear(
    world: Ref<World>,
    shots: List<Shot>,
    count: usize,
    clear: Buffer<u8>,
) -> Status {
    read(world, |world| {
        // SAFETY: the count is that of both.
        let (shots, room) = unsafe { (shots.copy("shots", count)?, clear.room("clear", count)?) };
        let mut answers = vec![false; count];
        world.planner()?.are_shots_clear(&shots, &mut answers)?;
        room.write(answers);
        Ok(())
    })
}

/// Says whether a path from `from` would end at `to` itself. It needs no search.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_reachable(
    world: Ref<World>,
    unit_class: ClassId,
    team: u32,
    from: Point,
    to: Point,
    reachable: Out<bool>,
) -> Status {
    ask(world, "reachable", reachable, |world| {
        Ok(world.planner()?.reachable_for(unit_class.into(), team_of(team), from, to)?)
    })
}

/// Says whether a path can still be followed on the map as it is now.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_is_path_clear(
    world: Ref<World>,
    unit_class: ClassId,
    team: u32,
    points: List<Vec3>,
    count: usize,
    clear: Out<bool>,
) -> Status {
    ask(world, "clear", clear, |world| {
        // SAFETY: the count is this list's.
        let points = bytemuck::cast_slice(unsafe { points.get("points", count) }?);
        Ok(world.planner()?.is_path_clear_for(unit_class.into(), team_of(team), points)?)
    })
}

/// Gives the clear place that is closest to a point, unless the class has no place on the map.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_nearest_clear(
    world: Ref<World>,
    unit_class: ClassId,
    point: Point,
    place: Out<MaybePlace>,
) -> Status {
    ask(world, "place", place, |world| Ok(world.planner()?.nearest_clear(unit_class.into(), point)?.into()))
}

/// Gives how far a unit gets on the straight line from `from` to `to`, unless it does not fit at `from`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_reach_along(
    world: Ref<World>,
    unit_class: ClassId,
    team: u32,
    from: Point,
    to: Point,
    place: Out<MaybePlace>,
) -> Status {
    ask(world, "place", place, |world| {
        Ok(world.planner()?.reach_along(unit_class.into(), team_of(team), from, to)?.into())
    })
}

/// Writes `count` times in seconds, from one point to each of `to`. One that cannot be reached gets infinity.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_travel_times(
    world: Ref<World>,
    unit_class: ClassId,
    team: u32,
    from: Point,
    to: List<Point>,
    count: usize,
    seconds: Buffer<f32>,
) -> Status {
    read(world, |world| {
        // SAFETY: the count is that of both.
        let (to, room) = unsafe { (to.get("to", count)?, seconds.room("seconds", count)?) };
        let mut times = vec![None; count];
        world.planner()?.travel_times(unit_class.into(), team_of(team), from, &converted(to), &mut times)?;
        room.write(times.into_iter().map(|time| time.unwrap_or(f32::INFINITY)));
        Ok(())
    })
}

/// Says whether an obstacle of this shape would leave a class no way between two points that it has now.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_would_cut_off(
    world: Ref<World>,
    shape: Shape,
    unit_class: ClassId,
    team: u32,
    from: Point,
    to: Point,
    cuts_off: Out<bool>,
) -> Status {
    ask(world, "cuts_off", cuts_off, |world| {
        Ok(world.planner()?.would_cut_off(shape.into(), unit_class.into(), team_of(team), from, to)?)
    })
}

/// Writes `count` goals, one for each member of a group, around a target or just `within` range of it.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_group_goals(
    world: Ref<World>,
    members: List<GroupMember>,
    count: usize,
    target: Point,
    within: f32,
    goals: Buffer<MaybePlace>,
) -> Status {
    read(world, |world| {
        // SAFETY: the count is that of both.
        let (members, room) = unsafe { (members.get("members", count)?, goals.room("goals", count)?) };
        let members: Vec<_> = members.iter().map(|member| (member.unit_class.into(), member.at.into())).collect();
        room.write(world.planner()?.group_goals(&members, target, within)?);
        Ok(())
    })
}
