//! The map's part of a snapshot.

use std::hash::Hasher;

use super::codec::{Reader, Sink, ensure};
use super::passages;
use crate::error::Result;
use crate::hash::Mixer;
use crate::limits::{MAX_BRIDGES, MAX_CLASSES, MAX_GATE_TEAMS, MAX_OBSTACLES};
use crate::map::{Class, Handling, Map, ObstacleSlot, SOLID, TERRAIN_COUNT, check_height};

impl Map {
    /// A hash of all that a snapshot holds of the map.
    pub(crate) fn checksum(&self) -> u64 {
        let cells = *self.cells_checksum.get_or_init(|| {
            let mut mixer = Mixer::default();
            write_cells(&mut mixer, self);
            mixer.finish()
        });
        let mut mixer = Mixer::default();
        mixer.word(cells);
        write_features(&mut mixer, self);
        // Unit ids derive from this hash, so it must stay what it is in saved games of version 1.
        if has_additions(self) {
            write_additions(&mut mixer, self);
        }
        mixer.finish()
    }
}

pub(super) fn write(out: &mut impl Sink, map: &Map) {
    write_cells(out, map);
    write_features(out, map);
    write_additions(out, map);
}

/// Runs of equal cells within each row.
fn write_cells(out: &mut impl Sink, map: &Map) {
    let [width, height] = map.size();
    out.u32(width);
    out.u32(height);
    for y in 0..height as i32 {
        let first = map.ground_node(glam::IVec2::new(0, y)) as usize;
        let mut row = map.cells[first..][..width as usize].iter().zip(&map.heights[first..]).peekable();
        while let Some(cell) = row.next() {
            let more = std::iter::from_fn(|| row.next_if_eq(&cell)).take(u8::MAX.into()).count();
            out.u8(more as u8);
            out.u8(*cell.0);
            out.f32(*cell.1);
        }
    }
}

fn write_features(out: &mut impl Sink, map: &Map) {
    out.list(&map.classes, |out, (_, class)| {
        [class.radius, class.speed, class.max_step, class.height].into_iter().for_each(|value| out.f32(value));
        class.factors.into_iter().for_each(|factor| out.option(factor, Sink::f32));
    });
    out.list(&map.bridges, |out, bridge| {
        bridge.rect().into_iter().for_each(|value| out.u32(value));
        out.f32(bridge.height);
        out.u8(bridge.intact.into());
    });
    out.list(map.obstacles.slots(), |out, slot| {
        out.u32(slot.generation);
        out.option(slot.shape, Sink::shape);
    });
}

/// Whether the map holds anything that format version 1 cannot.
fn has_additions(map: &Map) -> bool {
    map.classes.iter().any(|(_, class)| !class.handling.is_default())
        || map.obstacles.has_gates()
        || passages::are_used(map)
}

fn write_additions(out: &mut impl Sink, map: &Map) {
    for (_, Class { handling, .. }) in &map.classes {
        [handling.mass, handling.acceleration, handling.turn_rate]
            .into_iter()
            .for_each(|value| out.option(value, Sink::f32));
        out.f32(handling.turn_radius);
        out.f32(handling.reverse_speed);
        out.u8(handling.flying.into());
    }
    out.list(map.obstacles.gates().collect::<Vec<_>>(), |out, (slot, teams)| {
        out.u32(slot);
        out.list(teams, |out, &team| out.u32(team));
    });
    passages::write(out, map);
}

fn read_additions(input: &mut Reader, map: &mut Map) -> Result<()> {
    // A class's id depends on its handling, so each is added anew.
    for (_, class) in std::mem::take(&mut map.classes) {
        let handling = Handling {
            mass: input.option(Reader::f32)?,
            acceleration: input.option(Reader::f32)?,
            turn_rate: input.option(Reader::f32)?,
            turn_radius: input.f32()?,
            reverse_speed: input.f32()?,
            flying: input.bool()?,
        };
        map.add_class(Class { handling, ..class })?;
    }
    input.list(MAX_OBSTACLES, |input| {
        let (slot, teams) = (input.u32()?, input.list(MAX_GATE_TEAMS, Reader::u32)?);
        let stands = map.obstacles.slots().get(slot as usize).is_some_and(|slot| slot.shape.is_some());
        ensure(stands, "a gate is no obstacle").map(|()| map.obstacles.set_teams(slot, &teams))
    })?;
    passages::read(input, map)
}

pub(super) fn read(input: &mut Reader) -> Result<Map> {
    let (width, height) = (input.u32()?, input.u32()?);
    let least_runs = u64::from(width.div_ceil(256)) * u64::from(height);
    ensure(least_runs <= input.rest.len() as u64 / 6, "the map is larger than the file can hold")?;
    let mut level = Map::builder(width, height)?;
    for y in 0..height as i32 {
        let mut node = level.map.ground_node(glam::IVec2::new(0, y)) as usize;
        let end = node + width as usize;
        while node < end {
            let (run, cell, height) = (node..node + usize::from(input.u8()?) + 1, input.u8()?, input.f32()?);
            ensure(run.end <= end && usize::from(cell & !SOLID) < TERRAIN_COUNT, "a run of cells is wrong")?;
            check_height(height)?;
            node = run.end;
            level.map.cells[run.clone()].fill(cell);
            level.map.heights[run].fill(height + 0.0);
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
    input.list(MAX_OBSTACLES, |input| {
        let slot = ObstacleSlot { generation: input.u32()?, shape: input.option(Reader::shape)? };
        level.map.obstacles.restore(slot)
    })?;
    read_additions(input, &mut level.map)?;
    level.build()
}
