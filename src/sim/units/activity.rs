//! What a unit is doing.

use bytemuck::NoUninit;

/// What a unit is doing, or why it stands still. As a byte, it is its place in this list from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, NoUninit)]
#[non_exhaustive]
#[repr(u8)]
pub enum UnitState {
    /// It has no order, and steps aside for its friends.
    Idle,
    /// It stands its ground, and blocks everybody.
    Holding,
    /// It waits for a path, and meanwhile keeps its old one or sets off toward its goal.
    Planning,
    /// It follows its path.
    Moving,
    /// It waits behind other units or for room in range, or makes way.
    Queued,
    /// Standing units bar its way, or the map has none. [`Sim::waits_for`](crate::Sim::waits_for) says which.
    Blocked,
    /// A player drives it.
    Driven,
    /// It has in range the unit that it follows or engages, or the obstacle that it is to break.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    Resting,
    /// With the steps that it still has to part from those it overlaps.
    Holding(u16),
    /// Its route's end, less its start, is the direction.
    Driven,
    /// On an order, or without one on its way home.
    Travelling,
    /// It walks to a bay, or waits there. Its [`Errand`](super::Errand) says for whom.
    MakingWay,
    /// It stands before a passage, or a link, that others have.
    AwaitingTurn,
    /// Standing units bar every way.
    Barred,
    /// It has no room in range, or no way there, and its order does not end for that.
    Waiting,
    InRange,
    /// Its [`Crossing`](super::Crossing) says how far it is.
    Crossing,
    /// It walks out of a pile, through the others.
    Unfolding,
    /// Off the map, and whether it will hold when it is back.
    Stowed(bool),
}

impl Activity {
    /// The state that it shows as it begins.
    pub fn first_state(self, has_order: bool) -> UnitState {
        match self {
            Self::Holding(_) => UnitState::Holding,
            Self::Driven => UnitState::Driven,
            Self::Crossing => UnitState::Crossing,
            Self::Stowed(_) => UnitState::Stowed,
            _ if !has_order => UnitState::Idle,
            Self::Resting | Self::Unfolding => UnitState::Idle,
            Self::Travelling => UnitState::Planning,
            Self::MakingWay | Self::AwaitingTurn | Self::Waiting => UnitState::Queued,
            Self::Barred => UnitState::Blocked,
            Self::InRange => UnitState::InRange,
        }
    }

    /// Whether it keeps its place, so that paths must reckon with it.
    #[inline]
    pub fn stands(self) -> bool {
        matches!(self, Self::Resting | Self::Holding(_) | Self::InRange | Self::Waiting)
    }

    /// Whether it is on the way that its order or its home asks for, moving or not.
    #[inline]
    pub fn is_under_way(self) -> bool {
        matches!(self, Self::Travelling | Self::AwaitingTurn | Self::Barred)
    }

    /// Whether the unit stands on the map, where others meet it.
    #[inline]
    pub fn is_on_map(self) -> bool {
        !matches!(self, Self::Crossing | Self::Stowed(_))
    }
}
