//! A unit as its neighbours see it during a step.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::sim::units::flag;

/// The bits of [`Body::flags`] beside those of its gait.
pub(crate) mod seen {
    use crate::sim::units::flag::FREE;

    /// It will not move in this step.
    pub const ASLEEP: u32 = FREE;
    /// It has hardly moved for a moment, though it wants to.
    pub const STUCK: u32 = FREE << 1;
    pub const FLIES: u32 = FREE << 2;
    /// It is on a deck, or awake and under or beside one, so heights tell whom it meets.
    pub const ON_DECK: u32 = FREE << 3;
    /// No wall is near it.
    pub const IN_THE_OPEN: u32 = FREE << 4;
    pub const VEHICLE: u32 = FREE << 5;
    /// Anywhere in its cell it meets no wall, and keeps its height.
    pub const ON_PLAIN_GROUND: u32 = FREE << 6;
}

/// One cache line. Steering reads it into lanes word by word, so the order of the fields matters.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Body {
    pub at: Vec2,
    /// The way that it means to go, or zero.
    pub intent: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    /// Its longest step, pushes included.
    pub stride: f32,
    pub mass: f32,
    pub team: u32,
    /// Those of its [`Side`](crate::sim::teams::Side).
    pub allies: u32,
    pub flags: u32,
    /// The length of way that it has left.
    pub remaining: f32,
    pub height: f32,
    pub body_height: f32,
    /// How much farther up and down it meets others than its body reaches.
    pub lean: f32,
}

impl Body {
    #[inline(always)]
    pub fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    #[inline]
    pub fn stands(&self) -> bool {
        !self.has(flag::GOES)
    }

    /// Whether the two are on one storey, or both in the air.
    #[inline]
    pub fn is_level_with(&self, other: &Self) -> bool {
        let are_on_the_ground = (self.flags | other.flags) & seen::ON_DECK == 0;
        (self.flags ^ other.flags) & seen::FLIES == 0
            && (are_on_the_ground || (self.height - other.height).abs() < self.body_height.min(other.body_height))
    }
}
