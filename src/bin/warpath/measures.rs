//! Times and counts gathered over the ticks of a run.

use std::time::Duration;

use warpath::{Event, EventKind, TickStats};

use crate::summary::{Summary, grouped};

const KINDS: [EventKind; 6] = [
    EventKind::Arrived,
    EventKind::Nearest,
    EventKind::Cancelled,
    EventKind::Failed,
    EventKind::LostGround,
    EventKind::TargetLost,
];

#[derive(Default)]
pub struct Measures {
    tick_times: Vec<Duration>,
    stage_totals: Vec<(&'static str, Duration)>,
    outcomes: [u64; KINDS.len()],
    moving_total: u64,
}

impl Measures {
    pub fn add_tick(&mut self, time: Duration, stats: &TickStats, events: &[Event]) {
        self.tick_times.push(time);
        self.moving_total += stats.moving as u64;
        for (stage, time) in stats.stages() {
            match self.stage_totals.iter_mut().find(|(known, _)| *known == stage) {
                Some((_, total)) => *total += time,
                None => self.stage_totals.push((stage, time)),
            }
        }
        for (kind, count) in KINDS.iter().zip(&mut self.outcomes) {
            *count += events.iter().filter(|event| event.kind() == *kind).count() as u64;
        }
    }

    pub fn report(mut self, summary: &mut Summary) {
        let ticks = self.tick_times.len().max(1) as u32;
        summary.tally("outcomes", KINDS.map(EventKind::name).into_iter().zip(self.outcomes));
        let moving = self.moving_total / u64::from(ticks);
        summary.key("mean_moving", moving);
        summary.line("moving", format!("{} units on average", grouped(moving)));

        self.tick_times.sort_unstable();
        let mean = self.tick_times.iter().sum::<Duration>() / ticks;
        let [p50, p99, max] = [50, 99, 100].map(|percent| percentile(&self.tick_times, percent));
        summary.times("tick_ms", "tick", &[("mean", mean), ("p50", p50), ("p99", p99), ("max", max)]);
        self.stage_totals.iter_mut().for_each(|(_, total)| *total /= ticks);
        summary.times("stage_ms", "stages", &self.stage_totals);
    }
}

/// The least of the `sorted` times that `percent` of them do not exceed.
fn percentile(sorted: &[Duration], percent: usize) -> Duration {
    sorted.get((sorted.len() * percent).div_ceil(100).saturating_sub(1)).copied().unwrap_or_default()
}

#[test]
fn percentiles_are_by_nearest_rank() {
    let times: Vec<Duration> = (1..=200).map(Duration::from_secs).collect();
    assert_eq!([50, 99, 100].map(|percent| percentile(&times, percent).as_secs()), [100, 198, 200]);
    assert_eq!(percentile(&times[..1], 50).as_secs(), 1);
    assert_eq!(percentile(&[], 99), Duration::ZERO);
}
