//! The list of units that a call is for.

use crate::error::{Error, ErrorKind, Result, check_count};
use crate::limits::MAX_UNITS;
use crate::sim::units::UnitId;

/// Refuses an empty list and a repeated unit. Leaves the units in `sorted`.
pub(crate) fn check_unit_list(units: &[UnitId], sorted: &mut Vec<UnitId>) -> Result<()> {
    check_count("units", units.len(), MAX_UNITS)?;
    sorted.clear();
    sorted.extend_from_slice(units);
    sorted.sort_unstable();
    let fault = match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => format!("the list names unit {} twice", pair[0].index),
        None if units.is_empty() => "the list of units is empty".into(),
        None => return Ok(()),
    };
    Err(Error::new(ErrorKind::BadUnitList, fault))
}
