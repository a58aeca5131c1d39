//! Distances from each portal to 16 far-flung ones. By the triangle inequality they bound the cost
//! between any two portals from below, far more tightly than a straight line does.

use wide::i16x8;

use super::graph::Graph;
use crate::queue::BucketQueue;

const COUNT: usize = 16;
/// The farthest distance, which leaves room to add a leg within a sector.
const FULL_SCALE: f32 = 24_000.0;

type Lanes = [i16x8; COUNT / 8];

#[derive(Clone, Debug, Default)]
pub(crate) struct Landmarks {
    /// For each portal. Every surface has landmarks of its own, in the same lanes.
    distances: Vec<Lanes>,
    cost_per_unit: f32,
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
    pub(super) fn build(graph: &Graph) -> Self {
        let portals = graph.portal_count();
        let surface_of: Vec<u32> =
            (0..portals as u32).map(|portal| graph.surface(graph.sector_behind(portal * 2))).collect();
        let (mut queue, mut costs, mut isolation) = (BucketQueue::default(), vec![0.0; portals], vec![0.0; portals]);
        let mut sources = vec![None::<usize>; graph.surfaces.len()];
        // Each round floods from the portal of every surface that is farthest from all earlier ones.
        let mut flood_from_farthest = |isolation: &[f32], costs: &mut [f32]| {
            sources.fill(None);
            for (portal, &surface) in surface_of.iter().enumerate() {
                let source = &mut sources[surface as usize];
                *source = source.filter(|&best| isolation[best] >= isolation[portal]).or(Some(portal));
            }
            flood(graph, sources.iter().flatten().copied(), costs, &mut queue);
        };
        flood_from_farthest(&isolation, &mut costs);
        isolation.copy_from_slice(&costs);
        let cost_per_unit = 2.0 * costs.iter().copied().fold(64.0, f32::max) / FULL_SCALE;

        let mut distances = vec![[i16x8::ZERO; 2]; portals];
        for lane in 0..COUNT {
            flood_from_farthest(&isolation, &mut costs);
            for ((&cost, isolation), lanes) in costs.iter().zip(&mut isolation).zip(&mut distances) {
                *isolation = if lane == 0 || cost < *isolation { cost } else { *isolation };
                bytemuck::cast_mut::<_, [i16; COUNT]>(lanes)[lane] = (cost / cost_per_unit) as i16;
            }
        }
        Self { distances, cost_per_unit }
    }

    /// Widens `bounds` by a goal that lies `cost` beyond a portal.
    #[inline]
    pub fn include(&self, bounds: &mut GoalBounds, portal: u32, cost: f32) {
        let beyond = i16x8::splat((cost / self.cost_per_unit) as i16);
        for (half, &distance) in self.distances[portal as usize].iter().enumerate() {
            bounds.nearest[half] = bounds.nearest[half].min(distance.saturating_add(beyond));
            bounds.farthest[half] = bounds.farthest[half].max(distance.saturating_sub(beyond));
        }
    }

    /// A lower bound, but for rounding, on the cost from a portal to the nearest goal.
    #[inline]
    pub fn estimate(&self, bounds: &GoalBounds, portal: u32) -> f32 {
        let distances = &self.distances[portal as usize];
        let gap = |half: usize| {
            bounds.nearest[half]
                .saturating_sub(distances[half])
                .max(distances[half].saturating_sub(bounds.farthest[half]))
        };
        f32::from(gap(0).max(gap(1)).reduce_max().max(0)) * self.cost_per_unit
    }
}

/// Costs over the portal graph. Buckets are coarse, so a portal is looked at again if its cost falls.
fn flood(graph: &Graph, sources: impl Iterator<Item = usize>, costs: &mut [f32], queue: &mut BucketQueue) {
    let per_cost = 0.25 / graph.fastest;
    let bucket = |cost: f32| u64::from((cost * per_cost) as u32);
    costs.fill(f32::INFINITY);
    queue.reset(0);
    for portal in sources {
        costs[portal] = 0.0;
        queue.push(0, portal as u32 * 2);
        queue.push(0, portal as u32 * 2 + 1);
    }
    while let Some((key, side)) = queue.pop() {
        let here = costs[side as usize / 2];
        if bucket(here) < key {
            continue;
        }
        for edge in graph.edges(side) {
            let (cost, known) = (here + edge.cost, &mut costs[edge.to as usize / 2]);
            if cost < *known {
                *known = cost;
                queue.push(bucket(cost), edge.to);
            }
        }
    }
}
