//! The exact distance from each portal to each landmark, repaired after an edit where it changed.
//!
//! A portal's distances are one vector, so one walk over the graph serves all landmarks.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

use super::marks::{Marks, Sweep};
use super::table::{COUNT, FULL_SCALE, Landmarks};
use crate::nav::hierarchy::{COST_UNIT, Graph, Renumbering};
use crate::profile::zone;

/// A hop's cost can be added to it.
const UNREACHED: u32 = 1 << 31;
/// Once one portal in this many is touched, measuring all anew is quicker than a repair.
const TOUCHED_SHARE: usize = 8;

/// In [`COST_UNIT`]s.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Row([u32; COUNT]);

#[derive(Clone, Debug, Default)]
pub(super) struct Distances {
    /// For each portal.
    rows: Vec<Row>,
    /// The first lane again, close together for the pass over all of it.
    first_lane: Vec<u32>,
    /// Each landmark's portal and lane, sorted. Each connected part of the map has one in each lane.
    landmarks: Vec<(u32, usize)>,
    /// The table of [`Landmarks`] holds the distances shifted down by this.
    shift: u32,
}

/// The portals and their hops, and any further nodes after them. Every hop has its reverse, and costs at least 1.
pub(super) trait Net {
    fn len(&self) -> usize;

    /// Gives `visit` every node that is one hop away, and the cost. It may itself be among them.
    fn for_each_hop(&self, node: usize, visit: impl FnMut(usize, u32));
}

impl Net for Graph {
    fn len(&self) -> usize {
        self.portal_count()
    }

    #[inline(always)]
    fn for_each_hop(&self, portal: usize, mut visit: impl FnMut(usize, u32)) {
        for edges in [self.edges(2 * portal as u32), self.edges(2 * portal as u32 + 1)] {
            for (&side, &cost) in edges.sides.iter().zip(edges.costs) {
                visit(side as usize / 2, cost as u32);
            }
        }
    }
}

impl Distances {
    /// Follows a splice.
    pub fn renumber(&mut self, renumbering: &Renumbering, table: &mut Landmarks) {
        renumbering.apply(&mut self.rows, Row([UNREACHED; COUNT]));
        renumbering.apply(&mut self.first_lane, 0);
        renumbering.apply(&mut table.distances, [0; COUNT]);
        self.landmarks.retain_mut(|(portal, _)| renumbering.get(*portal).map(|new| *portal = new).is_some());
    }

    /// Brings the distances and the table of them up to date. `touched` has every node that is new, or one of whose
    /// hops has come, gone or changed its cost. `landmarks` has that of each lane, for each connected part.
    pub fn repair(&mut self, graph: &impl Net, touched: &[u32], landmarks: &[[u32; COUNT]], table: &mut Landmarks) {
        zone!("repair landmarks");
        self.rows.resize(graph.len(), Row([UNREACHED; COUNT]));
        self.first_lane.resize(graph.len(), 0);
        table.distances.resize(graph.len(), [0; COUNT]);
        let mut landmarks: Vec<_> = landmarks.iter().flat_map(|portals| portals.iter().copied().zip(0..)).collect();
        landmarks.sort_unstable();
        let former = std::mem::replace(&mut self.landmarks, landmarks).into_iter();
        let dropped = former.filter(|landmark| self.landmarks.binary_search(landmark).is_err());
        let suspects: Vec<u32> = dropped.map(|(portal, _)| portal).chain(touched.iter().copied()).collect();

        let mut changed = Marks::none(self.rows.len());
        dispatch!(Level::new(), simd => {
            self.mend(simd, graph, &suspects, &mut changed);
            self.tabulate(&changed.list(simd), table);
        });
    }

    #[inline(always)]
    fn mend<S: Simd>(&mut self, simd: S, graph: &impl Net, suspects: &[u32], changed: &mut Marks) {
        let mut due = Marks::none(self.rows.len());
        suspects.iter().for_each(|&portal| changed.mark_if(portal as usize, true));
        if suspects.len() * TOUCHED_SHARE <= self.rows.len() && self.forget_unsupported(simd, graph, changed) {
            for portal in changed.list(simd) {
                // A new portal is touched, and so are all that have a hop to it.
                let (own, offered) = (self.load(simd, portal), self.best_offer(simd, graph, portal));
                due.mark_if(portal, offered.simd_lt(own).any_true());
                self.rows[portal].0 = own.min(offered).into();
            }
        } else {
            self.rows.fill(Row([UNREACHED; COUNT]));
            (0..self.rows.len()).for_each(|portal| changed.mark_if(portal, true));
        }
        for &(portal, lane) in &self.landmarks {
            due.mark_if(portal as usize, std::mem::take(&mut self.rows[portal as usize].0[lane]) != 0);
        }
        self.flood(simd, graph, due, changed);
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, portal: usize) -> u32x16<S> {
        u32x16::load_array_ref(simd, &self.rows[portal].0)
    }

