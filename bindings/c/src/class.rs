//! Terrains, and kinds of unit.

use warpath::{Class, Terrain};

use crate::edits::edit;
use crate::growable::Growable;
use crate::ids::ClassId;
use crate::pointers::{Mut, Out, Ref};
use crate::status::{Outcome, Status, guard};
use crate::world::{World, add};

/// The number of terrains, the game's own included.
pub const TERRAIN_COUNT: usize = 32;

/// In a class's `speed_on`, leaves a terrain at its default.
const DEFAULT_FACTOR: f32 = -1.0;

/// A kind of ground.
#[repr(u8)]
#[expect(dead_code, reason = "it names numbers for C")]
pub enum TerrainKind {
    /// Plain ground, and every deck.
    Ground = 0,
    /// No class enters it unless it is given a factor for it.
    Water = 1,
    /// Rough ground.
    Rough = 2,
    /// A road.
    Road = 3,
    /// The first of the game's own 28.
    Custom = 4,
}

pub fn terrain(number: u8) -> Outcome<Terrain> {
    match [Terrain::GROUND, Terrain::WATER, Terrain::ROUGH, Terrain::ROAD].get(usize::from(number)) {
        Some(&terrain) => Ok(terrain),
        None => Ok(Terrain::custom(number - TerrainKind::Custom as u8)?),
    }
}

/// A kind of unit: a disc that walks, drives or flies.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct UnitClass {
    /// Set by `warpath_class_init`.
    pub size: u32,
    /// In cells.
    pub radius: f32,
    /// In cells a second.
    pub speed: f32,
    /// The greatest rise or drop that it crosses between two cells. The default is 0.5.
    pub max_step: f32,
    /// The headroom that it needs under a deck. The default is 2.
    pub height: f32,
    /// Of two friends that press on each other, the lighter gives way. 0 means the radius squared.
    pub mass: f32,
    /// In cells a second, each second. 0 means no limit.
    pub acceleration: f32,
    /// In degrees a second. With a limit it moves only along its heading. 0 means none.
    pub turn_rate: f32,
    /// The radius of its tightest turn. With 0 it can pivot.
    pub turn_radius: f32,
    /// How fast it backs up, in cells a second.
    pub reverse_speed: f32,
    /// Its speed factor on each terrain. 0 keeps it out, and -1 leaves the default: 0 on water, and else 1.
    pub speed_on: [f32; 32],
    /// It goes straight over everything, and meets only other flyers.
    pub flying: bool,
}

// SAFETY: it is `repr(C)`, and begins with its size.
unsafe impl Growable for UnitClass {
    const NAME: &str = "unit_class";
    const DEFAULT: Self = Self {
        size: 0,
        radius: 0.0,
        speed: 0.0,
        max_step: 0.5,
        height: 2.0,
        mass: 0.0,
        acceleration: 0.0,
        turn_rate: 0.0,
        turn_radius: 0.0,
        reverse_speed: 0.0,
        speed_on: [DEFAULT_FACTOR; TERRAIN_COUNT],
        flying: false,
    };
}

impl UnitClass {
    fn to_class(self) -> Outcome<Class> {
        let mut class = Class::new(self.radius, self.speed)
            .with_max_step(self.max_step)
            .with_height(self.height)
            .with_turn_radius(self.turn_radius)
            .with_reverse_speed(self.reverse_speed)
            .with_flying(self.flying);
        if self.mass != 0.0 {
            class = class.with_mass(self.mass);
        }
        if self.acceleration != 0.0 {
            class = class.with_acceleration(self.acceleration);
        }
        if self.turn_rate != 0.0 {
            class = class.with_turn_rate(self.turn_rate);
        }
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
    add(world, id, |world| {
        let class = UnitClass::read(&unit_class)?.to_class()?;
        Ok(edit!(world, add_class(class))?.into())
    })
}
