//! What the game has asked for since the last tick. It applies in the order asked, so that the same commands give the
//! same game however Bevy lays out its entities.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::Affine3A;
use bevy_transform::components::{GlobalTransform, Transform};
use warpath::{Point, Result, UnitState};

use crate::ancestry::Ancestry;
use crate::{Armed, Battlefield, Obstacle, Order, Unit, armed};

/// The simulation refused a component or an order. It is logged as a warning too.
#[derive(Message, Clone, Debug)]
pub struct Refused {
    /// The entity of the component, or the first of the order.
    pub entity: Entity,
    /// Why.
    pub error: warpath::Error,
}

pub(crate) enum Change {
    /// The entity has gained or changed its component.
    Unit(Entity),
    UnitRemoved(Entity),
    /// The unit has been disabled or enabled.
    UnitSwitched(Entity),
    Arms(Entity),
    /// Anything about it may have changed.
    Obstacle(Entity),
    Order(Vec<Entity>, Order),
}

#[derive(Resource, Default)]
pub(crate) struct Changes {
    list: Vec<Change>,
    /// Units that enter anew at their transforms, which are the game's until then.
    pub entering: EntityHashSet,
}

impl Changes {
    fn push(&mut self, change: Change) {
        if let Change::UnitRemoved(entity) | Change::UnitSwitched(entity) = change {
            self.entering.insert(entity);
        }
        self.list.push(change);
    }
}

pub(crate) fn post(world: &mut DeferredWorld, change: Change) {
    if let Some(mut changes) = world.get_resource_mut::<Changes>() {
        changes.push(change);
    }
}

/// Observes `Disabled` coming or going.
pub(crate) fn switched<E: EntityEvent>(
    event: On<E, Disabled>,
    kinds: Query<(Has<Unit>, Has<Obstacle>), Allow<Disabled>>,
    mut changes: ResMut<Changes>,
) {
    let entity = event.event_target();
    let (is_unit, is_obstacle) = kinds.get(entity).unwrap_or_default();
    if is_unit {
        changes.push(Change::UnitSwitched(entity));
    }
    if is_obstacle {
        changes.push(Change::Obstacle(entity));
    }
}

type MayHaveMoved = (With<Obstacle>, Or<(Changed<GlobalTransform>, Changed<ChildOf>)>);

/// Has obstacles go where their ancestors have taken them.
pub(crate) fn follow_parents(
    field: Res<Battlefield>,
    mut changes: ResMut<Changes>,
    obstacles: Query<Entity, MayHaveMoved>,
    ancestry: Ancestry,
) {
    let has_moved = |entity: &Entity| field.placed_under.get(entity).is_some_and(|&old| old != ancestry.above(*entity));
    let mut moved: Vec<_> = obstacles.iter().filter(has_moved).collect();
    moved.sort_unstable_by_key(|&entity| field.obstacle(entity));
    changes.list.extend(moved.into_iter().map(Change::Obstacle));
}

/// An enabled entity's component, and where it is.
struct Wanted<'a, C> {
    component: &'a C,
    transform: &'a Transform,
    parent: Affine3A,
}

impl<'a, C: Component> Wanted<'a, C> {
    fn of(entity: Entity, all: &'a Query<(&C, &Transform)>, ancestry: &Ancestry) -> Option<Self> {
        let (component, transform) = all.get(entity).ok()?;
        Some(Self { component, transform, parent: ancestry.above(entity) })
    }

    fn point(&self, field: &Battlefield) -> Point {
        field.point(self.parent.transform_point3(self.transform.translation))
    }

    fn degrees(&self, field: &Battlefield) -> f32 {
        field.degrees(self.parent.transform_vector3(self.transform.rotation * field.forward()))
    }
}

