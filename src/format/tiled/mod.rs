//! Maps from the Tiled editor. `docs/levels.md` states the convention.
//!
//! `syntax` reads XML or JSON into one tree, `model` reads a map out of that, and the rest says what it means.

mod artwork;
mod inheritance;
mod layers;
mod model;
mod objects;
mod outlines;
mod projection;
mod properties;
mod syntax;
mod tiles;

use std::path::Path;

use glam::{DAffine2, IVec2};

use super::error::Result;
use super::level::{Feature, Grid, Level, Part, checked_size};
use super::scenery::Site;
use super::source::Source;
use crate::error::check_count;
use crate::limits::MAX_OBSTACLES;
use inheritance::Inheritance;
use layers::FlatLayer;
use model::{Map, Project};
use objects::ObjectLayer;
use projection::Projection;
use tiles::{NO_TILES, Painter};

/// Reads a map under the project that is `named`, or else under those nearest to `path`, which must agree.
pub(super) fn read_map(source: &Source, path: &Path, named: Option<&Source>) -> Result<Level> {
    let map = Map::read(source)?;
    let nearest = if named.is_some() { Vec::new() } else { Project::nearest_to(path) };
    let found = nearest.iter().map(|path| Project::read(&Source::load(path)?));
    let projects = named.map(Project::read).into_iter().chain(found).collect::<Result<Vec<_>>>()?;
    let level = interpret(&map, projects.first().unwrap_or(&Project::default()));
    for (project, path) in projects.iter().zip(&nearest).skip(1) {
        let agree = match (&level, interpret(&map, project)) {
            (Ok(first), Ok(other)) => first.is_laid_out_as(&other),
            (first, other) => first.is_err() && other.is_err(),
        };
        if !agree {
            let (first, other) = (nearest[0].display(), path.display());
            let cause = format!("the projects {first} and {other} disagree about this map; name one as its `project`");
            return Err(source.whole().error(cause));
        }
    }
    let mut level = level?;
    level.report.add_files(map.files);
    level.report.add_files(projects.into_iter().flat_map(|project| project.files));
    Ok(level)
}

fn interpret(map: &Map, project: &Project) -> Result<Level> {
    let (projection, inheritance) =
        (Projection { tile: map.tile_size, isometric: map.isometric }, Inheritance::new(project));
    let layers = layers::flatten(map, &inheritance)?;
    let (origin, size) = match map.size {
        Some(size) => (IVec2::ZERO, size),
        None => map.place.blame(painted_extent(&layers, projection))?,
    };

    let mut level = Level::new(map.place.clone(), Grid::filled(size, None));
    let mut painter = Painter::new(&map.tilesets, &inheritance, projection, origin, size);
    let screen_to_cells = DAffine2::from_translation(-origin.as_dvec2()) * projection.screen_to_cells();
    let mut tally = ShapeTally::default();
    for layer in &layers {
        let shapes = painter.paint(&mut level, layer).map_err(|cause| layer.error(cause))?;
        for (shapes, low) in shapes.into_iter().zip([false, true]).filter(|(shapes, _)| !shapes.is_empty()) {
            let part = Part::Obstacle { site: Site { shapes, low, ..Site::default() }, on: None, placed: true };
            level.features.push(Feature::unnamed(part, layer.layer.place.clone()));
            tally.check(&level)?;
        }
        let to_cells = screen_to_cells * DAffine2::from_translation(layer.offset);
        let objects = ObjectLayer { inheritance: &inheritance, projection, to_cells, solid: layer.solid };
        for object in &layer.layer.objects {
            objects.read(object, &mut level)?;
            tally.check(&level)?;
        }
    }
    map.place.blame(painter.finish(&mut level))?;
    for class in inheritance.unknown_classes.take() {
        let cause = format!("no Tiled project was found that has the class `{class}`, so its defaults do not count");
        level.report.warn(&map.place, cause);
    }
    Ok(level)
}

/// The cell of an infinite map that becomes (0, 0), and the size that then holds all of its tiles.
fn painted_extent(layers: &[FlatLayer], projection: Projection) -> Result<(IVec2, [u32; 2]), String> {
    let cells = layers.iter().flat_map(|layer| {
        let shift = layer.shift(projection);
        layer.layer.tiles().map(move |(cell, _)| (cell + shift, cell + shift))
    });
    let (first, last) = cells.reduce(|(low, high), (cell, _)| (low.min(cell), high.max(cell))).ok_or(NO_TILES)?;
    let origin = first.min(IVec2::ZERO);
    let size = last - origin + 1;
    Ok((origin, checked_size(size.x as usize, size.y as usize)?))
}

/// Counts shapes as they come, since a small file can stand for very many.
#[derive(Default)]
struct ShapeTally {
    features: usize,
    shapes: usize,
}

impl ShapeTally {
    fn check(&mut self, level: &Level) -> Result<()> {
        for feature in &level.features[std::mem::replace(&mut self.features, level.features.len())..] {
            if let Part::Obstacle { site, .. } = &feature.part {
                self.shapes += site.shapes.len();
                feature.place.blame(check_count("obstacles", self.shapes, MAX_OBSTACLES))?;
            }
        }
        Ok(())
    }
}
