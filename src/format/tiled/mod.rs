//! Maps from the Tiled editor. `docs/levels.md` states the convention.

mod artwork;
mod digest;
mod files;
mod layers;
mod ledger;
mod objects;
mod outlines;
mod projection;
mod properties;
mod tile_data;
mod tiles;
mod xml;

use std::path::Path;

use glam::{DAffine2, IVec2};
use tiled::Orientation;

use super::error::Result;
use super::level::{Feature, Grid, Level, Part, checked_size};
use super::scenery::Site;
use super::source::Source;
use crate::error::check_count;
use crate::limits::MAX_OBSTACLES;
use layers::FlatLayer;
use objects::ObjectLayer;
use projection::Projection;
use tiles::{NO_TILES, Painter};

pub(super) fn read_map(source: &Source, path: &Path) -> Result<Level> {
    let (map, ledger) = files::load(source, path)?;
    let projection = ledger.map.blame(projection_of(&map))?;
    let layers = layers::flatten(&map, &ledger)?;
    let (origin, size) = match map.infinite() {
        true => ledger.map.blame(painted_extent(&layers, projection))?,
        false => (IVec2::ZERO, [map.width, map.height]),
    };

    let mut level = Level::new(ledger.map.clone(), Grid::filled(size, None));
    let mut painter = Painter::new(&ledger, projection, origin, size);
    let screen_to_cells = DAffine2::from_translation(-origin.as_dvec2()) * projection.screen_to_cells();
    let mut tally = ShapeTally::default();
    for layer in &layers {
        let shapes = painter.paint(&mut level, layer).map_err(|cause| layer.error(cause))?;
        if !shapes.is_empty() {
            let part = Part::Obstacle { site: Site::new(shapes, None), placed: true };
            level.features.push(Feature {
                part,
                name: String::new(),
                may_share_name: true,
                place: layer.place.clone(),
            });
            tally.check(&level)?;
        }
        let to_cells = screen_to_cells * DAffine2::from_translation(layer.offset);
        let objects = ObjectLayer { ledger: &ledger, projection, to_cells, solid: layer.solid };
        for object in layer.layer.as_object_layer().iter().flat_map(tiled::ObjectLayer::objects) {
            objects.read(object, &mut level)?;
            tally.check(&level)?;
        }
    }
    ledger.map.blame(painter.finish(&mut level))?;
    level.report.add_files(ledger.files);
    Ok(level)
}

fn projection_of(map: &tiled::Map) -> Result<Projection, String> {
    let isometric = match map.orientation {
        Orientation::Orthogonal => false,
        Orientation::Isometric => true,
        other => return Err(format!("the map is {other}; only orthogonal and isometric maps can be used")),
    };
    if map.tile_width == 0 || map.tile_height == 0 {
        return Err(format!("tiles of {} x {} pixels are empty", map.tile_width, map.tile_height));
    }
    Ok(Projection { tile: glam::uvec2(map.tile_width, map.tile_height).as_dvec2(), isometric })
}

/// The cell of an infinite map that becomes (0, 0), and the size that then holds all of its tiles.
fn painted_extent(layers: &[FlatLayer], projection: Projection) -> Result<(IVec2, [u32; 2]), String> {
    let cells = layers.iter().flat_map(|layer| {
        let shift = layer.shift(projection);
        layer.tiles().map(move |(cell, _)| (cell + shift, cell + shift))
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
