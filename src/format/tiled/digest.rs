//! Cuts a Tiled file down to what a level needs, for the `tiled` crate to read.
//!
//! That crate trusts the sizes that a file states, keeps no line numbers, and refuses a whole map for any detail that
//! is older or newer than it knows. The digest leaves such details out, and gives every property as text.

use std::fmt::Write;
use std::path::Path;

use glam::DVec2;
use quick_xml::escape::escape;

use super::ledger::{Entry, Ledger};
use super::tile_data::{Chunk, DataReader};
use super::xml::{Document, Element};
use crate::format::error::Result;
use crate::format::level::checked_size;
use crate::format::source::Source;

const MAX_DEPTH: usize = 64;
const LAYERS: [&str; 5] = ["layer", "objectgroup", "imagelayer", "group", "properties"];

type Attributes = Vec<(&'static str, String)>;

/// Whether `child` means anything to us inside `parent`.
fn is_kept(parent: &str, child: &str) -> bool {
    match parent {
        "map" => child == "tileset" || LAYERS.contains(&child),
        "group" => LAYERS.contains(&child),
        "template" => matches!(child, "tileset" | "object"),
        "tileset" => matches!(child, "image" | "grid" | "tileoffset" | "tile" | "properties"),
        "tile" => matches!(child, "image" | "objectgroup" | "properties"),
        "layer" => matches!(child, "data" | "properties"),
        "imagelayer" => child == "image",
        "objectgroup" => matches!(child, "object" | "properties"),
        "object" => matches!(child, "ellipse" | "capsule" | "point" | "polygon" | "polyline" | "text" | "properties"),
        "properties" => child == "property",
        _ => false,
    }
}

/// The attributes that pass as they are: words, and numbers.
fn kept_attributes(element: &str) -> [&'static [&'static str]; 2] {
    match element {
        "map" => [&["orientation", "infinite"], &["tilewidth", "tileheight"]],
        "tileset" => [&["name", "tilerendersize", "fillmode", "objectalignment"], &["firstgid"]],
        "tileoffset" => [&[], &["x", "y"]],
        "tile" => [&[], &["id", "width", "height"]],
        "layer" | "objectgroup" | "imagelayer" | "group" => [&["name"], &["offsetx", "offsety"]],
        "object" => [&["name", "template"], &["gid", "x", "y", "width", "height", "rotation"]],
        _ => [&[], &[]],
    }
}

/// The digest of a map, a tileset or a template.
pub(super) fn digest(source: &Source, ledger: &mut Ledger) -> Result<String> {
    if !source.text().trim_start().starts_with('<') {
        return Err(source.whole().error("this is not Tiled's XML format; save it as .tmx, .tsx or .tx"));
    }
    let mut digester = Digester {
        document: Document::new(source),
        folder: source.path().and_then(Path::parent).unwrap_or(Path::new("")),
        ledger,
        out: String::new(),
        size: [0; 2],
        infinite: false,
        layer_cells: 0,
        tileset: TilesetSizes::default(),
    };
    if let Some(root) = digester.document.next_child(&mut String::new())? {
        digester.copy(&root, "", 0)?;
    }
    Ok(digester.out)
}

struct Digester<'a> {
    document: Document<'a>,
    folder: &'a Path,
    ledger: &'a mut Ledger,
    out: String,
    /// Of the map. An infinite one's is that of its latest layer.
    size: [u32; 2],
    infinite: bool,
    layer_cells: u64,
    tileset: TilesetSizes,
}

/// The latest tileset's entry, and how it cuts its image, in pixels.
#[derive(Default)]
struct TilesetSizes {
    entry: usize,
    tile: [u32; 2],
    margin: u32,
    spacing: u32,
}

