//! The ways between the portal sides of each sector.
//!
//! A hop is priced from the fields. Pulling it tight is far dearer, and most are not taken before the next edit, so
//! that waits for the first path that takes it. Only a map's first build does it at once, where it is cheapest: on
//! ground of one pace and away from gates.

use std::ops::Range;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::Patch;
use crate::nav::grid::{Corner, NavGrid, Smoother};
use crate::nav::hierarchy::graph::COST_UNIT;
use crate::nav::hierarchy::portals::PortalSide;

/// Few hops have more before they are pulled tight.
const USUAL_CORNERS: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Hops {
    /// In [`COST_UNIT`]s. For each sector, a row for each lane with a hop to each lane.
    pub costs: Vec<i32>,
    /// For each sector, the number of its first pair of lanes. Then the number of all pairs.
    first_pair: SmallVec<[u32; 4]>,
    /// For each pair, the way from its higher lane to its lower, if that was pulled tight ahead of its use and any was.
    spans: Vec<Range<u32>>,
    corners: Vec<Corner>,
    /// Those of the others, for each pair, once one has been asked for.
    later: OnceLock<Box<[Later]>>,
}

type Later = OnceLock<Box<[Corner]>>;

impl Hops {
    pub fn price(view: NavGrid, patch: &Patch) -> Self {
        let count = patch.sectors.iter().map(|sector| sector.portal_sides.len().pow(2)).sum();
        let mut hops = Self { costs: vec![1; count], ..Self::default() };
        let ((fastest, _), costs) = (patch.weights.unwrap_or_default(), &mut hops.costs);
        let (mut first, mut pairs) = (0, 0);
        for (sector, sides) in patch.sides_by_sector() {
            let to_anchors: SmallVec<[f32; 16]> = sides.iter().map(|side| side.cost_to_anchor(view)).collect();
            for (from, side) in sides.iter().enumerate() {
                for (to, between) in patch.costs_to_sides(sector, side.cell).take(from).enumerate() {
                    let on_grid = between + to_anchors[from] + to_anchors[to];
                    let cost = straightened(on_grid, sides[to].anchor.at - side.anchor.at, fastest);
                    let units = ((cost / COST_UNIT + 0.5) as i32).max(1);
                    costs[first + from * sides.len() + to] = units;
                    costs[first + to * sides.len() + from] = units;
                }
            }
            hops.first_pair.push(pairs as u32);
            (first, pairs) = (first + sides.len().pow(2), pairs + pairs_among(sides.len()));
        }
        hops.first_pair.push(pairs as u32);
        hops
    }

    /// The number of two lanes of a sector, of which the higher comes first.
    #[inline]
    fn pair(&self, sector: usize, [higher, lower]: [usize; 2]) -> usize {
        self.first_pair[sector] as usize + pairs_among(higher) + lower
    }

    fn pair_count(&self) -> usize {
        self.first_pair.last().map_or(0, |&count| count as usize)
    }
}

#[inline]
fn pairs_among(lanes: usize) -> usize {
    lanes * lanes.wrapping_sub(1) / 2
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

    /// Pulls the cheap hops tight ahead of their first use. This changes no path.
    pub(in crate::nav::hierarchy) fn pull_hops(&mut self, view: NavGrid) {
        if self.weights.is_none_or(|(fastest, slowest)| fastest < slowest) {
            return;
        }
        let (mut spans, mut path) = (vec![0..0; self.hops.pair_count()], Vec::with_capacity(USUAL_CORNERS));
        let mut corners = SmallVec::<[Corner; 16 * USUAL_CORNERS]>::new();
        for (sector, sides) in self.sides_by_sector() {
            let is_free = |&lane: &usize| view.gates_of(sides[lane].node, sides[lane].direction).next().is_none();
            let lanes: SmallVec<[usize; 16]> = (0..sides.len()).filter(is_free).collect();
            for (place, &from) in lanes.iter().enumerate() {
                for &to in &lanes[..place] {
                    self.pull_hop(view, sector, [from, to], &mut path);
                    let start = corners.len() as u32;
                    corners.extend_from_slice(&path);
                    spans[self.hops.pair(sector, [from, to])] = start..corners.len() as u32;
                }
            }
        }
        (self.hops.spans, self.hops.corners) = (spans, corners.to_vec());
    }

    /// The corners after one portal side's anchor, up to and with another's.
    #[inline(always)]
    pub fn hop_corners(&self, view: NavGrid, sector: usize, from: usize, to: usize) -> impl Iterator<Item = Corner> {
        let lanes = [from.max(to), from.min(to)];
        let way = match self.hops.spans.get(self.hops.pair(sector, lanes)) {
            _ if from == to => &[],
            Some(span) if !span.is_empty() => &self.hops.corners[span.start as usize..span.end as usize],
            _ => self.later_corners(view, sector, lanes),
        };
        // The direction is a toss of a coin, so no branch asks.
        (1..way.len()).map(move |leg| {
            let back = way.len() - leg;
            let (corner, leg) = std::hint::select_unpredictable(from > to, (leg, leg), (back - 1, back));
            way[corner].costing(way[leg].cost)
        })
    }

    #[inline(never)]
    fn later_corners(&self, view: NavGrid, sector: usize, lanes: [usize; 2]) -> &[Corner] {
        let later = self.hops.later.get_or_init(|| (0..self.hops.pair_count()).map(|_| Later::new()).collect());
        later[self.hops.pair(sector, lanes)].get_or_init(|| {
            let mut path = Vec::with_capacity(USUAL_CORNERS);
            self.pull_hop(view.for_team(None), sector, lanes, &mut path);
            path[..].into()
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
