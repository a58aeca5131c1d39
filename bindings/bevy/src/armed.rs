//! What makes a unit fight.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::prelude::*;
use warpath::{Arms, Result};

use crate::Battlefield;
use crate::changes::{Change, post};

/// Arms a [`Unit`](crate::Unit) from the next tick on. It guards its post while idle, and engages on an order with
/// [`fight`](crate::Order::fight). [`Battlefield::target_of`] says whom. Damage and death are the game's.
///
/// Insert it again to change it. Removing it disarms the unit.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[component(immutable, on_insert = changed, on_remove = changed)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Armed {
    /// How far off it engages an enemy, in the engine's units.
    pub sight: f32,
    /// Its range, as the gap between the rims.
    pub within: f32,
    /// It engages units on the ground.
    pub hits_ground: bool,
    /// It engages flyers.
    pub hits_air: bool,
    /// It is in range only where the shot is clear.
    pub clear_shot: bool,
}

impl Default for Armed {
    /// Sees 10 far, and strikes from 1.
    fn default() -> Self {
        Self::new(10.0, 1.0)
    }
}

impl Armed {
    /// Arms that hit units on the ground, with or without a clear shot.
    pub fn new(sight: f32, within: f32) -> Self {
        Self { sight, within, hits_ground: true, hits_air: false, clear_shot: false }
    }

    /// Sets the layers that it hits.
    #[must_use]
    pub fn hits(self, ground: bool, air: bool) -> Self {
        Self { hits_ground: ground, hits_air: air, ..self }
    }

    /// Has it be in range only where the shot is clear.
    #[must_use]
    pub fn clear_shot(self, clear_shot: bool) -> Self {
        Self { clear_shot, ..self }
    }

    fn in_cells(&self, field: &Battlefield) -> Arms {
        let arms = Arms::new(field.cells(self.sight), field.cells(self.within));
        arms.with_hits_ground(self.hits_ground).with_hits_air(self.hits_air).with_clear_shot(self.clear_shot)
    }
}

fn changed(mut world: DeferredWorld, context: HookContext) {
    post(&mut world, Change::Arms(context.entity));
}

pub(crate) fn update(field: &mut Battlefield, entity: Entity, wanted: Option<&Armed>) -> Result<()> {
    let Some((unit, _)) = field.unit_and_row(entity) else { return Ok(()) };
    match wanted.map(|armed| armed.in_cells(field)) {
        arms if arms == field.arms(unit)? => Ok(()),
        Some(arms) => field.arm(&[unit], arms),
        None => field.disarm(&[unit]),
    }
}
