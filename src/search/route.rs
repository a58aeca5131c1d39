//! The way over the bare map: direct sight, the hierarchy, and fine searches where it is too coarse.

use glam::{IVec2, Vec2};

use super::Searcher;
use super::fine::{Aim, CELL, Limits, Pace, Ruler, Rules};
use super::locate::End;
use crate::geometry::Area;
use crate::map::{FRAME_SHIFT, Node, Spot};
use crate::nav::{Corner, NavGrid, NavHierarchy, Patch, PortalSideId, Smoother, extend_to, reverse, total_cost};

/// A path may cost this share of the grid optimum, and this many cells more. Both lie a little
/// inside the promised bound.
const TOLERANCE: (f32, f32) = (1.14, 1.0);
/// Players see every detour in a short path, so the tolerance sets in between these costs, in cells.
const SHORT: (f32, f32) = (48.0, 80.0);
/// How many cells a route over portals can lose to the grid optimum.
const PORTAL_SLACK: f32 = 14.0;
/// The most that proving a short path good may cost.
const PROOF_EXPANSIONS: u32 = 12_000;

/// Whether a point may be a portal between frames.
fn is_at_border(at: Vec2) -> bool {
    ((at.as_ivec2() + 1) % (1 << FRAME_SHIFT)).min_element() == 0
}

struct Plain<'a> {
    view: NavGrid<'a>,
    aim: Aim,
    ruler: Ruler,
    /// The patch that the search must stay in, if any.
    patch: Option<&'a Patch>,
}

impl Rules for Plain<'_> {
    const PRUNES: bool = true;

    #[inline(always)]
    fn estimate(&self, cell: IVec2) -> u64 {
        self.aim.estimate(self.view, self.ruler, cell)
    }

    #[inline(always)]
    fn finish(&mut self, node: Node, cell: IVec2) -> Option<u64> {
        self.aim.is_met(Spot { at: self.view.stand_point(cell), node }).then_some(0)
    }

    #[inline(always)]
    fn allow(&mut self, node: Node, cell: IVec2, moves: u8) -> u8 {
        self.patch.map_or(moves, |patch| moves & patch.place.inner_moves(self.view, node, cell))
    }
}

impl NavHierarchy<'_> {
    pub(super) fn pace(self) -> Pace {
        if self.graph.even_pace { Pace::Even(self.graph.fastest) } else { Pace::ByTerrain }
    }

    /// The lowest weight in an area.
    pub(super) fn fastest_in(self, area: Area) -> f32 {
        let (map, frames) = (self.view.map, area.clipped(self.view.map.bounds).blocks(FRAME_SHIFT));
        if self.graph.even_pace || frames.count() > 36 {
            return self.graph.fastest;
        }
        let patches =
            frames.cells().flat_map(|frame| map.layers_in(frame).map(move |layer| map.patch_on(layer, frame)));
        let weights = patches.filter_map(|patch| self.patches[patch].weights).map(|(fastest, _)| fastest);
        weights.reduce(f32::min).unwrap_or(self.graph.fastest)
    }

    /// The cost from an end to each portal side of its sector.
    #[inline]
    pub(super) fn side_costs(self, end: &End) -> impl Iterator<Item = (PortalSideId, f32)> {
        let ((patch, sector), cell) = (self.patch_of(end.sector), end.cell);
        let sides = self.graph.sides_of(end.sector).iter().enumerate();
        sides.map(move |(lane, &side)| (side, patch.fields.cost(patch, sector, lane, cell)))
    }

    fn is_plain(self) -> bool {
        self.graph.even_pace && self.view.map.bridges.is_empty()
    }

    fn smooth(self, path: &mut Vec<Corner>, is_loose: fn(Vec2) -> bool) {
        let is_short = |path: &[Corner]| total_cost(path) < SHORT.1 * self.graph.fastest;
        // Where sight is dear, the gentle bends of a long path are not worth it.
        let (plain, slack) = (self.is_plain(), if self.is_plain() || is_short(path) { 0.0 } else { 0.1 });
        let smoother = Smoother { passage: |from, to| self.view.passage(from, to), is_loose, plain, slack };
        smoother.smooth(path);
        if is_short(path) && smoother.split(path) {
            smoother.tighten(path);
        }
    }

    fn walk_to_portal(self, end: &End, side: PortalSideId, path: &mut Vec<Corner>) {
        let (patch, sector) = self.patch_of(end.sector);
        path.clear();
        path.push(Corner::new(end.spot, 0.0));
        patch.walk_to_side(self.view, end.via, sector, self.graph.sides[side as usize].lane as usize, path);
    }
}

impl Searcher {
    /// Sets the path to the grid optimum.
    pub(super) fn route_exactly(&mut self, hierarchy: NavHierarchy, start: &End, aim: Aim) {
        let rules = Plain { view: hierarchy.view, aim, ruler: Ruler::new(hierarchy.graph.fastest), patch: None };
        if self.search_grid(hierarchy, start, rules, Limits::NONE) {
            std::mem::swap(&mut self.path, &mut self.spare);
        }
    }

