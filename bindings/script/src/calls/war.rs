//! Armed units and allies. Damage and death are the game's.

use warpath::{Arms, ClassId, Command, ObstacleId, Sim, UnitId};

use super::Tables;
use crate::array::{Column, column};
use crate::call::{commands, table};
use crate::results::or_minus_one;

pub const CALLS: Tables = &[
    commands! {
        [Sim];

        /// Arms some units, which keep their orders. They guard their posts while idle, and engage on an order with
        /// `fight`.
        fn arm(units: Vec<UnitId>, arms: Arms) -> () { Command::Arm { units, arms } }

        /// Takes some units' arms away.
        fn disarm(units: Vec<UnitId>) -> () { Command::Disarm { units } }

        /// Has an armed unit engage nobody, or engage again.
        fn set_holds_fire(unit: UnitId, holds: bool) -> () { Command::SetHoldsFire { unit, holds } }

        /// Ranks a unit as a target. The enemy whose own and class's priorities have the highest sum is engaged first.
        fn set_priority(unit: UnitId, priority: i32) -> () { Command::SetPriority { unit, priority } }

        /// Ranks a class as targets.
        fn set_class_priority(kind: ClassId, priority: i32) -> () { Command::SetClassPriority { class: kind, priority } }

        /// Makes two teams friends, or enemies again.
        fn set_allied(team: u32, other: u32, allied: bool) -> () { Command::SetAllied { team, other, allied } }
    },
    table! {
        [Sim] reads(sim: Sim);

        /// A unit's arms, if it has any.
        fn arms(unit: UnitId) -> Option<Arms> { sim.arms(unit)? }

        /// Whether a unit holds its fire.
        fn holds_fire(unit: UnitId) -> bool { sim.holds_fire(unit)? }

        /// A unit's own priority as a target.
        fn priority(unit: UnitId) -> i32 { sim.priority(unit)? }

        /// A class's priority as targets.
        fn class_priority(kind: ClassId) -> i32 { sim.class_priority(kind)? }

        /// The enemy that a unit engages. It can strike while it is in range or holding.
        fn target(unit: UnitId) -> Option<UnitId> { sim.target(unit)? }

        /// For each row, the row of the enemy that it engages, or -1.
        fn target_rows() -> Column<i32> {
            let units = sim.units();
            column(units.targets().iter().map(|&target| or_minus_one(units.row_of(target))))
        }

        /// The obstacle that a unit waits to see broken.
        fn breach_target(unit: UnitId) -> Option<ObstacleId> { sim.breach_target(unit)? }

        /// Whether two teams are one, or allied.
        fn are_friends(team: u32, other: u32) -> bool { sim.are_friends(team, other) }

        /// Each pair of allied teams.
        fn alliances() -> Vec<[u32; 2]> { sim.alliances().to_vec() }
    },
];
