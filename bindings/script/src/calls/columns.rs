//! Every unit, as arrays.

use warpath::{ClassId, Sim, UnitId, UnitState};

use super::Tables;
use crate::World;
use crate::array::{Column, column};
use crate::call::table;
use crate::results::{Orders, or_minus_one};
use crate::world::Part;

pub const CALLS: Tables = &[
    table! {
        [Sim] reads(sim: Sim);

        /// The number of units, and so of rows.
        get count() -> usize { sim.units().len() }

        /// A unit's row, unless it has left the simulation.
        fn row_of(unit: UnitId) -> Option<usize> { sim.units().row_of(unit) }

        /// The row of each of some units, or -1 for one that has left the simulation.
        fn rows_of(units: Vec<UnitId>) -> Column<i32> {
            column(units.into_iter().map(|unit| or_minus_one(sim.units().row_of(unit))))
        }

        /// Who is in each row.
        get ids() -> &[UnitId] { sim.units().ids() }

        /// The class of each row.
        get classes() -> &[ClassId] { sim.units().classes() }

        /// The team of each row.
        get teams() -> &[u32] { sim.units().teams() }

        /// x and y of each row.
        get positions() -> &[[f32; 2]] { sim.units().positions() }

        /// The height of each row's feet.
        get heights() -> &[f32] { sim.units().heights() }

        /// x and y of where each row faces, as a vector of length 1.
        get headings() -> &[[f32; 2]] { sim.units().headings() }

        /// x and y of how each row moved in the last tick, in cells a second.
        get velocities() -> &[[f32; 2]] { sim.units().velocities() }

        /// What each row is doing, as an index into the state names.
        get states() -> &[UnitState] { sim.units().states() }

        /// The game's own number for each row.
        get user_data() -> &[u64] { sim.units().user_data() }

        /// The order that each row is on.
        fn order_columns() -> Orders {
            let mut orders = Orders::new(sim.units().len());
            for (row, &unit) in sim.units().ids().iter().enumerate() {
                if let Some(order) = sim.order_of(unit)? {
                    orders.set(row, &order);
                }
            }
            orders
        }
    },
    table! {
        [Sim] changes(world: World);

        /// x, y and height of each row, a share from 0 to 1 of the way through the last tick. A teleport does not slide.
        fn interpolated(share: f32) -> &[[f32; 3]] {
            let mut places = std::mem::take(&mut world.places);
            places.clear();
            places.extend(Sim::of(world)?.units().interpolated(share));
            world.places = places;
            &world.places
        }
    },
];
