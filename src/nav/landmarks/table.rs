//! Distances from each portal to 16 far-flung ones. By the triangle inequality they bound the cost
//! between any two portals from below, far more tightly than a straight line does.

pub(super) const COUNT: usize = 16;
/// The farthest distance, which leaves room to add a leg within a sector.
pub(super) const FULL_SCALE: u32 = 24_000;

pub(crate) type Lanes = [i16; COUNT];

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
        Self { nearest: [i16::MAX; COUNT], farthest: [i16::MIN; COUNT] }
    }
}

impl Landmarks {
    /// Widens `bounds` by a goal that lies `cost` beyond a portal.
    #[inline]
    pub fn include(&self, bounds: &mut GoalBounds, portal: u32, cost: f32) {
        let beyond = (cost / self.cost_per_unit) as i16;
        for (lane, &distance) in self.distances[portal as usize].iter().enumerate() {
            bounds.nearest[lane] = bounds.nearest[lane].min(distance.saturating_add(beyond));
            bounds.farthest[lane] = bounds.farthest[lane].max(distance.saturating_sub(beyond));
        }
    }
}

impl GoalBounds {
    /// A lower bound, but for rounding, on the units from a portal with these distances to the nearest goal.
    #[inline(always)]
    pub fn gap(&self, distances: &Lanes) -> i16 {
        let mut gap = 0;
        for ((&distance, nearest), farthest) in distances.iter().zip(self.nearest).zip(self.farthest) {
            gap = gap.max(nearest.saturating_sub(distance).max(distance.saturating_sub(farthest)));
        }
        gap
    }
}
