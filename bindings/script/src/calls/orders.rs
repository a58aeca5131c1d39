//! Orders and formations.

use warpath::{Applied, Command, Order, OrderId, Point, Sim, UnitId};

use super::Tables;
use super::paths::paired;
use crate::array::Column;
use crate::call::{commands, table};
use crate::object::Options;
use crate::options::Request;
use crate::{Failure, World};

pub const CALLS: Tables = &[
    commands! {
        [Sim];

        /// Gives one order to some units, and returns its id. Each gets a goal of its own, and one event when it ends.
        fn order(units: Vec<UnitId>, order: Request) -> OrderId {
            let Request { order, targets, formation } = order;
            match formation {
                Some(formation) => Command::OrderInFormation { units, order, formation },
                None if targets.is_empty() => Command::Order { units, order },
                None => Command::OrderWithTargets { units, order, targets },
            }
        }

        /// Cancels the units' orders, and leaves them idle.
        fn stop(units: Vec<UnitId>) -> () { Command::Stop { units } }

        /// Cancels the units' orders, and has them stand their ground.
        fn hold(units: Vec<UnitId>) -> () { Command::Hold { units } }

        /// Cancels the units' orders, and takes them out of the simulation.
        fn remove(units: Vec<UnitId>) -> () { Command::Remove { units } }

        /// Cancels a unit's orders, and drives it in a direction. A length of 1 is full speed, and 0 leaves it idle.
        fn drive(unit: UnitId, direction: [f32; 2]) -> () { Command::Drive { unit, direction } }
    },
    table! {
        [Sim, Commands] changes(world: World);

        /// Gives each unit an order of its own, to the one of `goals` with its index, and returns their ids. If one is
        /// refused, those before it stand.
        fn order_each(units: Vec<UnitId>, goals: Vec<Point>, options: Options<Order>) -> Column<u64> {
            let mut ids = Vec::with_capacity(units.len());
            for (unit, goal) in paired(units, goals, ["units", "goals"])? {
                let command = Command::Order { units: vec![unit], order: options.apply(Order::move_to(goal)) };
                if let Applied::Order(id) = world.perform(command)? {
                    ids.push(id.to_bits());
                }
            }
            Column(ids)
        }
    },
    table! {
        [Sim] reads(sim: Sim);

        /// The place that each unit would take under an order with a formation, for a preview.
        fn formation_places(units: Vec<UnitId>, order: Request) -> Vec<[f32; 3]> {
            let formation = order.formation.ok_or_else(|| Failure::invalid("`order` must be given a formation"))?;
            sim.formation_places(&units, order.order, &formation)?
        }
    },
];
