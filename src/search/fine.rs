//! A* over the search grid. Exact queries, short ones, detours and group goals all run on it.

use glam::{IVec2, Vec2};

use super::table::{NodeTable, SEED};
use crate::geometry::{DIRECTIONS, bits};
use crate::map::{Node, Spot};
use crate::nav::{Corner, NavGrid, extend_to, flag};
use crate::queue::BucketQueue;

/// The integer cost of one cell at weight 1.
pub(crate) const CELL: f32 = STEPS[0] as f32;
/// Straight and diagonal moves, in the ratio 70 : 99.
const STEPS: [u64; 2] = [1120, 1584];
const BUCKET_SHIFT: u32 = 6;

/// What one search is for.
pub(crate) trait Rules {
    /// Whether turns in the open may be left out. Tolls and bans can make one the best way.
    const PRUNES: bool = false;

    /// A lower bound on the cost from a cell to a goal.
    fn estimate(&self, cell: IVec2) -> u64;

    /// Called on each node that is expanded. For a goal, gives the cost of finishing from it.
    fn finish(&mut self, node: Node, cell: IVec2) -> Option<u64>;

    /// Which of a node's legal moves may be made. Called after [`finish`](Self::finish).
    #[inline(always)]
    fn allow(&mut self, _node: Node, _cell: IVec2, moves: u8) -> u8 {
        moves
    }

    /// What a move from the node last allowed costs beyond its length.
    #[inline(always)]
    fn toll(&self, _direction: usize, _next: Node) -> u64 {
        0
    }
}

/// When a search gives up.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub cost: u64,
    pub expansions: u32,
}

impl Limits {
    pub const NONE: Self = Self { cost: u64::MAX, expansions: u32::MAX };
}

/// What a cell costs.
#[derive(Clone, Copy)]
pub(crate) enum Pace {
    Even(f32),
    ByTerrain,
}

/// Lower bounds on costs, at the lowest weight that a path can meet.
#[derive(Clone, Copy)]
pub(crate) struct Ruler {
    straight: u64,
    turn: u64,
}

impl Ruler {
    pub fn new(weight: f32) -> Self {
        let [straight, diagonal] = weighted(weight);
        Self { straight, turn: diagonal - straight }
    }

    #[inline(always)]
    pub fn octile(self, a: IVec2, b: IVec2) -> u64 {
        let apart = (a - b).abs().as_uvec2();
        self.straight * u64::from(apart.max_element()) + self.turn * u64::from(apart.min_element())
    }

    #[inline(always)]
    pub fn beyond(self, at: Vec2, centre: Vec2, range: f32) -> u64 {
        ((at.distance(centre) - range) * self.straight as f32) as u64
    }
}

#[inline(always)]
fn weighted(weight: f32) -> [u64; 2] {
    STEPS.map(|step| u64::from((step as f32 * weight + 0.5) as u32))
}

#[derive(Debug, Default)]
pub(crate) struct Fine {
    table: NodeTable,
    queue: BucketQueue,
    seeds: Vec<(Node, u64)>,
    trail: Vec<Node>,
    /// Nodes expanded since it was last taken.
    pub work: u32,
}

impl Fine {
    /// Begins a search, to which [`seed`](Self::seed) adds the starts.
    pub fn reset(&mut self, view: NavGrid) -> &mut Self {
        self.table.reset(view.grid.flags.len());
        self.seeds.clear();
        self
    }

    pub fn seed(&mut self, node: Node, cost: f32) -> &mut Self {
        let cost = (cost * CELL) as u64;
        if self.table.improve(node, cost, SEED) {
            self.seeds.push((node, cost));
        }
        self
    }

    /// The cost at which the last search reached a node.
    pub fn cost(&self, node: Node) -> Option<f32> {
        self.table.cost(node).map(|cost| cost as f32 / CELL)
    }

    /// Finds the cheapest goal within the limits.
    pub fn run<R: Rules>(&mut self, view: NavGrid, pace: Pace, limits: Limits, rules: &mut R) -> Option<Node> {
        let key = |&(node, cost): &(Node, u64)| (cost + rules.estimate(view.map.cell_of(node))) >> BUCKET_SHIFT;
        self.queue.reset(self.seeds.iter().map(key).min()?);
        self.seeds.iter().for_each(|seed| self.queue.push(key(seed), seed.0));
        let even_steps = if let Pace::Even(weight) = pace { Some(weighted(weight)) } else { None };
        let (mut goal, mut bound, mut expansions) = (None, limits.cost, 0);

        // A bucket is not sorted, so the search ends only once the goal's bucket is empty.
        while let Some((bucket, node)) = self.queue.pop()
            && bucket << BUCKET_SHIFT < bound
            && expansions < limits.expansions
        {
            let Some((cost, arrival)) = self.table.close(node) else { continue };
            let cell = view.map.cell_of(node);
            if goal.is_some() && cost + rules.estimate(cell) >= bound {
                continue;
            }
            expansions += 1;
            if let Some(rest) = rules.finish(node, cell)
                && cost + rest < bound
            {
                (goal, bound) = (Some(node), cost + rest);
            }
            let (is_open, layered) = (view.has(node, flag::OPEN), view.has(node, flag::LAYERED));
            let onward = match arrival {
                SEED => 0xFF,
                // Of equal ways, only the one that takes its diagonals first is followed.
                _ if R::PRUNES && is_open => [0b1, 0b1000_0011_u8][arrival % 2].rotate_left(arrival as u32),
                _ => !(1 << (arrival ^ 4)),
            };
            let even_steps = even_steps.or_else(|| is_open.then(|| weighted(view.weight(node))));
            for direction in bits(rules.allow(node, cell, view.moves(node) & onward)) {
                let direction = direction % 8;
                let next = match layered {
                    true => view.step(node, direction),
                    false => node.wrapping_add_signed(view.grid.offsets[direction]),
                };
                let steps = even_steps.unwrap_or_else(|| weighted(view.move_weight(node, direction, next)));
                let cost = cost + steps[direction % 2] + rules.toll(direction, next);
                if self.table.improve(next, cost, direction) {
                    self.queue.push((cost + rules.estimate(cell + DIRECTIONS[direction])) >> BUCKET_SHIFT, next);
                }
            }
        }
        self.work = self.work.saturating_add(expansions);
        goal
    }

    /// Extends a path by the last search's way to `end`, with a corner at each turn.
    pub fn unroll(&mut self, view: NavGrid, end: Node, path: &mut Vec<Corner>) {
        let (mut node, mut heading) = (end, None);
        loop {
            let arrival = self.table.arrival(node);
            if heading.replace(arrival) != Some(arrival) {
                self.trail.push(node);
            }
            if arrival >= SEED {
                break;
            }
            node = view.step(node, arrival ^ 4);
        }
        self.trail.drain(..).rev().for_each(|node| extend_to(view, path, view.stand(node)));
    }
}

/// Where a search is to end.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Aim {
    Node(Node, IVec2),
    Range { centre: Vec2, range: f32 },
}

impl Aim {
    #[inline(always)]
    pub fn estimate(self, view: NavGrid, ruler: Ruler, cell: IVec2) -> u64 {
        match self {
            Self::Node(_, goal) => ruler.octile(cell, goal),
            Self::Range { centre, range } => ruler.beyond(view.stand_point(cell), centre, range),
        }
    }

    #[inline(always)]
    pub fn is_met(self, stand: Spot) -> bool {
        match self {
            Self::Node(goal, _) => stand.node == goal,
            Self::Range { centre, range } => stand.at.distance(centre) <= range,
        }
    }
}
