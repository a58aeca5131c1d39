//! The part of a snapshot that follows the map: settings, counters, units, and what is pending.

use super::codec::{Reader, Sink, ensure};
use super::unit::{self, tag};
use crate::error::Result;
use crate::geometry::Area;
use crate::limits::MAX_UNITS;
use crate::map::Map;
use crate::plan::Config;
use crate::sim::order::Letter;
use crate::sim::units::{Roster, Slot};
use crate::sim::{Event, EventKind, Order, OrderId, Sim, State, UnitId};

const KINDS: [EventKind; 5] = {
    use EventKind::*;
    [Arrived, Nearest, Cancelled, Failed, LostGround]
};

pub(super) fn write(out: &mut impl Sink, sim: &Sim) {
    let State { clock, plan_budget, ticks, searches, orders, roster, events, regroup, edited } = &sim.state;
    out.f32(clock.hz);
    out.u32(*plan_budget);
    [ticks, searches, orders].into_iter().for_each(|count| out.u64(*count));
    out.u32(roster.tag);
    out.list(&roster.slots, |out, slot| out.u32(slot.check));
    out.list(0..roster.columns.len(), |out, row| unit::write(out, sim.map(), &roster.columns, row));
    out.list(events, |out, event| {
        out.u64(event.unit.to_bits());
        out.u8(tag(&KINDS, event.kind));
        out.option(event.order.map(OrderId::to_bits), Sink::u64);
    });
    out.list(regroup, |out, order| out.u64(order.0));
    out.list(edited, |out, area| area.to_rect().into_iter().for_each(|value| out.u32(value)));
}

pub(super) fn write_letters(out: &mut impl Sink, letters: &[Letter]) {
    out.list(letters, |out, letter| {
        out.u32(letter.player);
        out.u64(letter.sequence);
        out.list(&letter.units, |out, unit| out.u64(unit.to_bits()));
        let Order { target, within, keep_together, queued } = letter.order;
        out.point(target);
        out.f32(within);
        out.u8(keep_together.into());
        out.u8(queued.into());
    });
}

pub(super) fn read(input: &mut Reader, map: Map, config: Config) -> Result<Sim> {
    let mut sim = Sim::new(map, config.with_tick_hz(input.f32()?).with_plan_budget(input.u32()?))?;
    let state = &mut sim.state;
    (state.ticks, state.searches, state.orders) = (input.u64()?, input.u64()?, input.u64()?);
    let (tag, slots) = (input.u32()?, input.list(MAX_UNITS, |input| Ok(Slot { check: input.u32()?, row: None }))?);
    state.roster = Roster { tag, free: (0..slots.len() as u32).collect(), slots, ..Roster::default() };
    input.list(MAX_UNITS, |input| {
        unit::read(input, &sim.planner, &state.roster.slots).map(|row| state.roster.insert(row))
    })?;
    state.events = input.list(usize::MAX, |input| {
        let (unit, kind) = (UnitId::from_bits(input.u64()?), input.choice(&KINDS)?);
        Ok(Event { unit, kind, order: input.option(Reader::u64)?.map(OrderId) })
    })?;
    state.regroup = input.list(usize::MAX, |input| input.u64().map(OrderId))?;
    state.edited = input.list(usize::MAX, |input| read_area(input, &sim.planner.map))?;

    let sender = sim.sender();
    input.list(usize::MAX, |input| {
        let (player, sequence) = (input.u32()?, input.u64()?);
        let units = input.list(MAX_UNITS, |input| input.u64().map(UnitId::from_bits))?;
        let order =
            Order::move_to(input.point()?).within(input.f32()?).keep_together(input.bool()?).queued(input.bool()?);
        sender.send(player, sequence, &units, order)
    })?;
    ensure(input.rest.is_empty(), "bytes are left over").map(|()| sim)
}

fn read_area(input: &mut Reader, map: &Map) -> Result<Area> {
    map.checked_area([input.u32()?, input.u32()?, input.u32()?, input.u32()?])
}
