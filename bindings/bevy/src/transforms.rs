//! Shows the units between their last two ticks.

use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

use crate::ancestry::Ancestry;
use crate::changes::Changes;
use crate::{Battlefield, Unit};

type UnitTransforms<'w, 's> = Query<'w, 's, (&'static mut Transform, Has<ChildOf>), With<Unit>>;

pub(crate) fn interpolate(
    field: Res<Battlefield>,
    time: Res<Time<Fixed>>,
    changes: Res<Changes>,
    mut world: ParamSet<(UnitTransforms, Ancestry)>,
) {
    let (units, space, share) = (field.units(), field.space(), time.overstep_fraction());
    let own_yaw = space.yaw_of(space.direction_to_map(field.forward()));
    let turn_to = |heading| Quat::from_axis_angle(space.up().into(), space.yaw_of(heading) - own_yaw);

    let (mut transforms, mut children) = (world.p0(), Vec::new());
    for ((&unit, &heading), place) in units.ids().iter().zip(units.headings()).zip(units.interpolated(share)) {
        let Some(entity) = field.entity(unit).filter(|entity| !changes.entering.contains(entity)) else { continue };
        let Ok((transform, has_parent)) = transforms.get_mut(entity) else { continue };
        let place = Vec3::from(space.place_to_engine(place));
        let rotation = match field.previous_headings.get(unit.index()) {
            Some(&Some((owner, before))) if owner == unit && before != heading => {
                turn_to(before).slerp(turn_to(heading), share)
            }
            _ => turn_to(heading),
        };
        if has_parent {
            children.push((entity, place, rotation));
        } else {
            write(&field, transform, place, rotation);
        }
    }
    for (entity, place, rotation) in children {
        let to_parent = world.p1().above(entity).inverse();
        if let Ok((transform, _)) = world.p0().get_mut(entity)
            && to_parent.is_finite()
        {
            let (_, undo_turn, _) = to_parent.to_scale_rotation_translation();
            write(&field, transform, to_parent.transform_point3(place), undo_turn * rotation);
        }
    }
}

fn write(field: &Battlefield, mut transform: Mut<Transform>, place: Vec3, rotation: Quat) {
    let translation = if field.is_flat { place.with_z(transform.translation.z) } else { place };
    // A unit at rest does not count as changed, which spares Bevy its propagation.
    let scale = transform.scale;
    transform.set_if_neq(Transform { translation, rotation, scale });
}
