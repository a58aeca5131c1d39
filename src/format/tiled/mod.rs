//! Maps from the Tiled editor. `docs/scenarios-and-cli.md` states the convention.

mod objects;
mod properties;
mod survey;
mod tiles;

use std::io::Cursor;
use std::path::Path;

use fixedbitset::FixedBitSet;
use tiled::{Layer, LayerType, Loader, Orientation, ResourceReader};

use super::error::{ReadError, Result};
use super::level::{Grid, Level};
use super::source::Source;
use properties::Properties;
use survey::Survey;

pub(super) fn read_map(source: &Source, path: &Path) -> Result<Level> {
    let survey = Survey::take(source)?;
    let map = Loader::with_reader(Files { map: source }).load_tmx_map(path).map_err(|error| explain(error, source))?;
    let header = survey.place("map", 0);
    if map.orientation != Orientation::Orthogonal {
        return Err(header.error(format!("the map is {}; only orthogonal maps can be used", map.orientation)));
    }
    if map.tile_width != map.tile_height || map.tile_width == 0 {
        return Err(header.error(format!("tiles must be square, not {} x {}", map.tile_width, map.tile_height)));
    }
    let mut reader = Reader {
        level: Level::new(header, Grid::filled([map.width, map.height], None)),
        painted: FixedBitSet::with_capacity(map.width as usize * map.height as usize),
        survey,
        tile_side: map.tile_width.into(),
    };
    map.layers().try_for_each(|layer| reader.read_layer(layer, [0.0; 2]))?;
    if reader.painted.is_clear() {
        return Err(reader.level.place.error("the map has no tiles; paint its ground on a tile layer"));
    }
    Ok(reader.level)
}

struct Reader<'a> {
    level: Level,
    painted: FixedBitSet,
    survey: Survey<'a>,
    /// In pixels.
    tile_side: f64,
}

impl Reader<'_> {
    /// `origin` is the offset of the groups that hold the layer, in pixels.
    fn read_layer(&mut self, layer: Layer, origin: [f64; 2]) -> Result<()> {
        let place = self.survey.place("layer", layer.id());
        let blame = |cause: String| place.error(format!("layer `{}`: {cause}", layer.name));
        if Properties::check(&layer.properties, &["ignore"]).and_then(|known| known.is_set("ignore")).map_err(blame)? {
            return Ok(());
        }
        let origin = [origin[0] + f64::from(layer.offset_x), origin[1] + f64::from(layer.offset_y)];
        match layer.layer_type() {
            LayerType::Group(group) => group.layers().try_for_each(|layer| self.read_layer(layer, origin)),
            LayerType::Image(_) => Ok(()),
            LayerType::Tiles(_) if origin != [0.0; 2] => Err(blame("a tile layer cannot have an offset".to_owned())),
            LayerType::Tiles(tiles) => tiles::paint(&mut self.level, &mut self.painted, tiles).map_err(blame),
            LayerType::Objects(objects) => objects.objects().try_for_each(|object| {
                let place = self.survey.place("object", object.id());
                self.level.features.extend(objects::read_feature(object, origin, self.tile_side, place)?);
                Ok(())
            }),
        }
    }
}

/// Hands the `tiled` crate the map, and its tilesets and templates once they have been surveyed.
struct Files<'a> {
    map: &'a Source,
}

impl ResourceReader for Files<'_> {
    type Resource = Cursor<String>;
    type Error = ReadError;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource> {
        if Some(path) == self.map.path() {
            return Ok(Cursor::new(self.map.text().to_owned()));
        }
        let source = Source::load(path)?;
        Survey::take(&source)?;
        Ok(Cursor::new(source.text().to_owned()))
    }
}

fn explain(error: tiled::Error, source: &Source) -> ReadError {
    match error {
        tiled::Error::ResourceLoadingError { err, .. } => source.whole().error(format!("cannot use {err}")),
        _ => source.whole().error(format!("not a readable Tiled map: {error}")),
    }
}
