//! Kinds of unit.

use warpath::{Class, Command};

use crate::growable::{Growable, growable};
use crate::ids::ClassId;
use crate::perform::create;
use crate::pointers::{Mut, Out, Ref};
use crate::status::{Outcome, Status, guard};
use crate::terrain::{TERRAIN_COUNT, terrain};
use crate::world::{World, read};

/// In a class's `speed_on`, leaves a terrain at its default.
const DEFAULT_FACTOR: f32 = -1.0;

growable! {
    /// A kind of unit: a disc that walks, drives or flies.
    pub struct UnitClass as "unit_class" builds Class {
        /// In cells.
        pub radius: f32 = 0.0,
        /// In cells a second.
        pub speed: f32 = 0.0,
        /// The greatest rise or drop that it crosses between two cells. The default is 0.5.
        pub max_step: f32 = 0.5 => with_max_step,
        /// The headroom that it needs under a deck. The default is 2.
        pub height: f32 = 2.0 => with_height,
        /// Of two friends that press on each other, the lighter gives way. 0 means the radius squared.
        pub mass: f32 = 0.0 => with_mass,
        /// In cells a second, each second. 0 means no limit.
        pub acceleration: f32 = 0.0 => with_acceleration,
        /// In degrees a second. With a limit it moves only along its heading. 0 means none.
        pub turn_rate: f32 = 0.0 => with_turn_rate,
        /// The radius of its tightest turn. With 0 it can pivot.
        pub turn_radius: f32 = 0.0 => with_turn_radius,
        /// How fast it backs up, in cells a second.
        pub reverse_speed: f32 = 0.0 => with_reverse_speed,
        /// Its speed factor on each terrain. 0 keeps it out, and -1 leaves the default: 0 on water, and else 1.
        pub speed_on: [f32; 32] = [DEFAULT_FACTOR; TERRAIN_COUNT],
        /// It goes straight over everything, and meets only other flyers.
        pub flying: bool = false => with_flying,
        /// The steepest ground that it crosses, in degrees. -1 means no limit.
        pub max_slope: f32 = -1.0 => with_max_slope,
        /// Its radius against walls and obstacles, but not against units. 0 means its own.
        pub wall_radius: f32 = 0.0 => with_wall_radius,
    }
}

impl UnitClass {
    fn to_class(self) -> Outcome<Class> {
        let mut class = self.refine(Class::new(self.radius, self.speed));
        for (number, factor) in (0..).zip(self.speed_on).filter(|&(_, factor)| factor != DEFAULT_FACTOR) {
            class = class.with_speed_on(terrain(number)?, factor);
        }
        Ok(class)
    }
}

/// Fills in a radius, a speed and the defaults. `size` is `sizeof *unit_class`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_class_init(unit_class: Out<UnitClass>, size: usize, radius: f32, speed: f32) -> Status {
    // SAFETY: the size is this struct's.
    guard(|| unsafe { UnitClass { radius, speed, ..UnitClass::DEFAULT }.write(unit_class, size) })
}

/// Adds a kind of unit, before or during play.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_add_class(world: Mut<World>, unit_class: Ref<UnitClass>, id: Out<ClassId>) -> Status {
    create(world, id, || Ok(Command::AddClass { class: UnitClass::read(&unit_class)?.to_class()?.into() }))
}

/// Gives a class's properties back. `size` is `sizeof *unit_class`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_unit_class(map: Ref<World>, id: ClassId, unit_class: Out<UnitClass>, size: usize) -> Status {
    read(map, |world| {
        let class = world.map()?.class(id.into())?;
        let mut all = UnitClass {
            radius: class.radius(),
            speed: class.speed(),
            max_step: class.max_step(),
            height: class.height(),
            mass: class.mass(),
            acceleration: class.acceleration().unwrap_or(0.0),
            turn_rate: class.turn_rate().unwrap_or(0.0),
            turn_radius: class.turn_radius(),
            reverse_speed: class.reverse_speed(),
            flying: class.is_flying(),
            max_slope: class.max_slope().unwrap_or(UnitClass::DEFAULT.max_slope),
            wall_radius: class.wall_radius(),
            ..UnitClass::DEFAULT
        };
        for (number, factor) in (0..).zip(&mut all.speed_on) {
            *factor = class.speed_on(terrain(number)?);
        }
        // SAFETY: the size is this struct's.
        unsafe { all.write(unit_class, size) }
    })
}
