//! Measures every speed and memory target, and says whether it is met.
//!
//! `cargo bench --features cli --bench report -- [--write] [NAME]...`
//!
//! Names choose experiments or groups of them, and an unknown one lists them all. `--write` runs
//! everything and rewrites the table and the chart of `docs/performance.md`.

mod budget;
mod building;
mod calls;
mod chart;
mod cliffs;
mod crowd;
mod demo;
mod editing;
mod fights;
mod findings;
mod measure;
mod memory;
mod page;
mod peers;
mod planning;
mod queries;
mod reach;
mod ticks;
#[path = "../workloads/mod.rs"]
#[allow(dead_code, reason = "the suite uses the rest")]
mod workloads;

use std::cell::OnceCell;
use std::process::ExitCode;

use cliffs::CLIFFS;
use findings::Findings;
use workloads::Result;
use workloads::grid::Grid;

type Experiment = fn(&[Grid], &mut Findings) -> Result<()>;
type SimExperiment = fn(&mut Findings) -> Result<()>;

const EXPERIMENTS: &[(&str, Experiment)] = &[
    ("smoothed", peers::smoothed),
    ("first-batch", peers::first_batch),
    ("length", planning::length),
    ("exact", peers::exact),
    ("polyanya", peers::polyanya),
    ("build", peers::build),
    ("edit", peers::edit),
    ("edits", editing::costs),
    ("reach", reach::costs),
    ("speckled", building::speckled),
    ("demo-map", building::demo),
    ("deck", building::deck),
    ("passages", planning::passages),
    ("world", planning::world),
    ("unreachable", planning::unreachable),
    ("batch-threads", planning::two_threads),
    ("memory", memory::measure),
    ("long-march", budget::long_march),
];

/// These need no level maps. Each comes with its group.
const SIM_EXPERIMENTS: &[(&str, &str, SimExperiment)] = &[
    ("calls", "query-calls", queries::table),
    ("calls", "game-calls", calls::table),
    ("calls", "edit-ticks", calls::ticks_with_edits),
    ("steady", "crossing", crowd::crossing),
    ("steady", "unit-memory", memory::marching),
    ("demo", "demo-mean", demo::mean),
    ("demo", "battle-mean", demo::mean_battle),
    ("demo", "great-battle", demo::great_battle),
    ("demo", "demo-threads", demo::two_threads),
    ("demo", "p99", demo::spikes),
    ("demo", "battle", demo::battle),
    ("demo", "scaling", demo::scaling),
    ("fights", "follow", fights::follow),
    ("fights", "chase", fights::chase),
    ("fights", "armed-march", fights::armed_march),
    ("fights", "attack-move", fights::attack_move),
    ("fights", "siege", fights::siege),
    ("fights", "nearest-enemies", fights::nearest_enemies),
    ("styles", "vehicles", fights::vehicles),
    ("styles", "formations", fights::formations),
    ("budget", "overrun", budget::overrun),
    ("budget", "setting-off", budget::setting_off),
    ("cliffs", "pile-rests", cliffs::pile_rests),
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
    if write && !chosen.is_empty() {
        return Err("--write replaces the whole table, so it takes no names".into());
    }
    let (grids, mut findings) = (OnceCell::new(), Findings::default());
    let entries = entries(&grids);
    if let Some(unknown) = chosen.iter().find(|name| !entries.iter().any(|entry| entry.answers_to(name))) {
        let groups = entries.chunk_by(|a, b| a.group == b.group).map(|group| {
            let names: Vec<&str> = group.iter().map(|entry| entry.name.as_str()).collect();
            format!("\n  {}: {}", group[0].group, names.join(", "))
        });
        return Err(format!("`{unknown}` is not --write, a group or a name:{}", groups.collect::<String>()).into());
    }
    println!("{}\n", page::conditions());
    for entry in &entries {
        if chosen.is_empty() || chosen.iter().any(|name| entry.answers_to(name)) {
            findings.experiment.clone_from(&entry.name);
            (entry.measure)(&mut findings)?;
        }
    }
    print!("{}", findings.map_table());
    if write { page::rewrite(&findings) } else { Ok(()) }
}

type Measure<'a> = Box<dyn Fn(&mut Findings) -> Result<()> + 'a>;

struct Entry<'a> {
    group: &'static str,
    name: String,
    measure: Measure<'a>,
}

impl<'a> Entry<'a> {
    fn new(group: &'static str, name: &str, measure: impl Fn(&mut Findings) -> Result<()> + 'a) -> Self {
        Self { group, name: name.to_owned(), measure: Box::new(measure) }
    }

    fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.group == name
    }
}

/// The level maps take seconds to make, so the first experiment that needs them does it.
fn entries(grids: &OnceCell<Vec<Grid>>) -> Vec<Entry<'_>> {
    let on_maps = EXPERIMENTS.iter().map(|&(name, experiment)| {
        Entry::new("maps", name, move |findings| {
            let made = if grids.get().is_none() { Grid::all()? } else { Vec::new() };
            experiment(grids.get_or_init(|| made), findings)
        })
    });
    let others = SIM_EXPERIMENTS.iter().map(|&(group, name, experiment)| Entry::new(group, name, experiment));
    let cliffs = CLIFFS.iter().map(|cliff| Entry::new("cliffs", cliff.name, |findings| cliff.worst_tick(findings)));
    let tenfold = CLIFFS
        .iter()
        .map(|cliff| Entry::new("tenfold", &format!("{}-x10", cliff.name), |findings| cliff.growth(findings)));
    on_maps.chain(others).chain(cliffs).chain(tenfold).collect()
}
