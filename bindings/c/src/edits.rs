//! Changes to the map.

use warpath::{Axis, MapBuilder};

use crate::class::terrain;
use crate::geometry::{CellRect, Point, Shape};
use crate::growable::Growable;
use crate::ids::{AvoidanceId, BridgeId, ClassId, LinkId, ObstacleId, converted};
use crate::pointers::{List, Mut, Out, Ref};
use crate::status::{Outcome, Status, choose, guard};
use crate::world::{World, add, change};

/// Makes a call that all three kinds of world have.
macro_rules! edit {
    ($world:expr, $call:ident($($argument:expr),*)) => {
        match $world.kind_mut() {
            $crate::kind::Kind::Level(level) => level.$call($($argument),*),
            $crate::kind::Kind::Planner(planner) => planner.$call($($argument),*),
            $crate::kind::Kind::Sim(sim) => sim.$call($($argument),*),
        }
        .map_err($crate::status::Failure::from)
    };
}

pub(crate) use edit;

/// The direction in which a ramp runs.
#[repr(u32)]
#[expect(dead_code, reason = "it names numbers for C")]
pub enum RampAxis {
    /// Between west and east.
    X = 0,
    /// Between north and south.
    Y = 1,
}

/// A ladder, drop or teleporter: a way between two points that takes a set time.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Link {
    /// Set by `warpath_link_init`.
    pub size: u32,
    /// Where it begins.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
    /// The time that it takes to cross.
    pub seconds: f32,
    /// Whether it can be crossed backwards too.
    pub both_ways: bool,
}

// SAFETY: it is `repr(C)`, and begins with its size.
unsafe impl Growable for Link {
    const NAME: &str = "link";
    const DEFAULT: Self = Self { size: 0, from: Point::ORIGIN, to: Point::ORIGIN, seconds: 0.0, both_ways: false };
}

/// Replaces a level by what a call that consumes it gives. A refusal leaves it as it was.
fn rebuild(world: &mut World, call: impl FnOnce(MapBuilder) -> warpath::Result<MapBuilder>) -> Outcome {
    let level = world.level_mut()?;
    *level = call(level.clone())?;
    Ok(())
}

/// Sets the height of every cell of a level, row by row from the north.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_load_heights(level: Mut<World>, heights: List<f32>, count: usize) -> Status {
    change(level, |level| {
        // SAFETY: the count is this list's.
        let heights = unsafe { heights.get("heights", count) }?;
        rebuild(level, |level| level.heights(heights))
    })
}

/// Sets the `WarpathTerrainKind` of every cell of a level, row by row from the north.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_load_terrains(level: Mut<World>, terrains: List<u8>, count: usize) -> Status {
    change(level, |level| {
        // SAFETY: the count is this list's.
        let numbers = unsafe { terrains.get("terrains", count) }?;
        let terrains = numbers.iter().map(|&number| terrain(number)).collect::<Outcome<Vec<_>>>()?;
        rebuild(level, |level| level.terrains(&terrains))
    })
}

/// Sets which cells of a level are solid or holes, row by row from the north: those that are not 0.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_load_solids(level: Mut<World>, solids: List<u8>, count: usize) -> Status {
    change(level, |level| {
        // SAFETY: the count is this list's.
        let solids: Vec<_> = unsafe { solids.get("solids", count) }?.iter().map(|&solid| solid != 0).collect();
        rebuild(level, |level| level.solids(&solids))
    })
}

/// Adds a level deck at `height` to a level. Units step on and off wherever their highest step allows.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_add_bridge(level: Mut<World>, rect: CellRect, height: f32, id: Out<BridgeId>) -> Status {
    add(level, id, |level| Ok(level.level_mut()?.add_bridge(rect.into(), height)?.into()))
}

/// Removes a bridge's deck. Units on it drop to the ground, or leave the simulation.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_destroy_bridge(world: Mut<World>, bridge: BridgeId) -> Status {
    change(world, |world| edit!(world, destroy_bridge(bridge.into())))
}

/// Puts a bridge's deck back.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_repair_bridge(world: Mut<World>, bridge: BridgeId) -> Status {
    change(world, |world| edit!(world, repair_bridge(bridge.into())))
}

