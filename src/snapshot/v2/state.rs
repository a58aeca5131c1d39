//! What follows the map in version 2: settings, counters, orders, units, and what is pending.

use super::values::read_unit_id;
use super::{order, unit};
use crate::error::Result;
use crate::geometry::Area;
use crate::map::Map;
use crate::plan::Config;
use crate::sim::openings::{Cause, Opening};
use crate::sim::{Event, EventKind, OrderId, Reason, Sim};
use crate::snapshot::codec::Reader;
use crate::snapshot::{state, v1};

const KINDS: [EventKind; 6] = {
    use EventKind::*;
    [Arrived, Nearest, Cancelled, Failed, LostGround, TargetLost]
};
const REASONS: [Reason; 3] = [Reason::NoWay, Reason::Barred, Reason::NoRoom];
const CAUSES: [Cause; 3] = [Cause::Vacated, Cause::Cleared, Cause::Repriced];

pub(in crate::snapshot) fn read(input: &mut Reader, map: Map, config: Config) -> Result<Sim> {
    let mut sim = v1::state::read_beginning(input, map, config)?;
    let world = &mut sim.world;
    let mut orders = input.list(usize::MAX, |input| order::read_record(input, &world.planner.map))?;
    unit::read_all(input, world, &mut orders)?;

    let (state, map) = (&mut world.state, &world.planner.map);
    let read_area = |input: &mut Reader| -> Result<Area> { v1::state::read_area(input, map) };
    state.events = input.list(usize::MAX, read_event)?;
    state.edited = input.list(usize::MAX, read_area)?;
    state.openings.0 = input.list(usize::MAX, |input| {
        Ok(Opening { cause: input.choice(&CAUSES)?, ends: [read_area(input)?, read_area(input)?] })
    })?;
    input.list(usize::MAX, |input| state::hide(state, input.u32()?, input.u32()?))?;
    let sender = sim.sender();
    input.list(usize::MAX, |input| order::read_posted(input, &sender))?;
    Ok(sim)
}

fn read_event(input: &mut Reader) -> Result<Event> {
    let (unit, kind) = (read_unit_id(input)?, input.choice(&KINDS)?);
    let mut event = Event::new(unit, kind, input.option(Reader::u64)?.map(OrderId::from_bits));
    event.reason = input.option(|input| input.choice(&REASONS))?;
    (event.blocker, event.target) = (input.option(read_unit_id)?, input.option(Reader::small)?);
    Ok(event)
}
