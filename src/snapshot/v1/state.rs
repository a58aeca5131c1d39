//! What follows the map in version 1: settings, counters, units, and what is pending.

use super::unit::{self, Slots};
use crate::error::Result;
use crate::limits::MAX_UNITS;
use crate::map::Map;
use crate::plan::Config;
use crate::sim::orders::Wants;
use crate::sim::units::Roster;
use crate::sim::{Event, EventKind, Order, OrderId, Sim, UnitId};
use crate::snapshot::codec::Reader;

const KINDS: [EventKind; 5] = {
    use EventKind::*;
    [Arrived, Nearest, Cancelled, Failed, LostGround]
};

pub(in crate::snapshot) fn read(input: &mut Reader, map: Map, config: Config) -> Result<Sim> {
    let mut sim = Sim::new(map, config.with_tick_hz(input.f32()?).with_plan_budget(input.u32()?))?;
    let (world, mut slots) = (&mut sim.world, Slots::new());
    (world.state.ticks, world.state.searches, world.state.orders.given) = (input.u64()?, input.u64()?, input.u64()?);
    world.state.roster = Roster::with_slots(input.u32()?, input.list(MAX_UNITS, Reader::u32)?);
    input.list(MAX_UNITS, |input| unit::read(input, world, &mut slots))?;
    world.state.orders.attend_to_all();
    world.state.events = input.list(usize::MAX, |input| {
        let (unit, kind) = (UnitId::from_bits(input.u64()?), input.choice(&KINDS)?);
        Ok(Event::new(unit, kind, input.option(Reader::u64)?.map(OrderId)))
    })?;
    for order in input.list(usize::MAX, Reader::u64)? {
        if let Some(&slot) = slots.get(&order) {
            let wants = &mut world.state.orders[slot].wants;
            *wants = (*wants).max(Wants::NewPlaces);
        }
    }
    let map = &world.planner.map;
    world.state.edited =
        input.list(usize::MAX, |input| map.checked_area([input.u32()?, input.u32()?, input.u32()?, input.u32()?]))?;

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
