//! How a unit moves, and whom it makes way for.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Gait {
    /// Its velocity in the last step, in cells a second.
    pub velocity: Vec2,
    /// What rounding took off the last step. Far from the origin that is a large part of a short one.
    pub carry: Vec2,
    /// The game's factor on its speed.
    pub factor: f32,
    /// The speed that its group keeps to.
    pub group_pace: f32,
    /// For how many seconds it has hardly moved the way that it wants to.
    pub slow: f32,
    /// A vehicle's speed along its heading, negative in reverse.
    pub rolling: f32,
    /// The direction of its last step that showed.
    pub trend: [i8; 2],
    /// For how many steps it has wanted to go against that, and to turn briskly.
    pub against: u8,
    pub askew: u8,
    pub flags: u16,
    /// The steps that a knock-back has left.
    pub shoved: u16,
}

impl Gait {
    pub const NEW: Self = Self {
        velocity: Vec2::ZERO,
        carry: Vec2::ZERO,
        factor: 1.0,
        group_pace: f32::MAX,
        slow: 0.0,
        rolling: 0.0,
        trend: [0; 2],
        against: 0,
        askew: 0,
        flags: 0,
        shoved: 0,
    };

    /// It may have left its line since it last looked.
    pub const JOSTLED: u16 = 1;
    /// It and its friends do not meet.
    pub const PASSES_FRIENDS: u16 = 1 << 1;
    /// Its last step was made by pushes alone.
    pub const DRIFTING: u16 = 1 << 2;
    /// It is in the middle of a brisk turn.
    pub const TURNING: u16 = 1 << 3;
    /// A vehicle backs up to bring its nose round.
    pub const FILLING: u16 = 1 << 4;
    /// Its last step would have taken it down, or up, into a unit on another storey.
    pub const LEANS_DOWN: u16 = 1 << 5;
    pub const LEANS_UP: u16 = 1 << 6;
    pub const LEANS: u16 = Self::LEANS_DOWN | Self::LEANS_UP;

    #[inline]
    pub fn has(&self, flag: u16) -> bool {
        self.flags & flag != 0
    }

    #[inline]
    pub fn set(&mut self, flag: u16, on: bool) {
        self.flags = self.flags & !flag | if on { flag } else { 0 };
    }
}

/// Where a unit stands in the order of right of way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Precedence {
    /// The tick at which its journey began, or at which it last gave up its rank. The older goes first.
    pub since: u32,
    /// The low bits of the number of the order that began the journey, which keep a group's ranks together.
    pub order: u8,
    /// It has given up its rank, so its mass does not count.
    pub demoted: bool,
    /// It has entered a passage that is too narrow for two. `since` is when it did, or last gave way.
    pub committed: bool,
    /// It has been driven into a dead end, and goes first until it has room again.
    pub cornered: bool,
    pub yielding: Yielding,
    /// The rank of a stronger unit in its file, so that the file passes as one.
    pub borrowed: u64,
}

impl Precedence {
    pub const NEW: Self = Self {
        since: 0,
        order: 0,
        demoted: false,
        committed: false,
        cornered: false,
        yielding: Yielding::NONE,
        borrowed: u64::MAX,
    };
}

/// Making way for another unit, while it has time left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Yielding {
    /// The rank that it has taken over, so that those behind it make way too.
    pub rank: u64,
    pub seconds_left: f32,
    /// The way that it steps, or zero while it only stays clear.
    pub direction: Vec2,
}

impl Yielding {
    pub const NONE: Self = Self { rank: u64::MAX, seconds_left: 0.0, direction: Vec2::ZERO };

    #[inline]
    pub fn is_on(&self) -> bool {
        self.seconds_left > 0.0
    }
}
