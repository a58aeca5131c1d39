//! Adding units, and their columns.

use std::ptr::null;

use warpath::Command;

use crate::geometry::{Point, Vec2, Vec3};
use crate::growable::{Growable, growable};
use crate::ids::{ClassId, ObstacleId, UnitId};
use crate::perform::{create, populate};
use crate::pointers::{Buffer, Mut, Out, Ref};
use crate::status::Status;
use crate::world::{World, ask, read};

/// What a unit is doing, or why it stands still.
#[derive(Clone, Copy)]
#[repr(u8)]
#[expect(dead_code, reason = "it names the library's numbers for C")]
pub enum UnitState {
    /// It has no order, and steps aside for its friends.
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
    /// It follows a unit, and has it in range.
    InRange = 7,
    /// It is on a link, and meets nobody.
    Crossing = 8,
    /// It has left the map for a transport or a garrison.
    Stowed = 9,
}

growable! {
    /// Every unit, as arrays in the simulation's own memory that share one order of rows. They last until the next call
    /// that changes the simulation, which may also reorder them.
    pub struct Columns as "columns" {
        /// The number of rows.
        pub count: u32 = 0,
        /// Who is in each row.
        pub ids: *const UnitId = null(),
        /// Their classes.
        pub classes: *const ClassId = null(),
        /// Their teams.
        pub teams: *const u32 = null(),
        /// x and y.
        pub positions: *const Vec2 = null(),
        /// The heights of their feet.
        pub heights: *const f32 = null(),
        /// Where they face, as vectors of length 1.
        pub headings: *const Vec2 = null(),
        /// How they moved in the last tick, in cells a second.
        pub velocities: *const Vec2 = null(),
        /// What they are doing.
        pub states: *const UnitState = null(),
        /// The game's own number for each.
        pub user_data: *const u64 = null(),
        /// x and y before the last tick, or where a unit has been spawned or set down since.
        pub previous_positions: *const Vec2 = null(),
        /// The heights at those positions.
        pub previous_heights: *const f32 = null(),
        /// The enemy that each engages. Where there is none, the index is `WARPATH_NOBODY`.
        pub targets: *const UnitId = null(),
    }
}

/// Adds an idle unit at a point, or at the closest clear place. Units of one team are friends, and all others enemies.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_spawn(sim: Mut<World>, unit_class: ClassId, team: u32, at: Point, id: Out<UnitId>) -> Status {
    create(sim, id, || Ok(Command::Spawn { class: unit_class.into(), team, at: at.into() }))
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
    // SAFETY: the count is this buffer's.
    let ids = unsafe { ids.optional(count) };
    populate(sim, ids, || Ok(Command::SpawnNear { class: unit_class.into(), team, at: at.into(), count }))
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
    // SAFETY: the count is this buffer's.
    let ids = unsafe { ids.optional(count) };
    populate(sim, ids, || {
        Ok(Command::SpawnIn { class: unit_class.into(), team, area: [corner.x, corner.y, size.x, size.y], count })
    })
}

/// Adds `count` idle units beside a building, on the side towards a point and connected to it, and writes their ids.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_spawn_beside(
    sim: Mut<World>,
    unit_class: ClassId,
    team: u32,
    obstacle: ObstacleId,
    towards: Point,
    count: usize,
    ids: Buffer<UnitId>,
) -> Status {
    // SAFETY: the count is this buffer's.
    let ids = unsafe { ids.optional(count) };
    let (class, obstacle, towards) = (unit_class.into(), obstacle.into(), towards.into());
    populate(sim, ids, || Ok(Command::SpawnBeside { class, team, obstacle, towards, count }))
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
            user_data: units.user_data().as_ptr(),
            previous_positions: units.previous_positions().as_ptr().cast(),
            previous_heights: units.previous_heights().as_ptr(),
            targets: units.targets().as_ptr().cast(),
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

/// Lists x, y and height of each row, a `share` from 0 to 1 of the way through the last tick. Draw these when frames
/// come faster than ticks. A teleported unit does not slide.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_interpolate(
    sim: Ref<World>,
    share: f32,
    places: Buffer<Vec3>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    ask(sim, "count", count, |sim| {
        // SAFETY: the capacity is this buffer's.
        let room = unsafe { places.room("places", capacity) }?;
        Ok(room.write(sim.sim()?.units().interpolated(share)))
    })
}

// The columns are handed over as they lie.
const _: () = {
    assert!(
        size_of::<warpath::UnitId>() == size_of::<UnitId>() && size_of::<warpath::ClassId>() == size_of::<ClassId>()
    );
    assert!(size_of::<warpath::UnitState>() == 1 && warpath::UnitState::Stowed as u8 == UnitState::Stowed as u8);
};
