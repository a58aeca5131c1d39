//! The lengths of a tick, a step and a beat.

use glam::Vec2;

use super::tuning::{
    BEAT, BEAT_BLOCK, BRISK_TURN, GENTLE_TURN, HURRY, RELUCTANCE, RESPONSE_TIME, SMALL_TURN, STEP_RATE,
};
use crate::geometry::direction_of;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    /// Ticks a second.
    pub hz: f32,
    /// The steps of steering that make one tick.
    pub steps: u32,
    /// Seconds in a step.
    pub step: f32,
    steps_in_a_beat: u32,
    /// The speed of a unit whose longest step is one cell.
    pub pace_of_stride: f32,
    /// The share of a change of velocity that one step makes.
    pub agility: f32,
    /// [`RELUCTANCE`] in steps.
    pub reluctance: u8,
    /// One step's turns, as rotations, and the cosine of the angle between the two kinds.
    pub brisk_turn: Vec2,
    pub gentle_turn: Vec2,
    pub small_turn: f32,
}

impl Clock {
    pub fn new(hz: f32) -> Self {
        let nearest_count = |value: f32| ((value + 0.5) as u32).max(1);
        let steps = nearest_count(STEP_RATE / hz);
        let step = 1.0 / (hz * steps as f32);
        let steps_in_a_beat = nearest_count(BEAT / step);
        Self {
            hz,
            steps,
            step,
            steps_in_a_beat,
            pace_of_stride: 1.0 / (step * HURRY),
            reluctance: nearest_count(RELUCTANCE / step).min(u8::MAX.into()) as u8,
            agility: (step / RESPONSE_TIME).min(1.0),
            brisk_turn: direction_of(BRISK_TURN * step),
            gentle_turn: direction_of(GENTLE_TURN * step),
            small_turn: direction_of(SMALL_TURN).x,
        }
    }

    /// The number of a unit's beat, if it thinks in this step.
    #[inline]
    pub fn beat_of(&self, step: u32, unit_index: u32) -> Option<u32> {
        let phase = step.wrapping_add(unit_index / BEAT_BLOCK);
        phase.is_multiple_of(self.steps_in_a_beat).then(|| phase / self.steps_in_a_beat)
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
