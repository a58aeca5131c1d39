use png::{BitDepth, ColorType, Encoder};
use warpath::format::{ReadError, Scenario};

use crate::{assert_refused, heights, load_beside, tiles};

fn png(width: u32, colour: ColorType, depth: BitDepth, row: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, 1);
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
        (png(1, ColorType::Rgb, BitDepth::Eight, &[1, 2, 3]), "must be 8- or 16-bit grey, not 8-bit Rgb"),
        (png(2, ColorType::Grayscale, BitDepth::Four, &[0x12]), "not 4-bit"),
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
