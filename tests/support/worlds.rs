//! Random maps, and the parts that they are made of.

use std::sync::LazyLock;

use warpath::{Axis, Class, ClassId, Map, MapBuilder, Query, Shape, Terrain};

use super::seeds::{Rng, between, one_in, pick};

/// From a ninth of a cell to five cells wide, with both odd and even widths and exact fits.
pub const RADII: [f32; 10] = [0.17, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0, 1.3, 1.8, 2.5];

pub static TERRAINS: LazyLock<[Terrain; 5]> =
    LazyLock::new(|| [Terrain::GROUND, Terrain::WATER, Terrain::ROUGH, Terrain::ROAD, Terrain::custom(3).unwrap()]);

/// Level ground with walls, rooms and rubble. It has a class for each radius.
pub fn flat_world(rng: &mut Rng, size: [u32; 2], radii: &[f32]) -> Map {
    let mut level = Map::builder(size[0], size[1]).unwrap();
    add_walls(rng, &mut level, size, 1.0);
    for &radius in radii {
        level.add_class(Class::new(radius, between(rng, 2.0, 6.0))).unwrap();
    }
    level.build().unwrap()
}

/// Walls, plateaus with ramps, terrains, decks up to four deep and turned obstacles. It has a class
/// for each radius, with a step, a height and factors of its own, and some with a slope or a wall radius.
pub fn layered_world(rng: &mut Rng, size: [u32; 2], radii: &[f32]) -> Map {
    let mut level = Map::builder(size[0], size[1]).unwrap();
    add_walls(rng, &mut level, size, 0.3);
    let share = |rng: &mut Rng, cells_each: u32| rng.u32(..=1 + size[0] * size[1] / cells_each);
    for _ in 0..share(rng, 250) {
        let longest = pick(rng, &[[12, 12], [40, 3], [3, 40]]);
        level.set_terrain(random_rect(rng, size, longest), random_terrain(rng)).unwrap();
    }
    for _ in 0..share(rng, 500) {
        let (rect, height) = (random_rect(rng, size, [18, 18]), pick(rng, &[-1.0, 0.25, 0.5, 1.0, 1.5, 3.0]));
        level.set_height(rect, height).unwrap();
        add_ramp_beside(rng, &mut level, size, rect);
    }
    for _ in 0..share(rng, 900) {
        add_decks(rng, &mut level, size);
    }
    for _ in 0..share(rng, 150) {
        level.place_obstacle(random_shape(rng, size)).unwrap();
    }
    for &radius in radii {
        level.add_class(random_class(rng, radius)).unwrap();
    }
    level.build().unwrap()
}

/// A flat or a layered world of up to three frames a side, with one small class and one of any size.
pub fn any_world(rng: &mut Rng) -> Map {
    let size = [rng.u32(20..=96), rng.u32(20..=96)];
    let radii = [pick(rng, &RADII[..4]), pick(rng, &RADII)];
    if one_in(rng, 3) { flat_world(rng, size, &radii) } else { layered_world(rng, size, &radii) }
}

pub fn class_ids(map: &Map) -> Vec<ClassId> {
    map.classes().map(|(id, _)| id).collect()
}

/// Anywhere on the map, clear or not.
pub fn random_point(rng: &mut Rng, size: [u32; 2]) -> [f32; 2] {
    size.map(|side| between(rng, 0.0, side as f32 - 0.01))
}

/// Between any two points, some with a range and some exact.
pub fn random_queries(rng: &mut Rng, map: &Map, classes: &[ClassId], count: usize) -> Vec<Query> {
    let query = |_| {
        let query = Query::new(pick(rng, classes), random_point(rng, map.size()), random_point(rng, map.size()));
        query.within(pick(rng, &[0.0, 0.0, 0.0, 5.0])).exact(one_in(rng, 10))
    };
    (0..count).map(query).collect()
}

pub fn random_rect(rng: &mut Rng, size: [u32; 2], longest: [u32; 2]) -> [u32; 4] {
    let [width, height] = [0, 1].map(|axis| rng.u32(1..=longest[axis].min(size[axis])));
    [rng.u32(..=size[0] - width), rng.u32(..=size[1] - height), width, height]
}

pub fn random_shape(rng: &mut Rng, size: [u32; 2]) -> Shape {
    let centre = random_point(rng, size);
    shape_at(rng, centre)
}

