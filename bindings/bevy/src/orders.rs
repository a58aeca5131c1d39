//! Orders, in the engine's terms.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use warpath::{Formation, Result, Target, UnitId};

use crate::Battlefield;
use crate::changes::{Change, post};

/// Adds orders to Bevy's `Commands`.
pub trait OrderCommands {
    /// Gives one order to some entities in the next tick. Those that are not units by then are left out.
    fn order(&mut self, units: impl IntoIterator<Item = Entity>, order: Order);
}

impl OrderCommands for Commands<'_, '_> {
    fn order(&mut self, units: impl IntoIterator<Item = Entity>, order: Order) {
        let change = Change::Order(units.into_iter().collect(), order);
        self.queue(|world: &mut World| post(&mut world.into(), change));
    }
}

/// A [`warpath::Order`] that names entities, and measures in the engine's units.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Order {
    goal: Goal,
    within: f32,
    beyond: Option<f32>,
    facing: Option<Vec3>,
    keep_together: bool,
    queued: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Goal {
    Place(Vec3),
    Formation(Vec3, Formation),
    Follow(Entity),
    Obstacles(Vec<Entity>),
    Flee(Vec3, f32),
    Patrol(Vec<Vec3>),
    Stop,
    Hold,
}

impl Order {
    fn new(goal: Goal) -> Self {
        Self { goal, within: 0.0, beyond: None, facing: None, keep_together: false, queued: false }
    }

    /// Go to a place, or as near to it as possible.
    pub fn move_to(place: Vec3) -> Self {
        Self::new(Goal::Place(place))
    }

    /// March to a place in a formation, whose own lengths are in cells.
    pub fn form_up(place: Vec3, formation: Formation) -> Self {
        Self::new(Goal::Formation(place, formation))
    }

    /// Go into range of a unit, and stay there.
    pub fn follow(unit: Entity) -> Self {
        Self::new(Goal::Follow(unit))
    }

    /// Go to the rim of whichever of some obstacles is quickest to reach.
    pub fn move_to_obstacle(obstacles: impl IntoIterator<Item = Entity>) -> Self {
        Self::new(Goal::Obstacles(obstacles.into_iter().collect()))
    }

    /// Get at least `distance` away from a place.
    pub fn flee(from: Vec3, distance: f32) -> Self {
        Self::new(Goal::Flee(from, distance))
    }

    /// Visit some places in turn, again and again.
    pub fn patrol(places: impl IntoIterator<Item = Vec3>) -> Self {
        Self::new(Goal::Patrol(places.into_iter().collect()))
    }

    /// Cancel all orders, and stand idle.
    pub fn stop() -> Self {
        Self::new(Goal::Stop)
    }

    /// Cancel all orders, and stand the ground.
    pub fn hold() -> Self {
        Self::new(Goal::Hold)
    }

    /// Stop as soon as the target is this near.
    pub fn within(self, range: f32) -> Self {
        Self { within: range, ..self }
    }

    /// A follower backs off until the gap is at least this.
    pub fn beyond(self, gap: f32) -> Self {
        Self { beyond: Some(gap), ..self }
    }

    /// End facing in this direction, which is also a formation's front.
    pub fn facing(self, direction: Vec3) -> Self {
        Self { facing: Some(direction), ..self }
    }

    /// Keep to the pace of the group's slowest unit.
    pub fn keep_together(self, keep_together: bool) -> Self {
        Self { keep_together, ..self }
    }

    /// Follow the units' earlier orders, instead of cancelling them.
    pub fn queued(self, queued: bool) -> Self {
        Self { queued, ..self }
    }

    pub(crate) fn give(&self, field: &mut Battlefield, entities: &[Entity]) -> Result<()> {
        let is_present = |&unit: &UnitId| field.units().row_of(unit).is_some();
        let units: Vec<_> = entities.iter().filter_map(|&entity| field.unit(entity)).filter(is_present).collect();
        if units.is_empty() {
            return Ok(());
        }
        let mut targets: Vec<Target> = Vec::new();
        let order = match &self.goal {
            Goal::Stop => return field.stop(&units),
            Goal::Hold => return field.hold(&units),
            Goal::Place(place) | Goal::Formation(place, _) => warpath::Order::move_to(field.point(*place)),
            // An id that names nothing has the simulation refuse the order.
            Goal::Follow(unit) => warpath::Order::follow(field.unit(*unit).unwrap_or(UnitId::from_bits(u64::MAX))),
            Goal::Flee(from, distance) => {
                warpath::Order::flee(field.point(*from).position(), field.space().length_to_map(*distance))
            }
            Goal::Obstacles(obstacles) => {
                targets.extend(obstacles.iter().filter_map(|&entity| field.obstacle(entity)).map(Target::from));
                warpath::Order::move_to_nearest()
            }
            Goal::Patrol(places) => {
                targets.extend(places.iter().map(|&place| Target::from(field.point(place))));
                warpath::Order::patrol()
            }
        };
        let order = self.refine(order, field);
        match &self.goal {
            Goal::Formation(_, formation) => field.order_in_formation(&units, order, formation),
            Goal::Obstacles(_) | Goal::Patrol(_) => field.order_with_targets(&units, order, &targets),
            _ => field.order(&units, order),
        }
        .map(drop)
    }

    fn refine(&self, order: warpath::Order, field: &Battlefield) -> warpath::Order {
        let cells = |length| field.space().length_to_map(length);
        let order = order.within(cells(self.within)).keep_together(self.keep_together).queued(self.queued);
        let order = self.beyond.map_or(order, |gap| order.beyond(cells(gap)));
        self.facing.map_or(order, |direction| order.facing(field.degrees(direction)))
    }
}
