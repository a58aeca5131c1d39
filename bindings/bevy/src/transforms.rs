//! Shows the units between their last two ticks.

use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

use crate::{Battlefield, Unit};

pub(crate) fn interpolate(
    field: Res<Battlefield>,
    time: Res<Time<Fixed>>,
    mut transforms: Query<&mut Transform, With<Unit>>,
) {
    let (units, space, share) = (field.units(), field.space(), time.overstep_fraction());
    let own_yaw = space.yaw_of(space.direction_to_map(field.forward()));
    let turn_to = |heading| Quat::from_axis_angle(space.up().into(), space.yaw_of(heading) - own_yaw);

    for ((&unit, &heading), place) in units.ids().iter().zip(units.headings()).zip(units.interpolated(share)) {
        let Some(mut transform) = field.entity(unit).and_then(|entity| transforms.get_mut(entity).ok()) else {
            continue;
        };
        let place = Vec3::from(space.place_to_engine(place));
        let translation = if field.is_flat { place.with_z(transform.translation.z) } else { place };
        let rotation = match field.previous_headings.get(unit.index()) {
            Some(&Some((owner, before))) if owner == unit && before != heading => {
                turn_to(before).slerp(turn_to(heading), share)
            }
            _ => turn_to(heading),
        };
        // A unit at rest does not count as changed, which spares Bevy its propagation.
        let scale = transform.scale;
        transform.set_if_neq(Transform { translation, rotation, scale });
    }
}
