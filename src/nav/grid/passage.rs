//! The one rule of passage: can the disc slide from here to there?
//!
//! Planning, smoothing and movement all ask this module, so they cannot disagree.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

use glam::{IVec2, Vec2, Vec2Swizzles};

use super::bitgrid::{Band, SPAN, fixed};
use super::view::{NavGrid, flag};
use crate::geometry::{
    Area, DIRECTIONS, EAST, NORTH, SOUTH, WEST, at_least, at_most, bits, capsule_hits_box, cell_of, pick, side_of,
};
use crate::map::{Node, Spot};

/// A slide that can be made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slide {
    /// Where it ends.
    pub node: Node,
    /// Its length, weighted by terrain.
    pub cost: f32,
}

/// Why a scan of the bit grid stopped.
enum Stop {
    Blocked,
    /// Only a walk from node to node can tell which layer and terrain the disc is on.
    Mixed,
}

/// The disc's sweep, and what a scan has learnt of it.
struct Sweep {
    from: Vec2,
    to: Vec2,
    radius: f32,
    cleared_obstacle: u32,
}

impl Sweep {
    #[inline]
    fn hits(&self, (middle, half): (Vec2, Vec2)) -> bool {
        capsule_hits_box(self.from - middle, self.to - middle, self.radius, half)
    }
}

