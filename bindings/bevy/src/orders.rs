//! Orders, in the engine's terms.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use warpath::{Command, Formation, Target, UnitId, UnitState};

use crate::Battlefield;
use crate::changes::{Change, post};

/// Adds orders to Bevy's `Commands`.
pub trait OrderCommands {
    /// Gives one order to some entities in the next tick. Those that are not units on the map by then are left out.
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
    options: Options,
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
        Self { goal, options: Options::default() }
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

    /// The library's command for giving it to some entities, which a lockstep game sends to its peers. There is none
    /// if none of them is a unit on the map.
    pub fn command(&self, field: &Battlefield, entities: &[Entity]) -> Option<Command> {
        let is_present = |&unit: &UnitId| field.state(unit).is_ok_and(|state| state != UnitState::Stowed);
        let units: Vec<_> = entities.iter().filter_map(|&entity| field.unit(entity)).filter(is_present).collect();
        if units.is_empty() {
            return None;
        }
        let mut targets: Vec<Target> = Vec::new();
        let order = match &self.goal {
            Goal::Stop => return Some(Command::Stop { units }),
            Goal::Hold => return Some(Command::Hold { units }),
            Goal::Place(place) | Goal::Formation(place, _) => warpath::Order::move_to(field.point(*place)),
            // An id that names nothing has the simulation refuse the order.
            Goal::Follow(unit) => warpath::Order::follow(field.unit(*unit).unwrap_or(UnitId::from_bits(u64::MAX))),
            Goal::Flee(from, distance) => warpath::Order::flee(field.point(*from).position(), field.cells(*distance)),
            Goal::Obstacles(obstacles) => {
                targets.extend(obstacles.iter().filter_map(|&entity| field.obstacle(entity)).map(Target::from));
                warpath::Order::move_to_nearest()
            }
            Goal::Patrol(places) => {
                targets.extend(places.iter().map(|&place| Target::from(field.point(place))));
                warpath::Order::patrol()
            }
        };
        let order = self.options.refine(order, field);
        Some(match &self.goal {
            Goal::Formation(_, formation) => Command::OrderInFormation { units, order, formation: formation.clone() },
            Goal::Obstacles(_) | Goal::Patrol(_) => Command::OrderWithTargets { units, order, targets },
            _ => Command::Order { units, order },
        })
    }
}

/// Gives `Order` a method for each of `warpath::Order`'s options. After `=>` comes what converts its value.
macro_rules! options {
    ($($(#[$doc:meta])* $option:ident($value:ident: $kind:ty) $(=> $convert:path)?;)*) => {
        #[derive(Clone, Debug, Default, PartialEq)]
        struct Options {
            $($option: Option<$kind>,)*
        }

        impl Order {$(
            $(#[$doc])*
            pub fn $option(mut self, $value: $kind) -> Self {
                self.options.$option = Some($value);
                self
            }
        )*}

        impl Options {
            fn refine(&self, mut order: warpath::Order, field: &Battlefield) -> warpath::Order {
                $(if let Some($value) = self.$option {
                    $(let $value = $convert(field, $value);)?
                    order = order.$option($value);
                })*
                order
            }
        }
    };
}

options! {
    /// Stop as soon as the target is this near.
    within(range: f32) => Battlefield::cells;
    /// A follower backs off until the gap is at least this.
    beyond(gap: f32) => Battlefield::cells;
    /// End facing in this direction, which is also a formation's front.
    facing(direction: Vec3) => Battlefield::degrees;
    /// Keep to the pace of the group's slowest unit.
    keep_together(keep_together: bool);
    /// Follow the units' earlier orders, instead of cancelling them.
    queued(queued: bool);
    /// [`Armed`](crate::Armed) units engage what they meet, and then go on.
    fight(fight: bool);
    /// The way may lead through what can be broken.
    breach(breach: bool);
    /// Wait for a way to open, instead of ending for want of one.
    persist(persist: bool);
    /// The range counts only where the shot is clear.
    clear_shot(clear_shot: bool);
}
