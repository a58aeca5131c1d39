//! Armed units and allies. Damage and death are the game's.

use warpath::Command;

use crate::growable::{Growable, growable};
use crate::ids::{ClassId, ObstacleId, UnitId};
use crate::perform::perform;
use crate::pointers::{List, Mut, Out, Ref};
use crate::status::{Status, guard};
use crate::world::{World, ask, read};

growable! {
    /// What an armed unit sees and hits.
    pub struct Arms as "arms" builds warpath::Arms {
        /// How far off it engages an enemy. A unit that is not armed reads as 0.
        pub sight: f32 = 0.0,
        /// Its range, as the gap between the rims.
        pub within: f32 = 0.0,
        /// It engages units on the ground, as it does by default.
        pub hits_ground: bool = true => with_hits_ground,
        /// It engages flyers.
        pub hits_air: bool = false => with_hits_air,
        /// It is in range only where the shot is clear.
        pub clear_shot: bool = false => with_clear_shot,
        /// Padding, which no later field may take.
        pub unused: u8 = 0,
    }
}

/// Fills in a sight, a range and the defaults. `size` is `sizeof *arms`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_arms_init(arms: Out<Arms>, size: usize, sight: f32, within: f32) -> Status {
    // SAFETY: the size is this struct's.
    guard(|| unsafe { Arms { sight, within, ..Arms::DEFAULT }.write(arms, size) })
}

/// Arms some units, which keep their orders. They guard their posts while idle, and engage on an order with `fight`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_arm(sim: Mut<World>, units: List<UnitId>, count: usize, arms: Ref<Arms>) -> Status {
    perform(sim, || {
        let given = Arms::read(&arms)?;
        let arms = given.refine(warpath::Arms::new(given.sight, given.within));
        // SAFETY: the count is this list's.
        Ok(Command::Arm { units: unsafe { units.copy("units", count) }?, arms })
    })
}

/// Takes some units' arms away.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_disarm(sim: Mut<World>, units: List<UnitId>, count: usize) -> Status {
    // SAFETY: the count is this list's.
    perform(sim, || Ok(Command::Disarm { units: unsafe { units.copy("units", count) }? }))
}

/// Has an armed unit engage nobody, or engage again.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_holds_fire(sim: Mut<World>, unit: UnitId, holds: bool) -> Status {
    perform(sim, || Ok(Command::SetHoldsFire { unit: unit.into(), holds }))
}

/// Ranks a unit as a target. The enemy whose own and class's priorities have the highest sum is engaged first.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_priority(sim: Mut<World>, unit: UnitId, priority: i32) -> Status {
    perform(sim, || Ok(Command::SetPriority { unit: unit.into(), priority }))
}

/// Ranks a class as targets.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_class_priority(sim: Mut<World>, unit_class: ClassId, priority: i32) -> Status {
    perform(sim, || Ok(Command::SetClassPriority { class: unit_class.into(), priority }))
}

/// Makes two teams friends, or enemies again.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_allied(sim: Mut<World>, team: u32, other: u32, allied: bool) -> Status {
    perform(sim, || Ok(Command::SetAllied { team, other, allied }))
}

/// Gives a unit's arms. `size` is `sizeof *arms`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_arms_of(sim: Ref<World>, unit: UnitId, arms: Out<Arms>, size: usize) -> Status {
    read(sim, |sim| {
        let all = sim.sim()?.arms(unit.into())?.map_or(Arms::DEFAULT, |arms| Arms {
            sight: arms.sight(),
            within: arms.within(),
            hits_ground: arms.hits_ground(),
            hits_air: arms.hits_air(),
            clear_shot: arms.clear_shot(),
            ..Arms::DEFAULT
        });
        // SAFETY: the size is this struct's.
        unsafe { all.write(arms, size) }
    })
}

/// Says whether a unit holds its fire.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_holds_fire(sim: Ref<World>, unit: UnitId, holds: Out<bool>) -> Status {
    ask(sim, "holds", holds, |sim| Ok(sim.sim()?.holds_fire(unit.into())?))
}

/// Gives a unit's own priority as a target.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_priority(sim: Ref<World>, unit: UnitId, priority: Out<i32>) -> Status {
    ask(sim, "priority", priority, |sim| Ok(sim.sim()?.priority(unit.into())?))
}

/// Gives a class's priority as targets.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_class_priority(sim: Ref<World>, unit_class: ClassId, priority: Out<i32>) -> Status {
    ask(sim, "priority", priority, |sim| Ok(sim.sim()?.class_priority(unit_class.into())?))
}

/// Says whether two teams are one, or allied.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_are_friends(sim: Ref<World>, team: u32, other: u32, are: Out<bool>) -> Status {
    ask(sim, "are", are, |sim| Ok(sim.sim()?.are_friends(team, other)))
}

/// Says whether a unit engages an enemy, and if so gives it. It can strike while it is in range or holding.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_target_of(sim: Ref<World>, unit: UnitId, has_one: Out<bool>, target: Out<UnitId>) -> Status {
    ask(sim, "has_one", has_one, |sim| Ok(sim.sim()?.target(unit.into())?.map(|id| target.offer(id.into())).is_some()))
}

/// Says whether a unit waits for an obstacle to be broken, and if so gives it.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_breach_target(
    sim: Ref<World>,
    unit: UnitId,
    has_one: Out<bool>,
    target: Out<ObstacleId>,
) -> Status {
    ask(sim, "has_one", has_one, |sim| {
        Ok(sim.sim()?.breach_target(unit.into())?.map(|id| target.offer(id.into())).is_some())
    })
}
