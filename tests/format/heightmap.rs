use png::{BitDepth, ColorType, Encoder};
use warpath::format::{ReadError, Scenario};

use crate::{assert_refused, heights, load_beside, tiles};

fn png(width: u32, colour: ColorType, depth: BitDepth, row: &[u8]) -> Vec<u8> {
    png_with(width, colour, depth, row, |_| ())
}

fn png_with(
    width: u32,
    colour: ColorType,
    depth: BitDepth,
    row: &[u8],
    add: fn(&mut Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, 1);
    add(&mut encoder);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    bytes
}

fn grey(row: &[u8]) -> Vec<u8> {
    png(row.len() as u32, ColorType::Grayscale, BitDepth::Eight, row)
}

fn load(image: &[u8], keys: &str) -> Result<Scenario, ReadError> {
    load_beside(&format!("heightmap = 'land.png'\n{keys}"), &[("land.png", image)])
}

#[test]
fn all_sixteen_bits_are_kept() {
    let row = [0_u16, 1, 258, 65535].map(u16::to_be_bytes).concat();
    let scenario = load(&png(4, ColorType::Grayscale, BitDepth::Sixteen, &row), "").unwrap();
    assert_eq!(heights(scenario.map(), 0), [0.0, 1.0, 258.0, 65535.0]);
}

#[test]
fn a_pixel_is_its_grey_at_the_files_own_depth_however_it_is_stored() {
    use {BitDepth::*, ColorType::*};
    for image in [
        png(2, Grayscale, Two, &[0b0111_0000]),
        png(2, Grayscale, Four, &[0x13]),
        png(2, GrayscaleAlpha, Eight, &[1, 255, 3, 255]),
        png(2, Rgb, Eight, &[1, 1, 1, 3, 3, 3]),
        png(2, Rgba, Sixteen, &[1_u16, 1, 1, 65535, 3, 3, 3, 65535].map(u16::to_be_bytes).concat()),
        png_with(2, Indexed, Two, &[0b1000_0000], |png| png.set_palette(vec![3, 3, 3, 255, 0, 0, 1, 1, 1])),
        png_with(2, Grayscale, Eight, &[1, 3], |png| png.set_source_gamma(png::ScaledFloat::new(0.45))),
    ] {
        assert_eq!(heights(load(&image, "").unwrap().map(), 0), [1.0, 3.0]);
    }
}

#[test]
fn a_side_of_4097_pixels_loads() {
    assert_eq!(load(&grey(&[0; 4097]), "").unwrap().map().size(), [4097, 1]);
}

#[test]
fn open_cells_below_the_water_level_are_water() {
    let scenario = load(&grey(&[0, 1, 1, 2, 255]), "tiles = '#=.=:'\nheight_unit = 0.5\nwater_level = 1").unwrap();
    assert_eq!(heights(scenario.map(), 0), [0.0, 0.5, 0.5, 1.0, 127.5]);
    assert_eq!(tiles(scenario.map()), ["#~~=:"]);
}

#[test]
fn a_ramp_lifts_cells_out_of_the_water() {
    let scenario = load(&grey(&[0, 0, 0, 3]), "water_level = 1.5\n[[ramp]]\nrect = [1, 0, 2, 1]\naxis = 'x'").unwrap();
    assert_eq!(tiles(scenario.map()), ["~~.."]);
}

#[test]
fn an_unusable_image_is_named() {
    let whole = grey(&[1, 2, 3]);
    for (image, cause) in [
        (png(1, ColorType::Rgb, BitDepth::Eight, &[1, 2, 3]), "the pixel at (0, 0) is coloured"),
        (png(2, ColorType::GrayscaleAlpha, BitDepth::Eight, &[9, 255, 9, 254]), "the pixel at (1, 0) is translucent"),
        (png_with(2, ColorType::Grayscale, BitDepth::Eight, &[1, 2], |png| png.set_trns(vec![0, 2])), "translucent"),
        (grey(&[0; 4098]), "4098 x 1 cells is past the limit"),
        (b"not an image at all".to_vec(), "not a readable PNG image"),
        (whole[..whole.len() - 20].to_vec(), "ends early"),
    ] {
        assert!(assert_refused(load(&image, ""), None, cause).file().unwrap().ends_with("land.png"));
    }
    assert_refused(load(&whole, "tiles = '....'"), Some(3), "`heightmap` has 3 x 1 cells, but the map has 4 x 1");
    assert_refused(load(&whole, "heights = '000'"), Some(3), "not both");
    assert_refused(load(&whole, "height_unit = 1e30"), Some(4), "a height must be between");
}

#[test]
fn raw_values_are_little_endian_and_can_be_flipped_and_offset() {
    let values = [1_u16, 258, 3, 65535].map(u16::to_le_bytes).concat();
    let load_raw = |bytes: &[u8], keys: &str| load_beside(&format!("heightmap = 'a.R16'\n{keys}"), &[("a.R16", bytes)]);
    assert_eq!(heights(load_raw(&values, "").unwrap().map(), 0), [1.0, 258.0]);
    assert_eq!(heights(load_raw(&values, "heightmap_size = [4, 1]").unwrap().map(), 0), [1.0, 258.0, 3.0, 65535.0]);
    let moved = load_raw(&values, "flip_y = true\nheight_unit = 2\nheight_offset = -4\nwater_level = 0").unwrap();
    assert_eq!(heights(moved.map(), 1), [-2.0, 512.0]);
    assert_eq!(tiles(moved.map()), ["..", "~."]);

    assert_refused(load_raw(&values[..6], ""), None, "give `heightmap_size`");
    assert_refused(load_raw(&values, "heightmap_size = [3, 1]"), None, "8 bytes are not 3 x 1 values");
    assert_refused(load_raw(&[], ""), None, "is empty");
    assert_refused(load(&grey(&[1, 2]), "heightmap_size = [1, 2]"), Some(4), "the image's own [2, 1]");
    assert_refused(load_beside("tiles = '.'\nflip_y = true", &[]), Some(4), "`flip_y` needs `heightmap`");
}
