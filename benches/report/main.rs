//! Measures every speed and memory target, and says whether it is met.
//!
//! `cargo bench --features cli --bench report -- [--write] [NAME]...`
//!
//! Names choose experiments. `--write` runs them all and rewrites the table and the chart of
//! `docs/performance.md`.

mod building;
mod chart;
mod crowd;
mod demo;
mod editing;
mod findings;
mod measure;
mod memory;
mod page;
mod peers;
mod planning;
#[path = "../workloads/mod.rs"]
#[allow(dead_code, reason = "the suite uses the rest")]
mod workloads;

use std::process::ExitCode;

use findings::Findings;
use workloads::Result;
use workloads::grid::Grid;

type Experiment = fn(&[Grid], &mut Findings) -> Result<()>;

const EXPERIMENTS: &[(&str, Experiment)] = &[
    ("smoothed", peers::smoothed),
    ("length", planning::length),
    ("exact", peers::exact),
    ("polyanya", peers::polyanya),
    ("build", peers::build),
    ("edit", peers::edit),
    ("edits", editing::costs),
    ("speckled", building::speckled),
    ("demo-map", building::demo),
    ("deck", building::deck),
    ("passages", planning::passages),
    ("world", planning::world),
    ("unreachable", planning::unreachable),
    ("batch-threads", planning::two_threads),
    ("crossing", crowd::crossing),
    ("demo-threads", demo::two_threads),
    ("p99", demo::spikes),
    ("scaling", demo::scaling),
    ("memory", memory::measure),
];

fn main() -> ExitCode {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut take = |flag: &str| arguments.extract_if(.., |argument| argument == flag).count() > 0;
    // `cargo test --all-targets` runs this too, without `--bench`, and wants no measurements.
    let (is_bench, write) = (take("--bench"), take("--write"));
    match if is_bench { run(&arguments, write) } else { Ok(()) } {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run(chosen: &[String], write: bool) -> Result<()> {
    let names: Vec<&str> = EXPERIMENTS.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("`{unknown}` is neither --write nor one of: {}", names.join(", ")).into());
    }
    if write && !chosen.is_empty() {
        return Err("--write replaces the whole table, so it takes no names".into());
    }
    let (grids, mut findings) = (Grid::all()?, Findings::default());
    println!("{}\n", page::conditions());
    for &(name, experiment) in EXPERIMENTS {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            findings.experiment = name;
            experiment(&grids, &mut findings)?;
        }
    }
    print!("{}", findings.map_table());
    if write { page::rewrite(&findings) } else { Ok(()) }
}
