//! What a unit is doing and remembers, beyond where it is.

use glam::Vec2;

use super::route::Route;
use super::{Order, OrderId, UnitState};
use crate::map::Spot;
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
    /// What its route had left at the last of them.
    pub left_at_retry: f32,
    /// Whether it may have left its line since it last looked.
    pub jostled: bool,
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
    /// Where its last order ended, and how often it may still walk back there.
    pub home: Option<(Spot, u32)>,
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
        let progress =
            Progress { record: f32::MAX, left_at_retry: f32::MAX, slow: self.progress.slow, ..Progress::default() };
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
