//! The part of a snapshot that follows the map: settings, counters, teams, orders, units, and what is pending.

use super::codec::{Reader, Sink, ensure};
use super::stored::{Stored, stored_enum, stored_struct};
use super::{armoury, orders, units};
use crate::error::Result;
use crate::limits::{MAX_ALLIED_TEAMS, MAX_UNITS};
use crate::map::Map;
use crate::plan::Config;
use crate::sim::openings::{Cause, Opening};
use crate::sim::state::State;
use crate::sim::units::Roster;
use crate::sim::{Event, EventKind, Reason, Sim};

stored_enum!(EventKind { 0 => Arrived, 1 => Nearest, 2 => Cancelled, 3 => Failed, 4 => LostGround, 5 => TargetLost });
stored_enum!(Reason { 0 => NoWay, 1 => Barred, 2 => NoRoom });
stored_enum!(Cause { 0 => Vacated, 1 => Cleared, 2 => Repriced, 3 => Widened });
stored_struct!(Event { unit, kind, order, reason, blocker, target });
stored_struct!(Opening { cause, ends });

pub(super) fn write(out: &mut impl Sink, sim: &Sim) {
    let map = sim.map();
    let State {
        clock,
        plan_budget,
        ticks,
        searches,
        roster,
        teams,
        armoury,
        orders,
        queues,
        arena,
        events,
        last_events,
        edited,
        openings,
    } = &sim.world.state;
    out.f32(clock.hz);
    out.u32(*plan_budget);
    [*ticks, *searches].write(out, map);
    out.u32(roster.tag);
    out.list(&roster.slots, |out, slot| out.u32(slot.check));
    out.list(teams.alliances(), |out, pair| pair.write(out, map));
    teams.marks().collect::<Vec<_>>().write(out, map);
    armoury::write(out, map, armoury);
    orders::write_book(out, map, orders);
    let mut queues: Vec<_> = queues.iter().collect();
    queues.sort_unstable_by_key(|&(&index, _)| index);
    out.list(queues, |out, (&index, queue)| {
        out.u32(index);
        queue.write(out, map);
    });
    events.write(out, map);
    last_events.write(out, map);
    edited.write(out, map);
    openings.0.write(out, map);
    units::write(out, map, roster, arena);
}

pub(super) fn read(input: &mut Reader, map: Map, config: Config) -> Result<Sim> {
    let mut sim = Sim::new(map, config.with_tick_hz(input.f32()?).with_plan_budget(input.u32()?))?;
    let (state, map) = (&mut sim.world.state, &sim.world.planner.map);
    [state.ticks, state.searches] = Stored::read(input, map)?;
    state.roster = Roster::with_slots(input.u32()?, input.list(MAX_UNITS, Reader::u32)?);
    input
        .list(MAX_ALLIED_TEAMS * MAX_ALLIED_TEAMS, |input| state.teams.set_allied(input.u32()?, input.u32()?, true))?;
    input.list(usize::MAX, |input| hide(state, input.u32()?, input.u32()?))?;
    state.armoury = armoury::read(input, map, state.roster.slots.len())?;
    state.orders = orders::read_book(input, map)?;
    state.queues = input.list(MAX_UNITS, |input| Ok((input.u32()?, Stored::read(input, map)?)))?.into_iter().collect();
    state.events = Stored::read(input, map)?;
    state.last_events = Stored::read(input, map)?;
    state.edited = Stored::read(input, map)?;
    state.openings.0 = Stored::read(input, map)?;
    units::read(input, &mut sim.world)?;
    orders::read_posted(input, &sim.sender()).map(|()| sim)
}

/// Marks a unit as one that a team does not see.
pub(super) fn hide(state: &mut State, unit_index: u32, team: u32) -> Result<()> {
    ensure((unit_index as usize) < state.roster.slots.len(), "an unseen unit does not exist")?;
    state.teams.set_unseen(unit_index, team, true);
    Ok(())
}
