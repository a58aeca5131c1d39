//! A unit as its neighbours see it during a step.

use glam::Vec2;

use super::storeys::Storey;
use crate::sim::spatial::{Entry, Layer};

/// [`Body::without_flow`] counts this many to a second.
pub(super) const FLOW_UNITS: f32 = 256.0;
/// [`Body::order`] of a unit that has none.
pub(super) const NO_ORDER: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stance {
    Moving,
    /// It has an order, and has stopped because standing units leave it no way or no room.
    Waiting,
    #[default]
    Idle,
    /// It keeps a unit in range, and friends can push it only within that.
    Engaged,
    /// It holds, or is rooted.
    Holding,
    /// It walks through others.
    Ghost,
    /// It is not on the map.
    Absent,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Body {
    pub at: Vec2,
    pub velocity: Vec2,
    /// The way that it means to go in this step, or zero.
    pub intent: Vec2,
    /// The lower has the right of way.
    pub rank: u64,
    pub radius: f32,
    /// Its longest step, pushes included.
    pub stride: f32,
    pub height: f32,
    pub team: u32,
    /// The length of route that it has left.
    pub remaining: f32,
    /// The low bits of its order's slot.
    pub order: u16,
    pub without_flow: u16,
    pub stance: Stance,
    pub class: u8,
    pub storey: Storey,
    /// It will not move in this step.
    pub asleep: bool,
    /// It has hardly moved for a moment, or gained no ground for longer.
    pub stuck: bool,
    pub yielding: bool,
    pub passes_friends: bool,
    /// Heavy friends must step aside for it.
    pub insists: bool,
}

const _: () = assert!(size_of::<Body>() == 64, "a body is one cache line");

impl Body {
    #[inline]
    pub fn stands(&self) -> bool {
        matches!(self.stance, Stance::Idle | Stance::Engaged | Stance::Holding)
    }

    #[inline]
    pub fn seconds_without_flow(&self) -> f32 {
        f32::from(self.without_flow) * (1.0 / FLOW_UNITS)
    }

    #[inline]
    pub fn layer(&self, flying: bool) -> Layer {
        match self.stance {
            Stance::Ghost => Layer::Ghosts,
            _ if flying => Layer::Air,
            _ => Layer::Ground,
        }
    }

    #[inline]
    pub fn entry(&self, row: usize, flying: bool) -> Entry {
        let layer = self.layer(flying);

        Entry { at: self.at, extent: self.radius + self.stride, team: self.team, row: row as u32, layer }
    }
}
