//! The numbers that several rooms share. Those that one file needs stand at its top.
//!
//! Lengths are in cells and times in seconds, unless a comment says otherwise. *Contact* is the sum of two units' radii.

/// The longest step, pushes included, as a share of the unit's own. 1.25 is promised.
pub const HURRY: f32 = 1.2;
/// How close friends may come, as a share of contact. Half is promised.
pub const FRIEND_LIMIT: f32 = 0.54;
/// Below this share of contact a unit overlaps more than it may at rest. 0.9 is promised.
pub const SQUEEZED: f32 = 0.91;
/// The gap below which a unit touches another.
pub const TOUCH: f32 = 0.15;
/// A unit this many times as heavy as a friend is not moved by it. It is a little under ten, so that rounding does not
/// decide for masses such as 0.1 and 1.
pub const HEAVY: f32 = 9.9999;
/// A unit that makes less than this share of its speed is slow.
pub const SLOW_SHARE: f32 = 0.25;
/// A unit that has gained no ground for so long is held up.
pub const HELD_TIME: f32 = 0.5;

/// The seconds on its clock at which a unit gives up.
pub const PATIENCE: f32 = 10.0;

/// A unit this near to a point is on it.
pub const ON_POINT: f32 = 0.01;
/// The same for a vehicle.
pub const PARKING: f32 = 0.15;
/// How far ahead a unit looks for walls and corners.
pub const HORIZON: f32 = 6.0;
/// How far beyond its radius a jostled unit may cut a corner.
pub const CORNER_ROOM: f32 = 0.7;
/// A way over ground this many times as slow as a route's is not the same route.
pub const SLOWER_GROUND: f32 = 1.15;
/// Two places this near to each other are about the same.
pub const NEAR: f32 = 2.0;
/// A unit with less than this left is arriving.
pub const ARRIVING: f32 = 10.0;
/// An arrived unit stays within this of where it arrived. 5 is promised.
pub const HOME_RADIUS: f32 = 4.0;

/// The ticks in which a unit that begins to hold may still part from those it overlaps. 20 are promised.
pub const HOLD_GRACE: u32 = 19;
/// How often a unit that has no way or no room looks again.
pub const RETRY_TIME: f32 = 1.5;
/// A unit enters a link, and leaves it, with its rim this near to the end. 1.5 is promised.
pub const LINK_REACH: f32 = 1.3;

/// The work of one look along a line, in the units of the plan budget.
pub const SIGHT_WORK: u64 = 4;
/// That of a query, beside its expansions.
pub const QUERY_WORK: u64 = 16;
/// The least work that one search round standing units gets before it counts as blocked.
pub const LEAST_DETOUR_WORK: u32 = 10_000;
/// An order of this many units is large: it looks for other passages, and needs no exact paths.
pub const LARGE_ORDER: usize = 24;
