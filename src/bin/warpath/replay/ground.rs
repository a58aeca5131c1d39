//! The ground and the colours of what stands on it, which are the same throughout a replay.
//!
//! `page/ground.js` is the reader.

use serde_json::{Value, json};
use warpath::Map;

use super::blobs::{Blobs, Numbers, fixed};
use crate::picture::palette;
use crate::picture::relief::{Edge, Relief};

/// The page prints heights to two decimals.
const HEIGHT_PRECISION: u32 = 100;

pub fn describe(map: &Map, blobs: &mut Blobs) -> Value {
    let relief = Relief::new(map);
    let colours: Vec<_> = relief.cells().flat_map(|cell| relief.colour(cell)).collect();
    let sides = |cell| relief.edges(cell).map(|edge| edge.map_or(0, |edge| edge as u8));
    let edges: Vec<_> = relief.cells().map(sides).map(|[east, south]| east | south << 4).collect();
    let terrain = |cell| relief.terrain(cell).map_or(0, |terrain| terrain.index() as u8 + 1);
    let terrains: Vec<_> = relief.cells().map(terrain).collect();
    let heights = relief.cells().map(|cell| fixed(relief.height(cell).unwrap_or(0.0), HEIGHT_PRECISION));
    json!({
        "size": map.size(),
        "colours": blobs.add(&colours),
        "edges": blobs.add(&edges),
        "terrains": blobs.add(&terrains),
        "heights": blobs.add(Numbers::of_differences(heights).bytes()),
        "heightPrecision": HEIGHT_PRECISION,
        "lines": Edge::DRAWN.map(|(_, colour, width)| json!({ "colour": css(colour), "width": width })),
        "lineWidths": [Edge::THINNEST, Edge::WIDEST],
    })
}

pub fn describe_palette() -> Value {
    json!({
        "teams": palette::TEAMS.map(css),
        "outline": css(palette::OUTLINE),
        "shadow": css(palette::SHADOW),
        "roof": css(palette::ROOF),
        "deck": css(palette::DECK),
        "plank": css(palette::PLANK),
        "rail": css(palette::RAIL),
        "fallenDeck": css(palette::FALLEN_DECK),
    })
}

fn css(colour: palette::Colour) -> String {
    format!("#{:08x}", u32::from_be_bytes(colour))
}
