//! Where an entity's parent is in the world.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Affine3A;
use bevy_transform::components::Transform;

/// Reads the ancestors' own transforms, since a `GlobalTransform` is a frame old, and at first not set at all.
#[derive(SystemParam)]
pub(crate) struct Ancestry<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf, Allow<Disabled>>,
    transforms: Query<'w, 's, &'static Transform, Allow<Disabled>>,
}

impl Ancestry<'_, '_> {
    /// From the space that an entity's `Transform` is in, to the world's.
    pub fn above(&self, entity: Entity) -> Affine3A {
        let ancestors = self.parents.iter_ancestors(entity).map_while(|ancestor| self.transforms.get(ancestor).ok());
        ancestors.fold(Affine3A::IDENTITY, |below, ancestor| ancestor.compute_affine() * below)
    }
}
