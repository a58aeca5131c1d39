//! Maps that are hard to build or to edit.

use std::ops::Range;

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

/// Open ground with solid blocks on about a ninth of it.
pub fn town(side: u32) -> Result<Map> {
    const PLOT: u32 = 32;
    const BLOCK_SIDES: Range<u32> = 6..16;
    let (mut level, mut rng) = (Map::builder(side, side)?, Rng::with_seed(10));
    for plot in 0..(side / PLOT).pow(2) {
        let [width, height] = [(); 2].map(|()| rng.u32(BLOCK_SIDES));
        let [x, y] = [plot % (side / PLOT), plot / (side / PLOT)].map(|place| place * PLOT);
        level.set_solid([x + rng.u32(1..PLOT - width), y + rng.u32(1..PLOT - height), width, height], true)?;
    }
    with_vehicle(level)
}

/// Open ground that a wall at `x` parts from north to south, but for the rows of one gate.
pub fn walled(side: u32, x: u32, gate: Range<u32>) -> Result<Map> {
    const THICKNESS: u32 = 2;
    let mut level = Map::builder(side, side)?;
    level.set_solid([x, 0, THICKNESS, gate.start], true)?;
    level.set_solid([x, gate.end, THICKNESS, side - gate.end], true)?;
    with_vehicle(level)
}

/// Corridors 7 cells wide, with one way between any two places.
pub fn maze(side: u32) -> Result<Map> {
    const PITCH: u32 = 8;
    let (mut level, mut rng, rooms) = (Map::builder(side, side)?, Rng::with_seed(11), side / PITCH);
    level.set_solid([0, 0, side, side], true)?;
    let (mut seen, mut trail) = (vec![false; (rooms * rooms) as usize], vec![[0, 0]]);
    while let Some(&[x, y]) = trail.last() {
        seen[(y * rooms + x) as usize] = true;
        let around = [[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]].into_iter();
        let unseen: Vec<_> =
            around.filter(|&[x, y]| x < rooms && y < rooms && !seen[(y * rooms + x) as usize]).collect();
        let Some(next) = rng.choice(unseen) else {
            trail.pop();
            continue;
        };
        let [width, height] = [x.abs_diff(next[0]), y.abs_diff(next[1])].map(|step| (step + 1) * PITCH - 1);
        level.set_solid([x.min(next[0]) * PITCH, y.min(next[1]) * PITCH, width, height], false)?;
        trail.push(next);
    }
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
