//! The times of a scene's ticks, with the machine's noise taken out.

use crate::workloads::Result;
use crate::workloads::scene::Scene;

/// In seconds, from the shortest to the longest.
pub struct Ticks {
    sorted: Vec<f64>,
    /// The number of the longest, from 0.
    pub worst_at: usize,
}

impl Ticks {
    /// The scenes take turns. A tick does the same work in every round, so each keeps its best time.
    pub fn race<const N: usize>(rounds: usize, scenes: [&Scene; N]) -> Result<[Self; N]> {
        let mut best = [const { Vec::new() }; N];
        for _ in 0..rounds {
            for (best, scene) in best.iter_mut().zip(scenes) {
                let times = scene.play(|_| {})?;
                best.resize(times.len(), f64::INFINITY);
                best.iter_mut().zip(times).for_each(|(best, time)| *best = time.as_secs_f64().min(*best));
            }
        }
        Ok(best.map(|mut times| {
            let worst_at = (0..times.len()).max_by(|&a, &b| times[a].total_cmp(&times[b])).unwrap_or(0);
            times.sort_by(f64::total_cmp);
            Self { sorted: times, worst_at }
        }))
    }

    pub fn mean(&self) -> f64 {
        self.sorted.iter().sum::<f64>() / self.sorted.len() as f64
    }

    /// By nearest rank.
    pub fn percentile(&self, percent: usize) -> f64 {
        self.sorted[(self.sorted.len() * percent).div_ceil(100) - 1]
    }

    pub fn worst(&self) -> f64 {
        self.percentile(100)
    }
}
