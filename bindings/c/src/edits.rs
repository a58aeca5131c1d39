//! Changes to the map.

use warpath::{Axis, Command, MapBuilder};

use crate::geometry::{CellRect, Point, Shape};
use crate::growable::{Growable, growable};
use crate::ids::{AvoidanceId, BridgeId, ClassId, LinkId};
use crate::perform::{create, perform};
use crate::pointers::{List, Mut, Out, Ref};
use crate::status::{Outcome, Status, choose, guard};
use crate::terrain::terrain;
use crate::world::{World, change};

/// The direction in which a ramp runs.
#[repr(u32)]
#[expect(dead_code, reason = "it names numbers for C")]
pub enum RampAxis {
    /// Between west and east.
    X = 0,
    /// Between north and south.
    Y = 1,
}

growable! {
    /// A ladder, drop or teleporter: a way between two points that takes a set time.
    pub struct Link as "link" builds warpath::Link {
        /// Where it begins.
        pub from: Point = Point::ORIGIN,
        /// Where it ends.
        pub to: Point = Point::ORIGIN,
        /// The time that it takes to cross.
        pub seconds: f32 = 0.0,
        /// Whether it can be crossed backwards too.
        pub both_ways: bool = false => both_ways,
        /// How many cross at once, while the rest queue. 0 means any number.
        pub capacity: u32 = 0 => with_capacity,
    }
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

/// Adds a level deck at `height`, before or during play. Units step on and off wherever their highest step allows.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_add_bridge(world: Mut<World>, rect: CellRect, height: f32, id: Out<BridgeId>) -> Status {
    create(world, id, || Ok(Command::AddBridge { rect: rect.into(), height }))
}

/// Removes a bridge's deck. Units on it drop to the ground, or leave the simulation.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_destroy_bridge(world: Mut<World>, bridge: BridgeId) -> Status {
    perform(world, || Ok(Command::DestroyBridge { bridge: bridge.into() }))
}

/// Puts a bridge's deck back.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_repair_bridge(world: Mut<World>, bridge: BridgeId) -> Status {
    perform(world, || Ok(Command::RepairBridge { bridge: bridge.into() }))
}

/// Sets the `WarpathTerrainKind` of some cells.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_terrain(world: Mut<World>, rect: CellRect, kind: u8) -> Status {
    perform(world, || Ok(Command::SetTerrain { rect: rect.into(), terrain: terrain(kind)? }))
}

/// Sets the height of the ground in some cells.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_height(world: Mut<World>, rect: CellRect, height: f32) -> Status {
    perform(world, || Ok(Command::SetHeight { rect: rect.into(), height }))
}

/// Removes or restores the ground in some cells.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_solid(world: Mut<World>, rect: CellRect, solid: bool) -> Status {
    perform(world, || Ok(Command::SetSolid { rect: rect.into(), solid }))
}

/// Slopes some cells evenly between those just before and just after them on a `WarpathRampAxis`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_add_ramp(world: Mut<World>, rect: CellRect, axis: u32) -> Status {
    perform(world, || Ok(Command::AddRamp { rect: rect.into(), axis: choose("axis", axis, &[Axis::X, Axis::Y])? }))
}

/// Has shots pass over the solid ones of some cells, as over a chasm, or stop at them again.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_low(world: Mut<World>, rect: CellRect, low: bool) -> Status {
    perform(world, || Ok(Command::SetLow { rect: rect.into(), low }))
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
    create(world, id, || {
        let given = Link::read(&link)?;
        // SAFETY: the count is this list's.
        let classes = unsafe { classes.copy("classes", count) }?;
        let link = given.refine(warpath::Link::new(given.from, given.to, given.seconds));
        Ok(Command::AddLink { link: if classes.is_empty() { link } else { link.for_classes(&classes) } })
    })
}

/// Opens or closes a link. Units that are on it finish crossing.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_link_open(world: Mut<World>, link: LinkId, open: bool) -> Status {
    let link = link.into();
    perform(world, || Ok(if open { Command::OpenLink { link } } else { Command::CloseLink { link } }))
}

/// Removes a link. Units that are on it finish crossing.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_remove_link(world: Mut<World>, link: LinkId) -> Status {
    perform(world, || Ok(Command::RemoveLink { link: link.into() }))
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
    create(world, id, || Ok(Command::AddAvoidance { team, shape: shape.into(), extra_cost }))
}

/// Removes an area to avoid.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_remove_avoidance(world: Mut<World>, area: AvoidanceId) -> Status {
    perform(world, || Ok(Command::RemoveAvoidance { area: area.into() }))
}
