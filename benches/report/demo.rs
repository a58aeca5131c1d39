//! Tick times of `warpath demo`.

use std::process::Command;
use std::time::Duration;

use crate::chart::Curve;
use crate::findings::Findings;
use crate::findings::Target::{AtLeast, AtMost};
use crate::measure::{race, with_unit};
use crate::workloads::Result;
use crate::workloads::grid::Grid;

const ROUNDS: usize = 3;

struct Ticks {
    mean: Duration,
    median: Duration,
    p99: Duration,
}

fn play(units: u32, threads: u32) -> Result<Ticks> {
    let arguments = ["demo", "--json", "--units", &units.to_string(), "--threads", &threads.to_string()];
    let output = Command::new(env!("CARGO_BIN_EXE_warpath")).args(arguments).output()?;
    if !output.status.success() {
        return Err(format!("the demo failed ({}): {}", output.status, String::from_utf8_lossy(&output.stderr)).into());
    }
    let summary: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let time = |key: &str| {
        let millis = summary["tick_ms"][key].as_f64().ok_or_else(|| format!("the demo gave no tick_ms.{key}"));
        millis.map(|millis| Duration::from_secs_f64(millis / 1e3))
    };
    Ok(Ticks { mean: time("mean")?, median: time("p50")?, p99: time("p99")? })
}

/// The seconds of a mean tick, for two settings of units and threads.
fn race_demos(rounds: usize, [a, b]: [(u32, u32); 2]) -> Result<[f64; 2]> {
    race(rounds, [&mut || Ok(play(a.0, a.1)?.mean), &mut || Ok(play(b.0, b.1)?.mean)])
}

pub fn two_threads(_: &[Grid], findings: &mut Findings) -> Result<()> {
    let [one, two] = race_demos(ROUNDS, [(10_000, 1), (10_000, 2)])?;
    let detail = format!("{} against {}", with_unit(two), with_unit(one));
    findings.figure("Demo tick at 10,000 units, two threads over one", AtLeast(1.5), one / two, &detail);
    Ok(())
}

pub fn spikes(_: &[Grid], findings: &mut Findings) -> Result<()> {
    let mut runs = (0..ROUNDS).map(|_| play(10_000, 1)).collect::<Result<Vec<_>>>()?;
    let ratio = |ticks: &Ticks| ticks.p99.div_duration_f64(ticks.median);
    runs.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    let middle = &runs[ROUNDS / 2];
    let detail = [middle.p99, middle.median].map(|time| with_unit(time.as_secs_f64())).join(" against ");
    findings.figure("Demo at 10,000 units, p99 tick over the median", AtMost(3.0), ratio(middle), &detail);
    Ok(())
}

pub fn scaling(_: &[Grid], findings: &mut Findings) -> Result<()> {
    // One round: the large demo runs long enough to even out the noise.
    let [small, large] = race_demos(1, [(10_000, 1), (100_000, 1)])?;
    let (small, large) = (small / 1e4, large / 1e5);
    let detail = format!("{} against {}", with_unit(large), with_unit(small));
    findings.figure("Demo time a unit and tick, 100,000 units over 10,000", AtMost(1.5), large / small, &detail);
    Ok(())
}

pub fn curves(_: &[Grid], findings: &mut Findings) -> Result<()> {
    let mut curves = ["one thread", "two threads"].map(|name| Curve { name, points: Vec::new() });
    for units in [100, 1_000, 10_000, 100_000] {
        let times = race_demos(if units < 10_000 { ROUNDS } else { 1 }, [(units, 1), (units, 2)])?;
        let [one, two] = times.map(with_unit);
        println!(
            "{:<14}{units:>7}  units: a mean demo tick takes {one} on one thread, {two} on two",
            findings.experiment
        );
        curves.iter_mut().zip(times).for_each(|(curve, time)| curve.points.push((units, time)));
    }
    findings.curves = curves.into();
    Ok(())
}
