//! A map and its layers.

use std::path::PathBuf;

use glam::{DVec2, IVec2};

use super::custom::Custom;
use super::files::Files;
use super::tile_data::{Chunk, DataReader};
use super::{Object, Tilesets};
use crate::format::error::{Place, Result};
use crate::format::level::checked_size;
use crate::format::source::Source;
use crate::format::tiled::syntax::{Element, parse};

const LAYERS: [&str; 4] = ["layer", "objectgroup", "imagelayer", "group"];

pub struct Map {
    pub place: Place,
    /// In cells. An infinite map has none.
    pub size: Option<[u32; 2]>,
    /// In pixels.
    pub tile_size: DVec2,
    pub isometric: bool,
    pub tilesets: Tilesets,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// The other files that it is made of.
    pub files: Vec<PathBuf>,
}

/// A layer of any kind. It has chunks, objects or members, or none of them if it is an image.
pub struct Layer {
    pub name: String,
    pub place: Place,
    pub custom: Custom,
    /// On the screen, in pixels.
    pub offset: DVec2,
    pub parallax: DVec2,
    pub visible: bool,
    chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub members: Vec<Layer>,
}

impl Map {
    pub fn read(source: &Source) -> Result<Self> {
        let (map, mut files) = (parse(source, "map")?, Files::default());
        let isometric = match map.word("orientation") {
            "orthogonal" => false,
            "isometric" => true,
            "" => return Err(map.place.error("this map lacks `orientation`")),
            other => {
                return Err(map
                    .place
                    .error(format!("the map is {other}; only orthogonal and isometric maps can be used")));
            }
        };
        let size = match map.flag("infinite") {
            Some(true) => None,
            _ => Some(map.place.blame(checked_size(map.need_whole("width")?, map.need_whole("height")?))?),
        };
        let [width, height] = [map.need_whole("tilewidth")?, map.need_whole("tileheight")?];
        if width == 0 || height == 0 {
            return Err(map.place.error(format!("tiles of {width} x {height} pixels are empty")));
        }
        let tilesets = Tilesets::read(&map, &mut files)?;
        let layers =
            LayerReader { tilesets: &tilesets, files: &mut files, data: DataReader::new(size) }.members(&map)?;
        let tile_size = glam::uvec2(width, height).as_dvec2();
        Ok(Self { place: map.place, size, tile_size, isometric, tilesets, layers, files: files.named })
    }
}

impl Layer {
    /// The cells that have a tile, as the editor names them, each with the tile's global id.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, u32)> {
        self.chunks.iter().flat_map(Chunk::tiles)
    }
}

struct LayerReader<'a> {
    tilesets: &'a Tilesets,
    files: &'a mut Files,
    data: DataReader,
}

impl LayerReader<'_> {
    fn members(&mut self, group: &Element) -> Result<Vec<Layer>> {
        let layers = group.children.iter().filter(|child| LAYERS.contains(&child.name.as_str()));
        layers.map(|layer| self.layer(layer)).collect()
    }

    fn layer(&mut self, layer: &Element) -> Result<Layer> {
        let pair = |[x, y]: [&str; 2], default| -> Result<DVec2> {
            Ok(glam::vec2(layer.number(x)?.unwrap_or(default), layer.number(y)?.unwrap_or(default)).as_dvec2())
        };
        self.files.note_image(layer);
        Ok(Layer {
            name: layer.word("name").to_owned(),
            place: layer.place.clone(),
            custom: Custom::read(layer),
            offset: pair(["offsetx", "offsety"], 0.0)?,
            parallax: pair(["parallaxx", "parallaxy"], 1.0)?,
            visible: layer.flag("visible").unwrap_or(true),
            chunks: self.data.read(layer)?,
            objects: Object::all_of(layer, self.tilesets, self.files)?,
            members: self.members(layer)?,
        })
    }
}
