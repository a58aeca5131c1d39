//! Kinds of unit.

use super::terrain::{TERRAIN_COUNT, Terrain};
use crate::error::{Result, check_range};
use crate::limits::{MAX_COORDINATE, MAX_FACTOR, MAX_RADIUS, MAX_SPEED, MIN_FACTOR, MIN_RADIUS, MIN_SPEED};

/// A kind of unit: a disc with a speed, a body height, a highest step and terrain factors.
///
/// Its values are checked by [`MapBuilder::add_class`](crate::MapBuilder::add_class).
#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub(crate) radius: f32,
    pub(crate) speed: f32,
    pub(crate) max_step: f32,
    pub(crate) height: f32,
    pub(crate) factors: [Option<f32>; TERRAIN_COUNT],
}

impl Class {
    /// A disc of `radius` cells that moves `speed` cells a second. It steps 0.5, is 2 tall, and
    /// crosses every terrain but water at full speed.
    pub fn new(radius: f32, speed: f32) -> Self {
        Self { radius, speed, max_step: 0.5, height: 2.0, factors: [None; TERRAIN_COUNT] }
    }

    /// Sets the greatest difference in height that it crosses between two cells, up or down.
    #[must_use]
    pub fn with_max_step(mut self, max_step: f32) -> Self {
        self.max_step = max_step;
        self
    }

    /// Sets its body height: the headroom that it needs under a deck.
    #[must_use]
    pub fn with_height(mut self, height: f32) -> Self {
        self.height = height;
        self
    }

    /// Sets its speed factor on a terrain. 0 keeps it out.
    #[must_use]
    pub fn with_speed_on(mut self, terrain: Terrain, factor: f32) -> Self {
        self.factors[terrain.index()] = Some(factor);
        self
    }

    /// Its radius in cells.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Its speed in cells a second, at factor 1.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Its highest step.
    pub fn max_step(&self) -> f32 {
        self.max_step
    }

    /// Its body height.
    pub fn height(&self) -> f32 {
        self.height
    }

    /// Its speed factor on a terrain.
    pub fn speed_on(&self, terrain: Terrain) -> f32 {
        match self.factors[terrain.index()] {
            Some(factor) => factor,
            None if terrain == Terrain::WATER => 0.0,
            None if terrain.is_custom() => self.speed_on(Terrain::GROUND),
            None => 1.0,
        }
    }

    pub(crate) fn all_factors(&self) -> [f32; TERRAIN_COUNT] {
        std::array::from_fn(|index| self.speed_on(Terrain(index as u8)))
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_range("radius", self.radius, MIN_RADIUS, MAX_RADIUS)?;
        check_range("speed", self.speed, MIN_SPEED, MAX_SPEED)?;
        check_range("max_step", self.max_step, 0.0, MAX_COORDINATE)?;
        check_range("height", self.height, 0.001, MAX_COORDINATE)?;
        let mut passable = self.all_factors().into_iter().filter(|&factor| factor != 0.0);
        passable.try_for_each(|factor| check_range("a speed factor other than 0", factor, MIN_FACTOR, MAX_FACTOR))
    }

    pub(crate) fn fingerprint(&self) -> impl Iterator<Item = f32> {
        [self.radius, self.speed, self.max_step, self.height].into_iter().chain(self.all_factors())
    }
}
