//! The rules of the world for one class and team, written as plainly as can be: nodes, joins,
//! barriers, gates, links, flight, the rule of passage and the search grid. It reads a map through its
//! public calls alone.

mod links;

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use glam::{DVec2, IVec2};
use warpath::{BridgeId, Class, ClassId, Map, Obstacle, Terrain};

use super::geometry::{Outline, Segment, plane, segment_gap};
use links::Leap;

/// A disc that goes no deeper than this into a wall must pass.
pub const MUST_PASS: f64 = 1e-5;
/// One that goes deeper than this must not. In between, rounding decides.
pub const MAY_PASS: f64 = 2e-3;

const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// A node that the class can use. Nodes are named by their place in [`Reference::nodes`].
pub struct Node {
    pub cell: IVec2,
    pub height: f64,
    pub bridge: Option<BridgeId>,
    /// Cells a second.
    pub pace: f64,
    walls: OnceCell<Walls>,
    moves: OnceCell<Vec<Slide>>,
}

/// What a disc that is centred in a node's cell could touch.
struct Walls {
    barriers: Vec<Segment>,
    obstacles: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Slide {
    /// Where it ends.
    pub node: usize,
    /// How far the disc enters a barrier or an obstacle on the way.
    pub depth: f64,
    pub seconds: f64,
}

pub struct Reference {
    pub id: ClassId,
    pub class: Class,
    /// Whose gates are open.
    pub team: Option<u32>,
    pub nodes: Vec<Node>,
    pub leaps: Vec<Leap>,
    size: IVec2,
    /// The nodes of each cell.
    stacks: Vec<Range<usize>>,
    /// Each with the bridge that it stands on.
    obstacles: Vec<(Outline, Option<BridgeId>)>,
}

impl Reference {
    /// A copy of the map as it is now, with every gate shut. Make a new one after an edit.
    pub fn new(map: &Map, id: ClassId) -> Self {
        Self::for_team(map, id, None)
    }

    /// The same as a team's units move on it: without the gates that are open to the team.
    pub fn for_team(map: &Map, id: ClassId, team: Option<u32>) -> Self {
        Self::passing(map, id, team, |_| false)
    }

    /// The same as a team plans on it: also without what is hidden from the team, and with `breach`
    /// without what can be broken. Breaking takes no time here.
    pub fn for_planning(map: &Map, id: ClassId, team: Option<u32>, breach: bool) -> Self {
        Self::passing(map, id, team, |obstacle| {
            team.is_some_and(|team| obstacle.hidden_from().contains(&team)) || breach && obstacle.breach().is_some()
        })
    }

    fn passing(map: &Map, id: ClassId, team: Option<u32>, passes: impl Fn(&Obstacle) -> bool) -> Self {
        let (class, [width, height]) = (map.class(id).unwrap().clone(), map.size());
        let (mut nodes, mut stacks) = (Vec::new(), Vec::new());
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let first = nodes.len();
            nodes.extend(usable_nodes(map, &class, x, y));
            stacks.push(first..nodes.len());
        }
        let is_open = |it: &Obstacle| it.open_to().zip(team).is_some_and(|(teams, team)| teams.contains(&team));
        let all = map.obstacles().map(|(id, _)| map.obstacle_properties(id).unwrap());
        let blocking = all.filter(|it| !(it.is_walkable() || is_open(it) || passes(it)));
        let obstacles = blocking.map(|it| (Outline::of(it.shape()), it.bridge())).collect();
        let size = IVec2::new(width as i32, height as i32);
        let mut reference = Self { id, class, team, nodes, leaps: Vec::new(), size, stacks, obstacles };
        if !reference.class.is_flying() {
            reference.add_leaps(map);
        }
        reference
    }

    /// The node of `[x, y]`, which is the topmost, or of `[x, y, height]`, which is the nearest.
    pub fn locate(&self, point: &[f32]) -> Option<usize> {
        self.nearest_in(plane(point).floor().as_ivec2(), point.get(2).map_or(1e10, |&height| height.into()))
    }

    /// The nodes of a cell: the ground and then the decks as added, which is how ties are broken.
    pub fn stack(&self, cell: IVec2) -> Range<usize> {
        let on_map = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        if on_map { self.stacks[(cell.y * self.size.x + cell.x) as usize].clone() } else { 0..0 }
    }

    /// Where the class stands on a node of the search grid, as x, y and the node's height.
    pub fn stand(&self, node: usize) -> [f32; 3] {
        let (Node { cell, height, .. }, inset) = (&self.nodes[node], self.inset());
        [cell.x as f32 + inset, cell.y as f32 + inset, *height as f32]
    }

