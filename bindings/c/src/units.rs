//! Adding and reading units.

use std::ptr::null;

use crate::geometry::{MaybePlace, Point, Vec2, Vec3};
use crate::growable::Growable;
use crate::ids::{BridgeId, ClassId, UnitId};
use crate::pointers::{Buffer, Mut, Out, Ref};
use crate::status::Status;
use crate::world::{World, add, ask, change, read};

/// What a unit is doing, or why it stands still.
#[derive(Clone, Copy)]
#[repr(u8)]
#[expect(dead_code, reason = "it names the library's numbers for C")]
pub enum UnitState {
    /// It has no order, and steps aside for its own team.
    Idle = 0,
    /// It stands its ground, and blocks everybody.
    Holding = 1,
    /// It waits for a path.
    Planning = 2,
    /// It follows its path.
    Moving = 3,
    /// It waits behind other units or for room in range, or makes way.
    Queued = 4,
    /// Standing units bar its way. It retries, and gives up after 10 seconds.
    Blocked = 5,
    /// A player drives it.
    Driven = 6,
}

/// Every unit, as arrays in the simulation's own memory that share one order of rows. They last until the next call
/// that changes the simulation, which may also reorder them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Columns {
    /// Set by `warpath_columns`.
    pub size: u32,
    /// The number of rows.
    pub count: u32,
    /// Who is in each row.
    pub ids: *const UnitId,
    /// Their classes.
    pub classes: *const ClassId,
    /// Their teams.
    pub teams: *const u32,
    /// x and y.
    pub positions: *const Vec2,
    /// The heights of their feet.
    pub heights: *const f32,
    /// Where they face, as vectors of length 1.
    pub headings: *const Vec2,
    /// How they moved in the last tick, in cells a second.
    pub velocities: *const Vec2,
    /// What they are doing.
    pub states: *const UnitState,
}

// SAFETY: it is `repr(C)`, and begins with its size.
unsafe impl Growable for Columns {
    const NAME: &str = "columns";
    const DEFAULT: Self = Self {
        size: 0,
        count: 0,
        ids: null(),
        classes: null(),
        teams: null(),
        positions: null(),
        heights: null(),
        headings: null(),
        velocities: null(),
        states: null(),
    };
}

/// Adds an idle unit at a point, or at the closest clear place. Units of one team are friends, and all others enemies.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_spawn(sim: Mut<World>, unit_class: ClassId, team: u32, at: Point, id: Out<UnitId>) -> Status {
    add(sim, id, |sim| Ok(sim.sim_mut()?.spawn(unit_class.into(), team, at)?.into()))
}

/// Adds `count` idle units on the free places that are nearest to a point by foot, and writes their ids.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_spawn_near(
    sim: Mut<World>,
    unit_class: ClassId,
    team: u32,
    at: Point,
    count: usize,
    ids: Buffer<UnitId>,
) -> Status {
    change(sim, |sim| {
        // SAFETY: the count is this buffer's.
        let room = unsafe { ids.room("ids", count) }?;
        room.write(sim.sim_mut()?.spawn_near(unit_class.into(), team, at, count)?);
        Ok(())
    })
}

/// Adds `count` idle units spread over the area of `size` whose north-west is `corner`, and writes their ids.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_spawn_in(
    sim: Mut<World>,
    unit_class: ClassId,
    team: u32,
    corner: Vec2,
    size: Vec2,
    count: usize,
    ids: Buffer<UnitId>,
) -> Status {
    change(sim, |sim| {
        // SAFETY: the count is this buffer's.
        let room = unsafe { ids.room("ids", count) }?;
        room.write(sim.sim_mut()?.spawn_in(unit_class.into(), team, [corner.x, corner.y, size.x, size.y], count)?);
        Ok(())
    })
}

/// Gives every unit, without a copy. `size` is `sizeof *columns`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_columns(sim: Ref<World>, columns: Out<Columns>, size: usize) -> Status {
    read(sim, |sim| {
        let units = sim.sim()?.units();
        let all = Columns {
            size: 0,
            count: units.len() as u32,
            ids: units.ids().as_ptr().cast(),
            classes: units.classes().as_ptr().cast(),
            teams: units.teams().as_ptr(),
            positions: units.positions().as_ptr().cast(),
            heights: units.heights().as_ptr(),
            headings: units.headings().as_ptr().cast(),
            velocities: units.velocities().as_ptr().cast(),
            states: units.states().as_ptr().cast(),
        };
        // SAFETY: the size is this struct's.
        unsafe { all.write(columns, size) }
    })
}

/// Gives a unit's row in the columns, or -1 if it has left the simulation.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_row_of(sim: Ref<World>, unit: UnitId, row: Out<i32>) -> Status {
    ask(sim, "row", row, |sim| Ok(sim.sim()?.units().row_of(unit.into()).map_or(-1, |row| row as i32)))
}

/// Gives where a unit stands.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_position(sim: Ref<World>, unit: UnitId, position: Out<Vec3>) -> Status {
    ask(sim, "position", position, |sim| Ok(sim.sim()?.position(unit.into())?.into()))
}

/// Gives where a unit's order takes it, if it has one and that is known yet.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_goal(sim: Ref<World>, unit: UnitId, goal: Out<MaybePlace>) -> Status {
    ask(sim, "goal", goal, |sim| Ok(sim.sim()?.goal(unit.into())?.into()))
}

/// Lists what is left of a unit's path, from where it stands.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_unit_path(
    sim: Ref<World>,
    unit: UnitId,
    points: Buffer<Vec3>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    ask(sim, "count", count, |sim| {
        // SAFETY: the capacity is this buffer's.
        let room = unsafe { points.room("points", capacity) }?;
        Ok(room.write(sim.sim()?.path(unit.into())?))
    })
}

/// Says whether a unit is on a deck, and if so gives its bridge.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_deck(sim: Ref<World>, unit: UnitId, on_deck: Out<bool>, bridge: Out<BridgeId>) -> Status {
    ask(sim, "on_deck", on_deck, |sim| Ok(sim.sim()?.deck(unit.into())?.map(|id| bridge.offer(id.into())).is_some()))
}

/// Sets a unit down at a point, or at the closest clear place. It keeps its order.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_teleport(sim: Mut<World>, unit: UnitId, to: Point) -> Status {
    change(sim, |sim| Ok(sim.sim_mut()?.teleport(unit.into(), to)?))
}
