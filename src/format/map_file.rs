//! A map file on its own, as a game reads it.

use std::path::Path;

use super::error::Result;
use super::level::{BuiltLevel, Level};
use super::report::ReadReport;
use super::source::{Source, has_ending};
use crate::{BridgeId, Class, ClassId, LinkId, MapBuilder, ObstacleId};

/// Reads a map file, ready for the game to add its classes.
///
/// A name that ends in `.tmx`, `.xml`, `.tmj` or `.json` is a Tiled map, and any other a Moving AI map. Bridges, obstacles and links
/// are added in file order. [`MapFile`] also finds them by name.
///
/// # Errors
/// If the file cannot be read, is malformed or passes a [limit](crate::limits), or if it is a
/// Tiled map and the feature `tiled` is off.
pub fn load_map(path: impl AsRef<Path>) -> Result<MapBuilder> {
    Ok(MapFile::load(path, &[])?.level.builder)
}

/// A map file with the ids of what it names, so that a game can open the gate or fell the bridge that a designer drew.
///
/// A name that several objects share finds nothing.
///
/// ```
/// # #[cfg(feature = "tiled")] {
/// use warpath::format::MapFile;
/// use warpath::{Class, Config, Sim};
///
/// let file = MapFile::load("examples/scenarios/outpost.tmx", &[("soldier", Class::new(0.4, 4.0))])?;
/// let mut sim = Sim::new(file.builder().build()?, Config::default())?;
/// sim.spawn(file.class("soldier").ok_or("no soldier")?, 0, [2.5, 7.5])?;
/// sim.destroy_bridge(file.bridge("crossing").ok_or("no crossing")?)?;
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MapFile {
    level: BuiltLevel,
}

impl MapFile {
    /// Reads a file as [`load_map`] does, and adds the game's classes under the names by which links may admit them.
    ///
    /// # Errors
    /// As for [`load_map`], and if a class is refused or two have one name.
    pub fn load(path: impl AsRef<Path>, classes: &[(&str, Class)]) -> Result<Self> {
        Self::read(&Source::load(path.as_ref())?, None, classes)
    }

    /// Reads a Tiled map under this `.tiled-project` file, instead of the one that is nearest to it.
    ///
    /// # Errors
    /// As for [`load`](Self::load), and if the project cannot be read.
    pub fn load_in_project(
        path: impl AsRef<Path>,
        project: impl AsRef<Path>,
        classes: &[(&str, Class)],
    ) -> Result<Self> {
        Self::read(&Source::load(path.as_ref())?, Some(&Source::load(project.as_ref())?), classes)
    }

    fn read(source: &Source, project: Option<&Source>, classes: &[(&str, Class)]) -> Result<Self> {
        let mut level = read_level(source, project)?;
        level.add_classes(classes.iter().map(|(name, class)| (*name, class.clone(), source.whole().clone())));
        Ok(Self { level: level.build()? })
    }

    /// A copy of the level, to add to or to build.
    pub fn builder(&self) -> MapBuilder {
        self.level.builder.clone()
    }

    /// The files that were read, and what was left out or looks like a mistake.
    pub fn report(&self) -> &ReadReport {
        &self.level.report
    }

    /// The class that was given this name.
    pub fn class(&self, name: &str) -> Option<ClassId> {
        self.level.classes.get(name).ok()
    }

    /// The bridge of this name, if it is placed.
    pub fn bridge(&self, name: &str) -> Option<BridgeId> {
        self.level.scenery.bridges[self.level.bridges.get(name).ok()?].built
    }

    /// The obstacle or gate of this name, if it is placed. An outline may have been traced with several shapes.
    pub fn obstacle(&self, name: &str) -> Option<&[ObstacleId]> {
        let site = &self.level.scenery.sites[self.level.obstacles.get(name).ok()?];
        Some(site.standing.as_slice()).filter(|ids| !ids.is_empty())
    }

    /// The link of this name, if it is placed.
    pub fn link(&self, name: &str) -> Option<LinkId> {
        self.level.scenery.links[self.level.links.get(name).ok()?].standing
    }
}

/// Reads a Tiled map, under `project` if one is named, or else a Moving AI map.
pub(super) fn read_level(source: &Source, project: Option<&Source>) -> Result<Level> {
    let mut level = match source.path().filter(|path| has_ending(path, &["tmx", "xml", "tmj", "json"])) {
        None if project.is_some() => Err(source.whole().error("only a Tiled map has a `project`")),
        None => super::moving_ai::read_map(source),
        #[cfg(feature = "tiled")]
        Some(path) => super::tiled::read_map(source, path, project),
        #[cfg(not(feature = "tiled"))]
        Some(_) => Err(source.whole().error("reading a Tiled map needs the feature `tiled`")),
    }?;
    level.report.add_files(source.path());
    Ok(level)
}
