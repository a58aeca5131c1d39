//! The `<data>` of a tile layer. It is unpacked here, where its length can be checked, because the `tiled` crate
//! would unpack any amount, and reads neither XML tiles nor, without a C library, Zstandard.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::xml::{Document, Element};
use crate::format::error::Result;
use crate::format::level::checked_size;
use crate::limits::MAX_SIDE;

/// In all tile layers together: eight layers of the largest map.
pub(super) const MAX_LAYER_CELLS: u64 = 8 * MAX_SIDE as u64 * MAX_SIDE as u64;
/// The `tiled` crate keeps no smaller piece of an infinite layer than a square of this side.
const LEAST_CHUNK_SIDE: u32 = 16;
/// Far enough for any map, and near enough that sums of cells cannot overflow.
const MAX_CHUNK_COORDINATE: u32 = 1 << 24;
const BYTES_A_TILE: usize = 4;
/// A turn that only hexagonal maps show. Tiled leaves it set when a map changes its orientation.
const HEXAGONAL_TURN: u32 = 1 << 28;

/// A rectangle of tiles.
pub(super) struct Chunk {
    pub corner: [i32; 2],
    pub size: [u32; 2],
    /// Uncompressed Base64.
    pub tiles: String,
}

pub(super) struct DataReader<'a, 'b> {
    pub document: &'a mut Document<'b>,
    pub data: &'a Element,
    /// Of all layers so far.
    pub cells: &'a mut u64,
}

impl DataReader<'_, '_> {
    /// The chunks of an infinite layer, or the one that a layer of `size` is. An empty layer may have none.
    pub fn read(mut self, size: [u32; 2], infinite: bool) -> Result<Vec<Chunk>> {
        let mut chunks = Vec::new();
        let (text, listed) = self.contents(|reader, chunk| {
            if !infinite {
                return Err(chunk.place.error("only an infinite map has chunks"));
            }
            let corner = [chunk.need_whole("x")?, chunk.need_whole("y")?];
            if corner.iter().any(|value: &i32| value.unsigned_abs() > MAX_CHUNK_COORDINATE) {
                return Err(chunk.place.error("this chunk is too far from the map's origin"));
            }
            let size = [chunk.need_whole("width")?, chunk.need_whole("height")?];
            let (text, listed) = reader.contents(|_, inner| Err(inner.place.error("a chunk cannot hold a chunk")))?;
            chunks.push(Chunk { corner, size, tiles: chunk.place.blame(reader.unpack(size, &text, listed))? });
            Ok(())
        })?;
        if !text.is_empty() || !listed.is_empty() {
            let tiles = self.data.place.blame(self.unpack(size, &text, listed))?;
            chunks.push(Chunk { corner: [0, 0], size, tiles });
        }
        Ok(chunks)
    }

    /// The text of the open element without its white space, and the tiles that it lists as elements.
    fn contents(&mut self, mut on_chunk: impl FnMut(&mut Self, Element) -> Result<()>) -> Result<(String, Vec<u32>)> {
        let (mut text, mut listed) = (String::new(), Vec::new());
        while let Some(child) = self.document.next_child(&mut text)? {
            match child.name.as_str() {
                "chunk" => on_chunk(self, child)?,
                "tile" => {
                    listed.push(child.whole("gid")?.unwrap_or(0));
                    self.document.skip()?;
                }
                _ => self.document.skip()?,
            }
        }
        if self.data.text("encoding") == Some("base64") {
            text.retain(|symbol| !symbol.is_whitespace());
        }
        Ok((text.trim().to_owned(), listed))
    }

    fn unpack(&mut self, [width, height]: [u32; 2], text: &str, listed: Vec<u32>) -> Result<String, String> {
        checked_size(width as usize, height as usize)?;
        *self.cells += u64::from(width.max(LEAST_CHUNK_SIDE) * height.max(LEAST_CHUNK_SIDE));
        if *self.cells > MAX_LAYER_CELLS {
            return Err(format!("{} cells in tile layers is past the limit of {MAX_LAYER_CELLS}", self.cells));
        }
        let cells = width as usize * height as usize;
        let tiles = match self.data.text("encoding").unwrap_or_default() {
            "" => listed,
            "csv" => read_csv(text, cells + 1)?,
            "base64" => read_base64(text, self.data.text("compression").unwrap_or_default(), cells + 1)?,
            other => return Err(format!("unknown tile layer format `{other}`")),
        };
        if tiles.len() > cells {
            return Err(format!("this layer holds more tiles than its {cells} cells"));
        }
        if tiles.len() < cells {
            return Err(format!("this layer holds {} tiles, but has {cells} cells", tiles.len()));
        }
        let bytes: Vec<u8> = tiles.into_iter().flat_map(|tile| (tile & !HEXAGONAL_TURN).to_le_bytes()).collect();
        Ok(BASE64_STANDARD.encode(bytes))
    }
}

fn read_csv(text: &str, most: usize) -> Result<Vec<u32>, String> {
    let read = |(number, count): (&str, usize)| {
        number.trim().parse().map_err(|_| format!("tile {count} of this layer is not a number"))
    };
    text.split_terminator(',').zip(1..=most).map(read).collect()
}

fn read_base64(text: &str, compression: &str, most: usize) -> Result<Vec<u32>, String> {
    let packed = BASE64_STANDARD.decode(text).map_err(|error| format!("invalid Base64: {error}"))?;
    let damaged = |error: &dyn std::error::Error| format!("damaged tile data: {error}");
    let (packed, mut bytes) = (packed.as_slice(), Vec::new());
    let unpacked: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(|error| damaged(&error))?),
        other => return Err(format!("unknown compression `{other}`")),
    };
    unpacked.take((most * BYTES_A_TILE) as u64).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes.as_chunks().0.iter().map(|&tile| u32::from_le_bytes(tile)).collect())
}
