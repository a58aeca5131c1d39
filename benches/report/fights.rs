//! What fights, vehicles and formations cost beside a plain march, on one thread.

use crate::findings::Findings;
use crate::findings::Target::AtMost;
use crate::ticks::Ticks;
use crate::workloads::companies::{self, Style};
use crate::workloads::{Result, fight, time};

const ROUNDS: usize = 3;
const SIGHT: f32 = 10.0;

pub fn follow(findings: &mut Findings) -> Result<()> {
    let [fight, march] = Ticks::race(ROUNDS, [&fight::following()?, &fight::marching()?])?;
    let what = "800 against 800 with `follow`, mean tick in `dodgy_2d` ticks";
    findings.time_ratio(what, AtMost(0.15), fight.mean(), crate::crowd::yardstick());
    let what = |tick: &str| format!("800 against 800 with `follow`, {tick} tick over a marching one");
    findings.time_ratio(&what("mean"), AtMost(3.0), fight.mean(), march.mean());
    findings.time_ratio(&what("p99"), AtMost(6.0), fight.percentile(99), march.mean());
    Ok(())
}

pub fn chase(findings: &mut Findings) -> Result<()> {
    let [fight, march] = Ticks::race(ROUNDS, [&fight::chasing()?, &fight::marching()?])?;
    let what = "800 against 800 with `move_to` and `hold`, mean tick over a marching one";
    findings.time_ratio(what, AtMost(6.0), fight.mean(), march.mean());
    Ok(())
}

pub fn armed_march(findings: &mut Findings) -> Result<()> {
    let [armed, plain] =
        Ticks::race(ROUNDS, [&companies::marching(Style::Armed)?, &companies::marching(Style::Allied)?])?;
    let what = "10,000 armed units that meet nobody, mean tick over a plain march";
    findings.time_ratio(what, AtMost(1.15), armed.mean(), plain.mean());
    Ok(())
}

pub fn attack_move(findings: &mut Findings) -> Result<()> {
    let [fight, march] = Ticks::race(ROUNDS, [&fight::attacking()?, &fight::marching()?])?;
    let what = "800 against 800 on an attack-move, mean tick over a marching one";
    findings.time_ratio(what, AtMost(3.0), fight.mean(), march.mean());
    Ok(())
}

pub fn siege(findings: &mut Findings) -> Result<()> {
    let [siege, march] = Ticks::race(ROUNDS, [&fight::horde(true)?, &fight::horde(false)?])?;
    let what = "A horde of 2,000 that presses on a wall, mean tick over a marching one";
    findings.time_ratio(what, AtMost(1.5), siege.mean(), march.mean());
    Ok(())
}

/// The question is asked after every tick of the march, as a game would ask it.
pub fn nearest_enemies(findings: &mut Findings) -> Result<()> {
    let (scene, mut found) = (companies::marching(Style::Plain)?, Vec::new());
    let [mut question, mut tick] = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        let mut questions = Vec::new();
        let ticks = scene.play(|sim| questions.push(time(|| Ok(sim.nearest_enemies(SIGHT, &mut found)?))))?;
        let mean = |total: std::time::Duration| total.as_secs_f64() / ticks.len() as f64;
        question = question.min(mean(questions.into_iter().sum::<Result<_>>()?));
        tick = tick.min(mean(ticks.iter().sum()));
    }
    let what = "The nearest enemy within 10 cells of each of 10,000 units, over a marching tick";
    findings.time_ratio(what, AtMost(1.0), question, tick);
    Ok(())
}

pub fn vehicles(findings: &mut Findings) -> Result<()> {
    beside_a_plain_march("10,000 vehicles", Style::Vehicles, findings)
}

pub fn formations(findings: &mut Findings) -> Result<()> {
    beside_a_plain_march("10,000 units in formations of 50", Style::Formations, findings)
}

fn beside_a_plain_march(who: &str, style: Style, findings: &mut Findings) -> Result<()> {
    let [styled, plain] = Ticks::race(ROUNDS, [&companies::marching(style)?, &companies::marching(Style::Plain)?])?;
    findings.time_ratio(&format!("{who}, mean tick over a plain march"), AtMost(1.5), styled.mean(), plain.mean());
    Ok(())
}