impl Digester<'_> {
    fn copy(&mut self, element: &Element, parent: &str, depth: usize) -> Result<()> {
        let name = element.name.as_str();
        match name {
            _ if depth > MAX_DEPTH => return Err(element.place.error(format!("nested more than {MAX_DEPTH} deep"))),
            "data" => return self.copy_data(element),
            "property" => return self.copy_property(element),
            "tileset" if !parent.is_empty() && element.text("source").is_some() => return self.copy_reference(element),
            _ => {}
        }
        let mut attributes = plain_attributes(element)?;
        attributes.extend(self.supplied_attributes(element, parent)?);
        self.write_tag(name, &attributes, ">");
        while let Some(child) = self.document.next_child(&mut String::new())? {
            if is_kept(name, &child.name) { self.copy(&child, name, depth + 1) } else { self.document.skip() }?;
        }
        _ = write!(self.out, "</{name}>");
        Ok(())
    }

    /// The attributes that are checked, renamed, or given where older files lack them.
    fn supplied_attributes(&mut self, element: &Element, parent: &str) -> Result<Attributes> {
        let sized = |[width, height]: [u32; 2]| vec![("width", width.to_string()), ("height", height.to_string())];
        // Tiled 1.9 alone wrote `class`.
        let class = element.text("type").filter(|class| !class.is_empty()).or(element.text("class"));
        let class = class.map(|class| ("type", class.to_owned()));
        Ok(match element.name.as_str() {
            "map" => [sized(self.begin_map(element)?), vec![("version", "1.0".into())]].concat(),
            "layer" => [sized(self.begin_layer(element)?), vec![("id", self.enter(element))]].concat(),
            "objectgroup" | "imagelayer" | "group" => vec![("id", self.enter(element))],
            "object" => class.into_iter().chain([("id", self.enter(element))]).collect(),
            "tileset" => self.begin_tileset(element, parent)?,
            "tile" => class.into_iter().collect(),
            "image" => [sized(self.note_image(element, parent)?), vec![("source", String::new())]].concat(),
            "grid" if element.text("orientation") == Some("isometric") => {
                let side = |name| element.need_whole::<u32>(name).map(|pixels| pixels.max(1).into());
                self.ledger.entries[self.tileset.entry].isometric_grid =
                    Some(DVec2::new(side("width")?, side("height")?));
                Vec::new()
            }
            "polygon" | "polyline" => {
                let points: Vec<&str> = element.text("points").unwrap_or_default().split_whitespace().collect();
                vec![("points", if points.is_empty() { "0,0".to_owned() } else { points.join(" ") })]
            }
            _ => Vec::new(),
        })
    }

    fn begin_map(&mut self, map: &Element) -> Result<[u32; 2]> {
        self.ledger.map = map.place.clone();
        self.size = [map.need_whole("width")?, map.need_whole("height")?];
        self.infinite = map.text("infinite") == Some("1");
        if !self.infinite {
            map.place.blame(checked_size(self.size[0] as usize, self.size[1] as usize))?;
        }
        Ok(self.size)
    }

    fn begin_layer(&mut self, layer: &Element) -> Result<[u32; 2]> {
        let size = [layer.whole("width")?.unwrap_or(self.size[0]), layer.whole("height")?.unwrap_or(self.size[1])];
        if size != self.size && !self.infinite {
            return Err(layer.place.error("this layer is not of the map's size"));
        }
        self.size = size;
        Ok(size)
    }

    fn begin_tileset(&mut self, tileset: &Element, parent: &str) -> Result<Attributes> {
        if !parent.is_empty() {
            tileset.need_whole::<u32>("firstgid")?;
        }
        let tile @ [width, height] = [tileset.need_whole("tilewidth")?, tileset.need_whole("tileheight")?];
        let (margin, spacing) = (tileset.whole("margin")?.unwrap_or(0), tileset.whole("spacing")?.unwrap_or(0));
        self.tileset = TilesetSizes { entry: self.ledger.entries.len(), tile, margin, spacing };
        let class = self.enter(tileset);
        self.ledger.entries[self.tileset.entry].tile_count = tileset.whole("tilecount")?;
        // With no count, the crate makes a record only for the tiles that the file describes.
        let numbers = [("tilewidth", width), ("tileheight", height), ("tilecount", 0), ("columns", 0)];
        Ok(numbers.map(|(name, number)| (name, number.to_string())).into_iter().chain([("class", class)]).collect())
    }

    /// Gives the image's size, which is 0 if the file does not tell.
    fn note_image(&mut self, image: &Element, parent: &str) -> Result<[u32; 2]> {
        self.ledger.files.extend(image.text("source").map(|source| self.folder.join(source)));
        let side = |name| Ok(image.whole::<i32>(name)?.unwrap_or(0).max(0).unsigned_abs());
        let size = [side("width")?, side("height")?];
        if parent == "tileset" && !size.contains(&0) {
            // Tiled goes by the image, and the count may be that of an earlier, smaller one.
            let TilesetSizes { entry, tile, margin, spacing } = self.tileset;
            let across = |axis: usize| {
                size[axis].saturating_add(spacing).saturating_sub(margin) / tile[axis].saturating_add(spacing).max(1)
            };
            let count = &mut self.ledger.entries[entry].tile_count;
            *count = Some(across(0).saturating_mul(across(1))).max(*count);
        }
        Ok(size)
    }

    /// Adds an element to the ledger, and gives the number of its entry.
    fn enter(&mut self, element: &Element) -> String {
        let id = element.whole("id").ok().flatten().unwrap_or(0);
        self.ledger.entries.push(Entry { place: element.place.clone(), id, tile_count: None, isometric_grid: None });
        (self.ledger.entries.len() - 1).to_string()
    }

    /// The crate would take a closing tag here for that of the map.
    fn copy_reference(&mut self, tileset: &Element) -> Result<()> {
        let source = tileset.text("source").unwrap_or_default().to_owned();
        let first = tileset.need_whole::<u32>("firstgid")?.to_string();
        self.write_tag("tileset", &[("firstgid", first), ("source", source)], "/>");
        self.document.skip()
    }

    /// A list becomes its items with commas between them.
    fn copy_property(&mut self, property: &Element) -> Result<()> {
        let (mut lines, mut items) = (String::new(), Vec::new());
        while let Some(item) = self.document.next_child(&mut lines)? {
            items.extend(item.text("value").map(str::to_owned));
            self.document.skip()?;
        }
        let value = property.text("value").map_or_else(|| lines + &items.join(","), str::to_owned);
        let name = property.text("name").unwrap_or_default().to_owned();
        self.write_tag("property", &[("name", name), ("value", value)], "/>");
        Ok(())
    }

    fn copy_data(&mut self, data: &Element) -> Result<()> {
        let reader = DataReader { document: &mut self.document, data, cells: &mut self.layer_cells };
        let chunks = reader.read(self.size, self.infinite)?;
        if chunks.is_empty() {
            return Ok(());
        }
        self.out.push_str(r#"<data encoding="base64">"#);
        for Chunk { corner: [x, y], size: [width, height], tiles } in chunks {
            _ = match self.infinite {
                true => write!(self.out, r#"<chunk x="{x}" y="{y}" width="{width}" height="{height}">{tiles}</chunk>"#),
                false => self.out.write_str(&tiles),
            };
        }
        self.out.push_str("</data>");
        Ok(())
    }

    fn write_tag(&mut self, name: &str, attributes: &[(&str, String)], end: &str) {
        _ = write!(self.out, "<{name}");
        attributes.iter().for_each(|(key, value)| _ = write!(self.out, r#" {key}="{}""#, escape(value)));
        self.out.push_str(end);
    }
}

fn plain_attributes(element: &Element) -> Result<Attributes> {
    let [words, numbers] = kept_attributes(&element.name);
    let is_faulty =
        |name: &&&str| element.text(name).is_some_and(|text| !text.trim().parse().is_ok_and(f32::is_finite));
    if let Some(name) = numbers.iter().find(is_faulty) {
        return Err(element.must_be(name, "a finite number"));
    }
    let words = words.iter().filter_map(|&name| Some((name, element.text(name)?.to_owned())));
    Ok(words.chain(numbers.iter().filter_map(|&name| Some((name, element.text(name)?.trim().to_owned())))).collect())
}
