//! The benchmark formats of the Moving AI Lab: `.map` grids and `.scen` query lists.

use std::collections::BTreeSet;

use super::error::Result;
use super::level::{Grid, Level, checked_size};
use super::names::unknown;
use super::report::ReadReport;
use super::source::{Source, filled_lines};
use crate::Terrain;

const GROUND_LETTERS: [char; 3] = ['.', 'G', 'S'];
const SOLID_LETTERS: [char; 4] = ['@', 'O', 'T', 'W'];

/// One row of a `.scen` file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScenRow {
    /// The cell to start from.
    pub start: [u32; 2],
    /// The cell to reach.
    pub goal: [u32; 2],
    /// The length of the shortest 8-way path in cells, as the file states it.
    pub optimum: f64,
}

pub(super) fn read_map(source: &Source) -> Result<Level> {
    let (mut lines, mut report) = (filled_lines(source.text()), ReadReport::default());
    let grid = read_grid(source, &mut lines, &mut report)?;
    match lines.next() {
        Some((index, _)) => Err(source.at_line(index).error(format!("more rows than the height of {}", grid.size[1]))),
        None => Ok(Level { report, ..Level::new(source.whole().clone(), grid) }),
    }
}

/// Reads a header and its rows.
pub(super) fn read_grid<'a>(
    source: &Source,
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
    report: &mut ReadReport,
) -> Result<Grid<Option<Terrain>>> {
    let (mut last, [width, height]) = read_header(source, &mut *lines)?;
    // Grown row by row, so that a header cannot claim memory that the file does not fill.
    let mut cells = Vec::new();
    let mut strangers = BTreeSet::new();
    for row in 0..height {
        let Some((index, line)) = lines.next() else {
            return Err(source.at_line(last).error(format!("the map ends after {row} of its {height} rows")));
        };
        let length = line.chars().count();
        if length != width as usize {
            return Err(source.at_line(index).error(format!("this row has {length} cells, but the width is {width}")));
        }
        for (x, letter) in line.chars().enumerate() {
            let is_ground = GROUND_LETTERS.contains(&letter);
            if !is_ground && !SOLID_LETTERS.contains(&letter) && strangers.insert(letter) {
                let cause =
                    format!("{letter:?}, first at ({x}, {row}), is no letter of a Moving AI map; it counts as solid");
                report.warn(&source.at_line(index), cause);
            }
            cells.push(is_ground.then_some(Terrain::GROUND));
        }
        last = index;
    }
    Ok(Grid { size: [width, height], cells })
}

/// Reads up to the line `map`, and gives that line's index and the map's size.
fn read_header<'a>(source: &Source, lines: impl Iterator<Item = (usize, &'a str)>) -> Result<(usize, [u32; 2])> {
    const KEYS: [&str; 4] = ["type", "height", "width", "map"];
    let (mut width, mut height) = (None, None);
    for (index, line) in lines {
        let place = source.at_line(index);
        let (key, value) = line.split_once(char::is_whitespace).map_or((line, ""), |(key, rest)| (key, rest.trim()));
        let side = match (key, value) {
            ("type", "octile") => continue,
            ("type", _) => return Err(place.error(unknown("map type", value, ["octile"].into_iter()))),
            ("map", "") => {
                let (width, height) = place.blame(width.zip(height).ok_or("`width` and `height` must come first"))?;
                return Ok((index, place.blame(checked_size(width, height))?));
            }
            ("map", _) => return Err(place.error("`map` must stand on a line of its own")),
            ("width", _) => &mut width,
            ("height", _) => &mut height,
            _ => return Err(place.error(unknown("Moving AI header", &excerpt(key), KEYS.into_iter()))),
        };
        if side.replace(place.blame(whole_number(key, value))? as usize).is_some() {
            return Err(place.error(format!("`{key}` is given twice")));
        }
    }
    Err(source.whole().error("the file ends before the line `map` of a Moving AI header"))
}

/// The lines of a `.scen` file below its version, which must be 1.
pub(super) fn scen_rows(source: &Source) -> Result<impl Iterator<Item = (usize, &str)>> {
    let mut lines = filled_lines(source.text());
    let (index, header) = lines.next().unwrap_or_default();
    let cause = match header.split_whitespace().collect::<Vec<_>>()[..] {
        ["version", "1" | "1.0"] => return Ok(lines),
        ["version", "2" | "2.0"] => "a .scen file of version 2 names its own patches: give it alone".to_owned(),
        _ => format!("a .scen file begins with `version 1`, not `{}`", excerpt(header)),
    };
    Err(source.at_line(index).error(cause))
}

pub(super) fn read_scen<'a>(
    source: &Source,
    lines: impl Iterator<Item = (usize, &'a str)>,
    size: [u32; 2],
) -> Result<Vec<ScenRow>> {
    lines.map(|(index, line)| read_row(line, size).map_err(|cause| source.at_line(index).error(cause))).collect()
}

fn read_row(line: &str, size: [u32; 2]) -> Result<ScenRow, String> {
    // Counted from both ends, because the map's name may hold spaces.
    let fields: Vec<&str> = line.split_whitespace().collect();
    let [bucket, _, .., width, height, start_x, start_y, goal_x, goal_y, optimum] = fields[..] else {
        let expected = "bucket, map, width, height, start x, start y, goal x, goal y, length";
        return Err(format!("this row has {} fields, not the 9 of {expected}", fields.len()));
    };
    whole_number("the bucket", bucket)?;
    let ([width, height], [map_width, map_height]) =
        ([whole_number("the width", width)?, whole_number("the height", height)?], size);
    if [width, height] != size {
        return Err(format!("this row is for a map of {width} x {height} cells, not {map_width} x {map_height}"));
    }
    Ok(ScenRow {
        start: read_cell("the start", [start_x, start_y], size)?,
        goal: read_cell("the goal", [goal_x, goal_y], size)?,
        optimum: read_optimum(optimum)?,
    })
}

pub(super) fn read_cell(what: &str, [x, y]: [&str; 2], [width, height]: [u32; 2]) -> Result<[u32; 2], String> {
    match [whole_number(what, x)?, whole_number(what, y)?] {
        [x, y] if x < width && y < height => Ok([x, y]),
        [x, y] => Err(format!("{what} ({x}, {y}) is off the map of {width} x {height} cells")),
    }
}

pub(super) fn read_optimum(word: &str) -> Result<f64, String> {
    let length = word.parse().ok().filter(|length: &f64| length.is_finite());
    length.ok_or_else(|| format!("the length must be a number, not `{}`", excerpt(word)))
}

pub(super) fn whole_number(what: &str, word: &str) -> Result<u32, String> {
    word.parse().map_err(|_| format!("{what} must be a whole number from 0 to {}, not `{}`", u32::MAX, excerpt(word)))
}

/// Enough of a line to recognise it by.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}
