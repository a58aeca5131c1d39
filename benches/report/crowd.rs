//! The simulation beside `dodgy_2d`.

use std::sync::OnceLock;

use crate::findings::Findings;
use crate::findings::Target::AtLeast;
use crate::measure::{race, rounded, with_unit};
use crate::workloads::crossing::{Crossing, Outcome, TICKS};
use crate::workloads::{Result, orca};

const UNITS: usize = 10_000;
const ROUNDS: usize = 3;

/// The seconds of `dodgy_2d`'s mean tick in the crossing.
pub fn yardstick() -> f64 {
    static SECONDS: OnceLock<f64> = OnceLock::new();
    *SECONDS.get_or_init(|| {
        let crossing = Crossing::new(UNITS);
        (0..ROUNDS).map(|_| orca::play(&crossing).time.as_secs_f64()).fold(f64::INFINITY, f64::min) / TICKS as f64
    })
}

pub fn crossing(findings: &mut Findings) -> Result<()> {
    let (crossing, mut our_gain, mut peer_gain) = (Crossing::new(UNITS), 0.0, 0.0);
    let note = |gain: &mut f64, outcome: Outcome| {
        *gain = outcome.ground_gained;
        Ok(outcome.time)
    };
    let mut ours = || note(&mut our_gain, crossing.play()?);
    let [ours, peer] = race(ROUNDS, [&mut ours, &mut || note(&mut peer_gain, orca::play(&crossing))])?;

    let [our_step, peer_step] = [ours, peer].map(|time| with_unit(time / (UNITS * TICKS) as f64));
    let detail = format!("{our_step} against {peer_step} a unit and tick");
    findings.figure("Crossing, times as fast as `dodgy_2d`", AtLeast(6.0), peer / ours, &detail);
    let detail = format!("{} against {} cells", rounded(our_gain), rounded(peer_gain));
    findings.figure("Crossing, ground gained over `dodgy_2d`", AtLeast(1.0), our_gain / peer_gain, &detail);
    Ok(())
}
