//! The tiles of a layer, unpacked no farther than its size allows.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use glam::IVec2;
use ruzstd::decoding::StreamingDecoder;

use super::tileset::is_empty;
use crate::format::error::Result;
use crate::format::level::checked_size;
use crate::format::tiled::syntax::Element;
use crate::limits::MAX_SIDE;

/// In all tile layers together: eight layers of the largest map.
pub const MAX_LAYER_CELLS: u64 = 8 * MAX_SIDE as u64 * MAX_SIDE as u64;
/// Far enough for any map, and near enough that sums of cells cannot overflow.
const MAX_CHUNK_COORDINATE: u32 = 1 << 24;
const BYTES_A_TILE: usize = 4;

/// A rectangle of global ids, row by row.
pub(super) struct Chunk {
    corner: IVec2,
    width: usize,
    tiles: Vec<u32>,
}

impl Chunk {
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, u32)> {
        let rows = (self.corner.y..).zip(self.tiles.chunks(self.width));
        let cells = rows.flat_map(|(y, row)| (self.corner.x..).zip(row).map(move |(x, &gid)| (IVec2::new(x, y), gid)));
        cells.filter(|&(_, gid)| !is_empty(gid))
    }
}

pub(super) struct DataReader {
    /// An infinite map has none.
    map_size: Option<[u32; 2]>,
    /// Of all layers so far.
    cells: u64,
}

impl DataReader {
    pub fn new(map_size: Option<[u32; 2]>) -> Self {
        Self { map_size, cells: 0 }
    }

    /// The chunks of an infinite layer, or the one that a finite layer is. An empty layer may have none.
    pub fn read(&mut self, layer: &Element) -> Result<Vec<Chunk>> {
        let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
        let [width, height] = self.map_size.unwrap_or_default();
        let size = [layer.whole("width")?.unwrap_or(width), layer.whole("height")?.unwrap_or(height)];
        if self.map_size.is_some_and(|of_map| size != of_map) {
            return Err(layer.place.error("this layer is not of the map's size"));
        }
        let mut chunks = Vec::new();
        for chunk in data.all("chunk") {
            if self.map_size.is_some() {
                return Err(chunk.place.error("only an infinite map has chunks"));
            }
            let corner = [chunk.need_whole("x")?, chunk.need_whole("y")?];
            if corner.iter().any(|value: &i32| value.unsigned_abs() > MAX_CHUNK_COORDINATE) {
                return Err(chunk.place.error("this chunk is too far from the map's origin"));
            }
            let size = [chunk.need_whole("width")?, chunk.need_whole("height")?];
            chunks.push(chunk.place.blame(self.unpack(data, corner.into(), size, &chunk.content))?);
        }
        if !data.content.trim().is_empty() {
            chunks.push(data.place.blame(self.unpack(data, IVec2::ZERO, size, &data.content))?);
        }
        chunks.sort_by_key(|chunk| (chunk.corner.y, chunk.corner.x));
        Ok(chunks)
    }

    fn unpack(&mut self, data: &Element, corner: IVec2, size: [u32; 2], text: &str) -> Result<Chunk, String> {
        let [width, height] = size.map(|side| side as usize);
        checked_size(width, height)?;
        let cells = width * height;
        self.cells += cells as u64;
        if self.cells > MAX_LAYER_CELLS {
            return Err(format!("{} cells in tile layers is past the limit of {MAX_LAYER_CELLS}", self.cells));
        }
        let tiles = match data.word("encoding") {
            "" | "csv" => read_csv(text.trim(), cells + 1)?,
            "base64" => read_base64(&text.replace(char::is_whitespace, ""), data.word("compression"), cells + 1)?,
            other => return Err(format!("unknown tile layer format `{other}`")),
        };
        if tiles.len() > cells {
            return Err(format!("this layer holds more tiles than its {cells} cells"));
        }
        if tiles.len() < cells {
            return Err(format!("this layer holds {} tiles, but has {cells} cells", tiles.len()));
        }
        Ok(Chunk { corner, width, tiles })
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
