//! Paths, as scripts read them.

use warpath::{LinkId, ObstacleId, Path, Paths, Status};

use crate::array::{Column, column};
use crate::output::{Choice, NO_ID, Output, record};
use crate::{Type, Value};

const REVERSAL: u8 = 1;
const PIVOT: u8 = 2;
const LINK: u8 = 4;
const BREACH: u8 = 8;

pub(crate) struct Batch(pub Paths);

/// A batch of one.
pub(crate) struct OnePath(pub Paths);

impl<'a> Output<'a> for OnePath {
    fn kind() -> Type {
        Path::kind()
    }

    fn into_value(self) -> Value<'a> {
        self.0.get(0).into_value()
    }
}

fn starts(paths: &Paths) -> Column<u32> {
    let ends = paths.iter().scan(0, |end, path| {
        *end += path.points().len() as u32;
        Some(*end)
    });
    column(std::iter::once(0).chain(ends))
}

fn marks(paths: &Paths) -> Column<u8> {
    let mut marks = Vec::new();
    for path in paths.iter() {
        let start = marks.len();
        marks.resize(start + path.points().len(), 0);
        let marks = &mut marks[start..];
        path.reversals().iter().for_each(|&point| marks[point] |= REVERSAL);
        path.pivots().iter().for_each(|&point| marks[point] |= PIVOT);
        path.links().iter().for_each(|&(point, _)| marks[point] |= LINK);
        path.breaches().iter().for_each(|&(point, _)| marks[point] |= BREACH);
    }
    Column(marks)
}

record! {
    "PathLink" = |(point, link), (usize, LinkId)| {
        /// The index of the point at which it enters. It comes out at the next.
        point: usize = point,
        link: LinkId = link,
    }

    "PathBreach" = |(point, obstacle), (usize, ObstacleId)| {
        /// The index of the last point before it.
        point: usize = point,
        obstacle: ObstacleId = obstacle,
    }

    "Path" = |path, Path<'_>| {
        status: Status = path.status(),
        /// The travel time in seconds.
        cost: f32 = path.cost(),
        points: Vec<[f32; 3]> = path.points().to_vec(),
        /// The indices of the points at which a drivable path changes gear. It sets off forwards, unless the first is 0.
        reversals: Vec<usize> = path.reversals().to_vec(),
        /// Those at which it turns on the spot, for want of room to manoeuvre.
        pivots: Vec<usize> = path.pivots().to_vec(),
        links: Vec<(usize, LinkId)> = path.links().to_vec(),
        /// What is to be broken, in order.
        breaches: Vec<(usize, ObstacleId)> = path.breaches().to_vec(),
    }

    /// A batch of paths, in the order of their queries.
    "Paths" = |Batch(paths), Batch| {
        /// Indices into the path status names. 0 is "found".
        statuses: Column<u8> = column(paths.iter().map(|path| path.status().code())),
        /// The travel times in seconds.
        costs: Column<f32> = column(paths.iter().map(|path| path.cost())),
        /// Path `i` has the points from `starts[i]` up to `starts[i + 1]`.
        starts: Column<u32> = starts(&paths),
        /// x, y and height of every path's corners.
        points: Column<[f32; 3]> = Column(paths.iter().map(|path| path.points()).collect::<Vec<_>>().concat()),
        /// For each point, the sum of 1 for a change of gear, 2 for a pivot, 4 if a link follows, and 8 if a breach does.
        marks: Column<u8> = marks(&paths),
        /// The first obstacle that each path breaks, or `NO_ID`.
        breaches: Column<u64> =
            column(paths.iter().map(|path| path.breaches().first().map_or(NO_ID, |(_, id)| id.to_bits()))),
    }
}