    /// Whether a unit on a node may report this height. A flyer may report any.
    pub fn allows_height(&self, node: usize, height: f32) -> bool {
        let off = (f64::from(height) - self.nodes[node].height).abs();
        self.class.is_flying() || off <= f64::from(self.class.max_step()) + 1e-3
    }

    /// How far a disc on `node` at `point` is inside a barrier or an obstacle.
    pub fn depth_at(&self, node: usize, point: &[f32]) -> f64 {
        self.depth(node, [plane(point); 2], [plane(point); 2])
    }

    /// Slides the disc from a point on `node`. `None` if its very centre crosses a barrier.
    pub fn slide(&self, mut node: usize, from: &[f32], to: &[f32]) -> Option<Slide> {
        let (from, to) = (plane(from), plane(to));
        let (last_cell, along) = (to.floor().as_ivec2(), to - from);
        let (mut depth, mut seconds, mut done) = (0.0_f64, 0.0, 0.0);
        loop {
            let Node { cell, pace, .. } = self.nodes[node];
            let [east_west, north_south] = [0, 1].map(|axis| match (last_cell - cell)[axis].signum() {
                0 => f64::INFINITY,
                sign => (f64::from(cell[axis] + sign.max(0)) - from[axis]) / along[axis],
            });
            let until = east_west.min(north_south).min(1.0);
            depth = depth.max(self.depth(node, [from, to], [from + along * done, from + along * until]));
            seconds += (until - done) * along.length() / pace;
            if cell == last_cell {
                return Some(Slide { node, depth, seconds });
            }
            let axis = if east_west <= north_south { IVec2::X } else { IVec2::Y };
            (node, done) = (self.joined(node, axis * (last_cell - cell).signum())?, until);
        }
    }

    /// The slides from a node's stand point to its eight neighbours' that go no deeper than `graze`.
    pub fn moves(&self, node: usize, graze: f64) -> impl Iterator<Item = &Slide> {
        let moves = self.nodes[node].moves.get_or_init(|| {
            let from = self.stand(node);
            let steps = (0..9).filter(|&step| step != 4).map(|step| [step % 3 - 1, step / 3 - 1]);
            steps.filter_map(|[x, y]| self.slide(node, &from, &[from[0] + x as f32, from[1] + y as f32])).collect()
        });
        moves.iter().filter(move |slide| slide.depth <= graze)
    }

    /// Dijkstra over the search grid and the links: the seconds to each node, infinite where it is cut
    /// off. With [`MUST_PASS`] no optimum is above it, and with [`MAY_PASS`] none is below.
    pub fn flood(&self, start: usize, graze: f64) -> Vec<f64> {
        let mut best = vec![f64::INFINITY; self.nodes.len()];
        // Floats that are not negative sort as their bits do.
        let mut open = BinaryHeap::from([Reverse((0, start))]);
        let mut untaken: Vec<_> = self.leaps.iter().collect();
        while let Some(Reverse((bits, node))) = open.pop() {
            if best[node].is_infinite() {
                best[node] = f64::from_bits(bits);
                let walks = self.moves(node, graze).map(|slide| (slide.node, slide.seconds));
                // The first entry that is reached is the best.
                let leaps =
                    untaken.extract_if(.., |leap| leap.is_entered_from(node, graze)).flat_map(|leap| leap.exits(graze));
                let unseen = walks.chain(leaps).filter(|&(next, _)| best[next].is_infinite());
                open.extend(unseen.map(|(next, seconds)| Reverse(((best[node] + seconds).to_bits(), next))));
            }
        }
        best
    }

    /// From a cell's corner to its stand point.
    fn inset(&self) -> f32 {
        if self.class.is_flying() || (2.0 * self.class.wall_radius()).ceil() % 2.0 == 1.0 { 0.5 } else { 0.0 }
    }

    fn nearest_in(&self, cell: IVec2, height: f64) -> Option<usize> {
        let miss = |node: usize| (self.nodes[node].height - height).abs();
        self.stack(cell).min_by(|&a, &b| miss(a).total_cmp(&miss(b)))
    }

    fn joined(&self, node: usize, side: IVec2) -> Option<usize> {
        let Node { cell, height, .. } = self.nodes[node];
        let other = self.nearest_in(cell + side, height)?;
        let there = self.nodes[other].height;
        let low_enough = (there - height).abs() <= f64::from(self.class.max_step()) + 1e-6;
        (low_enough && self.nearest_in(cell, there) == Some(node)).then_some(other)
    }

