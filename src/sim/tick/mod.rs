//! The stages of a tick, in order.

mod rows;
mod stepping;

use super::event::Event;
use super::stats::{Stage, Stopwatch};
use super::world::World;
use super::{behaviour, combat, edits, pathing, places, quarry, traffic};
use crate::profile::{frame_mark, plot};

/// Memory that ticks use again. No result depends on what an earlier one left in it.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    combat: combat::Scratch,
    places: places::Scratch,
    pathing: pathing::Scratch,
    garage: pathing::Garage,
    traffic: traffic::Scratch,
    stepping: stepping::Scratch,
    /// The slots of the records that need looking after.
    attended: Vec<u32>,
    rows: Vec<u32>,
    event_order: Vec<usize>,
}

/// A copy starts cold, and one that is overwritten stays warm.
impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _source: &Self) {}
}

/// The posted orders have been applied.
pub(super) fn tick(world: &mut World, scratch: &mut Scratch, watch: &mut Stopwatch) {
    rows::keep_in_order(world);
    behaviour::track_targets(world);
    edits::discover_obstacles(world);
    combat::pick_targets(world, &mut scratch.combat);
    combat::survey_breaches(world);
    pathing::review_routes(world);
    traffic::direct(world, &mut scratch.traffic);
    pathing::plan_manoeuvres(world, &mut scratch.garage);
    watch.lap(Stage::Orders, &mut world.stats);

    world.standing.outdate();
    world.state.orders.list_attended(&mut scratch.attended);
    behaviour::tend_groups(world, &scratch.attended, &mut scratch.places);
    places::lead_into_ranges(world, &mut scratch.places);
    watch.lap(Stage::Places, &mut world.stats);
    pathing::plan(world, &mut scratch.pathing);
    watch.lap(Stage::Planning, &mut world.stats);

    for number in 0..world.state.clock.steps {
        if world.state.roster.awake().is_clear() {
            break;
        }
        if number > 0 {
            quarry::look_at_quarries(world);
        }
        stepping::step(world, number, &mut scratch.stepping, watch);
    }
    traffic::end_held_journeys(world, &mut scratch.traffic);
    behaviour::cross_links(world, &mut scratch.rows);
    hand_out_events(&mut world.state.events, &mut world.state.last_events, &mut scratch.event_order);
    world.state.orders.trim();
    world.state.ticks = world.state.ticks.wrapping_add(1);
    watch.lap(Stage::Events, &mut world.stats);

    plot!("queries", world.stats.searches);
    plot!("expansions", world.stats.work);
    plot!("re-plans", world.stats.replans);
    plot!("moving units", world.stats.moving);
    frame_mark();
}

/// In the order of the units' indices, and then of their happening.
fn hand_out_events(events: &mut Vec<Event>, sorted: &mut Vec<Event>, order: &mut Vec<usize>) {
    order.clear();
    order.extend(0..events.len());
    order.sort_unstable_by_key(|&event| (events[event].unit.index, event));
    sorted.clear();
    sorted.extend(order.iter().map(|&event| events[event]));
    events.clear();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{Level, all_levels};
    use crate::{Class, Config, Map, Order, Sim};

    /// Walkers, tracks and wheels of two teams meet at a gate.
    fn checksum_in(level: Level) -> u64 {
        let mut map = Map::builder(64, 40).unwrap();
        let tracks = Class::new(0.8, 3.0).with_turn_rate(120.0).with_acceleration(4.0).with_mass(12.0);
        let wheels = Class::new(0.5, 5.0).with_turn_rate(180.0).with_turn_radius(1.5);
        let classes = [Class::new(0.4, 4.0), tracks, wheels].map(|class| map.add_class(class).unwrap());
        [[31, 0, 2, 16], [31, 24, 2, 16]].into_iter().for_each(|wall| map.set_solid(wall, true).unwrap());
        let mut sim = Sim::new(map.build().unwrap(), Config::default().with_threads(1)).unwrap();
        for (team, from, to) in [(0, 18.0, 52.0), (0, 44.0, 8.0), (1, 54.0, 12.0)] {
            for (class, count) in classes.into_iter().zip([61, 5, 4]) {
                let units = sim.spawn_near(class, team, [from, 20.0], count).unwrap();
                sim.order(&units, Order::move_to([to, 20.0])).unwrap();
            }
        }
        let mut scratch = Scratch::default();
        scratch.stepping.level = Some(level);
        for _ in 0..300 {
            sim.world.stats = Default::default();
            tick(&mut sim.world, &mut scratch, &mut Stopwatch::start(false));
        }
        assert!(sim.stats().moving > 0);
        sim.checksum()
    }

    #[test]
    fn every_width_of_lanes_gives_the_same_state() {
        let checksums: Vec<u64> = all_levels().into_iter().map(checksum_in).collect();
        assert!(checksums.len() > 1 && checksums.iter().all(|&checksum| checksum == checksums[0]), "{checksums:x?}");
    }
}
