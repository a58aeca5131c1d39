//! Kinds of ground.

use crate::error::{Result, check_count};
use crate::limits::MAX_CUSTOM_TERRAINS;

const BUILT_IN: u8 = 4;
pub(crate) const TERRAIN_COUNT: usize = (BUILT_IN + MAX_CUSTOM_TERRAINS) as usize;

/// A kind of ground. Each [`Class`](crate::Class) has a speed factor for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Terrain(pub(crate) u8);

impl Terrain {
    /// Plain ground, and every bridge deck.
    pub const GROUND: Self = Self(0);
    /// Water, which no class enters unless it is given a factor for it.
    pub const WATER: Self = Self(1);
    /// Rough ground.
    pub const ROUGH: Self = Self(2);
    /// A road.
    pub const ROAD: Self = Self(3);

    /// A terrain of the game's own, numbered from 0. A class that names no factor for it crosses
    /// it as it crosses [`GROUND`](Self::GROUND).
    ///
    /// # Errors
    /// If `number` is not below [`MAX_CUSTOM_TERRAINS`].
    pub fn custom(number: u8) -> Result<Self> {
        check_count("custom terrains", usize::from(number) + 1, MAX_CUSTOM_TERRAINS.into())?;
        Ok(Self(BUILT_IN + number))
    }

    /// 0 to 3 for ground, water, rough and road, then the custom terrains in order.
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn is_custom(self) -> bool {
        self.0 >= BUILT_IN
    }
}