    /// Barriers meet the `whole` slide. Obstacles meet only the `part` that is on this node.
    fn depth(&self, node: usize, whole: Segment, part: Segment) -> f64 {
        if self.class.is_flying() {
            return 0.0;
        }
        let walls = self.nodes[node].walls.get_or_init(|| self.walls(node));
        let barriers = walls.barriers.iter().map(|&barrier| segment_gap(whole, barrier));
        let gaps = barriers.chain(walls.obstacles.iter().map(|&obstacle| self.obstacles[obstacle].0.gap(part)));
        gaps.map(|gap| f64::from(self.class.wall_radius()) - gap).fold(0.0, f64::max)
    }

    fn walls(&self, origin: usize) -> Walls {
        let (home, radius) = (self.nodes[origin].cell, f64::from(self.class.wall_radius()));
        let (mut barriers, mut reached, mut next) = (Vec::new(), vec![origin], 0);
        while let Some(&node) = reached.get(next) {
            let cell = self.nodes[node].cell;
            for side in SIDES.into_iter().filter(|&side| (0..radius.ceil() as i32).contains(&side.dot(cell - home))) {
                let (middle, half) = (cell.as_dvec2() + 0.5 + side.as_dvec2() / 2.0, side.perp().as_dvec2() / 2.0);
                match self.joined(node, side) {
                    None => barriers.push([middle - half, middle + half]),
                    Some(other) if !reached.contains(&other) => reached.push(other),
                    Some(_) => {}
                }
            }
            next += 1;
        }
        let centre: DVec2 = home.as_dvec2() + 0.5;
        let is_near = |outline: &Outline| outline.centre.distance(centre) < outline.reach + radius + 1.0;
        let is_on_layer = |index: usize| self.obstacles[index].1 == self.nodes[origin].bridge;
        let obstacles =
            (0..self.obstacles.len()).filter(|&index| is_on_layer(index) && is_near(&self.obstacles[index].0));
        Walls { barriers, obstacles: obstacles.collect() }
    }
}

fn usable_nodes(map: &Map, class: &Class, x: u32, y: u32) -> Vec<Node> {
    let node = |height: f32, factor: f32, bridge| Node {
        cell: IVec2::new(x as i32, y as i32),
        height: height.into(),
        bridge,
        pace: f64::from(class.speed() * factor),
        walls: OnceCell::new(),
        moves: OnceCell::new(),
    };
    if class.is_flying() {
        return vec![node(0.0, 1.0, None)];
    }
    let covers =
        |[left, top, width, height]: [u32; 4]| (left..left + width).contains(&x) && (top..top + height).contains(&y);
    let ground = map.terrain_at(x, y).map(|terrain| (map.height_at(x, y).unwrap(), terrain, None));
    let decks = map.bridges().filter(|(_, bridge)| bridge.is_intact() && covers(bridge.rect()));
    let stack: Vec<_> =
        ground.into_iter().chain(decks.map(|(id, bridge)| (bridge.height(), Terrain::GROUND, Some(id)))).collect();
    let usable = stack.iter().enumerate().filter(|&(layer, &(height, terrain, bridge))| {
        let is_steep =
            bridge.is_none() && class.max_slope().is_some_and(|most| slope(map, x, y) > f64::from(most) + 1e-3);
        let mut above = stack.iter().enumerate().filter(|(other, node)| (node.0, *other) > (height, layer));
        class.speed_on(terrain) > 0.0 && !is_steep && above.all(|(_, node)| node.0 - height >= class.height() - 1e-6)
    });
    usable.map(|(_, &(height, terrain, bridge))| node(height, class.speed_on(terrain), bridge)).collect()
}

/// Of the ground in a cell, in degrees.
fn slope(map: &Map, x: u32, y: u32) -> f64 {
    let ground = |x, y| map.terrain_at(x, y).and(map.height_at(x, y)).map(f64::from);
    let rise = |before: Option<f64>, after: Option<f64>| {
        let own = ground(x, y).unwrap();
        match [before.map(|before| own - before), after.map(|after| after - own)] {
            [Some(up), Some(on)] if up * on > 0.0 => up.abs().min(on.abs()),
            [Some(only), None] | [None, Some(only)] => only.abs(),
            _ => 0.0,
        }
    };
    let across = rise(ground(x.wrapping_sub(1), y), ground(x + 1, y));
    across.hypot(rise(ground(x, y.wrapping_sub(1)), ground(x, y + 1))).atan().to_degrees()
}
