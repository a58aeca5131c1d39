//! Changes to units, which keep their ids.

use warpath::Sim;

use crate::geometry::{Point, Vec2};
use crate::ids::{ClassId, UnitId};
use crate::orders::command;
use crate::pointers::{List, Mut};
use crate::status::Status;
use crate::world::{World, change};

/// Sets a unit down at a point, or at the closest clear place. It keeps its order.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_teleport(sim: Mut<World>, unit: UnitId, to: Point) -> Status {
    change(sim, |sim| Ok(sim.sim_mut()?.teleport(unit.into(), to)?))
}

/// Cancels the units' orders, and takes them off the map, into a transport or a garrison.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_stow(sim: Mut<World>, units: List<UnitId>, count: usize) -> Status {
    // SAFETY: the count is this list's.
    change(sim, |sim| unsafe { command(sim, units, count, Sim::stow) })
}

/// Puts stowed units back, on the free places that are nearest to a point by foot.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_unstow(sim: Mut<World>, units: List<UnitId>, count: usize, at: Point) -> Status {
    // SAFETY: the count is this list's.
    change(sim, |sim| unsafe { command(sim, units, count, |sim, units| sim.unstow(units, at)) })
}

/// Multiplies a unit's speed. At 0 it is rooted, and paths go round it.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_speed_factor(sim: Mut<World>, unit: UnitId, factor: f32) -> Status {
    change(sim, |sim| Ok(sim.sim_mut()?.set_speed_factor(unit.into(), factor)?))
}

/// Gives a unit another class, for a siege mode or an upgrade. It keeps its order.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_class(sim: Mut<World>, unit: UnitId, unit_class: ClassId) -> Status {
    change(sim, |sim| Ok(sim.sim_mut()?.set_class(unit.into(), unit_class.into())?))
}

/// Has a unit change sides. It keeps its order.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_team(sim: Mut<World>, unit: UnitId, team: u32) -> Status {
    change(sim, |sim| Ok(sim.sim_mut()?.set_team(unit.into(), team)?))
}

/// Turns a unit at once, to so many degrees from +x towards +y.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_heading(sim: Mut<World>, unit: UnitId, degrees: f32) -> Status {
    change(sim, |sim| Ok(sim.sim_mut()?.set_heading(unit.into(), degrees)?))
}

/// Shoves a unit by an offset over so many seconds. Walls and other units stop it.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_knock_back(sim: Mut<World>, unit: UnitId, offset: Vec2, seconds: f32) -> Status {
    change(sim, |sim| Ok(sim.sim_mut()?.knock_back(unit.into(), offset, seconds)?))
}

/// Lets a unit and its friends walk through each other, as workers at a mine do.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_passes_friends(sim: Mut<World>, unit: UnitId, passes: bool) -> Status {
    change(sim, |sim| Ok(sim.sim_mut()?.set_passes_friends(unit.into(), passes)?))
}

/// Keeps a number of the game's own on a unit. It is part of snapshots and the checksum.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_user_data(sim: Mut<World>, unit: UnitId, data: u64) -> Status {
    change(sim, |sim| Ok(sim.sim_mut()?.set_user_data(unit.into(), data)?))
}

/// Hides a unit from a team, whose paths ignore it until they meet, or shows it again.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_unseen(sim: Mut<World>, unit: UnitId, team: u32, unseen: bool) -> Status {
    change(sim, |sim| Ok(sim.sim_mut()?.set_unseen(unit.into(), team, unseen)?))
}
