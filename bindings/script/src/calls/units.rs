//! Adding units, and reading one.

use warpath::{BridgeId, ClassId, Command, Crossing, ObstacleId, OrderId, Point, Sim, Target, UnitId, UnitOrder, Wait};

use super::Tables;
use crate::array::Column;
use crate::call::{commands, table};

pub const CALLS: Tables = &[
    commands! {
        [Sim];

        /// Adds an idle unit of a class at a point, or at the closest clear place. Units of one team are friends.
        fn spawn(kind: ClassId, team: u32, at: Point) -> UnitId { Command::Spawn { class: kind, team, at } }

        /// Adds idle units on the free places that are nearest to a point by foot.
        fn spawn_near(kind: ClassId, team: u32, at: Point, count: u32) -> Column<UnitId> {
            Command::SpawnNear { class: kind, team, at, count: count as usize }
        }

        /// Adds idle units beside a building, on the side towards a point and connected to it.
        fn spawn_beside(kind: ClassId, team: u32, obstacle: ObstacleId, towards: Point, count: u32) -> Column<UnitId> {
            Command::SpawnBeside { class: kind, team, obstacle, towards, count: count as usize }
        }

        /// Adds idle units spread over an area.
        fn spawn_in(kind: ClassId, team: u32, area: [f32; 4], count: u32) -> Column<UnitId> {
            Command::SpawnIn { class: kind, team, area, count: count as usize }
        }
    },
    table! {
        [Sim] reads(sim: Sim);

        /// Where a unit stands.
        fn position(unit: UnitId) -> [f32; 3] { sim.position(unit)? }

        /// Where a unit's order takes it, if it has one and that is known yet.
        fn goal(unit: UnitId) -> Option<[f32; 3]> { sim.goal(unit)? }

        /// What is left of a unit's path, from where it stands.
        fn path(unit: UnitId) -> Vec<[f32; 3]> { sim.path(unit)? }

        /// The bridge whose deck a unit is on, if any.
        fn deck(unit: UnitId) -> Option<BridgeId> { sim.deck(unit)? }

        /// The order that a unit is on, if any.
        fn order_of(unit: UnitId) -> Option<UnitOrder> { sim.order_of(unit)? }

        /// That order, and then those that are queued.
        fn orders_of(unit: UnitId) -> Vec<UnitOrder> { sim.orders_of(unit)? }

        /// The targets of one of a unit's orders.
        fn order_targets(unit: UnitId, order: OrderId) -> Vec<Target> { sim.order_targets(unit, order)?.to_vec() }

        /// Whom a unit waits for, why and for how long, if it is held up.
        fn waits_for(unit: UnitId) -> Option<Wait> { sim.waits_for(unit)? }

        /// Which link a unit is crossing and how far along it is, if it is on one.
        fn crossing(unit: UnitId) -> Option<Crossing> { sim.crossing(unit)? }

        /// The factor on a unit's speed.
        fn speed_factor(unit: UnitId) -> f32 { sim.speed_factor(unit)? }

        /// Whether a unit is hidden from a team.
        fn is_unseen(unit: UnitId, team: u32) -> bool { sim.is_unseen(unit, team)? }
    },
];
