//! The nearest enemy of every unit, at any range.
//!
//! The units are sorted by place into the leaves of a tree of boxes. Those of one leaf go down it together, in lanes.

use glam::Vec2;

use crate::sim::spatial::z_order;
use crate::sim::teams::Teams;
use crate::sim::tuning::JOB;
use crate::sim::units::UnitId;
use crate::sim::world::World;
use crate::simd::{Floats, Level, Line, MOST_LANES, Mask, Simd, Vectors, Words, dispatch, lanes};

/// Above every unit's index, also as a signed number.
const NO_INDEX: u32 = i32::MAX as u32;
/// The tree of the most units is less deep than this.
const DEPTH: usize = 32;

type WordLine = [u32; MOST_LANES];

#[derive(Clone, Debug, Default)]
struct Leaf {
    count: usize,
    at: [Line; 2],
    radii: Line,
    teams: WordLine,
    indices: WordLine,
    rows: WordLine,
    /// The bit of its team in this pass, if it has one.
    bits: WordLine,
    /// The bits of the teams to which it is a friend or unseen.
    ignored_by: WordLine,
    /// One bit for each unit that seeks in this pass.
    seekers: u32,
}

/// What holds for all the units under a node.
#[derive(Clone, Copy, Debug)]
struct Summary {
    low: Vec2,
    high: Vec2,
    radius: f32,
    team: Option<u32>,
    ignored_by: u32,
}

impl Summary {
    const EMPTY: Self = Self { low: Vec2::MAX, high: Vec2::MIN, radius: 0.0, team: None, ignored_by: u32::MAX };

    fn is_empty(&self) -> bool {
        self.radius == 0.0
    }

    fn of_unit(leaf: &Leaf, place: usize) -> Self {
        let (at, radius) = (Vec2::new(leaf.at[0][place], leaf.at[1][place]), leaf.radii[place]);
        Self { low: at, high: at, radius, team: Some(leaf.teams[place]), ignored_by: leaf.ignored_by[place] }
    }

    /// Only `other` may be empty alone.
    #[inline]
    fn joined(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            radius: crate::geometry::at_least(self.radius, other.radius),
            team: self.team.filter(|_| self.team == other.team || other.is_empty()),
            ignored_by: self.ignored_by & other.ignored_by,
        }
    }
}

/// Its memory is used again, and nothing in it outlives a question.
#[derive(Debug, Default)]
pub(in crate::sim) struct EnemyTree {
    /// Each unit's place along a curve through the map, and its row.
    keys: Vec<u64>,
    leaves: Vec<Leaf>,
    /// Node n has the children 2n and 2n + 1. The second half stands for the leaves.
    nodes: Vec<Summary>,
    /// By leaf, the index of each unit's enemy.
    answers: Vec<WordLine>,
    /// The teams that have allies or fog, in rising order. Any other is hostile to all but itself.
    special: Vec<u32>,
}

impl EnemyTree {
    /// Sets the entry of each row that has an enemy whose rim is within `range` of its own.
    pub fn find(&mut self, world: &World, range: f32, found: &mut [Option<UnitId>]) {
        self.sort(world);
        let mut special = std::mem::take(&mut self.special);
        special.clear();
        special.extend(world.state.teams.alliances().as_flattened().iter().copied().chain(world.state.teams.fogged()));
        special.sort_unstable();
        special.dedup();
        // Each pass serves as many special teams as a word has bits, and the first serves all the others too.
        for pass in 0..special.len().div_ceil(u32::BITS as usize).max(1) {
            self.label(&world.state.teams, &special, pass);
            self.summarise();
            let Self { leaves, nodes, answers, .. } = self;
            let (leaves, nodes, level) = (&leaves[..], &nodes[..], Level::new());
            world.planner.workers.run(
                leaves.chunks(JOB / MOST_LANES).zip(answers.chunks_mut(JOB / MOST_LANES)),
                |(own, answers)| {
                    for (leaf, answers) in own.iter().zip(answers) {
                        dispatch!(level, simd => seek_from(simd, leaf, (leaves, nodes), range, answers));
                    }
                },
            );
            for (leaf, answers) in leaves.iter().zip(answers) {
                for place in crate::geometry::bits(leaf.seekers).filter(|&place| answers[place] != NO_INDEX) {
                    let index = answers[place];
                    let check = world.state.roster.slots[index as usize].check;
                    found[leaf.rows[place] as usize] = Some(UnitId { index, check });
                }
            }
        }
        self.special = special;
    }

    fn sort(&mut self, world: &World) {
        let units = world.units();
        let on_map = (0..units.len()).filter(|&row| units.states[row].is_on_map());
        self.keys.clear();
        self.keys.extend(on_map.map(|row| u64::from(z_order(units.at(row).as_ivec2())) << u32::BITS | row as u64));
        self.keys.sort_unstable();
        self.leaves.clear();
        self.leaves.extend(self.keys.chunks(MOST_LANES).map(|keys| {
            let mut leaf = Leaf { count: keys.len(), ..Leaf::default() };
            for (place, row) in keys.iter().map(|&key| key as u32 as usize).enumerate() {
                [leaf.at[0][place], leaf.at[1][place]] = units.positions[row];
                (leaf.radii[place], leaf.teams[place]) = (world.kind_of(row).radius, units.teams[row]);
                (leaf.indices[place], leaf.rows[place]) = (units.ids[row].index, row as u32);
            }
            leaf
        }));
        self.answers.resize(self.leaves.len(), [NO_INDEX; _]);
    }

