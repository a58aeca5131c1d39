//! The `[map]` table: where a scenario's cells and heights come from.

use std::path::{Path, PathBuf};

use super::fields::{Field, Table};
use crate::Terrain;
use crate::format::error::{Place, Result};
use crate::format::heightmap::{read_png, read_raw};
use crate::format::level::{Grid, Level, checked_size};
use crate::format::map_file::read_level;
use crate::format::names::lookalike;
use crate::format::source::{Source, has_ending, path_beside, read_file_for};

const KEYS: [&str; 10] = [
    "tiles",
    "file",
    "project",
    "heights",
    "heightmap",
    "heightmap_size",
    "flip_y",
    "height_unit",
    "height_offset",
    "water_level",
];

/// Files are looked for beside `scenario`. Without that, it may name none.
pub(super) fn read_ground(map: Table, scenario: Option<&Path>) -> Result<Level> {
    let map = map.only(&KEYS)?;
    map.not_both("tiles", "file")?;
    map.not_both("heights", "heightmap")?;
    map.only_with("file", &["project"])?;
    map.only_with("heightmap", &["heightmap_size", "flip_y"])?;
    let steps = read_steps(&map, scenario)?;
    let load = |name: Field| Source::load_for(&name.place(), &path_of(name, scenario)?);
    let mut level = match (map.get("tiles"), map.get("file"), &steps) {
        (Some(tiles), ..) => Level::new(map.place.clone(), read_rows(tiles, "one of . # ~ : =", tile)?),
        (_, Some(file), _) => read_level(&load(file)?, map.optional("project", load)?.as_ref())?,
        (.., Some((_, steps))) => Level::new(map.place.clone(), Grid::filled(steps.size, Some(Terrain::GROUND))),
        _ => return Err(map.place.error("[map] needs `tiles`, `file` or `heightmap`")),
    };
    lay_heights(&mut level, &map, steps)?;
    level.report.add_files(map.optional("heightmap", |name| path_of(name, scenario))?);
    level.water_level = map.optional("water_level", Field::number)?;
    Ok(level)
}

fn lay_heights(level: &mut Level, map: &Table, steps: Option<(Field, Grid<u16>)>) -> Result<()> {
    let scale = map.get("height_unit").or(map.get("height_offset"));
    let own_heights = steps.as_ref().map(|&(field, _)| field).or(scale);
    if let Some(field) = own_heights.filter(|_| level.heights.is_some()) {
        return Err(field.error(format!("`{}` cannot be used with a map whose tiles have heights", field.key())));
    }
    let unit = map.optional("height_unit", Field::precise_number)?.unwrap_or(1.0);
    let offset = map.optional("height_offset", Field::precise_number)?.unwrap_or(0.0);
    let Some((field, Grid { size: [width, height], cells })) = steps else {
        let stray = map.get("height_offset");
        return stray.map_or(Ok(()), |stray| Err(stray.error("`height_offset` needs `heights` or `heightmap`")));
    };
    let [map_width, map_height] = level.tiles.size;
    if [width, height] != level.tiles.size {
        let key = field.key();
        return Err(
            field.error(format!("`{key}` has {width} x {height} cells, but the map has {map_width} x {map_height}"))
        );
    }
    level.heights = Some(cells.into_iter().map(|step| (f64::from(step) * unit + offset) as f32).collect());
    level.place = scale.unwrap_or(field).place();
    Ok(())
}

/// The heights as multiples of `height_unit`, with the key that gave them.
fn read_steps<'a>(map: &Table<'a>, scenario: Option<&Path>) -> Result<Option<(Field<'a>, Grid<u16>)>> {
    if let Some(heights) = map.get("heights") {
        let digit = |digit: char| digit.to_digit(36).map(|value| value as u16);
        return Ok(Some((heights, read_rows(heights, "a digit from 0 to 9 or a to z", digit)?)));
    }
    map.optional("heightmap", |name| Ok((name, read_heightmap(map, name, &path_of(name, scenario)?)?)))
}

fn read_heightmap(map: &Table, name: Field, path: &Path) -> Result<Grid<u16>> {
    let size = map.optional("heightmap_size", |size| size.list("[width, height]", Field::whole))?;
    let bytes = read_file_for(&name.place(), path)?;
    let read = if has_ending(path, &["raw", "r16"]) { read_raw(&bytes, size) } else { read_png(&bytes) };
    let mut grid = Place::file(path).blame(read)?;
    if size.is_some_and(|size| size != grid.size) {
        return Err(map.need("heightmap_size")?.must_be(&format!("the image's own {:?}", grid.size)));
    }
    if map.is_set("flip_y")? {
        grid.cells = grid.cells.rchunks(grid.size[0] as usize).flatten().copied().collect();
    }
    Ok(grid)
}

fn tile(symbol: char) -> Option<Option<Terrain>> {
    match symbol {
        '.' => Some(Some(Terrain::GROUND)),
        '~' => Some(Some(Terrain::WATER)),
        ':' => Some(Some(Terrain::ROUGH)),
        '=' => Some(Some(Terrain::ROAD)),
        '#' => Some(None),
        _ => None,
    }
}

fn read_rows<T>(field: Field, expected: &str, cell: impl Fn(char) -> Option<T>) -> Result<Grid<T>> {
    let (rows, key) = (field.rows()?, field.key());
    let width = rows.clone().next().map_or(0, |(_, row)| row.chars().count());
    let size = field.blame(checked_size(width, rows.clone().count()))?;
    let mut cells = Vec::new();
    for (place, row) in rows {
        let length = row.chars().count();
        if let Some(fault) = row.chars().find_map(lookalike) {
            return Err(place.error(format!("this row of `{key}` has {fault}")));
        }
        if length != width {
            return Err(place.error(format!("this row of `{key}` has {length} cells, but the first has {width}")));
        }
        for (x, symbol) in row.chars().enumerate() {
            let unknown = || place.error(format!("{symbol:?} at x = {x} in `{key}` is not {expected}"));
            cells.push(cell(symbol).ok_or_else(unknown)?);
        }
    }
    Ok(Grid { size, cells })
}

fn path_of(name: Field, scenario: Option<&Path>) -> Result<PathBuf> {
    let scenario =
        scenario.ok_or_else(|| name.error("only a scenario that is loaded from a file can name other files"))?;
    Ok(path_beside(scenario, name.text()?))
}