pub(crate) fn apply(
    mut field: ResMut<Battlefield>,
    mut changes: ResMut<Changes>,
    units: Query<(&Unit, &Transform)>,
    obstacles: Query<(&Obstacle, &Transform)>,
    arms: Query<&Armed, Allow<Disabled>>,
    ancestry: Ancestry,
    mut refusals: MessageWriter<Refused>,
) {
    let field = &mut *field;
    let unit = |entity| Wanted::of(entity, &units, &ancestry);
    changes.entering.clear();
    for change in changes.list.drain(..) {
        let may_enter = matches!(change, Change::Unit(_) | Change::UnitSwitched(_));
        let (entity, outcome) = match change {
            Change::Unit(entity) => (entity, unit(entity).map_or(Ok(()), |unit| update_unit(field, entity, &unit))),
            Change::UnitRemoved(entity) => (entity, remove_unit(field, entity)),
            Change::UnitSwitched(entity) => (entity, switch_unit(field, entity, unit(entity))),
            Change::Arms(entity) => (entity, armed::update(field, entity, arms.get(entity).ok())),
            Change::Obstacle(entity) => {
                (entity, update_obstacle(field, entity, Wanted::of(entity, &obstacles, &ancestry)))
            }
            Change::Order(entities, order) => {
                let Some(&first) = entities.first() else { continue };
                (first, order.command(field, &entities).map_or(Ok(()), |order| field.apply_command(&order).map(drop)))
            }
        };
        // A unit that enters may have had its arms before.
        let brought = arms.get(entity).ok().filter(|_| may_enter);
        if let Err(error) = outcome.and_then(|()| brought.map_or(Ok(()), |_| armed::update(field, entity, brought))) {
            log::warn!("warpath refused a change of entity {entity}: {error}");
            refusals.write(Refused { entity, error });
        }
    }
}

fn update_unit(field: &mut Battlefield, entity: Entity, wanted: &Wanted<Unit>) -> Result<()> {
    let (class, team) = (wanted.component.class_on(field), wanted.component.team);
    let Some((id, row)) = field.unit_and_row(entity) else {
        let (at, degrees) = (wanted.point(field), wanted.degrees(field));
        let id = field.spawn(class, team, at)?;
        field.units.insert(entity, id);
        return field.set_heading(id, degrees);
    };
    let (had_class, had_team) = (field.units().classes()[row], field.units().teams()[row]);
    if had_class != class {
        field.set_class(id, class)?;
    }
    if had_team == team { Ok(()) } else { field.set_team(id, team) }
}

fn remove_unit(field: &mut Battlefield, entity: Entity) -> Result<()> {
    let present = field.unit_and_row(entity);
    field.units.remove(entity);
    present.map_or(Ok(()), |(id, _)| field.remove(&[id]))
}

/// One that is disabled and enabled between two ticks leaves and comes back, as it would over several.
fn switch_unit(field: &mut Battlefield, entity: Entity, wanted: Option<Wanted<Unit>>) -> Result<()> {
    let present = field.unit_and_row(entity).map(|(id, _)| id);
    if let Some(id) = present.filter(|&id| field.state(id) != Ok(UnitState::Stowed)) {
        field.stow(&[id])?;
    }
    let Some(wanted) = wanted else { return Ok(()) };
    update_unit(field, entity, &wanted)?;
    let (at, degrees) = (wanted.point(field), wanted.degrees(field));
    present.map_or(Ok(()), |id| field.unstow(&[id], at).and_then(|()| field.set_heading(id, degrees)))
}

fn update_obstacle(field: &mut Battlefield, entity: Entity, wanted: Option<Wanted<Obstacle>>) -> Result<()> {
    let present = field.obstacle(entity).filter(|&id| field.map().obstacle(id).is_ok());
    let Some(Wanted { component: obstacle, transform, parent }) = wanted else {
        field.placed_under.remove(&entity);
        field.obstacles.remove(entity);
        return present.map_or(Ok(()), |id| field.remove_obstacle(id));
    };
    field.placed_under.insert(entity, parent);
    let wanted = obstacle.on_map(field, transform, parent);
    // One that can be changed where it stands keeps its id, and so the orders that lead to it.
    let fixed = |it: &warpath::Obstacle| (*it.shape(), it.bridge(), it.is_walkable(), it.open_to().is_some());
    if let Some(id) = present
        && let had = field.map().obstacle_properties(id)?.clone()
        && fixed(&had) == fixed(&wanted)
    {
        if had.breach() != wanted.breach() {
            field.set_breach(id, wanted.breach())?;
        }
        if had.is_low() != wanted.is_low() {
            field.set_obstacle_low(id, wanted.is_low())?;
        }
        let teams = wanted.open_to().filter(|&teams| had.open_to() != Some(teams));
        return teams.map_or(Ok(()), |teams| field.set_gate(id, teams));
    }
    let id = field.place_obstacle(wanted)?;
    field.obstacles.insert(entity, id);
    present.map_or(Ok(()), |former| field.remove_obstacle(former))
}
