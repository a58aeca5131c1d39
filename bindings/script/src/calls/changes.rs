//! Changes to units, which keep their ids.

use warpath::{ClassId, Command, Point, UnitId};

use super::Tables;
use crate::call::commands;

pub const CALLS: Tables = &[commands! {
    [Sim];

    /// Sets a unit down at a point, or at the closest clear place. It keeps its order.
    fn teleport(unit: UnitId, to: Point) -> () { Command::Teleport { unit, to } }

    /// Cancels the units' orders, and takes them off the map, into a transport or a garrison.
    fn stow(units: Vec<UnitId>) -> () { Command::Stow { units } }

    /// Puts stowed units back, on the free places that are nearest to a point by foot.
    fn unstow(units: Vec<UnitId>, at: Point) -> () { Command::Unstow { units, at } }

    /// Multiplies a unit's speed. At 0 it is rooted, and paths go round it.
    fn set_speed_factor(unit: UnitId, factor: f32) -> () { Command::SetSpeedFactor { unit, factor } }

    /// Gives a unit another class, for a siege mode or an upgrade. It keeps its order.
    fn set_class(unit: UnitId, kind: ClassId) -> () { Command::SetClass { unit, class: kind } }

    /// Has a unit change sides. It keeps its order.
    fn set_team(unit: UnitId, team: u32) -> () { Command::SetTeam { unit, team } }

    /// Turns a unit at once, to so many degrees from +x towards +y.
    fn set_heading(unit: UnitId, degrees: f32) -> () { Command::SetHeading { unit, degrees } }

    /// Shoves a unit by an offset over so many seconds. Walls and other units stop it.
    fn knock_back(unit: UnitId, offset: [f32; 2], seconds: f32) -> () { Command::KnockBack { unit, offset, seconds } }

    /// Lets a unit and its friends walk through each other, as workers at a mine do.
    fn set_passes_friends(unit: UnitId, passes: bool) -> () { Command::SetPassesFriends { unit, passes } }

    /// Keeps a number of the game's own on a unit. It is part of snapshots and the checksum.
    fn set_user_data(unit: UnitId, data: u64) -> () { Command::SetUserData { unit, data } }

    /// Hides a unit from a team, whose paths ignore it until they meet, or shows it again.
    fn set_unseen(unit: UnitId, team: u32, unseen: bool) -> () { Command::SetUnseen { unit, team, unseen } }
}];
