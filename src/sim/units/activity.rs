//! What a unit is doing. Each activity owns its timers, which are in seconds.

use bytemuck::NoUninit;
use glam::Vec2;

/// What a unit is doing, or why it stands still. As a byte, it is its place in this list from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, NoUninit)]
#[non_exhaustive]
#[repr(u8)]
pub enum UnitState {
    /// It has no order, and steps aside for its own team.
    Idle,
    /// It stands its ground, and blocks everybody.
    Holding,
    /// It waits for a path, and meanwhile keeps its old one or sets off toward its goal.
    Planning,
    /// It follows its path.
    Moving,
    /// It waits behind other units or for room in range, or makes way.
    Queued,
    /// Standing units bar its way. It retries, and gives up after 10 seconds.
    Blocked,
    /// A player drives it.
    Driven,
    /// It follows a unit, and has it in range.
    InRange,
    /// It is on a link, and meets nobody.
    Crossing,
    /// It has left the map for a transport or a garrison. Its row keeps the place where it left.
    Stowed,
}

impl UnitState {
    #[inline]
    pub(crate) fn is_on_map(self) -> bool {
        !matches!(self, Self::Crossing | Self::Stowed)
    }

    /// Its name in snake case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Holding => "holding",
            Self::Planning => "planning",
            Self::Moving => "moving",
            Self::Queued => "queued",
            Self::Blocked => "blocked",
            Self::Driven => "driven",
            Self::InRange => "in_range",
            Self::Crossing => "crossing",
            Self::Stowed => "stowed",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Activity {
    Resting(Rest),
    /// With the steps that it still has to part from those it overlaps.
    Holding(u32),
    Driven(Vec2),
    /// On an order, or without one on its way home.
    Travelling(Travel),
    /// Standing units bar every way, and it has waited so long.
    Barred(f32),
    /// A follower with no room in range.
    AwaitingRoom,
    InRange,
    Crossing(Crossing),
    /// Walking out of a pile, to a point.
    Unfolding(Vec2),
    /// Off the map, and whether it will hold when it is back.
    Stowed(bool),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rest {
    /// Since a mover was near.
    pub quiet: f32,
    /// For how long it has been squeezed without moving.
    pub wedged: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Travel {
    /// The least length of route that it has had left.
    pub best: f32,
    /// The same since it last made way.
    pub recent: f32,
    /// Since it last beat `best`.
    pub without_progress: f32,
    /// Since it, or anybody ahead of it in the queue, gained ground.
    pub without_flow: f32,
    /// Until it may ask for another path.
    pub retry_in: f32,
    /// The paths that it has asked for since it was last well on its way.
    pub retries: u8,
    /// The places that it has asked for because it could not get to its own.
    pub new_places: u8,
}

impl Travel {
    pub const FRESH: Self = Self {
        best: f32::MAX,
        recent: f32::MAX,
        without_progress: 0.0,
        without_flow: 0.0,
        retry_in: 0.0,
        retries: 0,
        new_places: 0,
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Crossing {
    /// The link's slot, and where the unit entered. Its route goes on from the far end.
    pub link: u16,
    pub from: [f32; 3],
    /// In ticks.
    pub elapsed: u32,
    pub duration: u32,
    /// It was told to hold meanwhile.
    pub then_holds: bool,
}

impl Activity {
    pub const IDLE: Self = Self::Resting(Rest { quiet: 0.0, wedged: 0.0 });

    /// The state that it shows as it begins.
    pub fn first_state(&self, has_order: bool) -> UnitState {
        match self {
            Self::Travelling(_) if has_order => UnitState::Planning,
            Self::Resting(_) | Self::Unfolding(_) | Self::Travelling(_) => UnitState::Idle,
            Self::Holding(_) => UnitState::Holding,
            Self::Driven(_) => UnitState::Driven,
            Self::Barred(_) => UnitState::Blocked,
            Self::AwaitingRoom => UnitState::Queued,
            Self::InRange => UnitState::InRange,
            Self::Crossing(_) => UnitState::Crossing,
            Self::Stowed(_) => UnitState::Stowed,
        }
    }

    /// Whether it keeps its place, so that paths must reckon with it.
    #[inline]
    pub fn stands(&self) -> bool {
        matches!(self, Self::Resting(_) | Self::Holding(_) | Self::InRange)
    }

    /// Whether the unit stands on the map, where others meet it.
    #[inline]
    pub fn is_on_map(&self) -> bool {
        !matches!(self, Self::Crossing(_) | Self::Stowed(_))
    }

    /// The route ahead has become `change` longer through no gain or loss of ground.
    pub fn shift_progress(&mut self, change: f32) {
        if let Self::Travelling(travel) = self {
            travel.best = (travel.best + change).min(f32::MAX);
            travel.recent = (travel.recent + change).min(f32::MAX);
        }
    }
}
