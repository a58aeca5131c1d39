//! What makes an entity a unit or an obstacle.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use warpath::{ClassId, Shape};

use crate::Battlefield;
use crate::changes::{Change, post};

/// Makes an entity a unit. It enters the simulation in the next tick, on the clear place closest to its `Transform`,
/// which the plugin writes from then on. So it must not have a parent that is moved, turned or scaled.
///
/// Insert it again to change the class or the team. Removing it, or despawning the entity, removes the unit. The
/// plugin removes it from a unit that has left the simulation.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable, on_insert = unit_changed, on_remove = unit_changed)]
#[require(Transform)]
pub struct Unit {
    /// Its kind.
    pub class: ClassId,
    /// Units of one team are friends, and all others enemies.
    pub team: u32,
}

/// Makes an entity an obstacle or a gate from the next tick on, placed and turned as its `Transform` is.
///
/// Insert it again to move it or to change its teams. Removing it, or despawning the entity, frees the ground.
#[derive(Component, Clone, Debug, PartialEq)]
#[component(immutable, on_insert = obstacle_changed, on_remove = obstacle_changed)]
#[require(Transform)]
pub struct Obstacle {
    outline: Outline,
    pub(crate) open_to: Option<Vec<u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outline {
    Rectangle(Vec2),
    Circle(f32),
}

impl Obstacle {
    /// A rectangle on the ground, in the engine's units. Its width lies along the entity's x axis.
    pub fn rectangle(width: f32, length: f32) -> Self {
        Self { outline: Outline::Rectangle(Vec2::new(width, length)), open_to: None }
    }

    /// A circle, in the engine's units.
    pub fn circle(radius: f32) -> Self {
        Self { outline: Outline::Circle(radius), open_to: None }
    }

    /// Makes it a gate, which does not exist for these teams.
    #[must_use]
    pub fn open_to(self, teams: impl IntoIterator<Item = u32>) -> Self {
        Self { open_to: Some(teams.into_iter().collect()), ..self }
    }

    pub(crate) fn shape(&self, field: &Battlefield, transform: &Transform) -> Shape {
        let centre = field.point(transform.translation).position();
        let cells = |length| field.space().length_to_map(length);
        match self.outline {
            Outline::Rectangle(size) => {
                Shape::rectangle(centre, size.to_array().map(cells), field.degrees(*transform.right()))
            }
            Outline::Circle(radius) => Shape::circle(centre, cells(radius)),
        }
    }
}

fn unit_changed(mut world: DeferredWorld, context: HookContext) {
    post(&mut world, Change::Unit(context.entity));
}

fn obstacle_changed(mut world: DeferredWorld, context: HookContext) {
    post(&mut world, Change::Obstacle(context.entity));
}
