//! The places on a route that are narrower than the formation, which it funnels into.

use glam::Vec2;

use crate::map::Spot;
use crate::nav::NavGrid;
use crate::sim::orders::Gap;
use crate::sim::routes::{Waypoint, along_ground, room};
use crate::sim::tuning::MOST_ASKED;

/// The cells that half of a formation widens by for each cell from a gap, and that a member falls back for each that it is
/// drawn in.
pub(super) const FLARE: f32 = 0.6;

impl Gap {
    /// The half width that it leaves a formation at a point.
    #[inline]
    pub(super) fn allows(&self, at: Vec2) -> f32 {
        self.half_width + FLARE * at.distance(self.at)
    }
}

/// Also gives the number of looks that it took.
pub(super) fn gaps_on(view: NavGrid, path: &[Waypoint], half_width: f32) -> (Vec<Gap>, u64) {
    let pitch = (path.last().map_or(0.0, |end| end.along) / MOST_ASKED as f32).max(1.0);
    let (mut gaps, mut looks) = (Vec::<Gap>::new(), 0);
    for leg in path.windows(2) {
        let (way, length) = (leg[1].spot.at - leg[0].spot.at).normalize_and_length();
        let mut spot = leg[0].spot;
        for _ in 0..if length > 0.0 { (length / pitch) as u32 + 1 } else { 0 } {
            if let Some(gap) = gap_at(view, spot, way, half_width)
                && gaps.last().is_none_or(|last| gap.half_width < last.allows(gap.at))
            {
                while gaps.pop_if(|last| gap.allows(last.at) <= last.half_width).is_some() {}
                gaps.push(gap);
            }
            looks += 1;
            spot = along_ground(view, spot, spot.at.move_towards(leg[1].spot.at, pitch)).map_or(spot, |(next, _)| next);
        }
    }
    (gaps, looks)
}

fn gap_at(view: NavGrid, spot: Spot, way: Vec2, half_width: f32) -> Option<Gap> {
    let left = room(view, spot, -way.perp(), 2.0 * half_width);
    let width = Some(2.0 * half_width - left)
        .filter(|&missing| missing > 0.0)
        .map(|missing| left + room(view, spot, way.perp(), missing))?;
    // Less than a cell is no reason to change shape.
    (width < 2.0 * half_width - 1.0).then_some(Gap { at: spot.at, half_width: 0.5 * width })
}

/// The half width that the gaps leave a formation at a point.
#[inline]
pub(super) fn narrowed(gaps: &[Gap], at: Vec2, half_width: f32) -> f32 {
    gaps.iter().map(|gap| gap.allows(at)).fold(half_width, f32::min)
}
