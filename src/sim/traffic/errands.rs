//! Rule B: sends units to bays, and has them resume.

use super::bays::{Bay, Sought, berth, find_bay, way_ahead};
use super::chains::is_in_bay;
use crate::geometry::segment_gap_squared;
use crate::sim::routes::Route;
use crate::sim::tuning::{CANDIDATES, SETBACK};
use crate::sim::units::{Activity, Errand, Placing, UnitId, need};
use crate::sim::world::World;

/// Has a unit make way for one that it holds up. Says whether it can.
pub(super) fn make_way(world: &mut World, row: usize, asker: usize) -> bool {
    let mut work = 0;
    let offer = offer_of(world, row, asker, &mut work);
    world.stats.work += work;
    offer.map(|(bay, errand)| send(world, row, &bay, errand)).is_some()
}

/// One that is making way itself hands its errand on.
pub(super) fn offer_of(world: &World, row: usize, asker: usize, work: &mut u64) -> Option<(Bay, Errand)> {
    let units = world.units();
    let (handed, own) = (units.errand(asker), units.errand(row));
    let passer_of =
        |errand: Option<Errand>| world.find(errand?.passer).filter(|&passer| passer != row && passer != asker);
    let first_passer = passer_of(handed).or(passer_of(own));
    let passers: Vec<usize> = [asker].into_iter().chain(first_passer).collect();
    let bay = find_bay(world, row, Sought::OffTheWayOf(&passers), work)?;
    let passer = first_passer.filter(|&passer| comes_by(world, row, passer, units.at(row))).unwrap_or(asker);
    let (since, depth) =
        handed.map_or((world.state.ticks as u32, 0), |errand| (errand.since, errand.depth.saturating_add(1)));
    let errand = Errand { passer: units.ids[passer], exit: bay.exit, since, depth };
    Some((bay, errand))
}

pub(super) fn send(world: &mut World, row: usize, bay: &Bay, errand: Errand) {
    let is_for_an_order = world.find(errand.passer).is_some_and(|passer| world.units().task(passer).is_some());
    let (last, first) = (bay.path.len() - 1, world.state.arena.add(&bay.path));
    let route =
        Route::along(world.state.arena.corners(), bay.path[0].spot, first + 1, last as u32 - 1, bay.path[last].spot);
    let mut unit = world.unit(row);
    unit.delay.lost += SETBACK * f32::from(*unit.activity == Activity::MakingWay && unit.route.exists);
    unit.begin(Activity::MakingWay);
    unit.change_extras(|extras| extras.errand = Some(errand));
    unit.set_route(route);
    unit.stop_asking();
    unit.gait.begin_anew();
    (unit.delay.blocker, unit.delay.waited) = (UnitId::NOBODY, 0.0);
    unit.duty.home_mut().filter(|_| is_for_an_order).into_iter().for_each(|home| *home = home.renewed());
    world.wake(row);
}

/// Breaks the circle that a unit is a part of: whoever can do so most cheaply makes way for the one that it holds up.
pub(super) fn break_circle(world: &mut World, member: usize) {
    let units = world.units();
    let blocker_of = |&row: &usize| world.find(units.delays[row].blocker);
    let rest =
        std::iter::successors(blocker_of(&member), blocker_of).take_while(|&row| row != member).take(units.len());
    let circle: Vec<usize> = [member].into_iter().chain(rest).collect();
    let is_in_contact = |&asker: &usize| {
        !matches!(units.activities[asker], Activity::AwaitingTurn | Activity::Barred) && !is_in_bay(world, asker)
    };
    let mut pairs: Vec<[usize; 2]> =
        circle.iter().copied().filter(is_in_contact).filter_map(|asker| Some([blocker_of(&asker)?, asker])).collect();
    // Those who wait for their turn give way first, and those who make way already last, the younger before the older.
    let rank = |row: usize| match (units.activities[row], units.errand(row)) {
        (Activity::AwaitingTurn | Activity::Barred, _) => (0, 0, 0),
        (_, Some(errand)) => (2, (world.state.ticks as u32).wrapping_sub(errand.since), errand.depth),
        _ => (1, 0, 0),
    };
    pairs.sort_unstable_by_key(|&[row, _]| (rank(row), row));
    let mut work = 0;
    let mut ranks = pairs[..pairs.len().min(CANDIDATES)].chunk_by(|a, b| rank(a[0]) == rank(b[0]));
    let chosen = ranks.find_map(|equals| {
        let offers =
            equals.iter().filter_map(|&[row, asker]| Some((row, asker, offer_of(world, row, asker, &mut work)?)));
        offers.min_by_key(|(_, _, (bay, _))| bay.cost.to_bits())
    });
    world.stats.work += work;
    match chosen {
        Some((row, asker, (bay, errand))) => {
            send(world, row, &bay, errand);
            world.unit(asker).delay.is_first = world.units().activities[asker] == Activity::Travelling;
        }
        None => circle
            .into_iter()
            .filter(|&row| is_in_bay(world, row))
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|row| resume(world, row)),
    }
}

/// Whether a passer has yet to come by a point where a unit would be in its way.
fn comes_by(world: &World, row: usize, passer: usize, at: glam::Vec2) -> bool {
    let berth = berth(world, row, passer);
    way_ahead(world, passer).any(|[from, to]| segment_gap_squared(at, from, to) < berth * berth)
}

/// Whether a unit has no more reason to make way.
pub(super) fn is_over(world: &World, row: usize) -> bool {
    let units = world.units();
    let Some(errand) = units.errand(row) else { return true };
    let Some(passer) = world.find(errand.passer) else {
        return is_in_bay(world, row) || errand.passer != UnitId::NOBODY;
    };
    match units.errand(passer) {
        _ if units.activities[passer] == Activity::Barred => true,
        // The passer has had to back off to let it out.
        Some(other) if (other.since, other.depth) > (errand.since, errand.depth) => false,
        _ if units.needs(passer, need::PATH) && !units.routes[passer].exists => false,
        // It is about to set off for home again.
        None if units.activities[passer] == Activity::Resting
            && units.duties[passer].home().is_some_and(|home| home.calls_back(units.at(passer))) =>
        {
            false
        }
        _ => !comes_by(world, row, passer, errand.exit) && !comes_by(world, row, passer, units.at(row)),
    }
}

pub(super) fn resume(world: &mut World, row: usize) {
    let mut unit = world.unit(row);
    match unit.duty.task_mut() {
        Some(task) => {
            task.placing = if task.placing == Placing::NoRoom { Placing::Open } else { task.placing };
            unit.set_off();
        }
        None => {
            unit.drop_route();
            unit.begin(Activity::Resting);
        }
    }
}
