//! Distances from each portal to 16 far-flung ones. By the triangle inequality they bound the cost
//! between any two portals from below, far more tightly than a straight line does.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x16};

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
    /// By how much the best landmark behind one portal bounds the cost from another more tightly than the best one
    /// behind that other. A landmark behind the goal points the way, and one behind the start only says to leave.
    #[inline]
    pub fn guidance(&self, from: u32, to: u32) -> f32 {
        let (from, to) = (&self.distances[from as usize], &self.distances[to as usize]);
        dispatch!(Level::baseline(), simd => {
            let nearer = i16x16::load_array_ref(simd, from) - i16x16::load_array_ref(simd, to);
            (f32::from(nearer.reduce_max()) + f32::from(nearer.reduce_min())) * self.cost_per_unit
        })
    }

    /// Widens `bounds` by a goal that lies `cost` beyond a portal.
    #[inline]
    pub fn include(&self, bounds: &mut GoalBounds, portal: u32, cost: f32) {
        let beyond = (cost / self.cost_per_unit) as i16;
        dispatch!(Level::baseline(), simd => {
            let distances = i16x16::load_array_ref(simd, &self.distances[portal as usize]);
            bounds.nearest = distances.saturating_add(beyond).min(i16x16::load_array(simd, bounds.nearest)).into();
            bounds.farthest = distances.saturating_sub(beyond).max(i16x16::load_array(simd, bounds.farthest)).into();
        });
    }
}

impl GoalBounds {
    /// A lower bound, but for rounding, on the units from a portal with these distances to the nearest goal.
    #[inline(always)]
    pub fn gap(&self, distances: &Lanes) -> i16 {
        // Left to itself, the compiler puts this in lanes in some builds only.
        dispatch!(Level::baseline(), simd => {
            let distances = i16x16::load_array_ref(simd, distances);
            let short = i16x16::load_array_ref(simd, &self.nearest).saturating_sub(distances);
            let past = distances.saturating_sub(i16x16::load_array_ref(simd, &self.farthest));
            short.max(past).reduce_max().max(0)
        })
    }
}
