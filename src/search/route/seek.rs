//! Fine searches over the bare map.

use glam::{IVec2, Vec2};

use super::shortcuts::Shortcuts;
use crate::geometry::{Area, DIRECTIONS, bits};
use crate::map::Node;
use crate::nav::{Corner, NavGrid, Patch, extend_to};
use crate::search::ends::{End, Goals};
use crate::search::kernel::{CELL, Fine, Leap, Limits, Ruler, Rules};
use crate::search::network::Network;

/// One search from an end to the cheapest of some goals.
#[derive(Clone, Copy)]
pub(crate) struct Seek<'a> {
    pub network: Network<'a>,
    pub goals: Goals<'a>,
    pub ruler: Ruler,
    pub limits: Limits,
    /// The patch that it must stay in, if any.
    pub patch: Option<&'a Patch>,
    /// Given if it may take links.
    pub shortcuts: Option<&'a Shortcuts>,
    /// Given if it pays tolls: the cells that it must then stay in. Their work counts as expansions.
    pub tolls: Option<Area>,
}

impl<'a> Seek<'a> {
    /// On foot, anywhere, and without tolls. No cell that it passes has less than `weight`.
    pub fn new(network: Network<'a>, goals: Goals<'a>, weight: f32, limits: Limits) -> Self {
        Self { network, goals, ruler: Ruler::new(weight), limits, patch: None, shortcuts: None, tolls: None }
    }

    /// Within the patch of a sector, for less than `bound`.
    pub fn in_sector(network: Network<'a>, goals: Goals<'a>, sector: u32, bound: f32) -> Self {
        let (patch, _) = network.hierarchy.patch_of(sector);
        let limits = Limits { cost: (bound * CELL) as u64, ..Limits::NONE };
        Self { patch: Some(patch), ..Self::new(network, goals, patch.weights.map_or(1.0, |weights| weights.0), limits) }
    }

    /// Replaces `path` if it finds a way.
    pub fn run(self, fine: &mut Fine, start: &End, path: &mut Vec<Corner>) -> bool {
        let (view, pace) = (self.network.view, self.network.pace());
        fine.reset(view).seed(start.via, 0.0);
        let end = match (self.goals.sole_end(), self.shortcuts, self.tolls) {
            (_, _, Some(_)) => {
                let mut rules = Any::<false> { seek: self, tolls: [0; 8], toll_work: 0 };
                let end = fine.run(view, pace, self.limits, &mut rules);
                fine.work = fine.work.saturating_add(rules.toll_work);
                end
            }
            (Some(&goal), None, _) => {
                fine.run(view, pace, self.limits, &mut ToOne { view, goal, ruler: self.ruler, patch: self.patch })
            }
            _ => fine.run(view, pace, self.limits, &mut Any::<true> { seek: self, tolls: [0; 8], toll_work: 0 }),
        };
        let Some((end, goal)) = end.and_then(|end| Some((end, self.goals.tied_to(view, end)?))) else { return false };
        path.clear();
        path.push(Corner::new(start.spot, 0.0));
        self.network.unroll(fine, end, path);
        extend_to(view, path, goal.spot);
        true
    }
}

/// The common case, with nothing that it does not need.
struct ToOne<'a> {
    view: NavGrid<'a>,
    goal: End,
    ruler: Ruler,
    patch: Option<&'a Patch>,
}

impl Rules for ToOne<'_> {
    const PRUNES: bool = true;

    #[inline(always)]
    fn estimate(&self, cell: IVec2) -> u64 {
        self.ruler.octile(cell, self.goal.cell)
    }

    #[inline(always)]
    fn finish(&mut self, node: Node, _cell: IVec2) -> Option<u64> {
        (node == self.goal.via).then_some(0)
    }

    #[inline(always)]
    fn allow(&mut self, node: Node, cell: IVec2, moves: u8) -> u8 {
        self.patch.map_or(moves, |patch| moves & patch.place.inner_moves(self.view, node, cell))
    }
}

/// Any search. One that is `FREE` pays no tolls.
struct Any<'a, const FREE: bool> {
    seek: Seek<'a>,
    tolls: [u64; 8],
    toll_work: u32,
}

impl<const FREE: bool> Rules for Any<'_, FREE> {
    const PRUNES: bool = FREE;

    #[inline(always)]
    fn estimate(&self, cell: IVec2) -> u64 {
        let Seek { network, goals, ruler, shortcuts, .. } = &self.seek;
        let on_foot = goals.estimate(network.view, *ruler, cell);
        shortcuts.map_or(on_foot, |shortcuts| on_foot.min(shortcuts.estimate(*ruler, cell)))
    }

    #[inline(always)]
    fn finish(&mut self, node: Node, _cell: IVec2) -> Option<u64> {
        let Seek { network, goals, .. } = &self.seek;
        match goals.sole_end() {
            Some(goal) => (node == goal.via).then_some(0),
            None => goals.tied_to(network.view, node).map(|end| (end.tie_cost(network.view) * CELL) as u64),
        }
    }

    #[inline(always)]
    fn allow(&mut self, node: Node, cell: IVec2, mut moves: u8) -> u8 {
        let view = self.seek.network.view;
        if let Some(bounds) = self.seek.tolls.filter(|_| !FREE) {
            moves &= if bounds.contains(cell) && self.toll_work < self.seek.limits.expansions { 0xFF } else { 0 };
            self.charge_areas(view.stand_point(cell), moves);
            for direction in bits(moves).filter(|_| view.breaches() && view.is_near_gate(node)) {
                self.tolls[direction] += (view.breach_seconds(node, direction) * self.seek.network.speed * CELL) as u64;
            }
        }
        self.seek.patch.map_or(moves, |patch| moves & patch.place.inner_moves(view, node, cell))
    }

    #[inline(always)]
    fn toll(&self, direction: usize, _next: Node) -> u64 {
        if FREE { 0 } else { self.tolls[direction] }
    }

    #[inline(always)]
    fn leaps(&self, node: Node, leap: impl FnMut(Leap)) {
        if self.seek.shortcuts.is_some() {
            self.seek.network.leaps(node, leap);
        }
    }
}

impl<const FREE: bool> Any<'_, FREE> {
    /// Sets the toll on each of some moves from a point.
    fn charge_areas(&mut self, from: Vec2, moves: u8) {
        /// Beside an expansion, looking for areas is worth one more, and so many for each that lies near.
        const WORK_PER_AREA: u32 = 2;
        self.tolls = [0; 8];
        if moves == 0 {
            return;
        }
        self.toll_work += 1;
        self.seek.network.tolls.for_each_beside(from, |area| {
            self.toll_work += WORK_PER_AREA;
            for direction in bits(moves) {
                self.tolls[direction] += (area.toll(from, from + DIRECTIONS[direction].as_vec2()) * CELL) as u64;
            }
        });
    }
}
