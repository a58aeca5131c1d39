//! Unfolds units that were put on top of each other, which pushing would take minutes to part.

use glam::Vec2;

use crate::geometry::{cell_of, sunflower, sunflower_seeds};
use crate::map::Spot;
use crate::nav::flag;
use crate::search::Discs;
use crate::sim::lifecycle::leave_off;
use crate::sim::routes::Route;
use crate::sim::tuning::MOST_TRIES;
use crate::sim::units::{Activity, Home};
use crate::sim::world::World;

/// Once the piles of a tick have had so many units, the others wait for the next.
const MOST_IN_A_TICK: usize = 2000;

/// Sends the idle units round one to free places that they can walk straight to, through each other.
pub(super) fn unfold_pile(world: &mut World, row: usize) {
    let (units, mut pile) = (world.units(), Vec::new());
    if units.activities[row] != Activity::Resting {
        return;
    }
    if world.stats.unfolded >= MOST_IN_A_TICK {
        // It stays fresh, and so asks again.
        world.unit(row).gait.stalled = 0.0;
        return;
    }
    let (centre, kind, view) = (units.spot(row), world.kind_of(row), world.view_of(row));
    world.for_each_within(centre.at, kind.diameter(), |other, _| {
        let can_go =
            units.activities[other] == Activity::Resting && !units.is_fixed(other) && world.are_level(row, other);
        pile.extend(can_go.then_some(other));
    });
    pile.sort_unstable();
    let spacing = pile.iter().map(|&row| world.kind_of(row).diameter()).fold(0.0, f32::max);
    // Walls may hide most of the places.
    let (tries, mut others) = (MOST_TRIES as u32 * pile.len() as u32, Discs::default());
    let reach = (sunflower(tries).length() + 1.0) * spacing;
    world.list_units_within(centre.at, reach, |other| pile.binary_search(&other).is_err(), &mut others);
    let is_free = |spot: Spot| !others.overlap(view, spot, spacing * 0.5, kind.body_height);
    let is_built_on = |node| view.has(node, flag::OBSTACLE) && !view.is_standable(node);
    // In a crowd most places are taken or built on, which is quicker to tell than whether the way there is open.
    let may_be_free = |&at: &Vec2| {
        let (map, cell) = (view.map, cell_of(at));
        map.bounds.contains(cell) && map.stack_at(cell).any(|node| !is_built_on(node) && is_free(Spot { at, node }))
    };
    let places = sunflower_seeds(tries).map(|seed| centre.at + seed * spacing).filter(may_be_free);
    let places = places.filter_map(|at| view.passage(centre, at).map(|slide| Spot { at, node: slide.node }));
    let mut places: Vec<Spot> = places.filter(|&spot| is_free(spot)).take(pile.len()).collect();
    // Those that find no room share places, and push each other apart there.
    places.extend(places.is_empty().then_some(centre));
    world.stats.unfolded += pile.len();
    for (&row, &place) in pile.iter().zip(places.iter().cycle()) {
        // It tries only so often, or a pile that has no room would never rest.
        let tries = world.units().duties[row].home().unwrap_or(Home::loose(place)).tried().claimed_for(2).tries;
        let home = Home { tries, radius: crate::limits::MAX_COORDINATE, ..Home::loose(place) };
        leave_off(world, row, Activity::Unfolding, Some(home));
        let mut unit = world.unit(row);
        unit.set_route(Route::straight(unit.spot(), place));
    }
}
