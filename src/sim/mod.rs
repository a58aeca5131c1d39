//! Units, orders, group goals, steering, re-planning, events and the tick.

mod body;
mod clock;
mod commands;
mod cramp;
mod crowd;
mod edits;
mod event;
mod follow;
mod groups;
pub(crate) mod mind;
mod motion;
mod mover;
mod neighbours;
pub(crate) mod order;
mod planning;
mod progress;
pub(crate) mod route;
mod spawn;
mod stats;
mod steer;
mod tick;
mod trade;
pub(crate) mod units;

use std::fmt;

pub(crate) use clock::Clock;
pub use event::{Event, EventKind};
pub use order::{Order, OrderId, OrderSender};
pub use stats::TickStats;
pub use units::{UnitId, UnitState, Units};

use crate::error::{Result, check_range};
use crate::geometry::Area;
use crate::limits::{MAX_TICK_HZ, MIN_TICK_HZ};
use crate::map::{BridgeId, Map};
use crate::plan::{Config, Member, Planner};
use crate::search::Discs;
use mind::Goal;

/// All that a snapshot holds beside the map.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub clock: Clock,
    pub plan_budget: u32,
    pub ticks: u64,
    pub searches: u64,
    /// The number of orders given so far.
    pub orders: u64,
    pub roster: units::Roster,
    /// Events that the next tick hands out.
    pub events: Vec<Event>,
    /// Orders that need places.
    pub regroup: Vec<OrderId>,
    /// Where the map has changed since the last tick.
    pub edited: Vec<Area>,
}

/// Memory that a tick reuses. No tick reads what an earlier one left in it.
#[derive(Clone, Debug, Default)]
struct Scratch {
    bodies: Vec<body::Body>,
    neighbours: neighbours::Neighbours,
    all_asleep: bool,
    notes: Vec<steer::Notes>,
    standing: Discs,
    standing_listed: bool,
    jobs: Vec<planning::Job>,
    shares: Vec<groups::Share>,
    members: Vec<Member>,
    rows: Vec<usize>,
    ids: Vec<UnitId>,
    arriving: Vec<OrderId>,
    followers: Vec<(OrderId, usize)>,
    events: Vec<Event>,
}

/// Moves armies: takes orders, plans, steers, and reports how each order ends.
///
/// The same calls give the same state, bit for bit, on any number of threads. Calls that take
/// `&self` change nothing, and a clone goes on as the original would.
///
/// An edit of the map takes effect at once. Units on a destroyed deck get
/// [`EventKind::LostGround`], and those that it leaves in a wall or an obstacle are set on the
/// nearest clear place connected to where they stood. Broken paths are planned again in the next tick.
#[derive(Clone)]
pub struct Sim {
    pub(crate) planner: Planner,
    pub(crate) state: State,
    pub(crate) inbox: order::Inbox,
    timings: bool,
    stats: TickStats,
    scratch: Scratch,
}

impl Sim {
    /// A simulation with no units yet.
    ///
    /// # Errors
    /// If the tick rate or the number of threads is outside the [`limits`](crate::limits), or the
    /// threads cannot be started.
    pub fn new(map: Map, config: Config) -> Result<Self> {
        check_range("tick_hz", config.tick_hz, MIN_TICK_HZ, MAX_TICK_HZ)?;
        let state = State {
            clock: Clock::new(config.tick_hz),
            plan_budget: config.plan_budget,
            ticks: 0,
            searches: 0,
            orders: 0,
            roster: units::Roster { tag: map.checksum() as u32, ..Default::default() },
            events: Vec::new(),
            regroup: Vec::new(),
            edited: Vec::new(),
        };
        let (inbox, stats, scratch) = Default::default();
        Ok(Self { timings: config.timings, planner: Planner::new(map, config)?, state, inbox, stats, scratch })
    }

    /// The map as it is now.
    pub fn map(&self) -> &Map {
        &self.planner.map
    }

    /// The planner, for previews and debug data. It knows nothing of the units.
    pub fn planner(&self) -> &Planner {
        &self.planner
    }

    /// Every unit.
    pub fn units(&self) -> Units<'_> {
        Units(&self.state.roster)
    }

    /// The ticks in a second of game time.
    pub fn tick_hz(&self) -> f32 {
        self.state.clock.hz
    }

    /// The number of ticks so far.
    pub fn ticks(&self) -> u64 {
        self.state.ticks
    }

    /// The number of path queries solved so far.
    pub fn searches(&self) -> u64 {
        self.state.searches
    }

    /// What the last tick did.
    pub fn stats(&self) -> &TickStats {
        &self.stats
    }

    /// The events that the last [`tick`](Self::tick) gave. They are not part of a snapshot.
    pub fn events(&self) -> &[Event] {
        &self.scratch.events
    }

    /// Where a unit stands, as x, y and height.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn position(&self, unit: UnitId) -> Result<[f32; 3]> {
        let (row, units) = (self.state.roster.row_of(unit)?, &self.state.roster.columns);
        let [x, y] = units.positions[row];
        Ok([x, y, units.heights[row]])
    }

    /// Where a unit's order takes it, as x, y and height. `None` if it has no order, or its goal is
    /// not known yet.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn goal(&self, unit: UnitId) -> Result<Option<[f32; 3]>> {
        let (row, units) = (self.state.roster.row_of(unit)?, &self.state.roster.columns);
        let goal = units.minds[row].task().and_then(|task| match task.goal {
            Goal::Place(place) => Some(place),
            _ => units.minds[row].route.end().filter(|_| units.waits[row] == 0),
        });
        Ok(goal.map(|goal| self.planner.view(units.classes[row].index()).position(goal)))
    }

    /// What is left of a unit's path, from where it stands, as x, y and height. Empty if it has none.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn path(&self, unit: UnitId) -> Result<Vec<[f32; 3]>> {
        let (row, units) = (self.state.roster.row_of(unit)?, &self.state.roster.columns);
        let (route, view) = (&units.minds[row].route, self.planner.view(units.classes[row].index()));
        let spots = route.end().map(|_| units.spot(row)).into_iter().chain(route.legs().map(|(_, to)| to));
        Ok(spots.map(|spot| view.position(spot)).collect())
    }

    /// The bridge whose deck a unit is on, if any.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn deck(&self, unit: UnitId) -> Result<Option<BridgeId>> {
        let layer = self.map().layer_of(self.state.roster.columns.nodes[self.state.roster.row_of(unit)?]);
        Ok(layer.checked_sub(1).and_then(|index| self.map().bridges().nth(index)).map(|(id, _)| id))
    }
}

impl fmt::Debug for Sim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (map, units) = (self.map(), self.units().len());
        f.debug_struct("Sim").field("map", map).field("units", &units).field("ticks", &self.ticks()).finish()
    }
}
