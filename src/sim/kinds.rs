//! What the passes need to know of each class, at hand.

use crate::nav::NavGrid;
use crate::plan::Planner;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Kind {
    pub radius: f32,
    /// Cells a second on its fastest terrain.
    pub speed: f32,
    pub mass: f32,
    pub body_height: f32,
    pub flying: bool,
    /// Lower for heavier classes, by steps of four times the mass.
    pub lightness: u8,
    pub vehicle: Option<Vehicle>,
}

/// The limits of a class that has any.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vehicle {
    /// Infinite if it has no limit.
    pub acceleration: f32,
    /// Whether it moves along its heading.
    pub steers: bool,
    /// Radians a second.
    pub turn_rate: f32,
    pub turn_radius: f32,
    pub reverse_speed: f32,
}

impl Vehicle {
    fn of(class: &crate::Class) -> Option<Self> {
        let handling = &class.handling;
        let steers = handling.turn_rate.is_some() || handling.turn_radius > 0.0;
        (steers || handling.acceleration.is_some()).then(|| Self {
            acceleration: handling.acceleration.unwrap_or(f32::INFINITY),
            steers,
            turn_rate: handling.turn_rate.unwrap_or(crate::limits::MAX_TURN_RATE).to_radians(),
            turn_radius: handling.turn_radius,
            reverse_speed: handling.reverse_speed,
        })
    }

    /// The speed from which it can slow to `final_speed` within a distance, in steps of so many seconds.
    #[inline]
    pub fn approach_speed(&self, distance: f32, final_speed: f32, step: f32) -> f32 {
        if self.acceleration == f32::INFINITY {
            return f32::MAX;
        }
        let lag = 0.5 * self.acceleration * step;
        (lag * lag + final_speed * final_speed + 2.0 * self.acceleration * distance).sqrt() - lag
    }
}

/// The greatest [`Kind::lightness`].
pub(crate) const LIGHTEST: u8 = 14;

impl Kind {
    /// Every class, by index.
    pub fn all(planner: &Planner) -> Vec<Self> {
        let kind = |((_, class), mover): (&(_, crate::Class), &crate::plan::Mover)| {
            let power_of_two = (class.mass().to_bits() >> 23) as i32 - 127;
            Self {
                radius: class.radius(),
                speed: mover.speed,
                mass: class.mass(),
                body_height: class.height(),
                flying: class.is_flying(),
                lightness: (i32::from(LIGHTEST) / 2 - (power_of_two >> 1)).clamp(0, LIGHTEST.into()) as u8,
                vehicle: Vehicle::of(class),
            }
        };
        planner.map.classes.iter().zip(&planner.movers).map(kind).collect()
    }

    #[inline]
    pub fn diameter(&self) -> f32 {
        2.0 * self.radius
    }

    #[inline]
    pub fn has_turning_circle(&self) -> bool {
        self.vehicle.is_some_and(|limits| limits.turn_radius > 0.0)
    }

    /// Its speed on a node, at a speed factor of 1.
    #[inline]
    pub fn pace_on(&self, view: NavGrid, node: crate::map::Node) -> f32 {
        self.speed / crate::geometry::at_least(view.weight(node), 1.0)
    }
}
