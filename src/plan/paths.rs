//! The results of a batch, in buffers that the next batch reuses.

use crate::map::{LinkId, ObstacleId};
use crate::search::Mark;

/// The queries that make one job, and share one buffer.
pub(super) const CHUNK: usize = 32;

/// How a query ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The path ends at the goal, or in range of it.
    Found,
    /// The goal is blocked, off the map or cut off. The path ends as near to it as the map allows.
    Nearest,
    /// The class has no place on the map at all. The path has no points.
    Failed,
    /// Standing units cover the goal or bar every way to it. The path ends as near as they allow.
    Blocked,
}

impl Status {
    /// Its name in lower case, as the command line writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::Nearest => "nearest",
            Self::Failed => "failed",
            Self::Blocked => "blocked",
        }
    }
}

/// The result of one query.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Path<'a> {
    status: Status,
    cost: f32,
    points: &'a [[f32; 3]],
    links: &'a [(usize, LinkId)],
    breaches: &'a [(usize, ObstacleId)],
    reversals: &'a [usize],
    pivots: &'a [usize],
    target: Option<usize>,
}

impl<'a> Path<'a> {
    /// Whether it reaches the goal.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The travel time in seconds, with those that its links and its breaches take.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// Its corners from the start to the end, as x, y and height.
    pub fn points(&self) -> &'a [[f32; 3]] {
        self.points
    }

    /// The links that it takes, in order. Each comes with the index of the point at which the unit
    /// enters it. The next point is where it comes out.
    pub fn links(&self) -> &'a [(usize, LinkId)] {
        self.links
    }

    /// For a query with [`breach`](crate::Query::breach), the obstacles to break, in order. Each comes with the index
    /// of the last point before it.
    pub fn breaches(&self) -> &'a [(usize, ObstacleId)] {
        self.breaches
    }

    /// For a [drivable](crate::Query::drivable_from) path, the indices of the points at which the unit stops and changes
    /// gear. It sets off forwards, unless the first of them is 0.
    pub fn reversals(&self) -> &'a [usize] {
        self.reversals
    }

    /// For a drivable path, the indices of the points at which the unit must turn on the spot, since its disc has
    /// room there and no manoeuvre has.
    pub fn pivots(&self) -> &'a [usize] {
        self.pivots
    }

    /// For [`Query::to_nearest`](crate::Query::to_nearest), the index of the target that it leads to,
    /// or toward.
    pub fn target(&self) -> Option<usize> {
        self.target
    }
}

/// What a chunk holds of one path, beside its lists.
#[derive(Clone, Copy, Debug)]
struct Summary {
    status: Status,
    cost: f32,
    target: Option<usize>,
    /// Where its part of each of the chunk's lists ends.
    ends: [usize; 5],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Chunk {
    results: Vec<Summary>,
    pub points: Vec<[f32; 3]>,
    pub links: Vec<(usize, LinkId)>,
    pub breaches: Vec<(usize, ObstacleId)>,
    pub reversals: Vec<usize>,
    pub pivots: Vec<usize>,
}

impl Chunk {
    pub fn clear(&mut self) {
        self.results.clear();
        self.points.clear();
        self.links.clear();
        self.breaches.clear();
        self.reversals.clear();
        self.pivots.clear();
    }

    /// Makes a path of all that was added since the last.
    pub fn finish(&mut self, status: Status, cost: f32, target: Option<usize>) {
        let ends = [self.points.len(), self.links.len(), self.breaches.len(), self.reversals.len(), self.pivots.len()];
        self.results.push(Summary { status, cost, target, ends });
    }

    fn path(&self, index: usize) -> Path<'_> {
        let Summary { status, cost, target, ends } = self.results[index];
        let starts = index.checked_sub(1).map_or_else(Default::default, |before| self.results[before].ends);
        let [points, links, breaches, reversals, pivots] = std::array::from_fn(|list| starts[list]..ends[list]);
        let (points, links, breaches) = (&self.points[points], &self.links[links], &self.breaches[breaches]);
        let (reversals, pivots) = (&self.reversals[reversals], &self.pivots[pivots]);
        Path { status, cost, target, points, links, breaches, reversals, pivots }
    }
}

/// The results of [`Planner::solve`](crate::Planner::solve), in the order of the queries.
///
/// Keep one between batches: a warm batch allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Paths {
    chunks: Vec<Chunk>,
    len: usize,
    /// The targets of the batch, as searches take them.
    marks: Vec<Mark>,
}

impl Paths {
    /// No results yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of queries in the last batch.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the last batch had no queries.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The result of query number `index`.
    pub fn get(&self, index: usize) -> Option<Path<'_>> {
        (index < self.len).then(|| self.path(index))
    }

    /// Every result.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Path<'_>> {
        (0..self.len).map(|index| self.path(index))
    }

    fn path(&self, index: usize) -> Path<'_> {
        self.chunks[index / CHUNK].path(index % CHUNK)
    }

    /// The buffers for a batch of `len` queries, and for its targets.
    pub(super) fn buffers_for(&mut self, len: usize) -> (&mut [Chunk], &mut Vec<Mark>) {
        self.len = len;
        self.chunks.resize_with(self.chunks.len().max(len.div_ceil(CHUNK)), Chunk::default);
        (&mut self.chunks, &mut self.marks)
    }
}

impl PartialEq for Paths {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}
