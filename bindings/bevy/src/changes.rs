//! What the game has asked for since the last tick. It applies in the order asked, so that the same commands give the
//! same game however Bevy lays out its entities.

use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_transform::components::Transform;
use warpath::Result;

use crate::{Battlefield, Obstacle, Order, Unit};

/// The simulation refused a component or an order. It is logged as a warning too.
#[derive(Message, Clone, Debug)]
pub struct Refused {
    /// The entity of the component, or the first of the order.
    pub entity: Entity,
    /// Why.
    pub error: warpath::Error,
}

pub(crate) enum Change {
    /// The entity has gained, changed or lost its component.
    Unit(Entity),
    Obstacle(Entity),
    Order(Vec<Entity>, Order),
}

#[derive(Resource, Default)]
pub(crate) struct Changes(Vec<Change>);

pub(crate) fn post(world: &mut DeferredWorld, change: Change) {
    if let Some(mut changes) = world.get_resource_mut::<Changes>() {
        changes.0.push(change);
    }
}

pub(crate) fn apply(
    mut field: ResMut<Battlefield>,
    mut changes: ResMut<Changes>,
    units: Query<(&Unit, &Transform)>,
    obstacles: Query<(&Obstacle, &Transform)>,
    mut refusals: MessageWriter<Refused>,
) {
    for change in changes.0.drain(..) {
        let (entity, outcome) = match change {
            Change::Unit(entity) => (entity, update_unit(&mut field, entity, units.get(entity).ok())),
            Change::Obstacle(entity) => (entity, update_obstacle(&mut field, entity, obstacles.get(entity).ok())),
            Change::Order(entities, order) => {
                let Some(&first) = entities.first() else { continue };
                (first, order.give(&mut field, &entities))
            }
        };
        if let Err(error) = outcome {
            log::warn!("warpath refused a change of entity {entity}: {error}");
            refusals.write(Refused { entity, error });
        }
    }
}

fn update_unit(field: &mut Battlefield, entity: Entity, wanted: Option<(&Unit, &Transform)>) -> Result<()> {
    let present = field.unit(entity).and_then(|id| Some((id, field.units().row_of(id)?)));
    match (present, wanted) {
        (None, Some((unit, transform))) => {
            let (at, degrees) =
                (field.point(transform.translation), field.degrees(transform.rotation * field.forward()));
            let id = field.spawn(unit.class, unit.team, at)?;
            field.units.insert(entity, id);
            field.set_heading(id, degrees)
        }
        (Some((id, row)), Some((unit, _))) => {
            let (class, team) = (field.units().classes()[row], field.units().teams()[row]);
            if class != unit.class {
                field.set_class(id, unit.class)?;
            }
            if team == unit.team { Ok(()) } else { field.set_team(id, unit.team) }
        }
        (_, None) => {
            field.units.remove(entity);
            present.map_or(Ok(()), |(id, _)| field.remove(&[id]))
        }
    }
}

fn update_obstacle(field: &mut Battlefield, entity: Entity, wanted: Option<(&Obstacle, &Transform)>) -> Result<()> {
    let present = field.obstacle(entity).filter(|&id| field.map().obstacle(id).is_ok());
    let Some((obstacle, transform)) = wanted else {
        field.obstacles.remove(entity);
        return present.map_or(Ok(()), |id| field.remove_obstacle(id));
    };
    let shape = obstacle.shape(field, transform);
    // One that has not moved keeps its id, and so the orders that lead to it.
    match (present.filter(|&id| field.map().obstacle(id) == Ok(&shape)), &obstacle.open_to) {
        (Some(id), Some(teams)) => return field.set_gate(id, teams),
        (Some(id), None) if field.map().open_to(id)?.is_none() => return Ok(()),
        _ => {}
    }
    let id = match &obstacle.open_to {
        Some(teams) => field.place_gate(shape, teams),
        None => field.place_obstacle(shape),
    }?;
    field.obstacles.insert(entity, id);
    present.map_or(Ok(()), |former| field.remove_obstacle(former))
}
