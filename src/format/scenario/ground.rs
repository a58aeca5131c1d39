//! The `[map]` table: where a scenario's cells and heights come from.

use std::path::{Path, PathBuf};

use super::fields::{Field, Table};
use crate::Terrain;
use crate::format::error::{Place, Result};
use crate::format::heightmap::read_heightmap;
use crate::format::level::{Grid, Level, checked_size};
use crate::format::map_file::read_level;
use crate::format::source::{Source, read_file};

/// Files are looked for in `folder`. Without one, the scenario may name none.
pub(super) fn read_ground(map: Table, folder: Option<&Path>) -> Result<Level> {
    let map = map.only(&["tiles", "file", "heights", "heightmap", "height_unit", "water_level"])?;
    map.not_both("tiles", "file")?;
    map.not_both("heights", "heightmap")?;
    let steps = read_steps(&map, folder)?;
    let mut level = match (map.get("tiles"), map.get("file"), &steps) {
        (Some(tiles), ..) => Level::new(map.place.clone(), read_rows(tiles, "one of . # ~ : =", tile)?),
        (_, Some(file), _) => {
            let (path, bytes) = open(file, folder)?;
            read_level(&Source::decode(&bytes, Some(&path))?)?
        }
        (.., Some((_, steps))) => Level::new(map.place.clone(), Grid::filled(steps.size, Some(Terrain::GROUND))),
        _ => return Err(map.place.error("[map] needs `tiles`, `file` or `heightmap`")),
    };

    let own_heights = steps.as_ref().map(|&(field, _)| field).or(map.get("height_unit"));
    if let Some(field) = own_heights.filter(|_| level.heights.is_some()) {
        return Err(field.error(format!("`{}` cannot be used with a map whose tiles have heights", field.key())));
    }
    let unit = map.optional("height_unit", Field::precise_number)?.unwrap_or(1.0);
    if let Some((field, Grid { size: [width, height], cells })) = steps {
        let [map_width, map_height] = level.tiles.size;
        if [width, height] != level.tiles.size {
            let key = field.key();
            let cause = format!("`{key}` has {width} x {height} cells, but the map has {map_width} x {map_height}");
            return Err(field.error(cause));
        }
        level.heights = Some(cells.into_iter().map(|step| (f64::from(step) * unit) as f32).collect());
        level.place = map.get("height_unit").unwrap_or(field).place();
    }
    level.report.add_files(folder.zip(map.optional("heightmap", Field::text)?).map(|(folder, name)| folder.join(name)));
    level.water_level = map.optional("water_level", Field::number)?;
    Ok(level)
}

/// The heights as multiples of `height_unit`, with the key that gave them.
fn read_steps<'a>(map: &Table<'a>, folder: Option<&Path>) -> Result<Option<(Field<'a>, Grid<u16>)>> {
    if let Some(heights) = map.get("heights") {
        let digit = |digit: char| digit.to_digit(36).map(|value| value as u16);
        return Ok(Some((heights, read_rows(heights, "a digit from 0 to 9 or a to z", digit)?)));
    }
    map.optional("heightmap", |heightmap| {
        let (path, bytes) = open(heightmap, folder)?;
        Ok((heightmap, Place::file(&path).blame(read_heightmap(&bytes))?))
    })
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

fn open(name: Field, folder: Option<&Path>) -> Result<(PathBuf, Vec<u8>)> {
    let folder = folder.ok_or_else(|| name.error("only a scenario that is loaded from a file can name other files"))?;
    let path = folder.join(name.text()?);
    let bytes = read_file(&path).map_err(|error| name.error(format!("cannot read {}: {error}", path.display())))?;
    Ok((path, bytes))
}
