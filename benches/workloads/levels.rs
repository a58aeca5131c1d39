//! Maps that are hard to build or to edit.

use fastrand::Rng;
use warpath::{Class, Map, MapBuilder, Terrain};

use super::Result;

/// One, two and three cells wide, so that no two share their navigation data.
const RADII: [f32; 3] = [0.4, 0.9, 1.4];
const ROUGH_SHARE: f32 = 0.4;
const DECK_HEIGHT: f32 = 3.0;

pub fn open_ground(side: u32) -> Result<Map> {
    with_vehicle(Map::builder(side, side)?)
}

/// Open ground on which cells are rough at random.
pub fn speckled(side: u32) -> Result<Map> {
    let mut rng = Rng::with_seed(7);
    let terrain = |_| if rng.f32() < ROUGH_SHARE { Terrain::ROUGH } else { Terrain::GROUND };
    let terrains: Vec<_> = (0..side * side).map(terrain).collect();
    with_vehicle(Map::builder(side, side)?.terrains(&terrains)?)
}

/// Open ground under one deck that covers all of it.
pub fn decked(side: u32) -> Result<Map> {
    let mut level = Map::builder(side, side)?;
    level.add_bridge([0, 0, side, side], DECK_HEIGHT)?;
    with_vehicle(level)
}

/// Two more classes like a map's first, which is the smallest.
pub fn larger_classes(first: &Class) -> impl Iterator<Item = Class> {
    let like_first = |class: Class, terrain| class.with_speed_on(terrain, first.speed_on(terrain));
    let larger = RADII.into_iter().skip(1).map(|radius| Class::new(radius, first.speed()));
    larger.map(move |class| [Terrain::ROUGH, Terrain::ROAD].into_iter().fold(class, like_first))
}

fn with_vehicle(mut level: MapBuilder) -> Result<Map> {
    level.add_class(Class::new(RADII[0], 5.0).with_speed_on(Terrain::ROUGH, 0.4).with_speed_on(Terrain::ROAD, 1.5))?;
    Ok(level.build()?)
}
