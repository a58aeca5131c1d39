//! Which units are where. The answers come in a fixed order, and leave out units that are stowed or on a link.

use std::cell::RefCell;

use crate::geometry::{Shape, Vec2};
use crate::ids::UnitId;
use crate::pointers::{Buffer, Out, Ref, Room};
use crate::status::{Outcome, Status, choose};
use crate::world::{World, ask};

/// How a filter treats its team.
#[repr(u32)]
#[expect(dead_code, reason = "it names numbers for C")]
pub enum TeamFilterKind {
    /// Every team counts.
    Any = 0,
    /// That team alone counts.
    Only = 1,
    /// Every other team counts.
    Except = 2,
    /// That team and its allies count.
    FriendsOf = 3,
    /// All others count.
    EnemiesOf = 4,
}

/// The teams whose units a question is about. Zeros mean all.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TeamFilter {
    /// A `WarpathTeamFilterKind`.
    pub kind: u32,
    /// The team.
    pub team: u32,
}

impl TeamFilter {
    fn to_filter(self) -> Outcome<warpath::TeamFilter> {
        use warpath::TeamFilter::{Any, EnemiesOf, Except, FriendsOf, Only};
        choose(
            "kind of filter",
            self.kind,
            &[Any, Only(self.team), Except(self.team), FriendsOf(self.team), EnemiesOf(self.team)],
        )
    }
}

// Questions may come from several threads at once, and must not allocate each time.
thread_local! {
    static FOUND: RefCell<Vec<warpath::UnitId>> = RefCell::default();
    static ENEMIES: RefCell<Vec<Option<warpath::UnitId>>> = RefCell::default();
}

fn list(room: Room<UnitId>, find: impl FnOnce(&mut Vec<warpath::UnitId>) -> warpath::Result<()>) -> Outcome<usize> {
    FOUND.with_borrow_mut(|found| {
        find(found)?;
        Ok(room.write(found.iter().copied()))
    })
}

/// Lists the units whose discs reach into a circle, at any height, in the order of their indices.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_units_in_circle(
    sim: Ref<World>,
    centre: Vec2,
    radius: f32,
    teams: TeamFilter,
    units: Buffer<UnitId>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    ask(sim, "count", count, |sim| {
        // SAFETY: the capacity is this buffer's.
        let room = unsafe { units.room("units", capacity) }?;
        let (sim, teams) = (sim.sim()?, teams.to_filter()?);
        list(room, |found| sim.units_in_circle(centre, radius, teams, found))
    })
}

/// The same for the area of `size` whose north-west is `corner`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_units_in_rect(
    sim: Ref<World>,
    corner: Vec2,
    size: Vec2,
    teams: TeamFilter,
    units: Buffer<UnitId>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    ask(sim, "count", count, |sim| {
        // SAFETY: the capacity is this buffer's.
        let room = unsafe { units.room("units", capacity) }?;
        let (sim, teams) = (sim.sim()?, teams.to_filter()?);
        list(room, |found| sim.units_in_rect([corner.x, corner.y, size.x, size.y], teams, found))
    })
}

/// The same for a shape, such as that of a building to be placed.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_units_in_shape(
    sim: Ref<World>,
    shape: Shape,
    teams: TeamFilter,
    units: Buffer<UnitId>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    ask(sim, "count", count, |sim| {
        // SAFETY: the capacity is this buffer's.
        let room = unsafe { units.room("units", capacity) }?;
        let (sim, teams) = (sim.sim()?, teams.to_filter()?);
        list(room, |found| sim.units_in_shape(shape.into(), teams, found))
    })
}

/// Lists up to `capacity` units whose rims are within `range` of a point, the nearest first.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_nearest_units(
    sim: Ref<World>,
    to: Vec2,
    range: f32,
    teams: TeamFilter,
    units: Buffer<UnitId>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    ask(sim, "count", count, |sim| {
        // SAFETY: the capacity is this buffer's.
        let room = unsafe { units.room("units", capacity) }?;
        let (sim, teams) = (sim.sim()?, teams.to_filter()?);
        list(room, |found| sim.nearest_units(to, range, capacity, teams, found))
    })
}

/// Lists, for each row of the columns, the row of its nearest enemy that it sees within `range` of its rim, or -1.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_nearest_enemies(
    sim: Ref<World>,
    range: f32,
    rows: Buffer<i32>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    ask(sim, "count", count, |sim| {
        // SAFETY: the capacity is this buffer's.
        let (room, sim) = (unsafe { rows.room("rows", capacity) }?, sim.sim()?);
        ENEMIES.with_borrow_mut(|enemies| {
            sim.nearest_enemies(range, enemies)?;
            let rows = enemies.iter().map(|&enemy| sim.units().row_of(enemy?));
            Ok(room.write(rows.map(|row| row.map_or(-1, |row| row as i32))))
        })
    })
}
