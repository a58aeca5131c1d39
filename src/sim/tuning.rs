//! The scales that all rooms measure by. A rule takes its numbers from here, and has one of its own, at the top of its
//! file, only where a measurement has shown that none of these will do.
//!
//! Lengths are in cells and times in seconds, unless a comment says otherwise. *Contact* is the sum of two units' radii.

// Lengths, from the shortest.
/// What rounding may account for, as a length or as a share.
pub const ROUNDING: f32 = 2e-3;
/// A unit this near to a point is on it.
pub const ON_POINT: f32 = 0.01;
/// A unit this near to something touches it. A vehicle parks no more exactly.
pub const TOUCH: f32 = 0.15;
/// How far beyond its radius a jostled unit may cut a corner, or leave its line.
pub const CORNER_ROOM: f32 = 0.7;
/// A unit enters a link, and leaves it, with its rim this near to the end. 1.5 is promised.
pub const LINK_REACH: f32 = 1.3;
/// Two places this near to each other are about the same.
pub const NEAR: f32 = 2.0;
/// A few steps: the room to keep clear of something, and how near a unit meets what is hidden.
pub const CLOSE_BY: f32 = 3.0;
/// An arrived unit stays within this of where it arrived. 5 is promised.
pub const HOME_RADIUS: f32 = 4.0;
/// How far ahead a unit looks for walls and corners.
pub const HORIZON: f32 = 6.0;
/// A unit with less than this left is arriving.
pub const ARRIVING: f32 = 10.0;
/// The extent of a crowd, a front or a yard.
pub const WIDE: f32 = 16.0;
/// What lies farther along a way does not matter yet.
pub const FAR: f32 = 64.0;
/// In turning radii: the run that wheels need to line up.
pub const LINING_UP: f32 = 2.0;

// Angles between two directions, as their dot product.
/// Below this they meet head on.
pub const OPPOSED: f32 = -0.3;
/// Below this a vehicle cannot simply steer from one to the other.
pub const SHARP_TURN: f32 = 0.55;
/// Above these they lead the same way, are in line, and need no steering.
pub const ALIKE: f32 = 0.7;
pub const ALIGNED: f32 = 0.9;
pub const STRAIGHT: f32 = 0.97;

// Times.
/// A walker takes up a new velocity in this, and has gained ground with a walk as long.
pub const INSTANT: f32 = 0.1;
/// How long a unit takes to answer what another does.
pub const REACTION_TIME: f32 = 0.3;
/// A unit that has gained no ground for so long is held up.
pub const HELD_TIME: f32 = 0.5;
/// How often routes are held against the edits of the map. A second is promised for breaches, and two for ways.
pub const REVIEW_TIME: f32 = 0.75;
/// How often a unit that has no way or no room looks again.
pub const RETRY_TIME: f32 = 1.5;
/// The ticks in which a unit that begins to hold may still part from those it overlaps. 20 are promised.
pub const HOLD_GRACE: u32 = 19;

// The progress clock.
/// What it gains for each attempt that comes to nothing.
pub const SETBACK: f32 = 0.1;
/// A unit plans again even among friends, and a vehicle parks as it stands.
pub const DOUBT: f32 = 0.3;
/// It looks for a way round idle friends too, and takes what place it can get.
pub const DEADLOCKED: f32 = 1.0;
/// Heavy friends step aside for it, and wheels pivot where they have no room for a circle.
pub const DESPERATE: f32 = 3.0;
/// It gives up.
pub const PATIENCE: f32 = 10.0;

// Shares of contact.
/// How close friends may come. Half is promised.
pub const FRIEND_LIMIT: f32 = 0.54;
/// Below this a unit overlaps more than it may at rest. 0.9 is promised.
pub const SQUEEZED: f32 = 0.91;
/// How closely units queue, pass abreast and fill a gap.
pub const SNUG: f32 = 0.925;

// Shares of a unit's own speed.
/// The least that is worth moving at.
pub const CRAWL: f32 = 0.15;
/// Below this it is slow.
pub const SLOW_SHARE: f32 = 0.25;
/// Its longest step, pushes included. 1.25 is promised.
pub const HURRY: f32 = 1.2;

// Other ratios.
/// A unit this many times as heavy as a friend is not moved by it. It is a little under ten, so that rounding does not
/// decide for masses such as 0.1 and 1.
pub const HEAVY: f32 = 9.9999;
/// A way over ground this many times as slow as a route's is not the same route.
pub const SLOWER_GROUND: f32 = 1.15;
/// A way still does while its goal moves by less than this share of its length.
pub const DRIFT: f32 = 0.25;
/// A unit keeps this share of its range's depth from either edge.
pub const RANGE_MARGIN: f32 = 0.3;

// Work, in the units of the plan budget, and counts.
/// One look along a line.
pub const SIGHT_WORK: u64 = 4;
/// A query, beside its expansions.
pub const QUERY_WORK: u64 = 16;
/// A search of a unit's surroundings, for a bay or a manoeuvre.
pub const SMALL_SEARCH: u32 = 600;
/// The least that one search round standing units gets before it counts as blocked.
pub const LEAST_DETOUR_WORK: u32 = 10_000;
/// An order of this many units is large: it looks for other passages, and needs no exact paths.
pub const LARGE_ORDER: usize = 24;
/// One unit's question is put to no more of its fellows.
pub const MOST_ASKED: usize = 256;
/// A manoeuvre takes in no more points of a route.
pub const MOST_POINTS: usize = 16;
