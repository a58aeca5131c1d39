//! The results of a batch, in buffers that the next batch reuses.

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
}

impl<'a> Path<'a> {
    /// Whether it reaches the goal.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The travel time in seconds.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// Its corners from the start to the end, as x, y and height.
    pub fn points(&self) -> &'a [[f32; 3]] {
        self.points
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Chunk {
    /// Each with the end of its points.
    results: Vec<(Status, f32, usize)>,
    points: Vec<[f32; 3]>,
}

impl Chunk {
    pub fn clear(&mut self) {
        self.results.clear();
        self.points.clear();
    }

    pub fn push(&mut self, status: Status, cost: f32, points: impl Iterator<Item = [f32; 3]>) {
        self.points.extend(points);
        self.results.push((status, cost, self.points.len()));
    }

    fn path(&self, index: usize) -> Path<'_> {
        let (status, cost, end) = self.results[index];
        let start = index.checked_sub(1).map_or(0, |before| self.results[before].2);
        Path { status, cost, points: &self.points[start..end] }
    }
}

/// The results of [`Planner::solve`](crate::Planner::solve), in the order of the queries.
///
/// Keep one between batches: a warm batch allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Paths {
    chunks: Vec<Chunk>,
    len: usize,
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

    /// The buffers for a batch of `len` queries.
    pub(super) fn chunks_for(&mut self, len: usize) -> &mut [Chunk] {
        self.len = len;
        self.chunks.resize_with(self.chunks.len().max(len.div_ceil(CHUNK)), Chunk::default);
        &mut self.chunks
    }
}

impl PartialEq for Paths {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}
