//! All that steering knows of a unit's will, and keeps of its motion.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

/// The bits of [`Gait::flags`].
pub(crate) mod flag {
    /// It makes for its aim. Otherwise it stands.
    pub const GOES: u32 = 1;
    /// It neither swerves nor queues.
    pub const STRAIGHT: u32 = 1 << 1;
    /// It is being knocked back, at any speed.
    pub const SHOVED: u32 = 1 << 2;
    /// Nobody squeezes past it.
    pub const FIRM: u32 = 1 << 3;
    /// It has only just come to stand here, and parts from those it overlaps.
    pub const FRESH: u32 = 1 << 4;
    /// It has its target in range: it faces that, and friends go round it.
    pub const ENGAGED: u32 = 1 << 5;
    /// It walks through others.
    pub const GHOST: u32 = 1 << 6;
    /// It is not on the map.
    pub const ABSENT: u32 = 1 << 7;
    /// Heavy friends must step aside for it.
    pub const INSISTS: u32 = 1 << 8;
    /// It goes first: it does not queue, and friends yield to its push.
    pub const FIRST: u32 = 1 << 9;
    /// It thinks in every beat, or in every step.
    pub const WATCHFUL: u32 = 1 << 10;
    pub const EAGER: u32 = 1 << 11;
    /// A vehicle need not brake for the end of its route.
    pub const ROLLS_ON: u32 = 1 << 12;
    /// Wheels follow the arc that ends at the aim, do so backwards, or turn on the spot.
    pub const ON_AN_ARC: u32 = 1 << 13;
    pub const REVERSES: u32 = 1 << 14;
    pub const PIVOTS: u32 = 1 << 15;
    /// Its route turns so at the aim.
    pub const BENDS_LEFT: u32 = 1 << 16;
    pub const BENDS_RIGHT: u32 = 1 << 17;
    /// A vehicle drops behind those beside it, since a gap lies ahead.
    pub const IN_FILE: u32 = 1 << 18;
    /// It is at narrows, whose mouth others come to from all sides.
    pub const MERGES: u32 = 1 << 19;
    /// All of the above, which a [`Wish`](super::Wish) sets.
    pub const WISHED: u32 = (1 << 20) - 1;

    /// It and its friends do not meet.
    pub const PASSES_FRIENDS: u32 = 1 << 20;
    /// It may have left its line since it last looked.
    pub const JOSTLED: u32 = 1 << 21;
    /// Its last step was made by pushes alone.
    pub const DRIFTING: u32 = 1 << 22;
    /// Its last step would have taken it up or down into a unit on another storey.
    pub const LEANS: u32 = 1 << 23;
    /// A vehicle had others on the move about it in its last step.
    pub const CROWDED: u32 = 1 << 24;
    /// The first bit that a gait does not use.
    pub const FREE: u32 = 1 << 25;
}

/// What a unit would do if it were alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wish {
    /// The point that it goes to, or the centre of the disc that it stands in.
    pub aim: Vec2,
    /// The length of its way after the aim, or the radius of that disc.
    pub beyond: f32,
    /// The most speed that it wants.
    pub limit: f32,
    /// The way that it is to face at the aim, or zero.
    pub facing: Vec2,
    pub flags: u32,
}

impl Wish {
    /// Farther and faster than anything, and finite when squared.
    pub const BOUNDLESS: f32 = 1e12;
    pub const STAND: Self = Self { aim: Vec2::ZERO, beyond: Self::BOUNDLESS, limit: 0.0, facing: Vec2::ZERO, flags: 0 };

    pub fn with(self, flags: u32, is_on: bool) -> Self {
        Self { flags: self.flags | if is_on { flags } else { 0 }, ..self }
    }
}

/// One cache line. Steering reads it into lanes word by word, so the order of the fields matters.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Gait {
    /// Those of its [`Wish`].
    pub aim: Vec2,
    pub beyond: f32,
    pub limit: f32,
    pub flags: u32,
    /// The game's factor on its speed.
    pub factor: f32,
    /// In its last step, in cells a second.
    pub velocity: Vec2,
    /// What rounding took off the last step. Far from the origin that is a large part of a short one.
    pub carry: Vec2,
    /// The direction of its last step that showed. It shrinks while the unit wants to go against it.
    pub trend: Vec2,
    /// A vehicle's speed along its heading, negative in reverse.
    pub rolling: f32,
    /// For how many seconds it has hardly moved, though it wants to or is squeezed.
    pub slow: f32,
    /// The least length of way that it has had left.
    pub best: f32,
    /// The seconds since it last beat that. For one that stands, since a mover was near.
    pub stalled: f32,
}

impl Gait {
    pub const NEW: Self = Self {
        aim: Vec2::ZERO,
        beyond: Wish::BOUNDLESS,
        limit: 0.0,
        flags: 0,
        factor: 1.0,
        velocity: Vec2::ZERO,
        carry: Vec2::ZERO,
        trend: Vec2::ZERO,
        rolling: 0.0,
        slow: 0.0,
        best: Wish::BOUNDLESS,
        stalled: 0.0,
    };

    #[inline(always)]
    pub fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    #[inline]
    pub fn set(&mut self, flags: u32, is_on: bool) {
        self.flags = self.flags & !flags | if is_on { flags } else { 0 };
    }

    /// Takes up a wish for a unit `at` a point. Another aim is no gain or loss of ground.
    #[inline]
    pub fn wish(&mut self, wish: &Wish, at: Vec2) {
        if (self.flags ^ wish.flags) & flag::GOES != 0 {
            self.begin_anew();
        } else if wish.flags & flag::GOES != 0 && (wish.aim, wish.beyond) != (self.aim, self.beyond) {
            self.best += at.distance(wish.aim) - at.distance(self.aim) + (wish.beyond - self.beyond);
        }
        (self.aim, self.beyond, self.limit) = (wish.aim, wish.beyond, wish.limit);
        self.flags = self.flags & !flag::WISHED | wish.flags;
    }

    /// Forgets how it has fared.
    pub fn begin_anew(&mut self) {
        (self.best, self.stalled, self.slow) = (Wish::BOUNDLESS, 0.0, 0.0);
    }

    pub fn halt(&mut self) {
        (self.velocity, self.carry, self.trend, self.rolling) = Default::default();
    }
}
