//! The handles of units and orders.

use crate::map::define_id;

define_id! {
    /// Names a unit. It goes stale when the unit leaves the simulation, and the lowest free index
    /// is used again.
    UnitId
}

impl UnitId {
    /// Names no unit, as in [`Units::targets`](crate::Units::targets). Calls refuse it as they do a stale id.
    pub const NOBODY: Self = Self { index: u32::MAX, check: 0 };
}

/// Names an order in its events. Orders count up from 0 as they apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct OrderId(pub(crate) u64);

impl OrderId {
    /// That of a task that no order gave.
    pub(crate) const SORTIE: Self = Self(u64::MAX);

    /// The id as a number, for a saved game.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The reverse of [`to_bits`](Self::to_bits).
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}
