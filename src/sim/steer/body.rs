//! A unit as its neighbours see it during a step.

use bytemuck::NoUninit;
use glam::Vec2;

use super::storeys::Storey;
use crate::sim::spatial::{Entry, Layer};

/// [`Body::without_flow`] counts this many to a second.
pub(super) const FLOW_UNITS: f32 = 256.0;
/// [`Body::order`] of a unit that has none.
pub(super) const NO_ORDER: u16 = u16::MAX;

/// Each is one bit, so that a set of them is tested at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, NoUninit)]
#[repr(u8)]
pub(super) enum Stance {
    Moving = 1,
    /// It has an order, and has stopped because standing units leave it no way or no room.
    Waiting = 1 << 1,
    #[default]
    Idle = 1 << 2,
    /// It keeps a unit in range, and friends can push it only within that.
    Engaged = 1 << 3,
    /// It holds, or is rooted.
    Holding = 1 << 4,
    /// It walks through others.
    Ghost = 1 << 5,
    /// It is not on the map.
    Absent = 1 << 6,
}

impl Stance {
    pub const STANDING: u8 = Self::Idle as u8 | Self::Engaged as u8 | Self::Holding as u8;
}

/// [`Bodies`](super::bodies::Bodies) reads it as four rows of four words, so the order of the fields matters.
#[derive(Clone, Copy, Debug, Default, NoUninit)]
#[repr(C, align(64))]
pub(super) struct Body {
    pub at: Vec2,
    /// The way that it means to go in this step, or zero.
    pub intent: Vec2,

    pub radius: f32,
    /// Its longest step, pushes included.
    pub stride: f32,
    pub team: u32,
    pub stance: Stance,
    pub flags: u8,
    pub storey: Storey,
    pub class: u8,

    /// The lower has the right of way.
    pub rank: u64,
    pub mass: f32,
    pub height: f32,

    pub velocity: Vec2,
    /// The length of route that it has left.
    pub remaining: f32,
    pub without_flow: u16,
    /// The low bits of its order's slot.
    pub order: u16,
}

const _: () = assert!(size_of::<Body>() == 64, "a body is one cache line");

impl Body {
    /// It will not move in this step.
    pub const ASLEEP: u8 = 1;
    /// It has hardly moved for a moment, or gained no ground for longer.
    pub const STUCK: u8 = 1 << 1;
    pub const YIELDING: u8 = 1 << 2;
    pub const PASSES_FRIENDS: u8 = 1 << 3;
    /// Heavy friends must step aside for it.
    pub const INSISTS: u8 = 1 << 4;
    pub const FLIES: u8 = 1 << 5;

    #[inline]
    pub fn has(&self, flags: u8) -> bool {
        self.flags & flags != 0
    }

    #[inline]
    pub fn is_stuck(&self) -> bool {
        self.has(Self::STUCK)
    }

    #[inline]
    pub fn is_yielding(&self) -> bool {
        self.has(Self::YIELDING)
    }

    #[inline]
    pub fn stands(&self) -> bool {
        self.stance as u8 & Stance::STANDING != 0
    }

    #[inline]
    pub fn seconds_without_flow(&self) -> f32 {
        f32::from(self.without_flow) * (1.0 / FLOW_UNITS)
    }

    #[inline]
    pub fn layer(&self) -> Layer {
        match self.stance {
            Stance::Ghost => Layer::Ghosts,
            _ if self.has(Self::FLIES) => Layer::Air,
            _ => Layer::Ground,
        }
    }

    #[inline]
    pub fn entry(&self) -> Entry {
        Entry { at: self.at, extent: self.radius + self.stride, team: self.team, layer: self.layer() }
    }
}
