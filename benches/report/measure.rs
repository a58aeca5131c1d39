//! Timing on a noisy machine.

use std::time::Duration;

use crate::workloads::Result;

pub type Contestant<'a> = &'a mut dyn FnMut() -> Result<Duration>;

/// Lets the contestants take turns, and gives each one's best time in seconds.
pub fn race<const N: usize>(rounds: usize, mut contestants: [Contestant; N]) -> Result<[f64; N]> {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (best, contestant) in best.iter_mut().zip(&mut contestants) {
            *best = best.min(contestant()?.as_secs_f64());
        }
    }
    Ok(best)
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// Not a number if there are none, which meets no target.
pub fn worst(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::NAN, f64::max)
}

/// Three significant digits.
pub fn rounded(value: f64) -> String {
    let decimals = if value.is_normal() { (2.0 - value.abs().log10().floor()).max(0.0) } else { 0.0 };
    format!("{value:.*}", decimals as usize)
}

pub fn with_unit(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", rounded(seconds / size))
}
