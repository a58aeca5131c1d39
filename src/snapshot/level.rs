//! The map's part of a snapshot. Each version holds the sections of the one before, and adds its own.

use std::hash::Hasher;

use super::codec::{Reader, Sink, ensure};
use super::{passages, v1, v2};
use crate::error::{Error, Result};
use crate::hash::Mixer;
use crate::limits::MAX_GATE_TEAMS;
use crate::map::{Bridge, Class, Edit, LOW, Map, Obstacle, Slot};

impl Map {
    /// A hash of all that a snapshot holds of the map. Each part keeps its own hash, so this costs
    /// what was edited since the last call.
    pub(crate) fn checksum(&self) -> u64 {
        let mut mixer = Mixer::default();
        self.size().into_iter().for_each(|side| mixer.u32(side));
        mixer.word(self.cells_checksum());
        write_classes(&mut mixer, self);
        for (_, class) in &self.classes {
            write_handling(&mut mixer, class);
            write_footing(&mut mixer, class);
        }
        mixer.word(self.bridges.hash(|out, bridges| write_bridges(out, bridges)));
        mixer.word(self.obstacles.slots().hash(|out, slot| {
            write_obstacle_slot(out, slot);
            if let Some(obstacle) = &slot.value {
                out.option(obstacle.open_to(), write_teams);
                write_properties(out, obstacle);
            }
        }));
        mixer.word(self.links.hash(|out, links| {
            passages::write_links(out, links);
            passages::write_capacities(out, links);
        }));
        mixer.word(self.avoidances.hash(passages::write_avoidances));
        mixer.finish()
    }

    /// What the ids of a new simulation's units derive from: a hash of what versions 1 and 2 hold. It
    /// stays as it is, so that the same calls give the same ids as in games that those have saved.
    pub(crate) fn id_seed(&self) -> u32 {
        let (mut cells, mut mixer) = (Mixer::default(), Mixer::default());
        write_cells(&mut cells, self);
        mixer.word(cells.finish());
        write_features(&mut mixer, self);
        let has_handling = self.classes.iter().any(|(_, class)| !class.handling.is_default());
        if has_handling || gates(self).next().is_some() || passages::are_used(self) {
            self.classes.iter().for_each(|(_, class)| write_handling(&mut mixer, class));
            write_passages(&mut mixer, self);
        }
        mixer.finish() as u32
    }
}

pub(super) fn write(out: &mut impl Sink, map: &Map) {
    write_cells(out, map);
    write_features(out, map);
    for (_, class) in &map.classes {
        write_handling(out, class);
        write_footing(out, class);
    }
    write_passages(out, map);
    passages::write_capacities(out, &map.links);
    map.obstacles.iter().for_each(|(_, obstacle)| write_properties(out, obstacle));
    write_low_cells(out, map);
}

pub(super) fn read(input: &mut Reader) -> Result<Map> {
    let mut map = v1::level::read(input)?;
    v2::level::amend_classes(&mut map, |class| {
        let handling = v2::level::read_handling(input)?;
        Ok(Class { handling, wall_radius: input.option(Reader::f32)?, max_slope: input.option(Reader::f32)?, ..class })
    })?;
    v2::level::read_passages(input, &mut map)?;
    passages::read_capacities(input, &mut map)?;
    for slot in 0..map.obstacles.slots().len() as u32 {
        if let Some(obstacle) = map.obstacles.in_slot(slot) {
            map.obstacles.replace(slot, read_properties(input, &map, obstacle.clone())?);
        }
    }
    read_low_cells(input, &mut map).map(|()| map)
}

/// Runs of equal cells within each row.
fn write_cells(out: &mut impl Sink, map: &Map) {
    map.size().into_iter().for_each(|side| out.u32(side));
    for (_, nodes) in map.ground_rows(map.bounds) {
        let mut row = map.cells[nodes.clone()].iter().map(|cell| cell & !LOW).zip(&map.heights[nodes]).peekable();
        while let Some(cell) = row.next() {
            let more = std::iter::from_fn(|| row.next_if_eq(&cell)).take(u8::MAX.into()).count();
            out.u8(more as u8);
            out.u8(cell.0);
            out.f32(*cell.1);
        }
    }
}

