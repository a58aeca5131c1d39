//! The simulation, and the stages of a tick in order.

use std::fmt;

use super::clock::Clock;
use super::event::Event;
use super::orders::Inbox;
use super::stages::{Places, Planning};
use super::standing::Standing;
use super::state::State;
use super::stats::{Stage, Stopwatch, TickStats};
use super::steer::Steering;
use super::units::UnitId;
use super::world::World;
use crate::error::{Result, check_range};
use crate::limits::{MAX_QUEUED_ORDERS, MAX_TICK_HZ, MIN_TICK_HZ};
use crate::map::Map;
use crate::plan::{Config, Planner};
use crate::profile::{frame_mark, plot, zone};

/// Memory that ticks use again. No result depends on what an earlier one left in it.
#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    standing: Standing,
    places: Places,
    planning: Planning,
    steering: Steering,
    /// The slots of the orders that need looking after.
    attended: Vec<u32>,
    event_order: Vec<usize>,
    pub ids: Vec<UnitId>,
    pub events: Vec<Event>,
}

/// Moves armies: takes orders, plans, steers, and reports how each order ends.
///
/// The same calls give the same state, bit for bit, on any number of threads. Calls that take
/// `&self` change nothing, and a clone goes on as the original would.
///
/// An edit of the map takes effect at once. Units on a destroyed deck get
/// [`EventKind::LostGround`](crate::EventKind::LostGround), and those that it leaves in a wall or
/// an obstacle are set on the nearest clear place connected to where they stood. Broken paths are
/// planned again in the next tick.
#[derive(Clone)]
pub struct Sim {
    pub(crate) world: World,
    pub(crate) inbox: Inbox,
    pub(super) scratch: Scratch,
    timings: bool,
}

impl Sim {
    /// A simulation with no units yet.
    ///
    /// # Errors
    /// If the tick rate or the number of threads is outside the [`limits`](crate::limits), or the
    /// threads cannot be started.
    pub fn new(map: Map, config: Config) -> Result<Self> {
        check_range("tick_hz", config.tick_hz, MIN_TICK_HZ, MAX_TICK_HZ)?;
        let (state, timings) =
            (State::new(Clock::new(config.tick_hz), config.plan_budget, map.id_seed()), config.timings);
        Ok(Self {
            world: World::new(Planner::new(map, config)?, state),
            inbox: Inbox::default(),
            scratch: Scratch::default(),
            timings,
        })
    }

    /// Advances the simulation by one tick.
    ///
    /// Gives the events since the last tick, in the order of the units' indices and then of their
    /// happening. They include those that calls between the two ticks caused.
    pub fn tick(&mut self) -> &[Event] {
        let mut watch = Stopwatch::start(self.timings);
        self.world.stats = TickStats::default();
        self.apply_inbox();
        let (world, Scratch { standing, places, planning, steering, attended, .. }) =
            (&mut self.world, &mut self.scratch);
        standing.forget();
        world.state.orders.list_attended(attended);
        world.track_targets(attended);
        world.review_routes();
        world.state.orders.list_attended(attended);
        watch.lap(Stage::Orders, &mut world.stats);

        world.tend_orders(attended, standing);
        places.run(world, attended, standing);
        watch.lap(Stage::Places, &mut world.stats);
        planning.run(world, standing);
        watch.lap(Stage::Planning, &mut world.stats);

        world.state.roster.columns.begin_tick();
        for step in 0..world.state.clock.steps {
            if world.state.roster.awake().is_clear() {
                break;
            }
            if step > 0 {
                world.track_targets(attended);
            }
            steering.step(world, step, &mut watch);
            world.settle(&mut steering.notes);
            watch.lap(Stage::Events, &mut world.stats);
        }
        world.cross_links();
        self.end_tick();
        watch.lap(Stage::Events, &mut self.world.stats);
        &self.scratch.events
    }

    fn apply_inbox(&mut self) {
        zone!("posted orders");
        for mut posted in self.inbox.take() {
            let state = &self.world.state;
            let has_room = |row: usize| !posted.order.queued || state.queue_length(row) < MAX_QUEUED_ORDERS;
            posted.units.retain(|&unit| state.roster.find(unit).is_some_and(has_room) && !posted.order.follows(unit));
            if !posted.units.is_empty() {
                self.world.give(&posted.units, posted.command());
            }
        }
    }

    fn end_tick(&mut self) {
        let (World { state, stats, .. }, order) = (&mut self.world, &mut self.scratch.event_order);
        order.clear();
        order.extend(0..state.events.len());
        order.sort_unstable_by_key(|&event| (state.events[event].unit.index, event));
        self.scratch.events.clear();
        self.scratch.events.extend(order.iter().map(|&event| state.events[event]));
        state.events.clear();
        state.orders.trim();
        state.ticks = state.ticks.wrapping_add(1);

        stats.moving = state.roster.columns.velocities.iter().filter(|&&[x, y]| (x != 0.0) | (y != 0.0)).count();
        plot!("queries", stats.searches);
        plot!("expansions", stats.work);
        plot!("re-plans", stats.replans);
        plot!("moving units", stats.moving);
        frame_mark();
    }
}

impl fmt::Debug for Sim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (map, units) = (self.map(), self.units().len());
        f.debug_struct("Sim").field("map", map).field("units", &units).field("ticks", &self.ticks()).finish()
    }
}
