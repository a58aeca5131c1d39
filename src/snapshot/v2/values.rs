//! The small values that several parts of version 2 hold.

use glam::Vec2;

use crate::error::{Error, Result};
use crate::limits::MAX_COORDINATE;
use crate::map::Map;
use crate::sim::UnitId;
use crate::sim::routes::Waypoint;
use crate::sim::units::Anchor;
use crate::snapshot::codec::Reader;

pub(super) fn unknown_tag<T>() -> Result<T> {
    Err(Error::invalid("a tag is unknown"))
}

pub(super) fn read_vector(input: &mut Reader) -> Result<Vec2> {
    input.vector(2.0 * MAX_COORDINATE)
}

pub(super) fn read_unit_id(input: &mut Reader) -> Result<UnitId> {
    input.u64().map(UnitId::from_bits)
}

pub(super) fn read_waypoints(input: &mut Reader, map: &Map) -> Result<Vec<Waypoint>> {
    input.list(usize::MAX, |input| {
        Ok(Waypoint { spot: input.spot(map)?, along: input.f32()?, link: input.option(Reader::small)? })
    })
}

/// Places in a range are no longer kept for a new order.
pub(super) fn read_anchor(input: &mut Reader) -> Result<Anchor> {
    let (at, within, party) = (read_vector(input)?, input.f32()?, input.u32()?);
    Ok(Anchor { at, party: if within == 0.0 { party } else { 0 } })
}
