//! What a game reads from the simulation, as a whole and unit by unit.

use super::simulation::Sim;
use crate::error::{Error, Result};
use crate::map::{BridgeId, LinkId, Map, ObstacleId};
use crate::plan::{Planner, Target};
use crate::point::Point;
use crate::sim::event::Event;
use crate::sim::orders::{Goal, Order};
use crate::sim::stats::TickStats;
use crate::sim::units::{Activity, Columns, OrderId, Task, UnitId, UnitState, Units, WaitReason, need};

/// What an order makes for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Aim {
    /// A point, also one of a patrol or of several targets.
    Point(Point),
    /// The unit that it follows.
    Unit(UnitId),
    /// The rim of an obstacle.
    Obstacle(ObstacleId),
    /// Away from a point.
    Away([f32; 2]),
}

/// An order that a unit is on, or has queued.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct UnitOrder {
    /// As its event will give it.
    pub id: OrderId,
    /// `None` until it has chosen the nearest of several targets.
    pub aim: Option<Aim>,
    /// Its range.
    pub within: f32,
    /// The gap that a follower keeps, or the distance that a unit flees.
    pub beyond: f32,
    /// The number of orders that are queued behind it.
    pub queued: usize,
    /// The heading to end with, in degrees.
    pub facing: Option<f32>,
    /// As [`Order::keep_together`](crate::Order::keep_together) set it.
    pub keep_together: bool,
    /// As [`Order::fight`](crate::Order::fight) set it.
    pub fight: bool,
    /// As [`Order::breach`](crate::Order::breach) set it.
    pub breach: bool,
    /// As [`Order::persist`](crate::Order::persist) set it.
    pub persist: bool,
    /// As [`Order::clear_shot`](crate::Order::clear_shot) set it.
    pub clear_shot: bool,
}

/// A unit's way over a link.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing {
    /// `None` if the link has been removed meanwhile.
    pub link: Option<LinkId>,
    /// From 0 to 1, where it stays while it waits for room at the far end.
    pub progress: f32,
    /// Where it entered, as x, y and height.
    pub from: [f32; 3],
    /// The far end.
    pub to: [f32; 3],
}

/// What holds a unit up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wait {
    /// The unit that it waits for, if it is one.
    pub unit: Option<UnitId>,
    /// Why it waits.
    pub reason: WaitReason,
    /// For how long it has been held up without a break.
    pub seconds: f32,
}

impl Sim {
    /// The map as it is now.
    pub fn map(&self) -> &Map {
        &self.world.planner.map
    }

    /// The planner, for previews and debug data. It knows nothing of the units.
    pub fn planner(&self) -> &Planner {
        &self.world.planner
    }

