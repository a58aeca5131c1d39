//! A unit's share of an order, and the place where its last one ended.

use glam::Vec2;

use crate::map::Spot;
use crate::sim::tuning::{DEADLOCK_SETBACKS, FAR_RETURNS, FARTHEST_FROM_HOME, HOME_RADIUS, HOME_RETURNS, HORIZON};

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

    /// Whether it is a home that its unit tries harder than usual to get to.
    #[inline]
    pub fn is_urgent_return(&self) -> bool {
        matches!(self, Self::Home(home) if home.is_urgent())
    }

    /// Whether the usual way has failed a unit `at` a point, on its order or on its way home.
    #[inline]
    pub fn is_deadlocked(&self, at: Vec2) -> bool {
        matches!(self, Self::Task(task) if task.setbacks.is_deadlock(at)) || self.is_urgent_return()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Task {
    /// The slot of the order's record.
    pub order: u32,
    /// Its place in the list of units that the order was given to.
    pub number: u32,
    pub placing: Placing,
    /// Where it is to stand, if [`Placing::has_goal`].
    pub goal: Spot,
    /// Which of the order's targets it is going to, once that is known.
    pub target: Option<u16>,
    /// The passage that its next path must take, among the order's.
    pub way: Option<u8>,
    /// Whether the bare map lets it reach the target.
    pub reachable: bool,
    /// Any place in a zone will do: a range, or away from a point.
    pub ranged: bool,
    /// Another order follows, so it need not stop.
    pub has_next: bool,
    pub setbacks: Setbacks,
}

/// The new paths that a unit has needed in jams without getting away from one cell. Each may look
/// open, so no timer of a single path would end this.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Setbacks {
    pub cell: [u16; 2],
    pub count: u8,
}

impl Setbacks {
    /// Counts so many at a point.
    pub fn add(&mut self, at: Vec2, more: u8) {
        if !self.is_near(at) {
            *self = Self { cell: at.as_u16vec2().into(), count: 0 };
        }
        self.count = self.count.saturating_add(more);
    }

    pub fn is_deadlock(&self, at: Vec2) -> bool {
        self.count >= DEADLOCK_SETBACKS && self.is_near(at)
    }

    fn is_near(&self, at: Vec2) -> bool {
        at.distance(Vec2::from(self.cell.map(f32::from))) <= HORIZON
    }
}

/// How a unit comes by the spot where its order ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placing {
    /// It makes for the target itself, and looks for room when it is near.
    Target,
    /// Its group has not been given places yet.
    Unplaced,
    /// It has a place, which is checked against other units when the group is near.
    Provisional,
    /// It has a place that others keep off.
    Place,
    /// It has claimed a stand in range.
    Stand,
    /// It has a place, and meanwhile keeps its station in a marching formation.
    Station,
    /// It found no stand, and goes as near as it can.
    NoRoom,
}

impl Placing {
    pub fn has_goal(self) -> bool {
        matches!(self, Self::Provisional | Self::Place | Self::Stand | Self::Station)
    }

    /// Whether others must keep off its goal.
    pub fn is_claim(self) -> bool {
        matches!(self, Self::Place | Self::Stand)
    }
}

impl Task {
    /// Whether it finds its own stand in a range, as opposed to being given a place.
    #[inline]
    pub fn seeks_stand(&self) -> bool {
        self.ranged && matches!(self.placing, Placing::Target | Placing::Stand | Placing::NoRoom)
    }
}

/// What a set of places was made for. A new order with much the same keeps them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Anchor {
    pub at: Vec2,
    pub within: f32,
    /// The number of units, or 0 if they were no group's places.
    pub party: u32,
}

/// Where a unit's last order ended. Only units that are passing through push it out of a disc round
/// there, and it then walks back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Home {
    pub spot: Spot,
    pub centre: Vec2,
    pub radius: f32,
    /// How often it may still walk back.
    pub returns: u8,
    /// How often it may do so from afar, once those are used up.
    pub far_returns: u8,
    /// Only then has it any from afar. Rivals for the place nearest to a target would take it from each other in turn.
    pub has_arrived: bool,
    pub tether: Tether,
    /// The heading that it turns back to, or zero.
    pub facing: Vec2,
    pub anchor: Anchor,
}

/// What a home is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tether {
    /// Anywhere in the disc will do, and a squeeze may push the unit out.
    Loose,
    /// The disc lies in a range, which the unit must not leave.
    InRange,
    /// The unit walks back to the very spot, which is its slot in a formation.
    Slot,
    /// The unit is being let out of a dead end, and has the right of way until it is on the spot.
    WayOut,
}

impl Home {
    /// A home that a unit may be pushed round in.
    pub fn loose(spot: Spot) -> Self {
        Self {
            spot,
            centre: spot.at,
            radius: HOME_RADIUS,
            returns: HOME_RETURNS,
            far_returns: FAR_RETURNS,
            has_arrived: false,
            tether: Tether::Loose,
            facing: Vec2::ZERO,
            anchor: Anchor::default(),
        }
    }

    /// The same home, with as much room as the promise to stay near it leaves.
    pub fn widened(self) -> Self {
        let centre = if self.tether == Tether::InRange { self.spot.at } else { self.centre };
        Self { centre, radius: FARTHEST_FROM_HOME, tether: Tether::Loose, ..self }
    }

    /// Whether its unit tries harder than usual to get there.
    #[inline]
    pub fn is_urgent(&self) -> bool {
        self.far_returns < FAR_RETURNS || self.tether == Tether::WayOut
    }

    /// How far a point lies outside the disc.
    #[inline]
    pub fn excess(&self, at: Vec2) -> f32 {
        at.distance(self.centre) - self.radius
    }
}
