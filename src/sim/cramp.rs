//! Frees units that are wedged: idle ones that pushing cannot part, and ones that cannot make way.

use glam::Vec2;

use super::clock::Clock;
use super::crowd::Response;
use super::mind::{Mind, Mode};
use crate::geometry::DIRECTIONS;
use crate::hash::Mixer;

/// The seconds after which it is left as it is, so that a pocket with too little room comes to rest.
const TRIES: u32 = 12;

/// For how many ticks a unit has been wedged.
#[derive(Clone, Copy)]
pub(crate) struct Cramp(u32);

impl Cramp {
    #[inline]
    pub fn of(mind: &Mind, clock: &Clock) -> Option<Self> {
        let ticks = match mind.mode {
            Mode::Idle if mind.progress.wasted < TRIES * clock.second => mind.progress.wasted,
            Mode::Ordered(_) if mind.yielding.is_some() => mind.progress.slow,
            _ => 0,
        };
        (ticks >= clock.second).then_some(Self(ticks))
    }

    /// For how many ticks it has wriggled, if it does. It does so at the start of each second.
    fn wriggled(self, clock: &Clock) -> Option<u32> {
        Some(self.0 % clock.second).filter(|&ticks| ticks < clock.moment)
    }

    /// A direction to try, which lasts for one bout.
    pub fn wriggle(self, unit: u32, tick: u64, clock: &Clock) -> Option<Vec2> {
        let began = (tick as u32).wrapping_sub(self.wriggled(clock)?);
        Some(DIRECTIONS[Mixer::of_words([unit, began]) as usize % 8].as_vec2().normalize())
    }

    /// Counts an idle unit's tick, in which it moved by `step` of its radius. Says whether it must stay awake.
    pub fn count(mind: &mut Mind, response: &Response, step: f32, clock: &Clock) -> bool {
        let wriggles = Self::of(mind, clock).and_then(|cramp| cramp.wriggled(clock)).is_some();
        let ticks = &mut mind.progress.wasted;
        *ticks = match response.mover_near {
            true => 0,
            false => ticks.saturating_add(u32::from(wriggles || response.squeezed && step < 0.004)),
        };
        wriggles || response.squeezed && *ticks < TRIES * clock.second
    }
}