impl NavGrid<'_> {
    #[inline]
    pub fn passage(self, from: Spot, to: Vec2) -> Option<Slide> {
        self.passage_with(from, to, self.grid.clearance)
    }

    /// Passage for a slightly smaller disc, so that a leg that grazes a corner passes again from
    /// any point along it.
    #[inline]
    pub fn leeway(self, from: Spot, to: Vec2) -> Option<Slide> {
        self.passage_with(from, to, self.grid.clearance - 0.004)
    }

    /// The cost of sliding to `to`, if the slide ends on its layer.
    #[inline]
    pub fn sight(self, from: Spot, to: Spot) -> Option<f32> {
        self.passage(from, to.at).filter(|slide| slide.node == to.node).map(|slide| slide.cost)
    }

    /// Whether the disc fits.
    pub fn is_clear(self, spot: Spot) -> bool {
        self.has(spot.node, flag::ROOMY) || self.passage(spot, spot.at).is_some()
    }

    /// Passage for a disc no larger than the class's own.
    pub fn passage_with(self, from: Spot, to: Vec2, radius: f32) -> Option<Slide> {
        let flags = self.flags(from.node);
        let inside = to.cmpge(Vec2::ZERO).all() && to.cmplt(self.map.bounds.max.as_vec2()).all();
        if flags & flag::USABLE == 0 || !inside {
            return None;
        }
        let length = from.at.distance(to);
        if self.grid.traits.flying {
            return Some(Slide { node: self.map.ground_node(to.as_ivec2()), cost: length });
        }
        let mut sweep = Sweep { from: from.at, to, radius, cleared_obstacle: u32::MAX };
        let scanned =
            if flags & flag::LAYERED == 0 { self.scan::<false>(&mut sweep, length) } else { Break(Stop::Mixed) };
        match scanned {
            Break(Stop::Blocked) => None,
            Break(Stop::Mixed) => self.walk(from, &sweep),
            Continue(()) => {
                Some(Slide { node: self.map.ground_node(to.as_ivec2()), cost: length * self.weight(from.node) })
            }
        }
    }

    /// A quicker [`passage`](Self::passage) for smoothing, between two points of a map of one layer and one weight.
    /// It may refuse a slide that ends beside the corner of a wall.
    #[inline]
    pub fn plain_passage(self, from: Spot, to: Vec2, weight: f32) -> Option<Slide> {
        let length = from.at.distance(to);
        let mut sweep = Sweep { from: from.at, to, radius: self.grid.clearance, cleared_obstacle: u32::MAX };
        match self.scan::<true>(&mut sweep, length) {
            Break(Stop::Blocked) => None,
            Break(Stop::Mixed) => self.passage(from, to),
            Continue(()) => Some(Slide { node: self.map.ground_node(cell_of(to)), cost: length * weight }),
        }
    }

    /// Looks at each busy cell under the sweep, a row span at a time. To a `HASTY` scan the sweep has square ends.
    #[inline(always)]
    fn scan<const HASTY: bool>(self, sweep: &mut Sweep, length: f32) -> ControlFlow<Stop> {
        let extent = (sweep.to - sweep.from).abs();
        let steep = extent.y > extent.x;
        // Which way a line runs cannot be predicted, so no branch asks.
        let grid = select_unpredictable(steep, &self.grid.busy_transposed, &self.grid.busy);
        let either = |condition, a: Vec2, b: Vec2| Vec2::new(pick(condition, a.x, b.x), pick(condition, a.y, b.y));
        let (a, b) = (either(steep, sweep.from.yx(), sweep.from), either(steep, sweep.to.yx(), sweep.to));
        let (a, b) = (either(a.y <= b.y, a, b), either(a.y <= b.y, b, a));
        let radius = sweep.radius;
        let floor = |value: f32| (fixed(value) >> 32) as i32;
        let (row, end_row) = (floor(a.y - radius), floor(b.y + radius) + 1);
        let (first, last) = (floor(at_most(a.x, b.x) - radius), floor(at_least(a.x, b.x) + radius));

        // A level line takes whole rows.
        let mut band = Band { row, left: i64::from(first) << 32, width: i64::from(last - first) << 32, advance: 0 };
        if (b.y - a.y) * 256.0 > length {
            let per_row = 1.0 / (b.y - a.y);
            let slope = (b.x - a.x) * per_row;
            let half = fixed(radius * length * per_row + slope.abs() * 0.5);
            let middle = fixed(a.x) + fixed((row as f32 + 0.5 - a.y) * slope);
            band = Band { row, left: middle - half, width: 2 * half, advance: fixed(slope) };
        }
        loop {
            band.descend(grid.clear_rows(band, end_row));
            if band.row == end_row {
                return Continue(());
            }
            let (mut x, end) = (band.cells().start.max(first), band.cells().end.min(last + 1));
            while x < end {
                let busy = grid.span(x, band.row) & !(!0 << (end - x).min(SPAN));
                if busy != 0 {
                    let cell = IVec2::new(x + busy.trailing_zeros() as i32, band.row);
                    if HASTY && self.flags_at(select_unpredictable(steep, cell.yx(), cell)) & flag::USABLE == 0 {
                        return Break(Stop::Blocked);
                    }
                    self.inspect_span(sweep, IVec2::new(x, band.row), busy, steep)?;
                }
                x += SPAN;
            }
            band.descend(1);
        }
    }

    /// Those of a cell's ground node. It may be off the map.
    #[inline(always)]
    fn flags_at(self, cell: IVec2) -> u16 {
        if self.map.bounds.contains(cell) { self.flags(self.map.ground_node(cell)) } else { 0 }
    }

    #[inline(never)]
    fn inspect_span(self, sweep: &mut Sweep, first: IVec2, busy: u64, transposed: bool) -> ControlFlow<Stop> {
        bits(busy).try_for_each(|bit| {
            let cell = first + IVec2::X * bit as i32;
            self.inspect(sweep, if transposed { cell.yx() } else { cell })
        })
    }

    #[inline]
    fn inspect(self, sweep: &mut Sweep, cell: IVec2) -> ControlFlow<Stop> {
        let flags = self.flags_at(cell);
        if flags & (flag::LAYERED | flag::PACE_EDGE) != 0 {
            return Break(Stop::Mixed);
        }
        let barrier = if flags & flag::USABLE == 0 {
            sweep.hits((cell.as_vec2() + 0.5, Vec2::splat(0.5)))
        } else {
            let closed = |side| flags & flag::joined(side) == 0 && sweep.hits(side_of(cell, side));
            flags & flag::CLIFF != 0 && (closed(EAST) || closed(SOUTH))
        };
        if barrier {
            return Break(Stop::Blocked);
        }
        if flags & flag::OBSTACLE != 0 {
            for (slot, shape) in self.map.obstacles.at(cell) {
                if slot != sweep.cleared_obstacle
                    && shape.blocks(sweep.from, sweep.to, sweep.radius)
                    && self.is_blocked_by(slot)
                {
                    let passed_over = !self.map.bridges.is_empty()
                        && self.map.has_deck_in(shape.bounds().grown(sweep.radius as i32 + 1));
                    return Break(if passed_over { Stop::Mixed } else { Stop::Blocked });
                }
                sweep.cleared_obstacle = slot;
            }
        }
        Continue(())
    }

    /// The general rule, for any mix of layers.
    fn walk(self, from: Spot, sweep: &Sweep) -> Option<Slide> {
        let mut clips_a_corner = false;
        let slide = self.trace(from, sweep.to, |node, cell, enter, leave| {
            clips_a_corner |= enter == leave && 0.0 < enter && leave < 1.0 && self.has(node, flag::LAYERED);
            self.has(node, flag::ROOMY) || self.passes_cell(sweep, node, cell, [enter, leave])
        })?;
        // Through the very corner of a cell, the way back touches the cell on the other side, which may be on another
        // layer. Paths are turned round, so both must be clear.
        if clips_a_corner {
            let back = Sweep { from: sweep.to, to: sweep.from, ..*sweep };
            self.trace(Spot { at: sweep.to, node: slide.node }, back.to, |node, cell, enter, leave| {
                self.has(node, flag::ROOMY) || self.passes_cell(&back, node, cell, [enter, leave])
            })?;
        }
        Some(slide)
    }

    #[inline(never)]
    fn passes_cell(self, sweep: &Sweep, node: Node, cell: IVec2, shares: [f32; 2]) -> bool {
        let [enter, leave] = shares.map(|share| sweep.from + (sweep.to - sweep.from) * share);
        let obstacles = || self.obstacles_near(node, Area::around(enter, leave, sweep.radius));
        let hits = |cell, side| sweep.hits(side_of(cell, side));
        (self.has(node, flag::UNWALLED) || !self.barrier_in_reach(node, cell, sweep.radius, hits))
            && (self.has(node, flag::UNBUILT) || !obstacles().any(|shape| shape.blocks(enter, leave, sweep.radius)))
    }

    /// The node on which a slide ends, were there no obstacles.
    pub(in crate::nav) fn passes_barriers(self, from: Spot, to: Vec2) -> Option<Node> {
        let sweep = Sweep { from: from.at, to, radius: self.grid.clearance, cleared_obstacle: u32::MAX };
        let hits = |cell, side| sweep.hits(side_of(cell, side));
        self.trace(from, to, |node, cell, _, _| !self.barrier_in_reach(node, cell, sweep.radius, hits))
            .map(|slide| slide.node)
    }

    /// Follows the disc's centre over joins. `admit` gets each node and cell, and the shares of the
    /// way at which the centre enters and leaves it.
    #[inline]
    pub fn trace(self, from: Spot, to: Vec2, mut admit: impl FnMut(Node, IVec2, f32, f32) -> bool) -> Option<Slide> {
        let (mut node, mut cell, goal) = (from.node, cell_of(from.at), cell_of(to));
        let along = to - from.at;
        let (side_x, side_y) = (if along.x > 0.0 { EAST } else { WEST }, if along.y > 0.0 { SOUTH } else { NORTH });
        let exit = |cell: i32, goal: i32, from: f32, along: f32| match cell == goal {
            true => f32::INFINITY,
            false => ((cell + i32::from(along > 0.0)) as f32 - from) / along,
        };
        let (mut exit_x, mut exit_y) =
            (exit(cell.x, goal.x, from.at.x, along.x), exit(cell.y, goal.y, from.at.y, along.y));
        let (mut done, mut weight) = (0.0, 0.0);
        loop {
            let across = exit_x <= exit_y;
            let until = if cell == goal {
                1.0
            } else if across {
                exit_x
            } else {
                exit_y
            };
            if !admit(node, cell, done, until) {
                return None;
            }
            weight += (until - done) * self.weight(node);
            if cell == goal {
                return Some(Slide { node, cost: weight * along.length() });
            }
            done = until;
            if across {
                node = self.across(node, side_x)?;
                cell.x += DIRECTIONS[side_x].x;
                exit_x = exit(cell.x, goal.x, from.at.x, along.x);
            } else {
                node = self.across(node, side_y)?;
                cell.y += DIRECTIONS[side_y].y;
                exit_y = exit(cell.y, goal.y, from.at.y, along.y);
            }
        }
    }

    /// Offers `visit` the outward direction of, and the distance to, each barrier and obstacle that
    /// lies within `range` of a spot. Distances are counted so that the disc touches at its body's radius,
    /// also if it keeps another from walls.
    pub fn for_each_wall(self, spot: Spot, range: f32, mut visit: impl FnMut(Vec2, f32)) {
        let overhang = self.grid.traits.radius - self.grid.traits.footprint();
        let range = range - overhang;
        self.any_barrier(spot.node, cell_of(spot.at), range as i32 + 1, |cell, side| {
            let (middle, half) = side_of(cell, side);
            let offset = spot.at - middle;
            let away = offset - offset.clamp(-half, half);
            let distance = away.length();
            if distance < range {
                visit(if distance > 1e-6 { away / distance } else { -DIRECTIONS[side].as_vec2() }, distance + overhang);
            }
            false
        });
        let near = self.obstacles_near(spot.node, Area::around(spot.at, spot.at, range));
        for (away, distance) in
            near.filter_map(|shape| shape.clearance(spot.at)).filter(|&(_, distance)| distance < range)
        {
            visit(away, distance + overhang);
        }
    }

    /// The nearby place where a disc that presses into something stands clear, if there is one.
    pub fn pushed_clear(self, mut spot: Spot) -> Option<Spot> {
        let radius = self.grid.traits.radius;
        for _ in 0..6 {
            if self.is_clear(spot) {
                return Some(spot);
            }
            let mut deepest = (Vec2::ZERO, radius);
            self.for_each_wall(spot, radius, |away, distance| {
                deepest = if distance < deepest.1 { (away, distance) } else { deepest }
            });
            // Deep inside something there is no way out to be felt.
            if deepest.0 == Vec2::ZERO {
                break;
            }
            let at = spot.at + deepest.0 * (radius - deepest.1);
            spot = Spot { at, node: self.trace(spot, at, |_, _, _, _| true)?.node };
        }
        None
    }
}
