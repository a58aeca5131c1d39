//! Chooses which ticks are kept, so that a planned run of any length fits its budget.

/// What a unit is taken to cost in one frame until that has been measured.
const GUESSED_UNIT_BYTES: u64 = 2;
/// Counted for even the emptiest frame, which bounds the number of frames.
pub const LEAST_FRAME_BYTES: usize = 64;
/// Before compression, routes get this share of the motion's budget besides, or
/// [`ROUTE_BYTES_A_UNIT`] for each unit if that is more.
const ROUTE_SHARE: f64 = 0.6;
const ROUTE_BYTES_A_UNIT: usize = 120;
/// The share of the routes' budget that is free at once, for the first orders. The rest is freed evenly.
const ROUTE_ADVANCE: f64 = 0.4;

pub struct Pace {
    budget: u64,
    planned: u64,
    elapsed: u64,
    /// Ticks from one kept frame to the next.
    stride: u64,
    since_kept: u64,
    spent: u64,
}

impl Pace {
    pub fn new(planned_ticks: u64, units: usize, budget: usize) -> Self {
        let mut pace =
            Self { budget: budget as u64, planned: planned_ticks, elapsed: 0, stride: 1, since_kept: 0, spent: 0 };
        pace.choose_stride(units as u64 * GUESSED_UNIT_BYTES);
        pace
    }

    pub fn advance(&mut self, ticks: u64) {
        self.elapsed += ticks;
        self.since_kept += ticks;
    }

    /// Whether to keep the present tick. The last planned tick is kept, and all that follow it.
    pub fn is_due(&self) -> bool {
        self.since_kept >= self.stride || self.elapsed >= self.planned
    }

    /// Notes that the present tick is kept.
    pub fn keep(&mut self) {
        self.since_kept = 0;
    }

    /// Learns what the latest frames really cost.
    pub fn spend(&mut self, bytes: usize, frames: usize) {
        self.spent += bytes as u64;
        self.choose_stride((bytes / frames.max(1)) as u64);
    }

    pub fn is_past_plan(&self) -> bool {
        self.elapsed > self.planned
    }

    /// `None` once the plan is used up.
    pub fn ticks_left(&self) -> Option<u64> {
        self.planned.checked_sub(self.elapsed).filter(|&ticks| ticks > 0)
    }

    /// Whether routes that have taken `bytes` may be brought up to date. If not, the page says how
    /// old a path is.
    pub fn allows_routes(&self, bytes: usize, units: usize) -> bool {
        let budget = (self.budget as f64 * ROUTE_SHARE).max((ROUTE_BYTES_A_UNIT * units) as f64);
        let progress = self.elapsed as f64 / self.planned.max(1) as f64;
        self.is_past_plan() || bytes as f64 <= budget * (ROUTE_ADVANCE + (1.0 - ROUTE_ADVANCE) * progress)
    }

    fn choose_stride(&mut self, frame_bytes: u64) {
        let frames_left = self.budget.saturating_sub(self.spent) / frame_bytes.max(LEAST_FRAME_BYTES as u64);
        self.stride = self.planned.saturating_sub(self.elapsed).div_ceil(frames_left.max(1)).max(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUDGET: u64 = 13_000_000;

    /// The ticks kept when each frame costs `frame_bytes`, which the pace learns every 16 frames.
    fn kept(ticks: u64, units: usize, frame_bytes: usize) -> Vec<u64> {
        let (mut pace, mut kept) = (Pace::new(ticks, units, BUDGET as usize), Vec::new());
        for tick in 1..=ticks {
            pace.advance(1);
            if pace.is_due() {
                pace.keep();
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