/// Sets the `WarpathTerrainKind` of some cells.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_terrain(world: Mut<World>, rect: CellRect, kind: u8) -> Status {
    change(world, |world| edit!(world, set_terrain(rect.into(), terrain(kind)?)))
}

/// Sets the height of the ground in some cells.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_height(world: Mut<World>, rect: CellRect, height: f32) -> Status {
    change(world, |world| edit!(world, set_height(rect.into(), height)))
}

/// Removes or restores the ground in some cells.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_solid(world: Mut<World>, rect: CellRect, solid: bool) -> Status {
    change(world, |world| edit!(world, set_solid(rect.into(), solid)))
}

/// Slopes some cells evenly between those just before and just after them on a `WarpathRampAxis`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_add_ramp(world: Mut<World>, rect: CellRect, axis: u32) -> Status {
    change(world, |world| edit!(world, add_ramp(rect.into(), choose("axis", axis, &[Axis::X, Axis::Y])?)))
}

/// Places an obstacle on the ground layer.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_place_obstacle(world: Mut<World>, shape: Shape, id: Out<ObstacleId>) -> Status {
    add(world, id, |world| Ok(edit!(world, place_obstacle(shape.into()))?.into()))
}

/// Places a gate: an obstacle that does not exist for the teams in `open_to`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_place_gate(
    world: Mut<World>,
    shape: Shape,
    open_to: List<u32>,
    count: usize,
    id: Out<ObstacleId>,
) -> Status {
    add(world, id, |world| {
        // SAFETY: the count is this list's.
        let teams = unsafe { open_to.get("open_to", count) }?;
        Ok(edit!(world, place_gate(shape.into(), teams))?.into())
    })
}

/// Opens a gate to the teams in `open_to`, and shuts it to all others.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_gate(world: Mut<World>, gate: ObstacleId, open_to: List<u32>, count: usize) -> Status {
    change(world, |world| {
        // SAFETY: the count is this list's.
        let teams = unsafe { open_to.get("open_to", count) }?;
        edit!(world, set_gate(gate.into(), teams))
    })
}

/// Removes an obstacle or a gate.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_remove_obstacle(world: Mut<World>, obstacle: ObstacleId) -> Status {
    change(world, |world| edit!(world, remove_obstacle(obstacle.into())))
}

/// Fills in a link that leads one way. `size` is `sizeof *link`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_link_init(link: Out<Link>, size: usize, from: Point, to: Point, seconds: f32) -> Status {
    // SAFETY: the size is this struct's.
    guard(|| unsafe { Link { from, to, seconds, ..Link::DEFAULT }.write(link, size) })
}

/// Adds a link for some classes, or for all if `count` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_add_link(
    world: Mut<World>,
    link: Ref<Link>,
    classes: List<ClassId>,
    count: usize,
    id: Out<LinkId>,
) -> Status {
    add(world, id, |world| {
        let Link { from, to, seconds, both_ways, .. } = Link::read(&link)?;
        // SAFETY: the count is this list's.
        let classes = unsafe { classes.get("classes", count) }?;
        let link = warpath::Link::new(from, to, seconds).both_ways(both_ways);
        let link = if classes.is_empty() { link } else { link.for_classes(&converted(classes)) };
        Ok(edit!(world, add_link(link))?.into())
    })
}

/// Opens or closes a link. Units that are on it finish crossing.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_link_open(world: Mut<World>, link: LinkId, open: bool) -> Status {
    change(
        world,
        |world| if open { edit!(world, open_link(link.into())) } else { edit!(world, close_link(link.into())) },
    )
}

/// Removes a link. Units that are on it finish crossing.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_remove_link(world: Mut<World>, link: LinkId) -> Status {
    change(world, |world| edit!(world, remove_link(link.into())))
}

/// Has a team's paths go up to `extra_cost` cells farther to spare a unit one cell inside an area.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_add_avoidance(
    world: Mut<World>,
    team: u32,
    shape: Shape,
    extra_cost: f32,
    id: Out<AvoidanceId>,
) -> Status {
    add(world, id, |world| Ok(edit!(world, add_avoidance(team, shape.into(), extra_cost))?.into()))
}

/// Removes an area to avoid.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_remove_avoidance(world: Mut<World>, area: AvoidanceId) -> Status {
    change(world, |world| edit!(world, remove_avoidance(area.into())))
}
