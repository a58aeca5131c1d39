//! The handles of units and orders.

use crate::map::define_id;

define_id! {
    /// Names a unit. It goes stale when the unit leaves the simulation, and the lowest free index
    /// is used again.
    UnitId
}

impl UnitId {
    /// Names no unit, where an `Option` would take more room.
    pub(crate) const NOBODY: Self = Self { index: u32::MAX, check: 0 };
}

/// Names an order in its events. Orders count up from 0 as they apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct OrderId(pub(crate) u64);

impl OrderId {
    /// The id as a number, for a saved game.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The reverse of [`to_bits`](Self::to_bits).
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}
