//! The dynamic runs of the Grid-based Path Planning Competition: a `.scen` file of version 2, and its patches.

use std::path::Path;

use super::benchmark::{benchmark_class, query_of};
use super::error::Result;
use super::level::{Grid, Level, checked_size};
use super::moving_ai::{ScenRow, excerpt, read_cell, read_grid, read_optimum, whole_number};
use super::report::ReadReport;
use super::source::{Source, filled_lines, path_beside};
use crate::{ClassId, Map, Planner, Query, Terrain};

/// A short file can lay a large patch very often. This many cells take a few seconds.
const MAX_PATCHED_CELLS: u64 = 1 << 31;
const MAX_EDITS: usize = 1 << 24;

type Cells = Grid<Option<Terrain>>;

/// A run of the competition's dynamic track: queries, and patches of the map between them.
///
/// The map has one class, of radius 0.4 and speed 1, so the cost of a path is its length.
#[derive(Clone, Debug)]
pub struct DynamicRun {
    map: Map,
    stages: Vec<Stage>,
    report: ReadReport,
}

/// The changes to the map of a [`DynamicRun`] up to some queries, and those queries.
#[derive(Clone, Debug, Default)]
pub struct Stage {
    /// Stretches of cells, each with whether it becomes solid.
    edits: Vec<([u32; 4], bool)>,
    rows: Vec<ScenRow>,
    queries: Vec<Query>,
}

impl DynamicRun {
    /// Reads a `.scen` file of version 2, and the file of patches that it names.
    ///
    /// # Errors
    /// If either cannot be read or is malformed, or the map passes a [limit](crate::limits).
    pub fn load(scen: impl AsRef<Path>) -> Result<Self> {
        let source = Source::load(scen.as_ref())?;
        let mut lines = filled_lines(source.text());
        let Header { size, costs, patches: (index, name) } = read_header(&source, &mut lines)?;
        let patch_file = Source::load_for(&source.at_line(index), &path_beside(scen.as_ref(), name))?;
        let mut report = ReadReport::default();
        report.add_files([source.path(), patch_file.path()].into_iter().flatten());
        let patches = read_patches(&patch_file, &mut report)?;

        let cells = Grid::filled(size, Some(Terrain::GROUND));
        let mut script = Script { patches, costs, cells, first_cells: None, stages: Vec::new(), patched: 0, edits: 0 };
        lines.try_for_each(|(index, line)| source.at_line(index).blame(script.add(line)))?;

        let mut builder =
            Level::new(source.whole().clone(), script.first_cells.unwrap_or(script.cells)).build()?.builder;
        let class: ClassId = source.whole().blame(builder.add_class(benchmark_class()))?;
        for stage in &mut script.stages {
            stage.queries = stage.rows.iter().map(|row| query_of(row, class)).collect();
        }
        Ok(Self { map: source.whole().blame(builder.build())?, stages: script.stages, report })
    }

    /// The map as the first query finds it.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The stages, in order. The first has no edits.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// The files that were read, and any warnings.
    pub fn report(&self) -> &ReadReport {
        &self.report
    }
}

impl Stage {
    /// Lays its patches on a planner's map, which the stage before it has left.
    ///
    /// # Errors
    /// If that map is smaller than the run's.
    pub fn edit(&self, planner: &mut Planner) -> crate::Result<()> {
        self.edits.iter().try_for_each(|&(rect, solid)| planner.set_solid(rect, solid))
    }

    /// Its rows of the file. The optimum of one that has no path is negative.
    pub fn rows(&self) -> &[ScenRow] {
        &self.rows
    }

    /// A query between cell centres for each row.
    pub fn queries(&self) -> &[Query] {
        &self.queries
    }
}

struct Header<'a> {
    size: [u32; 2],
    /// The names of the costs that end each query.
    costs: Vec<&'a str>,
    /// The index of the line that names the file of patches, and that name.
    patches: (usize, &'a str),
}

fn read_header<'a>(source: &Source, lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Result<Header<'a>> {
    let (index, version) = next_value(source, lines, "version")?;
    if !matches!(version, "2" | "2.0") {
        return Err(source.at_line(index).error("a .scen file of version 1 needs its map: give the .map file too"));
    }
    let mut side = |key| {
        let (index, value) = next_value(source, lines, key)?;
        source.at_line(index).blame(whole_number(key, value)).map(|side| (index, side as usize))
    };
    let ((_, height), (index, width)) = (side("height")?, side("width")?);
    let size = source.at_line(index).blame(checked_size(width, height))?;
    let costs = next_value(source, lines, "cost")?.1.split_whitespace().skip(1).collect();
    let patches = next_value(source, lines, "patch")?;
    next_value(source, lines, "commands").map(|_| Header { size, costs, patches })
}

