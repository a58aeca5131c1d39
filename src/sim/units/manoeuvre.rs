//! What a vehicle with a turning circle does when steering alone will not take it along its route.

use glam::Vec2;

use crate::search::Leg;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Manoeuvre {
    pub phase: Phase,
    /// The point of its route that it was made for. It ends when the route no longer leads there.
    pub goal: Vec2,
    /// Those that are left, with the present one last.
    pub legs: Vec<Leg>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// It is too fast for the legs that it would need, and plans when it stands.
    Braking,
    /// It drives its legs, after which it faces the goal or has to plan again.
    Joining,
    /// It drives its legs, which end on the route's end.
    Parking,
    /// Other units are in the way of its turn, so it backs and fills in what room they leave. Its leg is one stroke.
    Filling,
    /// No manoeuvre exists, so it turns on the spot.
    Pivoting,
    /// It has come as near to the route's end, and to its facing, as it will.
    Parked,
}
