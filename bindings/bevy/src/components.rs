//! What makes an entity a unit or an obstacle.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::{Affine3A, Vec3};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use warpath::{BridgeId, ClassId, Shape};

use crate::Battlefield;
use crate::changes::{Change, post};
use crate::reflection::ReflectedClassId;

/// Stands for the first class of whichever map the unit enters.
const FIRST_CLASS: u64 = 0;

/// Makes an entity a unit. It enters the simulation in the next tick, on the clear place closest to its `Transform`,
/// which the plugin writes from then on. The default is of the map's first class, in team 0.
///
/// Insert it again to change the class or the team. Removing it, or despawning the entity, removes the unit. The
/// plugin removes it from a unit that has left the simulation. While the entity is `Disabled`, the unit is stowed.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable, on_insert = unit_inserted, on_remove = unit_removed)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[require(Transform)]
pub struct Unit {
    /// Its kind.
    #[reflect(remote = ReflectedClassId)]
    pub class: ClassId,
    /// Units of one team are friends, and so are allies. All others are enemies.
    pub team: u32,
}

impl Default for Unit {
    fn default() -> Self {
        Self { class: ClassId::from_bits(FIRST_CLASS), team: 0 }
    }
}

impl Unit {
    pub(crate) fn class_on(&self, field: &Battlefield) -> ClassId {
        let first = field.map().classes().next().filter(|_| self.class.to_bits() == FIRST_CLASS);
        first.map_or(self.class, |(class, _)| class)
    }
}

/// Makes an entity an obstacle or a gate from the next tick on, placed and turned as its `Transform` is. Like that
/// translation, its size is in its parent's units, and it moves when an ancestor does. The default is a square of 1.
///
/// Insert it again to move it or to change its options. Removing it, or despawning or disabling the entity, frees the
/// ground.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[component(immutable, on_insert = obstacle_changed, on_remove = obstacle_changed)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[require(Transform)]
pub struct Obstacle {
    outline: Outline,
    open_to: Option<Vec<u32>>,
    /// The bits of a `BridgeId`.
    bridge: Option<u64>,
    breach: Option<f32>,
    hidden_from: Vec<u32>,
    low: bool,
    walkable: bool,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
enum Outline {
    Rectangle { width: f32, length: f32 },
    Circle { radius: f32 },
}

impl Default for Outline {
    fn default() -> Self {
        Self::Rectangle { width: 1.0, length: 1.0 }
    }
}

impl Obstacle {
    /// A rectangle on the ground, in the engine's units. Its width lies along the entity's x axis.
    pub fn rectangle(width: f32, length: f32) -> Self {
        Self { outline: Outline::Rectangle { width, length }, ..Self::default() }
    }

    /// A circle, in the engine's units. Where a parent stretches it, the longer axis counts.
    pub fn circle(radius: f32) -> Self {
        Self { outline: Outline::Circle { radius }, ..Self::default() }
    }

    /// Makes it a gate, which does not exist for these teams.
    #[must_use]
    pub fn open_to(self, teams: impl IntoIterator<Item = u32>) -> Self {
        Self { open_to: Some(teams.into_iter().collect()), ..self }
    }

    /// Stands it on a bridge's deck.
    #[must_use]
    pub fn on_bridge(self, bridge: BridgeId) -> Self {
        Self { bridge: Some(bridge.to_bits()), ..self }
    }

    /// Breaking it takes so many seconds, for orders that may breach. Insert it again with fewer as it is damaged.
    #[must_use]
    pub fn breach(self, seconds: f32) -> Self {
        Self { breach: Some(seconds), ..self }
    }

    /// These teams' paths ignore it until they see it. This counts only as it is placed.
    #[must_use]
    pub fn hidden_from(self, teams: impl IntoIterator<Item = u32>) -> Self {
        Self { hidden_from: teams.into_iter().collect(), ..self }
    }

    /// Shots pass over it.
    #[must_use]
    pub fn low(self, low: bool) -> Self {
        Self { low, ..self }
    }

    /// It blocks nothing but building on its site, as a farm does.
    #[must_use]
    pub fn walkable(self, walkable: bool) -> Self {
        Self { walkable, ..self }
    }

    pub(crate) fn on_map(&self, field: &Battlefield, transform: &Transform, parent: Affine3A) -> warpath::Obstacle {
        let mut obstacle = warpath::Obstacle::new(self.shape(field, transform, parent));
        if let Some(teams) = &self.open_to {
            obstacle = obstacle.with_open_to(teams);
        }
        if let Some(bits) = self.bridge {
            obstacle = obstacle.on_bridge(BridgeId::from_bits(bits));
        }
        if let Some(seconds) = self.breach {
            obstacle = obstacle.with_breach(seconds);
        }
        obstacle.with_hidden_from(&self.hidden_from).with_low(self.low).with_walkable(self.walkable)
    }

    fn shape(&self, field: &Battlefield, transform: &Transform, parent: Affine3A) -> Shape {
        let centre = field.point(parent.transform_point3(transform.translation)).position();
        let axes = [Vec3::X, if field.is_flat { Vec3::Y } else { Vec3::Z }].map(|axis| transform.rotation * axis);
        // Over the axis's own length, so that its rounding does not change a size.
        let [along, across] = axes.map(|axis| parent.transform_vector3(axis).length() / axis.length());
        match self.outline {
            Outline::Rectangle { width, length } => {
                let size = [field.cells(width * along), field.cells(length * across)];
                Shape::rectangle(centre, size, field.degrees(parent.transform_vector3(axes[0])))
            }
            Outline::Circle { radius } => Shape::circle(centre, field.cells(radius * along.max(across))),
        }
    }
}

fn unit_inserted(mut world: DeferredWorld, context: HookContext) {
    post(&mut world, Change::Unit(context.entity));
}

fn unit_removed(mut world: DeferredWorld, context: HookContext) {
    post(&mut world, Change::UnitRemoved(context.entity));
}

fn obstacle_changed(mut world: DeferredWorld, context: HookContext) {
    post(&mut world, Change::Obstacle(context.entity));
}
