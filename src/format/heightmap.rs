//! Heightmaps: PNG images whose pixels are all grey and opaque, however they are stored, and bare 16-bit values.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, DecodingError, Transformations};

use super::level::{Grid, checked_size};

/// Little-endian values of 16 bits, as Unity and Unreal export them. Without a `size`, the map is square.
pub(super) fn read_raw(bytes: &[u8], size: Option<[u32; 2]>) -> Result<Grid<u16>, String> {
    let (length, side) = (bytes.len(), (bytes.len() / 2).isqrt());
    let [width, height] = size.map_or([side; 2], |size| size.map(|side| side as usize));
    if width as u128 * height as u128 * 2 != length as u128 {
        return Err(match size {
            Some(_) => format!("its {length} bytes are not {width} x {height} values of 16 bits"),
            None => {
                format!("its {length} bytes are no square of 16-bit values; export 16 bits, or give `heightmap_size`")
            }
        });
    }
    let size = checked_size(width, height)?;
    Ok(Grid { size, cells: bytes.as_chunks().0.iter().map(|&value| u16::from_le_bytes(value)).collect() })
}

/// The grey of every pixel at the file's own depth, with no gamma applied.
pub(super) fn read_png(bytes: &[u8]) -> Result<Grid<u16>, String> {
    let unreadable = |error| match error {
        DecodingError::IoError(_) => "the PNG image ends early".to_owned(),
        _ => format!("not a readable PNG image: {error}"),
    };
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(unreadable)?;
    let size = checked_size(header.width as usize, header.height as usize)?;
    // Expanding stretches greys of fewer than 8 bits to 255.
    let stretch = match (header.color_type, header.bit_depth as u8) {
        (ColorType::Grayscale, bits @ ..8) => u16::from(u8::MAX) / ((1 << bits) - 1),
        _ => 1,
    };
    let mut reader = decoder.read_info().map_err(unreadable)?;
    if reader.info().is_animated() {
        return Err("a heightmap cannot be animated".to_owned());
    }
    let (colour, depth) = reader.output_color_type();
    let sample_bytes = if depth == BitDepth::Sixteen { 2 } else { 1 };
    let (width, pixel_bytes) = (size[0] as usize, colour.samples() * sample_bytes);
    let mut pixels = vec![0; width * size[1] as usize * pixel_bytes];
    reader.next_frame(&mut pixels).and_then(|_| reader.finish()).map_err(unreadable)?;

    let read = |(index, pixel)| {
        let blame = |fault| format!("the pixel at ({}, {}) is {fault}", index % width, index / width);
        grey_of(pixel, sample_bytes).map(|grey| grey / stretch).map_err(blame)
    };
    Ok(Grid { size, cells: pixels.chunks_exact(pixel_bytes).enumerate().map(read).collect::<Result<_, _>>()? })
}

/// A pixel has one sample of grey or three of colour, and may have one of alpha after them.
fn grey_of(pixel: &[u8], sample_bytes: usize) -> Result<u16, &'static str> {
    let colour_samples = if pixel.len() >= 3 * sample_bytes { 3 } else { 1 };
    let (colour, alpha) = pixel.split_at(colour_samples * sample_bytes);
    let grey = &colour[..sample_bytes];
    if alpha.iter().any(|&byte| byte != u8::MAX) {
        return Err("translucent; a heightmap must be opaque");
    }
    if colour.chunks_exact(sample_bytes).any(|sample| sample != grey) {
        return Err("coloured; a heightmap must be grey");
    }
    Ok(grey.iter().fold(0, |value, &byte| value << 8 | u16::from(byte)))
}
