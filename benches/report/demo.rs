//! Tick times of `warpath demo`.

use std::process::Command;
use std::time::Duration;

use crate::chart::Curve;
use crate::crowd::yardstick;
use crate::findings::Findings;
use crate::findings::Target::{AtLeast, AtMost};
use crate::measure::{race, with_unit};
use crate::workloads::Result;

const PROGRAM: &str = env!("CARGO_BIN_EXE_warpath");
const ROUNDS: usize = 3;
/// Enough for every squad to march, and for two bridges to fall and be rebuilt.
const TICKS: &str = "300";

struct Ticks {
    mean: Duration,
    median: Duration,
    p99: Duration,
    worst: Duration,
}

fn play(units: u32, threads: u32) -> Result<Ticks> {
    run(&["--ticks", TICKS, "--units", &units.to_string(), "--threads", &threads.to_string()])
}

fn run(flags: &[&str]) -> Result<Ticks> {
    let output = Command::new(PROGRAM).args(["demo", "--json"]).args(flags).output();
    let output = output.map_err(|error| format!("{PROGRAM}: {error}"))?;
    if !output.status.success() {
        return Err(format!("the demo failed ({}): {}", output.status, String::from_utf8_lossy(&output.stderr)).into());
    }
    let summary: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let time = |key: &str| {
        let millis = summary["tick_ms"][key].as_f64().ok_or_else(|| format!("the demo gave no tick_ms.{key}"));
        millis.map(|millis| Duration::from_secs_f64(millis / 1e3))
    };
    Ok(Ticks { mean: time("mean")?, median: time("p50")?, p99: time("p99")?, worst: time("max")? })
}

/// The seconds of a mean tick on one thread and on two.
fn race_threads(rounds: usize, units: u32) -> Result<[f64; 2]> {
    race(rounds, [&mut || Ok(play(units, 1)?.mean), &mut || Ok(play(units, 2)?.mean)])
}

pub fn two_threads(findings: &mut Findings) -> Result<()> {
    let [one, two] = race_threads(ROUNDS, 10_000)?;
    let detail = format!("{} against {}", with_unit(two), with_unit(one));
    findings.figure("Demo tick at 10,000 units, two threads over one", AtLeast(1.9), one / two, &detail);
    Ok(())
}

pub fn mean(findings: &mut Findings) -> Result<()> {
    let [mean] = race(ROUNDS, [&mut || Ok(run(&["--threads", "1"])?.mean)])?;
    findings.time_ratio("Demo at 10,000 units, mean tick in `dodgy_2d` ticks", AtMost(0.5), mean, yardstick());
    Ok(())
}

pub fn mean_battle(findings: &mut Findings) -> Result<()> {
    let battle = |threads: &str| Ok(run(&["--battle", "--threads", threads])?.mean);
    let [one, two] = race(ROUNDS, [&mut || battle("1"), &mut || battle("2")])?;
    findings.time_ratio("Battle at 10,000 units, mean tick in `dodgy_2d` ticks", AtMost(1.2), one, yardstick());
    let detail = format!("{} against {}", with_unit(two), with_unit(one));
    findings.figure("Battle at 10,000 units, two threads over one", AtLeast(1.8), one / two, &detail);
    Ok(())
}

pub fn great_battle(findings: &mut Findings) -> Result<()> {
    let p99 = run(&["--battle", "--units", "100000", "--threads", "2"])?.p99.as_secs_f64();
    let what = "Battle at 100,000 units on two threads, p99 tick in `dodgy_2d` ticks";
    findings.time_ratio(what, AtMost(16.0), p99, yardstick());
    Ok(())
}

pub fn spikes(findings: &mut Findings) -> Result<()> {
    let ticks = middle_run(|| play(10_000, 1), |ticks| ticks.p99)?;
    let [p99, median] = [ticks.p99, ticks.median].map(|time| time.as_secs_f64());
    findings.time_ratio("Demo at 10,000 units, p99 tick over the median", AtMost(3.0), p99, median);
    Ok(())
}

/// At its full length, since the armies take some 250 ticks to meet.
pub fn battle(findings: &mut Findings) -> Result<()> {
    let ticks = middle_run(|| run(&["--battle", "--threads", "1"]), |ticks| ticks.worst)?;
    let [worst, median] = [ticks.worst, ticks.median].map(|time| time.as_secs_f64());
    findings.time_ratio("Battle at 10,000 units, worst tick over the median", AtMost(3.0), worst, median);
    Ok(())
}

/// The run in which some tick's time over the median is neither the best nor the worst.
fn middle_run(play: impl Fn() -> Result<Ticks>, spike: fn(&Ticks) -> Duration) -> Result<Ticks> {
    let mut runs = (0..ROUNDS).map(|_| play()).collect::<Result<Vec<_>>>()?;
    let ratio = |ticks: &Ticks| spike(ticks).div_duration_f64(ticks.median);
    runs.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    Ok(runs.swap_remove(ROUNDS / 2))
}

/// Also gives the chart its curves.
pub fn scaling(findings: &mut Findings) -> Result<()> {
    let mut curves = ["one thread", "two threads"].map(|name| Curve { name, points: Vec::new() });
    for units in [100, 1_000, 10_000, 100_000] {
        // The large demos run long enough to even out the noise.
        let times = race_threads(if units < 10_000 { ROUNDS } else { 1 }, units)?;
        let [one, two] = times.map(with_unit);
        println!("{:<25}{units:>7}  units: a mean tick takes {one} on one thread, {two} on two", findings.experiment);
        curves.iter_mut().zip(times).for_each(|(curve, time)| curve.points.push((units, time)));
    }
    let [small, large] = [2, 3].map(|point| curves[0].points[point]).map(|(units, time)| time / f64::from(units));
    let detail = format!("{} against {}", with_unit(large), with_unit(small));
    findings.figure("Demo time a unit and tick, 100,000 units over 10,000", AtMost(1.2), large / small, &detail);
    findings.curves = curves.into();
    Ok(())
}
