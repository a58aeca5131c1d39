//! Scenario files: a world, with units and commands to play or queries to solve.

mod commands;
mod edits;
mod fields;
mod ground;
mod instructions;
mod orders;
mod playback;
mod queries;
mod resume;
mod script;
mod war;
mod world;

use std::path::Path;
use std::sync::Arc;

pub use playback::Playback;

use super::error::{Place, Result};
use super::report::ReadReport;
use super::scenery::Scenery;
use super::source::Source;
use crate::limits::{MAX_TICK_HZ, MIN_TICK_HZ};
use crate::{LinkId, Map, ObstacleId, Query};
use fields::{Field, Table};
use script::Script;

const KEYS: [&str; 15] = [
    "ticks", "tick_hz", "allies", "map", "class", "ramp", "bridge", "obstacle", "link", "avoid", "low", "group",
    "command", "query", "meta",
];
const DEFAULT_TICK_HZ: f32 = 20.0;

/// A scenario file, read and checked.
///
/// ```
/// use warpath::{Config, EventKind, format::Scenario};
///
/// let scenario = Scenario::parse(br#"
///     map.tiles = "........"
///     class.robot = { radius = 0.3, speed = 4 }
///     group = [{ name = "scout", class = "robot", at = [[0.5, 0.5]] }]
///     command = [{ action = "move", group = "scout", to = [7.5, 0.5] }]
/// "#)?;
/// let mut playback = scenario.start(Config::default())?;
/// let mut outcomes = Vec::new();
/// for _ in 0..100 {
///     outcomes.extend(playback.tick()?.iter().map(|event| event.kind()));
/// }
/// assert_eq!(outcomes, [EventKind::Arrived]);
/// # Ok::<(), warpath::format::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scenario {
    file: Place,
    map: Map,
    class_names: Vec<String>,
    scenery: Scenery,
    report: ReadReport,
    script: Arc<Script>,
    queries: Vec<Query>,
    ticks: Option<u64>,
    tick_hz: f32,
}

impl Scenario {
    /// Reads a scenario file, and the map and heightmap that it names.
    ///
    /// # Errors
    /// If a file cannot be read or is malformed, has a key or a name that means nothing, or passes
    /// a [limit](crate::limits).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(&Source::load(path.as_ref())?)
    }

    /// Reads the contents of a scenario file. It never opens another file.
    ///
    /// # Errors
    /// As for [`load`](Self::load), and if the scenario names a `file` or a `heightmap`.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        Self::read(&Source::decode(bytes, None)?)
    }

    /// The map before any command.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The files that were read, and what was left out or looks like a mistake.
    pub fn report(&self) -> &ReadReport {
        &self.report
    }

    /// The name of each class, by [`ClassId::index`](crate::ClassId::index).
    pub fn class_names(&self) -> &[String] {
        &self.class_names
    }

    /// The name of a link that [`map`](Self::map) has.
    pub fn link_name(&self, link: LinkId) -> Option<&str> {
        // Before any command, links take the lowest indices in file order, so none lies before its own index.
        let later = self.scenery.links.get(link.index()..)?;
        later.iter().find(|site| site.standing == Some(link)).map(|site| site.name.as_str())
    }

    /// The name of an obstacle that [`map`](Self::map) has. One from a Tiled map may have none.
    pub fn obstacle_name(&self, obstacle: ObstacleId) -> Option<&str> {
        let site = self.scenery.sites.iter().find(|site| site.standing.contains(&obstacle))?;
        Some(site.name.as_str()).filter(|name| !name.is_empty())
    }

    /// The queries, in file order.
    pub fn queries(&self) -> &[Query] {
        &self.queries
    }

    /// The tick at which a run ends, if the file states one.
    pub fn ticks(&self) -> Option<u64> {
        self.ticks
    }

    /// The number of units in all groups together.
    pub fn unit_count(&self) -> usize {
        self.script.unit_count()
    }

    fn read(source: &Source) -> Result<Self> {
        let document = Table::parse(source)?;
        let root = Table::root(source, &document).only(&KEYS)?;
        let ticks = root.optional("ticks", Field::whole)?.map(u64::from);
        let tick_hz = root.optional("tick_hz", |rate| rate.number_in(MIN_TICK_HZ, MAX_TICK_HZ))?;

        let map = root.get("map").ok_or_else(|| root.place.error("a scenario needs a [map] table"))?;
        let mut level = ground::read_ground(map.table()?, source.path())?;
        level.features.extend(world::read_features(&root)?);
        level.report.add_files(source.path());
        let classes = world::read_classes(&root)?;
        let class_names = classes.iter().map(|&(name, ..)| name.to_owned()).collect();
        level.add_classes(classes);
        let level = level.build()?;
        Ok(Self {
            script: Arc::new(Script::read(&root, &level)?),
            queries: queries::read_queries(&root, &level)?,
            map: root.place.blame(level.builder.build())?,
            scenery: level.scenery,
            report: level.report,
            file: root.place,
            class_names,
            ticks,
            tick_hz: tick_hz.unwrap_or(DEFAULT_TICK_HZ),
        })
    }
}
