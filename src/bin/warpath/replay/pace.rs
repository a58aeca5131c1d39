//! Chooses which ticks are kept, so that a run of any length fits its share of the page.

/// Compressed bytes for the units' motion. Base64 adds a third.
const BUDGET: u64 = 13_000_000;
/// What a unit is taken to cost in one frame until that has been measured.
const GUESSED_UNIT_BYTES: u64 = 2;
/// Counted for even the emptiest frame, which bounds the number of frames.
const LEAST_FRAME_BYTES: u64 = 64;

pub struct Pace {
    planned: u64,
    elapsed: u64,
    /// Ticks from one kept frame to the next.
    stride: u64,
    since_kept: u64,
    spent: u64,
}

impl Pace {
    pub fn new(planned_ticks: u64, units: usize) -> Self {
        let mut pace = Self { planned: planned_ticks, elapsed: 0, stride: 1, since_kept: 0, spent: 0 };
        pace.choose_stride(units as u64 * GUESSED_UNIT_BYTES);
        pace
    }

    /// Counts a tick, and says whether to keep it. The last planned tick is always kept.
    pub fn keeps_next(&mut self) -> bool {
        self.elapsed += 1;
        self.since_kept += 1;
        let keeps = self.since_kept >= self.stride || self.elapsed == self.planned;
        if keeps {
            self.since_kept = 0;
        }
        keeps
    }

    /// Learns what the latest frames really cost.
    pub fn spend(&mut self, bytes: usize, frames: usize) {
        self.spent += bytes as u64;
        self.choose_stride((bytes / frames.max(1)) as u64);
    }

    /// The share of the planned ticks that has passed.
    pub fn progress(&self) -> f64 {
        self.elapsed as f64 / self.planned.max(1) as f64
    }

    fn choose_stride(&mut self, frame_bytes: u64) {
        let frames_left = BUDGET.saturating_sub(self.spent) / frame_bytes.max(LEAST_FRAME_BYTES);
        self.stride = self.planned.saturating_sub(self.elapsed).div_ceil(frames_left.max(1)).max(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ticks kept when each frame costs `frame_bytes`, which the pace learns every 16 frames.
    fn kept(ticks: u64, units: usize, frame_bytes: usize) -> Vec<u64> {
        let (mut pace, mut kept) = (Pace::new(ticks, units), Vec::new());
        for tick in 1..=ticks {
            if pace.keeps_next() {
                kept.push(tick);
                if kept.len() % 16 == 0 {
                    pace.spend(16 * frame_bytes, 16);
                }
            }
        }
        kept
    }

    #[test]
    fn a_small_run_keeps_every_tick() {
        assert_eq!(kept(5000, 200, 600), Vec::from_iter(1..=5000));
    }

    #[test]
    fn a_run_that_costs_more_than_guessed_still_fills_its_budget_and_no_more() {
        let ticks = kept(100_003, 10_000, 50_000);
        let spent = ticks.len() as u64 * 50_000;
        assert!((BUDGET * 9 / 10..=BUDGET + 50_000).contains(&spent), "{spent}");
        assert_eq!(ticks.last(), Some(&100_003));
    }
}
