//! Kinds of unit.

use super::terrain::{TERRAIN_COUNT, Terrain};
use crate::error::{Result, check_range};
use crate::limits::{
    MAX_ACCELERATION, MAX_COORDINATE, MAX_FACTOR, MAX_MASS, MAX_RADIUS, MAX_SPEED, MAX_TURN_RADIUS, MAX_TURN_RATE,
    MIN_ACCELERATION, MIN_FACTOR, MIN_MASS, MIN_RADIUS, MIN_SPEED, MIN_TURN_RATE,
};

/// A kind of unit: a disc with a speed, a body height, a highest step and terrain factors.
///
/// It may also have a mass, handle like a vehicle, or fly.
///
/// Its values are checked by [`MapBuilder::add_class`](crate::MapBuilder::add_class).
#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub(crate) radius: f32,
    pub(crate) speed: f32,
    pub(crate) max_step: f32,
    pub(crate) height: f32,
    pub(crate) wall_radius: Option<f32>,
    pub(crate) max_slope: Option<f32>,
    pub(crate) factors: [Option<f32>; TERRAIN_COUNT],
    pub(crate) handling: Handling,
}

/// How a class moves, beyond its speed. The default starts, stops and turns at once, on foot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Handling {
    pub mass: Option<f32>,
    pub acceleration: Option<f32>,
    pub turn_rate: Option<f32>,
    pub turn_radius: f32,
    pub reverse_speed: f32,
    pub flying: bool,
}

impl Handling {
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    fn check(&self) -> Result<()> {
        let check_option =
            |what, value: Option<f32>, low, high| value.map_or(Ok(()), |value| check_range(what, value, low, high));
        check_option("mass", self.mass, MIN_MASS, MAX_MASS)?;
        check_option("acceleration", self.acceleration, MIN_ACCELERATION, MAX_ACCELERATION)?;
        check_option("turn_rate", self.turn_rate, MIN_TURN_RATE, MAX_TURN_RATE)?;
        check_range("turn_radius", self.turn_radius, 0.0, MAX_TURN_RADIUS)?;
        let reverse_speed = Some(self.reverse_speed).filter(|&speed| speed != 0.0);
        check_option("a reverse_speed other than 0", reverse_speed, MIN_SPEED, MAX_SPEED)
    }

    /// Empty for the default, so that a class that sets none of it keeps the id that it has in
    /// saved games.
    fn fingerprint(&self) -> impl Iterator<Item = f32> + use<> {
        let [mass, acceleration, turn_rate] =
            [self.mass, self.acceleration, self.turn_rate].map(Option::unwrap_or_default);
        let values = [mass, acceleration, turn_rate, self.turn_radius, self.reverse_speed, self.flying.into()];
        (!self.is_default()).then_some(values).into_iter().flatten()
    }
}

impl Class {
    /// A disc of `radius` cells that moves `speed` cells a second. It steps 0.5, is 2 tall, and
    /// crosses every terrain but water at full speed.
    pub fn new(radius: f32, speed: f32) -> Self {
        Self {
            radius,
            speed,
            max_step: 0.5,
            height: 2.0,
            wall_radius: None,
            max_slope: None,
            factors: [None; TERRAIN_COUNT],
            handling: Handling::default(),
        }
    }

    /// Sets the greatest difference in height that it crosses between two cells, up or down.
    #[must_use]
    pub fn with_max_step(mut self, max_step: f32) -> Self {
        self.max_step = max_step;
        self
    }

    /// Keeps it off ground that is steeper than so many degrees, whichever way it goes there.
    #[must_use]
    pub fn with_max_slope(mut self, degrees: f32) -> Self {
        self.max_slope = Some(degrees);
        self
    }

