//! A first pass over a Tiled file.
//!
//! The `tiled` crate keeps no line numbers, and trusts the sizes that a file states. This pass
//! notes the lines, and refuses whatever would exhaust memory or the stack, or be read out of range.

use std::collections::BTreeMap;
use std::io::{self, Read};

use base64::Engine;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use quick_xml::events::{BytesStart, Event};

use crate::format::error::{Place, Result};
use crate::format::level::checked_size;
use crate::format::source::Source;

const MAX_DEPTH: usize = 64;
const MAX_TILESET_TILES: u64 = 1 << 18;
/// In all tile layers together: eight layers of the largest map.
const MAX_LAYER_CELLS: u64 = 1 << 27;
const BYTES_A_TILE: u64 = 4;

pub(super) struct Survey<'a> {
    source: &'a Source,
    /// Where each element begins, by its kind and id.
    offsets: BTreeMap<(&'static str, u32), usize>,
    /// Known only in a map, not in a tileset or a template.
    size: Option<[u32; 2]>,
    tileset_tiles: u64,
    layer_cells: u64,
}

impl<'a> Survey<'a> {
    pub fn take(source: &'a Source) -> Result<Self> {
        let mut survey = Self { source, offsets: BTreeMap::new(), size: None, tileset_tiles: 0, layer_cells: 0 };
        let mut reader = quick_xml::Reader::from_str(source.text());
        reader.expand_empty_elements(true);
        let mut depth = 0;
        loop {
            let offset = reader.buffer_position();
            let checked = match reader.read_event() {
                Err(error) => Err(format!("invalid XML: {error}")),
                Ok(Event::Eof) if depth == 0 => return Ok(survey),
                Ok(Event::Eof) => Err("the file ends early".to_owned()),
                Ok(Event::Start(_)) if depth == MAX_DEPTH => Err(format!("nested more than {MAX_DEPTH} deep")),
                Ok(Event::Start(element)) if element.local_name().as_ref() == b"data" && survey.size.is_some() => {
                    let text = reader.read_text(element.name()).map_err(|error| format!("invalid XML: {error}"));
                    text.and_then(|text| survey.check_tiles(&Element(element), &text))
                }
                Ok(Event::Start(element)) => {
                    depth += 1;
                    survey.note(&Element(element), offset, depth)
                }
                Ok(Event::End(_)) => {
                    depth = depth.saturating_sub(1);
                    Ok(())
                }
                Ok(_) => Ok(()),
            };
            checked.map_err(|cause| source.at_offset(offset).error(cause))?;
        }
    }

    /// Where the `"map"`, a `"layer"` or an `"object"` stands.
    pub fn place(&self, kind: &'static str, id: u32) -> Place {
        self.offsets.get(&(kind, id)).map_or_else(|| self.source.whole().clone(), |&at| self.source.at_offset(at))
    }

    fn note(&mut self, element: &Element, offset: usize, depth: usize) -> Result<(), String> {
        let kind = match element.0.local_name().as_ref() {
            b"map" if depth > 1 || self.size.is_some() => return Err("<map> must be the only root".to_owned()),
            b"map" if element.text("infinite")?.is_some_and(|infinite| infinite == "1") => {
                return Err("an infinite map cannot be used; turn `Infinite` off in the map's properties".to_owned());
            }
            b"map" => {
                let [width, height] = element.size()?;
                self.size = Some(checked_size(width as usize, height as usize)?);
                "map"
            }
            b"tileset" if element.text("source")?.or(element.text("columns")?).is_none() => {
                return Err("this tileset does not state its `columns`; save it with a current Tiled".to_owned());
            }
            b"tileset" => {
                self.tileset_tiles += u64::from(element.number("tilecount")?);
                return at_most("tiles in tilesets", self.tileset_tiles, MAX_TILESET_TILES);
            }
            b"layer" if Some(element.size()?) != self.size => return Err("this layer is not of the map's size".into()),
            b"layer" | b"objectgroup" | b"imagelayer" | b"group" => "layer",
            // A template that names a template could name itself.
            b"object" if self.size.is_none() && element.text("template")?.is_some() => {
                return Err("only the objects of a map can use a template".to_owned());
            }
            b"object" => "object",
            _ => return Ok(()),
        };
        // The collision shapes of a tileset have ids of their own, and come first.
        self.offsets.insert((kind, element.number("id")?), offset);
        Ok(())
    }

    fn check_tiles(&mut self, data: &Element, text: &str) -> Result<(), String> {
        let cells = self.size.into_iter().flatten().map(u64::from).product::<u64>();
        self.layer_cells += cells;
        at_most("cells in tile layers", self.layer_cells, MAX_LAYER_CELLS)?;
        let tiles = match data.text("encoding")?.as_deref() {
            Some("csv") => count_numbers(text)?,
            Some("base64") => {
                let bytes = base64::prelude::BASE64_STANDARD.decode(text.trim());
                let bytes = bytes.map_err(|error| format!("invalid Base64: {error}"))?;
                unpacked_length(&bytes, data.text("compression")?, (cells + 1) * BYTES_A_TILE)? / BYTES_A_TILE
            }
            _ => return Err(unsupported("XML")),
        };
        match tiles.cmp(&cells) {
            std::cmp::Ordering::Less => Err(format!("this layer holds {tiles} tiles, but the map has {cells} cells")),
            std::cmp::Ordering::Equal => Ok(()),
            std::cmp::Ordering::Greater => Err(format!("this layer holds more tiles than the map's {cells} cells")),
        }
    }
}

fn count_numbers(csv: &str) -> Result<u64, String> {
    csv.split(',').try_fold(0, |count, number| match number.trim().parse::<u32>() {
        Ok(_) => Ok(count + 1),
        Err(_) => Err(format!("tile {} of this layer is not a number", count + 1)),
    })
}

/// Stops counting at `limit`.
fn unpacked_length(bytes: &[u8], compression: Option<String>, limit: u64) -> Result<u64, String> {
    let unpacked: Box<dyn Read> = match compression.as_deref() {
        None => Box::new(bytes),
        Some("zlib") => Box::new(ZlibDecoder::new(bytes)),
        Some("gzip") => Box::new(GzDecoder::new(bytes)),
        Some(other) => return Err(unsupported(other)),
    };
    io::copy(&mut unpacked.take(limit), &mut io::sink()).map_err(|error| format!("damaged tile data: {error}"))
}

fn unsupported(format: &str) -> String {
    format!("the tile layer format {format} cannot be used; choose CSV, or Base64 with zlib, gzip or no compression")
}

fn at_most(what: &str, count: u64, limit: u64) -> Result<(), String> {
    if count <= limit { Ok(()) } else { Err(format!("{count} {what} is past the limit of {limit}")) }
}

struct Element<'a>(BytesStart<'a>);

impl Element<'_> {
    fn text(&self, name: &str) -> Result<Option<String>, String> {
        let mut found = None;
        for attribute in self.0.attributes() {
            let attribute = attribute.map_err(|error| format!("invalid XML: {error}"))?;
            if attribute.key.local_name().as_ref() == name.as_bytes() {
                found = Some(attribute.unescape_value().map_err(|error| format!("invalid XML: {error}"))?.into_owned());
            }
        }
        Ok(found)
    }

    /// 0 if the attribute is left out.
    fn number(&self, name: &str) -> Result<u32, String> {
        let parse = |text: String| text.parse().map_err(|_| format!("`{name}` must be a whole number, not `{text}`"));
        self.text(name)?.map_or(Ok(0), parse)
    }

    fn size(&self) -> Result<[u32; 2], String> {
        Ok([self.number("width")?, self.number("height")?])
    }
}
