//! The ways between the portal sides of each sector.
//!
//! A hop is priced from the fields. Pulling it tight is far dearer, and most are not taken before the next edit, so
//! that waits for the first path that takes it. Only a map's first build does it at once, where it is cheapest: on
//! ground of one pace and away from gates.

use std::ops::Range;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::Patch;
use crate::nav::grid::{Corner, NavGrid, Smoother, reverse};
use crate::nav::hierarchy::portals::PortalSide;

/// Few hops have more before they are pulled tight.
const USUAL_CORNERS: usize = 16;

/// For each sector, a row for each lane with a hop to each lane.
#[derive(Debug, Default)]
pub(super) struct Hops {
    /// For each sector.
    first: SmallVec<[u32; 4]>,
    pub costs: Vec<f32>,
    /// The corners of each hop that was pulled tight ahead of its use, if any was.
    spans: Vec<Range<u32>>,
    corners: Vec<Corner>,
    /// Those of the others, for each hop, once one has been asked for.
    later: OnceLock<Box<[Later]>>,
}

type Later = OnceLock<Box<[Corner]>>;

impl Hops {
    pub fn price(view: NavGrid, patch: &Patch) -> Self {
        let count = patch.sectors.iter().map(|sector| sector.portal_sides.len().pow(2)).sum();
        let mut hops = Self { costs: vec![0.0; count], ..Self::default() };
        let ((fastest, _), mut first) = (patch.weights.unwrap_or_default(), 0);
        for (sector, sides) in patch.sides_by_sector() {
            hops.first.push(first as u32);
            let to_anchors: SmallVec<[f32; 16]> = sides.iter().map(|side| side.cost_to_anchor(view)).collect();
            for (from, side) in sides.iter().enumerate() {
                for (to, between) in patch.costs_to_sides(sector, side.cell).take(from).enumerate() {
                    let on_grid = between + to_anchors[from] + to_anchors[to];
                    let cost = straightened(on_grid, sides[to].anchor.at - side.anchor.at, fastest);
                    hops.costs[first + from * sides.len() + to] = cost;
                    hops.costs[first + to * sides.len() + from] = cost;
                }
            }
            first += sides.len().pow(2);
        }
        hops
    }
}

/// What a way of grid moves between two points is likely to cost once it is pulled tight: it gains what a
/// straight line does over them, at the fastest pace.
fn straightened(on_grid: f32, apart: glam::Vec2, fastest: f32) -> f32 {
    let (line, apart) = (apart.length(), apart.abs());
    let octile = apart.max_element() + (std::f32::consts::SQRT_2 - 1.0) * apart.min_element();
    (on_grid - (octile - line) * fastest).max(line * fastest)
}

impl Patch {
    fn sides_by_sector(&self) -> impl Iterator<Item = (usize, &[PortalSide])> {
        self.sectors.iter().map(|sector| &self.portal_sides[sector.portal_sides.clone()]).enumerate()
    }

    #[inline]
    fn hop(&self, sector: usize, from: usize, to: usize) -> usize {
        self.hops.first[sector] as usize + from * self.sectors[sector].portal_sides.len() + to
    }

    /// Pulls the cheap hops tight ahead of their first use. This changes no path.
    pub(in crate::nav::hierarchy) fn pull_hops(&mut self, view: NavGrid) {
        if self.weights.is_none_or(|(fastest, slowest)| fastest < slowest) {
            return;
        }
        let (mut spans, mut path) = (vec![0..0; self.hops.costs.len()], Vec::with_capacity(USUAL_CORNERS));
        let mut corners = SmallVec::<[Corner; 16 * USUAL_CORNERS]>::new();
        for (sector, sides) in self.sides_by_sector() {
            let is_free = |&lane: &usize| view.gates_of(sides[lane].node, sides[lane].direction).next().is_none();
            let lanes: SmallVec<[usize; 16]> = (0..sides.len()).filter(is_free).collect();
            for (place, &from) in lanes.iter().enumerate() {
                for &to in &lanes[..place] {
                    self.pull_hop(view, sector, [from, to], &mut path);
                    for hop in [self.hop(sector, from, to), self.hop(sector, to, from)] {
                        let start = corners.len() as u32;
                        corners.extend_from_slice(&path[1..]);
                        spans[hop] = start..corners.len() as u32;
                        reverse(&mut path);
                    }
                }
            }
        }
        (self.hops.spans, self.hops.corners) = (spans, corners.to_vec());
    }

    /// The corners after one portal side's anchor, up to and with another's.
    #[inline]
    pub fn hop_corners(&self, view: NavGrid, sector: usize, from: usize, to: usize) -> &[Corner] {
        let hop = self.hop(sector, from, to);
        match self.hops.spans.get(hop) {
            Some(span) if !span.is_empty() => &self.hops.corners[span.start as usize..span.end as usize],
            _ => self.later_corners(view, hop, sector, [from, to]),
        }
    }

    #[inline(never)]
    fn later_corners(&self, view: NavGrid, hop: usize, sector: usize, [from, to]: [usize; 2]) -> &[Corner] {
        let later = self.hops.later.get_or_init(|| self.hops.costs.iter().map(|_| Later::new()).collect());
        later[hop].get_or_init(|| {
            let mut path = Vec::with_capacity(USUAL_CORNERS);
            // In the same direction as one that is pulled ahead of its use.
            self.pull_hop(view.for_team(None), sector, [from.max(to), from.min(to)], &mut path);
            if from < to {
                reverse(&mut path);
            }
            path[1..].into()
        })
    }

    /// Sets a path to the way from one anchor to another. `view` has every gate shut, so that the way
    /// holds for every team that can pass its ends.
    fn pull_hop(&self, view: NavGrid, sector: usize, [from, to]: [usize; 2], path: &mut Vec<Corner>) {
        let side = self.target(sector, from).side;
        path.clear();
        path.push(Corner::new(side.anchor, 0.0));
        self.walk_to_side(view, side.cell, sector, to, path);
        if path.len() > 2 {
            Smoother::thorough(|from, to| view.passage(from, to)).smooth(path);
        }
    }
}
