//! The lengths of a tick, a step and a beat.

use crate::hash::Mixer;
use crate::simd::{Mask, Simd, Words};

/// Steps a second that steering is made for. A longer tick is cut into steps of about this rate.
const STEP_RATE: f32 = 20.0;
/// About how long a beat is, in seconds.
const BEAT: f32 = 0.2;
/// A unit that is simply on its way thinks in one of this many beats.
const BEATS_IN_A_GLANCE: u32 = 4;
/// This many units in turn think or look round at the same time, so that they share queries and cache lines.
pub(crate) const STRIPE: u32 = 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    /// Ticks a second.
    pub hz: f32,
    /// The steps of steering that make one tick.
    pub steps: u32,
    /// Seconds in a step.
    pub step: f32,
    /// A power of two.
    steps_in_a_beat: u32,
}

/// How closely a unit looks at its situation in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Moment {
    Step,
    Beat,
    /// One beat in several.
    Glance,
}

impl Clock {
    pub fn new(hz: f32) -> Self {
        let steps = ((STEP_RATE / hz + 0.5) as u32).max(1);
        let step = 1.0 / (hz * steps as f32);
        let steps_in_a_beat = 1 << ((BEAT / step * std::f32::consts::SQRT_2) as u32).max(1).ilog2();
        Self { hz, steps, step, steps_in_a_beat }
    }

    /// Seconds in a beat.
    #[inline]
    pub fn beat(&self) -> f32 {
        self.steps_in_a_beat as f32 * self.step
    }

    /// Seconds between two glances.
    #[inline]
    pub fn glance(&self) -> f32 {
        self.beat() * BEATS_IN_A_GLANCE as f32
    }

    /// The rows to which a step, counted over all ticks, is a beat, and those among them to which it is a glance.
    #[inline(always)]
    pub fn moments<S: Simd>(&self, step: u32, rows: Words<S>) -> [Mask<S>; 2] {
        let phase = rows.halved(STRIPE.ilog2()) + step;
        [!phase.has(self.steps_in_a_beat - 1), !phase.has(self.steps_in_a_beat * BEATS_IN_A_GLANCE - 1)]
    }

    /// Whether it is a beat to one row.
    #[inline]
    pub fn is_beat_of(&self, step: u32, row: u32) -> bool {
        step.wrapping_add(row / STRIPE) & (self.steps_in_a_beat - 1) == 0
    }

    /// The ticks from one beat of a whole stage to its next.
    pub fn ticks_in_a_beat(&self) -> u32 {
        (self.steps_in_a_beat / self.steps).max(1)
    }

    /// Whether a tick is such a beat, for a stage or an order whose turn is `phase`.
    pub fn is_beat(&self, tick: u64, phase: u32) -> bool {
        (tick as u32).wrapping_add(phase).is_multiple_of(self.ticks_in_a_beat())
    }

    /// Whether a tick is the turn of `phase`, among turns that come round every so many seconds.
    #[inline]
    pub fn is_due(&self, tick: u64, seconds: f32, phase: u32) -> bool {
        (tick as u32).wrapping_add(phase).is_multiple_of(self.ticks_in(seconds))
    }

    /// The ticks that last at least so long, and at least one.
    pub fn ticks_in(&self, seconds: f32) -> u32 {
        ((seconds * self.hz).ceil() as u32).max(1)
    }
}

/// All of a list, from a place that changes with the tick. So where the budget runs out, the same do not always go without.
pub(crate) fn in_turn<T>(items: &[T], tick: u64) -> impl Iterator<Item = &T> {
    let (rest, first) = items.split_at(Mixer::of_words([tick as u32]) as u32 as usize % items.len().max(1));
    first.iter().chain(rest)
}