/// Runs within each row.
fn write_low_cells(out: &mut impl Sink, map: &Map) {
    let mut runs = Vec::new();
    for (mut first, nodes) in map.ground_rows(map.bounds) {
        for run in map.cells[nodes].chunk_by(|a, b| (a ^ b) & LOW == 0) {
            runs.extend((run[0] & LOW != 0).then_some([first.x as u32, first.y as u32, run.len() as u32]));
            first.x += run.len() as i32;
        }
    }
    out.list(runs, |out, run| run.into_iter().for_each(|value| out.u32(value)));
}

fn read_low_cells(input: &mut Reader, map: &mut Map) -> Result<()> {
    let mut last_end = (0, 0);
    let runs = input.list(map.bounds.count(), |input| {
        let (x, y, length) = (input.u32()?, input.u32()?, input.u32()?);
        ensure(
            std::mem::replace(&mut last_end, (y, x.saturating_add(length))) <= (y, x),
            "low cells are out of order",
        )?;
        map.apply(Edit::Low([x, y, length, 1], true)).map(drop)
    });
    runs.map(drop)
}

fn write_features(out: &mut impl Sink, map: &Map) {
    write_classes(out, map);
    write_bridges(out, &map.bridges);
    out.list(map.obstacles.slots().iter(), write_obstacle_slot);
}

fn write_classes(out: &mut impl Sink, map: &Map) {
    out.list(&map.classes, |out, (_, class)| {
        [class.radius, class.speed, class.max_step, class.height].into_iter().for_each(|value| out.f32(value));
        class.factors.into_iter().for_each(|factor| out.option(factor, Sink::f32));
    });
}

fn write_handling(out: &mut impl Sink, Class { handling, .. }: &Class) {
    [handling.mass, handling.acceleration, handling.turn_rate]
        .into_iter()
        .for_each(|value| out.option(value, Sink::f32));
    out.f32(handling.turn_radius);
    out.f32(handling.reverse_speed);
    out.u8(handling.flying.into());
}

fn write_footing(out: &mut impl Sink, class: &Class) {
    [class.wall_radius, class.max_slope].into_iter().for_each(|value| out.option(value, Sink::f32));
}

fn write_bridges(out: &mut impl Sink, bridges: &[Bridge]) {
    out.list(bridges, |out, bridge| {
        bridge.rect().into_iter().for_each(|value| out.u32(value));
        out.f32(bridge.height);
        out.u8(bridge.intact.into());
    });
}

fn write_obstacle_slot(out: &mut impl Sink, slot: &Slot<Obstacle>) {
    out.u32(slot.generation);
    out.option(slot.value.as_ref().map(|obstacle| obstacle.shape), Sink::shape);
}

fn gates(map: &Map) -> impl Iterator<Item = (u32, &[u32])> {
    map.obstacles.iter().filter_map(|(slot, obstacle)| Some((slot, obstacle.open_to()?)))
}

fn write_teams(out: &mut impl Sink, teams: &[u32]) {
    out.list(teams, |out, &team| out.u32(team));
}

fn write_passages(out: &mut impl Sink, map: &Map) {
    out.list(gates(map).collect::<Vec<_>>(), |out, (slot, teams)| {
        out.u32(slot);
        write_teams(out, teams);
    });
    passages::write_links(out, &map.links);
    passages::write_avoidances(out, &map.avoidances);
}

fn write_properties(out: &mut impl Sink, obstacle: &Obstacle) {
    out.u32(obstacle.layer() as u32);
    out.option(obstacle.hidden_from.as_deref(), write_teams);
    out.option(obstacle.breach, Sink::f32);
    out.u8(obstacle.low.into());
    out.u8(obstacle.walkable.into());
}

fn read_properties(input: &mut Reader, map: &Map, mut obstacle: Obstacle) -> Result<Obstacle> {
    if let Some(index) = (input.u32()? as usize).checked_sub(1) {
        let bridge = map.bridges.get(index).ok_or_else(|| Error::invalid("an obstacle's bridge does not exist"))?;
        obstacle = obstacle.on_bridge(map.bridge_id(index, bridge));
    }
    if let Some(teams) = input.option(|input| input.list(MAX_GATE_TEAMS, Reader::u32))? {
        obstacle = obstacle.with_hidden_from(&teams);
    }
    let obstacle =
        Obstacle { breach: input.option(Reader::f32)?, low: input.bool()?, walkable: input.bool()?, ..obstacle };
    obstacle.check().and(map.check_footing(&obstacle)).map(|()| obstacle)
}
