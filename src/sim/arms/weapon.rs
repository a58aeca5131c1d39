//! How far a unit sees and strikes.

use crate::error::{Error, Result, check_range};
use crate::limits::MAX_SIGHT;

/// What [`Sim::arm`](crate::Sim::arm) gives a unit. Damage, reloading and death stay the game's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arms {
    pub(crate) sight: f32,
    pub(crate) within: f32,
    pub(crate) hits_ground: bool,
    pub(crate) hits_air: bool,
    pub(crate) clear_shot: bool,
}

impl Arms {
    /// It notices enemies within `sight`, and strikes them from `within`. Both are gaps between the rims, in cells.
    /// It hits units on the ground and on decks, and shoots over anything.
    pub fn new(sight: f32, within: f32) -> Self {
        Self { sight, within, hits_ground: true, hits_air: false, clear_shot: false }
    }

    /// Whether it engages units on the ground and on decks.
    #[must_use]
    pub fn with_hits_ground(mut self, hits_ground: bool) -> Self {
        self.hits_ground = hits_ground;
        self
    }

    /// Whether it engages flyers.
    #[must_use]
    pub fn with_hits_air(mut self, hits_air: bool) -> Self {
        self.hits_air = hits_air;
        self
    }

    /// Whether it is in range only with a [clear shot](crate::Order::clear_shot).
    #[must_use]
    pub fn with_clear_shot(mut self, clear_shot: bool) -> Self {
        self.clear_shot = clear_shot;
        self
    }

    /// The gap within which it notices an enemy.
    pub fn sight(&self) -> f32 {
        self.sight
    }

    /// The gap within which it can strike.
    pub fn within(&self) -> f32 {
        self.within
    }

    /// Whether it engages units on the ground and on decks.
    pub fn hits_ground(&self) -> bool {
        self.hits_ground
    }

    /// Whether it engages flyers.
    pub fn hits_air(&self) -> bool {
        self.hits_air
    }

    /// Whether it needs a clear shot.
    pub fn clear_shot(&self) -> bool {
        self.clear_shot
    }

    #[inline]
    pub(crate) fn hits(&self, is_flying: bool) -> bool {
        if is_flying { self.hits_air } else { self.hits_ground }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_range("a sight", self.sight, 0.0, MAX_SIGHT)?;
        check_range("a weapon's `within`", self.within, 0.0, MAX_SIGHT)?;
        match self.hits_ground || self.hits_air {
            true => Ok(()),
            false => Err(Error::invalid("the arms hit neither the ground nor the air")),
        }
    }
}
