//! A unit's share of an order, and the place where its last one ended.

use glam::Vec2;

use super::id::OrderId;
use crate::map::Spot;
use crate::sim::tuning::{HOME_RADIUS, SLACK};

/// What ties a unit to a place: its order, or else where the last one ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Duty {
    #[default]
    None,
    Task(Task),
    Home(Home),
}

impl Duty {
    #[inline(always)]
    pub fn task(&self) -> Option<Task> {
        if let Self::Task(task) = self { Some(*task) } else { None }
    }

    #[inline(always)]
    pub fn task_mut(&mut self) -> Option<&mut Task> {
        if let Self::Task(task) = self { Some(task) } else { None }
    }

    pub fn take_task(&mut self) -> Option<Task> {
        self.task().inspect(|_| *self = Self::None)
    }

    #[inline(always)]
    pub fn home(&self) -> Option<Home> {
        if let Self::Home(home) = self { Some(*home) } else { None }
    }

    pub fn home_mut(&mut self) -> Option<&mut Home> {
        if let Self::Home(home) = self { Some(home) } else { None }
    }

    pub fn forget_home(&mut self) {
        if let Self::Home(_) = self {
            *self = Self::None;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Task {
    /// The order that its event will name.
    pub id: OrderId,
    /// The slot of the record, which it shares with all who have the same destination.
    pub record: u32,
    /// Its place in that record's list of members.
    pub number: u32,
    pub placing: Placing,
    /// Where it is to stand, if [`Placing::has_goal`].
    pub goal: Spot,
    /// Which of the order's targets it is going to, once that is known.
    pub target: Option<u16>,
    /// The passage that its next path must take, among the record's.
    pub way: Option<u8>,
    /// Whether the bare map lets it reach the target.
    pub reachable: bool,
    /// Any place in a zone will do: a range, or away from a point.
    pub ranged: bool,
    /// Another order follows, so it need not stop.
    pub has_next: bool,
}

impl Task {
    /// Whether the unit has taken it on by itself, against an enemy or an obstacle.
    #[inline]
    pub fn is_sortie(&self) -> bool {
        self.id == OrderId::SORTIE
    }
}

/// How a unit comes by the spot where its order ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placing {
    /// It makes for the target itself, and looks for room when it is near.
    Open,
    /// It waits for a place.
    Wanted,
    /// It has a place that its fellows keep off.
    Place,
    /// It has a place, and meanwhile keeps its station in a marching formation.
    Station,
    /// It found no place in range, and goes as near as it can.
    NoRoom,
}

impl Placing {
    pub fn has_goal(self) -> bool {
        matches!(self, Self::Place | Self::Station)
    }
}

/// What a set of places was made for. A new order with much the same keeps them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Anchor {
    pub at: Vec2,
    /// The number of units, or 0 if they were no group's places.
    pub party: u32,
}

/// Where a unit's last order ended. It walks back there after making way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Home {
    pub spot: Spot,
    /// The disc that pushes do not move it out of.
    pub centre: Vec2,
    pub radius: f32,
    /// The walks that it may still take, back or to a free place. They are limited so that every crowd comes to rest.
    pub tries: u8,
    pub tether: Tether,
    /// The heading that it turns back to, or zero.
    pub facing: Vec2,
    pub anchor: Anchor,
}

/// What a home is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tether {
    /// Anywhere in the disc will do.
    Loose,
    /// The disc lies in a range, which the unit must not leave.
    InRange,
    /// The unit walks back to the very spot, which is its slot in a formation.
    Slot,
}

impl Home {
    const TRIES: u8 = 16;

    /// Whether it still has others make room for it here. With the second half of its tries it takes only room that is free.
    #[inline]
    pub fn is_claimed(&self) -> bool {
        self.tries >= Self::TRIES / 2
    }

    /// After one more walk.
    pub fn tried(self) -> Self {
        Self { tries: self.tries.saturating_sub(1), ..self }
    }

    /// With no more than so many walks left that may press on others.
    pub fn claimed_for(self, walks: u8) -> Self {
        Self { tries: self.tries.min((Self::TRIES / 2 - 1).saturating_add(walks)), ..self }
    }

    /// Others have displaced it for their orders, which does not count against it.
    pub fn renewed(self) -> Self {
        Self { tries: Self::TRIES, ..self }
    }

    /// A home that a unit may be pushed round in.
    pub fn loose(spot: Spot) -> Self {
        Self {
            spot,
            centre: spot.at,
            radius: HOME_RADIUS,
            tries: Self::TRIES,
            tether: Tether::Loose,
            facing: Vec2::ZERO,
            anchor: Anchor::default(),
        }
    }

    /// Whether a unit at a point walks back at once.
    #[inline]
    pub fn calls_back(&self, at: Vec2) -> bool {
        self.is_claimed() && self.excess(at) > SLACK
    }

    /// How far a point lies outside the disc.
    #[inline]
    pub fn excess(&self, at: Vec2) -> f32 {
        at.distance(self.centre) - self.radius
    }
}
