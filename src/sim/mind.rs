//! What a unit is doing and remembers, beyond where it is.

use glam::Vec2;

use super::route::Route;
use super::{Order, OrderId, UnitState};
use crate::map::Spot;
use crate::nav::NavGrid;
use crate::point::Point;

/// One unit's share of an order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Task {
    pub order: OrderId,
    pub target: Point,
    pub within: f32,
    /// In cells a second.
    pub speed_limit: f32,
    pub goal: Goal,
    /// Whether the bare map lets the unit reach the target.
    pub reachable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Goal {
    /// A unit that is ordered alone goes to the target itself.
    Target,
    /// Its group has not been given places yet.
    Unplaced,
    Place(Spot),
}

impl Task {
    pub fn new(id: OrderId, order: Order, speed_limit: f32, goal: Goal) -> Self {
        Self { order: id, target: order.target, within: order.within, speed_limit, goal, reachable: true }
    }

    pub fn is_in_range(&self, at: Vec2) -> bool {
        self.within > 0.0 && at.distance(self.target.at) <= self.within
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Mode {
    #[default]
    Idle,
    Ordered(Task),
    /// With the ticks that it still has to part from those it overlaps.
    Holding(u32),
    Driven(Vec2),
    /// Idle, and walking back to where it was pushed from.
    Returning,
}

/// How a unit is getting on. Durations are in ticks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    /// The least length of route that it has had left.
    pub record: f32,
    /// Since it, or a mover ahead of it in the queue, last gained ground.
    pub since_flow: u32,
    /// For how long it has hardly moved the way that it wants to.
    pub slow: u32,
    /// For how long standing units have barred every way.
    pub barred: u32,
    /// Until it may ask for another path.
    pub cooldown: u32,
    /// New paths and places that it has asked for without getting nearer.
    pub retries: u32,
    /// Where it was at the first of them.
    pub retried_at: Vec2,
    /// Like `record`, but it does not rise when the unit gives way or is led back to its route.
    pub best: f32,
    /// For how long it has walked, or jostled at its goal, without beating that. An idle unit
    /// counts here for how long it has been wedged.
    pub wasted: u32,
    /// How often it has given up its right of way, because those who gave way could not.
    pub demotions: u32,
    /// How often a new path has gone a longer way round.
    pub detours: u32,
    /// Whether it may have left its line since it last looked.
    pub jostled: bool,
}

impl Progress {
    /// The unit has another goal, with `change` cells more to go. That is no gain or loss of ground.
    pub fn shift(&mut self, change: f32) {
        (self.record, self.best, self.jostled) = (self.record + change, self.best + change, true);
    }

    /// Its past no longer counts.
    pub fn forgive(&mut self) {
        (self.record, self.best, self.retries, self.wasted, self.detours) = (f32::MAX, f32::MAX, 0, 0, 0);
    }
}

/// Where a unit's last order ended. Only units that are passing through push it out of a disc round
/// there, and it then walks back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Home {
    pub spot: Spot,
    pub centre: Vec2,
    pub radius: f32,
    /// How often it may still walk back.
    pub returns: u32,
}

impl Home {
    const RADIUS: f32 = 4.0;
    const RETURNS: u32 = 6;

    /// The disc lies within the order's range, if the unit is.
    pub fn new(spot: Spot, task: &Task) -> Self {
        let mut home = Self { spot, centre: spot.at, radius: Self::RADIUS, returns: Self::RETURNS };
        if task.is_in_range(spot.at) {
            home.centre = spot.at.move_towards(task.target.at, 1.2);
            home.radius = (task.within - home.centre.distance(task.target.at) - 0.02).clamp(0.0, Self::RADIUS);
        }
        home
    }

    /// Whether a spot is on its level.
    pub fn is_level(&self, view: NavGrid, spot: Spot) -> bool {
        view.is_level(self.spot.node, spot.node)
    }

    /// How far a point lies outside the disc.
    pub fn excess(&self, at: Vec2) -> f32 {
        at.distance(self.centre) - self.radius
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Mind {
    pub mode: Mode,
    pub route: Route,
    pub progress: Progress,
    /// The direction in which it last wanted to go, or zero.
    pub intent: Vec2,
    /// While it makes way: the rank of the unit that it does so for, and the ticks that are left.
    pub yielding: Option<(u64, u32)>,
    pub home: Option<Home>,
    /// Ticks without an order or a mover nearby, or `None` while it sleeps.
    pub restless: Option<u32>,
    /// Its offset from the middle of its group, and the group's radius, until its path is planned.
    pub lane: (Vec2, f32),
}

impl Mind {
    #[inline]
    pub fn task(&self) -> Option<&Task> {
        if let Mode::Ordered(task) = &self.mode { Some(task) } else { None }
    }

    pub fn task_mut(&mut self) -> Option<&mut Task> {
        if let Mode::Ordered(task) = &mut self.mode { Some(task) } else { None }
    }

    /// Starts afresh. An order keeps the old route until its own is planned.
    pub fn begin(&mut self, mode: Mode) {
        let mut route = std::mem::take(&mut self.route);
        if !matches!(mode, Mode::Ordered(_)) {
            route.clear();
        }
        // A chase renews its order every tick, and must still win its right of way.
        let progress = Progress { record: f32::MAX, best: f32::MAX, slow: self.progress.slow, ..Progress::default() };
        *self = Self { mode, route, progress, restless: Some(0), ..Self::default() };
    }

    /// Its state, before a tick has shown how it gets on.
    pub fn first_state(&self) -> UnitState {
        match self.mode {
            Mode::Idle | Mode::Returning => UnitState::Idle,
            Mode::Ordered(_) => UnitState::Planning,
            Mode::Holding(_) => UnitState::Holding,
            Mode::Driven(_) => UnitState::Driven,
        }
    }

    pub fn wake(&mut self) {
        self.restless.get_or_insert(0);
    }
}
