//! The map as format version 1 holds it.

use std::ops::Range;

use crate::error::Result;
use crate::limits::{MAX_BRIDGES, MAX_CLASSES, MAX_OBSTACLES};
use crate::map::{Class, Map, SOLID, Shape, TERRAIN_COUNT, check_height};
use crate::snapshot::codec::{Reader, ensure};

pub(in crate::snapshot) fn read(input: &mut Reader) -> Result<Map> {
    let (width, height) = (input.u32()?, input.u32()?);
    let least_runs = u64::from(width.div_ceil(256)) * u64::from(height);
    ensure(least_runs <= input.rest.len() as u64 / 6, "the map is larger than the file can hold")?;
    let mut level = Map::builder(width, height)?;
    let (rows, mut cells, mut heights) =
        (level.map.ground_rows(level.map.bounds), level.map.cells.edit(), level.map.heights.edit());
    for (_, Range { start: mut node, end }) in rows {
        while node < end {
            let (run, cell, height) = (node..node + usize::from(input.u8()?) + 1, input.u8()?, input.f32()?);
            ensure(run.end <= end && usize::from(cell & !SOLID) < TERRAIN_COUNT, "a run of cells is wrong")?;
            check_height(height)?;
            node = run.end;
            cells.run(run.clone()).fill(cell);
            heights.run(run).fill(height + 0.0);
        }
    }
    input.list(MAX_CLASSES, |input| {
        let mut class = Class::new(input.f32()?, input.f32()?).with_max_step(input.f32()?).with_height(input.f32()?);
        for factor in &mut class.factors {
            *factor = input.option(Reader::f32)?;
        }
        level.add_class(class)
    })?;
    input.list(MAX_BRIDGES, |input| {
        let bridge = level.add_bridge([input.u32()?, input.u32()?, input.u32()?, input.u32()?], input.f32()?)?;
        if input.bool()? { Ok(()) } else { level.destroy_bridge(bridge) }
    })?;
    input.list(MAX_OBSTACLES, |input| level.map.obstacles.restore(input.u32()?, input.option(read_shape)?))?;
    level.build()
}

pub(in crate::snapshot) fn read_shape(input: &mut Reader) -> Result<Shape> {
    let centre = [input.f32()?, input.f32()?];
    Ok(match input.option(Reader::f32)? {
        Some(radius) => Shape::circle(centre, radius),
        None => Shape::rectangle(centre, [input.f32()?, input.f32()?], input.f32()?),
    })
}