    /// Sets the radius that it keeps from barriers and obstacles, and that decides which gaps it
    /// passes. Its own radius still holds against units and in ranges.
    #[must_use]
    pub fn with_wall_radius(mut self, wall_radius: f32) -> Self {
        self.wall_radius = Some(wall_radius);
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

    /// Sets its mass. Of two friends that press on each other, the lighter gives way.
    #[must_use]
    pub fn with_mass(mut self, mass: f32) -> Self {
        self.handling.mass = Some(mass);
        self
    }

    /// Limits how fast it gains and sheds speed, in cells a second, each second.
    #[must_use]
    pub fn with_acceleration(mut self, acceleration: f32) -> Self {
        self.handling.acceleration = Some(acceleration);
        self
    }

    /// Limits how fast it turns, in degrees a second. It then moves only along its heading.
    #[must_use]
    pub fn with_turn_rate(mut self, turn_rate: f32) -> Self {
        self.handling.turn_rate = Some(turn_rate);
        self
    }

    /// Sets the radius of its tightest turn, in cells. With 0 it can pivot.
    #[must_use]
    pub fn with_turn_radius(mut self, turn_radius: f32) -> Self {
        self.handling.turn_radius = turn_radius;
        self
    }

    /// Sets how fast it backs up, in cells a second.
    #[must_use]
    pub fn with_reverse_speed(mut self, reverse_speed: f32) -> Self {
        self.handling.reverse_speed = reverse_speed;
        self
    }

    /// Makes it fly: straight, anywhere over the map, at its own speed on every terrain. It meets
    /// only other flyers.
    #[must_use]
    pub fn with_flying(mut self, flying: bool) -> Self {
        self.handling.flying = flying;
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

    /// The steepest ground that it uses, in degrees, if that is limited.
    pub fn max_slope(&self) -> Option<f32> {
        self.max_slope
    }

    /// Its radius against barriers and obstacles: its own, unless set.
    pub fn wall_radius(&self) -> f32 {
        self.wall_radius.unwrap_or(self.radius)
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

    /// Its mass: the square of its radius, unless set.
    pub fn mass(&self) -> f32 {
        self.handling.mass.unwrap_or(self.radius * self.radius)
    }

    /// Its acceleration in cells a second, each second, if that is limited.
    pub fn acceleration(&self) -> Option<f32> {
        self.handling.acceleration
    }

    /// Its rate of turn in degrees a second, if that is limited.
    pub fn turn_rate(&self) -> Option<f32> {
        self.handling.turn_rate
    }

    /// The radius of its tightest turn, in cells.
    pub fn turn_radius(&self) -> f32 {
        self.handling.turn_radius
    }

    /// Its speed backwards, in cells a second.
    pub fn reverse_speed(&self) -> f32 {
        self.handling.reverse_speed
    }

    /// Whether it flies.
    pub fn is_flying(&self) -> bool {
        self.handling.flying
    }

    pub(crate) fn all_factors(&self) -> [f32; TERRAIN_COUNT] {
        std::array::from_fn(|index| self.speed_on(Terrain(index as u8)))
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_range("radius", self.radius, MIN_RADIUS, MAX_RADIUS)?;
        check_range("wall_radius", self.wall_radius(), MIN_RADIUS, MAX_RADIUS)?;
        check_range("max_slope", self.max_slope.unwrap_or(0.0), 0.0, 90.0)?;
        check_range("speed", self.speed, MIN_SPEED, MAX_SPEED)?;
        check_range("max_step", self.max_step, 0.0, MAX_COORDINATE)?;
        check_range("height", self.height, 0.001, MAX_COORDINATE)?;
        self.handling.check()?;
        let mut passable = self.all_factors().into_iter().filter(|&factor| factor != 0.0);
        passable.try_for_each(|factor| check_range("a speed factor other than 0", factor, MIN_FACTOR, MAX_FACTOR))
    }

    pub(crate) fn fingerprint(&self) -> impl Iterator<Item = f32> {
        [self.radius, self.speed, self.max_step, self.height]
            .into_iter()
            .chain(self.all_factors())
            .chain(self.handling.fingerprint())
            .chain(self.wall_radius)
            // No radius is negative, so a slope cannot be taken for one.
            .chain(self.max_slope.map(|degrees| -degrees))
    }
}
