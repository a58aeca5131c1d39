//! The `warpath` command: solves path queries, plays scenarios and recordings, and runs a built-in battle.

mod args;
mod demo;
mod game;
mod interruption;
mod logs;
mod measures;
mod output;
mod paths;
mod picture;
mod recordings;
mod run;
mod summary;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use args::Command;

/// Every failure ends up as one line on standard error.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The status that clap exits with too.
const FAILURE: u8 = 2;

fn main() -> ExitCode {
    let succeeded = |()| ExitCode::SUCCESS;
    let outcome = match Command::parse() {
        Command::Demo(args) => demo::run(&args).map(succeeded),
        Command::Paths(args) => paths::solve(&args).map(succeeded),
        Command::Run(args) => run::run_scenario(&args).map(succeeded),
        Command::Play(args) => recordings::play_file(&args).map(succeeded),
        Command::Diff(args) => recordings::compare(&args),
    };
    outcome.unwrap_or_else(|error| {
        // If standard error is closed as well, the status is all that can be said.
        let _ = writeln!(std::io::stderr(), "error: {error}");
        ExitCode::from(FAILURE)
    })
}
