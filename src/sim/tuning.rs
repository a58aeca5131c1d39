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
/// How far a unit may be off its line, its station or its home before that matters. A smaller gain is none.
pub const SLACK: f32 = 0.7;
/// A unit enters a link, and leaves it, with its rim this near to the end. 1.5 is promised.
pub const LINK_REACH: f32 = 1.3;
/// Two places this near to each other are about the same. No step is longer.
pub const NEAR: f32 = 2.0;
/// A few steps: the room to keep clear of something, and how near a unit meets what is hidden.
pub const CLOSE_BY: f32 = 3.0;
/// An arrived unit stays within this, and the slack, of where it arrived. 5 is promised.
pub const HOME_RADIUS: f32 = 4.0;
/// How far ahead a unit looks for walls and corners.
pub const HORIZON: f32 = 6.0;
/// A unit with less than this left is arriving.
pub const ARRIVING: f32 = 10.0;
/// The extent of a crowd, a front or a yard.
pub const WIDE: f32 = 16.0;
/// What lies farther along a way does not matter yet.
pub const FAR: f32 = 64.0;
/// In its radii: how far beyond touching a unit looks for others.
pub const LOOK_RADII: f32 = 1.5;
/// In turning radii: the run that wheels need to line up.
pub const LINING_UP: f32 = 2.0;
/// Units and places are grouped by square blocks of 2 to this power cells.
pub const BLOCK_SHIFT: i32 = 3;

// Angles between two directions, as their dot product.
/// Below this they meet head on.
pub const OPPOSED: f32 = -0.3;
/// Below this a vehicle cannot simply steer from one to the other.
pub const SHARP_TURN: f32 = 0.55;
/// Above these they lead the same way, are in line, need no steering, and are one.
pub const ALIKE: f32 = 0.7;
pub const ALIGNED: f32 = 0.9;
pub const STRAIGHT: f32 = 0.97;
pub const EXACT: f32 = 1.0 - ROUNDING;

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
/// The share of the time that counts while a unit is not to blame: friends hold it up, or it turns or goes to and fro.
pub const FORBEARANCE: f32 = 0.08;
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
/// A unit gets past another that is this far off its line, and enemies that both move come this close. 0.75 is promised.
pub const BRUSHING: f32 = 0.8;
/// Below this a unit overlaps more than it may at rest. 0.9 is promised.
pub const SQUEEZED: f32 = 0.91;
/// How closely units queue, pass abreast, fill a gap, and come to one that does not give way.
pub const SNUG: f32 = 0.925;
/// Friends at rest push each other no farther apart.
pub const AT_EASE: f32 = 0.985;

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
/// Two speeds, lengths or costs differ enough to act on if one is this many times the other.
pub const MARKEDLY: f32 = 1.1;
/// A way goes far round if it is this many times as long as the straight one, and is out of the question from the next.
pub const FAR_ROUND: f32 = 1.3;
pub const LONGEST_DETOUR: f32 = 2.0;
/// The radii from the middle of a loose crowd to its rim, for each root of its number.
pub const PACKING: f32 = 1.5;
/// The shares of its length at which a move is tried, until the walls leave room for one.
pub const SHORTENINGS: [f32; 3] = [1.0, 0.5, 0.2];
/// A way still does while its goal moves by less than this share of its length.
pub const DRIFT: f32 = 0.25;
/// A unit keeps this share of its range's depth from either edge.
pub const RANGE_MARGIN: f32 = 0.3;

// Work, in the units of the plan budget.
/// One look along a line.
pub const SIGHT_WORK: u64 = 4;
/// A query, beside its expansions.
pub const QUERY_WORK: u64 = 16;
/// A search of a unit's surroundings, for a bay, a manoeuvre or a way to an enemy.
pub const SMALL_SEARCH: u32 = 600;
/// What a search gets before it counts as failed, if it could go on over the whole map.
pub const LONG_SEARCH: u32 = 10_000;

// Sixteenths of the budget.
/// What a stage gets even in a tick that is spent.
pub const LEAST_SHARE: u64 = 1;
/// What work beside paths may take.
pub const SIDE_SHARE: u64 = 4;
/// No more such work is begun once a tick has spent this.
pub const HALF_SHARE: u64 = 8;
/// Places and passages are sought until a tick has spent this, so that the first units still get their paths.
pub const PLACES_SHARE: u64 = 13;

// Numbers of units.
/// The members of an order this large share routes, and keep the stands that they are given.
pub const SQUAD: usize = 4;
/// An order this large looks for other passages, and needs no exact paths.
pub const LARGE_ORDER: usize = 24;
/// One search serves no more units. An order this large waits its turn for paths, and meanwhile borrows routes.
pub const ARMY: usize = 100;
/// One question is put to no more units, or places.
pub const MOST_ASKED: usize = 256;
/// The rows that make one job of light work. It is a multiple of the bits in a word.
pub const JOB: usize = 256;

// Bounds on trial and error.
/// The alternatives that a choice weighs at full cost.
pub const CANDIDATES: usize = 4;
/// The points, places or rounds that a local search tries.
pub const MOST_TRIES: usize = 16;
