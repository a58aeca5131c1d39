//! One tick, and its messages.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};

use crate::{Battlefield, Unit};

/// How an order ended for a unit, or that it lost its ground. Despawned entities get none.
#[derive(Message, Clone, Copy, Debug)]
pub struct UnitEvent {
    /// The unit's entity.
    pub entity: Entity,
    /// What happened.
    pub event: warpath::Event,
}

pub(crate) fn match_rate(field: Res<Battlefield>, mut time: ResMut<Time<Fixed>>) {
    time.set_timestep(Duration::from_secs_f64(f64::from(field.tick_hz()).recip()));
}

pub(crate) fn advance(mut field: ResMut<Battlefield>, mut messages: MessageWriter<UnitEvent>, mut commands: Commands) {
    remember_headings(&mut field);
    field.tick();
    for &event in field.events() {
        messages.write_batch(field.entity(event.unit()).map(|entity| UnitEvent { entity, event }));
    }

    let mut gone: Vec<_> = field.units.iter().filter(|&(unit, _)| field.units().row_of(unit).is_none()).collect();
    gone.sort_unstable();
    for (_, entity) in gone {
        field.units.remove(entity);
        commands.entity(entity).try_remove::<Unit>();
    }
}

fn remember_headings(field: &mut Battlefield) {
    let mut headings = std::mem::take(&mut field.previous_headings);
    for (&unit, &heading) in field.units().ids().iter().zip(field.units().headings()) {
        if headings.len() <= unit.index() {
            headings.resize(unit.index() + 1, None);
        }
        headings[unit.index()] = Some((unit, heading));
    }
    field.previous_headings = headings;
}