/// The index of the next line, which must begin with `key`, and the rest of it.
fn next_value<'a>(
    source: &Source,
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
    key: &str,
) -> Result<(usize, &'a str)> {
    let (index, line) = lines.next().ok_or_else(|| source.whole().error(format!("the file ends before `{key}`")))?;
    match line.split_once(char::is_whitespace).unwrap_or((line, "")) {
        (word, value) if word == key => Ok((index, value.trim())),
        _ => Err(source.at_line(index).error(format!("expected `{key}`, not `{}`", excerpt(line)))),
    }
}

fn read_patches(source: &Source, report: &mut ReadReport) -> Result<Vec<Cells>> {
    let lines = &mut filled_lines(source.text());
    next_value(source, lines, "type")?;
    let (index, count) = next_value(source, lines, "patches")?;
    let count = source.at_line(index).blame(whole_number("the number of patches", count))?;
    let mut patches = Vec::new();
    for number in 0..count {
        let (index, stated) = next_value(source, lines, "patch")?;
        if stated.parse() != Ok(number) {
            return Err(source.at_line(index).error(format!("expected patch {number}, not `{}`", excerpt(stated))));
        }
        patches.push(read_grid(source, lines, report)?);
    }
    match lines.next() {
        Some((index, _)) => Err(source.at_line(index).error(format!("more than the {count} patches that it states"))),
        None => Ok(patches),
    }
}

/// Follows the commands, and keeps of each patch only the stretches that change the map.
struct Script<'a> {
    patches: Vec<Cells>,
    costs: Vec<&'a str>,
    cells: Cells,
    /// As the first query found them.
    first_cells: Option<Cells>,
    stages: Vec<Stage>,
    patched: u64,
    edits: usize,
}

impl Script<'_> {
    fn add(&mut self, line: &str) -> Result<(), String> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["P", _, patch, x, y] => {
                self.patch(whole_number("the patch", patch)?, read_cell("the corner", [x, y], self.cells.size)?)
            }
            ["Q", _, start_x, start_y, goal_x, goal_y, ref costs @ ..] if costs.len() == self.costs.len() => {
                let octile = self.costs.iter().position(|&name| name == "octile").ok_or("no cost is `octile`")?;
                let row = ScenRow {
                    start: read_cell("the start", [start_x, start_y], self.cells.size)?,
                    goal: read_cell("the goal", [goal_x, goal_y], self.cells.size)?,
                    optimum: read_optimum(costs[octile])?,
                };
                if self.first_cells.is_none() {
                    (self.first_cells, self.stages) = (Some(self.cells.clone()), vec![Stage::default()]);
                }
                self.stages.last_mut().into_iter().for_each(|stage| stage.rows.push(row));
                Ok(())
            }
            _ => Err(format!(
                "expected `P bucket patch x y` or `Q bucket x y x y` and its costs, not `{}`",
                excerpt(line)
            )),
        }
    }

    fn patch(&mut self, number: u32, [left, top]: [u32; 2]) -> Result<(), String> {
        let patch = self.patches.get(number as usize).ok_or(format!("there is no patch {number}"))?;
        let ([width, height], [map_width, map_height]) = (patch.size, self.cells.size);
        if left + width > map_width || top + height > map_height {
            return Err(format!("patch {number} reaches past the map of {map_width} x {map_height} cells"));
        }
        self.patched += patch.cells.len() as u64;
        if self.patched > MAX_PATCHED_CELLS || self.edits > MAX_EDITS {
            return Err(format!("the patches pass the limit of {MAX_PATCHED_CELLS} cells or {MAX_EDITS} edits"));
        }
        if self.stages.last().is_some_and(|stage| !stage.rows.is_empty()) {
            self.stages.push(Stage::default());
        }
        for (y, row) in (top..).zip(patch.cells.chunks(width as usize)) {
            let mut x = left;
            for stretch in row.chunk_by(PartialEq::eq) {
                let cells = &mut self.cells.cells[(y * map_width + x) as usize..][..stretch.len()];
                if let Some(stage) = self.stages.last_mut().filter(|_| cells != stretch) {
                    stage.edits.push(([x, y, stretch.len() as u32, 1], stretch[0].is_none()));
                    self.edits += 1;
                }
                cells.copy_from_slice(stretch);
                x += stretch.len() as u32;
            }
        }
        Ok(())
    }
}
