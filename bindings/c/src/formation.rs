//! Formations.

use std::ptr::null;

use warpath::Command;

use crate::geometry::{Vec2, Vec3};
use crate::growable::{Growable, growable};
use crate::ids::{ClassId, OrderId, UnitId, converted};
use crate::orders::Order;
use crate::perform::create;
use crate::pointers::{Buffer, List, Mut, Out, Ref, slice};
use crate::status::{Outcome, Status, choose, guard};
use crate::world::{World, read};

/// How a formation's slots lie.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum FormationShape {
    /// Abreast, in `ranks` ranks.
    Line = 0,
    /// About six times as long as it is wide.
    Column = 1,
    /// About as long as it is wide.
    Square = 2,
    /// One unit at the tip, and one more in each rank behind it.
    Wedge = 3,
    /// The shape that the group has, shifted without turning.
    Keep = 4,
    /// The game's own `offsets`.
    Offsets = 5,
}

growable! {
    /// A shape to march in. Its centre ends on the order's point, with its front towards the order's facing.
    pub struct Formation as "formation" {
        /// A `WarpathFormationShape`.
        pub shape: u32 = FormationShape::Line as u32,
        /// Of a line. The default is 1.
        pub ranks: u32 = 1,
        /// The cells between centres. With 0 it goes by the members' sizes.
        pub spacing: f32 = 0.0,
        /// The game's own slots, each as cells forward and cells to the right.
        pub offsets: *const Vec2 = null(),
        /// The number of offsets.
        pub offset_count: usize = 0,
        /// The classes that take the foremost slots, in order.
        pub in_front: *const ClassId = null(),
        /// The number of those.
        pub in_front_count: usize = 0,
        /// The classes that take the rearmost slots, with the last at the very back.
        pub behind: *const ClassId = null(),
        /// The number of those.
        pub behind_count: usize = 0,
    }
}

fn read_formation(formation: &Ref<Formation>) -> Outcome<warpath::Formation> {
    use FormationShape::{Column, Keep, Line, Offsets, Square, Wedge};
    let given = Formation::read(formation)?;
    // SAFETY: the caller promises that each list has the count beside it.
    let (offsets, in_front, behind) = unsafe {
        (
            slice("offsets", given.offsets, given.offset_count)?,
            slice("in_front", given.in_front, given.in_front_count)?,
            slice("behind", given.behind, given.behind_count)?,
        )
    };
    let formation = match choose("shape of formation", given.shape, &[Line, Column, Square, Wedge, Keep, Offsets])? {
        Line => warpath::Formation::line(given.ranks),
        Column => warpath::Formation::column(),
        Square => warpath::Formation::square(),
        Wedge => warpath::Formation::wedge(),
        Keep => warpath::Formation::keep(),
        Offsets => warpath::Formation::offsets(converted(offsets)),
    };
    let formation = formation.in_front(&converted(in_front)).behind(&converted(behind));
    Ok(if given.spacing == 0.0 { formation } else { formation.spacing(given.spacing) })
}

/// Fills in a formation of a `WarpathFormationShape`. `size` is `sizeof *formation`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_formation_init(formation: Out<Formation>, size: usize, shape: u32) -> Status {
    // SAFETY: the size is this struct's.
    guard(|| unsafe { Formation { shape, ..Formation::DEFAULT }.write(formation, size) })
}

/// Gives an order to move to a point, which the units march to in a formation, and end in.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_order_in_formation(
    sim: Mut<World>,
    units: List<UnitId>,
    count: usize,
    order: Ref<Order>,
    formation: Ref<Formation>,
    id: Out<OrderId>,
) -> Status {
    create(sim, id, || {
        let (order, formation) = (Order::read(&order)?.to_order()?, read_formation(&formation)?);
        // SAFETY: the count is this list's.
        Ok(Command::OrderInFormation { units: unsafe { units.copy("units", count) }?, order, formation })
    })
}

/// Writes the `count` places that such an order would give the units now, for a preview.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_formation_places(
    sim: Ref<World>,
    units: List<UnitId>,
    count: usize,
    order: Ref<Order>,
    formation: Ref<Formation>,
    places: Buffer<Vec3>,
) -> Status {
    read(sim, |sim| {
        let (order, formation) = (Order::read(&order)?.to_order()?, read_formation(&formation)?);
        // SAFETY: the count is that of both.
        let (units, room) = unsafe { (units.get("units", count)?, places.room("places", count)?) };
        room.write(sim.sim()?.formation_places(&converted(units), order, &formation)?);
        Ok(())
    })
}
