//! A* over the search grid. Exact queries, short ones, detours and group goals all run on it.

use glam::IVec2;

use super::table::{LEAP, NodeTable, SEED};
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

    /// Whether no toll or ban lies on any move between the cells round the node last allowed. Rules that do not
    /// always [prune](Self::PRUNES) then do so there.
    #[inline(always)]
    fn is_unhindered(&self) -> bool {
        false
    }

    /// What a move from the node last allowed costs beyond its length.
    #[inline(always)]
    fn toll(&self, _direction: usize, _next: Node) -> u64 {
        0
    }

    /// Offers each link that begins on a node.
    #[inline(always)]
    fn leaps(&self, _node: Node, _leap: impl FnMut(Leap)) {}
}

/// A move over a link.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leap {
    /// The caller's own number for it.
    pub number: u32,
    pub to: Node,
    pub cost: f32,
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
    pub fn straight(self, cells: f32) -> u64 {
        (cells * self.straight as f32) as u64
    }
}

#[inline(always)]
fn weighted(weight: f32) -> [u64; 2] {
    STEPS.map(|step| u64::from((step as f32 * weight + 0.5) as u32))
}

/// The moves that go on from one in the open. Of equal ways, only the one that takes its diagonals first is followed.
#[inline(always)]
fn unpruned(arrival: usize) -> u8 {
    [0b1, 0b1000_0011_u8][arrival % 2].rotate_left(arrival as u32)
}

/// All that a search needs to go on after its memory has been used for others. Every move has its reverse, so the rim of
/// what it has expanded keeps it out of the rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Frontier {
    /// The stand points of the nodes that it has yet to expand, and their costs.
    pub open: Vec<Spot>,
    pub costs: Vec<u64>,
    pub rim: Vec<Spot>,
}

#[derive(Debug, Default)]
pub(crate) struct Fine {
    table: NodeTable,
    queue: BucketQueue,
    seeds: Vec<(Node, u64)>,
    /// Each leap that bettered a node, with the node that it left.
    leaps: Vec<(Node, Leap)>,
    /// Turns from the end back, each with the number of the leap that came to it, if any.
    trail: Vec<(Node, Option<u32>)>,
    /// Nodes expanded since it was last taken.
    pub work: u32,
}

impl Fine {
    /// Begins a search, to which [`seed`](Self::seed) adds the starts.
    pub fn reset(&mut self, view: NavGrid) -> &mut Self {
        self.table.reset(view.grid.flags.len());
        self.seeds.clear();
        self.leaps.clear();
        self
    }

    pub fn seed(&mut self, node: Node, cost: f32) -> &mut Self {
        let cost = (cost * CELL) as u64;
        if self.table.improve(node, cost, SEED) {
            self.seeds.push((node, cost));
        }
        self
    }

    /// Has the next run go on with the last search, from some of the nodes that it expanded.
    pub fn resume(&mut self, nodes: impl Iterator<Item = Node>) {
        self.seeds.clear();
        self.seeds.extend(nodes.map(|node| (node, self.table.reopen(node))));
    }

    /// That of the last search, which took no leaps.
    pub fn frontier(&self, view: NavGrid) -> Frontier {
        let (open, costs): (Vec<Node>, _) = self.table.open_nodes().unzip();
        let beside =
            open.iter().flat_map(|&node| bits(view.moves(node)).map(move |direction| view.step(node, direction)));
        let mut rim: Vec<Node> = beside.filter(|&node| self.table.is_closed(node)).collect();
        rim.sort_unstable();
        rim.dedup();
        let stands = |nodes: Vec<Node>| nodes.into_iter().map(|node| view.stand(node)).collect();
        Frontier { open: stands(open), costs, rim: stands(rim) }
    }

    /// Begins a search that goes on from a frontier, but for what the map has lost since.
    pub fn reset_to(&mut self, view: NavGrid, frontier: &Frontier) -> &mut Self {
        /// Far beyond any map, and far from overflowing.
        const MOST_COST: u64 = 1 << 48;
        self.reset(view);
        let exists = |spot: &Spot| view.holds(*spot) && view.is_standable(spot.node);
        for spot in frontier.rim.iter().filter(|spot| exists(spot)) {
            self.table.improve(spot.node, 0, SEED);
            self.table.close(spot.node);
        }
        for (spot, &cost) in frontier.open.iter().zip(&frontier.costs).filter(|(spot, _)| exists(spot)) {
            if self.table.improve(spot.node, cost.min(MOST_COST), SEED) {
                self.seeds.push((spot.node, cost.min(MOST_COST)));
            }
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
                SEED | LEAP => 0xFF,
                _ if R::PRUNES && is_open => unpruned(arrival),
                _ => !(1 << (arrival ^ 4)),
            };
            let even_steps = even_steps.or_else(|| is_open.then(|| weighted(view.weight(node))));
            let mut moves = rules.allow(node, cell, view.moves(node) & onward);
            if is_open && arrival < SEED && rules.is_unhindered() {
                moves &= unpruned(arrival);
            }
            for direction in bits(moves) {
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
            rules.leaps(node, |leap| {
                let cost = cost + (leap.cost * CELL) as u64;
                if self.table.improve(leap.to, cost, LEAP) {
                    self.leaps.push((node, leap));
                    self.queue.push((cost + rules.estimate(view.map.cell_of(leap.to))) >> BUCKET_SHIFT, leap.to);
                }
            });
        }
        self.work = self.work.saturating_add(expansions);
        goal
    }

    /// Extends a path by the last search's way to `end`, with a corner at each turn. `cross` extends it over the
    /// leap with a number.
    pub fn unroll(
        &mut self,
        view: NavGrid,
        end: Node,
        path: &mut Vec<Corner>,
        mut cross: impl FnMut(&mut Vec<Corner>, u32),
    ) {
        let (mut node, mut heading) = (end, None);
        loop {
            let arrival = self.table.arrival(node);
            let leap = (arrival == LEAP).then(|| self.leaps.iter().rfind(|(_, leap)| leap.to == node)).flatten();
            if heading.replace(arrival) != Some(arrival) || leap.is_some() {
                self.trail.push((node, leap.map(|(_, leap)| leap.number)));
            }
            node = match leap {
                Some(&(from, _)) => from,
                None if arrival >= SEED => break,
                None => view.step(node, arrival ^ 4),
            };
        }
        for (node, leap) in self.trail.drain(..).rev() {
            leap.into_iter().for_each(|number| cross(path, number));
            extend_to(view, path, view.stand(node));
        }
    }
}
