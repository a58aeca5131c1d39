//! The loop that plays a scenario, a recording or the demo to its last tick.

use std::time::Instant;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use warpath::Sim;
use warpath::format::Scenario;

use crate::Result;
use crate::args::{PlayArgs, RunArgs};
use crate::game::{Billing, Game, Opening};
use crate::logs::{Files, Logs};
use crate::measures::Measures;
use crate::output::Outputs;
use crate::summary::{Summary, grouped, print_warnings, warn};

pub fn run_scenario(args: &RunArgs) -> Result<()> {
    let scenario = Scenario::load(&args.scenario)?;
    print_warnings(scenario.report());
    let no_ticks = || format!("{}: the key `ticks` is missing; add it, or pass --ticks", args.scenario.display());
    let billing = Billing {
        title: &args.scenario.file_stem().unwrap_or_default().to_string_lossy(),
        class_names: scenario.class_names(),
        input: Some(scenario.report()),
        units: scenario.unit_count(),
        last_tick: args.play.ticks.map(u64::from).or(scenario.ticks()).ok_or_else(no_ticks)?,
    };
    play(&args.play, &billing, |opening| match opening {
        Opening::Fresh(config) => Ok(scenario.start(config)?),
        Opening::Restored(sim) => Ok(scenario.resume(*sim)?),
    })
}

pub fn play<G: Game>(args: &PlayArgs, billing: &Billing, open: impl FnOnce(Opening) -> Result<G>) -> Result<()> {
    let mut outputs = Outputs::default();
    billing.input.iter().flat_map(|input| input.files()).for_each(|input| outputs.protect(input));
    play_into(outputs, args, billing, open)
}

/// As [`play`], with `outputs` that know the game's input files.
pub fn play_into<G: Game>(
    mut outputs: Outputs,
    args: &PlayArgs,
    billing: &Billing,
    open: impl FnOnce(Opening) -> Result<G>,
) -> Result<()> {
    let files = Files::open(&mut outputs, args)?;

    let started = Instant::now();
    let mut game = open(opening(args)?)?;
    let build_time = started.elapsed();
    let (first_tick, last_tick) = (game.sim().ticks(), billing.last_tick);
    if first_tick > last_tick {
        return Err(
            format!("the snapshot is of tick {first_tick}, past the last tick {last_tick}; raise --ticks").into()
        );
    }

    if args.record.is_some() {
        game.start_recording(1);
    }
    let mut logs = Logs::start(files, game.sim(), billing)?;
    let (mut measures, mut events, mut most_units) = (Measures::default(), Vec::new(), billing.units);
    let progress = progress_bar(first_tick, last_tick)?;
    for _ in first_tick..last_tick {
        let started = Instant::now();
        game.tick()?.clone_into(&mut events);
        measures.add_tick(started.elapsed(), game.sim().stats(), &events);
        logs.add_tick(game.sim(), &events)?;
        most_units = most_units.max(game.sim().units().len());
        progress.inc(1);
    }
    drop(progress);
    let warnings = game.end();
    warnings.iter().for_each(|warning| warn(warning));
    logs.finish(game.sim())?;

    let mut summary = Summary::default();
    summary.setup(game.sim().map(), build_time, game.sim().planner().threads());
    describe(game.sim(), most_units.max(game.sim().units().len()), &mut summary);
    measures.report(&mut summary);
    match billing.input {
        Some(input) => summary.reading(input),
        None => summary.key("warnings", warnings),
    }
    outputs.commit(&summary.render(args.common.json))
}

fn opening(args: &PlayArgs) -> Result<Opening> {
    let Some(path) = &args.resume else { return Ok(Opening::Fresh(args.common.config())) };
    let restore = || -> Result<Sim> { Ok(Sim::restore(&std::fs::read(path)?, args.common.config())?) };
    Ok(Opening::Restored(Box::new(restore().map_err(|error| format!("{}: {error}", path.display()))?)))
}

/// Draws on standard error, and only if that is a terminal.
fn progress_bar(first_tick: u64, last_tick: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("tick {pos}/{len} {wide_bar} {eta} left")?;
    Ok(ProgressBar::new(last_tick).with_style(style).with_position(first_tick).with_finish(ProgressFinish::AndClear))
}

fn describe(sim: &Sim, spawned: usize, summary: &mut Summary) {
    let (ticks, remaining, checksum) = (sim.ticks(), sim.units().len(), format!("{:016x}", sim.checksum()));
    summary.key("units", spawned);
    summary.key("remaining", remaining);
    let lost = if remaining < spawned { format!(", {} lost", spawned - remaining) } else { String::new() };
    summary.line("units", grouped(spawned as u64) + &lost);
    summary.key("ticks", ticks);
    summary.line("ticks", format!("{}, or {:.1} s of play", grouped(ticks), ticks as f64 / f64::from(sim.tick_hz())));
    summary.line("checksum", &checksum);
    summary.key("checksum", checksum);
    summary.key("searches", sim.searches());
    summary.line("searches", grouped(sim.searches()));
}
