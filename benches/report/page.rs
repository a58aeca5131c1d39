//! Keeps `docs/performance.md` up to date.

use std::fs;
use std::path::Path;

use crate::chart;
use crate::findings::Findings;
use crate::workloads::Result;
use crate::workloads::grid::Grid;

const BEGIN: &str = "<!-- report: begin -->\n";
const END: &str = "<!-- report: end -->";

/// The hardware and the maps, in a sentence each.
pub fn conditions() -> String {
    let cpu_info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpu_info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let processor = model.map_or("an unnamed processor", |(_, name)| name);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let (architecture, system) = (std::env::consts::ARCH, std::env::consts::OS);
    format!("Hardware: {processor}, {cores} cores, {architecture} {system}. Level maps: {}.", Grid::origin())
}

pub fn rewrite(findings: &Findings) -> Result<()> {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let path = docs.join("performance.md");
    let page = fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    let parts = page.split_once(BEGIN).and_then(|(before, rest)| Some((before, rest.split_once(END)?.1)));
    let (before, after) = parts.ok_or_else(|| format!("{} has lost the report's markers", path.display()))?;
    let tables = format!("{}\n{}{}", conditions(), findings.figure_table(), findings.map_table());
    fs::write(docs.join("tick-time.svg"), chart::svg(&findings.curves))?;
    Ok(fs::write(&path, format!("{before}{BEGIN}\n{tables}\n{END}{after}"))?)
}