/// One that holds a point. Some cover whole cells, as a house or a tree does.
pub fn shape_at(rng: &mut Rng, centre: [f32; 2]) -> Shape {
    match rng.u32(..5) {
        4 => Shape::rectangle(centre.map(|value| value.floor() + 0.5), [1.0, 1.0], pick(rng, &[0.0, 90.0])),
        0 => Shape::circle(centre, between(rng, 0.1, 2.5)),
        1 => Shape::rectangle(centre.map(|value| value.floor() + 0.5), [3.0, 3.0], 0.0),
        _ => Shape::rectangle(centre, [between(rng, 0.1, 8.0), between(rng, 0.1, 3.0)], between(rng, 0.0, 360.0)),
    }
}

pub fn random_terrain(rng: &mut Rng) -> Terrain {
    pick(rng, &*TERRAINS)
}

fn random_class(rng: &mut Rng, radius: f32) -> Class {
    let factors: [&[f32]; 5] = [&[1.0], &[0.0, 0.0, 0.4], &[0.5, 0.7, 1.0], &[1.0, 1.5, 2.0], &[0.0, 0.25, 1.0]];
    let class = Class::new(radius, between(rng, 2.0, 6.0))
        .with_max_step(pick(rng, &[0.3, 0.5, 0.5, 1.0]))
        .with_height(pick(rng, &[1.0, 2.0, 2.0, 3.5]));
    let class = if one_in(rng, 4) { class.with_max_slope(pick(rng, &[10.0, 20.0, 30.0])) } else { class };
    let class =
        if one_in(rng, 5) { class.with_wall_radius(radius * pick(rng, &[0.5, 0.5, 0.75, 1.25])) } else { class };
    TERRAINS.into_iter().zip(factors).fold(class, |class, (terrain, of)| class.with_speed_on(terrain, pick(rng, of)))
}

fn add_walls(rng: &mut Rng, level: &mut MapBuilder, size: [u32; 2], density: f32) {
    let cells = (size[0] * size[1]) as f32 * density;
    for (longest, cells_each) in [([1, 1], 15.0), ([6, 6], 150.0), ([40, 1], 300.0), ([1, 40], 300.0)] {
        let count = if one_in(rng, 3) { 0 } else { rng.u32(..=(cells / cells_each) as u32) };
        for _ in 0..count {
            level.set_solid(random_rect(rng, size, longest), true).unwrap();
        }
    }
    for _ in 0..rng.u32(..4) {
        let [x, y, width, height] = random_rect(rng, size, [24, 24]);
        level.set_solid([x, y, width, height], true).unwrap();
        // An inside with no cells is refused, which leaves a plain block.
        _ = level.set_solid([x + 1, y + 1, width.saturating_sub(2), height.saturating_sub(2)], false);
    }
    for _ in 0..(cells / 400.0) as u32 {
        level.set_solid(random_rect(rng, size, [6, 6]), false).unwrap();
    }
}

/// The cells next to one side of `rect`, for `length` cells outward, if they are on the map.
fn beside(rng: &mut Rng, size: [u32; 2], rect: [u32; 4], length: u32) -> Option<([u32; 4], Axis)> {
    let (along, across, axis) = pick(rng, &[(0, 1, Axis::X), (1, 0, Axis::Y)]);
    let mut next = rect;
    next[along] = if rng.bool() { rect[along] + rect[along + 2] } else { rect[along].checked_sub(length)? };
    next[along + 2] = length;
    next[across + 2] = rect[across + 2].min(rng.u32(1..=10));
    (next[along] + length <= size[along]).then_some((next, axis))
}

fn add_ramp_beside(rng: &mut Rng, level: &mut MapBuilder, size: [u32; 2], rect: [u32; 4]) {
    let length = rng.u32(1..=8);
    if let Some((ramp, axis)) = beside(rng, size, rect, length) {
        level.add_ramp(ramp, axis).unwrap();
    }
}

/// A stack of decks over water or open ground, each with a landing and a ramp up to it.
fn add_decks(rng: &mut Rng, level: &mut MapBuilder, size: [u32; 2]) {
    let longest = pick(rng, &[[24, 7], [7, 24], [10, 10]]);
    let rect = random_rect(rng, size, longest);
    if one_in(rng, 3) {
        level.set_terrain(rect, Terrain::WATER).unwrap();
    }
    let mut height = pick(rng, &[0.25, 1.0, 2.0, 2.5]);
    for _ in 0..pick(rng, &[1, 1, 2, 4]) {
        level.add_bridge(rect, height).unwrap();
        for _ in 0..2 {
            let length = rng.u32(1..=6);
            let Some((landing, _)) = beside(rng, size, rect, length) else { continue };
            if one_in(rng, 4) {
                level.add_bridge(landing, height - 0.25).unwrap();
            } else {
                level.set_height(landing, height).unwrap();
                add_ramp_beside(rng, level, size, landing);
            }
        }
        height += pick(rng, &[1.0, 2.0, 2.5]);
    }
}
