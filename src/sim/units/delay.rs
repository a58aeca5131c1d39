//! What holds a unit up, and its progress clock.

use super::gait::Wish;
use super::id::UnitId;

/// Why a unit is held up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WaitReason {
    /// It is behind another unit, or waits for room in range.
    Queue,
    /// It keeps out of the way of a unit until that has passed.
    MakingWay,
    /// Others have the passage or the link before it.
    Turn,
    /// Standing units bar its way.
    Barred,
    /// The map has no way to its target.
    NoWay,
}

impl WaitReason {
    /// Its name in snake case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Queue => "queue",
            Self::MakingWay => "making_way",
            Self::Turn => "turn",
            Self::Barred => "barred",
            Self::NoWay => "no_way",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Delay {
    /// The unit that holds it up, or nobody.
    pub blocker: UnitId,
    /// The seconds for which it has been held up without a break.
    pub waited: f32,
    /// The progress clock: the seconds that it has lost since it was nearer to its goal than ever.
    pub lost: f32,
    /// The way that it had left then.
    pub record: f32,
    /// The tick before which it asks for no path or place again.
    pub retry_at: u32,
    /// While it has more than this left, no narrows lie before it.
    pub clear_until: f32,
    /// It may enter the passage before it.
    pub has_turn: bool,
    /// It goes first, until it gains ground.
    pub is_first: bool,
}

impl Delay {
    pub const NONE: Self = Self {
        blocker: UnitId::NOBODY,
        waited: 0.0,
        lost: 0.0,
        record: Wish::BOUNDLESS,
        retry_at: 0,
        clear_until: Wish::BOUNDLESS,
        has_turn: false,
        is_first: false,
    };

    /// Says whether it may ask again now, and if so has the next time come so many ticks later.
    pub fn take_retry(&mut self, tick: u64, pause: u32) -> bool {
        let is_due = self.retry_at.wrapping_sub(tick as u32).wrapping_sub(1) >= u32::from(u16::MAX);
        if is_due {
            self.retry_at = (tick as u32).wrapping_add(pause);
        }
        is_due
    }
}