    /// Every unit.
    pub fn units(&self) -> Units<'_> {
        Units(&self.world.state.roster)
    }

    /// The ticks in a second of game time.
    pub fn tick_hz(&self) -> f32 {
        self.world.state.clock.hz
    }

    /// The number of ticks so far.
    pub fn ticks(&self) -> u64 {
        self.world.state.ticks
    }

    /// The number of path queries solved so far.
    pub fn searches(&self) -> u64 {
        self.world.state.searches
    }

    /// What the last tick did.
    pub fn stats(&self) -> &TickStats {
        &self.world.stats
    }

    /// The events that the last [`tick`](Self::tick) gave.
    #[allow(clippy::misnamed_getters, reason = "`events` of the state are those of the next tick")]
    pub fn events(&self) -> &[Event] {
        &self.world.state.last_events
    }

    /// Where a unit stands, as x, y and height.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn position(&self, unit: UnitId) -> Result<[f32; 3]> {
        let (row, units) = (self.world.state.roster.row_of(unit)?, self.world.units());
        let [x, y] = units.positions[row];
        Ok([x, y, units.heights[row]])
    }

    /// The direction that a unit faces, of length 1.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn heading(&self, unit: UnitId) -> Result<[f32; 2]> {
        self.read(unit, |units, row| units.headings[row])
    }

    /// A unit's velocity in the last tick, in cells a second.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn velocity(&self, unit: UnitId) -> Result<[f32; 2]> {
        self.read(unit, |units, row| units.velocities[row])
    }

    /// What a unit is doing.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn state(&self, unit: UnitId) -> Result<UnitState> {
        self.read(unit, |units, row| units.states[row])
    }

    /// The factor on a unit's speed.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn speed_factor(&self, unit: UnitId) -> Result<f32> {
        self.read(unit, |units, row| units.gaits[row].factor)
    }

    /// The game's own number on a unit.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn user_data(&self, unit: UnitId) -> Result<u64> {
        self.read(unit, |units, row| units.user_data[row])
    }

    /// The order that a unit is on, if any. To engage an enemy or to break an obstacle does not change it.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn order_of(&self, unit: UnitId) -> Result<Option<UnitOrder>> {
        let state = &self.world.state;
        self.read(unit, |_, row| state.ordered_task(row).map(|task| self.describe(&task, state.queued_orders(row))))
    }

    /// The order that a unit is on, and then those that are queued behind it.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn orders_of(&self, unit: UnitId) -> Result<Vec<UnitOrder>> {
        let (state, row) = (&self.world.state, self.row_of(unit)?);
        let behind = (0..=state.queued_orders(row)).rev();
        Ok(state.ordered_tasks(row).zip(behind).map(|(task, queued)| self.describe(&task, queued)).collect())
    }

    /// The list that one of a unit's [orders](Self::orders_of) was [given with](Self::order_with_targets). It is empty
    /// for an order that takes none.
    ///
    /// # Errors
    /// If the id is stale, or the unit does not have that order.
    pub fn order_targets(&self, unit: UnitId, order: OrderId) -> Result<&[Target]> {
        let state = &self.world.state;
        let task = state.ordered_tasks(self.row_of(unit)?).find(|task| task.id == order);
        let task =
            task.ok_or_else(|| Error::invalid(format!("unit {} does not have order {}", unit.index, order.0)))?;
        Ok(&state.orders[task.record].targets)
    }

    fn describe(&self, task: &Task, queued: usize) -> UnitOrder {
        let record = &self.world.state.orders[task.record];
        let Order { goal, within, beyond, facing, keep_together, fight, breach, persist, clear_shot, .. } =
            record.order;
        let aim = match goal {
            Goal::Point(point) => Some(Aim::Point(point)),
            Goal::Unit(target) => Some(Aim::Unit(target)),
            Goal::Obstacle(target) => Some(Aim::Obstacle(target)),
            Goal::Away(from) => Some(Aim::Away(from.into())),
            Goal::Nearest | Goal::Patrol => task.target.map(|target| match record.targets[usize::from(target)] {
                Target::Point(point) => Aim::Point(point),
                Target::Obstacle(target) => Aim::Obstacle(target),
            }),
        };
        UnitOrder {
            id: task.id,
            aim,
            within,
            beyond,
            queued,
            facing,
            keep_together,
            fight,
            breach,
            persist,
            clear_shot,
        }
    }

    /// Whom a unit waits for, why, and for how long. `None` if nothing holds it up.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn waits_for(&self, unit: UnitId) -> Result<Option<Wait>> {
        self.read(unit, |units, row| {
            let reason = match units.activities[row] {
                _ if !units.needs(row, need::HELP) => return None,
                Activity::MakingWay => WaitReason::MakingWay,
                Activity::AwaitingTurn => WaitReason::Turn,
                Activity::Waiting if units.task(row).is_some_and(|task| !task.reachable) => WaitReason::NoWay,
                _ if units.states[row] == UnitState::Blocked => WaitReason::Barred,
                _ => WaitReason::Queue,
            };
            let delay = &units.delays[row];
            let unit = units.errand(row).map_or(delay.blocker, |errand| errand.passer);
            // One that is squeezed from the side has nobody right in its way.
            let beside = || (reason == WaitReason::Queue).then(|| self.world.touching(row))?;
            Some(Wait { unit: self.world.find(unit).map(|_| unit).or_else(beside), reason, seconds: delay.waited })
        })
    }

    /// Which link a unit is crossing and how far along it is, if it is on one.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn crossing(&self, unit: UnitId) -> Result<Option<Crossing>> {
        self.read(unit, |units, row| {
            let crossing = units.crossing(row)?;
            Some(Crossing {
                link: self.map().link_in_slot(crossing.link.into()).map(|(id, _)| id),
                progress: (crossing.elapsed as f32 / crossing.duration as f32).min(1.0),
                from: crossing.from,
                to: self.world.view_of(row).position(units.footing(row)),
            })
        })
    }

    /// Where a unit's order takes it, as x, y and height. `None` if it has no order, or its goal is
    /// not known yet.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn goal(&self, unit: UnitId) -> Result<Option<[f32; 3]>> {
        self.read(unit, |units, row| {
            let (task, route) = (units.task(row)?, &units.routes[row]);
            let goal = if task.placing.has_goal() {
                task.goal
            } else {
                (route.exists && !units.needs(row, need::PATH)).then_some(route.end)?
            };
            Some(self.world.view_of(row).position(goal))
        })
    }

    /// What is left of a unit's path, from where it stands, as x, y and height. Empty if it has none.
    /// For a unit on a link it begins at the far end.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn path(&self, unit: UnitId) -> Result<Vec<[f32; 3]>> {
        self.read(unit, |units, row| {
            let (route, view) = (&units.routes[row], self.world.view_of(row));
            let ahead = route.points(self.world.state.arena.corners()).map(|corner| corner.spot);
            route.exists.then(|| units.footing(row)).into_iter().chain(ahead).map(|spot| view.position(spot)).collect()
        })
    }

    /// The bridge whose deck a unit is on, if any.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn deck(&self, unit: UnitId) -> Result<Option<BridgeId>> {
        let layer = self.read(unit, |units, row| self.map().layer_of(units.nodes[row]))?;
        Ok(layer.checked_sub(1).and_then(|index| self.map().bridges().nth(index)).map(|(id, _)| id))
    }

    /// Checks that the state holds together: ids, orders, queues, routes and what each unit does.
    /// It always should. A game's tests can call it after every tick, at about the cost of one.
    ///
    /// # Errors
    /// Names the unit or the order, and what is wrong with it.
    pub fn validate(&self) -> Result<()> {
        crate::sim::validate::validate(&self.world)
    }

    fn read<T>(&self, unit: UnitId, read: impl FnOnce(&Columns, usize) -> T) -> Result<T> {
        let roster = &self.world.state.roster;
        roster.row_of(unit).map(|row| read(&roster.columns, row))
    }
}
