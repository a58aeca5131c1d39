//! What the passes need to know of each class, at hand.

use bytemuck::{Pod, Zeroable};

use super::spatial::{Body, seen};
use super::tuning::HEAVY;
use crate::limits::{MAX_ACCELERATION, MAX_TURN_RATE};
use crate::map::{Class, TERRAIN_COUNT};
use crate::plan::Planner;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Kind {
    pub radius: f32,
    /// Cells a second on its fastest terrain, and on each.
    pub speed: f32,
    pub paces: [f32; TERRAIN_COUNT],
    pub mass: f32,
    pub body_height: f32,
    pub max_step: f32,
    pub flying: bool,
    /// Whether it has any limits.
    pub is_vehicle: bool,
    pub limits: Limits,
    /// What the bodies of all its units have in common. Its `lean` is for those that do.
    pub body: Body,
}

/// What a class cannot do at once.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Limits {
    pub acceleration: f32,
    /// Radians a second, or 0 for a class that need not move along its heading.
    pub turn_rate: f32,
    pub turn_radius: f32,
    pub reverse_speed: f32,
}

impl Limits {
    fn of(class: &Class) -> Self {
        let handling = &class.handling;
        let turn_rate = handling.turn_rate.unwrap_or(if handling.turn_radius > 0.0 { MAX_TURN_RATE } else { 0.0 });
        Self {
            acceleration: handling.acceleration.unwrap_or(MAX_ACCELERATION),
            turn_rate: turn_rate.to_radians(),
            turn_radius: handling.turn_radius,
            reverse_speed: handling.reverse_speed,
        }
    }
}

pub(super) fn largest_radius(kinds: &[Kind]) -> f32 {
    kinds.iter().map(|kind| kind.radius).fold(0.0, f32::max)
}

/// That of any class that does not fly.
pub(super) fn widest_on_the_ground(kinds: &[Kind]) -> f32 {
    kinds.iter().filter(|kind| !kind.flying).map(|kind| kind.radius).fold(0.0, f32::max)
}

impl Kind {
    /// Every class, by index.
    pub fn all(planner: &Planner) -> Vec<Self> {
        let kind = |(index, (_, class)): (usize, &(_, Class))| {
            let (speed, limits) = (planner.movers[index].speed, Limits::of(class));
            let is_vehicle = limits.turn_rate > 0.0 || class.handling.acceleration.is_some();
            let body = Body {
                radius: class.radius(),
                mass: class.mass(),
                flags: (seen::FLIES * u32::from(class.is_flying())) | (seen::VEHICLE * u32::from(is_vehicle)),
                body_height: class.height(),
                lean: class.max_step(),
                ..Body::default()
            };
            Self {
                body,
                radius: class.radius(),
                speed,
                paces: planner.view(index).grid.traits.weights.map(|weight| speed / weight.max(1.0)),
                mass: class.mass(),
                body_height: class.height(),
                max_step: class.max_step(),
                flying: class.is_flying(),
                is_vehicle,
                limits,
            }
        };
        planner.map.classes.iter().enumerate().map(kind).collect()
    }

    #[inline]
    pub fn diameter(&self) -> f32 {
        2.0 * self.radius
    }

    /// Whether a friend of another class does not move it.
    #[inline]
    pub fn outweighs(&self, other: &Self) -> bool {
        self.mass >= other.mass * HEAVY
    }

    #[inline]
    pub fn has_turning_circle(&self) -> bool {
        self.limits.turn_radius > 0.0
    }
}
