//! Changes to units, which keep their ids.

use warpath::Command;

use crate::geometry::{Point, Vec2};
use crate::ids::{ClassId, UnitId};
use crate::perform::perform;
use crate::pointers::{List, Mut};
use crate::status::Status;
use crate::world::World;

/// Sets a unit down at a point, or at the closest clear place. It keeps its order.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_teleport(sim: Mut<World>, unit: UnitId, to: Point) -> Status {
    perform(sim, || Ok(Command::Teleport { unit: unit.into(), to: to.into() }))
}

/// Cancels the units' orders, and takes them off the map, into a transport or a garrison.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_stow(sim: Mut<World>, units: List<UnitId>, count: usize) -> Status {
    // SAFETY: the count is this list's.
    perform(sim, || Ok(Command::Stow { units: unsafe { units.copy("units", count) }? }))
}

/// Puts stowed units back, on the free places that are nearest to a point by foot.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_unstow(sim: Mut<World>, units: List<UnitId>, count: usize, at: Point) -> Status {
    // SAFETY: the count is this list's.
    perform(sim, || Ok(Command::Unstow { units: unsafe { units.copy("units", count) }?, at: at.into() }))
}

/// Multiplies a unit's speed. At 0 it is rooted, and paths go round it.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_speed_factor(sim: Mut<World>, unit: UnitId, factor: f32) -> Status {
    perform(sim, || Ok(Command::SetSpeedFactor { unit: unit.into(), factor }))
}

/// Gives a unit another class, for a siege mode or an upgrade. It keeps its order.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_class(sim: Mut<World>, unit: UnitId, unit_class: ClassId) -> Status {
    perform(sim, || Ok(Command::SetClass { unit: unit.into(), class: unit_class.into() }))
}

/// Has a unit change sides. It keeps its order.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_team(sim: Mut<World>, unit: UnitId, team: u32) -> Status {
    perform(sim, || Ok(Command::SetTeam { unit: unit.into(), team }))
}

/// Turns a unit at once, to so many degrees from +x towards +y.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_heading(sim: Mut<World>, unit: UnitId, degrees: f32) -> Status {
    perform(sim, || Ok(Command::SetHeading { unit: unit.into(), degrees }))
}

/// Shoves a unit by an offset over so many seconds. Walls and other units stop it.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_knock_back(sim: Mut<World>, unit: UnitId, offset: Vec2, seconds: f32) -> Status {
    perform(sim, || Ok(Command::KnockBack { unit: unit.into(), offset: offset.into(), seconds }))
}

/// Lets a unit and its friends walk through each other, as workers at a mine do.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_passes_friends(sim: Mut<World>, unit: UnitId, passes: bool) -> Status {
    perform(sim, || Ok(Command::SetPassesFriends { unit: unit.into(), passes }))
}

/// Keeps a number of the game's own on a unit. It is part of snapshots and the checksum.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_user_data(sim: Mut<World>, unit: UnitId, data: u64) -> Status {
    perform(sim, || Ok(Command::SetUserData { unit: unit.into(), data }))
}

/// Hides a unit from a team, whose paths ignore it until they meet, or shows it again.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_unseen(sim: Mut<World>, unit: UnitId, team: u32, unseen: bool) -> Status {
    perform(sim, || Ok(Command::SetUnseen { unit: unit.into(), team, unseen }))
}
