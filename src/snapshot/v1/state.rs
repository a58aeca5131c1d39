//! What follows the map in version 1: settings, counters, units, and what is pending.

use super::unit::{self, Orders};
use crate::error::Result;
use crate::geometry::Area;
use crate::limits::MAX_UNITS;
use crate::map::Map;
use crate::plan::Config;
use crate::sim::units::Roster;
use crate::sim::{Event, EventKind, Order, OrderId, Sim, UnitId};
use crate::snapshot::codec::Reader;
use crate::snapshot::migration;

const KINDS: [EventKind; 5] = {
    use EventKind::*;
    [Arrived, Nearest, Cancelled, Failed, LostGround]
};

pub(in crate::snapshot) fn read(input: &mut Reader, map: Map, config: Config) -> Result<Sim> {
    let mut sim = read_beginning(input, map, config)?;
    let (world, mut orders) = (&mut sim.world, Orders::default());
    let units = input.list(MAX_UNITS, |input| unit::read(input, world, &mut orders))?;
    world.state.events = input.list(usize::MAX, |input| {
        let (unit, kind) = (UnitId::from_bits(input.u64()?), input.choice(&KINDS)?);
        Ok(Event::new(unit, kind, input.option(Reader::u64)?.map(OrderId::from_bits)))
    })?;
    input.list(usize::MAX, |input| input.u64().map(|id| orders.outdate(id)))?;
    units.into_iter().try_for_each(|unit| migration::add_unit(world, &mut orders.list, unit))?;
    world.state.edited = input.list(usize::MAX, |input| read_area(input, &world.planner.map))?;

    let sender = sim.sender();
    input.list(usize::MAX, |input| {
        let (player, sequence) = (input.u32()?, input.u64()?);
        let units = input.list(MAX_UNITS, |input| input.u64().map(UnitId::from_bits))?;
        let order =
            Order::move_to(input.point()?).within(input.f32()?).keep_together(input.bool()?).queued(input.bool()?);
        sender.send(player, sequence, &units, order)
    })?;
    Ok(sim)
}

/// The settings, the counters, and the slots of the units.
pub(in crate::snapshot) fn read_beginning(input: &mut Reader, map: Map, config: Config) -> Result<Sim> {
    let mut sim = Sim::new(map, config.with_tick_hz(input.f32()?).with_plan_budget(input.u32()?))?;
    let state = &mut sim.world.state;
    (state.ticks, state.searches, state.orders.given) = (input.u64()?, input.u64()?, input.u64()?);
    state.roster = Roster::with_slots(input.u32()?, input.list(MAX_UNITS, Reader::u32)?);
    Ok(sim)
}

pub(in crate::snapshot) fn read_area(input: &mut Reader, map: &Map) -> Result<Area> {
    map.checked_area([input.u32()?, input.u32()?, input.u32()?, input.u32()?])
}
