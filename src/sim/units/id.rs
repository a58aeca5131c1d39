//! The handle of a unit.

use crate::map::define_id;

define_id! {
    /// Names a unit. It goes stale when the unit leaves the simulation, and the lowest free index
    /// is used again.
    UnitId
}
