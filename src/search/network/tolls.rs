//! What a team pays, beyond the time, for walking through the areas that it avoids.

use glam::Vec2;

use crate::geometry::Area;
use crate::map::{Avoidance, Map, Slot};

/// One team's areas to avoid.
#[derive(Clone, Copy)]
pub(crate) struct Tolls<'a> {
    /// Empty if none is the team's.
    slots: &'a [Slot<Avoidance>],
    team: u32,
}

impl<'a> Tolls<'a> {
    #[inline]
    pub fn of(map: &'a Map, team: Option<u32>) -> Self {
        let all = Self { slots: map.avoidances.slots(), team: team.unwrap_or(0) };
        if team.is_some() && all.areas().next().is_some() { all } else { Self { slots: &[], ..all } }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.slots.is_empty()
    }

    fn areas(self) -> impl Iterator<Item = &'a Avoidance> {
        let areas = self.slots.iter().filter_map(|slot| slot.value.as_ref());
        areas.filter(move |area| area.team == self.team && area.extra_cost > 0.0)
    }

    /// Lists those that may touch some cells.
    pub fn gather(self, cells: Area, near: &mut Vec<Avoidance>) {
        near.clear();
        near.extend(self.areas().filter(|area| area.shape.bounds().overlaps(cells)));
    }

    #[inline]
    pub fn on_leg(self, from: Vec2, to: Vec2) -> f32 {
        toll(self.areas(), from, to)
    }
}

/// The toll of some areas on a leg.
#[inline]
pub(crate) fn toll<'a>(areas: impl IntoIterator<Item = &'a Avoidance>, from: Vec2, to: Vec2) -> f32 {
    areas.into_iter().fold(0.0, |sum, area| sum + area.extra_cost * area.shape.length_inside(from, to))
}
