//! Rule D for units at rest: they go back to their homes, or to free places, and keep out of the way of orders.

use super::bays::{Sought, find_bay};
use super::errands::{resume, send};
use crate::sim::tuning::{HORIZON, NEAR, SQUAD, SQUEEZED};
use crate::sim::units::{Activity, Duty, Errand, Home, Tether, UnitId};
use crate::sim::world::World;

/// Has a displaced unit set off for home, unless it would have to go through a stream.
pub(in crate::sim) fn go_back(world: &mut World, row: usize) {
    if world.units().activities[row] == Activity::Resting && !is_in_a_stream(world, row) {
        let mut unit = world.unit(row);
        let at = unit.at();
        let Some(home) = unit.duty.home_mut() else { return };
        // The very spot is worth less than the home.
        *home = if home.excess(at) > 0.0 { home.tried() } else { home.tried().claimed_for(2) };
        unit.set_off();
    }
}

/// Has a unit that is held on its way home rest until a stream has passed, which costs it no try. Says whether it does.
pub(super) fn waits_out_a_stream(world: &mut World, row: usize) -> bool {
    let waits = world.units().task(row).is_none() && is_in_a_stream(world, row);
    if waits {
        resume(world, row);
        world.unit(row).duty.home_mut().into_iter().for_each(|home| *home = home.renewed());
    }
    waits
}

/// Whether a squad or more of units with orders are on their way round a unit.
pub(super) fn is_in_a_stream(world: &World, row: usize) -> bool {
    let (units, mut count) = (world.units(), 0);
    world.for_each_within(units.at(row), world.kind_of(row).radius + HORIZON, |other, _| {
        let is_on_its_way = matches!(units.activities[other], Activity::Travelling | Activity::AwaitingTurn);
        count += usize::from(is_on_its_way && units.task(other).is_some());
    });
    count >= SQUAD
}

/// A unit at rest that is wedged among others takes the nearest free place. Says whether it has any hope of room.
pub(in crate::sim) fn make_room(world: &mut World, row: usize) -> bool {
    // Of those that are wedged together, one goes at a time, and the smaller first, which finds room sooner.
    let (units, kind, mut is_helped) = (world.units(), world.kind_of(row), false);
    world.for_each_within(units.at(row), kind.diameter(), |other, gap| {
        let its_radius = world.kind_of(other).radius;
        let is_wedged_too = gap + its_radius < (kind.radius + its_radius) * SQUEEZED && units.gaits[other].slow > 0.0;
        let can_move = units.activities[other] == Activity::Resting
            && !units.is_fixed(other)
            && units.duties[other].home().is_none_or(|home| home.is_claimed());
        is_helped |=
            units.activities[other] == Activity::MakingWay || its_radius < kind.radius && is_wedged_too && can_move
    });
    is_helped || take_free_place(world, row, Sought::Nearest)
}

/// A unit that no longer claims its home still goes back if that disturbs nobody. Says whether it does.
pub(in crate::sim) fn slip_home(world: &mut World, row: usize) -> bool {
    let (at, home) = (world.units().at(row), world.units().duties[row].home());
    // If its range is full, it can still be near to where it arrived.
    let near_by = home.filter(|home| home.tether == Tether::InRange).map(|home| Home::loose(home.spot));
    let mut goals = home.into_iter().chain(near_by).filter(|home| home.excess(at) > 0.0);
    goals.any(|goal| take_free_place(world, row, Sought::AtHome(goal)))
}

fn take_free_place(world: &mut World, row: usize, sought: Sought) -> bool {
    let (units, mut work) = (world.units(), 0);
    let home = units.duties[row].home().unwrap_or(Home::loose(units.spot(row)));
    if units.activities[row] != Activity::Resting || home.tries == 0 {
        return false;
    }
    let bay = find_bay(world, row, sought, &mut work);
    world.stats.work += work;
    *world.unit(row).duty = Duty::Home(match bay.as_ref().and_then(|bay| bay.path.last()) {
        // A home with no room is worth one more try. Each try presses on all who stand there.
        Some(end) if home.excess(end.spot.at) > NEAR => home.tried().claimed_for(1),
        Some(_) => home.tried(),
        None => home.claimed_for(0),
    });
    let since = world.state.ticks as u32;
    bay.map(|bay| send(world, row, &bay, Errand { passer: UnitId::NOBODY, exit: bay.exit, since, depth: 0 })).is_some()
}
