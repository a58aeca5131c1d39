//! Heightmaps: grey PNG images of 8 or 16 bits.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, DecodingError};

use super::level::{Grid, checked_size};

/// The value of every pixel, with no gamma or scaling applied.
pub(super) fn read_heightmap(bytes: &[u8]) -> Result<Grid<u16>, String> {
    let unreadable = |error| match error {
        DecodingError::IoError(_) => "the PNG image ends early".to_owned(),
        _ => format!("not a readable PNG image: {error}"),
    };
    let mut decoder = Decoder::new(Cursor::new(bytes));
    let header = decoder.read_header_info().map_err(unreadable)?;
    let size = checked_size(header.width as usize, header.height as usize)?;
    let pixel_bytes = match (header.color_type, header.bit_depth) {
        (ColorType::Grayscale, BitDepth::Eight) => 1,
        (ColorType::Grayscale, BitDepth::Sixteen) => 2,
        (colour, depth) => {
            return Err(format!("a heightmap must be 8- or 16-bit grey, not {}-bit {colour:?}", depth as u8));
        }
    };
    let mut reader = decoder.read_info().map_err(unreadable)?;
    if reader.info().is_animated() {
        return Err("a heightmap cannot be animated".to_owned());
    }
    let mut pixels = vec![0; size[0] as usize * size[1] as usize * pixel_bytes];
    reader.next_frame(&mut pixels).and_then(|_| reader.finish()).map_err(unreadable)?;
    let big_endian = |pixel: &[u8]| pixel.iter().fold(0, |value, &byte| value << 8 | u16::from(byte));
    Ok(Grid { size, cells: pixels.chunks_exact(pixel_bytes).map(big_endian).collect() })
}