    /// The least distances by way of a neighbour.
    #[inline(always)]
    fn best_offer<S: Simd>(&self, simd: S, graph: &impl Net, portal: usize) -> u32x16<S> {
        let mut best = u32x16::splat(simd, UNREACHED);
        graph.for_each_hop(
            portal,
            #[inline(always)]
            |other, cost| {
                best = best.min(self.load(simd, other) + cost);
            },
        );
        best
    }

    /// Forgets each distance of the marked portals that no neighbour bears out any longer, and then those that
    /// rested on it, and marks them too. Gives up, and says so, if they are too many.
    #[inline(always)]
    fn forget_unsupported<S: Simd>(&mut self, simd: S, graph: &impl Net, marked: &mut Marks) -> bool {
        let (mut suspects, mut sweep, mut patience) = (marked.clone(), Sweep::NEW, self.rows.len());
        let unreached = u32x16::splat(simd, UNREACHED);
        while let Some(portal) = suspects.take_next(simd, &mut sweep) {
            let (own, mut offered) = (self.load(simd, portal), self.best_offer(simd, graph, portal));
            if own.simd_eq(0).any_true() {
                let first = self.landmarks.partition_point(|landmark| (landmark.0 as usize) < portal);
                for &(_, lane) in self.landmarks[first..].iter().take_while(|landmark| landmark.0 as usize == portal) {
                    offered[lane] = 0;
                }
            }
            let is_lost = offered.simd_gt(own);
            if !is_lost.any_true() {
                continue;
            }
            self.rows[portal].0 = is_lost.select(unreached, own).into();
            marked.mark_if(portal, true);
            let Some(left) = patience.checked_sub(1) else { return false };
            patience = left;
            graph.for_each_hop(
                portal,
                #[inline(always)]
                |other, cost| {
                    let theirs = self.load(simd, other);
                    suspects
                        .mark_if(other, (is_lost & theirs.simd_ge(own + cost) & theirs.simd_lt(unreached)).any_true());
                },
            );
        }
        true
    }

    /// Passes on the distances of the portals that are due, until none falls.
    #[inline(always)]
    fn flood<S: Simd>(&mut self, simd: S, graph: &impl Net, mut due: Marks, changed: &mut Marks) {
        let mut sweep = Sweep::NEW;
        while let Some(portal) = due.take_next(simd, &mut sweep) {
            let own = self.load(simd, portal);
            changed.mark_if(portal, true);
            graph.for_each_hop(
                portal,
                #[inline(always)]
                |other, cost| {
                    let (theirs, offered) = (self.load(simd, other), own + cost);
                    due.mark_if(other, offered.simd_lt(theirs).any_true());
                    self.rows[other].0 = theirs.min(offered).into();
                },
            );
        }
    }

    #[inline(always)]
    fn tabulate(&mut self, changed: &[usize], table: &mut Landmarks) {
        changed.iter().for_each(|&portal| self.first_lane[portal] = self.rows[portal].0[0] % UNREACHED);
        // No two portals are farther apart than twice the farthest is from one landmark.
        let farthest = self.first_lane.iter().copied().max().unwrap_or(0);
        let shift = (farthest / (FULL_SCALE / 2) + 1).next_power_of_two().ilog2();
        let is_rescaled = std::mem::replace(&mut self.shift, shift) != shift;
        table.cost_per_unit = COST_UNIT * (1 << shift) as f32;
        let write = |portal: usize| {
            let lanes = self.rows[portal].0.map(|distance| (distance >> shift).min(FULL_SCALE) as i16);
            table.distances[portal] = lanes;
        };
        if is_rescaled { (0..self.rows.len()).for_each(write) } else { changed.iter().copied().for_each(write) }
    }
}
