//! The commands and their flags.

use std::path::PathBuf;

use clap::{Args, Parser, value_parser};
use warpath::Config;
use warpath::limits::MAX_THREADS;

/// As many as the largest map holds at the demo's density.
pub const MOST_DEMO_UNITS: u32 = 400_000;

/// Pathfinding and crowd movement for real-time strategy games.
#[derive(Parser)]
#[command(name = "warpath", version)]
pub enum Command {
    /// Run two armies on a generated battlefield
    Demo(DemoArgs),
    /// Solve the queries of a scenario or a Moving AI benchmark as one batch
    #[command(
        override_usage = "warpath paths [OPTIONS] <SCENARIO>\n       warpath paths [OPTIONS] <MAP> <SCEN>\n       warpath paths [OPTIONS] <SCEN>"
    )]
    Paths(PathsArgs),
    /// Play a scenario
    Run(RunArgs),
    /// Play a recording or a snapshot, from any game
    Play(PlaybackArgs),
    /// Find where two recordings or snapshots part; exits with 1 if they do
    Diff(DiffArgs),
}

#[derive(Args)]
pub struct DemoArgs {
    /// Units in both armies together; the battlefield grows with them
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MOST_DEMO_UNITS)))]
    pub units: u32,
    /// Picks the battlefield and the orders
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Have the armies meet and fight, instead of marching to and fro
    #[arg(long)]
    pub battle: bool,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Args)]
pub struct PathsArgs {
    /// A scenario (.toml), a Moving AI map (.map) followed by its queries, or a dynamic run of the GPPC (.scen)
    #[arg(value_name = "SCENARIO|MAP")]
    pub input: PathBuf,
    /// The queries (.scen) for a Moving AI map
    pub scen: Option<PathBuf>,
    /// Find the grid optimum, unsmoothed
    #[arg(long)]
    pub exact: bool,
    /// Write a JSON line for each path
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Draw the map with the paths as a PNG
    #[arg(long, value_name = "FILE")]
    pub picture: Option<PathBuf>,
    #[command(flatten)]
    pub common: CommonArgs,
}

#[derive(Args)]
pub struct RunArgs {
    /// The scenario (.toml)
    pub scenario: PathBuf,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Args)]
pub struct PlaybackArgs {
    /// A recording, or a snapshot
    pub file: PathBuf,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Args)]
pub struct DiffArgs {
    /// One peer's recording or snapshot
    pub first: PathBuf,
    /// The other's
    pub second: PathBuf,
    #[command(flatten)]
    pub common: CommonArgs,
}

#[derive(Args)]
pub struct PlayArgs {
    /// The tick to stop at [default: the scenario's `ticks`, the recording's end, or 600 in the demo]
    #[arg(long, value_name = "N")]
    pub ticks: Option<u32>,
    /// Write CSV: tick,unit,x,y,height
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Add the columns heading (degrees), state and waits_for to the trace
    #[arg(long)]
    pub detail: bool,
    /// Write CSV: tick,unit,kind
    #[arg(long, value_name = "FILE")]
    pub events: Option<PathBuf>,
    /// Write a self-contained HTML page that plays the run
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Draw the map with the units' trails as a PNG
    #[arg(long, value_name = "FILE")]
    pub picture: Option<PathBuf>,
    /// Write a snapshot of the last tick
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Write a recording of the run, for `play` and `diff`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Start from a snapshot that --save wrote
    #[arg(long, value_name = "FILE")]
    pub resume: Option<PathBuf>,
    #[command(flatten)]
    pub common: CommonArgs,
}

#[derive(Args)]
pub struct CommonArgs {
    /// Threads to work on [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_THREADS as i64))]
    threads: Option<u32>,
    /// Print the summary as one JSON object
    #[arg(long)]
    pub json: bool,
}

impl CommonArgs {
    pub fn config(&self) -> Config {
        Config::default().with_threads(self.threads.unwrap_or(0) as usize).with_timings(true)
    }
}