    /// Sets the path to a smoothed way to one of the goals. `direct` is the straight way, if open.
    pub(super) fn route(&mut self, hierarchy: NavHierarchy, start: &End, aim: Aim, direct: Option<Corner>) {
        let view = hierarchy.view;
        let (target, range) = match aim {
            Aim::Node(..) => (self.goals[0].spot.at, 0.0),
            Aim::Range { centre, range } => (centre, range),
        };
        let distance = start.spot.at.distance(target) - range;
        let mut cost = f32::INFINITY;
        if let Some(end) = direct {
            self.path.push(end);
            cost = end.cost;
            if cost <= distance * hierarchy.graph.fastest * 1.001 {
                return;
            }
        }
        if self.goals.iter().any(|goal| goal.sector == start.sector) {
            let (patch, _) = hierarchy.patch_of(start.sector);
            let ruler = Ruler::new(patch.weights.map_or(1.0, |(fastest, _)| fastest));
            let limits = Limits { cost: (cost * CELL) as u64, ..Limits::NONE };
            if self.search_grid(hierarchy, start, Plain { view, aim, ruler, patch: Some(patch) }, limits) {
                cost = self.adopt(hierarchy, cost, |_| true);
            }
        }
        let mut over_portals = cost;
        if let Some(found) = self.search_portals(hierarchy, start, cost) {
            // Where sight is dear, a long path is smoothed only at its portals: its hops are tight.
            let is_thorough = hierarchy.is_plain() || self.coarse.route.len() <= 2;
            (over_portals, cost) =
                (found, self.adopt(hierarchy, cost, if is_thorough { |_| true } else { is_at_border }));
        }

        // Portals can send a short path round the wrong side of something. Only a path that is
        // cheaper by more than the tolerance matters, which keeps this search small.
        let weight = view.weight(start.via).max(view.weight(self.goals[0].via));
        let laxity = ((cost / hierarchy.graph.fastest - SHORT.0) / (SHORT.1 - SHORT.0)).clamp(0.0, 1.0);
        let rival = cost + ((cost - TOLERANCE.1 * hierarchy.graph.fastest) / TOLERANCE.0 - cost) * laxity;
        if rival > over_portals - PORTAL_SLACK * weight && rival > distance * hierarchy.graph.fastest {
            let stray = (rival / hierarchy.graph.fastest - distance) * 0.5 + distance * 0.5;
            let middle = start.spot.at.midpoint(target);
            let fastest = hierarchy.fastest_in(Area::around(middle, middle, stray + range + 2.0));
            let limits = Limits { cost: (rival * CELL) as u64, expansions: PROOF_EXPANSIONS };
            let rules = Plain { view, aim, ruler: Ruler::new(fastest), patch: None };
            if rival > distance * fastest && self.search_grid(hierarchy, start, rules, limits) {
                self.adopt(hierarchy, cost, |_| true);
            }
        }
    }

    /// Smooths the spare path, and takes it if it beats `cost`. Gives the lower cost.
    fn adopt(&mut self, hierarchy: NavHierarchy, cost: f32, is_loose: fn(Vec2) -> bool) -> f32 {
        self.smoothed += self.spare.len() as u32;
        hierarchy.smooth(&mut self.spare, is_loose);
        let rival = total_cost(&self.spare);
        if rival < cost {
            std::mem::swap(&mut self.path, &mut self.spare);
        }
        rival.min(cost)
    }

    /// Leaves what it finds in the spare path.
    fn search_grid(&mut self, hierarchy: NavHierarchy, start: &End, mut rules: Plain, limits: Limits) -> bool {
        let view = hierarchy.view;
        let Some(end) = self.fine.reset(view).seed(start.via, 0.0).run(view, hierarchy.pace(), limits, &mut rules)
        else {
            return false;
        };
        self.spare.clear();
        self.spare.push(Corner::new(start.spot, 0.0));
        self.fine.unroll(view, end, &mut self.spare);
        if let Aim::Node(..) = rules.aim {
            extend_to(view, &mut self.spare, self.goals[0].spot);
        }
        true
    }

    /// Leaves what it finds in the spare path, and gives its cost before smoothing.
    fn search_portals(&mut self, hierarchy: NavHierarchy, start: &End, bound: f32) -> Option<f32> {
        let graph = hierarchy.graph;
        self.aim_portals(hierarchy);
        hierarchy.side_costs(start).for_each(|(side, cost)| self.coarse.add_entry(side ^ 1, cost));
        let (goal, cost) = self.coarse.run(graph, bound, |_| false)?;

        let route = &self.coarse.route;
        hierarchy.walk_to_portal(start, route.first()? ^ 1, &mut self.spare);
        let is_plain = hierarchy.is_plain();
        let pull = |leg: &mut Vec<Corner>| {
            Smoother::thorough(|from, to| hierarchy.view.passage(from, to)).pull(leg);
        };
        if !is_plain {
            pull(&mut self.spare);
        }
        for pair in route.windows(2) {
            let (from, to) = (&graph.sides[pair[0] as usize], &graph.sides[pair[1] as usize ^ 1]);
            let (patch, sector) = hierarchy.patch_of(from.sector);
            self.spare.extend_from_slice(patch.corners(patch.hop(sector, from.lane as usize, to.lane as usize)));
        }
        hierarchy.walk_to_portal(&self.goals[goal], *route.last()?, &mut self.tail);
        if !is_plain {
            pull(&mut self.tail);
        }
        reverse(&mut self.tail);
        self.spare.extend_from_slice(&self.tail[1..]);
        Some(cost)
    }

    /// Begins a coarse search for the goals.
    pub(super) fn aim_portals(&mut self, hierarchy: NavHierarchy) {
        self.coarse.reset(hierarchy.graph);
        for (number, goal) in self.goals.iter().enumerate() {
            hierarchy
                .side_costs(goal)
                .for_each(|(side, cost)| self.coarse.add_exit(hierarchy.graph, side, cost, number));
        }
    }
}