    fn label(&mut self, teams: &Teams, special: &[u32], pass: usize) {
        let served = special.chunks(u32::BITS as usize).nth(pass).unwrap_or_default();
        for leaf in &mut self.leaves {
            (leaf.bits, leaf.ignored_by) = Default::default();
            let is_plain = |&place: &usize| pass == 0 && special.binary_search(&leaf.teams[place]).is_err();
            leaf.seekers = (0..leaf.count).filter(is_plain).map(|place| 1 << place).sum();
        }
        for (bit, &team) in served.iter().enumerate() {
            let (side, unseen) = (teams.side(team), teams.unseen_by(team));
            for leaf in &mut self.leaves {
                for place in 0..leaf.count {
                    let is_unseen = unseen.is_some_and(|units| units.contains(leaf.indices[place] as usize));
                    let is_own = u32::from(leaf.teams[place] == team);
                    leaf.ignored_by[place] |=
                        u32::from(is_unseen || side.is_friend_of(teams.side(leaf.teams[place]))) << bit;
                    leaf.bits[place] |= is_own << bit;
                    leaf.seekers |= is_own << place;
                }
            }
        }
    }

    fn summarise(&mut self) {
        let first_leaf = self.leaves.len().next_power_of_two();
        self.nodes.clear();
        self.nodes.resize(2 * first_leaf, Summary::EMPTY);
        for (leaf, node) in self.leaves.iter().zip(&mut self.nodes[first_leaf..]) {
            *node = (1..leaf.count)
                .map(|place| Summary::of_unit(leaf, place))
                .fold(Summary::of_unit(leaf, 0), Summary::joined);
        }
        for node in (1..first_leaf).rev() {
            self.nodes[node] = self.nodes[2 * node].joined(self.nodes[2 * node + 1]);
        }
    }
}

/// As many units as there are lanes, and the best that each has found.
struct Seekers<S: Simd> {
    at: Vectors<S>,
    teams: Words<S>,
    bits: Words<S>,
    seeks: Mask<S>,
    /// From the seeker's centre to the enemy's rim.
    gaps: Floats<S>,
    indices: Words<S>,
}

impl<S: Simd> Seekers<S> {
    #[inline(always)]
    fn may_gain_from(&self, node: &Summary) -> bool {
        let x = (node.low.x - self.at.x).at_least(self.at.x - node.high.x).at_least(0.0);
        let y = (node.low.y - self.at.y).at_least(self.at.y - node.high.y).at_least(0.0);
        let is_near = (Vectors { x, y }.length() - node.radius).not_above(self.gaps);
        let gains = self.seeks & is_near & !self.bits.has(node.ignored_by);
        match node.team {
            Some(team) => (gains & !self.teams.equals(team)).any(),
            None => gains.any(),
        }
    }

    #[inline(always)]
    fn try_all(&mut self, leaf: &Leaf) {
        for place in 0..leaf.count.min(MOST_LANES) {
            let apart = Vectors { x: self.at.x - leaf.at[0][place], y: self.at.y - leaf.at[1][place] };
            let (gaps, index) = (apart.length() - leaf.radii[place], leaf.indices[place]);
            let is_enemy = !(self.teams.equals(leaf.teams[place]) | self.bits.has(leaf.ignored_by[place]));
            let is_better = is_enemy & (gaps.below(self.gaps) | gaps.equals(self.gaps) & self.indices.above(index));
            (self.gaps, self.indices) = (is_better.pick(gaps, self.gaps), is_better.pick_words(index, self.indices));
        }
    }
}

#[inline(always)]
fn seek_from<S: Simd>(simd: S, own: &Leaf, (leaves, nodes): (&[Leaf], &[Summary]), range: f32, answers: &mut WordLine) {
    for first in (0..own.count).step_by(lanes::<S>()) {
        let mut seekers = Seekers {
            at: Vectors { x: Floats::load(simd, &own.at[0][first..]), y: Floats::load(simd, &own.at[1][first..]) },
            teams: Words::load(simd, &own.teams[first..]),
            bits: Words::load(simd, &own.bits[first..]),
            seeks: Mask::from_bits(simd, own.seekers >> first),
            gaps: Floats::load(simd, &own.radii[first..]) + range,
            indices: Words::splat(simd, NO_INDEX),
        };
        let from = Vec2::new(own.at[0][first], own.at[1][first]);
        let distance = |node: usize| from.distance_squared(from.max(nodes[node].low).min(nodes[node].high));
        let (mut stack, mut depth) = ([1; DEPTH], 1);
        while depth > 0 {
            depth -= 1;
            let node = stack[depth] as usize;
            if nodes[node].is_empty() || !seekers.may_gain_from(&nodes[node]) {
                continue;
            }
            match node.checked_sub(nodes.len() / 2) {
                Some(leaf) => seekers.try_all(&leaves[leaf]),
                None => {
                    let nearer = 2 * node as u32 + u32::from(distance(2 * node + 1) < distance(2 * node));
                    (stack[depth], stack[depth + 1]) = (nearer ^ 1, nearer);
                    depth += 2;
                }
            }
        }
        answers[first..][..lanes::<S>()].copy_from_slice(&seekers.indices.to_line()[..lanes::<S>()]);
    }
}
