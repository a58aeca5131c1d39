//! What the experiments found, and its tables.

use crate::chart::Curve;
use crate::measure::{rounded, with_unit};
use crate::workloads::grid::Grid;

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

impl Target {
    fn judge(self, figure: f64) -> (String, &'static str) {
        let (text, met) = match self {
            Self::AtLeast(limit) => (format!("≥ {limit}"), figure >= limit),
            Self::AtMost(limit) => (format!("≤ {limit}"), figure <= limit),
        };
        (text, if met { "met" } else { "missed" })
    }
}

#[derive(Default)]
pub struct Findings {
    /// The name of the one that is running.
    pub experiment: String,
    pub curves: Vec<Curve>,
    rows: Vec<Vec<String>>,
    map_names: Vec<String>,
    map_rows: Vec<Vec<String>>,
}

impl Findings {
    /// Records a figure and prints it at once. `detail` gives the measurements behind a ratio.
    pub fn figure(&mut self, what: &str, target: Target, figure: f64, detail: &str) {
        let (name, (target, verdict), figure) = (&self.experiment, target.judge(figure), rounded(figure));
        let bracketed = if detail.is_empty() { String::new() } else { format!(" ({detail})") };
        println!("{name:<25}{figure:>7}  {target:<8} {verdict:<7} {what}{bracketed}");
        self.rows.push([&format!("`{name}`"), what, &figure, detail].map(str::to_owned).to_vec());
    }

    /// Records one time over another, both in seconds.
    pub fn time_ratio(&mut self, what: &str, target: Target, time: f64, yardstick: f64) {
        self.figure(what, target, time / yardstick, &format!("{} against {}", with_unit(time), with_unit(yardstick)));
    }

    /// Records a measurement for each map.
    pub fn by_map(&mut self, what: &str, grids: &[Grid], values: impl IntoIterator<Item = String>) {
        let name = |grid: &Grid| format!("{} ({}²)", grid.name, grid.map.size()[0]);
        self.map_names = std::iter::once(String::new()).chain(grids.iter().map(name)).collect();
        self.map_rows.push(std::iter::once(what.to_owned()).chain(values).collect());
    }

    pub fn figure_table(&self) -> String {
        markdown(&["Name", "Measure", "Figure", "Detail"].map(str::to_owned), &self.rows)
    }

    pub fn map_table(&self) -> String {
        markdown(&self.map_names, &self.map_rows)
    }
}

/// A table after a blank line, padded so that it reads well on a terminal too.
fn markdown(header: &[String], rows: &[Vec<String>]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let width = |column: usize| {
        rows.iter().map(|row| &row[column]).chain([&header[column]]).map(|cell| cell.chars().count()).max()
    };
    let widths: Vec<usize> = (0..header.len()).filter_map(width).collect();
    let line = |cells: &[String]| {
        let cells: Vec<_> = cells.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let rule: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
    format!("\n{}{}{}", line(header), line(&rule), rows.iter().map(|row| line(row)).collect::<String>())
}
