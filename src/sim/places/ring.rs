//! The band inside a zone's edge in which units stand.

use glam::Vec2;

use crate::search::Zone;
use crate::sim::tuning::{RANGE_MARGIN, TOUCH};

pub(super) struct Ring {
    pub zone: Zone,
    /// How far into the zone it reaches, and how far inside either edge a stand lies.
    pub depth: f32,
    pub margin: f32,
    /// The unit comes from inside it.
    pub backs_off: bool,
}

impl Ring {
    /// As a unit `at` a point meets it.
    pub fn new(zone: Zone, depth: f32, at: Vec2) -> Self {
        Self { zone, depth, margin: (depth * RANGE_MARGIN).min(TOUCH), backs_off: zone.excess(at) < -depth }
    }

    /// The nearest point that lies so much deeper than the first stands.
    #[inline]
    pub fn onto(&self, at: Vec2, deeper: f32) -> Vec2 {
        let depth = if self.backs_off { self.depth - self.margin - deeper } else { self.margin + deeper };
        at + self.zone.inward(at).try_normalize().unwrap_or(Vec2::X) * (self.zone.excess(at) + depth)
    }

    /// A step along it, to the left or right as `length` is above or below 0.
    #[inline]
    pub fn along(&self, at: Vec2, deeper: f32, length: f32) -> Vec2 {
        self.onto(at + self.zone.inward(at).perp() * length, deeper)
    }
}
