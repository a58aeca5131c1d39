//! The ways between the portal sides of each sector.
//!
//! On ground of one pace a way is pulled tight at once, and costs what it then does. Across mixed
//! terrain that is ten times as dear, and a wall of gates has hundreds of ways that nobody takes. Such
//! a hop is priced from the fields, and pulled tight when a path first takes it.

use std::ops::Range;
use std::sync::OnceLock;

use super::Patch;
use crate::nav::grid::{Corner, NavGrid, Smoother, reverse, total_cost};

/// For each sector, a row for each lane with a hop to each lane.
#[derive(Debug, Default)]
pub(super) struct Hops {
    /// For each sector.
    first: Vec<u32>,
    pub costs: Vec<f32>,
    /// The corners of each hop that is tight already.
    spans: Vec<Range<u32>>,
    corners: Vec<Corner>,
    /// Those of the others, for each hop, once one has been asked for.
    later: OnceLock<Box<[Later]>>,
}

type Later = OnceLock<Box<[Corner]>>;

impl Hops {
    pub fn build(view: NavGrid, patch: &Patch) -> Self {
        let count = patch.sectors.iter().map(|sector| sector.portal_sides.len().pow(2)).sum();
        let mut hops = Self { costs: vec![0.0; count], spans: vec![0..0; count], ..Self::default() };
        let (fastest, slowest) = patch.weights.unwrap_or_default();
        let (mut first, mut path, mut ends) = (0, Vec::new(), Vec::new());
        for (sector, sides) in
            patch.sectors.iter().map(|sector| &patch.portal_sides[sector.portal_sides.clone()]).enumerate()
        {
            hops.first.push(first as u32);
            ends.clear();
            ends.extend(sides.iter().map(|side| {
                let is_estimated = fastest < slowest || view.gates_of(side.node, side.direction).next().is_some();
                (is_estimated, side.cost_to_anchor(view))
            }));
            for (from, to) in (0..sides.len()).flat_map(|from| (0..from).map(move |to| (from, to))) {
                let both_ways = [from * sides.len() + to, to * sides.len() + from].map(|hop| first + hop);
                let cost = if ends[from].0 || ends[to].0 {
                    let on_grid = patch.cost_to_side(sector, to, sides[from].cell) + ends[from].1 + ends[to].1;
                    straightened(on_grid, sides[to].anchor.at - sides[from].anchor.at, fastest)
                } else {
                    patch.pull_hop(view, sector, [from, to], &mut path);
                    let cost = total_cost(&path);
                    for hop in both_ways {
                        let start = hops.corners.len() as u32;
                        hops.corners.extend(&path[1..]);
                        hops.spans[hop] = start..hops.corners.len() as u32;
                        reverse(&mut path);
                    }
                    cost
                };
                both_ways.into_iter().for_each(|hop| hops.costs[hop] = cost);
            }
            first += sides.len().pow(2);
        }
        hops.corners.shrink_to_fit();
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
    /// The corners after one portal side's anchor, up to and with another's.
    #[inline]
    pub fn hop_corners(&self, view: NavGrid, sector: usize, from: usize, to: usize) -> &[Corner] {
        let hop = self.hops.first[sector] as usize + from * self.sectors[sector].portal_sides.len() + to;
        let span = &self.hops.spans[hop];
        if span.is_empty() {
            return self.later_corners(view, hop, sector, [from, to]);
        }
        &self.hops.corners[span.start as usize..span.end as usize]
    }

    #[inline(never)]
    fn later_corners(&self, view: NavGrid, hop: usize, sector: usize, [from, to]: [usize; 2]) -> &[Corner] {
        let later = self.hops.later.get_or_init(|| self.hops.spans.iter().map(|_| Later::new()).collect());
        later[hop].get_or_init(|| {
            let mut path = Vec::new();
            self.pull_hop(view.for_team(None), sector, [from, to], &mut path);
            path[1..].into()
        })
    }

    /// Sets a path to the way from one anchor to another. `view` has every gate shut, so that the way
    /// holds for every team that can pass its ends.
    fn pull_hop(&self, view: NavGrid, sector: usize, [from, to]: [usize; 2], path: &mut Vec<Corner>) {
        let side = self.target(sector, from).side;
        path.clear();
        path.push(Corner::new(side.anchor, 0.0));
        self.walk_to_side(view, side.node, sector, to, path);
        Smoother::thorough(|from, to| view.passage(from, to)).smooth(path);
    }
}
