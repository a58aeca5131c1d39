//! Distances from each portal to 16 far-flung ones. By the triangle inequality they bound the cost
//! between any two portals from below, far more tightly than a straight line does.

use wide::i16x8;

pub(super) const COUNT: usize = 16;
/// The farthest distance, which leaves room to add a leg within a sector.
pub(super) const FULL_SCALE: u32 = 24_000;

pub(crate) type Lanes = [i16x8; COUNT / 8];

#[derive(Clone, Debug, Default)]
pub(crate) struct Landmarks {
    /// For each portal. What no gate connects has landmarks of its own, in the same lanes.
    pub distances: Vec<Lanes>,
    pub cost_per_unit: f32,
}

/// How near to each landmark, and how far from it, a set of goals can lie.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GoalBounds {
    nearest: Lanes,
    farthest: Lanes,
}

impl Default for GoalBounds {
    fn default() -> Self {
        Self { nearest: [i16x8::MAX; 2], farthest: [i16x8::MIN; 2] }
    }
}

impl Landmarks {
    /// Widens `bounds` by a goal that lies `cost` beyond a portal.
    #[inline]
    pub fn include(&self, bounds: &mut GoalBounds, portal: u32, cost: f32) {
        let beyond = i16x8::splat((cost / self.cost_per_unit) as i16);
        for (half, &distance) in self.distances[portal as usize].iter().enumerate() {
            bounds.nearest[half] = bounds.nearest[half].min(distance.saturating_add(beyond));
            bounds.farthest[half] = bounds.farthest[half].max(distance.saturating_sub(beyond));
        }
    }
}

impl GoalBounds {
    /// A lower bound, but for rounding, on the units from a portal with these distances to the nearest goal.
    #[inline(always)]
    pub fn gap(&self, distances: &Lanes) -> i16 {
        let gap = |half: usize| {
            self.nearest[half].saturating_sub(distances[half]).max(distances[half].saturating_sub(self.farthest[half]))
        };
        gap(0).max(gap(1)).max(i16x8::ZERO).reduce_max()
    }
}
