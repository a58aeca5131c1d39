//! What reading a level found beside the level itself.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::error::Place;

/// Past this many warnings, more would only hide the first.
const MAX_WARNINGS: usize = 20;

/// The files that a level was read from, and what the reader left out or had doubts about.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadReport {
    files: BTreeSet<PathBuf>,
    pub(super) skipped_objects: usize,
    warnings: Vec<String>,
}

impl ReadReport {
    /// Every file that the level is made of: scenario, map, heightmap, tilesets, templates, and the images that a
    /// Tiled map shows. A game can watch them for changes.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// How many objects of a Tiled map were left to the game.
    pub fn skipped_objects(&self) -> usize {
        self.skipped_objects
    }

    /// What may be a mistake, each as `file:line: cause`. Only the first 20 are kept.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(super) fn add_files(&mut self, files: impl IntoIterator<Item = impl Into<PathBuf>>) {
        self.files.extend(files.into_iter().map(Into::into));
    }

    pub(super) fn warn(&mut self, place: &Place, cause: impl Display) {
        let warning = place.error(cause).to_string();
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
