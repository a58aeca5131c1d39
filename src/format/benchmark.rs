//! A map with a list of queries, as the Moving AI Lab publishes them.

use std::path::Path;

use super::error::Result;
use super::level::BuiltLevel;
use super::map_file::read_level;
use super::moving_ai::{ScenRow, read_scen, scen_rows};
use super::report::ReadReport;
use super::source::Source;
use crate::{Class, ClassId, Map, Query};

const RADIUS: f32 = 0.4;
const SPEED: f32 = 1.0;

pub(super) fn benchmark_class() -> Class {
    Class::new(RADIUS, SPEED)
}

pub(super) fn query_of(row: &ScenRow, class: ClassId) -> Query {
    let centre = |cell: [u32; 2]| cell.map(|value| value as f32 + 0.5);
    Query::new(class, centre(row.start), centre(row.goal))
}

/// A Moving AI map with the queries of a `.scen` file.
///
/// The map has one class, of radius 0.4 and speed 1, so the cost of a path is its length.
#[derive(Clone, Debug)]
pub struct MovingAi {
    map: Map,
    class: ClassId,
    rows: Vec<ScenRow>,
    report: ReadReport,
}

impl MovingAi {
    /// Reads a `.map` file and a `.scen` file.
    ///
    /// # Errors
    /// If either cannot be read or is malformed, if the map passes a [limit](crate::limits), or if
    /// the queries are for a map of another size.
    pub fn load(map: impl AsRef<Path>, scen: impl AsRef<Path>) -> Result<Self> {
        Self::read(&Source::load(map.as_ref())?, &Source::load(scen.as_ref())?)
    }

    /// Reads the contents of a `.map` file and a `.scen` file.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn parse(map: &[u8], scen: &[u8]) -> Result<Self> {
        Self::read(&Source::decode(map, None)?, &Source::decode(scen, None)?)
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The rows of the `.scen` file, in order.
    pub fn rows(&self) -> &[ScenRow] {
        &self.rows
    }

    /// The files that were read, and any warnings.
    pub fn report(&self) -> &ReadReport {
        &self.report
    }

    /// A query between cell centres for each row.
    pub fn queries(&self) -> Vec<Query> {
        self.rows.iter().map(|row| query_of(row, self.class)).collect()
    }

    fn read(map: &Source, scen: &Source) -> Result<Self> {
        let rows = scen_rows(scen)?;
        let BuiltLevel { mut builder, mut report, .. } = read_level(map, None)?.build()?;
        report.add_files(scen.path());
        let class = map.whole().blame(builder.add_class(benchmark_class()))?;
        let map = map.whole().blame(builder.build())?;
        Ok(Self { rows: read_scen(scen, rows, map.size())?, map, class, report })
    }
}
