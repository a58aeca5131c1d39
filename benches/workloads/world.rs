//! A generated 2.5D world: roads, rough ground, plateaus with ramps, rivers, bridges and buildings.

use fastrand::Rng;
use warpath::{Axis, Class, Map, MapBuilder, Shape, Terrain};

use super::{RADIUS, Result};

/// The distance between roads. A river runs through every third column of blocks.
const BLOCK: u32 = 64;
const BUILDINGS_ON_512: u64 = 500;

/// A square world of whole blocks with one class. Its side is `side` rounded up.
pub fn generate(side: u32) -> Result<Map> {
    let (blocks, mut rng) = (side.div_ceil(BLOCK), Rng::with_seed(3));
    let side = blocks * BLOCK;
    let mut level = Map::builder(side, side)?;
    for (column, row) in (0..blocks).flat_map(|row| (0..blocks).map(move |column| (column, row))) {
        lay_block(&mut level, [column * BLOCK, row * BLOCK], column % 3 == 2, &mut rng)?;
    }
    for _ in 0..BUILDINGS_ON_512 * u64::from(side).pow(2) / (512 * 512) {
        let (at, size) = ([(); 2].map(|()| rng.f32() * side as f32), [(); 2].map(|()| 2.0 + 3.0 * rng.f32()));
        level.place_obstacle(Shape::rectangle(at, size, 180.0 * rng.f32()))?;
    }
    level.add_class(Class::new(RADIUS, 4.0).with_speed_on(Terrain::ROUGH, 0.6).with_speed_on(Terrain::ROAD, 1.4))?;
    Ok(level.build()?)
}

fn lay_block(level: &mut MapBuilder, [x, y]: [u32; 2], has_river: bool, rng: &mut Rng) -> Result<()> {
    let mut patch = || [x + rng.u32(16..32), y + rng.u32(16..32), rng.u32(12..28), rng.u32(12..28)];
    level.set_terrain(patch(), Terrain::ROUGH)?;
    level.set_terrain([x, y + 4, BLOCK, 4], Terrain::ROAD)?;
    level.set_terrain([x + 4, y, 4, BLOCK], Terrain::ROAD)?;
    if has_river {
        level.set_terrain([x + 28, y, 8, BLOCK], Terrain::WATER)?;
        level.set_height([x + 28, y, 8, BLOCK], -1.0)?;
        level.add_bridge([x + 28, y + 2, 8, 8], 0.0)?;
    } else {
        let plateau @ [left, top, ..] = patch();
        level.set_height(plateau, 2.0)?;
        level.add_ramp([left - 6, top + 3, 6, 5], Axis::X)?;
    }
    Ok(())
}
