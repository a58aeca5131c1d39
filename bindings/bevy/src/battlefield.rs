//! The simulation as a resource.

use std::hash::Hash;
use std::ops::{Deref, DerefMut};

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Vec3};
use bevy_platform::collections::HashMap;
use warpath::{Axes, ObstacleId, Point, Result, Sim, Space, UnitId};

/// A [`Sim`], where its map lies in the world, and which entity is which unit. It dereferences to the simulation,
/// whose own calls measure in cells.
///
/// Bevy's fixed timestep is set to the simulation's tick rate.
#[derive(Resource, Debug)]
pub struct Battlefield {
    sim: Sim,
    space: Space,
    /// In 2D, z is the order of drawing and belongs to the game.
    pub(crate) is_flat: bool,
    pub(crate) units: Pairs<UnitId>,
    pub(crate) obstacles: Pairs<ObstacleId>,
    /// Where each obstacle's parent was when it was placed.
    pub(crate) placed_under: EntityHashMap<Affine3A>,
    /// By a unit's index: who it was before the last tick, and where it faced.
    pub(crate) previous_headings: Vec<Option<(UnitId, [f32; 2])>>,
}

impl Battlefield {
    /// Lays the map on the x–y plane, with its middle on the origin and north up the screen. A unit's x axis points
    /// where it faces, and its z is left alone.
    ///
    /// # Errors
    /// If the size of a cell is not positive and finite.
    pub fn in_2d(sim: Sim, cell_size: f32) -> Result<Self> {
        Self::new(sim, Axes::ZUpRightHanded, cell_size)
    }

    /// Lays the map on the x–z plane, with its middle on the origin and y up. A unit's `Transform::forward` points
    /// where it faces, and its translation is that of its feet.
    ///
    /// # Errors
    /// If the size of a cell is not positive and finite.
    pub fn in_3d(sim: Sim, cell_size: f32) -> Result<Self> {
        Self::new(sim, Axes::YUpRightHanded, cell_size)
    }

    fn new(sim: Sim, axes: Axes, cell_size: f32) -> Result<Self> {
        let space = Space::new(axes, cell_size)?.centred(sim.map().size());
        let is_flat = axes == Axes::ZUpRightHanded;
        let (units, obstacles, placed_under) = (Pairs::new(), Pairs::new(), EntityHashMap::new());
        Ok(Self { sim, space, is_flat, units, obstacles, placed_under, previous_headings: Vec::new() })
    }

    /// Puts the map's north-west corner on a place.
    ///
    /// # Errors
    /// If the place is not finite.
    pub fn with_origin(self, origin: Vec3) -> Result<Self> {
        Ok(Self { space: self.space.with_origin(origin)?, ..self })
    }

    /// Converts between cells and the world.
    pub fn space(&self) -> &Space {
        &self.space
    }

    /// The map's point for a place in the world: on the layer nearest to it in 3D, and on the topmost in 2D.
    pub fn point(&self, place: Vec3) -> Point {
        let point = self.space.point(place);
        if self.is_flat { point.position().into() } else { point }
    }

    /// An entity's unit, from the tick after it got its [`Unit`](crate::Unit).
    pub fn unit(&self, entity: Entity) -> Option<UnitId> {
        self.units.id(entity)
    }

    /// A unit's entity.
    pub fn entity(&self, unit: UnitId) -> Option<Entity> {
        self.units.entity(unit)
    }

    /// An entity's obstacle, from the tick after it got its [`Obstacle`](crate::Obstacle).
    pub fn obstacle(&self, entity: Entity) -> Option<ObstacleId> {
        self.obstacles.id(entity)
    }

    /// The entity that an entity's unit engages. It can strike while its state is `InRange` or `Holding`.
    pub fn target_of(&self, entity: Entity) -> Option<Entity> {
        self.entity(self.target(self.unit(entity)?).ok()??)
    }

    /// The obstacle's entity that an entity's unit waits to see broken.
    pub fn breach_target_of(&self, entity: Entity) -> Option<Entity> {
        self.obstacles.entity(self.breach_target(self.unit(entity)?).ok()??)
    }

    /// Has an entity stand for a unit that the simulation has already, as after a snapshot is restored. Give it its
    /// [`Unit`](crate::Unit) too.
    pub fn adopt_unit(&mut self, entity: Entity, unit: UnitId) {
        self.units.insert(entity, unit);
    }

    /// The same for an obstacle.
    pub fn adopt_obstacle(&mut self, entity: Entity, obstacle: ObstacleId) {
        self.obstacles.insert(entity, obstacle);
    }

    /// An entity's unit, if that is still in the simulation.
    pub(crate) fn unit_and_row(&self, entity: Entity) -> Option<(UnitId, usize)> {
        self.unit(entity).and_then(|id| Some((id, self.units().row_of(id)?)))
    }

    /// The cells in a length of the world.
    pub(crate) fn cells(&self, length: f32) -> f32 {
        self.space.length_to_map(length)
    }

    /// The degrees on the map of a direction in the world.
    pub(crate) fn degrees(&self, direction: Vec3) -> f32 {
        self.space.yaw_to_degrees(self.space.yaw_of(self.space.direction_to_map(direction)))
    }

    /// The axis of a unit's entity that points where it faces.
    pub(crate) fn forward(&self) -> Vec3 {
        if self.is_flat { Vec3::X } else { Vec3::NEG_Z }
    }
}

impl Deref for Battlefield {
    type Target = Sim;

    fn deref(&self) -> &Sim {
        &self.sim
    }
}

impl DerefMut for Battlefield {
    fn deref_mut(&mut self) -> &mut Sim {
        &mut self.sim
    }
}

/// Entities and their ids, one to one.
#[derive(Debug)]
pub(crate) struct Pairs<Id> {
    ids: EntityHashMap<Id>,
    entities: HashMap<Id, Entity>,
}

impl<Id: Copy + Eq + Hash> Pairs<Id> {
    fn new() -> Self {
        Self { ids: EntityHashMap::new(), entities: HashMap::default() }
    }

    pub fn id(&self, entity: Entity) -> Option<Id> {
        self.ids.get(&entity).copied()
    }

    pub fn entity(&self, id: Id) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    /// In no fixed order.
    pub fn iter(&self) -> impl Iterator<Item = (Id, Entity)> {
        self.entities.iter().map(|(&id, &entity)| (id, entity))
    }

    pub fn insert(&mut self, entity: Entity, id: Id) {
        self.remove(entity);
        if let Some(former) = self.entities.insert(id, entity) {
            self.ids.remove(&former);
        }
        self.ids.insert(entity, id);
    }

    pub fn remove(&mut self, entity: Entity) {
        if let Some(id) = self.ids.remove(&entity) {
            self.entities.remove(&id);
        }
    }
}
