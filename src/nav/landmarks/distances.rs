//! The exact distance from each portal to each landmark, repaired after an edit where it changed.

use wide::i16x8;

use super::table::{COUNT, FULL_SCALE, Landmarks};
use crate::nav::hierarchy::{COST_UNIT, Graph, Renumbering};
use crate::profile::zone;
use crate::queue::BucketQueue;
use crate::workers::Workers;

const UNREACHED: u32 = u32::MAX;
/// Costs that differ by less than `1 << BUCKET_SHIFT` units may be taken in any order.
const BUCKET_SHIFT: u32 = 6;
/// Once one portal in this many has lost its distance, measuring all anew is quicker.
const LOST_SHARE: usize = 3;
/// With fewer touched portals than this, a repair is over before another thread has woken.
const WORTH_SHARING: usize = 256;

#[derive(Clone, Debug, Default)]
pub(super) struct Distances {
    lanes: [Lane; COUNT],
    /// The table of [`Landmarks`] holds the distances shifted down by this.
    shift: u32,
}

#[derive(Clone, Debug, Default)]
struct Lane {
    /// One portal for each connected part of the map, in rising order.
    landmarks: Vec<u32>,
    /// For each portal, in [`COST_UNIT`]s.
    distances: Vec<u32>,
    /// The portals whose distance the last repair may have changed.
    changed: Vec<u32>,
}

/// What a splice did to the graph.
#[derive(Clone, Copy)]
pub(super) struct Change<'a> {
    pub renumbering: &'a Renumbering,
    /// Every portal that is new, or one of whose hops has come, gone or changed its cost.
    pub touched: &'a [u32],
    /// For each connected part, the landmark of each lane.
    pub landmarks: &'a [[u32; COUNT]],
}

impl Distances {
    /// Brings the distances and the table of them up to date.
    pub fn repair(&mut self, graph: &Graph, change: Change, table: &mut Landmarks, workers: &Workers) {
        zone!("repair landmarks");
        let workers = workers.unless(change.touched.len() < WORTH_SHARING);
        workers.run_with(self.lanes.iter_mut().enumerate(), BucketQueue::default, |queue, (index, lane)| {
            let mut landmarks: Vec<u32> = change.landmarks.iter().map(|portals| portals[index]).collect();
            landmarks.sort_unstable();
            lane.repair(graph, change, landmarks, queue);
        });
        change.renumbering.apply(&mut table.distances, [i16x8::ZERO; 2]);
        self.tabulate(table);
    }

    fn tabulate(&mut self, table: &mut Landmarks) {
        // No two portals are farther apart than twice the farthest is from one landmark.
        let farthest = self.lanes[0].distances.iter().copied().max().unwrap_or(0);
        let shift = (farthest / (FULL_SCALE / 2) + 1).next_power_of_two().ilog2();
        let is_rescaled = std::mem::replace(&mut self.shift, shift) != shift;
        table.cost_per_unit = COST_UNIT * (1 << shift) as f32;
        for (index, Lane { distances, changed, .. }) in self.lanes.iter_mut().enumerate() {
            let write = |portal: u32| {
                let lanes = bytemuck::cast_mut::<_, [i16; COUNT]>(&mut table.distances[portal as usize]);
                lanes[index] = (distances[portal as usize] >> shift).min(FULL_SCALE) as i16;
            };
            let changed = std::mem::take(changed);
            if is_rescaled { (0..distances.len() as u32).for_each(write) } else { changed.into_iter().for_each(write) }
        }
    }
}

/// Offers `visit` each portal that is one hop away, and the cost. The portal itself is among them.
#[inline(always)]
fn for_each_neighbour(graph: &Graph, portal: u32, mut visit: impl FnMut(usize, u32)) {
    for edges in [graph.edges(2 * portal), graph.edges(2 * portal + 1)] {
        edges.sides.iter().zip(edges.costs).for_each(|(&side, &cost)| visit(side as usize / 2, cost as u32));
    }
}

impl Lane {
    fn repair(&mut self, graph: &Graph, change: Change, landmarks: Vec<u32>, queue: &mut BucketQueue) {
        change.renumbering.apply(&mut self.distances, UNREACHED);
        let former =
            std::mem::replace(&mut self.landmarks, landmarks).into_iter().filter_map(|old| change.renumbering.get(old));
        let dropped = former.filter(|portal| self.landmarks.binary_search(portal).is_err());
        let suspects = dropped.chain(change.touched.iter().copied()).collect();
        let mut seeds = Vec::new();
        let is_local =
            change.touched.len() * LOST_SHARE <= self.distances.len() && self.forget_unsupported(graph, suspects);
        if is_local {
            self.changed.extend(change.touched);
            for &portal in &self.changed {
                let offered = self.best_offer(graph, portal);
                // A new portal is touched, and so are all that have a hop to it.
                if offered < self.distances[portal as usize] {
                    self.distances[portal as usize] = offered;
                    seeds.push(portal);
                }
            }
        } else {
            self.distances.fill(UNREACHED);
            self.changed.clear();
        }
        seeds
            .extend(self.landmarks.iter().filter(|&&portal| std::mem::take(&mut self.distances[portal as usize]) != 0));
        self.flood(graph, &seeds, queue);
    }

    /// The least distance by way of a neighbour.
    #[inline]
    fn best_offer(&self, graph: &Graph, portal: u32) -> u32 {
        let mut best = UNREACHED;
        for_each_neighbour(graph, portal, |other, cost| best = best.min(self.distances[other].saturating_add(cost)));
        best
    }

    /// Forgets each distance that no neighbour bears out any longer, and then those that rested on
    /// it. Gives up, and says so, if they are too many.
    fn forget_unsupported(&mut self, graph: &Graph, mut suspects: Vec<u32>) -> bool {
        while let Some(portal) = suspects.pop() {
            let distance = self.distances[portal as usize];
            let is_landmark = distance == 0 && self.landmarks.binary_search(&portal).is_ok();
            if distance == UNREACHED || is_landmark || self.best_offer(graph, portal) <= distance {
                continue;
            }
            self.distances[portal as usize] = UNREACHED;
            self.changed.push(portal);
            if self.changed.len() * LOST_SHARE > self.distances.len() {
                return false;
            }
            for_each_neighbour(graph, portal, |other, cost| {
                if (distance.saturating_add(cost)..UNREACHED).contains(&self.distances[other]) {
                    suspects.push(other as u32);
                }
            });
        }
        true
    }

    /// Passes on the seeds' distances. Buckets are coarse, so a portal is looked at again if its
    /// distance falls.
    fn flood(&mut self, graph: &Graph, seeds: &[u32], queue: &mut BucketQueue) {
        let (distances, bucket) = (&mut self.distances[..], |distance: u32| u64::from(distance >> BUCKET_SHIFT));
        let Some(lowest) = seeds.iter().map(|&portal| bucket(distances[portal as usize])).min() else { return };
        queue.reset(lowest);
        seeds.iter().for_each(|&portal| queue.push(bucket(distances[portal as usize]), portal));
        while let Some((key, portal)) = queue.pop() {
            let here = distances[portal as usize];
            if bucket(here) < key {
                continue;
            }
            self.changed.push(portal);
            for_each_neighbour(graph, portal, |other, cost| {
                let distance = here.saturating_add(cost);
                if distance < distances[other] {
                    distances[other] = distance;
                    queue.push(bucket(distance), other as u32);
                }
            });
        }
    }
}
