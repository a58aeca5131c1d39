//! The part of a snapshot that follows the map: settings, counters, orders, units, and what is pending.

use super::codec::{Reader, Sink};
use super::stored::{Stored, stored_enum, stored_struct};
use super::{orders, units};
use crate::error::Result;
use crate::limits::MAX_UNITS;
use crate::map::Map;
use crate::plan::Config;
use crate::sim::openings::{Cause, Opening};
use crate::sim::state::State;
use crate::sim::units::Roster;
use crate::sim::{Event, EventKind, Reason, Sim};

stored_enum!(EventKind { 0 => Arrived, 1 => Nearest, 2 => Cancelled, 3 => Failed, 4 => LostGround, 5 => TargetLost });
stored_enum!(Reason { 0 => NoWay, 1 => Barred, 2 => NoRoom });
stored_enum!(Cause { 0 => Vacated, 1 => Cleared, 2 => Repriced });
stored_struct!(Event { unit, kind, order, reason, blocker, target });
stored_struct!(Opening { cause, ends });

pub(super) fn write(out: &mut impl Sink, sim: &Sim) {
    let (state, map) = (&sim.world.state, sim.map());
    let State {
        clock,
        plan_budget,
        ticks,
        searches,
        roster,
        orders,
        queues: _,
        arena: _,
        events,
        edited,
        openings,
        unseen,
    } = state;
    out.f32(clock.hz);
    out.u32(*plan_budget);
    [*ticks, *searches, orders.given].write(out, map);
    out.u32(roster.tag);
    out.list(&roster.slots, |out, slot| out.u32(slot.check));
    orders.records.write(out, map);
    units::write(out, map, state);
    events.write(out, map);
    edited.write(out, map);
    openings.0.write(out, map);
    out.list(unseen, |out, &(unit, team)| out.words(&[unit, team]));
}

pub(super) fn read(input: &mut Reader, map: Map, config: Config) -> Result<Sim> {
    let mut sim = Sim::new(map, config.with_tick_hz(input.f32()?).with_plan_budget(input.u32()?))?;
    let (state, map) = (&mut sim.world.state, &sim.world.planner.map);
    [state.ticks, state.searches, state.orders.given] = Stored::read(input, map)?;
    state.roster = Roster::with_slots(input.u32()?, input.list(MAX_UNITS, Reader::u32)?);
    state.orders.records = Stored::read(input, map)?;
    state.orders.attend_to_all();
    units::read(input, &mut sim.world)?;

    let (state, map) = (&mut sim.world.state, &sim.world.planner.map);
    (state.events, state.edited, state.openings.0) =
        (Stored::read(input, map)?, Stored::read(input, map)?, Stored::read(input, map)?);
    state.unseen = Vec::<[u32; 2]>::read(input, map)?.into_iter().map(Into::into).collect();
    orders::read_posted(input, sim.map(), &sim.sender()).map(|()| sim)
}
