//! Tells a unit that waits in a moving queue from one that is stuck.

use crate::geometry::{at_most, pick};
use crate::sim::tuning::{
    GAIN_TIME, HOPELESS, HOPELESS_AT_BLOCKERS, JAM_TIME, LONGEST_RETRY_TIME, MOST_GAIN, RETRY_TIME, SHUFFLE_TIME,
    STALL_TIME,
};
use crate::sim::units::Travel;

/// Beating its best takes this many times the gain that counts as flow, so that jostling never does.
const PROGRESS: f32 = 4.0;
/// More retries than this wait no longer.
const MOST_DOUBLINGS: u8 = 8;

/// One step of a journey.
#[derive(Clone, Copy, Default)]
pub struct Stride {
    pub seconds: f32,
    pub remaining: f32,
    /// The speed that it wanted.
    pub speed: f32,
    /// For how long the queue ahead of it has stood.
    pub flow_ahead: f32,
    pub is_yielding: bool,
    /// It is busy with something that gains no ground, such as turning a vehicle round.
    pub is_excused: bool,
}

impl Travel {
    /// Counts a step, and says whether it beat its best.
    #[inline]
    pub(in crate::sim::steer) fn count(&mut self, stride: Stride) -> bool {
        let gain = at_most(stride.speed * GAIN_TIME, MOST_GAIN) + 1e-4;
        // Ground that it has lost and won again for so long is no flow, unless it is more than a jostle.
        let least_flow = if self.without_progress > SHUFFLE_TIME { gain * PROGRESS } else { gain };
        let gained = stride.remaining < self.recent - least_flow;
        self.recent = pick(gained | stride.is_yielding, stride.remaining, self.recent);
        let flows = gained & !stride.is_yielding | stride.is_excused;
        self.without_flow = pick(flows, 0.0, at_most(self.without_flow, stride.flow_ahead) + stride.seconds);
        self.retry_in = crate::geometry::at_least(self.retry_in - stride.seconds, 0.0);
        let progressed = stride.remaining < self.best - gain * PROGRESS;
        self.retries *= u8::from(!progressed | (self.retry_in > 0.0));
        self.best = pick(progressed, stride.remaining, self.best);
        self.without_progress = pick(progressed, 0.0, self.without_progress + stride.seconds);
        progressed
    }

    /// Whether another path might help. Behind others it takes a jam.
    pub(in crate::sim::steer) fn is_stalled(&self, is_queued: bool) -> bool {
        self.without_flow >= if is_queued { JAM_TIME } else { STALL_TIME }
    }

    /// Says whether it may ask for a path now, and makes the next wait longer.
    pub(in crate::sim::steer) fn take_retry(&mut self) -> bool {
        if self.retry_in > 0.0 {
            return false;
        }
        self.retry_in = (RETRY_TIME * (1 << self.retries.min(MOST_DOUBLINGS)) as f32).min(LONGEST_RETRY_TIME);
        self.retries = self.retries.saturating_add(1);
        true
    }

    /// Whether its right of way has led nowhere, in a step of so many seconds. Those who should give
    /// way may be in a dead end.
    pub(in crate::sim::steer) fn should_give_up_rank(&self, seconds: f32) -> bool {
        let has_just_passed = |time: f32, period: f32| time >= period && time % period < seconds;
        has_just_passed(self.without_flow, JAM_TIME) || has_just_passed(self.without_progress, SHUFFLE_TIME)
    }

    /// `is_shuffled` is for one that has only idle friends in its way, and no queue to wait for.
    pub(in crate::sim::steer) fn is_hopeless(&self, touches_blocker: bool, is_shuffled: bool) -> bool {
        self.without_flow > HOPELESS
            || is_shuffled && self.without_progress > 3.0 * HOPELESS
            || touches_blocker && (self.without_flow > HOPELESS_AT_BLOCKERS || self.without_progress > HOPELESS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_standing(seconds: u32, flow_ahead: f32) -> Travel {
        let mut travel = Travel::FRESH;
        for _ in 0..seconds * 20 {
            travel.count(Stride { seconds: 0.05, remaining: 30.0, speed: 3.0, flow_ahead, ..Stride::default() });
        }
        travel
    }

    #[test]
    fn a_unit_waits_for_ever_while_the_queue_ahead_moves() {
        let travel = after_standing(600, 0.3);
        assert!(!travel.is_stalled(true) && !travel.is_hopeless(false, false));
    }

    #[test]
    fn a_unit_that_stands_alone_stalls_and_then_gives_up_at_blockers_first() {
        assert!(after_standing(1, f32::MAX).is_stalled(false));
        let travel = after_standing(21, f32::MAX);
        assert!(travel.is_hopeless(true, false) && !travel.is_hopeless(false, false));
    }

    #[test]
    fn the_wait_between_retries_doubles_up_to_a_limit() {
        let mut travel = Travel::FRESH;
        let waits = [0; 5].map(|_| {
            assert!(travel.take_retry() && !travel.take_retry());
            std::mem::take(&mut travel.retry_in)
        });
        assert_eq!(waits, [0.5, 1.0, 2.0, 4.0, 4.0]);
    }
}
